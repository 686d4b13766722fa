use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use signoff_protocol::SavedPrompt;
use signoff_protocol::api::GetPromptLibrary;

use super::Chat;
use crate::api;
use crate::ui::{IconButton, Modal, icons, loaded};

/// Picks a saved prompt, asks for its placeholders, and puts it into the draft.
#[component]
pub fn SavedPrompts(chat: Chat) -> impl IntoView {
    let (is_open, chosen) = (RwSignal::new(false), RwSignal::new(None::<SavedPrompt>));
    let close = move || {
        is_open.set(false);
        chosen.set(None);
    };
    let insert = move |text: String| {
        close();
        chat.add_to_draft(&text);
    };
    let list = move || {
        let item = move |prompt: SavedPrompt| {
            let (title, text) = (prompt.title.clone(), prompt.text.clone());
            let choose = move |_| {
                if prompt.placeholders().is_empty() {
                    insert(prompt.text.clone())
                } else {
                    chosen.set(Some(prompt.clone()))
                }
            };
            view! { <li><button type="button" title=text on:click=choose>{title}</button></li> }
        };
        view! {
            {loaded(api::follow(&[], || GetPromptLibrary {}), move |library| view! { <ul class="picks">{library.saved.into_iter().map(item).collect_view()}</ul> }.into_any())}
            <a href="/settings/prompts">"Manage the Prompt Library"</a>
        }.into_any()
    };
    let form = move |prompt: SavedPrompt| {
        let values: Vec<(String, RwSignal<String>)> =
            prompt.placeholders().into_iter().map(|one| (one.into(), RwSignal::default())).collect();
        let fields = values.iter().map(|&(ref name, value)| view! { <label>{signoff_protocol::label_for(name.trim_matches(['<', '>']))}<input autocomplete="off" bind:value=value /></label> }).collect_view();
        let filled = Memo::new(move |_| {
            prompt.filled(|name| {
                values
                    .iter()
                    .find(|(own, _)| own == name)
                    .map(|(_, value)| value.get())
                    .filter(|value| !value.is_empty())
            })
        });
        let submit = move |event: SubmitEvent| {
            event.prevent_default();
            insert(filled.get_untracked());
        };
        view! { <form on:submit=submit><p class="value quiet">{filled}</p>{fields}<footer><button class="primary">"Insert"</button></footer></form> }.into_any()
    };
    view! {
        <IconButton icon=icons::LuLibrary label="Saved prompts" on_press=move || is_open.set(true) />
        <Show when=move || is_open.get()><Modal title="Saved prompts" on_close=close>{move || chosen.get().map_or_else(list, form)}</Modal></Show>
    }
}
