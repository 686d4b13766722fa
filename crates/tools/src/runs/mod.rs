//! `run_tests`: replays saved tests, with no model.

mod healing;
mod job;
mod setting;
mod verify;

use std::collections::BTreeSet;

use anyhow::{Context as _, Result, ensure};
use async_trait::async_trait;
pub(crate) use healing::AcceptHealing;
use job::Job;
pub(crate) use job::picture_of;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub(crate) use setting::environment_of;
use signoff_gate::{ActionTool, Permit};
use signoff_project::Test;
use signoff_protocol::{Caller, Field, Id, Outcome, Preview, Record, Seq, TestCase, TestResult, Verdict};
use signoff_runner::{Needs, Options, missing_secrets_in_words};
use signoff_store::{Account, Draft, Records};

use crate::{Workbench, counted, declare};

/// Run saved test cases in clean browser sessions, and answer with their results. With no input, runs them all.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RunTests {
    /// The ids of the test cases.
    ids: Option<Vec<Id>>,
    /// The name of a suite, to run all of it.
    suite: Option<String>,
    /// The name of an environment. By default each test runs on its own site.
    environment: Option<String>,
}

declare!(RunTests, "run_tests", "Run tests", Write);

impl RunTests {
    async fn tests(&self, cases: &[TestCase], account: &Account) -> Result<Vec<(Test, Options)>> {
        let chosen = match self.environment.as_deref().filter(|name| !name.is_empty()) {
            Some(name) => Some(account.environment(name).await?),
            None => None,
        };
        let all = account.environments().await?;
        let test = |case: &TestCase| {
            (Test::stored(case.content.clone()), setting::options_for(&case.content, chosen.as_ref(), &all, account))
        };
        Ok(cases.iter().map(test).collect())
    }

    async fn cases(&self, records: &Records<'_>) -> Result<Vec<TestCase>> {
        let mut cases = match (&self.suite, &self.ids) {
            (Some(name), _) => {
                let suite = records
                    .suite_named(name)
                    .await?
                    .with_context(|| format!("There is no suite called \"{name}\"."))?;
                records.test_cases_in(suite.id).await?
            }
            (None, None) => records.find_test_cases("", false, None).await?,
            (None, Some(_)) => Vec::new(),
        };
        for id in self.ids.iter().flatten() {
            if cases.iter().all(|case| case.id != *id) {
                cases.push(records.test_case(*id).await?);
            }
        }
        ensure!(!cases.is_empty(), "There is no test case to run.");
        Ok(cases)
    }
}

#[async_trait]
impl ActionTool<Workbench> for RunTests {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let cases = self.cases(&project.records()).await?;
        let titles: Vec<&str> = cases.iter().map(|case| case.content.title.as_str()).collect();
        let (mut sites, mut missing) = (BTreeSet::new(), BTreeSet::new());
        for (test, options) in self.tests(&cases, project.account()).await? {
            sites.extend(setting::sites_of(&test.content, &options));
            missing.extend(Needs::of(&test, &options).await.missing_secrets.into_keys());
        }
        let warning = (!missing.is_empty())
            .then(|| format!("A test will fail at once, because {}.", missing_secrets_in_words(&missing)));
        Ok(Preview {
            summary: if let [title] = titles[..] { format!("\"{title}\"") } else { counted(cases.len(), "test case") },
            fields: vec![
                Field::new("", "Test cases", titles.join("\n")),
                Field::new("", "Sites", Vec::from_iter(sites).join("\n")),
            ],
            warnings: warning.into_iter().collect(),
            versions: cases.iter().map(|case| (case.id, case.version)).collect(),
            ..Preview::default()
        })
    }

    async fn act(self, bench: &Workbench, call: Seq, permit: Permit) -> Result<Outcome> {
        let records = bench.account.records();
        let cases = self.cases(&records).await?;
        let tests = self.tests(&cases, &bench.account).await?;
        let browser = bench.services.browser().await?;
        let run = bench.account.create_run(&cases, &permit).await?;
        let stop = bench.stop_signal().child_token();
        bench.services.running.lock().insert(run.id, stop.clone());
        let job = Job { account: bench.account.clone(), services: bench.services.clone(), browser, stop, permit };
        let running = tokio::spawn(job.run(run.clone(), tests));
        let record = if let [only] = &run.results[..] { Record::Result(only.id) } else { Record::Run(run.id) };
        // A page follows the run by itself; a model needs the results in its answer.
        if bench.caller_of(call) == Some(Caller::Page) {
            return Ok(Outcome::done(format!("Started run {}.", run.id)).with_link("Open result", record));
        }
        running.await?;
        let detail = described(&records, run.id).await?;
        Ok(Outcome::done(detail.lines().next().unwrap_or_default())
            .with_detail(&detail)
            .with_link("Open result", record))
    }
}

/// The tally on a line, and then the first results that did not pass.
pub(crate) async fn described(records: &Records<'_>, run: Id) -> Result<String> {
    let run = records.run(run).await?;
    let mut text = format!("Run {}: {}.", run.id, run.tally());
    for summary in run.results.iter().filter(|summary| summary.verdict != Verdict::Passed).take(20) {
        text.push_str(&format!("\nTest case {}: {}", summary.test_case, in_words(&records.result(summary.id).await?)));
    }
    Ok(text)
}

pub(crate) fn in_words(result: &TestResult) -> String {
    match result.evidence.failure() {
        Some(step) => {
            format!("failed at step {}, {}: {}", step.line, step.text, step.message.as_deref().unwrap_or_default())
        }
        None if result.summary.verdict == Verdict::Healed => {
            let notes = result
                .evidence
                .steps
                .iter()
                .filter(|step| step.verdict == Verdict::Healed)
                .filter_map(|step| step.message.as_deref());
            format!("result {}. {}", result.summary.id, notes.collect::<Vec<_>>().join(" "))
        }
        None => result.summary.verdict.label().to_lowercase(),
    }
}
