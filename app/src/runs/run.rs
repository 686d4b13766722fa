use leptos::prelude::*;
use signoff_protocol::api::{GetRun, StopRun};
use signoff_protocol::{Id, Paged, ResultSummary, Run, Topic, Verdict};

use crate::api;
use crate::test_cases::use_starter;
use crate::ui::{Icon, Page, Pager, VerdictBadge, date_time, duration, icons, loaded, moment, route_id};

pub fn stop_button(id: Id) -> AnyView {
    view! { <button type="button" on:click=move |_| api::send(StopRun { id }, drop)><Icon icon=icons::LuSquare />"Stop"</button> }.into_any()
}

#[component]
pub fn RunScreen() -> impl IntoView {
    let (id, page, only_failed, start) =
        (route_id(), RwSignal::new(0), RwSignal::new(false), use_starter("rerun_tests"));
    Effect::watch(
        move || id.track(),
        move |(), _, _| {
            page.set(0);
            only_failed.set(false);
        },
        false,
    );
    let run =
        api::follow(&[Topic::Runs], move || GetRun { id: id.get(), only_failed: only_failed.get(), page: page.get() });
    // The buttons are not drawn anew as the run advances, so a click lands.
    let state = Memo::new(move |_| {
        run.get()?
            .ok()
            .map(|(run, _)| (run.id, run.verdict().is_final(), run.counts.keys().copied().any(Verdict::is_failure)))
    });
    let controls = move || {
        state.get().map(|(id, is_over, has_failures)| {
        let again = move |label: &'static str, only_failed: bool| view! {
            <button type="button" on:click=move |_| start.run(serde_json::json!({ "run": id, "only_failed": only_failed, "environment": null }))><Icon icon=icons::LuRotateCcw />{label}</button>
        };
        let filter = view! { <label class="inline"><input type="checkbox" bind:checked=only_failed on:change=move |_| page.set(0) />"Only failures"</label> };
        view! {
            {has_failures.then_some(filter)}
            {if is_over { view! { {has_failures.then(|| again("Run the failed again", true))}{again("Run again", false)} }.into_any() } else { stop_button(id) }}
        }
    })
    };
    let content = move |(run, Paged { items, has_more }): (Run, Paged<ResultSummary>)| {
        let finished: u64 = run.counts.iter().filter(|(verdict, _)| verdict.is_final()).map(|(_, count)| count).sum();
        view! {
            <p class="facts">
                <VerdictBadge verdict=run.verdict() /><strong>{run.name.clone()}</strong><span>{run.tally()}</span>{moment(run.started_at)}
                {(!run.environment.is_empty()).then(|| view! { <span class="tag">{run.environment.clone()}</span> })}
                {(!run.app.is_empty()).then(|| view! { <span class="tag">{run.app.clone()}</span> })}
            </p>
            {(!run.verdict().is_final()).then(|| view! { <progress aria-label="Tests finished" max=run.total() value=finished></progress> })}
            <section class="panel"><ResultTable results=items by_time=false /></section>
            <Pager page has_more />
        }.into_any()
    };
    move || view! { <Page title=format!("Run {}", id.get()) controls=move || controls back=("Runs".into(), "/runs".into())>{loaded(run, content)}<super::list::QueueLine /></Page> }
}

/// `by_time` suits the results of one test, whose titles are all the same.
#[component]
pub fn ResultTable(results: Vec<ResultSummary>, by_time: bool) -> impl IntoView {
    let row = |result: ResultSummary| {
        view! {
            <tr>
                <td class="grow"><a href=format!("/results/{}", result.id)>{if by_time { format!("{}{}", date_time(result.started_at), result.title.rfind(" [").map_or("", |at| &result.title[at..])) } else { result.title }}</a>" "{result.is_retried.then(|| view! { <span class="tag">"Retried"</span> })}</td>
                <td class="quiet">{result.verdict.is_final().then(|| duration(result.milliseconds))}</td>
                <td><VerdictBadge verdict=result.verdict /></td>
            </tr>
        }
    };
    view! { <table aria-label="Results"><tbody>{results.into_iter().map(row).collect_view()}</tbody></table> }
        .into_any()
}
