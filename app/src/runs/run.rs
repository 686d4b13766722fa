use leptos::prelude::*;
use signoff_protocol::api::{GetRun, StopRun};
use signoff_protocol::{Id, ResultSummary, Run, Topic};

use crate::api;
use crate::test_cases::{EnvironmentPicker, use_runner};
use crate::ui::{Icon, Page, VerdictBadge, date_time, duration, icons, loaded, moment, route_id};

/// "Stop" while a run goes on, and "Run again" after. It is not drawn anew as the run advances, so a click lands.
#[component]
pub fn RunControl(#[prop(into)] run: Signal<Option<(Id, Vec<Id>, bool)>>) -> impl IntoView {
    let (run, start) = (Memo::new(move |_| run.get()), use_runner());
    move || {
        run.get().map(|(id, cases, is_over)| match is_over {
            true => view! { <EnvironmentPicker /><button type="button" on:click=move |_| start.run(serde_json::json!({ "ids": cases }))><Icon icon=icons::LuRotateCcw />"Run again"</button> }.into_any(),
            false => view! { <button type="button" on:click=move |_| api::send(StopRun { id }, drop)><Icon icon=icons::LuSquare />"Stop"</button> }.into_any(),
        })
    }
}

#[component]
pub fn RunScreen() -> impl IntoView {
    let id = route_id();
    let run = api::follow(&[Topic::Runs], move || GetRun { id: id.get() });
    let state = Signal::derive(move || {
        run.get()?
            .ok()
            .map(|run| (run.id, run.results.iter().map(|result| result.test_case).collect(), run.verdict().is_final()))
    });
    let content = |run: Run| {
        let finished = run.results.iter().filter(|result| result.verdict.is_final()).count();
        view! {
            <p class="facts"><VerdictBadge verdict=run.verdict() /><span>{run.tally()}</span>{moment(run.started_at)}</p>
            {(!run.verdict().is_final()).then(|| view! { <progress aria-label="Tests finished" max=run.results.len() value=finished></progress> })}
            <section class="panel"><ResultTable results=run.results by_time=false /></section>
        }
        .into_any()
    };
    move || {
        view! {
            <Page title=format!("Run {}", id.get()) controls=move || view! { <RunControl run=state /> } back=("Runs".into(), "/runs".into())>{loaded(run, content)}</Page>
        }
    }
}

/// `by_time` suits the results of one test, whose titles are all the same.
#[component]
pub fn ResultTable(results: Vec<ResultSummary>, by_time: bool) -> impl IntoView {
    let row = |result: ResultSummary| {
        view! {
            <tr>
                <td class="grow"><a href=format!("/results/{}", result.id)>{if by_time { date_time(result.started_at) } else { result.title }}</a></td>
                <td class="quiet">{result.verdict.is_final().then(|| duration(result.milliseconds))}</td>
                <td><VerdictBadge verdict=result.verdict /></td>
            </tr>
        }
    };
    view! { <table aria-label="Results"><tbody>{results.into_iter().map(row).collect_view()}</tbody></table> }
        .into_any()
}
