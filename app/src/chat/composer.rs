use leptos::ev::KeyboardEvent;
use leptos::html;
use leptos::prelude::*;
use signoff_protocol::Mode;
use signoff_protocol::api::StopTurn;

use super::Chat;
use super::approved_tools::ApprovedTools;
use super::completion::suggestions;
use crate::api;
use crate::state::app;
use crate::ui::{ErrorText, Icon, IconButton, icons};

/// What Safari reports for the Enter that ends a composition, after it has cleared `isComposing`.
const IME_KEY_CODE: u32 = 229;

#[component]
pub fn Composer(chat: Chat) -> impl IntoView {
    let (draft, field) = (chat.draft, NodeRef::<html::Textarea>::new());
    let is_held = Memo::new(move |_| chat.status.with(|status| status.waiting_card.is_some() && !status.takes_a_reply));
    let is_in_a_turn = Memo::new(move |_| chat.status.with(|status| status.is_in_a_turn && !status.takes_a_reply));
    let offered = Memo::new(move |_| app().overview(|overview| suggestions(&draft.read(), &overview.tools)));
    let (highlighted, shows_tools) = (RwSignal::new(0usize), RwSignal::new(false));
    let focus = move || field.try_get_untracked().flatten().and_then(|field| field.focus().ok()).unwrap_or_default();
    Effect::new(move || {
        if !is_held.get() {
            request_animation_frame(focus);
        }
    });
    Effect::new(move || {
        offered.track();
        highlighted.set(0);
    });

    let send = move || {
        if !draft.read_untracked().trim().is_empty() && !is_in_a_turn.get_untracked() {
            chat.send(draft.get_untracked(), None);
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
            !draft.contains(' ') && chosen.as_ref().is_some_and(|chosen| chosen.label != *draft)
        });
        match (event.key().as_str(), chosen) {
            ("ArrowDown", Some(_)) => highlighted.update(|index| *index = (*index + 1) % count),
            ("ArrowUp", Some(_)) => highlighted.update(|index| *index = (*index + count - 1) % count),
            ("Tab", Some(chosen)) if !event.shift_key() => draft.set(chosen.completed),
            ("Enter", Some(chosen)) if is_partial => draft.set(chosen.completed),
            ("Enter", _) if !event.shift_key() => send(),
            _ => return,
        }
        event.prevent_default();
    };
    let menu = move || {
        let option = |(index, suggestion): (usize, super::completion::Suggestion)| {
            let choose = move |_| {
                draft.set(suggestion.completed.clone());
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
            <div class="box">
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
                ></textarea>
                <div class="toolbar">
                    <super::modes::Modes chat />
                    <IconButton icon=icons::LuShield label="Manage approved tools" on_press=move || shows_tools.set(true) />
                    <Show when=move || !is_in_a_turn.get()><super::RecordButton /></Show>
                    <a class="model" href="/settings" title="Choose the model">{move || app().overview(|overview| Some(overview.model.as_ref()?.choice.model.clone())).unwrap_or("No model".into())}</a>
                    {move || match is_in_a_turn.get() {
                        true => view! { <button type="button" on:click=stop><Icon icon=icons::LuSquare />"Stop"</button> }.into_any(),
                        false => view! {
                            <button type="button" class="primary send" aria-label="Send" disabled=move || draft.read().trim().is_empty() on:click=move |_| send()><Icon icon=icons::LuArrowUp /></button>
                        }
                        .into_any(),
                    }}
                </div>
            </div>
            <Show when=move || shows_tools.get()><ApprovedTools chat on_close=move || shows_tools.set(false) /></Show>
        </div>
    }
}
