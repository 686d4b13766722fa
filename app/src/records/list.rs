use leptos::prelude::*;
use leptos_router::hooks::{use_navigate, use_params_map};
use serde_json::json;
use signoff_protocol::api::{ListNames, ListRecords};
use signoff_protocol::{Kind, Listed, Outcome, Paged, Record, TRIAGE_WORKFLOW, Topic};

use super::grid::GridEditor;
use super::{form_for, has_tests, standing_badge};
use crate::api;
use crate::chat::use_command;
use crate::ui::{Empty, Icon, IconButton, Page, Pager, ToolForm, choice, icons, loaded, panel};

#[component]
pub fn RecordsScreen() -> impl IntoView {
    let parameters = use_params_map();
    move || {
        match parameters.read().get_str("kind").and_then(Kind::named).filter(|kind| *kind != Kind::Folder) {
        Some(kind) => screen(kind),
        None => view! { <Empty icon=icons::LuSearch title="There is no such page"><a href="/tests">"Go to the tests"</a></Empty> }.into_any(),
    }
    }
}

fn advice_for(kind: Kind) -> &'static str {
    match kind {
        Kind::Suite | Kind::Folder => "A suite is an ordered set of test cases, which are run together.",
        Kind::TestData => {
            "A test that is bound to a table runs once for each row. Type one in, read a CSV or XLSX file, or ask for one in the chat."
        }
        Kind::File => "A test gives one of these to a page, with a step such as: Upload \"photo.jpg\" to Picture.",
        Kind::Keyword => "A keyword is a phrase of your own that tests and features can use as a step.",
        Kind::Requirement => {
            "Write requirements here or fetch them from a tracker, and link them to the tests that cover them."
        }
        Kind::Milestone => "A sprint or a release gathers requirements, and the dashboard shows whether it is ready.",
        Kind::Schedule => "A schedule runs tests at set times, and can tell a webhook how they went.",
        Kind::App => {
            "An app holds the builds that CI uploads. A zipped web build is served, so that tests can run on it."
        }
        Kind::DynamicApp => "A dynamic app is a name that follows the newest build whose version fits a rule.",
        Kind::Tunnel => "A tunnel lets the test browser reach some hosts of a private network.",
        Kind::Workflow => "A workflow is a saved task whose changes you review together, on one card.",
        Kind::Defect => {
            "Press Create defect on a failed result or a bug, and it is filed in your tracker and listed here."
        }
    }
}

pub(super) fn workflow_buttons(name: &str) -> AnyView {
    let (command, input) = (use_command(), json!({ "name": name }));
    let button = |(label, tool): (&'static str, &str)| {
        let text = format!("/{tool} {input}");
        view! { <button type="button" on:click=move |_| command.run(text.clone())>{label}</button> }
    };
    [("Preview", "preview_workflow"), ("Run", "run_workflow")].map(button).into_any()
}

fn screen(kind: Kind) -> AnyView {
    let ([query, within], trashed) = (std::array::from_fn(|_| RwSignal::new(String::new())), RwSignal::new(false));
    let (edit, has_a_grid, command, navigate) =
        (RwSignal::new(None), RwSignal::new(false), use_command(), use_navigate());
    let controls = move || {
        let milestones =
            (kind == Kind::Requirement).then(|| api::follow(&[Topic::Project], || ListNames { kind: Kind::Milestone }));
        let names = move || {
            milestones?.get()?.ok().map(|all| {
                choice("Any sprint or release", all.into_iter().map(|(_, name)| (name.clone(), name)).collect(), within)
            })
        };
        let create = move |_| {
            if kind == Kind::TestData {
                has_a_grid.set(true)
            } else {
                edit.set(Some(form_for("create", kind, json!({}))))
            }
        };
        view! {
            <input type="search" placeholder="Search" aria-label="Search the list" bind:value=query />
            {names}
            <button type="button" aria-pressed=move || trashed.get().to_string() on:click=move |_| trashed.update(|on| *on = !*on)><Icon icon=icons::LuTrash2 />"Trash"</button>
            {(kind == Kind::Requirement).then(|| view! { <button type="button" on:click=move |_| command.run("/import_requirements".into())>"Fetch from the tracker"</button> })}
            {(kind == Kind::File).then(super::files::add_button)}
            {(kind != Kind::Defect).then(|| view! { <button type="button" class="primary" on:click=create>{format!("New {}", kind.noun())}</button> })}
        }
    };
    let built_in = (kind == Kind::Workflow).then(|| panel("Built in", view! {
        <table><tbody><tr>
            <td class="grow">{TRIAGE_WORKFLOW}<span class="below quiet">"Finds duplicates, links tests and proposes priorities. It needs no model."</span></td>
            <td><span class="controls">{workflow_buttons(TRIAGE_WORKFLOW)}</span></td>
        </tr></tbody></table>
    }));
    let request = Signal::derive(move || ListRecords {
        kind,
        query: query.get(),
        within: within.get(),
        trashed: trashed.get(),
        page: 0,
    });
    view! {
        <Page title=kind.heading() controls with_tabs=true>{built_in}<RecordTable request /></Page>
        <ToolForm edit on_done=move |(_, outcome): (_, Outcome)| outcome.links.iter().for_each(|link| navigate(&link.record.path(), Default::default())) />
        <Show when=move || has_a_grid.get()><GridEditor stored=None on_close=move || has_a_grid.set(false) /></Show>
    }.into_any()
}

/// For requirements, it is the coverage matrix.
#[component]
pub(super) fn RecordTable(request: Signal<ListRecords>) -> impl IntoView {
    let (page, kind) = (RwSignal::new(0), request.read_untracked().kind);
    Effect::watch(move || request.track(), move |(), _, _| page.set(0), false);
    let list = api::follow(&[Topic::Project, Topic::Runs], move || ListRecords { page: page.get(), ..request.get() });
    let row = move |Listed { id, name, about, tests }: Listed| {
        let is_trashed = request.read_untracked().trashed;
        let counts = [tests.passed, tests.failed, tests.not_run]
            .map(|count| view! { <td class="narrow optional" class:quiet=count == 0>{count}</td> });
        view! {
            <tr>
                <td class="grow"><a href=(!is_trashed).then(|| Record::Stored(kind, id).path())>{name.clone()}</a><span class="below quiet">{about}</span></td>
                {has_tests(kind).then(|| view! { {counts}<td>{standing_badge(tests)}</td> })}
                {is_trashed.then(|| view! { <td><IconButton icon=icons::LuUndo2 label=format!("Restore {name}") on_press=move || api::act("restore_record", json!({ "id": id })) /></td> })}
            </tr>
        }
    };
    loaded(list, move |Paged { items, has_more }| {
        match items.is_empty() && page.get_untracked() == 0 {
        true => view! { <Empty icon=icons::LuInbox title="Nothing here"><p>{advice_for(kind)}</p></Empty> }.into_any(),
        false => view! {
            <section class="panel">
                <table aria-label=kind.heading()>
                    {has_tests(kind).then(|| view! { <thead><tr><th>"Name"</th>{["Passed", "Failed", "Not run"].map(|label| view! { <th class="optional">{label}</th> })}<th>"Tests"</th></tr></thead> })}
                    <tbody>{items.into_iter().map(row).collect_view()}</tbody>
                </table>
            </section>
            <Pager page has_more />
        }.into_any(),
    }
    })
}
