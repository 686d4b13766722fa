use leptos::prelude::*;
use signoff_protocol::{PLAN_TOOL, Seq, Transcript, Verdict};

use super::details::diff;
use super::plan::planned_steps;
use crate::ui::counted;

/// What the turn of `call` planned and what it has done since, if it has an approved plan.
pub fn review(transcript: &Transcript, call: Seq) -> Option<AnyView> {
    let calls = transcript.since_approved_plan().filter(|calls| calls.iter().any(|own| own.id == call))?;
    let planned = planned_steps(calls.first().filter(|plan| plan.request.tool == PLAN_TOOL)?);
    let passed = calls.iter().flat_map(|call| &call.steps).filter(|(step, _)| step.verdict == Verdict::Passed);
    let done: Vec<String> = passed.map(|(step, _)| step.text.clone()).collect();
    let [before, after] = [&planned, &done].map(|steps| Vec::from_iter(steps.iter().map(String::as_str)));
    let kept = planned.len() - super::details::changes(&before, &after).count_removals() as usize;
    let added = (done.len() > kept).then(|| format!(", and {} that the plan did not have", done.len() - kept));
    Some(
        view! {
            <section class="review" aria-label="Review">
                <h3>"Review"</h3>
                <p>{format!("{kept} of {} done as planned{}.", counted(planned.len(), "step"), added.unwrap_or_default())}</p>
                {(planned != done).then(|| diff(&planned.join("\n"), &done.join("\n")))}
            </section>
        }
        .into_any(),
    )
}
