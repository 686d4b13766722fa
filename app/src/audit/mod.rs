//! The record of every write: who asked, who decided, how, on what input, with what result.

use leptos::prelude::*;
use signoff_protocol::api::{AUDIT_PAGE, AuditEntry, AuditFilter, ExportAudit, ListAudit};
use signoff_protocol::{Id, Topic, input_as_text};

use crate::api;
use crate::state::app;
use crate::ui::{Empty, Icon, Page, download, icons, loaded, moment};

#[component]
pub fn AuditScreen() -> impl IntoView {
    let [text, tool, decision] = std::array::from_fn(|_| RwSignal::new(String::new()));
    let filter =
        Memo::new(move |_| AuditFilter { text: text.get(), tool: tool.get(), decision: decision.get(), before: None });
    let before = RwSignal::new(None::<Id>);
    Effect::new(move || {
        filter.track();
        before.set(None);
    });
    let entries = api::follow(&[Topic::Project, Topic::Conversations, Topic::Runs], move || ListAudit {
        filter: AuditFilter { before: before.get(), ..filter.get() },
    });
    let controls = move || {
        let tools = untrack(|| app().overview(|overview| overview.tools.clone()))
            .into_iter()
            .filter(|tool| tool.effect.writes());
        view! {
            <input type="search" placeholder="Search" aria-label="Search the audit" bind:value=text />
            <select aria-label="Tool" bind:value=tool>
                <option value="">"All tools"</option>
                {tools.map(|tool| view! { <option value=tool.name>{tool.title}</option> }).collect_view()}
            </select>
            <select aria-label="Decision" bind:value=decision>
                <option value="">"All decisions"</option>
                {["approved", "auto-approved", "denied", "own edit"].map(|word| view! { <option>{word}</option> })}
            </select>
            <button type="button" on:click=move |_| api::send(ExportAudit { filter: filter.get_untracked() }, |csv| download("signoff audit", "csv", &csv))>
                <Icon icon=icons::LuDownload />"Export CSV"
            </button>
        }
    };
    let content = move |entries: Vec<AuditEntry>| {
        if entries.is_empty() {
            return view! {
                <Empty icon=icons::LuScrollText title="Nothing to show"><p>"Every write is listed here, approved or not. If you expected some, widen the filter."</p></Empty>
            }
            .into_any();
        }
        let older = entries.last().map(|entry| entry.id).filter(|_| entries.len() == AUDIT_PAGE);
        view! {
            <section class="panel scrolls" tabindex="0" aria-label="Audit">
                <table class="audit">
                    <thead><tr>{["When", "Action", "Asked by", "Decision", "Result"].map(|heading| view! { <th>{heading}</th> })}</tr></thead>
                    <tbody>{entries.into_iter().map(row).collect_view()}</tbody>
                </table>
            </section>
            <div class="controls">
                {before.get_untracked().map(|_| view! { <button type="button" on:click=move |_| before.set(None)>"Newest"</button> })}
                {older.map(|id| view! { <button type="button" on:click=move |_| before.set(Some(id))>"Older"</button> })}
            </div>
        }
        .into_any()
    };
    view! { <Page title="Audit" controls>{loaded(entries, content)}</Page> }
}

fn row(entry: AuditEntry) -> impl IntoView {
    // The recorded objects are a page of JSON each, and are in the export.
    let inputs = entry.input.as_object().into_iter().flatten().filter(|(name, _)| *name != "objects");
    let inputs = inputs
        .map(|(name, value)| view! { <dt>{name.clone()}</dt><dd class="value">{input_as_text(value)}</dd> })
        .collect_view();
    let through = format!("through {}", entry.through);
    view! {
        <tr>
            <td>{moment(entry.at)}</td>
            <td><details><summary>{entry.title}</summary><dl class="fields">{inputs}</dl></details></td>
            <td>
                {entry.asked_by}
                {match entry.conversation {
                    Some(id) => view! { <a class="below" href=format!("/chat/{id}")>{through}</a> }.into_any(),
                    None => view! { <span class="below quiet">{through}</span> }.into_any(),
                }}
            </td>
            <td>{entry.how}<span class="below quiet">{entry.decided_by}</span></td>
            <td class="grow"><span class="tag">{if entry.undone { "undone".into() } else { entry.status }}</span>" "{entry.result}</td>
        </tr>
    }
}
