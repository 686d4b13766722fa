//! The Bug Ledger's tools.

use anyhow::{Context, Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{Permit, ReadTool, WriteTool};
use signoff_protocol::{
    Bug, BugStatus, DEFAULT_SUITE, Field, Id, LedgerEntry, Mark, Outcome, Preview, Priority, Record, Seq, TestCase,
    TestContent,
};
use signoff_store::Draft;

use crate::catalogue::put_into_suite;
use crate::{Workbench, declare, found, page_index};

/// List the newest entries of the Bug Ledger.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FindBugs {
    /// Words that its title must hold.
    query: Option<String>,
    page: Option<usize>,
}
declare!(FindBugs, "find_bugs", "Find bugs", Read);

#[async_trait]
impl ReadTool<Workbench> for FindBugs {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let (mut entries, query) =
            (bench.account.records().bugs().await?, self.query.unwrap_or_default().to_lowercase());
        entries.retain(|entry| query.split_whitespace().all(|word| entry.bug.title.to_lowercase().contains(word)));
        let page = page_index(self.page);
        Ok(found(
            &signoff_protocol::Paged::among(entries, page),
            page,
            "bug",
            |LedgerEntry { id, bug, status, test_case, .. }| {
                let test = test_case.map(|id| format!(", test case {id}")).unwrap_or_default();
                let line = format!(
                    "{id}. {} ({}{test}). Expected: {}. Found: {}.",
                    bug.title,
                    status.label(),
                    bug.expected,
                    bug.found
                );
                (line, Some((bug.title.clone(), Record::Bug(*id))))
            },
        ))
    }
}

/// Save the steps of an observed bug as a test, which fails until the bug is fixed.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SaveBugAsTest {
    id: Id,
}
declare!(SaveBugAsTest, "save_bug_as_test", "Save bug as test", Write);

impl SaveBugAsTest {
    async fn content(&self, project: &Draft) -> Result<TestContent> {
        let LedgerEntry { bug: Bug { title, url, expected, found, evidence, .. }, status, .. } =
            project.records().bug(self.id).await?;
        ensure!(status == BugStatus::Observed, "That bug has a test already.");
        let steps: Vec<String> = evidence.steps.into_iter().map(|step| step.text).collect();
        let base_url =
            steps.iter().take(1).chain([&url]).flat_map(|text| crate::origins_in(text)).next().unwrap_or_default();
        let relative = |step: String| match step.strip_prefix(&format!("Open {base_url}")) {
            Some(path) if path.is_empty() || path.starts_with('/') => format!("Open /{}", path.trim_start_matches('/')),
            _ => step,
        };
        Ok(TestContent {
            title: format!("Bug: {title}").chars().take(200).collect(),
            description: format!("Expected: {expected}.\nFound: {found}."),
            priority: Priority::High,
            areas: vec!["Bug".into()],
            steps: steps.into_iter().map(relative).collect(),
            base_url,
            ..TestContent::default()
        })
    }
}

#[async_trait]
impl WriteTool<Workbench> for SaveBugAsTest {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let content = self.content(project).await?;
        let fields = vec![
            Field::new("", "Suite", DEFAULT_SUITE),
            Field::new("", "Base URL", content.base_url),
            Field::new("", "Steps", content.steps.join("\n")),
        ];
        Ok(Preview { summary: format!("\"{}\"", content.title), fields, ..Preview::default() })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let test = project.create_test_case(self.content(project).await?, permit).await?;
        let (_, suite) = put_into_suite(project, DEFAULT_SUITE, &[test], permit).await?;
        project.revise_bug(self.id, Some(test), false, permit).await?;
        Ok(Outcome::done(format!("Saved to {suite} as test case {test}."))
            .with_link("Open test", Record::TestCase(test)))
    }
}

/// Mark a bug's test as a known bug, so that it no longer fails a run.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MarkBugKnown {
    id: Id,
}
declare!(MarkBugKnown, "mark_bug_known", "Mark bug as known", Write);

impl MarkBugKnown {
    async fn test(&self, project: &Draft) -> Result<TestCase> {
        let test = project.records().bug(self.id).await?.test_case.context("That bug has no test to mark.")?;
        let case = project.records().test_case(test).await?;
        ensure!(!case.content.marks.contains(&Mark::KnownBug), "That bug is marked as known already.");
        Ok(case)
    }
}

#[async_trait]
impl WriteTool<Workbench> for MarkBugKnown {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let case = self.test(project).await?;
        Ok(Preview {
            summary: format!("\"{}\"", case.content.title),
            versions: vec![(case.id, case.version)],
            ..Preview::default()
        })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let mut case = self.test(project).await?;
        case.content.marks.push(Mark::KnownBug);
        project.update_test_case(case.id, case.content, permit).await?;
        Ok(Outcome::done(format!("Test case {} is marked as a known bug.", case.id)))
    }
}

/// Take an entry out of the Bug Ledger. Its test, if it has one, stays.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DismissBug {
    id: Id,
}
declare!(DismissBug, "dismiss_bug", "Dismiss bug", Destructive);

#[async_trait]
impl WriteTool<Workbench> for DismissBug {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        Ok(Preview {
            summary: format!("\"{}\"", project.records().bug(self.id).await?.bug.title),
            ..Preview::default()
        })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let entry = project.records().bug(self.id).await?;
        project.revise_bug(self.id, entry.test_case, true, permit).await?;
        Ok(Outcome::done(format!("Dismissed \"{}\".", entry.bug.title)))
    }
}
