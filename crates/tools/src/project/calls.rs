//! `replace_steps_with_call`

use anyhow::{Result, bail, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{Permit, WriteTool};
use signoff_project::Test;
use signoff_protocol::{Field, Id, Outcome, Preview, TestCase, TestContent};
use signoff_steps::{Step, Value};
use signoff_store::{Draft, Records};

use super::content::checked;
use super::update::{CHANGES_A_CHECK, change, changing};
use crate::{Workbench, declare};

/// Put one `Run the test` step in place of some of a test case's steps.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReplaceStepsWithCall {
    id: Id,
    /// The numbers of the first step and of the last, from 1.
    from: usize,
    to: usize,
    /// The title of the test to run. If no test has it, one is made of those steps.
    call: String,
}

declare!(ReplaceStepsWithCall, "replace_steps_with_call", "Replace steps with a call", Write);

struct Replacement {
    case: TestCase,
    shortened: TestContent,
    called: TestContent,
    is_new: bool,
    /// The called test has the very steps that it replaces.
    is_the_same: bool,
}

impl ReplaceStepsWithCall {
    async fn replacement(&self, records: &Records<'_>) -> Result<Replacement> {
        let case = records.test_case(self.id).await?;
        let (mut shortened, count) = (case.content.clone(), case.content.steps.len());
        ensure!(
            1 <= self.from && self.from <= self.to && self.to <= count,
            "from and to are numbers of steps, from 1 to {count}."
        );
        let steps: Vec<String> = shortened.steps[self.from - 1..self.to].to_vec();
        let mut titled = records.test_cases_titled(self.call.trim()).await?;
        let (is_new, called) = match (titled.pop(), titled.is_empty()) {
            (Some(known), true) => (false, known.content),
            (Some(_), false) => bail!("More than one test case is called \"{}\".", self.call),
            (None, _) => {
                let (path, base_url) = (case.content.path.clone(), case.content.base_url.clone());
                (
                    true,
                    checked(
                        TestContent {
                            title: self.call.clone(),
                            steps: steps.clone(),
                            path,
                            base_url,
                            marks: Vec::from_iter((self.from > 1).then_some(signoff_protocol::Mark::CalledOnly)),
                            ..TestContent::default()
                        },
                        &records.keywords().await?,
                    )?,
                )
            }
        };
        ensure!(
            called.gherkin.is_empty() && !called.steps.contains(&Step::Afterwards.to_string()),
            "A feature, or a test with Afterwards steps, cannot be run by another."
        );
        ensure!(
            !leads_to(&called, &case.content.title, records).await?,
            "The two tests would run each other for ever."
        );
        shortened.steps.splice(
            self.from - 1..self.to,
            [Step::RunTest { title: Value::literal(&called.title), arguments: Vec::new() }.to_string()],
        );
        Ok(Replacement { is_the_same: called.steps == steps, case, shortened, called, is_new })
    }
}

async fn leads_to(start: &TestContent, title: &str, records: &Records<'_>) -> Result<bool> {
    let (mut unread, mut seen) = (vec![start.clone()], std::collections::HashSet::new());
    while let Some(content) = unread.pop() {
        if seen.insert(content.title.to_lowercase()) {
            for next in Test::stored(content).titles_run() {
                unread.extend(records.test_cases_titled(&next).await?.into_iter().map(|case| case.content));
            }
        }
    }
    Ok(seen.contains(&title.to_lowercase()))
}

#[async_trait]
impl WriteTool<Workbench> for ReplaceStepsWithCall {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let Replacement { case, shortened, called, is_new, is_the_same } = self.replacement(&project.records()).await?;
        let mut preview = changing(&case, &shortened, project).await?;
        preview
            .warnings
            .retain(|warning| !is_the_same || warning != CHANGES_A_CHECK && !warning.starts_with("It has no check"));
        preview.warnings.extend(
            (!is_the_same)
                .then(|| format!("The steps of \"{}\" are not the same as those that it replaces.", called.title)),
        );
        preview.fields.push(Field::new(
            "",
            &format!("{}{}", called.title, if is_new { " (new)" } else { "" }),
            called.steps.join("\n"),
        ));
        Ok(preview)
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let Replacement { shortened, called, is_new, .. } = self.replacement(&project.records()).await?;
        if is_new {
            project.create_test_case(called, permit).await?;
        }
        change(self.id, shortened, project, permit).await
    }
}
