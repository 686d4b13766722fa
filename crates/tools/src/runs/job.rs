//! A run that is under way, and the results that it stores.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use futures::{StreamExt, TryStreamExt};
use signoff_browser::Session;
use signoff_project::{Test, runs_of};
use signoff_protocol::{Evidence, Id, Role, StepResult, Topic, Verdict};
use signoff_runner::{Commons, Observer, Options, run_test};
use signoff_store::{Account, Attempt, Batch, Change, Queued, Store};
use tokio_util::sync::CancellationToken;

use super::setting::Setting;
use crate::Services;

const MOST_TRIES: usize = 3;

/// Stores a screenshot. A step's verdict does not depend on whether one could be taken.
pub(crate) async fn picture_of(session: Option<&Session>, account: &Account) -> Option<String> {
    let session = session.filter(|session| session.can_be_pictured())?;
    let saved = async { account.store().save_picture(&session.screenshot().await?).await };
    saved.await.inspect_err(|error| tracing::debug!(%error, "no screenshot")).ok()
}

/// Resolves once `holds`, which is asked again whenever one of the project's runs has changed.
pub(super) async fn until<F: Future<Output = Result<bool>>>(account: &Account, holds: impl Fn() -> F) -> Result<()> {
    const SHORTEST_PAUSE: Duration = Duration::from_millis(10);
    /// A notice from another server may be lost.
    const LONGEST_PAUSE: Duration = Duration::from_secs(2);
    let wanted = Change::Topic { project: account.project, user: None, topic: Topic::Runs };
    loop {
        let mut changes = account.store().changes();
        if holds().await? {
            return Ok(());
        }
        tokio::time::sleep(SHORTEST_PAUSE).await;
        tokio::time::timeout(LONGEST_PAUSE, async {
            while changes.recv().await.is_ok_and(|change| change != wanted) {}
        })
        .await
        .ok();
    }
}

struct Job<'a> {
    account: Account,
    services: &'a Services,
    setting: Setting,
    commons: Commons,
    stop: CancellationToken,
}

impl Services {
    /// Tests that have their result already are passed over, so a batch can be begun again after its worker has ended.
    pub async fn run_batch(&self, store: &Store, batch: &Batch) -> Result<()> {
        store.load_secrets(batch.project).await?;
        let account = store.account(batch.user, batch.project).await?;
        let prepared = async {
            let keywords = Arc::new(account.records().keywords().await?);
            let setting =
                Setting::new(&account, batch.environment.as_deref(), account.environments().await?, keywords.clone())
                    .await?;
            let mut tests = HashMap::new();
            for Queued { case, version, .. } in &batch.tests {
                if !tests.contains_key(case) {
                    let test = Test::stored(account.records().content_at(*case, *version).await?);
                    tests.insert(*case, runs_of(test, &account, &keywords).await);
                }
            }
            anyhow::Ok((setting.at(batch.base_url.as_deref())?, tests))
        };
        let (setting, tests) = match prepared.await {
            Ok(prepared) => prepared,
            Err(error) if signoff_store::is_unavailable(&error) => return Err(error),
            Err(error) => {
                for queued in &batch.tests {
                    if let Some(attempt) = account.begin_result(queued.result).await? {
                        account.save_result(attempt, Verdict::Failed, 0, &not_begun(&error)).await?;
                    }
                }
                return Ok(());
            }
        };
        let job = Job {
            account: account.clone(),
            services: self,
            setting,
            commons: Commons::default(),
            stop: CancellationToken::new(),
        };
        let stopping = async {
            until(&account, || account.is_stopped(batch.run)).await?;
            job.stop.cancel();
            std::future::pending().await
        };
        let running = futures::stream::iter(0..batch.tests.len()).map(Ok).try_for_each_concurrent(
            self.setup.workers.max(1),
            |index| {
                let Queued { result, case, place: (row, rows), .. } = batch.tests[index];
                job.run_one(result, tests.get(&case).filter(|own| own.len() == rows).and_then(|own| own.get(row)))
            },
        );
        tokio::select! { ran = running => ran, failed = stopping => failed }
    }
}

fn not_begun(cause: &anyhow::Error) -> Evidence {
    let step = StepResult {
        message: Some(format!("{cause:#}")),
        ..StepResult::new(1, "Before the first step".into(), Verdict::Failed)
    };
    Evidence { steps: vec![step], ..Evidence::default() }
}

impl Job<'_> {
    async fn run_one(&self, result: Id, test: Option<&Test>) -> Result<()> {
        let worker = self.stop.run_until_cancelled(self.services.workers.acquire()).await;
        for tries in 1..=MOST_TRIES {
            let Some(attempt) = self.account.begin_result(result).await? else { break };
            let progress = Progress { job: self, attempt, started: Instant::now() };
            if worker.is_none() || self.stop.is_cancelled() {
                return progress.save(Verdict::Stopped, &Evidence::default()).await;
            }
            match self.play(test, &progress).await {
                Ok(Some((verdict, evidence))) => return progress.save(verdict, &evidence).await,
                Ok(None) if tries < MOST_TRIES => {}
                Ok(None) => {
                    progress
                        .save(
                            Verdict::Failed,
                            &not_begun(&anyhow!("the browser or the database was lost in each of {tries} tries")),
                        )
                        .await?
                }
                Err(error) if signoff_store::is_unavailable(&error) => return Err(error),
                Err(error) => return progress.save(Verdict::Failed, &not_begun(&error)).await,
            }
        }
        Ok(())
    }

    /// `None` for a failure that may be Signoff's own, and so says nothing of the site.
    async fn play(&self, test: Option<&Test>, progress: &Progress<'_>) -> Result<Option<(Verdict, Evidence)>> {
        self.account.require(Role::Tester).await?;
        let (test, browser) =
            (test.context("its table has changed since the run began")?, self.services.browser(&self.account).await?);
        let options = Options { commons: self.commons.clone(), ..self.setting.options_for(&test.content) };
        let mut outcome = run_test(&browser, test, &options, progress, &self.stop).await;
        if outcome.verdict.is_failure()
            && (!browser.is_running() || self.account.store().was_away_since(progress.started))
        {
            return Ok(None);
        }
        if let Some(message) =
            self.setting.missed_the_build(&test.content, &outcome.origins).filter(|_| outcome.verdict.is_pass())
        {
            let line = outcome.evidence.steps.last().map_or(1, |last| last.line);
            outcome.evidence.steps.push(StepResult {
                message: Some(message),
                ..StepResult::new(line, "After the last step".into(), Verdict::Failed)
            });
            outcome.verdict = Verdict::Failed;
        }
        Ok(Some((outcome.verdict, outcome.evidence)))
    }
}

struct Progress<'a> {
    job: &'a Job<'a>,
    attempt: Attempt,
    started: Instant,
}

impl Progress<'_> {
    async fn save(&self, verdict: Verdict, evidence: &Evidence) -> Result<()> {
        self.job.account.save_result(self.attempt, verdict, self.started.elapsed().as_millis() as u64, evidence).await
    }
}

impl Observer for Progress<'_> {
    async fn step(&self, steps: &mut [StepResult], index: usize, session: Option<&Session>) {
        if steps[index].verdict == Verdict::Running {
            if let Err(error) =
                self.save(Verdict::Running, &Evidence { steps: steps.to_vec(), ..Evidence::default() }).await
            {
                tracing::warn!("the progress of result {} could not be stored: {error:#}", self.attempt.result);
            }
        } else if steps[index].verdict != Verdict::Stopped {
            steps[index].screenshot = picture_of(session, &self.job.account).await;
        }
    }
}
