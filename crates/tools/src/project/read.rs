//! `find_test_cases` and `read_test_case`

use anyhow::Result;
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use signoff_gate::ReadTool;
use signoff_protocol::{Id, Outcome, Record, Seq, TestCase};

use crate::{Workbench, counted, declare};

const MOST_FOUND: usize = 50;

/// List the project's test cases, with their ids, suites and last results.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FindTestCases {
    /// Words that must all be in the title, description, areas or steps.
    query: Option<String>,
}

declare!(FindTestCases, "find_test_cases", "Find test cases", Read);

#[async_trait]
impl ReadTool<Workbench> for FindTestCases {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let mut cases = bench
            .account
            .records()
            .find_test_cases(self.query.as_deref().unwrap_or_default(), false, Some(MOST_FOUND as u64 + 1))
            .await?;
        let has_more = cases.len() > MOST_FOUND;
        cases.truncate(MOST_FOUND);
        let listed = |case: &TestCase| {
            let last_result = case.last_result.as_ref().map(|result| result.verdict);
            json!({ "id": case.id, "title": case.content.title, "suite": case.suite.name, "last_result": last_result })
        };
        let more = if has_more { " There are more: add words to the query." } else { "" };
        let detail = format!("{}{more}", cases.iter().map(listed).collect::<serde_json::Value>());
        let outcome = Outcome::done(format!("Found {}.{more}", counted(cases.len(), "test case"))).with_detail(detail);
        Ok(cases.into_iter().fold(outcome, |outcome, case| {
            outcome.with_link(format!("{}. {}", case.id, case.content.title), Record::TestCase(case.id))
        }))
    }
}

/// Read a test case: its fields, its steps, and why it last failed.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReadTestCase {
    id: Id,
}

declare!(ReadTestCase, "read_test_case", "Read test case", Read);

#[async_trait]
impl ReadTool<Workbench> for ReadTestCase {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let records = bench.account.records();
        let case = records.test_case(self.id).await?;
        let detail = crate::attachable::described_test(&case, &records).await?;
        let summary = format!("\"{}\" has {}.", case.content.title, counted(case.content.steps.len(), "step"));
        Ok(Outcome::done(summary).with_detail(detail).with_link("Open test", Record::TestCase(case.id)))
    }
}
