use leptos::prelude::*;
use signoff_protocol::api::GetResult;
use signoff_protocol::{StepResult, TestResult, Topic, Verdict};

use super::findings::{Findings, Healings};
use super::run::RunControl;
use crate::api;
use crate::ui::{Page, StepLine, VerdictBadge, duration, loaded, moment, route_id};

#[component]
pub fn ResultScreen() -> impl IntoView {
    let (id, chosen) = (route_id(), RwSignal::new(None));
    Effect::new(move || {
        id.track();
        chosen.set(None);
    });
    let result = api::follow(&[Topic::Runs], move || GetResult { id: id.get() });
    let summary = move || result.get()?.ok();
    let title = Memo::new(move |_| summary().map_or("Result".into(), |result| result.summary.title));
    let state = Signal::derive(move || {
        summary().map(|result| (result.run, vec![result.summary.test_case], result.summary.verdict.is_final()))
    });
    let content = move |TestResult { summary, run, evidence }: TestResult| {
        view! {
            <p class="facts">
                <VerdictBadge verdict=summary.verdict />
                <span>{duration(summary.milliseconds)}</span>
                {moment(summary.started_at)}
                {(!evidence.environment.is_empty()).then(|| view! { <span class="tag">{evidence.environment.clone()}</span> })}
                {(summary.verdict == Verdict::Excused).then(|| view! { <span class="quiet">"It failed, and is marked as a known bug or as quarantined."</span> })}
                <a href=format!("/tests/{}", summary.test_case)>"Open test"</a>
                <a href=format!("/runs/{run}")>"Run "{run}</a>
            </p>
            <Filmstrip steps=evidence.steps.clone() chosen />
            <Healings healings=evidence.healings.clone() acceptable=(summary.verdict == Verdict::Healed).then_some(summary.id) />
            <Findings evidence />
        }
        .into_any()
    };
    move || view! { <Page title=title.get() controls=move || view! { <RunControl run=state /> } back=("Runs".into(), "/runs".into())>{loaded(result, content)}</Page> }
}

/// The steps, and the page after the chosen one: at first the one that failed, or else the last.
#[component]
pub fn Filmstrip(steps: Vec<StepResult>, chosen: RwSignal<Option<usize>>) -> impl IntoView {
    let pictures: Vec<Option<String>> = steps.iter().map(|step| step.screenshot.clone()).collect();
    let default = steps
        .iter()
        .position(|step| step.verdict == Verdict::Failed)
        .or_else(|| pictures.iter().rposition(Option::is_some));
    let shown = move || chosen.get().or(default);
    let step = |(index, step): (usize, StepResult)| {
        view! {
            <li><button type="button" aria-pressed=move || (shown() == Some(index)).to_string() on:click=move |_| chosen.set(Some(index))><StepLine step /></button></li>
        }
    };
    let picture = move || {
        match shown().and_then(|index| Some((index, pictures.get(index)?.clone()?))) {
        Some((index, address)) => view! {
            <a href=address.clone() target="_blank" rel="external"><img src=address.clone() alt=format!("Screenshot after step {}", index + 1) /></a>
            <figcaption>"After step "{index + 1}</figcaption>
        }
        .into_any(),
        None => view! { <figcaption>"There is no screenshot of this step."</figcaption> }.into_any(),
    }
    };
    view! {
        <div class="filmstrip">
            <ol class="steps panel" aria-label="Steps">{steps.into_iter().enumerate().map(step).collect_view()}</ol>
            <figure>{picture}</figure>
        </div>
    }
}
