use leptos::prelude::*;
use serde_json::{Value, json};
use signoff_protocol::api::{ListNames, ListTests};
use signoff_protocol::{CaseFilter, Id, Kind, Paged, Priority, TestCase, Topic, label_for};

use super::editor::Editor;
use super::folders::FolderTree;
use super::{CaseTable, EnvironmentPicker, set_trashed, use_runner};
use crate::api;
use crate::state::kept_across_screens;
use crate::transfer::{ExportButton, ImportButton};
use crate::ui::{Edit, Empty, Icon, IconButton, Page, Pager, ToolForm, choice, icons, loaded};

const FIRST_FEATURE: &str = "Feature: \n\n  Scenario: \n    Given Open /\n    Then Expect \"\"";

#[component]
pub fn TestsScreen() -> impl IntoView {
    let [query, folder, suite, priority, result, sort] = ["query", "folder", "suite", "priority", "result", "sort"]
        .map(|name| kept_across_screens::<String>(format!("tests {name}")));
    let (trashed, page, selected) = (RwSignal::new(false), RwSignal::new(0), RwSignal::new(Vec::new()));
    let (run, edit, is_creating) = (use_runner(), RwSignal::new(None), RwSignal::new(false));
    let filter = Memo::new(move |_| CaseFilter {
        query: query.get(),
        folder: folder.get(),
        linked_to: suite.read().parse().ok(),
        priority: priority.read().parse().ok(),
        result: result.get(),
        sort: sort.get(),
        trashed: trashed.get(),
        ..CaseFilter::default()
    });
    Effect::watch(
        move || filter.track(),
        move |(), _, _| {
            page.set(0);
            selected.set(Vec::new());
        },
        false,
    );
    let list =
        api::follow(&[Topic::Project, Topic::Runs], move || ListTests { filter: filter.get(), page: page.get() });
    let suites = api::follow(&[Topic::Project], || ListNames { kind: Kind::Suite });
    let has_none = move || trashed.get() || list.get().and_then(Result::ok).is_none_or(|list| list.items.is_empty());
    let new_feature = move |_| {
        edit.set(Some(Edit::new(
            "create_feature",
            json!({ "gherkin": FIRST_FEATURE, "folder": folder.get_untracked() }),
            "gherkin base_url folder suite",
        )))
    };
    let controls = move || {
        view! {
            <ImportButton /><ExportButton />
            <crate::chat::RecordButton />
            <button type="button" on:click=new_feature>"New feature"</button>
            <button type="button" on:click=move |_| is_creating.set(true)>"New test case"</button>
            <EnvironmentPicker />
            <button type="button" class="primary" title="All that the search and the filters leave" disabled=has_none on:click=move |_| run.run(json!({ "filter": filter.get_untracked() }))><Icon icon=icons::LuPlay />"Run all"</button>
        }
    };
    let action = move |(_, case): (usize, TestCase)| {
        match (case.id, case.content.title, trashed.get_untracked()) {
        (id, title, true) => view! { <IconButton icon=icons::LuUndo2 label=format!("Restore {title}") on_press=move || set_trashed(id, false) /> }.into_any(),
        _ if case.content.marks.contains(&signoff_protocol::Mark::Manual) => ().into_any(),
        (id, title, false) => view! { <IconButton icon=icons::LuPlay label=format!("Run {title}") on_press=move || run.run(json!({ "ids": [id] })) /> }.into_any(),
    }
    };
    let content = move |Paged { items, has_more }: Paged<TestCase>| {
        match (items.is_empty() && page.get_untracked() == 0, filter.get_untracked()) {
        (false, _) => view! { <section class="panel"><CaseTable cases=items actions=action selected /></section><Pager page has_more /> }.into_any(),
        (_, filter) if filter == CaseFilter::default() => view! {
            <Empty icon=icons::LuListChecks title="No tests yet">
                <p>"Describe a flow in the chat, watch it run, and approve the test that comes of it."</p>
                <a class="button primary" href="/">"Write a test"</a>
            </Empty>
        }.into_any(),
        (_, filter) if filter.trashed && filter.query.is_empty() => view! { <Empty icon=icons::LuTrash2 title="The trash is empty"><p>"A deleted test waits here, and can be restored."</p></Empty> }.into_any(),
        _ => view! { <Empty icon=icons::LuSearch title="No test matches"><p>"Try fewer words, or another folder or filter."</p></Empty> }.into_any(),
    }
    };
    let words = |all: &str| all.split(' ').map(|word| (word.into(), label_for(word))).collect();
    let suite_choice = move || {
        choice(
            "Any suite",
            suites.get().and_then(Result::ok).into_iter().flatten().map(|(id, name)| (id.to_string(), name)).collect(),
            suite,
        )
    };
    view! {
        <Page title="Tests" controls with_tabs=true>
            <div class="with-folders">
                <FolderTree chosen=folder />
                <div class="stack">
                    <div class="controls filters">
                        <input type="search" placeholder="Search" aria-label="Search tests" bind:value=query />
                        {suite_choice}
                        {choice("Any priority", Priority::ALL.map(|one| (one.label().into(), one.label().into())).into(), priority)}
                        {choice("Any result", words("passed failed not_run"), result)}
                        {choice("Any kind", words("automated manual feature needs_attention"), sort)}
                        <button type="button" aria-pressed=move || trashed.get().to_string() on:click=move |_| trashed.update(|on| *on = !*on)><Icon icon=icons::LuTrash2 />"Trash"</button>
                    </div>
                    <Show when=move || !selected.read().is_empty()><Selection selected edit run is_trash=trashed.get_untracked() /></Show>
                    {loaded(list, content)}
                </div>
            </div>
        </Page>
        <ToolForm edit />
        <Show when=move || is_creating.get()><Editor case=None folder=folder.get_untracked() on_close=move || is_creating.set(false) /></Show>
    }
}

#[component]
fn Selection(
    selected: RwSignal<Vec<Id>>,
    edit: RwSignal<Option<Edit>>,
    run: Callback<Value>,
    is_trash: bool,
) -> impl IntoView {
    let button = move |(label, tool, key, asked): (&'static str, &'static str, &'static str, &'static str)| {
        view! {
            <button type="button" on:click=move |_| edit.set(Some(Edit::new(tool, json!({ key: selected.get_untracked() }), asked)))>{label}</button>
        }
    };
    let edits = [
        ("Change", "update_test_cases", "ids", "priority add_areas remove_areas base_url"),
        ("Move", "move_test_cases", "ids", "folder"),
        ("Add to suite", "add_to_suite", "test_cases", "suite"),
        ("Link to requirement", "link_requirement", "test_cases", "requirement"),
    ];
    view! {
        <div class="controls selection" role="group" aria-label="Selected">
            <strong>{move || selected.read().len()}" selected"</strong>
            {(!is_trash).then(|| view! { <button type="button" on:click=move |_| run.run(json!({ "ids": selected.get_untracked() }))>"Run"</button>{edits.map(button)} })}
            <button type="button" on:click=move |_| std::mem::take(&mut *selected.write()).into_iter().for_each(|id| set_trashed(id, !is_trash))>{if is_trash { "Restore" } else { "Delete" }}</button>
        </div>
    }
}
