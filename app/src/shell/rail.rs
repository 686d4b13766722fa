use leptos::prelude::*;
use leptos_router::hooks::use_location;
use signoff_protocol::api::ListConversations;
use signoff_protocol::{ConversationSummary, Topic};

use crate::api;
use crate::state::app;
use crate::ui::{Icon, IconButton, icons};

pub struct Section {
    icon: icondata_core::Icon,
    label: &'static str,
    /// Each tab's label and address.
    pub pages: &'static [(&'static str, &'static str)],
    /// What the addresses of its other screens begin with.
    others: &'static [&'static str],
}

const fn section(
    icon: icondata_core::Icon,
    label: &'static str,
    pages: &'static [(&'static str, &'static str)],
    others: &'static [&'static str],
) -> Section {
    Section { icon, label, pages, others }
}

pub static SECTIONS: [Section; 9] = [
    section(icons::LuMessageSquare, "Chat", &[], &["/chat"]),
    section(
        icons::LuListChecks,
        "Tests",
        &[
            ("Test cases", "/tests"),
            ("Suites", "/records/suite"),
            ("Objects", "/objects"),
            ("Test data", "/records/test_data"),
            ("Files", "/records/file"),
            ("Keywords", "/records/keyword"),
        ],
        &[],
    ),
    section(
        icons::LuTarget,
        "Requirements",
        &[("Coverage", "/records/requirement"), ("Sprints and releases", "/records/milestone")],
        &[],
    ),
    section(
        icons::LuCirclePlay,
        "Runs",
        &[
            ("History", "/runs"),
            ("Schedules", "/records/schedule"),
            ("Workflows", "/records/workflow"),
            ("Apps", "/records/app"),
            ("Dynamic apps", "/records/dynamic_app"),
            ("Tunnels", "/records/tunnel"),
        ],
        &["/results"],
    ),
    section(icons::LuBug, "Bugs", &[("Ledger", "/bugs"), ("Defects", "/records/defect")], &[]),
    section(icons::LuChartColumn, "Dashboard", &[("Dashboard", "/dashboard")], &[]),
    section(icons::LuScrollText, "Audit", &[("Audit", "/audit")], &[]),
    section(icons::LuBookOpen, "Docs", &[("Docs", "/docs")], &[]),
    section(
        icons::LuSettings,
        "Settings",
        &[
            ("General", "/settings"),
            ("MCP", "/settings/mcp"),
            ("Prompt Library", "/settings/prompts"),
            ("Team", "/settings/team"),
            ("Account", "/settings/account"),
        ],
        &[],
    ),
];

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
    let section = move |Section { icon, label, pages, others }: &'static Section| {
        let prefixes = move || pages.iter().map(|(_, address)| *address).chain(others.iter().copied());
        let is_current = move || {
            path.with(|path| prefixes().any(|prefix| path.starts_with(prefix)) || *label == "Chat" && path == "/")
        };
        let address = move || match pages.first() {
            Some((_, address)) => address.to_string(),
            None => app.last_conversation.get().map_or("/".into(), |id| format!("/chat/{id}")),
        };
        view! { <a href=address aria-current=move || is_current().then_some("page")><Icon icon=*icon />{*label}</a> }
    };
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
            <super::projects::ProjectSwitcher />
            <nav aria-label="Sections">{SECTIONS.iter().map(section).collect_view()}</nav>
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
