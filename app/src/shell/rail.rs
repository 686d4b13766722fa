use leptos::prelude::*;
use leptos_router::hooks::use_location;
use signoff_protocol::api::ListConversations;
use signoff_protocol::{ConversationSummary, Topic};

use crate::api;
use crate::state::app;
use crate::ui::{Icon, IconButton, icons};

/// Every conversation, whatever the search box says.
#[derive(Clone, Copy)]
pub struct Conversations(pub Memo<Vec<ConversationSummary>>);

fn conversations(query: impl Fn() -> String + 'static) -> Memo<Vec<ConversationSummary>> {
    let answer = api::follow(&[Topic::Conversations], move || ListConversations { query: query() });
    // A list that cannot be fetched for a moment stays as it was.
    Memo::new(move |known| answer.get().and_then(Result::ok).or_else(|| known.cloned()).unwrap_or_default())
}

impl Conversations {
    pub fn provide() {
        provide_context(Self(conversations(String::new)));
    }
}

#[component]
pub fn Rail() -> impl IntoView {
    let (app, path) = (app(), use_location().pathname);
    let (query, is_open) = (RwSignal::new(String::new()), RwSignal::new(false));
    let Conversations(all) = expect_context();
    let found = conversations(move || query.get());
    Effect::new(move || {
        let is_waiting = all.read().iter().any(|conversation| conversation.waiting);
        document().set_title(if is_waiting { "● Approval needed · Signoff" } else { "Signoff" });
    });
    Effect::new(move || {
        path.track();
        is_open.set(false);
    });
    let section = move |icon, label: &'static str, address: Signal<String>, prefixes: &'static [&'static str]| {
        let is_current = move || {
            path.with(|path| prefixes.iter().any(|prefix| path.starts_with(prefix)) || label == "Chat" && path == "/")
        };
        view! { <a href=address aria-current=move || is_current().then_some("page")><Icon icon />{label}</a> }
    };
    let chat = Signal::derive(move || app.last_conversation.get().map_or("/".into(), |id| format!("/chat/{id}")));
    let item = move |conversation: ConversationSummary| {
        let address = format!("/chat/{}", conversation.id);
        view! {
            <li>
                <a href=address.clone() aria-current=move || (path.get() == address).then_some("page")>
                    <span class="title">{conversation.title}</span>
                    {conversation.waiting.then(|| view! { <span class="waiting-dot" role="img" aria-label="Approval needed" title="Approval needed"></span> })}
                </a>
            </li>
        }
    };
    view! {
        <aside class="rail" class:open=is_open>
            <div class="brand">
                <img src="/public/icon.svg" alt="" />
                "Signoff"
                <IconButton icon=icons::LuMenu label="Menu" on_press=move || is_open.update(|is_open| *is_open = !*is_open) />
            </div>
            <nav aria-label="Sections">
                {section(icons::LuMessageSquare, "Chat", chat, &["/chat"])}
                {section(icons::LuListChecks, "Tests", "/tests".into(), &["/tests"])}
                {section(icons::LuCirclePlay, "Runs", "/runs".into(), &["/runs", "/results"])}
                {section(icons::LuBug, "Bugs", "/bugs".into(), &["/bugs"])}
                {section(icons::LuScrollText, "Audit", "/audit".into(), &["/audit"])}
                {section(icons::LuBookOpen, "Docs", "/docs".into(), &["/docs"])}
                {section(icons::LuSettings, "Settings", "/settings".into(), &["/settings"])}
            </nav>
            <nav class="conversations" aria-label="Conversations">
                <div class="heading">
                    "Conversations"
                    <a class="icon-button" href="/" aria-label="New conversation" title="New conversation"><Icon icon=icons::LuSquarePen /></a>
                </div>
                <input type="search" placeholder="Search" aria-label="Search conversations" bind:value=query />
                <ul><For each=move || found.get() key=|one| (one.id, one.title.clone(), one.waiting) children=item /></ul>
                {move || found.read().is_empty().then(|| view! { <p class="quiet">{if query.read().is_empty() { "None yet." } else { "None matches." }}</p> })}
            </nav>
        </aside>
    }
}
