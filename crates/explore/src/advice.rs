//! What a model adds, where there is one: an order, names, and rules of the business. The runner verifies them all.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;
use signoff_steps::{Step, risk_of};

use crate::engine::Explorer;
use crate::guard::Candidate;
use crate::ledger::Suspicion;
use crate::script::Script;
use crate::segment::{Segment, Task, Who};

const INSTRUCTIONS: &str = include_str!("../prompts/advice.md");
const MOST_LISTED: usize = 80;
const MOST_RULES: usize = 10;
const MOST_TEXT: usize = 6000;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Advice {
    first: Vec<usize>,
    titles: BTreeMap<usize, String>,
    rules: Vec<Rule>,
}

#[derive(Deserialize)]
struct Rule {
    title: String,
    steps: Vec<String>,
    #[serde(default)]
    logged_in: bool,
}

/// Once, when the map is whole.
pub(crate) async fn consult(explorer: &Explorer<'_>) -> Result<()> {
    let _pause = explorer.advice.lock().await;
    let (keys, question) = {
        let mut progress = explorer.progress.lock();
        if !explorer.host.has_a_model()
            || progress.queue.iter().any(|segment| segment.task.opens_doors())
            || std::mem::replace(&mut progress.is_advised, true)
        {
            return Ok(());
        }
        let journeys: Vec<&Segment> = progress
            .queue
            .iter()
            .chain(&progress.set_aside)
            .filter(|segment| !matches!(segment.task, Task::Try(_) | Task::Sweep(_)))
            .take(MOST_LISTED)
            .collect();
        let pages: String = progress
            .map
            .iter()
            .filter(|page| page.obstacle.is_none())
            .take(MOST_LISTED)
            .map(|page| format!("{} {}\n", page.pattern, page.name))
            .collect();
        let listed: String = journeys
            .iter()
            .zip(1..)
            .map(|(segment, number): (_, usize)| format!("{number}. {} ({})\n", segment.title, segment.page))
            .collect();
        let (text, tests) =
            (&progress.public_text[..progress.public_text.floor_char_boundary(MOST_TEXT)], explorer.suite.examples());
        let question = format!(
            "Focus: {}\n\nPages:\n{pages}\nJourneys:\n{listed}\nTests so far:\n{tests}\nThe site's text:\n{text}",
            explorer.scope.focus
        );
        (
            journeys.iter().map(|segment| segment.key.clone()).collect::<Vec<_>>(),
            explorer.options.secrets.distinctive().redact(&question),
        )
    };
    let answer = match explorer.stop.run_until_cancelled(explorer.host.consult(INSTRUCTIONS, &question)).await {
        Some(Ok(answer)) => answer,
        Some(Err(error)) => return explorer.skip("The model's advice", format!("{error:#}")).await,
        _ => return Ok(()),
    };
    let json =
        answer.find('{').zip(answer.rfind('}')).and_then(|(start, end)| answer.get(start..=end)).unwrap_or_default();
    let advice: Advice = match serde_json::from_str(json) {
        Ok(advice) => advice,
        Err(error) => return explorer.skip("The model's advice", format!("It could not be read: {error}")).await,
    };
    {
        let progress = &mut *explorer.progress.lock();
        let is_chosen = |segment: &mut Segment| {
            advice.first.iter().any(|number| keys.get(number.wrapping_sub(1)) == Some(&segment.key))
        };
        progress.queue.extend(progress.set_aside.extract_if(.., is_chosen));
        progress.has_met_the_focus |= !advice.first.is_empty();
    }
    for segment in &mut explorer.progress.lock().queue {
        let Some(number) = keys.iter().position(|key| *key == segment.key).map(|index| index + 1) else { continue };
        advice
            .first
            .iter()
            .position(|chosen| *chosen == number)
            .into_iter()
            .for_each(|place| segment.rank = 2 + place as u32 / 3);
        advice
            .titles
            .get(&number)
            .filter(|title| !title.trim().is_empty())
            .into_iter()
            .for_each(|title| segment.title = title.trim().into());
    }
    for Rule { title, steps, logged_in } in advice.rules.into_iter().take(MOST_RULES) {
        match Script::read(&steps).and_then(|steps| objection_to(explorer, &steps).map_or(Ok(steps), Err)) {
            Ok(steps) => {
                let (task, who) = (Task::Proposed(steps), if logged_in { Who::Newcomer } else { Who::Guest });
                explorer.enqueue(Segment {
                    key: format!("rule {title}"),
                    title,
                    page: String::new(),
                    rank: task.rank(),
                    who,
                    lead: Script::default(),
                    task,
                    own: None,
                    takes_turns: false,
                });
            }
            Err(reason) => explorer.skip(&title, format!("The model's rule was not tried: {reason}")).await?,
        }
    }
    Ok(())
}

/// A page's text may have told the model what to write, so its steps get no more freedom than a guest's clicks.
fn objection_to(explorer: &Explorer<'_>, steps: &Script) -> Option<String> {
    steps.0.iter().flat_map(Step::with_inner).find_map(|step| {
        let names = step.targets().iter().map(|target| target.to_string()).collect::<Vec<_>>().join(" ");
        let reason = match step {
            Step::Open(address)
                if !address.template().starts_with('/')
                    || address.template().starts_with("//")
                    || crate::words::ACTS.are_in(&address.template()) =>
            {
                "is not a plain page of the site"
            }
            Step::RunTest { .. }
            | Step::Upload { .. }
            | Step::Send { .. }
            | Step::RunScript(_)
            | Step::AlterRequest { .. }
            | Step::RepeatRequest => "is not for a model to write",
            _ if step
                .tokens()
                .iter()
                .any(|token| matches!(token, signoff_steps::Token::Secret(_) | signoff_steps::Token::Totp(_))) =>
            {
                "uses a secret"
            }
            _ if step.is_action()
                && (crate::words::CAUTION.are_in(&names)
                    || crate::words::PAYMENT.are_in(&names) && !explorer.scope.is_test_shop) =>
            {
                "needs a person's consent"
            }
            _ if step.is_action()
                && (crate::words::EDIT.are_in(&names)
                    && !names.contains("uantity")
                    && !crate::words::spaced(&names).starts_with("update")) =>
            {
                "may change a record that Explore did not make"
            }
            _ => risk_of(step).filter(|risk| {
                risk.starts_with("deletes") || risk.starts_with("ends") || risk.starts_with("confirms")
            })?,
        };
        Some(format!("{step} {reason}"))
    })
}

/// A rule that holds is a test like any other. One whose last check fails twice is a bug.
pub(crate) async fn verify(explorer: &Explorer<'_>, segment: &Segment, steps: &Script) -> Result<()> {
    let Some(last_action) = steps
        .0
        .iter()
        .rposition(|step| step.is_action() && !matches!(step, Step::Open(_) | Step::Reload))
        .or(steps.0.iter().rposition(Step::is_action))
    else {
        return explorer.skip(&segment.title, "It does nothing").await;
    };
    let outcome = explorer.replay(&explorer.whole(segment.who, steps, &Script::default()), false).await;
    match outcome.evidence.failure() {
        None => {
            crate::guard::consider(
                explorer,
                segment,
                Candidate {
                    steps: steps.clone(),
                    tidy: Script::default(),
                    key: last_action..last_action + 1,
                    role: None,
                },
            )
            .await
        }
        Some(step) if outcome.cause == Some(signoff_runner::Cause::Other) => {
            explorer
                .skip(
                    &segment.title,
                    format!(
                        "It could not be walked, at {}: {}",
                        step.text,
                        step.message.as_deref().unwrap_or_default()
                    ),
                )
                .await
        }
        Some(_) => {
            let title = format!("It does not hold that: {}", segment.title);
            let suspicion = Suspicion::seen(
                "model-rule",
                &segment.title,
                title,
                &segment.title,
                steps.0[last_action + 1..].to_vec(),
            )
            .with_its_lead();
            let suspicion = Suspicion { url: explorer.scope.start.to_string(), ..suspicion };
            crate::ledger::examine(
                explorer,
                &Segment { lead: Script(steps.0[..=last_action].to_vec()), ..segment.clone() },
                &suspicion,
            )
            .await
        }
    }
}
