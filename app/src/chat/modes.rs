use leptos::ev::{FocusEvent, KeyboardEvent};
use leptos::html;
use leptos::prelude::*;
use signoff_protocol::Mode;
use wasm_bindgen::JsCast;

use super::Chat;
use crate::ui::{Icon, icons};

const AGENT_MODES: [(Mode, &str, &str); 3] = [
    (Mode::Agent, "Default", "Carries the flow out at once, and offers to save it."),
    (Mode::Plan, "Plan", "Shows a plan first. The browser stays locked until you approve it."),
    (Mode::Explore, "Explore", "From an address to a suite of tests and a list of bugs."),
];

/// Ask or Agent, and for Agent the pill with its three modes.
#[component]
pub fn Modes(chat: Chat) -> impl IntoView {
    let is_agent = Memo::new(move |_| chat.mode.get() != Mode::Ask);
    let radio = move |mode: Mode, hint: &'static str| {
        view! { <label title=hint><input type="radio" name="mode" prop:checked=move || is_agent.get() == (mode != Mode::Ask) on:change=move |_| chat.set_mode(mode) />{mode.label()}</label> }
    };
    view! {
        <div class="switch" role="radiogroup" aria-label="Mode">
            {radio(Mode::Ask, "Explains and suggests. Changes nothing.")}
            {radio(Mode::Agent, "Uses the browser, and proposes changes for you to approve.")}
        </div>
        <Show when=move || is_agent.get()><Pill chat /></Show>
    }
}

#[component]
fn Pill(chat: Chat) -> impl IntoView {
    let (is_open, pill, whole) = (RwSignal::new(false), NodeRef::<html::Button>::new(), NodeRef::<html::Div>::new());
    let close = move || {
        pill.get_untracked().and_then(|pill| pill.focus().ok()).unwrap_or_default();
        is_open.set(false);
    };
    let on_leave = move |event: FocusEvent| {
        let next = event.related_target().and_then(|target| target.dyn_into::<web_sys::Node>().ok());
        if whole.get_untracked().is_some_and(|whole| !whole.contains(next.as_ref())) {
            is_open.set(false);
        }
    };
    let place = move || AGENT_MODES.iter().position(|(mode, ..)| *mode == chat.mode.get()).unwrap_or(0);
    let on_key = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "Escape" => close(),
            "ArrowDown" => chat.set_mode(AGENT_MODES[(untrack(place) + 1) % 3].0),
            "ArrowUp" => chat.set_mode(AGENT_MODES[(untrack(place) + 2) % 3].0),
            _ => return,
        }
        event.prevent_default();
    };
    let item = move |(mode, label, hint): (Mode, &'static str, &'static str)| {
        let choose = move |_| {
            chat.set_mode(mode);
            close();
        };
        // Safari gives a clicked button no focus, so the menu would close before the click.
        view! {
            <button type="button" role="menuitemradio" aria-label=label aria-checked=move || (chat.mode.get() == mode).to_string() on:mousedown=|event| event.prevent_default() on:click=choose>
                <strong>{label}</strong><span class="quiet">{hint}</span>
            </button>
        }
    };
    view! {
        <div class="pill" node_ref=whole on:focusout=on_leave on:keydown=on_key>
            <button type="button" node_ref=pill title="Agent mode" aria-haspopup="menu" aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.update(|is_open| *is_open = !*is_open)>
                {move || AGENT_MODES[place()].1}<Icon icon=icons::LuChevronDown />
            </button>
            <div role="menu" aria-label="Agent mode" hidden=move || !is_open.get()>{AGENT_MODES.map(item)}</div>
        </div>
    }
}
