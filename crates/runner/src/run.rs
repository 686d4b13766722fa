//! Runs whole tests.

use std::time::{Duration, Instant};

use futures::StreamExt;
use signoff_browser::{Browser, Session};
use signoff_project::{Secrets, Test};
use signoff_protocol::{Evidence, Mark, StepResult, TestObject, Verdict};
use signoff_steps::{LineKind, Step};
use tokio_util::sync::CancellationToken;

use crate::{Cause, Failure, Needs, Next, Options, Played, Player, missing_secrets_in_words};

pub struct Outcome {
    pub verdict: Verdict,
    pub duration: Duration,
    pub evidence: Evidence,
    pub failed_attempts: Vec<Outcome>,
    /// The test's mark as a known bug or as quarantined, whether or not it failed.
    pub excuse: Option<Mark>,
    /// The elements that its targets stood for, if [`Options::records`].
    pub objects: Vec<TestObject>,
    /// Of the pages that it was on.
    pub origins: Vec<String>,
    /// Of the first failure.
    pub cause: Option<Cause>,
    /// The indices of the steps during which the page sent something to be stored.
    pub(crate) writing_steps: Vec<usize>,
}

impl Outcome {
    fn new(verdict: Verdict, evidence: Evidence) -> Self {
        Self {
            verdict,
            duration: Duration::ZERO,
            evidence,
            failed_attempts: Vec::new(),
            excuse: None,
            objects: Vec::new(),
            cause: None,
            origins: Vec::new(),
            writing_steps: Vec::new(),
        }
    }

    /// It passed, but only when it was tried again.
    pub fn is_flaky(&self) -> bool {
        self.verdict == Verdict::Passed && !self.failed_attempts.is_empty()
    }

    pub fn fails_the_build(&self, is_strict: bool) -> bool {
        !matches!(self.verdict, Verdict::Passed | Verdict::Skipped)
            && (is_strict || !matches!(self.verdict, Verdict::Healed | Verdict::Excused))
    }

    pub fn word(&self) -> String {
        match self.excuse.filter(|_| self.verdict == Verdict::Excused) {
            _ if self.is_flaky() => "flaky".into(),
            excuse => excuse.map_or(self.verdict.label(), Mark::label).to_lowercase(),
        }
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
    if test.is(Mark::Manual) {
        let steps = test
            .document
            .lines
            .iter()
            .map(|line| {
                StepResult::new(
                    line.number,
                    options.secrets.unless_written_in(&line.text).redact(&line.text),
                    Verdict::Skipped,
                )
            })
            .collect();
        return Outcome::new(Verdict::Skipped, Evidence { steps, ..Evidence::default() });
    }
    let needs = Needs::of(test, options).await;
    // Once the run is stopped, the test ends at its first step and needs no turn.
    let _turn = stop.run_until_cancelled(options.commons.logins.turn_for(&needs)).await;
    let started = Instant::now();
    let mut outcome = match prepare(browser, test, options, &needs).await {
        Ok((mut player, results)) => {
            let outcome = play(&mut player, test, results, observer, stop).await;
            player.logins.retain(|_| !needs.changes_account);
            player.finish();
            outcome
        }
        Err(steps) => Outcome::new(Verdict::Failed, Evidence { steps, ..Evidence::default() }),
    };
    (outcome.duration, outcome.evidence.environment) = (started.elapsed(), options.environment.name.clone());
    outcome.excuse = test.content.marks.iter().copied().find(|mark| mark.excuses());
    outcome.verdict = match outcome.verdict {
        Verdict::Failed if outcome.excuse.is_some() => Verdict::Excused,
        Verdict::Passed if !outcome.evidence.healings.is_empty() => Verdict::Healed,
        verdict => verdict,
    };
    outcome
}

async fn play(
    player: &mut Player,
    test: &Test,
    mut results: Vec<StepResult>,
    observer: &impl Observer,
    stop: &CancellationToken,
) -> Outcome {
    let steps: Vec<&Step> = test.document.steps().map(|(_, step)| step).collect();
    let clean_up = steps.iter().position(|step| **step == Step::Afterwards).unwrap_or(steps.len());
    let mut outcome = Outcome::new(Verdict::Passed, Evidence::default());
    // The index of each step that was played, by its number.
    let mut played = Vec::new();
    let writes = |player: &Player| player.open_session().map_or(0, Session::write_count);

    for (index, step) in steps.iter().enumerate() {
        let is_clean_up = index > clean_up;
        if outcome.verdict != Verdict::Passed && (!is_clean_up || played.is_empty()) {
            results[index].verdict = Verdict::Skipped;
            continue;
        }
        results[index].verdict = Verdict::Running;
        observer.step(&mut results, index, None).await;
        let next = steps.get(index + 1).filter(|_| index + 1 != clean_up).map_or(Next::End, |next| Next::Step(next));
        let (began, writes_before) = (Instant::now(), writes(player));
        let result = tokio::select! {
        biased;
        () = stop.cancelled(), if !is_clean_up => None,
        result = player.play(step, next) => Some(result),
        };
        results[index].milliseconds = began.elapsed().as_millis() as u64;
        outcome.writing_steps.extend((writes(player) > writes_before).then_some(index));
        let mut judged = index;
        match result {
            None => results[index].verdict = Verdict::Stopped,
            Some(Ok(Played { note, objects, healings, .. })) => {
                let verdict = if healings.is_empty() { Verdict::Passed } else { Verdict::Healed };
                (results[index].verdict, results[index].message) = (verdict, note);
                outcome.objects.extend(objects);
                outcome.evidence.healings.extend(healings);
            }
            Some(Err(Failure { message, cause, earlier_step, .. })) => {
                judged = earlier_step.and_then(|number| played.get(number.checked_sub(1)?)).copied().unwrap_or(index);
                results[judged..=index].iter_mut().for_each(|result| result.verdict = Verdict::Skipped);
                (results[judged].verdict, results[judged].message) = (Verdict::Failed, Some(message));
                if let Some(session) = player.open_session() {
                    // A dialog that is left open would block the screenshot and the clean-up.
                    session.answer_dialog(false, None).await.ok();
                    if outcome.cause.is_none() {
                        (outcome.evidence.requests, outcome.evidence.page_errors) =
                            (session.exchanges(), session.page_errors());
                    }
                }
                outcome.cause.get_or_insert(cause);
            }
        }
        if outcome.verdict == Verdict::Passed && !results[judged].verdict.is_pass() {
            outcome.verdict = results[judged].verdict;
        }
        if player.next_step_number() > played.len() + 1 {
            played.push(index);
        }
        observer.step(&mut results, judged, player.open_session()).await;
    }
    outcome.origins = player.visited_origins().iter().cloned().collect();
    let evidence = &mut outcome.evidence;
    if outcome.cause.is_none() {
        evidence.page_errors = player.open_session().map(Session::page_errors).unwrap_or_default();
    }
    let from_the_page =
        evidence.page_errors.iter_mut().chain(evidence.requests.iter_mut().map(|request| &mut request.url));
    let hidden = player.hidden();
    from_the_page.for_each(|text| *text = shortened(hidden.redact(text)));
    (evidence.steps, evidence.values, evidence.seed) = (results, player.values.report(), player.values.seed);
    evidence
        .values
        .splice(..0, test.row.iter().map(|(column, cell)| (format!("{{{{{column}}}}}"), player.redactor.redact(cell))));
    outcome
}

/// It comes after redaction, so that no half of a secret is left.
fn shortened(text: String) -> String {
    const LONGEST: usize = 500;
    if text.len() > LONGEST { format!("{}…", &text[..text.floor_char_boundary(LONGEST)]) } else { text }
}

/// A player for this test and a result for each step, or the results of a test that cannot start.
async fn prepare(
    browser: &Browser,
    test: &Test,
    options: &Options,
    needs: &Needs,
) -> Result<(Player, Vec<StepResult>), Vec<StepResult>> {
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
    let secrets: &Secrets = &options.secrets.distinctive();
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
    if let Some(line) = needs.missing_secrets.values().min() {
        return Err(vec![failed(
            *line,
            "Before the first step".into(),
            missing_secrets_in_words(needs.missing_secrets.keys()),
        )]);
    }
    let mut options = options.for_row_of(test);
    let own_base = &test.content.base_url;
    if options.base_url.is_none() && options.environment.base_url.is_empty() && !own_base.is_empty() {
        options.base_url = Some(
            own_base
                .parse()
                .map_err(|error| whole_file(format!("the base URL {own_base} is not an address: {error}")))?,
        );
    }
    options.uploads =
        test.path.as_ref().and_then(|path| path.parent()).map(|folder| std::path::Path::new(".").join(folder));
    let repository = match &options.source {
        Some(source) => source.repository_for(test).await.map_err(|error| whole_file(format!("{error:#}")))?,
        None => Default::default(),
    };
    let mut player = Player::new(browser.clone(), options);
    player.enter_test(Some(&test.content.title));
    player.set_repository(repository);
    if needs.pastes {
        browser.clear_clipboard().await.map_err(|error| whole_file(error.to_string()))?;
    }
    if needs.reads_mail {
        player.watch_inbox().await.map_err(|failure| whole_file(failure.message))?;
    }
    Ok((player, results))
}
