use leptos::prelude::*;
use signoff_protocol::api::GetResult;
use signoff_protocol::{Mode, Record, StepResult, TestResult, Topic, Verdict};

use super::findings::{Findings, Healings};
use super::run::stop_button;
use crate::api;
use crate::chat::{Links, use_command, use_prompt_about};
use crate::test_cases::{EnvironmentPicker, use_runner};
use crate::ui::{Icon, Page, StepLine, VerdictBadge, duration, icons, loaded, moment, route_id};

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
    // The buttons are not drawn anew as the test advances, so a click lands.
    let state = Memo::new(move |_| {
        summary().map(|TestResult { run, summary, .. }| {
            (run, summary.test_case, summary.verdict.is_final(), summary.verdict.is_failure())
        })
    });
    let (start, command, ask) = (use_runner(), use_command(), use_prompt_about(Mode::Agent));
    let controls = move || {
        state.get().map(|(run, case, is_over, has_failed)| view! {
        {(!is_over).then(|| stop_button(run))}
        {has_failed.then(|| view! {
            <button type="button" class="primary" on:click=move |_| ask.run(("Troubleshoot this failure.".into(), Some(Record::Result(id.get_untracked()))))><Icon icon=icons::LuStethoscope />"Troubleshoot"</button>
            <button type="button" on:click=move |_| command.run(format!("/create_defect result={}", id.get_untracked()))><Icon icon=icons::LuBug />"Create defect"</button>
        })}
        {case.filter(|_| is_over).map(|case| view! { <EnvironmentPicker /><button type="button" on:click=move |_| start.run(serde_json::json!({ "ids": [case] }))><Icon icon=icons::LuRotateCcw />"Run again"</button> })}
    })
    };
    let content = move |TestResult { summary, run, evidence, likely_cause, defects }: TestResult| {
        view! {
            <p class="facts">
                <VerdictBadge verdict=summary.verdict />
                <span>{duration(summary.milliseconds)}</span>
                {moment(summary.started_at)}
                {(!evidence.environment.is_empty()).then(|| view! { <span class="tag">{evidence.environment.clone()}</span> })}
                {summary.is_retried.then(|| view! { <span class="quiet">"Retried, because its worker, its browser or the database was lost during the first try."</span> })}
                {(summary.verdict == Verdict::Excused).then(|| view! { <span class="quiet">"It failed, and is marked as a known bug or as quarantined."</span> })}
                {summary.test_case.map(|case| view! { <a href=format!("/tests/{case}")>"Open test"</a> })}
                <a href=format!("/runs/{run}")>"Run "{run}</a>
                <Links links=defects />
            </p>
            {likely_cause.map(|(culprit, reason)| view! { <p class="cause"><strong>{format!("Probably {}. ", culprit.label())}</strong>{reason}</p> })}
            <Filmstrip steps=evidence.steps.clone() chosen />
            <Healings healings=evidence.healings.clone() acceptable=(summary.verdict == Verdict::Healed).then_some(summary.id) />
            <Findings evidence />
        }
        .into_any()
    };
    move || view! { <Page title=title.get() controls=move || controls back=("Runs".into(), "/runs".into())>{loaded(result, content)}</Page> }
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
