//! An exploration, as it goes on and when it has ended.

mod drafts;
mod map;

use leptos::prelude::*;
use signoff_protocol::{Call, CallStatus, Exploration, Mode};

use crate::chat::Chat;
use crate::ui::{Icon, counted, icons};

/// Each part follows only its own piece of the report, so that a list that is being read is left alone.
fn part<T: PartialEq + Send + Sync + 'static>(chat: Chat, call: i64, read: fn(&Exploration) -> T) -> Memo<T> {
    Memo::new(move |_| chat.explorations.read().get(&call).map_or_else(|| read(&Exploration::default()), read))
}

#[component]
fn Section(
    title: &'static str,
    #[prop(into)] count: Signal<usize>,
    #[prop(optional)] open: bool,
    children: Children,
) -> impl IntoView {
    view! { <details open=open hidden=move || count.get() == 0><summary>{title}" "<span class="tag">{count}</span></summary>{children()}</details> }
}

#[component]
pub fn ExplorationView(chat: Chat, call: Call) -> impl IntoView {
    let (id, is_running) = (call.id, call.outcome.is_none());
    let progress = part(chat, id, |found| (found.under_way.clone(), found.finished, found.waiting));
    let (tests, bugs) = (part(chat, id, |found| found.tests.clone()), part(chat, id, |found| found.bugs.clone()));
    let (skips, created) = (part(chat, id, |found| found.skips.clone()), part(chat, id, |found| found.created.clone()));
    let links = |saved: Memo<Vec<(String, String, String)>>| {
        view! { <ul><For each=move || saved.get() key=|(.., place)| place.clone() children=|(title, _, place)| view! { <li><a href=place>{title}</a></li> } /></ul> }
    };
    let under_way = move || {
        let (journeys, finished, waiting) = progress.get();
        view! {
            <progress aria-label="Journeys walked" max=finished + waiting + journeys.len() value=finished></progress>
            <p class="quiet">{format!("{} walked, {waiting} waiting. Now: {}", counted(finished, "journey"), journeys.join(" · "))}</p>
        }
    };
    let is_unfinished = call.status().is_some_and(|status| status != CallStatus::Done)
        && part(chat, id, |found| found.pages.len()).get_untracked() > 0
        || part(chat, id, |found| found.is_unfinished).get_untracked();
    let can_go_on = move || is_unfinished && chat.status.with(|status| !status.is_in_a_turn && status.prompt < id);
    let go_on = move |_| {
        chat.set_mode(Mode::Explore);
        chat.send("Go on".into(), None);
    };
    view! {
        <section class="exploration" aria-label="Exploration">
            {is_running.then(|| view! { <div class="under-way">{under_way}</div> })}
            <Section title="Bugs" count=Signal::derive(move || bugs.read().len()) open=true>{links(bugs)}</Section>
            <map::CoverageMap chat call=id />
            <Section title="Saved tests" count=Signal::derive(move || tests.read().len())>{links(tests)}</Section>
            <drafts::Drafts chat call=id suite=call.request.input["suite"].as_str().unwrap_or(signoff_protocol::EXPLORED_SUITE).to_string() />
            <Section title="Skipped" count=Signal::derive(move || skips.read().len())>
                <ul>{move || skips.get().into_iter().map(|(title, reason)| view! { <li>{title}<span class="below quiet">{reason}"."</span></li> }).collect_view()}</ul>
            </Section>
            <Section title="Data that it created" count=Signal::derive(move || created.read().len())>
                <ul>{move || created.get().into_iter().map(|what| view! { <li>{what}</li> }).collect_view()}</ul>
            </Section>
            {move || can_go_on().then(|| view! { <button type="button" on:click=go_on><Icon icon=icons::LuPlay />"Go on exploring"</button> })}
        </section>
    }
    .into_any()
}
