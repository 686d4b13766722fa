use leptos::prelude::*;
use signoff_protocol::Seq;

use super::Chat;
use crate::ui::{IconButton, copy, icons};

#[component]
pub fn PromptRow(text: String, live: Option<(Chat, Seq)>) -> impl IntoView {
    let (text, edited) = (StoredValue::new(text), RwSignal::new(None::<String>));
    let is_editing = Memo::new(move |_| edited.read().is_some());
    let actions = move |(chat, seq): (Chat, Seq)| {
        let is_busy = Signal::derive(move || chat.status.read().is_in_a_turn);
        let selection = || {
            window()
                .get_selection()
                .ok()
                .flatten()
                .map(|selection| String::from(selection.to_string()))
                .unwrap_or_default()
        };
        view! {
            <div class="row-actions">
                <IconButton icon=icons::LuCopy label="Copy prompt" on_press=move || copy(&text.read_value()) />
                <IconButton icon=icons::LuKeyRound label="Mark as secret" on_press=move || chat.secret_to_mark.set(Some(selection().trim().into())) />
                <IconButton icon=icons::LuPencil label="Edit and resend" disabled=is_busy on_press=move || edited.set(Some(text.get_value())) />
                <IconButton icon=icons::LuRotateCcw label="Retry" disabled=is_busy on_press=move || chat.send(text.get_value(), Some(seq)) />
            </div>
        }
    };
    move || {
        match live.filter(|_| is_editing.get()) {
        None => view! { <div class="prompt"><p>{with_secret_marks(&text.read_value())}</p>{live.map(actions)}</div> }.into_any(),
        Some((chat, seq)) => view! {
            <div class="prompt editing">
                <textarea aria-label="Edited prompt" autofocus prop:value=text.get_value() on:input:target=move |event| edited.set(Some(event.target().value()))></textarea>
                <div class="buttons">
                    <span class="quiet">"Later messages are replaced. Writes that were made stay."</span>
                    <button type="button" on:click=move |_| edited.set(None)>"Cancel"</button>
                    <button type="button" class="primary" on:click=move |_| chat.send(edited.get_untracked().unwrap_or_default(), Some(seq))>"Resend"</button>
                </div>
            </div>
        }
        .into_any(),
    }
    }
}

pub fn with_secret_marks(text: &str) -> Vec<AnyView> {
    const OPENING: &str = "{{secret.";
    let mut pieces = text.split(OPENING);
    let first = pieces.next().unwrap_or_default().to_string().into_any();
    let marked = |piece: &str| {
        match piece.split_once("}}") {
        Some((name, rest)) => view! { <span class="secret" title="Stored encrypted">{format!("{OPENING}{name}}}}}")}</span>{rest.to_string()} }.into_any(),
        None => format!("{OPENING}{piece}").into_any(),
    }
    };
    [first].into_iter().chain(pieces.map(marked)).collect()
}
