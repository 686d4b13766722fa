use leptos::prelude::*;
use signoff_protocol::api::{ChangeServer, ListServers, SignInToServer, TrustAsRead};
use signoff_protocol::{
    ASSISTANT_SERVER, Effect, OutsideServer, ServerAction, ServerState, ToolInfo, ToolSettings, Topic,
};

use super::server_form::ServerForm;
use super::tools::LiveSettings;
use crate::api;
use crate::state::app;
use crate::ui::{Confirm, Icon, IconButton, counted, icons};

/// More than this are found by searching.
const MOST_SHOWN: usize = 60;

#[derive(Clone, Copy)]
struct List {
    settings: LiveSettings,
    query: RwSignal<String>,
    outside: Memo<Vec<OutsideServer>>,
}

#[component]
pub fn Servers() -> impl IntoView {
    let loading = api::follow(&[Topic::Settings], || ListServers {});
    let outside = Memo::new(move |_| loading.get().and_then(Result::ok).unwrap_or_default());
    let (list, is_adding) =
        (List { settings: LiveSettings::new(), query: RwSignal::default(), outside }, RwSignal::new(false));
    let identities = move || {
        let mut all: Vec<String> = app().overview(|overview| {
            overview
                .tools
                .iter()
                .filter(|tool| !tool.is_outside() && tool.server != ASSISTANT_SERVER)
                .map(|tool| tool.server.clone())
                .collect()
        });
        all.sort();
        all.dedup();
        all.into_iter().chain(outside.get().into_iter().map(|server| server.identity))
    };
    view! {
        <div class="stack">
            <div class="buttons">
                <input type="search" class="grow" placeholder="Search tools" aria-label="Search tools" bind:value=list.query />
                <button type="button" on:click=move |_| is_adding.set(true)>"Add server"</button>
            </div>
            <ul class="servers"><For each=identities key=String::clone children=move |identity| server(identity, list) /></ul>
        </div>
        <Show when=move || is_adding.get()><ServerForm on_close=move || is_adding.set(false) /></Show>
    }
}

fn switch(
    label: String,
    name: String,
    settings: LiveSettings,
    off: fn(&mut ToolSettings) -> &mut Vec<String>,
) -> AnyView {
    let name = StoredValue::new(name);
    let flip = move |is_on: bool| {
        settings.change(|settings| {
            off(settings).retain(|other| *other != *name.read_value());
            off(settings).extend((!is_on).then(|| name.get_value()));
        })
    };
    view! { <input type="checkbox" role="switch" aria-label=label prop:checked=move || !off(&mut settings.get()).contains(&name.read_value()) on:change:target=move |event| flip(event.target().checked()) /> }.into_any()
}

fn server(identity: String, list: List) -> AnyView {
    let own = StoredValue::new(identity.clone());
    let outside =
        Memo::new(move |_| list.outside.read().iter().find(|server| server.identity == *own.read_value()).cloned());
    let (name, about) =
        outside.get_untracked().map_or((identity.clone(), "Built in".into()), |server| (server.name, server.address));
    let tools = Memo::new(move |_| {
        let query = list.query.read().to_lowercase();
        let matches = |tool: &ToolInfo| {
            query.split_whitespace().all(|word| {
                [&tool.name, &tool.title, &tool.description].iter().any(|text| text.to_lowercase().contains(word))
            })
        };
        app().overview(|overview| {
            overview
                .tools
                .iter()
                .filter(|tool| tool.server == *own.read_value() && matches(tool))
                .cloned()
                .collect::<Vec<_>>()
        })
    });
    let (is_open, is_searching) = (RwSignal::new(false), Memo::new(move |_| !list.query.read().trim().is_empty()));
    let shows_tools = move || is_open.get() || is_searching.get();
    let tally = move || {
        let reads = tools.read().iter().filter(|tool| tool.effect == Effect::Read).count();
        format!("{}, {reads} read-only", counted(tools.read().len(), "tool"))
    };
    let shown = move || tools.get().into_iter().take(MOST_SHOWN);
    view! {
        <li aria-label=name.clone() hidden=move || is_searching.get() && tools.read().is_empty()>
            <div class="line">
                {switch(format!("Use {name}"), identity, list.settings, |settings| &mut settings.servers_off)}
                <span class="grow"><strong>{name.clone()}</strong>" "<span class="quiet">{about}</span></span>
                {move || outside.get().map(controls)}
            </div>
            {move || outside.get().and_then(|server| if let ServerState::Failed(error) = server.state { Some(error) } else { None }).map(|error| view! {
                <details class="problem"><summary title=error.clone()><Icon icon=icons::LuTriangleAlert />"Error details"</summary><pre>{error.clone()}</pre></details>
            })}
            <button type="button" class="subtle" hidden=move || tools.read().is_empty() aria-expanded=move || shows_tools().to_string() on:click=move |_| is_open.update(|is_open| *is_open = !*is_open)>
                {tally}<Icon icon=icons::LuChevronDown />
            </button>
            <Show when=shows_tools>
                <ul class="tools"><For each=shown key=|one| (one.name.clone(), one.definition_hash.clone()) children=move |one| tool(one, outside, list.settings) /></ul>
                {move || tools.read().len().checked_sub(MOST_SHOWN + 1).map(|more| view! { <p class="quiet">{format!("Search to find the other {}.", more + 1)}</p> })}
            </Show>
        </li>
    }.into_any()
}

fn controls(server: OutsideServer) -> AnyView {
    let (name, is_removing) = (StoredValue::new(server.name.clone()), RwSignal::new(false));
    let act = move |action| move || api::send(ChangeServer { name: name.get_value(), action }, drop);
    let sign_in = move |_| {
        api::send(SignInToServer { name: name.get_value() }, |address| {
            if location().set_href(&address).is_err() {
                app().complain("The browser did not open the sign-in page.");
            }
        })
    };
    let (class, label) = match server.state {
        ServerState::Connecting => ("badge", "Connecting"),
        ServerState::Connected => ("badge passed", "Connected"),
        ServerState::NeedsSignIn => ("badge healed", "Needs sign-in"),
        ServerState::Failed(_) => ("badge failed", "Failed"),
        ServerState::Disconnected => ("badge", "Disconnected"),
    };
    let is_disconnected = server.state == ServerState::Disconnected;
    view! {
        <span class=class role="status">{label}</span>
        {(server.state == ServerState::NeedsSignIn).then(|| view! { <button type="button" class="primary" on:click=sign_in>"Sign in"</button> })}
        <IconButton icon=icons::LuRefreshCw label=format!("{} {}", if is_disconnected { "Connect" } else { "Refresh" }, server.name) on_press=act(ServerAction::Refresh) />
        <IconButton icon=icons::LuUnplug label=format!("Disconnect {}", server.name) disabled=is_disconnected on_press=act(ServerAction::Disconnect) />
        {(!server.is_configured).then(|| view! { <IconButton icon=icons::LuTrash2 label=format!("Remove {}", server.name) on_press=move || is_removing.set(true) /> })}
        <Show when=move || is_removing.get()>
            <Confirm title=format!("Remove {}?", name.get_value()) text="Its headers and its sign-in are deleted." action="Remove" on_confirm=act(ServerAction::Remove) on_close=move || is_removing.set(false) />
        </Show>
    }.into_any()
}

fn tool(tool: ToolInfo, server: Memo<Option<OutsideServer>>, settings: LiveSettings) -> AnyView {
    let own = StoredValue::new(tool.clone());
    let is_read = move || {
        app().overview(|overview| {
            overview.tools.iter().any(|now| now.name == own.read_value().name && now.effect == Effect::Read)
        })
    };
    let remark = move || {
        server.with(|server| match (server.as_ref()?, &own.read_value().name) {
            (server, name) if server.changed.contains(name) => Some("Its definition has changed, so it asks again."),
            (server, name) if server.marked_read_only.contains(name) => Some("The server marks it read-only."),
            _ => None,
        })
    };
    let trust = move |is_read| {
        api::send(
            TrustAsRead { tool: own.get_value().name, definition_hash: own.get_value().definition_hash, is_read },
            drop,
        )
    };
    let effect = match (tool.is_outside(), tool.effect) {
        (true, _) => view! { <label class="inline" title="A read runs without a card"><input type="checkbox" aria-label=format!("Treat {} as a read", tool.name) prop:checked=is_read on:change:target=move |event| trust(event.target().checked()) />"Read"</label> }.into_any(),
        (_, effect) => view! { <span class="tag">{match effect { Effect::Read => "Read", Effect::Drive => "Browser", _ => "Asks" }}</span> }.into_any(),
    };
    view! {
        <li class="line">
            {switch(format!("Use {}", tool.name), tool.name.clone(), settings, |settings| &mut settings.tools_off)}
            <span class="grow"><code>{tool.name.clone()}</code><span class="below quiet brief" title=tool.description.clone()>{tool.description.clone()}</span><span class="remark" class:quiet=is_read>{remark}</span></span>
            {effect}
        </li>
    }.into_any()
}
