use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use serde_json::json;
use signoff_protocol::api::{Act, GetBug};
use signoff_protocol::{Bug, BugStatus, LedgerEntry, Record, Topic};

use super::status_badge;
use crate::api;
use crate::runs::{Filmstrip, Findings};
use crate::state::app;
use crate::test_cases::{EnvironmentPicker, use_runner};
use crate::ui::{Confirm, Icon, Page, icons, loaded, moment, route_id};

#[component]
pub fn BugScreen() -> impl IntoView {
    let (id, run, navigate, is_dismissing) = (route_id(), use_runner(), use_navigate(), RwSignal::new(false));
    let command = crate::chat::use_command();
    let entry = api::follow(&[Topic::Project, Topic::Runs], move || GetBug { id: id.get() });
    let title = Memo::new(move |_| entry.get().and_then(Result::ok).map_or("Bug".into(), |entry| entry.bug.title));
    let request = move |tool: &str| Act { tool: tool.into(), input: json!({ "id": id.get_untracked() }) };
    let button = move |label: &'static str, tool: &'static str| {
        view! { <button type="button" on:click=move |_| api::send(request(tool), |outcome| app().confirm(outcome.summary))>{label}</button> }
    };
    let dismiss = Callback::new(move |()| {
        let navigate = navigate.clone();
        api::send(request("dismiss_bug"), move |_| navigate("/bugs", Default::default()))
    });
    let controls = move || {
        let LedgerEntry { status, test_case, .. } = entry.get()?.ok()?;
        Some(view! {
            {test_case.map(|test| view! {
                <EnvironmentPicker />
                <button type="button" class="primary" on:click=move |_| run.run(json!({ "ids": [test] }))><Icon icon=icons::LuPlay />"Run its test"</button>
            })}
            {(status == BugStatus::Observed).then(|| button("Save as test", "save_bug_as_test"))}
            {(status == BugStatus::Open).then(|| button("Mark as known", "mark_bug_known"))}
            <button type="button" on:click=move |_| command.run(format!("/create_defect bug={}", id.get_untracked()))>"Create defect"</button>
            <button type="button" on:click=move |_| is_dismissing.set(true)>"Dismiss"</button>
        })
    };
    let content = |LedgerEntry { bug, status, test_case, found_at, defects, .. }: LedgerEntry| {
        let Bug { rule, url, expected, found, evidence, .. } = bug;
        view! {
            <p class="facts">
                {status_badge(status)}
                <span class="tag">{rule}</span>
                {moment(found_at)}
                {test_case.map(|test| view! { <a href=Record::TestCase(test).path()>"Open test"</a> })}
                <crate::chat::Links links=defects />
            </p>
            <section class="panel">
                <dl class="fields">
                    <dt>"Where"</dt><dd><code>{url}</code></dd>
                    <dt>"Expected"</dt><dd>{expected}</dd>
                    <dt>"Found"</dt><dd>{found}</dd>
                </dl>
            </section>
            <Filmstrip steps=evidence.steps.clone() chosen=RwSignal::new(None) />
            <Findings evidence />
        }
        .into_any()
    };
    view! {
        {move || view! { <Page title=title.get() controls=move || controls back=("Bug Ledger".into(), "/bugs".into())>{loaded(entry, content)}</Page> }}
        <Show when=move || is_dismissing.get()>
            <Confirm title="Dismiss this bug?" text="It leaves the ledger. Its test, if it has one, stays.".to_string() action="Yes, dismiss" on_confirm=dismiss on_close=move || is_dismissing.set(false) />
        </Show>
    }
}
