//! The manual and the project's own documents.

mod adding;

use leptos::prelude::*;
use leptos_router::hooks::use_params_map;
use signoff_protocol::api::{DeleteDocument, GetPage, ListDocuments, SearchDocuments};
use signoff_protocol::{Document, Passage, Record, Topic};

use crate::api;
use crate::ui::{Confirm, Empty, IconButton, Markdown, Page, counted, icons, loaded};

#[component]
pub fn DocsScreen() -> impl IntoView {
    let (query, to_delete) = (RwSignal::new(String::new()), RwSignal::new(None::<Document>));
    let all = api::follow(&[Topic::Settings], || ListDocuments {});
    let found = api::follow(&[Topic::Settings], move || SearchDocuments { query: query.get() });
    let controls = move || view! { <input type="search" placeholder="Search" aria-label="Search the docs" bind:value=query /><adding::AddButtons /> };
    let document = move |document: Document| {
        let own = StoredValue::new(document.clone());
        let link = |page: &signoff_protocol::Page| view! { <li><a href=Record::Page(page.name.clone()).path()>{page.title.clone()}</a></li> };
        view! {
            <section class="panel" aria-label=document.title.clone()>
                <header>
                    <h2>{document.title.clone()}</h2>
                    <span class="quiet">{format!("{} · {}", document.source, counted(document.pages.len(), "page"))}</span>
                    {(document.id != "manual").then(|| view! { <IconButton icon=icons::LuTrash2 label=format!("Remove {}", document.title) on_press=move || to_delete.set(Some(own.get_value())) /> })}
                </header>
                <ul class="pages">{document.pages.iter().map(link).collect_view()}</ul>
            </section>
        }
    };
    let results = |passages: Vec<Passage>| match passages.is_empty() {
        true => {
            view! { <Empty icon=icons::LuSearch title="Nothing matches"><p>"Try other words."</p></Empty> }.into_any()
        }
        false => view! { <Passages passages /> }.into_any(),
    };
    let confirmation = move |Document { id, title, .. }| {
        view! {
            <Confirm title=format!("Remove {title}?") text="The assistant will no longer consult it." action="Remove"
                on_confirm=move || api::send(DeleteDocument { id: id.clone() }, drop) on_close=move || to_delete.set(None) />
        }
    };
    view! {
        <Page title="Docs" controls>
            <Show when=move || query.read().trim().is_empty() fallback=move || loaded(found, results)>
                {loaded(all, move |all| all.into_iter().map(document).collect_view().into_any())}
            </Show>
        </Page>
        {move || to_delete.get().map(confirmation)}
    }
}

#[component]
pub fn Passages(passages: Vec<Passage>) -> impl IntoView {
    let passage = |Passage { page, title, text }| view! { <li><a href=Record::Page(page).path()>{title}</a><Markdown text read_only=true /></li> };
    view! { <ol class="passages" aria-label="Passages">{passages.into_iter().map(passage).collect_view()}</ol> }
        .into_any()
}

#[component]
pub fn PageScreen() -> impl IntoView {
    let parameters = use_params_map();
    let page = api::follow(&[], move || GetPage { name: parameters.read().get("name").unwrap_or_default() });
    loaded(page, |page| {
        let text =
            page.text.trim_start().strip_prefix(&format!("# {}\n", page.title)).unwrap_or(&page.text).to_string();
        view! {
            <Page title=page.title back=("Docs".into(), "/docs".into())>
                {page.address.map(|address| view! { <p class="facts"><a href=address.clone() target="_blank" rel="noopener noreferrer">{address.clone()}</a></p> })}
                <article class="document"><Markdown text read_only=false /></article>
            </Page>
        }.into_any()
    })
}
