use leptos::prelude::*;
use signoff_protocol::{StepOrigin, StepResult, Verdict};

use super::{Icon, duration, highlighted, icons};

fn mark(verdict: Verdict) -> icondata_core::Icon {
    match verdict {
        Verdict::Passed => icons::LuCheck,
        Verdict::Healed => icons::LuBandage,
        Verdict::Failed | Verdict::Excused => icons::LuX,
        Verdict::Running => icons::LuLoaderCircle,
        Verdict::Queued => icons::LuCircleDashed,
        Verdict::Skipped => icons::LuMinus,
        Verdict::Stopped => icons::LuCircleStop,
    }
}

fn class_of(verdict: Verdict) -> String {
    verdict.label().to_lowercase()
}

#[component]
pub fn VerdictBadge(verdict: Verdict) -> impl IntoView {
    view! { <span class=format!("badge {}", class_of(verdict))><Icon icon=mark(verdict) />{verdict.label()}</span> }
        .into_any()
}

/// A step that has been played, or is about to be.
#[component]
pub fn StepLine(step: StepResult, #[prop(default = StepOrigin::Asked)] origin: StepOrigin) -> impl IntoView {
    let has_run =
        matches!(step.verdict, Verdict::Passed | Verdict::Healed | Verdict::Failed) && origin != StepOrigin::ByHand;
    let tag = match origin {
        StepOrigin::Asked => None,
        StepOrigin::Proposed => Some("proposed check"),
        StepOrigin::ByHand => Some("by hand"),
    };
    view! {
        <span class=format!("step {}", class_of(step.verdict))>
            <span class="mark" role="img" aria-label=step.verdict.label()><Icon icon=mark(step.verdict) /></span>
            <span class="text">{highlighted(&step.text, true)}{tag.map(|tag| view! { " "<span class="tag">{tag}</span> })}</span>
            <span class="time">{has_run.then(|| duration(step.milliseconds))}</span>
            {step.message.map(|message| view! { <span class="message">{message}</span> })}
        </span>
    }
    .into_any()
}

/// A test's steps, as text.
#[component]
pub fn StepTexts(steps: Vec<String>) -> impl IntoView {
    view! { <ol class="step-texts">{steps.iter().map(|step| view! { <li>{highlighted(step, true)}</li> }).collect_view()}</ol> }.into_any()
}
