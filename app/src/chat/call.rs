use leptos::prelude::*;
use signoff_protocol::{Call, CallStatus, Effect, Link, Outcome, StepOrigin, StepResult};

use crate::ui::{CodeBlock, Icon, StepLine, icons};

/// A call that needed no card: a read, or some steps in the browser.
#[component]
pub fn CallRow(call: Call, read_only: bool) -> impl IntoView {
    let has_failed = call.status() == Some(CallStatus::Failed);
    let icon = match (call.status(), call.request.effect) {
        (None, _) => icons::LuLoaderCircle,
        (Some(CallStatus::Failed), _) => icons::LuCircleAlert,
        (_, Effect::Drive) => icons::LuGlobe,
        _ => icons::LuSearch,
    };
    let (summary, links) = call.outcome.clone().map(|outcome| (outcome.summary, outcome.links)).unwrap_or_default();
    let line = view! { <Icon icon /><span><strong>{call.request.title.clone()}</strong>" "<span class="summary">{summary}</span></span> };
    view! {
        <div class="call" class:failed=has_failed class:running=call.outcome.is_none()>
            {match call.steps.is_empty() {
                true => view! { <p>{line}</p> }.into_any(),
                false => view! { <details open=read_only><summary>{line}</summary><PlayedSteps steps=call.steps with_pictures=true /></details> }.into_any(),
            }}
            <Links links />
            {call.outcome.clone().map(|outcome| view! { <Output outcome /> })}
        </div>
    }
}

/// The pictures that a tool gave, and what an outside server answered.
#[component]
pub fn Output(outcome: Outcome) -> impl IntoView {
    let text = |code: String| {
        let is_short = code.len() < 600 && code.lines().count() <= 12;
        let language = if code.starts_with(['{', '[']) { "json" } else { "text" };
        view! { <details open=is_short><summary>"Result"</summary><CodeBlock code language=language.into() /></details> }
    };
    let picture = |address: String| view! { <a href=address.clone() target="_blank"><img src=address.clone() alt="A picture from the tool" loading="lazy" /></a> };
    (outcome.shown.is_some() || !outcome.images.is_empty()).then(|| view! { <div class="output">{outcome.shown.map(text)}{outcome.images.into_iter().map(picture).collect_view()}</div> })
}

#[component]
pub fn PlayedSteps(steps: Vec<(StepResult, StepOrigin)>, with_pictures: bool) -> impl IntoView {
    let step = |(step, origin): (StepResult, StepOrigin)| {
        let picture = step.screenshot.clone().filter(|_| with_pictures);
        view! {
            <li>
                <StepLine step origin />
                {picture.map(|address| view! { <img src=address alt="The page after this step" loading="lazy" /> })}
            </li>
        }
    };
    view! { <ol class="steps">{steps.into_iter().map(step).collect_view()}</ol> }.into_any()
}

#[component]
pub fn Links(links: Vec<Link>) -> impl IntoView {
    let link = |link: Link| view! { <a href=link.record.path()>{link.label}</a> };
    (!links.is_empty()).then(|| view! { <div class="links">{links.into_iter().map(link).collect_view()}</div> })
}
