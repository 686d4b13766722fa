//! `find_test_cases` and `read_test_case`

use anyhow::Result;
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::ReadTool;
use signoff_project::{Requirement, Suite};
use signoff_protocol::{CaseFilter, Id, Outcome, Record, Seq, TestCase};
use signoff_store::Records;

use super::PriorityInput;
use crate::{Workbench, counted, declare, found, page_index};

/// The inputs by which tools choose test cases.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub(crate) struct Wanted {
    /// Words that must all be in the title, description, areas or steps.
    query: Option<String>,
    /// Its name.
    pub suite: Option<String>,
    folder: Option<String>,
    area: Option<String>,
    priority: Option<PriorityInput>,
    /// Its key.
    requirement: Option<String>,
    #[schemars(extend("enum" = ["passed", "failed", "not_run"]))]
    last_result: Option<String>,
}

impl Wanted {
    pub async fn filter(&self, records: &Records<'_>) -> Result<CaseFilter> {
        let text = |given: &Option<String>| given.as_deref().unwrap_or_default().trim().to_string();
        let linked_to = match (&*text(&self.suite), &*text(&self.requirement)) {
            ("", "") => None,
            (suite, "") => Some(records.existing::<Suite>(suite).await?.id),
            ("", requirement) => Some(records.existing::<Requirement>(requirement).await?.id),
            _ => anyhow::bail!("Give a suite or a requirement, not both."),
        };
        let (query, folder, area, result) = (
            text(&self.query),
            signoff_project::tidy_path(&text(&self.folder))?,
            text(&self.area),
            text(&self.last_result),
        );
        Ok(CaseFilter {
            query,
            folder,
            area,
            result,
            linked_to,
            priority: self.priority.map(|priority| priority.0),
            ..CaseFilter::default()
        })
    }
}

pub(crate) fn in_a_line(case: &TestCase) -> serde_json::Value {
    let last_result = case.last_result.as_ref().map(|result| result.verdict);
    let mut line = serde_json::json!({ "id": case.id, "title": case.content.title, "suite": case.suite_names().join(", "), "folder": case.content.path, "last_result": last_result });
    line.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| *value != ""));
    line
}

/// List the project's test cases, with their ids, suites and last results.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FindTestCases {
    #[serde(flatten)]
    wanted: Wanted,
    /// Add each one's description and steps.
    whole: Option<bool>,
    page: Option<usize>,
}

declare!(FindTestCases, "find_test_cases", "Find test cases", Read);

#[async_trait]
impl ReadTool<Workbench> for FindTestCases {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let (records, page) = (bench.account.records(), page_index(self.page));
        let cases = records.find_test_cases(&self.wanted.filter(&records).await?, page).await?;
        let outcome = found(&cases, page, "test case", |case| {
            let (mut line, content) = (in_a_line(case), &case.content);
            if self.whole == Some(true) {
                line["description"] = content.description.clone().into();
                line["steps"] = (content.steps.join("\n") + &content.gherkin).into();
            }
            (line.to_string(), Some((format!("{}. {}", case.id, content.title), Record::TestCase(case.id))))
        });
        // A program can read this one as JSON.
        let (summary, lines) = outcome.text().split_once('\n').unwrap_or_default();
        let detail = format!(
            "[{}]{}",
            lines.replace('\n', ","),
            if cases.has_more { format!("\n{summary}") } else { String::new() }
        );
        Ok(outcome.with_detail(detail))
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
