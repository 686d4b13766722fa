//! `propose_plan`, and what an approved plan lets through.

use anyhow::Result;
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{ActionTool, Clearance, Context, Declared, Permit};
use signoff_protocol::{
    Call, CallStatus, Effect, Field, Outcome, PLAN_TOOL, Preview, Seq, Transcript, Verdict, input_as_text,
};
use signoff_steps::{Document, Step};
use signoff_store::Draft;

use super::steps::{Author, runnable};
use super::{AskPerson, BrowserSteps, StartManualSession};
use crate::runs::{RerunTests, RunTests};
use crate::{ExploreSite, Workbench, counted, declare};

/// Show the user the whole flow as a plan. Once they approve it, its steps are carried out and recorded, and it answers
/// as browser_steps does.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProposePlan {
    /// What the flow is to show.
    goal: String,
    /// Steps in the step language, one to a line: where to go, what to enter, and what to check.
    #[serde(deserialize_with = "crate::project::text_or_lines")]
    steps: String,
}
declare!(ProposePlan, PLAN_TOOL, "Strategic Plan", Write);

#[async_trait]
impl ActionTool<Workbench> for ProposePlan {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let document = project.records().keywords().await?.read(&self.steps);
        let steps: Vec<String> = runnable(&document, false)?.into_iter().map(Step::to_string).collect();
        Ok(Preview {
            summary: Some(self.goal.trim().to_string())
                .filter(|goal| !goal.is_empty())
                .unwrap_or_else(|| counted(steps.len(), "step")),
            fields: vec![Field::new("steps", "Steps", steps.join("\n"))],
            is_always_asked: true,
            ..Preview::default()
        })
    }

    async fn act(self, bench: &Workbench, call: Seq, _: Permit) -> Result<Outcome> {
        tokio::select! {
            outcome = BrowserSteps { steps: self.steps, restart: None }.play(bench, call, Author::Plan) => outcome,
            () = bench.stopped() => Ok(Outcome::new(CallStatus::Skipped, "The turn was stopped.")),
        }
    }
}

/// The steps of a text that may change something, as they are printed.
fn actions_in(steps: &str) -> Vec<String> {
    let changes = |step: &Step| {
        (step.is_action() || matches!(step, Step::RunTest { .. } | Step::AsRole(_) | Step::AlterRequest { .. }))
            && !matches!(step, Step::Hover(_) | Step::ScrollTo(_) | Step::Scroll(_))
    };
    let document = Document::parse(steps);
    let actions = document
        .steps()
        .filter(|(_, step)| step.with_inner().any(changes))
        .map(|(line, step)| (line, step.to_string()));
    // A line that is no step may be a keyword.
    let mut all: Vec<(usize, String)> =
        actions.chain(document.unread().map(|(line, _)| (line.number, line.text.clone()))).collect();
    all.sort_by_key(|(line, _)| *line);
    all.into_iter().map(|(_, text)| text).collect()
}

pub(crate) fn clearance(call: &Call, transcript: &Transcript) -> Clearance {
    let steps_of = |call: &Call| actions_in(&input_as_text(&call.request.input["steps"]));
    match (call.request.tool.as_str(), transcript.since_approved_plan().as_deref()) {
        (RunTests::NAME | RerunTests::NAME | StartManualSession::NAME | ExploreSite::NAME, _)
            if call.request.effect.writes() =>
        {
            Clearance::Locked
        }
        (tool, _) if call.request.effect != Effect::Drive || tool == AskPerson::NAME => Clearance::Clear,
        (BrowserSteps::NAME, Some(calls @ [plan, ..])) => {
            let passed = calls.iter().flat_map(|call| &call.steps).filter(|(step, _)| step.verdict.is_pass());
            let done: Vec<&str> = passed.map(|(step, _)| step.text.as_str()).collect();
            // A check may be what made the steps after it safe.
            let is_a_check = |text: &str| Document::parse(text).steps().any(|(_, step)| step.is_check());
            let is_unmet = plan.steps.iter().any(|(step, _)| {
                step.verdict == Verdict::Failed && is_a_check(&step.text) && !done.contains(&step.text.as_str())
            });
            let is_within = call.request.input["restart"] != true
                && (!is_unmet || steps_of(call).is_empty())
                && goes_on(&steps_of(plan), &actions_in(&done.join("\n")), &steps_of(call));
            if is_within { Clearance::Clear } else { Clearance::Outside }
        }
        (_, Some(_)) => Clearance::Clear,
        (_, None) => Clearance::Locked,
    }
}

/// Whether `wanted` are the plan's next actions. What was done outside the plan may have taken the place of the next one.
fn goes_on(planned: &[String], done: &[String], wanted: &[String]) -> bool {
    let (mut rest, mut has_departed) = (planned, false);
    for step in done {
        let found = rest.iter().position(|planned| planned == step);
        (rest, has_departed) = (&rest[found.map_or(0, |index| index + 1)..], found.is_none());
    }
    rest.starts_with(wanted) || has_departed && rest.get(1..).is_some_and(|later| later.starts_with(wanted))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_next_actions_are_within_a_plan() {
        let steps = |letters: &str| letters.chars().map(String::from).collect::<Vec<_>>();
        for (done, wanted, is_within) in [
            ("a", "bc", true),
            ("a", "", true),
            ("a", "c", false),
            ("a", "a", false),
            ("a", "bx", false),
            ("ax", "cd", true),
            ("ax", "d", false),
            ("abcd", "d", false),
        ] {
            assert_eq!(super::goes_on(&steps("abcd"), &steps(done), &steps(wanted)), is_within, "{done} {wanted}");
        }
    }
}
