//! The conversation, with the live browser beside it.

mod approved_tools;
mod call;
mod completion;
mod composer;
mod feed;
mod hands;
mod header;
mod live;
mod mark_secret;
mod modes;
mod notice;
mod prompt;
mod question;
mod record;
mod row;
mod welcome;

pub use call::{Links, PlayedSteps};
pub use feed::Chat;
use leptos::html;
use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
pub use record::{RecordButton, use_command, use_prompt};
pub use row::row_view;
use signoff_protocol::Id;

use crate::state::app;
use crate::ui::{Empty, icons, route_id};

#[component]
pub fn ChatScreen() -> impl IntoView {
    let id = route_id();
    move || view! { <Conversation id=Some(id.get()).filter(|id| *id != 0) /> }
}

#[component]
fn Conversation(id: Option<Id>) -> impl IntoView {
    let navigate = use_navigate();
    let scroller = NodeRef::<html::Div>::new();
    let chat = Chat::open(id, scroller, Callback::new(move |path: String| navigate(&path, Default::default())));
    app().last_conversation.set(id);

    // The scroller is laid out from the bottom, so it follows new text by itself, and stays put once it is scrolled up.
    let near_the_top = move |_| {
        if scroller
            .get_untracked()
            .is_some_and(|list| list.scroll_height() + list.scroll_top() - list.client_height() < 400)
        {
            chat.show_earlier();
        }
    };
    let content = move || {
        match (chat.is_missing.get(), chat.is_empty.get()) {
        (true, _) => view! { <Empty icon=icons::LuSearch title="This conversation does not exist any more"><a href="/">"Start a new one"</a></Empty> }.into_any(),
        (_, true) => view! { <welcome::Welcome chat /> }.into_any(),
        _ => view! {
            {move || chat.has_earlier().then(|| view! { <button type="button" class="earlier" on:click=move |_| chat.show_earlier()>"Show earlier messages"</button> })}
            <For each=move || chat.shown_rows() key=|row| row.key children=move |row| row_view(row.content.into(), Some((chat, row.seq))) />
                            <question::OpenQuestion chat />
                {move || chat.is_working().then(|| view! { <p class="working" role="status">"Working…"</p> })}
        }
        .into_any(),
    }
    };
    view! {
        <div class="chat" class:with-browser=chat.has_browser class:in-hand=chat.is_in_hand>
            <section class="talk" aria-label="Conversation">
                {id.map(|id| view! { <header::Header chat id /> })}
                <div class="scroller" node_ref=scroller on:scroll=near_the_top>
                    <div class="rows">{content}</div>
                </div>
                <composer::Composer chat />
            </section>
            <Show when=move || chat.has_browser.get()><live::LiveBrowser chat /></Show>
            {move || chat.secret_to_mark.get().zip(id).map(|(value, id)| view! { <mark_secret::MarkSecretDialog chat id value /> })}
        </div>
    }
}
