//! Shows that a test passes, and that it can fail: it is replayed, and then replayed without its key action.

use signoff_browser::Browser;
use signoff_project::Test;
use signoff_protocol::{Finding, Proof, StepResult, TestContent, Verdict};
use signoff_steps::{Step, literal};
use tokio_util::sync::CancellationToken;

use crate::player::answers_a_dialog;
use crate::{Cause, Options, Outcome, run_test};

const UNDECIDED: &str = "Passes on replay. Whether it can fail is inconclusive.";

/// `was_so_before` says whether a check already held before its action when the test was recorded, if that is known.
pub async fn prove(
    browser: &Browser,
    content: TestContent,
    options: &Options,
    was_so_before: impl Fn(&Step) -> Option<bool>,
    stop: &CancellationToken,
) -> Proof {
    // Keywords that cannot be read leave their lines unread, which fails the replay.
    let keywords = options.keywords().await.unwrap_or_default();
    let test = keywords.resolved(Test::stored(content));
    let proof = |finding, headline: String, detail: String| Proof {
        steps: test.content.steps.clone(),
        finding,
        headline,
        detail,
    };
    let replay = run_test(browser, &test, options, &(), stop).await;
    if let Some(step) = replay.evidence.failure() {
        let advice =
            "If the first run left data in the way, use a token such as {{$uuid}}, or clean up under Afterwards:";
        return proof(
            Finding::FailsOnReplay,
            format!("Fails on replay, at step {}.", step.line),
            format!("{} {advice}", why(step)),
        );
    }
    let steps: Vec<(usize, &Step)> = test.document.steps().collect();
    let body = steps.iter().take_while(|(_, step)| **step != Step::Afterwards).count();
    let Some(last_check) = steps[..body].iter().rposition(|(_, step)| step.is_check()) else {
        if steps.iter().any(|(_, step)| matches!(step, Step::Keyword { .. })) {
            return proof(
                Finding::Inconclusive,
                UNDECIDED.into(),
                "Any checks that it has are inside its keywords.".into(),
            );
        }
        let headline = "Passes on replay, but checks nothing.".into();
        return proof(
            Finding::ChecksNothing,
            headline,
            "It has no Expect step, so it passes whatever the page shows.".into(),
        );
    };
    let mut doubt = "It has no action before a check that could be left out.".to_string();
    for (key, wrote) in key_actions(&steps[..last_check], &replay) {
        let number = steps[key].0;
        let left_out = key..key + 1 + steps[key + 1..].iter().take_while(|(_, step)| answers_a_dialog(step)).count();
        let rest = steps
            .iter()
            .enumerate()
            .filter(|(index, _)| !left_out.contains(index))
            .map(|(_, (_, step))| step.to_string());
        let without = keywords.resolved(Test::stored(TestContent { steps: rest.collect(), ..test.content.clone() }));
        let outcome = run_test(browser, &without, options, &(), stop).await;
        let judged = &outcome.evidence.steps[..(body - left_out.len()).min(outcome.evidence.steps.len())];
        match judged.iter().enumerate().find(|(_, step)| !step.verdict.is_pass()) {
            Some((index, step))
                if index >= key && step.verdict == Verdict::Failed && outcome.cause == Some(Cause::Untrue) =>
            {
                return proof(Finding::Proven, format!("Passes on replay. Fails without step {number}."), why(step));
            }
            Some((_, step)) => {
                doubt = format!("Without step {number} it stopped, but not at a check of that step. {}", why(step))
            }
            None if wrote
                && steps[key..body].iter().any(|(_, step)| {
                    step.is_check() && was_so_before(step).map_or_else(|| mentions_input(step, &steps), |was| !was)
                }) =>
            {
                doubt = format!(
                    "It passes without step {number} too, perhaps on what the earlier runs left on the site. A token such as {{{{$uuid}}}} makes each run's data its own."
                );
                break;
            }
            None => {
                let detail = format!("Add a check of what {} changes.", steps[key].1);
                return proof(
                    Finding::ChecksNothing,
                    format!("Passes on replay, and also without step {number}: it checks nothing of that step."),
                    detail,
                );
            }
        }
    }
    proof(Finding::Inconclusive, UNDECIDED.into(), doubt)
}

fn why(step: &StepResult) -> String {
    format!("{}: {}.", step.text, step.message.as_deref().unwrap_or("it was stopped"))
}

/// The last action that wrote to the site, and then the last of all, each with whether it wrote.
fn key_actions(steps: &[(usize, &Step)], replay: &Outcome) -> Vec<(usize, bool)> {
    let is_a_deed = |step: &Step| {
        !step.targets().is_empty() && step.is_action() && !matches!(step, Step::ScrollTo(_))
            || matches!(
                step,
                Step::Press { .. }
                    | Step::Send { .. }
                    | Step::RepeatRequest
                    | Step::RunScript(_)
                    | Step::Keyword { .. }
                    | Step::OpenEmailLink { .. }
            )
    };
    // A request may go out only during the checks after the action, or when its dialog is answered.
    let wrote = |index: usize| {
        let after =
            steps[index + 1..].iter().take_while(|(_, step)| !step.is_action() || answers_a_dialog(step)).count();
        let end = if index + 1 + after == steps.len() { steps.len() } else { index + after };
        replay.writing_steps.iter().any(|writer| (index..=end).contains(writer))
    };
    let deeds: Vec<(usize, bool)> =
        (0..steps.len()).filter(|index| is_a_deed(steps[*index].1)).map(|index| (index, wrote(index))).collect();
    let mut keys: Vec<_> = deeds.iter().rfind(|(_, wrote)| *wrote).into_iter().chain(deeds.last()).copied().collect();
    keys.dedup();
    keys
}

/// Whether a check could be about a fixed value that the test enters, or about something's absence or number.
fn mentions_input(check: &Step, steps: &[(usize, &Step)]) -> bool {
    let Step::ExpectText { text, present: true, .. } = check else { return true };
    steps.iter().any(|(_, step)| match step {
        Step::Type { value, .. } | Step::Append { value, .. } | Step::Select { option: value, .. } => {
            value.as_literal().is_some_and(|typed| literal::contains(&text.template(), typed))
        }
        _ => false,
    })
}
