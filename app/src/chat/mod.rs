//! The conversation, with the live browser beside it.

mod answer;
mod approved_tools;
mod attachments;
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
mod opened_test;
mod prompt;
mod question;
mod record;
mod row;
mod saved_prompts;
mod server_question;
mod welcome;

pub use call::{Links, Output, PlayedSteps};
pub use feed::Chat;
use leptos::ev::DragEvent;
use leptos::html;
use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
pub use record::{RecordButton, use_command, use_prompt, use_prompt_about};
pub use row::row_view;
use signoff_protocol::Id;

use crate::state::app;
use crate::ui::{Empty, files_in, icons, route_id};

#[component]
pub fn NewChatScreen() -> impl IntoView {
    let chat = open(None);
    let talk =
        view! { <div class="scroller" node_ref=chat.scroller><div class="rows"><welcome::Welcome chat /></div></div> };
    frame(chat, talk.into_any(), false.into(), ().into_any())
}

#[component]
pub fn ChatScreen() -> impl IntoView {
    let id = route_id();
    move || view! { <Conversation id=id.get() /> }
}

fn open(id: Option<Id>) -> Chat {
    let navigate = use_navigate();
    app().last_conversation.set(id);
    Chat::open(id, NodeRef::<html::Div>::new(), Callback::new(move |path: String| navigate(&path, Default::default())))
}

#[component]
fn Conversation(id: Id) -> impl IntoView {
    let chat = open(Some(id));
    let scroller = chat.scroller;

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
    let opened_test = Memo::new(move |_| {
        chat.written_test.get().filter(|written| Some(*written) != chat.closed_test.get()).map(|(_, test)| test)
    });
    let talk = view! {
        <header::Header chat id />
        <div class="scroller" node_ref=scroller on:scroll=near_the_top>
            <div class="rows">{content}</div>
        </div>
    };
    let has_a_side = Signal::derive(move || chat.has_browser.get() || opened_test.get().is_some());
    let more = view! {
        <div class="beside" hidden=move || !has_a_side.get()>
            <Show when=move || chat.has_browser.get()><live::LiveBrowser chat /></Show>
            {move || opened_test.get().map(|id| view! { <opened_test::OpenedTest chat id /> })}
        </div>
        {move || chat.secret_to_mark.get().map(|value| view! { <mark_secret::MarkSecretDialog chat id value /> })}
    };
    frame(chat, talk.into_any(), has_a_side, more.into_any())
}

/// Puts the message box below `talk`, and takes files that are dropped anywhere.
fn frame(chat: Chat, talk: AnyView, has_a_side: Signal<bool>, more: AnyView) -> impl IntoView {
    let is_dragging = RwSignal::new(false);
    let on_drag = move |event: DragEvent| {
        if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
            event.prevent_default();
            is_dragging.set(event.type_() == "dragover");
            if event.type_() == "drop" {
                chat.attach_files(files_in(event.data_transfer().and_then(|data| data.files())));
            }
        }
    };
    view! {
        <div class="chat" class:with-browser=has_a_side class:in-hand=chat.is_in_hand class:dropping=is_dragging on:dragover=on_drag on:dragleave=on_drag on:drop=on_drag>
            <section class="talk" aria-label="Conversation">{talk}<composer::Composer chat /></section>
            {more}
        </div>
    }
}
