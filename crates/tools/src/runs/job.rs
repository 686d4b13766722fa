//! A run that is under way, and the results that it stores.

use std::sync::Arc;
use std::time::Instant;

use futures::StreamExt;
use signoff_browser::{Browser, Session};
use signoff_gate::Permit;
use signoff_project::Test;
use signoff_protocol::{Evidence, Id, StepResult, Verdict};
use signoff_runner::{Commons, Observer, Options, run_test};
use signoff_store::Account;
use tokio_util::sync::CancellationToken;

use crate::Services;

/// Stores a screenshot. A step's verdict does not depend on whether one could be taken.
pub(crate) async fn picture_of(session: Option<&Session>, account: &Account) -> Option<String> {
    let session = session.filter(|session| session.can_be_pictured())?;
    let saved = async { account.store().save_picture(&session.screenshot().await?).await };
    saved.await.inspect_err(|error| tracing::debug!(%error, "no screenshot")).ok()
}

pub(super) struct Job {
    pub account: Account,
    pub services: Arc<Services>,
    pub browser: Browser,
    pub setting: super::setting::Setting,
    pub stop: CancellationToken,
    pub permit: Permit,
}

impl Job {
    /// Each test comes with the id of its result.
    pub async fn run(self, run: Id, tests: Vec<(Id, Test)>) {
        let commons = Commons::default();
        let each = |(result, test): (Id, Test)| {
            self.run_one(result, Options { commons: commons.clone(), ..self.setting.options_for(&test.content) }, test)
        };
        futures::stream::iter(tests).for_each_concurrent(signoff_runner::default_workers(), each).await;
        self.services.running.lock().remove(&run);
    }

    async fn run_one(&self, result: Id, options: Options, test: Test) {
        let worker = self.stop.run_until_cancelled(self.services.workers.acquire()).await;
        let progress = Progress { job: self, result, started: Instant::now() };
        if worker.is_none() {
            return progress.save(Verdict::Stopped, &Evidence::default()).await;
        }
        let outcome = run_test(&self.browser, &test, &options, &progress, &self.stop).await;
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
