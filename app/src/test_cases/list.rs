use leptos::prelude::*;
use serde_json::json;
use signoff_protocol::api::{ListTests, TestList};
use signoff_protocol::{Suite, TestCase, Topic};

use super::{EnvironmentPicker, set_trashed, use_runner};
use crate::api;
use crate::ui::{Empty, Icon, IconButton, Page, VerdictBadge, counted, icons, loaded};

#[component]
pub fn TestsScreen() -> impl IntoView {
    let (query, trashed, run) = (RwSignal::new(String::new()), RwSignal::new(false), use_runner());
    let list =
        api::follow(&[Topic::Project, Topic::Runs], move || ListTests { query: query.get(), trashed: trashed.get() });
    let ids = move || {
        list.get()
            .and_then(Result::ok)
            .map(|list| list.cases.iter().map(|case| case.id).collect::<Vec<_>>())
            .unwrap_or_default()
    };
    let controls = move || {
        view! {
            <input type="search" placeholder="Search" aria-label="Search tests" bind:value=query />
            <button type="button" aria-pressed=move || trashed.get().to_string() on:click=move |_| trashed.update(|on| *on = !*on)><Icon icon=icons::LuTrash2 />"Trash"</button>
            <crate::chat::RecordButton />
            <EnvironmentPicker />
            <button type="button" class="primary" disabled=move || trashed.get() || ids().is_empty() on:click=move |_| run.run(json!({ "ids": untrack(ids) }))>
                <Icon icon=icons::LuPlay />"Run all"
            </button>
        }
    };
    let content = move |TestList { suites, cases }: TestList| {
        let (is_trash, is_search) = (trashed.get_untracked(), !query.read_untracked().is_empty());
        let suite = |suite: Suite| {
            let members: Vec<TestCase> = cases.iter().filter(|case| case.suite.id == suite.id).cloned().collect();
            (!members.is_empty() || !is_trash && !is_search)
                .then(|| view! { <SuiteTable suite members is_trash run /> })
        };
        match (cases.is_empty(), is_search, is_trash) {
            (true, true, _) => view! { <Empty icon=icons::LuSearch title="No test matches"><p>"Try fewer or other words."</p></Empty> }.into_any(),
            (true, _, true) => view! { <Empty icon=icons::LuTrash2 title="The trash is empty"><p>"A deleted test waits here, and can be restored."</p></Empty> }.into_any(),
            (true, ..) if suites.is_empty() => view! {
                <Empty icon=icons::LuListChecks title="No tests yet">
                    <p>"Describe a flow in the chat, watch it run, and approve the test that comes of it."</p>
                    <a class="button primary" href="/">"Write a test"</a>
                </Empty>
            }
            .into_any(),
            _ => suites.into_iter().map(suite).collect_view().into_any(),
        }
    };
    view! { <Page title="Tests" controls>{loaded(list, content)}</Page> }
}

#[component]
fn SuiteTable(suite: Suite, members: Vec<TestCase>, is_trash: bool, run: Callback<serde_json::Value>) -> impl IntoView {
    let row = move |case: TestCase| {
        let (id, title) = (case.id, case.content.title);
        let action = match is_trash {
            true => {
                view! { <IconButton icon=icons::LuUndo2 label=format!("Restore {title}") on_press=move || set_trashed(id, false) /> }
            }
            false => {
                view! { <IconButton icon=icons::LuPlay label=format!("Run {title}") on_press=move || run.run(json!({ "ids": [id] })) /> }
            }
        };
        let result = case.last_result.map(|result| {
            view! { <a href=format!("/results/{}", result.id)><VerdictBadge verdict=result.verdict /></a> }.into_any()
        });
        view! {
            <tr>
                <td class="quiet narrow">{id}</td>
                <td class="grow"><a href=format!("/tests/{id}")>{title}</a>{case.content.marks.iter().map(|mark| view! { " "<span class="tag">{mark.label()}</span> }).collect_view()}</td>
                <td class="quiet optional">{case.content.priority.label()}</td>
                <td class="quiet optional">{counted(case.content.steps.len(), "step")}</td>
                <td>{result.unwrap_or_else(|| view! { <span class="badge">"Not run"</span> }.into_any())}</td>
                <td class="narrow">{action}</td>
            </tr>
        }
    };
    let (name, count) = (suite.name.clone(), members.len());
    view! {
        <section class="panel">
            <header>
                <h2>{suite.name.clone()}</h2>
                <span class="quiet">{counted(count, "test")}</span>
                {(count > 0 && !is_trash).then(|| view! { <button type="button" class="subtle" on:click=move |_| run.run(json!({ "suite": name }))>"Run suite"</button> })}
            </header>
            <table aria-label=suite.name><tbody>{members.into_iter().map(row).collect_view()}</tbody></table>
        </section>
    }
}
