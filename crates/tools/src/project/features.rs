//! `create_feature` and `update_feature`

use anyhow::{Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{Permit, WriteTool};
use signoff_project::{Keywords, Requirement, Test, scenarios_of};
use signoff_protocol::{DEFAULT_SUITE, Field, Id, Outcome, Preview, Record, TestContent};
use signoff_store::Draft;

use super::content::{checked, fields, undefined_steps, warnings};
use super::update::{change, changing};
use crate::catalogue::{put_into_suite, suite_label};
use crate::{Workbench, counted, declare};

/// Save a Gherkin feature as a test case. A step in the step language needs no definition; any other needs a keyword,
/// which create_keyword makes. Answers with the steps that have none yet.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CreateFeature {
    /// The whole feature file.
    gherkin: String,
    suite: Option<String>,
    folder: Option<String>,
    /// What relative addresses are relative to.
    base_url: Option<String>,
    /// The key of a requirement that it covers.
    requirement: Option<String>,
}

declare!(CreateFeature, "create_feature", "Create feature", Write);

fn with_gherkin(gherkin: &str, rest: TestContent, keywords: &Keywords) -> Result<TestContent> {
    ensure!(!gherkin.trim().is_empty(), "Give the feature's text.");
    checked(TestContent { gherkin: gherkin.into(), ..rest }, keywords)
}

fn with_what_is_missing(outcome: Outcome, content: &TestContent, keywords: &Keywords) -> Outcome {
    let detail = match undefined_steps(content, keywords).join("\n") {
        none if none.is_empty() => format!("{} Every step is defined.", outcome.summary),
        steps => format!("{} Each of these steps needs a keyword:\n{steps}", outcome.summary),
    };
    outcome.with_detail(detail)
}

impl CreateFeature {
    fn content(&self, keywords: &Keywords) -> Result<TestContent> {
        let (path, base_url) = (self.folder.clone().unwrap_or_default(), self.base_url.clone().unwrap_or_default());
        with_gherkin(&self.gherkin, TestContent { path, base_url, ..TestContent::default() }, keywords)
    }

    fn suite_name(&self) -> &str {
        self.suite.as_deref().filter(|name| !name.trim().is_empty()).unwrap_or(DEFAULT_SUITE)
    }
}

#[async_trait]
impl WriteTool<Workbench> for CreateFeature {
    async fn complete(&mut self, bench: &Workbench) -> Result<()> {
        self.base_url = self.base_url.take().or(bench.named_origins().pop());
        self.requirement.take_if(|key| key.trim().is_empty());
        Ok(())
    }

    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let keywords = project.records().keywords().await?;
        let content = self.content(&keywords)?;
        let mut shown = fields(&content);
        shown[0] = Field::new("suite", "Suite", suite_label(project, self.suite_name()).await?);
        if let Some(key) = &self.requirement {
            shown.insert(
                1,
                Field::new("requirement", "Covers", project.records().existing::<Requirement>(key).await?.name),
            );
        }
        shown.retain(|field| !field.value.is_empty());
        let summary = format!(
            "\"{}\", {}",
            content.title,
            counted(scenarios_of(&Test::stored(content.clone()))?.len(), "scenario")
        );
        Ok(Preview { summary, fields: shown, warnings: warnings(&content, &keywords), ..Preview::default() })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let keywords = project.records().keywords().await?;
        let content = self.content(&keywords)?;
        let id = project.create_test_case(content.clone(), permit).await?;
        let (_, suite) = put_into_suite(project, self.suite_name(), &[id], permit).await?;
        if let Some(key) = &self.requirement {
            project.link(project.records().existing::<Requirement>(key).await?.id, &[id], permit).await?;
        }
        let outcome = Outcome::done(format!("Saved \"{}\" to {suite} as test case {id}.", content.title))
            .with_link("Open test", Record::TestCase(id));
        Ok(with_what_is_missing(outcome, &content, &keywords))
    }
}

/// Change a feature's Gherkin. Answers with the steps that have no keyword yet.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct UpdateFeature {
    /// The id of its test case.
    id: Id,
    /// The whole feature file.
    gherkin: String,
}

declare!(UpdateFeature, "update_feature", "Update feature", Write);

#[async_trait]
impl WriteTool<Workbench> for UpdateFeature {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let case = project.records().test_case(self.id).await?;
        changing(
            &case,
            &with_gherkin(&self.gherkin, case.content.clone(), &project.records().keywords().await?)?,
            project,
        )
        .await
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let keywords = project.records().keywords().await?;
        let content = with_gherkin(&self.gherkin, project.records().test_case(self.id).await?.content, &keywords)?;
        Ok(with_what_is_missing(change(self.id, content.clone(), project, permit).await?, &content, &keywords))
    }
}
