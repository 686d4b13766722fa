//! `create_test_case`

use anyhow::{Context, Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{Permit, WriteTool};
use signoff_project::Keywords;
use signoff_protocol::{DEFAULT_SUITE, Field, Mark, Outcome, Preview, Record, TestContent, TestObject};
use signoff_steps::{Document, Step, Value};
use signoff_store::Draft;

use super::content::{
    PriorityInput, checked, fields, has_unread_lines, marks, objects_field, objects_in_use, printed, warnings,
};
use crate::browser::Studio;
use crate::catalogue::{put_into_suite, suite_label};
use crate::{Workbench, counted, declare};

/// Save a new test case. The user sees it on a card and decides. Answers with its id.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateTestCase {
    /// What the test shows to be true.
    title: String,
    /// One step to an item. Leave this out to save the steps that the browser recorded. A manual step is any words,
    /// as ACTION => EXPECTED RESULT.
    steps: Option<Vec<String>>,
    /// The numbers of recorded steps that were wrong turns.
    leave_out: Option<Vec<usize>>,
    /// The name of the suite, which is created if it is new.
    suite: Option<String>,
    /// Such as Checkout/Coupons.
    folder: Option<String>,
    priority: Option<PriorityInput>,
    description: Option<String>,
    precondition: Option<String>,
    /// Tags, such as Checkout.
    areas: Option<Vec<String>>,
    /// Any of auth_test (a login whose session others share), changes_account, known_bug, quarantined.
    marks: Option<Vec<String>>,
    /// What relative addresses are relative to. By default, the site that was used.
    base_url: Option<String>,
    /// Always taken from the recording, never from the caller.
    #[schemars(skip)]
    objects: Option<Vec<TestObject>>,
}

declare!(CreateTestCase, "create_test_case", "Create test case", Write);

impl CreateTestCase {
    fn content(&self, keywords: &Keywords) -> Result<TestContent> {
        let mut content = TestContent {
            title: self.title.clone(),
            description: self.description.clone().unwrap_or_default(),
            priority: self.priority.map(|priority| priority.0).unwrap_or_default(),
            precondition: self.precondition.clone().unwrap_or_default(),
            areas: self.areas.clone().unwrap_or_default(),
            marks: marks(self.marks.as_deref().unwrap_or_default())?,
            base_url: self.base_url.clone().unwrap_or_default(),
            steps: self.steps.clone().unwrap_or_default(),
            path: self.folder.clone().unwrap_or_default(),
            ..TestContent::default()
        };
        if has_unread_lines(&content, keywords) && !content.marks.contains(&Mark::Manual) {
            content.marks.push(Mark::Manual);
        }
        checked(content, keywords)
    }

    fn suite_name(&self) -> &str {
        self.suite.as_deref().filter(|name| !name.trim().is_empty()).unwrap_or(DEFAULT_SUITE)
    }

    async fn take_from(&mut self, studio: &mut Studio, bench: &Workbench, keywords: &Keywords) -> Result<()> {
        let leave_out = self.leave_out.take().unwrap_or_default();
        let count = studio.recording.0.len();
        ensure!(
            leave_out.iter().all(|number| (1..=count).contains(number)),
            "leave_out takes the numbers of recorded steps, from 1 to {count}."
        );
        let steps = match self.steps.as_deref().filter(|steps| !steps.is_empty()) {
            None => {
                leave_out.iter().for_each(|number| studio.recording.0[number - 1].is_wrong_turn = true);
                // After a wrong turn at the end, the page is no longer the one that the test leads to.
                if !leave_out.contains(&count) {
                    studio.add_checks(bench).await?;
                }
                studio.recording.kept().map(|(_, recorded)| recorded.step.to_string()).collect()
            }
            Some(given) => {
                let as_recorded = |step: String| {
                    let recorded = studio.recording.0.iter().rfind(|recorded| recorded.asked == step);
                    recorded.map_or(step, |recorded| recorded.step.to_string())
                };
                let mut steps: Vec<String> = printed(given, keywords).into_iter().map(as_recorded).collect();
                if steps.last() == studio.recording.0.last().map(|recorded| recorded.step.to_string()).as_ref() {
                    steps.extend(studio.add_checks(bench).await?.iter().map(Step::to_string));
                }
                steps
            }
        };
        let objects = studio.recording.objects_of(&steps);
        self.base_url = self.base_url.take().or_else(|| signoff_project::origin_of(studio.player.base_url()?.as_str()));
        (self.steps, self.objects, studio.in_use_for) = (Some(steps), Some(objects), None);
        Ok(())
    }

    /// With relative addresses, `--base-url` can point the test at another copy of the site.
    fn make_addresses_relative(&mut self, fallback: Option<String>) {
        let Some(address) = self.steps.iter().flatten().find_map(|step| address_opened_by(step)) else {
            if self.objects.as_ref().is_some_and(Vec::is_empty) {
                self.base_url = None;
            }
            return;
        };
        let own = signoff_project::origin_of(&address).filter(|origin| address.starts_with(origin.as_str()));
        self.base_url = own.or(self.base_url.take()).or(fallback);
        let Some(base) = &self.base_url else { return };
        for step in self.steps.iter_mut().flatten() {
            let path =
                address_opened_by(step).and_then(|address| address.strip_prefix(base.as_str()).map(String::from));
            let path = path.filter(|path| path.is_empty() || path.starts_with('/') && !path.starts_with("//"));
            if let Some(Ok(path)) = path.map(|path| Value::parse(if path.is_empty() { "/" } else { &path })) {
                *step = Step::Open(path).to_string();
            }
        }
    }
}

fn address_opened_by(step: &str) -> Option<String> {
    match Document::parse(step).steps().next() {
        Some((_, Step::Open(address))) => Some(address.template()).map(|address| {
            let names_a_site = !address.contains("://")
                && !address.starts_with('/')
                && !crate::origins_in(&address).is_empty()
                && address.contains([':', '/']);
            if names_a_site { signoff_runner::with_scheme(&address) } else { address }
        }),
        _ => None,
    }
}

#[async_trait]
impl WriteTool<Workbench> for CreateTestCase {
    async fn complete(&mut self, bench: &Workbench) -> Result<()> {
        self.objects = None;
        let (given_base, keywords) = (self.base_url.clone(), bench.account.records().keywords().await?);
        match bench.studio.lock().await.as_mut().filter(|studio| !studio.recording.0.is_empty()) {
            Some(studio) => self.take_from(studio, bench, &keywords).await?,
            None => {
                self.steps = Some(printed(
                    self.steps.as_deref().context("Give the steps: the browser has recorded none.")?,
                    &keywords,
                ))
            }
        }
        if given_base.is_none() {
            self.make_addresses_relative(bench.named_origins().pop());
        }
        Ok(())
    }

    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let keywords = project.records().keywords().await?;
        let content = self.content(&keywords)?;
        let mut warnings = warnings(&content, &keywords);
        if let Some(twin) = project.records().test_cases_titled(&content.title).await?.first() {
            let place = twin.suites.first().map(|suite| format!(", in the suite {}", suite.name)).unwrap_or_default();
            warnings.push(format!("A test case with this title already exists{place}."));
        }
        let mut shown = fields(&content);
        shown.splice(
            1..1,
            [
                Field::new("", "Project", project.project_name()),
                Field::new("suite", "Suite", suite_label(project, self.suite_name()).await?),
            ],
        );
        shown.push(objects_field(&objects_in_use(&self.objects, &content)));
        shown.retain(|field| !field.value.is_empty());
        let summary = format!("\"{}\", {}", content.title, counted(content.steps.len(), "step"));
        Ok(Preview { summary, fields: shown, warnings, ..Preview::default() })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let content = self.content(&project.records().keywords().await?)?;
        project.put_objects(&objects_in_use(&self.objects, &content), permit).await?;
        let title = content.title.clone();
        let id = project.create_test_case(content, permit).await?;
        let (_, suite) = put_into_suite(project, self.suite_name(), &[id], permit).await?;
        let detail = serde_json::json!({ "id": id, "title": title, "suite": suite }).to_string();
        Ok(Outcome::done(format!("Saved \"{title}\" to {suite} as test case {id}."))
            .with_detail(detail)
            .with_link("Open test", Record::TestCase(id)))
    }
}
