//! The object repository.

use leptos::prelude::*;
use serde_json::json;
use signoff_protocol::api::{ListObjects, ListTests};
use signoff_protocol::{CaseFilter, Paged, Record, TestObject, Topic};

use crate::api;
use crate::chat::RecordButton;
use crate::ui::{Edit, Empty, IconButton, Page, Pager, ToolForm, icons, loaded, panel};

fn page_label(page: &str) -> &str {
    if page.is_empty() { "every page" } else { page }
}

pub fn object_face(object: TestObject, with_its_page: bool) -> AnyView {
    let facts = [
        (!object.signals.tag.is_empty()).then(|| format!("<{}>", object.signals.tag)),
        with_its_page.then(|| format!("on {}", page_label(&object.page))),
        [object.stands_for, object.now_called]
            .into_iter()
            .find(|words| !words.is_empty())
            .map(|words| format!("now stands for {words}")),
    ];
    view! {
        <div class="object">
            <span>{object.target}<span class="below quiet">{facts.into_iter().flatten().collect::<Vec<_>>().join(" ")}</span></span>
            {(!object.picture.is_empty()).then(|| view! { <img src=format!("data:image/jpeg;base64,{}", object.picture) alt="How it looked" /> })}
        </div>
    }.into_any()
}

/// They are looked for only when someone asks, since that reads every test case.
fn users_of(target: String) -> AnyView {
    let is_open = RwSignal::new(false);
    let users = move || {
        let filter = CaseFilter { holding: target.clone(), ..CaseFilter::default() };
        loaded(api::follow(&[Topic::Project], move || ListTests { filter: filter.clone(), page: 0 }), |found| {
            let remark = [(found.items.is_empty(), "No test case uses it."), (found.has_more, "And more.")]
                .into_iter()
                .find_map(|(is_so, words)| is_so.then_some(words));
            view! { <ul class="objects">{found.items.into_iter().map(|case| view! { <li><a href=Record::TestCase(case.id).path()>{case.content.title}</a></li> }).collect_view()}</ul>{remark} }.into_any()
        })
    };
    view! { <details on:toggle=move |_| is_open.set(true)><summary class="quiet">"Used by"</summary>{move || is_open.get().then(&users)}</details> }.into_any()
}

#[component]
pub fn ObjectsScreen() -> impl IntoView {
    let (query, page, edit) = (RwSignal::new(String::new()), RwSignal::new(0), RwSignal::new(None));
    let objects = api::follow(&[Topic::Project], move || ListObjects { query: query.get(), page: page.get() });
    let row = move |object: TestObject| {
        let (named, target) =
            (StoredValue::new(json!({ "target": object.target, "on": object.page })), object.target.clone());
        let mut meaning = named.get_value();
        meaning["stands_for"] = object.stands_for.clone().into();
        view! {
            <tr>
                <td class="grow">{object_face(object, false)}</td>
                <td class="users">{users_of(target.clone())}</td>
                <td class="narrow">
                    <IconButton icon=icons::LuPencil label=format!("Change {target}") on_press=move || edit.set(Some(Edit::new("update_object", meaning.clone(), "stands_for"))) />
                    <IconButton icon=icons::LuTrash2 label=format!("Delete {target}") on_press=move || edit.set(Some(Edit::new("delete_object", named.get_value(), ""))) />
                </td>
            </tr>
        }
    };
    let content = move |Paged { items, has_more }: Paged<TestObject>| {
        let on_a_page = |own: &[TestObject]| {
            panel(
                format!("On {}", page_label(&own[0].page)),
                view! { <table><tbody>{own.iter().cloned().map(row).collect_view()}</tbody></table> },
            )
        };
        match items.is_empty() && page.get_untracked() == 0 {
            true => view! { <Empty icon=icons::LuCrosshair title="No objects here"><p>"The elements of a saved test are kept here. Capture adds others."</p></Empty> }.into_any(),
            false => view! { {items.chunk_by(|a, b| a.page == b.page).map(on_a_page).collect_view()}<Pager page has_more /> }.into_any(),
        }
    };
    let controls = move || view! { <input type="search" placeholder="Search" aria-label="Search objects" bind:value=query on:input=move |_| page.set(0) /><RecordButton captures=true /> };
    view! { <Page title="Objects" controls with_tabs=true>{loaded(objects, content)}</Page><ToolForm edit /> }
}
