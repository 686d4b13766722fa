//! `delete_test_case` and `restore_test_case`

use anyhow::{Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{Permit, WriteTool};
use signoff_protocol::{Field, Id, Outcome, Preview, Record, TestCase};
use signoff_store::Draft;

use crate::{Workbench, counted, declare};

/// Move a test case to the trash.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DeleteTestCase {
    /// The id that `find_test_cases` gives.
    id: Id,
}

declare!(DeleteTestCase, "delete_test_case", "Delete test case", Destructive);

#[async_trait]
impl WriteTool<Workbench> for DeleteTestCase {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let records = project.records();
        let case = records.test_case(self.id).await?;
        let users = records.tests_that_run(self.id).await?;
        let mut warnings: Vec<String> = users
            .iter()
            .map(|user| {
                format!("\"{}\" (test case {}) runs this test, and would fail without it.", user.content.title, user.id)
            })
            .collect();
        match records.result_count(self.id).await? {
            0 => {}
            count => {
                warnings.push(format!("It has {}, which will stay under Runs.", counted(count as usize, "result")))
            }
        }
        let mut preview = naming(&case);
        if warnings.is_empty() {
            preview.fields.push(Field::new("", "Depends on it", "Nothing"));
        }
        Ok(Preview { warnings, ..preview })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let title = project.records().test_case(self.id).await?.content.title;
        project.set_trashed(self.id, true, permit).await?;
        Ok(Outcome::done(format!("Moved \"{title}\" (test case {}) to the trash.", self.id)))
    }
}

/// Bring a test case back from the trash.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RestoreTestCase {
    id: Id,
}

declare!(RestoreTestCase, "restore_test_case", "Restore test case", Write);

#[async_trait]
impl WriteTool<Workbench> for RestoreTestCase {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let (case, is_trashed) = project.records().test_case_anywhere(self.id).await?;
        ensure!(is_trashed, "Test case {} is not in the trash.", self.id);
        Ok(naming(&case))
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        project.set_trashed(self.id, false, permit).await?;
        let title = project.records().test_case(self.id).await?.content.title;
        Ok(Outcome::done(format!("Restored \"{title}\" (test case {}).", self.id))
            .with_link("Open test", Record::TestCase(self.id)))
    }
}

fn naming(case: &TestCase) -> Preview {
    let fields = [
        ("Test case id", case.id.to_string()),
        ("Title", case.content.title.clone()),
        ("Suite", case.suite_names().join(", ")),
        ("Steps", case.content.steps.join("\n") + &case.content.gherkin),
    ];
    Preview {
        summary: format!("\"{}\" (test case {})", case.content.title, case.id),
        fields: fields.into_iter().map(|(label, value)| Field::new("", label, value)).collect(),
        warnings: Vec::new(),
        versions: vec![(case.id, case.version)],
        ..Preview::default()
    }
}
