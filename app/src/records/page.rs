use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use serde_json::json;
use signoff_protocol::api::{GetRecord, ListRecords, ListTests};
use signoff_protocol::{
    CaseFilter, Kind, Mode, Outcome, Paged, Record, RecordPage, Stored, TestCase, Topic, input_as_text, label_for,
};

use super::grid::{GridEditor, grid_view};
use super::list::{RecordTable, workflow_buttons};
use super::{form_for, has_tests, standing_badge};
use crate::api;
use crate::chat::use_prompt_about;
use crate::test_cases::{CaseTable, EnvironmentPicker, use_runner};
use crate::ui::{
    CodeBlock, Edit, Icon, IconButton, Page, Pager, StepTexts, ToolForm, facts, icons, loaded, panel, route_id,
};

#[component]
pub fn RecordScreen() -> impl IntoView {
    let (id, edit, grid, navigate) = (route_id(), RwSignal::new(None), RwSignal::new(None), use_navigate());
    let page = api::follow(&[Topic::Project, Topic::Runs], move || GetRecord { id: id.get() });
    // The lists below keep their place while the tests' standing changes.
    let record = Memo::new(move |_| page.get().and_then(Result::ok).map(|page| page.record));
    let list_of = StoredValue::new(String::new());
    let standing = move || {
        let RecordPage { record, listed, next_times } = page.get()?.ok()?;
        Some(view! {
            <p class="facts">{has_tests(record.kind).then(|| view! { {standing_badge(listed.tests)}<span>{listed.tests.in_words()}</span> })}{(record.kind == Kind::Schedule).then_some(listed.about)}</p>
            {(!next_times.is_empty()).then(|| panel("Next times", view! { <ul class="objects">{next_times.into_iter().map(|time| view! { <li>{time}</li> }).collect_view()}</ul> }))}
        })
    };
    let content = move || {
        let Some(record) = record.get() else { return loaded(page, |_| ().into_any()).into_any() };
        let (own, back) =
            (record.clone(), (record.kind.heading().to_string(), format!("/records/{}", record.kind.name())));
        list_of.set_value(back.1.clone());
        view! {
            <Page title=record.name.clone() controls=move || view! { <Controls record=own.clone() edit grid /> } back>{standing}{details(&record)}{related(&record)}</Page>
        }.into_any()
    };
    let move_on = move |(tool, outcome): (String, Outcome)| {
        navigate(
            &outcome
                .links
                .first()
                .filter(|_| !tool.starts_with("delete") && !tool.starts_with("stop"))
                .map_or(list_of.get_value(), |link| link.record.path()),
            Default::default(),
        )
    };
    view! {
        {content}
        <ToolForm edit on_done=move_on />
        {move || grid.get().map(|stored| view! { <GridEditor stored=Some(stored) on_close=move || grid.set(None) /> })}
    }
}

#[component]
fn Controls(record: Stored, edit: RwSignal<Option<Edit>>, grid: RwSignal<Option<Stored>>) -> impl IntoView {
    let ((id, kind), own, run, ask) =
        ((record.id, record.kind), StoredValue::new(record.clone()), use_runner(), use_prompt_about(Mode::Agent));
    let change = move |_| {
        let Stored { mut content, version, .. } = own.get_value();
        (content["id"], content["version"]) = (id.into(), version.into());
        if kind == Kind::TestData {
            grid.set(Some(own.get_value()))
        } else {
            edit.set(Some(form_for("update", kind, content)))
        }
    };
    let delete = move |_| edit.set(Some(Edit::new(&super::tool_to("delete", kind), json!({ "id": id }), "")));
    let what_to_run = match kind {
        Kind::Schedule => Some(
            json!({ "suite": record.content["suite"], "folder": record.content["folder"], "query": record.content["query"], "environment": record.content["environment"], "app": record.content["app"] }),
        ),
        _ => has_tests(kind).then(|| json!({ "filter": { "linked_to": id } })),
    };
    let run_button = move |mut input: serde_json::Value| {
        input["name"] = own.get_value().name.into();
        view! { {has_tests(kind).then(|| view! { <EnvironmentPicker /> })}<button type="button" class="primary" on:click=move |_| run.run(input.clone())><Icon icon=icons::LuPlay />"Run"</button> }
    };
    view! {
        <button type="button" on:click=delete><Icon icon=icons::LuTrash2 />{if kind == Kind::Tunnel { "Stop" } else { "Delete" }}</button>
        {(kind == Kind::Suite).then(|| view! {
            <button type="button" on:click=move |_| edit.set(Some(Edit::new("duplicate_suite", json!({ "suite": own.get_value().name }), "name")))><Icon icon=icons::LuCopy />"Duplicate"</button>
        })}
        {(kind != Kind::Defect).then(|| view! { <button type="button" on:click=change><Icon icon=icons::LuPencil />"Edit"</button> })}
        {(kind == Kind::Requirement).then(|| view! {
            <button type="button" on:click=move |_| ask.run(("Write a test for this requirement, and link the two.".into(), Some(Record::Stored(kind, id))))>"Write a test for it"</button>
        })}
        {(kind == Kind::Workflow).then(|| workflow_buttons(&record.name))}
        {what_to_run.map(run_button)}
    }
}

fn details(Stored { kind, content, .. }: &Stored) -> AnyView {
    match kind {
        Kind::TestData => return grid_view(content),
        Kind::File => return super::files::view_of(content),
        _ => {}
    }
    let is_a_fact =
        |key: &str| !["name", "phrase", "key", "steps", "script", "url", "paused", "result", "bug"].contains(&key);
    let shown = |key: &str, text: String| if key == "webhook" && text.contains("://") { "Set".into() } else { text };
    let all: Vec<_> = content
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, value)| is_a_fact(key) && **value != "")
        .map(|(key, value)| (label_for(key), shown(key, input_as_text(value))))
        .collect();
    let [steps, script, url] =
        ["steps", "script", "url"].map(|key| Some(input_as_text(&content[key])).filter(|text| !text.is_empty()));
    let sources = [
        content["result"].as_i64().map(|id| ("The result that it was filed from", Record::Result(id))),
        content["bug"].as_i64().map(|id| ("The bug that it was filed from", Record::Bug(id))),
    ];
    view! {
        {(!all.is_empty() || url.is_some()).then(|| panel("About", view! {
            {facts(all)}
            {url.map(|url| view! { <p><a href=url target="_blank" rel="noopener noreferrer">"Open in the tracker"</a></p> })}
            {sources.into_iter().flatten().map(|(label, record)| view! { <p><a href=record.path()>{label}</a></p> }).collect_view()}
        }))}
        {steps.map(|steps| panel("Steps", view! { <StepTexts steps=steps.lines().map(String::from).collect() /> }))}
        {script.map(|code| view! { <CodeBlock code language="js".into() /> })}
    }.into_any()
}

fn related(record: &Stored) -> AnyView {
    let (kind, name, page) = (record.kind, StoredValue::new(record.name.clone()), RwSignal::new(0));
    let filter = match kind {
        Kind::Milestone => return view! { <RecordTable request=ListRecords { kind: Kind::Requirement, query: String::new(), within: name.get_value(), trashed: false, page: 0 }.into() /> }.into_any(),
        Kind::App | Kind::DynamicApp | Kind::Tunnel => return super::hosting::state_of(record),
        Kind::TestData => CaseFilter { data: name.get_value(), ..CaseFilter::default() },
        _ if has_tests(kind) => CaseFilter { linked_to: Some(record.id), ..CaseFilter::default() },
        _ => return ().into_any(),
    };
    let cases =
        api::follow(&[Topic::Project, Topic::Runs], move || ListTests { filter: filter.clone(), page: page.get() });
    loaded(cases, move |Paged { items, has_more }| {
        let ids: Vec<_> = items.iter().map(|case| case.id).collect();
        let actions = move |(index, case): (usize, TestCase)| {
            let button = |icon, verb: &str, tool: &'static str, cases: Option<Vec<i64>>| view! {
                <IconButton icon label=format!("{verb} {}", case.content.title) disabled=cases.is_none() on_press=move || api::act(tool, json!({ kind.name(): name.get_value(), "test_cases": cases })) />
            };
            match kind {
                Kind::Suite => [
                    button(icons::LuChevronUp, "Move up", "order_suite", index.checked_sub(1).map(|above| vec![case.id, ids[above]])),
                    button(icons::LuChevronDown, "Move down", "order_suite", ids.get(index + 1).map(|below| vec![*below, case.id])),
                    button(icons::LuX, "Remove", "remove_from_suite", Some(vec![case.id])),
                ].into_any(),
                Kind::Requirement => button(icons::LuUnlink, "Unlink", "unlink_requirement", Some(vec![case.id])).into_any(),
                _ => ().into_any(),
            }
        };
        match (items.is_empty() && page.get_untracked() == 0, kind) {
            (true, Kind::TestData) => view! { <p class="quiet">"No test uses it yet. Open one, and press Bind test data."</p> }.into_any(),
            (true, _) => view! { <p class="quiet">"It has no test cases. Select some under "<a href="/tests">"Tests"</a>" to add them."</p> }.into_any(),
            _ => view! { <section class="panel"><CaseTable cases=items actions /></section><Pager page has_more /> }.into_any(),
        }
    }).into_any()
}
