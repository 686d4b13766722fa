//! Runs whole tests.

use std::time::{Duration, Instant};

use futures::StreamExt;
use signoff_browser::{Browser, Session};
use signoff_project::{Secrets, Test};
use signoff_protocol::{Evidence, StepResult, Verdict};
use signoff_steps::{LineKind, Step};
use tokio_util::sync::CancellationToken;

use crate::{Failure, Next, Options, Player};

pub struct Outcome {
    pub verdict: Verdict,
    pub duration: Duration,
    pub evidence: Evidence,
    pub failed_attempts: Vec<Outcome>,
}

impl Outcome {
    fn new(verdict: Verdict, started: Instant, evidence: Evidence) -> Self {
        Self { verdict, duration: started.elapsed(), evidence, failed_attempts: Vec::new() }
    }

    /// It passed, but only when it was tried again.
    pub fn is_flaky(&self) -> bool {
        self.verdict == Verdict::Passed && !self.failed_attempts.is_empty()
    }

    pub fn word(&self) -> String {
        if self.is_flaky() { "flaky".into() } else { self.verdict.label().to_lowercase() }
    }
}

/// Hears how a run is getting on.
pub trait Observer: Sync {
    /// A step has started or ended. `session` is there for a screenshot, whose name may be put into the result.
    fn step(
        &self,
        _steps: &mut [StepResult],
        _index: usize,
        _session: Option<&Session>,
    ) -> impl Future<Output = ()> + Send {
        async {}
    }
}

impl Observer for () {}

pub fn default_workers() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8))
}

/// Runs the tests, `workers` at a time, and gives each outcome with the test's index as it comes.
pub fn run_all<'a>(
    browser: &'a Browser,
    tests: &'a [Test],
    options: &'a Options,
    observer: &'a impl Observer,
    workers: usize,
    stop: &'a CancellationToken,
) -> impl futures::Stream<Item = (usize, Outcome)> + 'a {
    let runs = tests.iter().enumerate().map(move |(index, test)| async move {
        let mut failed_attempts = Vec::new();
        loop {
            let outcome = run_test(browser, test, options, observer, stop).await;
            if outcome.verdict != Verdict::Failed
                || failed_attempts.len() >= options.retries.into()
                || stop.is_cancelled()
            {
                return (index, Outcome { failed_attempts, ..outcome });
            }
            failed_attempts.push(outcome);
        }
    });
    futures::stream::iter(runs).buffer_unordered(workers.max(1))
}

/// Runs one test in a session of its own.
pub async fn run_test(
    browser: &Browser,
    test: &Test,
    options: &Options,
    observer: &impl Observer,
    stop: &CancellationToken,
) -> Outcome {
    let started = Instant::now();
    let (options, mut results) = match prepare(test, options) {
        Ok(prepared) => prepared,
        Err(steps) => {
            return Outcome::new(Verdict::Failed, started, Evidence { steps, ..Evidence::default() });
        }
    };
    let mut player = Player::new(browser.clone(), options);
    player.running.push(test.content.title.clone());
    let steps: Vec<&Step> = test.document.steps().map(|(_, step)| step).collect();
    let clean_up = steps.iter().position(|step| **step == Step::Afterwards).unwrap_or(steps.len());
    let mut verdict = Verdict::Passed;
    // The index of each step that was played, by its number.
    let mut played = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let is_clean_up = index > clean_up;
        if verdict != Verdict::Passed && (!is_clean_up || played.is_empty()) {
            results[index].verdict = Verdict::Skipped;
            continue;
        }
        results[index].verdict = Verdict::Running;
        observer.step(&mut results, index, None).await;
        let next = steps.get(index + 1).filter(|_| index + 1 != clean_up).map_or(Next::End, |next| Next::Step(next));
        let began = Instant::now();
        let outcome = tokio::select! {
            biased;
            () = stop.cancelled(), if !is_clean_up => None,
            outcome = player.play(step, next) => Some(outcome),
        };
        results[index].milliseconds = began.elapsed().as_millis() as u64;
        let mut judged = index;
        match outcome {
            None => results[index].verdict = Verdict::Stopped,
            Some(Ok(passed)) => (results[index].verdict, results[index].message) = (Verdict::Passed, passed.note),
            Some(Err(Failure { message, earlier_step, .. })) => {
                judged = earlier_step.and_then(|number| played.get(number.checked_sub(1)?)).copied().unwrap_or(index);
                results[judged..=index].iter_mut().for_each(|result| result.verdict = Verdict::Skipped);
                (results[judged].verdict, results[judged].message) = (Verdict::Failed, Some(message));
                if let Some(session) = player.open_session() {
                    // A dialog that is left open would block the screenshot and the clean-up.
                    session.answer_dialog(false, None).await.ok();
                }
            }
        }
        if verdict == Verdict::Passed {
            verdict = results[judged].verdict;
        }
        if player.next_step_number() > played.len() + 1 {
            played.push(index);
        }
        observer.step(&mut results, judged, player.open_session()).await;
    }
    let page_errors = player.open_session().map(Session::take_page_errors).unwrap_or_default();
    let page_errors = page_errors.iter().map(|error| player.values.secrets.redact(error)).collect();
    let evidence = Evidence { steps: results, values: player.values.report(), seed: player.values.seed, page_errors };
    Outcome::new(verdict, started, evidence)
}

/// The options for this test and a result for each step, or the results of a test that cannot start.
fn prepare(test: &Test, options: &Options) -> Result<(Options, Vec<StepResult>), Vec<StepResult>> {
    let failed = |line, text: String, message: String| StepResult {
        message: Some(message),
        ..StepResult::new(line, text, Verdict::Failed)
    };
    let whole_file = |message: String| vec![failed(1, test.content.title.clone(), message)];
    if let Some(fault) = &test.fault {
        return Err(whole_file(fault.clone()));
    }
    if test.document.lines.is_empty() {
        return Err(whole_file("the test has no steps".into()));
    }
    let is_readable = test.document.unread().next().is_none();
    let secrets: &Secrets = &options.secrets;
    let results = test.document.lines.iter().flat_map(|line| match &line.kind {
        LineKind::Steps(steps) => {
            let verdict = if is_readable { Verdict::Queued } else { Verdict::Skipped };
            steps.iter().map(|step| StepResult::new(line.number, secrets.redact(&step.to_string()), verdict)).collect()
        }
        LineKind::NotAStep(error) => {
            vec![failed(line.number, secrets.redact(&line.text), secrets.redact(&error.to_string()))]
        }
    });
    let results = results.collect();
    if !is_readable {
        return Err(results);
    }
    let mut options = options.clone();
    let own_base = &test.content.base_url;
    if options.base_url.is_none() && !own_base.is_empty() {
        options.base_url = Some(
            own_base
                .parse()
                .map_err(|error| whole_file(format!("the base URL {own_base} is not an address: {error}")))?,
        );
    }
    options.uploads =
        test.path.as_ref().and_then(|path| path.parent()).map(|folder| std::path::Path::new(".").join(folder));
    Ok((options, results))
}
