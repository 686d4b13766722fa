//! `run_tests`: replays saved tests, with no model.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context as _, Result, ensure};
use async_trait::async_trait;
use futures::StreamExt;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_browser::{Browser, Session};
use signoff_gate::{ActionTool, Permit};
use signoff_project::Test;
use signoff_protocol::{
    Caller, Evidence, Field, Id, Outcome, Preview, Record, Run, Seq, StepResult, TestCase, TestResult, Verdict,
};
use signoff_runner::{Observer, Options, run_test};
use signoff_store::{Account, Draft, Records};
use tokio_util::sync::CancellationToken;

use crate::{Services, Workbench, counted, declare, origins_in};

/// Run saved test cases in clean browser sessions, and answer with their results. With no input, runs them all.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RunTests {
    /// The ids of the test cases.
    ids: Option<Vec<Id>>,
    /// The name of a suite, to run all of it.
    suite: Option<String>,
}

declare!(RunTests, "run_tests", "Run tests", Write);

impl RunTests {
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
        let sites: std::collections::BTreeSet<String> = cases.iter().flat_map(sites_of).collect();
        Ok(Preview {
            summary: if let [title] = titles[..] { format!("\"{title}\"") } else { counted(cases.len(), "test case") },
            fields: vec![
                Field::new("", "Test cases", titles.join("\n")),
                Field::new("", "Sites", Vec::from_iter(sites).join("\n")),
            ],
            warnings: Vec::new(),
            versions: cases.iter().map(|case| (case.id, case.version)).collect(),
        })
    }

    async fn act(self, bench: &Workbench, call: Seq, permit: Permit) -> Result<Outcome> {
        let records = bench.account.records();
        let cases = self.cases(&records).await?;
        let browser = bench.services.browser().await?;
        let run = bench.account.create_run(&cases, &permit).await?;
        let stop = bench.stop_signal().child_token();
        bench.services.running.lock().insert(run.id, stop.clone());
        let job = Job { account: bench.account.clone(), services: bench.services.clone(), browser, stop, permit };
        let running = tokio::spawn(job.run(run.clone(), cases));
        let record = if let [only] = &run.results[..] { Record::Result(only.id) } else { Record::Run(run.id) };
        // A page follows the run by itself; a model needs the results in its answer.
        if bench.caller_of(call) == Some(Caller::Page) {
            return Ok(Outcome::done(format!("Started run {}.", run.id)).with_link("Open result", record));
        }
        running.await?;
        let mut results = Vec::new();
        for summary in &run.results {
            results.push(records.result(summary.id).await?);
        }
        let counts = [Verdict::Passed, Verdict::Failed, Verdict::Stopped].into_iter().filter_map(|verdict| {
            let count = results.iter().filter(|result| result.summary.verdict == verdict).count();
            (count > 0).then(|| format!("{count} {}", verdict.label().to_lowercase()))
        });
        let summary = format!("Run {}: {}.", run.id, counts.collect::<Vec<_>>().join(", "));
        let unpassed = results.iter().filter(|result| result.summary.verdict != Verdict::Passed).take(20);
        let detail = unpassed.fold(summary.clone(), |text, result| {
            format!("{text}\nTest case {}: {}", result.summary.test_case, in_words(result))
        });
        Ok(Outcome::done(summary).with_detail(detail).with_link("Open result", record))
    }
}

fn sites_of(case: &TestCase) -> Vec<String> {
    let opened = case.content.steps.iter().filter(|step| step.starts_with("Open "));
    [&case.content.base_url].into_iter().chain(opened).flat_map(|text| origins_in(text)).collect()
}

pub(crate) fn in_words(result: &TestResult) -> String {
    match result.evidence.failure() {
        Some(step) => {
            format!("failed at step {}, {}: {}", step.line, step.text, step.message.as_deref().unwrap_or_default())
        }
        None => result.summary.verdict.label().to_lowercase(),
    }
}

/// Stores a screenshot. A step's verdict does not depend on whether one could be taken.
pub(crate) async fn picture_of(session: Option<&Session>, account: &Account) -> Option<String> {
    let session = session.filter(|session| session.can_be_pictured())?;
    let saved = async { account.store().save_picture(&session.screenshot().await?).await };
    saved.await.inspect_err(|error| tracing::debug!(%error, "no screenshot")).ok()
}

struct Job {
    account: Account,
    services: Arc<Services>,
    browser: Browser,
    stop: CancellationToken,
    permit: Permit,
}

impl Job {
    async fn run(self, run: Run, cases: Vec<TestCase>) {
        let tests = run.results.iter().map(|result| result.id).zip(cases).collect::<Vec<_>>();
        futures::stream::iter(tests)
            .for_each_concurrent(signoff_runner::default_workers(), |(result, case)| self.run_one(result, case))
            .await;
        self.services.running.lock().remove(&run.id);
    }

    async fn run_one(&self, result: Id, case: TestCase) {
        let _worker = self.services.workers.acquire().await;
        let options = Options {
            secrets: self.account.secrets_for(&sites_of(&case)),
            source: Some(Arc::new(self.account.clone())),
            ..Options::default()
        };
        let progress = Progress { job: self, result, started: Instant::now() };
        let outcome = run_test(&self.browser, &Test::stored(case.content), &options, &progress, &self.stop).await;
        progress.save(outcome.verdict, &outcome.evidence).await;
    }
}

struct Progress<'a> {
    job: &'a Job,
    result: Id,
    started: Instant,
}

impl Progress<'_> {
    async fn save(&self, verdict: Verdict, evidence: &Evidence) {
        let milliseconds = self.started.elapsed().as_millis() as u64;
        if let Err(error) =
            self.job.account.save_result(self.result, verdict, milliseconds, evidence, &self.job.permit).await
        {
            tracing::error!("result {} could not be stored: {error:#}", self.result);
        }
    }
}

impl Observer for Progress<'_> {
    async fn step(&self, steps: &mut [StepResult], index: usize, session: Option<&Session>) {
        if steps[index].verdict == Verdict::Running {
            self.save(Verdict::Running, &Evidence { steps: steps.to_vec(), ..Evidence::default() }).await;
        } else if steps[index].verdict != Verdict::Stopped {
            steps[index].screenshot = picture_of(session, &self.job.account).await;
        }
    }
}
