//! `update_test_case`

use anyhow::{Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{Permit, WriteTool};
use signoff_protocol::{Field, Id, Outcome, Preview, Record, TestContent, TestObject};
use signoff_steps::Document;
use signoff_store::Draft;

use super::content::{PriorityInput, checked, fields, marks, objects_field, objects_in_use, printed, warnings};
use super::suites::{suite_for, suite_label};
use crate::{Workbench, declare};

/// Change a test case. Only the fields that are given change.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct UpdateTestCase {
    /// The id that `find_test_cases` gives.
    id: Id,
    title: Option<String>,
    /// All of the steps, one to an item.
    steps: Option<Vec<String>>,
    /// The name of the suite to move it to.
    suite: Option<String>,
    priority: Option<PriorityInput>,
    description: Option<String>,
    precondition: Option<String>,
    areas: Option<Vec<String>>,
    marks: Option<Vec<String>>,
    base_url: Option<String>,
    /// The version that a person's edit began from, so that it cannot overwrite a later one unseen.
    #[schemars(skip)]
    version: Option<i64>,
    /// Always taken from the recording, never from the caller.
    #[schemars(skip)]
    objects: Option<Vec<TestObject>>,
}

declare!(UpdateTestCase, "update_test_case", "Update test case", Write);

impl UpdateTestCase {
    fn applied_to(&self, old: TestContent) -> Result<TestContent> {
        checked(TestContent {
            title: self.title.clone().unwrap_or(old.title),
            description: self.description.clone().unwrap_or(old.description),
            priority: self.priority.map_or(old.priority, |priority| priority.0),
            precondition: self.precondition.clone().unwrap_or(old.precondition),
            areas: self.areas.clone().unwrap_or(old.areas),
            marks: self.marks.as_deref().map_or(Ok(old.marks), marks)?,
            base_url: self.base_url.clone().unwrap_or(old.base_url),
            steps: self.steps.clone().unwrap_or(old.steps),
        })
    }
}

#[async_trait]
impl WriteTool<Workbench> for UpdateTestCase {
    async fn complete(&mut self, bench: &Workbench) -> Result<()> {
        let old = bench.account.records().test_case(self.id).await?.content.steps;
        let mut added = printed(self.steps.as_deref().unwrap_or_default());
        added.retain(|step| !old.contains(step));
        self.objects = bench.studio.lock().await.as_ref().map(|studio| studio.recording.objects_of(&added));
        Ok(())
    }

    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let case = project.records().test_case(self.id).await?;
        ensure!(
            self.version.is_none_or(|version| version == case.version),
            "This test case has been changed since you began to edit it. Copy your edit, and reload."
        );
        let content = self.applied_to(case.content.clone())?;
        let suite = suite_label(project, self.suite.as_deref().unwrap_or(&case.suite.name)).await?;
        let pairs = fields(&content, &suite).into_iter().zip(fields(&case.content, &case.suite.name));
        let mut changed: Vec<Field> =
            pairs.filter(|(new, old)| new != old).map(|(new, old)| Field { before: Some(old.value), ..new }).collect();
        ensure!(!changed.is_empty(), "Test case {} is like that already, so nothing would change.", self.id);

        let mut warnings = if content.steps == case.content.steps { Vec::new() } else { warnings(&content) };
        let is_a_check = |step: &String| Document::parse(step).steps().any(|(_, step)| step.is_check());
        if case.content.steps.iter().any(|step| is_a_check(step) && !content.steps.contains(step)) {
            warnings.push("This changes or removes a check.".into());
        }
        let labels: Vec<String> = changed.iter().map(|field| field.label.to_lowercase()).collect();
        let summary = format!("\"{}\" (test case {}): {}", case.content.title, case.id, labels.join(", "));
        changed.extend(
            Some(objects_field(&objects_in_use(&self.objects, &content))).filter(|field| !field.value.is_empty()),
        );
        Ok(Preview {
            summary,
            fields: changed,
            warnings,
            versions: vec![(case.id, case.version)],
            ..Preview::default()
        })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let case = project.records().test_case(self.id).await?;
        let content = self.applied_to(case.content)?;
        let suite = suite_for(project, self.suite.as_deref().unwrap_or(&case.suite.name), permit).await?;
        let summary = format!("Updated \"{}\" (test case {}).", content.title, self.id);
        project.put_objects(&objects_in_use(&self.objects, &content), permit).await?;
        project.update_test_case(self.id, suite.id, content, permit).await?;
        Ok(Outcome::done(summary).with_link("Open test", Record::TestCase(self.id)))
    }
}
