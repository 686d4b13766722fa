//! The dashboard.

mod chart;

use leptos::prelude::*;
use signoff_protocol::api::GetDashboard;
use signoff_protocol::{Coverage, Dashboard, Id, Kind, Record, Standing, Topic};

use crate::api;
use crate::ui::{Empty, Page, choice, duration, grouped, icons, loaded, panel, standing_bar};

const USUAL_DAYS: u32 = 30;

fn coverage_bar(coverage: Coverage) -> AnyView {
    standing_bar(
        Standing { passed: coverage.passed, failed: coverage.failed, not_run: coverage.not_run },
        coverage.uncovered,
        coverage.in_words(),
    )
}

fn rows(title: &'static str, if_none: &'static str, rows: Vec<(Record, String, AnyView)>) -> AnyView {
    let row = |(record, name, figure): (Record, String, AnyView)| view! { <tr><td class="grow"><a href=record.path()>{name}</a></td><td>{figure}</td></tr> };
    match rows.is_empty() {
        true => panel(title, view! { <p class="quiet">{if_none}</p> }),
        false => panel(title, view! { <table><tbody>{rows.into_iter().map(row).collect_view()}</tbody></table> }),
    }
}

fn tile(title: &'static str, part: u64, whole: u64, bar: AnyView, words: String) -> AnyView {
    // Rounded down, so that one failure never reads as 100%.
    let share = (part * 100).checked_div(whole).map_or("–".into(), |share| format!("{share}%"));
    panel(
        title,
        view! { <div class="stack tile"><strong>{share}</strong>{bar}<span class="quiet">{words}</span></div> },
    )
}

fn board(Dashboard { days, tests, flaky, slow, coverage, milestones }: Dashboard, span: u32) -> AnyView {
    if tests.total() + coverage.total() == 0 && days.is_empty() {
        return view! { <Empty icon=icons::LuChartColumn title="Nothing to chart yet"><p>"Save a test and run it, and its results appear here."</p></Empty> }.into_any();
    }
    let (passed, failed) = days.iter().fold((0, 0), |sum, day| (sum.0 + day.1, sum.1 + day.2));
    let results = format!("Results: {} passed, {} failed", grouped(passed), grouped(failed));
    let slowest = slow.first().map_or(1, |(.., milliseconds)| *milliseconds);
    let history = |(id, title, history): (Id, String, String)| {
        let marks = history
            .chars()
            .map(|letter| view! { <span class=if letter == 'P' { "passed" } else { "failed" }></span> })
            .collect_view();
        let words = history.replace('P', "passed ").replace('F', "failed ");
        (
            Record::TestCase(id),
            title,
            view! { <span class="bar history" role="img" aria-label=words.clone() title=words.clone()>{marks}</span> }
                .into_any(),
        )
    };
    let time = |(id, title, milliseconds): (Id, String, u64)| {
        let bar = standing_bar(
            Standing { not_run: milliseconds, ..Standing::default() },
            slowest - milliseconds,
            duration(milliseconds),
        );
        (Record::TestCase(id), title, view! { <span class="standing">{bar}{duration(milliseconds)}</span> }.into_any())
    };
    let readiness = |(id, name, coverage): (Id, String, Coverage)| {
        let badge = view! { <span class="badge" class:passed=coverage.is_ready()>{if coverage.is_ready() { "Ready" } else { "Not ready" }}</span> };
        (Record::Stored(Kind::Milestone, id), name, view! { <span class="standing">{coverage_bar(coverage)}{format!("{} of {}", coverage.passed, coverage.total())}{badge}</span> }.into_any())
    };
    view! {
        <div class="tiles">
            {tile("Pass rate", passed, passed + failed, standing_bar(Standing { passed, failed, not_run: 0 }, 0, results.clone()), results)}
            {tile("Test cases passing", tests.passed, tests.total(), standing_bar(tests, 0, tests.in_words()), tests.in_words())}
            {tile("Requirements passing", coverage.passed, coverage.total(), coverage_bar(coverage), coverage.in_words())}
        </div>
        {panel("Pass rate by day", chart::pass_rate(&days, span))}
        {rows("Release readiness", "Name a release or a sprint in a requirement, and it appears here.", milestones.into_iter().map(readiness).collect())}
        <div class="pair">
            {rows("Flaky tests", "No test keeps changing its verdict.", flaky.into_iter().map(history).collect())}
            {rows("Slow tests", "No test has passed yet.", slow.into_iter().map(time).collect())}
        </div>
    }.into_any()
}

#[component]
pub fn DashboardScreen() -> impl IntoView {
    let chosen = RwSignal::new(String::new());
    let days = move || chosen.read().parse().unwrap_or(USUAL_DAYS);
    let figures = api::follow(&[Topic::Project, Topic::Runs], move || GetDashboard { days: days() });
    let controls = move || {
        choice("Last 30 days", [7, 90, 365].map(|days| (days.to_string(), format!("Last {days} days"))).into(), chosen)
    };
    view! { <Page title="Dashboard" controls>{loaded(figures, move |figures| board(figures, days()))}</Page> }
}
