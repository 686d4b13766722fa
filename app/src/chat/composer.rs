use leptos::ev::{ClipboardEvent, KeyboardEvent};
use leptos::html;
use leptos::prelude::*;
use signoff_protocol::Mode;
use signoff_protocol::api::{FindRecords, StopTurn};

use super::Chat;
use super::approved_tools::ApprovedTools;
use super::attachments::{DraftAttachments, Paperclip};
use super::completion::{Suggestion, mention_in, mentions, suggestions};
use crate::api;
use crate::state::app;
use crate::ui::{ErrorText, Icon, IconButton, files_in, icons};

/// What Safari reports for the Enter that ends a composition, after it has cleared `isComposing`.
const IME_KEY_CODE: u32 = 229;

#[component]
pub fn Composer(chat: Chat) -> impl IntoView {
    let (draft, field) = (chat.draft, NodeRef::<html::Textarea>::new());
    let is_held = Memo::new(move |_| chat.status.with(|status| status.waiting_card.is_some() && !status.takes_a_reply));
    let is_in_a_turn = Memo::new(move |_| chat.status.with(|status| status.is_in_a_turn && !status.takes_a_reply));
    let (mention, mentioned) =
        (Memo::new(move |_| mention_in(&draft.read()).map(String::from)), RwSignal::new(Vec::new()));
    Effect::new(move || match mention.get() {
        Some(query) => api::send(FindRecords { query: query.clone() }, move |found| {
            if mention.try_get_untracked().flatten() == Some(query) {
                mentioned.set(found);
            }
        }),
        None => mentioned.set(Vec::new()),
    });
    let offered = Memo::new(move |_| {
        [
            app().overview(|overview| suggestions(&draft.read(), &overview.tools)),
            mentions(&draft.read(), mentioned.get()),
        ]
        .concat()
    });
    let accept = move |Suggestion { completed, attaches, .. }| {
        draft.set(completed);
        attaches.into_iter().for_each(|link| chat.attach_record(link));
    };
    let can_send = Memo::new(move |_| !draft.read().trim().is_empty() && chat.tray.read().uploading.is_empty());
    // Cells that are copied from a spreadsheet come as text and as a picture, and it is the text that is meant.
    let on_paste = move |event: ClipboardEvent| {
        let is_text = |data: &web_sys::DataTransfer| {
            ["text/html", "text/plain"].iter().all(|kind| data.types().includes(&(*kind).into(), 0))
        };
        let files = files_in(event.clipboard_data().filter(|data| !is_text(data)).and_then(|data| data.files()));
        if !files.is_empty() {
            event.prevent_default();
            chat.attach_files(files);
        }
    };
    let (highlighted, shows_tools) = (RwSignal::new(0usize), RwSignal::new(false));
    let focus = move || field.try_get_untracked().flatten().and_then(|field| field.focus().ok()).unwrap_or_default();
    Effect::new(move || {
        chat.draft_filled.track();
        if !is_held.get() {
            request_animation_frame(focus);
        }
    });
    Effect::new(move || {
        offered.track();
        highlighted.set(0);
    });

    let send = move || {
        if can_send.get_untracked() && !is_in_a_turn.get_untracked() {
            let attached = chat.tray.read_untracked().ready.iter().map(|one| one.source.clone()).collect();
            chat.send_with(draft.get_untracked(), None, attached);
        }
    };
    let on_key = move |event: KeyboardEvent| {
        if event.is_composing() || event.key_code() == IME_KEY_CODE {
            return;
        }
        let (count, chosen) =
            (offered.read_untracked().len(), offered.read_untracked().get(highlighted.get_untracked()).cloned());
        // Enter finishes a command's name, but sends a command that is whole.
        let is_partial = draft.with_untracked(|draft| {
            chosen.as_ref().is_some_and(|chosen| {
                chosen.attaches.is_some() || !draft.contains(' ') && draft.lines().last() != Some(&chosen.label)
            })
        });
        match (event.key().as_str(), chosen) {
            ("ArrowDown", Some(_)) => highlighted.update(|index| *index = (*index + 1) % count),
            ("ArrowUp", Some(_)) => highlighted.update(|index| *index = (*index + count - 1) % count),
            ("Escape", Some(_)) => mentioned.set(Vec::new()),
            ("Tab", Some(chosen)) if !event.shift_key() => accept(chosen),
            ("Enter", Some(chosen)) if is_partial => accept(chosen),
            ("Enter", _) if !event.shift_key() => send(),
            _ => return,
        }
        event.prevent_default();
    };
    let menu = move || {
        let option = |(index, suggestion): (usize, Suggestion)| {
            let own = suggestion.clone();
            let choose = move |_| {
                accept(own.clone());
                focus();
            };
            view! {
                <li role="option" id=format!("command-{index}") aria-selected=move || (highlighted.get() == index).to_string() on:click=choose>
                    <code>{suggestion.label}</code><span class="quiet">{suggestion.hint}</span>
                </li>
            }
        };
        (!offered.read().is_empty()).then(|| view! { <ul class="commands" role="listbox" aria-label="Commands">{offered.get().into_iter().enumerate().map(option).collect_view()}</ul> })
    };
    let placeholder = move || match (is_held.get(), chat.mode.get()) {
        (true, _) => "Review the approval above to continue",
        _ if chat.question.read().is_some() => "The assistant is waiting for you, above",
        _ if chat.status.read().takes_a_reply => "Say what to change in the plan",
        (_, Mode::Plan) => "Give an address and a goal, to get a plan first",
        (_, Mode::Explore) => "Give an address. Add words to narrow it, or an account to log in with",
        (_, Mode::Ask) => "Ask about your tests, or switch to Agent to make one",
        (_, Mode::Agent) => "Give an address and say what to do",
    };
    let stop = move |_| chat.id.into_iter().for_each(|conversation| api::send(StopTurn { conversation }, drop));
    view! {
        <div class="composer" class:held=is_held>
            {menu}
            <ErrorText error=chat.sending.error />
            {move || chat.tray.get().refusals.into_iter().map(|refusal| view! { <p class="error" role="alert">{refusal}</p> }).collect_view()}
            <div class="box">
                <DraftAttachments chat />
                {move || is_held.get().then(|| view! { <p class="held-note">{placeholder}</p> })}
                <textarea
                    node_ref=field
                    aria-label="Message"
                    aria-activedescendant=move || (!offered.read().is_empty()).then(|| format!("command-{}", highlighted.get()))
                    rows=move || draft.read().split('\n').count().clamp(2, 10)
                    placeholder=placeholder
                    disabled=is_held
                    bind:value=draft
                    on:keydown=on_key
                    on:paste=on_paste
                ></textarea>
                <div class="toolbar">
                    <super::modes::Modes chat />
                    <Paperclip chat />
                    <super::saved_prompts::SavedPrompts chat />
                    <IconButton icon=icons::LuShield label="Manage approved tools" on_press=move || shows_tools.set(true) />
                    <Show when=move || !is_in_a_turn.get()><super::RecordButton /></Show>
                    <a class="model" href="/settings" title="Choose the model">{move || app().overview(|overview| Some(overview.models.first()?.choice.model.clone())).unwrap_or("No model".into())}</a>
                    {move || match is_in_a_turn.get() {
                        true => view! { <button type="button" on:click=stop><Icon icon=icons::LuSquare />"Stop"</button> }.into_any(),
                        false => view! {
                            <button type="button" class="primary send" aria-label="Send" disabled=move || !can_send.get() on:click=move |_| send()><Icon icon=icons::LuArrowUp /></button>
                        }
                        .into_any(),
                    }}
                </div>
            </div>
            <Show when=move || shows_tools.get()><ApprovedTools chat on_close=move || shows_tools.set(false) /></Show>
        </div>
    }
}
