//! `update_test_case`

use anyhow::{Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{Journal, Permit, WriteTool};
use signoff_project::Keywords;
use signoff_protocol::{Caller, Id, Mark, Outcome, Preview, Record, TestCase, TestContent, TestObject};
use signoff_steps::Document;
use signoff_store::Draft;

use super::content::{
    PriorityInput, checked, fields, has_unread_lines, marks, objects_field, objects_in_use, printed, warnings,
};
use crate::catalogue::changes;
use crate::{Workbench, declare};

pub(crate) const CHANGES_A_CHECK: &str = "This changes or removes a check.";

/// Change a test case. Only the fields that are given change.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct UpdateTestCase {
    /// The id that `find_test_cases` gives.
    id: Id,
    title: Option<String>,
    /// All of the steps, one to an item.
    steps: Option<Vec<String>>,
    folder: Option<String>,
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
    /// Likewise: a model's fix for a failing test has steps that it has not tried.
    #[schemars(skip)]
    is_untried: Option<bool>,
    /// From a person's editor, which has every field on one form.
    #[schemars(skip)]
    gherkin: Option<String>,
    #[schemars(skip)]
    data: Option<String>,
}

declare!(UpdateTestCase, "update_test_case", "Update test case", Write);

impl UpdateTestCase {
    fn applied_to(&self, old: &TestContent, keywords: &Keywords) -> Result<TestContent> {
        let or = |given: &Option<String>, old: &String| given.as_ref().unwrap_or(old).clone();
        let mut content = TestContent {
            title: or(&self.title, &old.title),
            description: or(&self.description, &old.description),
            priority: self.priority.map_or(old.priority, |priority| priority.0),
            precondition: or(&self.precondition, &old.precondition),
            areas: self.areas.as_ref().unwrap_or(&old.areas).clone(),
            marks: self.marks.as_deref().map_or(Ok(old.marks.clone()), marks)?,
            base_url: or(&self.base_url, &old.base_url),
            steps: self.steps.as_ref().unwrap_or(&old.steps).clone(),
            path: or(&self.folder, &old.path),
            data: or(&self.data, &old.data),
            gherkin: or(&self.gherkin, &old.gherkin),
            reference: old.reference.clone(),
        };
        if self.marks.is_none() && has_unread_lines(old, keywords) && !has_unread_lines(&content, keywords) {
            content.marks.retain(|mark| *mark != Mark::Manual);
        }
        if content.steps != old.steps && !has_unread_lines(&content, keywords) {
            content.marks.retain(|mark| *mark != Mark::NeedsAttention);
        }
        checked(content, keywords)
    }
}

pub(crate) fn loses_a_check(old: &TestContent, new: &TestContent, keywords: &Keywords) -> bool {
    let checks = |content: &TestContent| {
        let runs = signoff_project::runs_in(signoff_project::Test::stored(content.clone())).into_iter().flatten();
        let documents: Vec<Document> = runs.map(|test| keywords.resolved(test).document).collect();
        let steps = documents.iter().flat_map(Document::steps).map(|(_, step)| step);
        steps.filter(|step| step.is_check()).map(|step| step.to_string()).collect::<std::collections::HashSet<_>>()
    };
    !checks(old).is_subset(&checks(new))
}

/// The card for a change to one test case.
pub(super) async fn changing(case: &TestCase, content: &TestContent, project: &Draft) -> Result<Preview> {
    let (old, records) = (&case.content, project.records());
    let changed = changes(fields(content), fields(old));
    ensure!(!changed.is_empty(), "Test case {} is like that already, so nothing would change.", case.id);
    let runs_differently = (&content.steps, &content.gherkin, &content.marks) != (&old.steps, &old.gherkin, &old.marks);
    let keywords = records.keywords().await?;
    let mut warnings = if runs_differently { warnings(content, &keywords) } else { Vec::new() };
    warnings.extend(loses_a_check(old, content, &keywords).then(|| CHANGES_A_CHECK.into()));
    let stops_running = |mark: &Mark| [Mark::Manual, Mark::CalledOnly].contains(mark) && !old.marks.contains(mark);
    warnings
        .extend(content.marks.iter().any(stops_running).then(|| "Runs will pass over this test from now on.".into()));
    if content.title.to_lowercase() != old.title.to_lowercase() {
        let users = records.tests_that_run(case.id).await?.into_iter().take(5);
        warnings.extend(
            users.map(|user| format!("\"{}\" runs this test by its old title, and would fail.", user.content.title)),
        );
    }
    if content.data != old.data && !content.data.is_empty() {
        records.existing::<signoff_project::Table>(&content.data).await?;
    }
    let labels: Vec<String> = changed.iter().map(|field| field.label.to_lowercase()).collect();
    let summary = format!("\"{}\" (test case {}): {}", old.title, case.id, labels.join(", "));
    Ok(Preview { summary, fields: changed, warnings, versions: vec![(case.id, case.version)], ..Preview::default() })
}

pub(super) async fn change(id: Id, content: TestContent, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
    let summary = format!("Updated \"{}\" (test case {id}).", content.title);
    project.update_test_case(id, content, permit).await?;
    Ok(Outcome::done(summary).with_link("Open test", Record::TestCase(id)))
}

#[async_trait]
impl WriteTool<Workbench> for UpdateTestCase {
    async fn complete(&mut self, bench: &Workbench) -> Result<()> {
        let records = bench.account.records();
        // It may be one that an earlier action of the same card creates.
        let old = records.test_case(self.id).await.ok();
        let mut added = printed(self.steps.as_deref().unwrap_or_default(), &records.keywords().await?);
        added.retain(|step| old.iter().all(|old| !old.content.steps.contains(step)));
        let studio = bench.studio.lock().await;
        self.objects = studio.as_ref().map(|studio| studio.recording.objects_of(&added));
        added.retain(|step| {
            studio
                .iter()
                .flat_map(|studio| &studio.recording.0)
                .all(|played| played.asked != *step && played.step.to_string() != *step)
        });
        let is_failing = old.and_then(|old| old.last_result).is_some_and(|result| result.verdict.is_failure());
        let is_a_models = bench.log.read(|transcript| {
            transcript.last_round().any(|call| matches!(call.request.caller, Caller::Model(_) | Caller::Outside))
        });
        self.is_untried = (is_failing && is_a_models && !added.is_empty()).then_some(true);
        Ok(())
    }

    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let case = project.records().test_case(self.id).await?;
        ensure!(
            self.version.is_none_or(|version| version == case.version),
            "This test case has been changed since you began to edit it. Copy your edit, and reload."
        );
        let content = self.applied_to(&case.content, &project.records().keywords().await?)?;
        let mut preview = changing(&case, &content, project).await?;
        preview.fields.extend(
            Some(objects_field(&objects_in_use(&self.objects, &content))).filter(|field| !field.value.is_empty()),
        );
        preview
            .warnings
            .extend(self.is_untried.map(|_| "The assistant has not tried the new steps in the browser.".into()));
        Ok(preview)
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let content = self
            .applied_to(&project.records().test_case(self.id).await?.content, &project.records().keywords().await?)?;
        project.put_objects(&objects_in_use(&self.objects, &content), permit).await?;
        change(self.id, content, project, permit).await
    }
}
