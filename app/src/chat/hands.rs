//! What lies over the live view: the candidates of a question, or the surface that takes a person's mouse and keys.

use leptos::ev::{KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};
use leptos::prelude::*;
use signoff_protocol::{Area, Candidate, FromTab, Gesture, Reply, Spot};
use web_sys::{Element, HtmlTextAreaElement};

use super::Chat;
use crate::api::Submission;
use crate::socket;
use crate::state::app;

const MOVE_INTERVAL_MS: f64 = 40.0;
const LONGEST_PASTE: usize = 16_000;

fn send(gesture: Gesture) {
    socket::send(FromTab::Gesture(gesture));
}

fn spot_of(event: &MouseEvent) -> Spot {
    let surface = event_target::<Element>(event).get_bounding_client_rect();
    Spot {
        across: (f64::from(event.client_x()) - surface.left()) / surface.width(),
        down: (f64::from(event.client_y()) - surface.top()) / surface.height(),
    }
}

fn on_key(event: KeyboardEvent) {
    let (key, is_a_shortcut) =
        (event.key(), (event.ctrl_key() || event.meta_key()) && !event.get_modifier_state("AltGraph"));
    if key == "Escape" && event.shift_key() {
        return event_target::<HtmlTextAreaElement>(&event).blur().unwrap_or_default();
    }
    // Text comes as input, which also covers pasting, input methods and the keyboards of phones.
    let is_text = key.chars().count() == 1 && (!is_a_shortcut || key.eq_ignore_ascii_case("v"));
    let held = [(is_a_shortcut, "Control+"), (event.alt_key(), "Alt+"), (event.shift_key(), "Shift+")];
    let name: String =
        held.into_iter().filter_map(|(is_held, name)| is_held.then_some(name)).chain([key.as_str()]).collect();
    if !is_text && !event.is_composing() && signoff_steps::Key::parse(&name).is_some() {
        event.prevent_default();
        send(Gesture::Key(name));
    }
}

fn pass_text_on(field: HtmlTextAreaElement) {
    match field.value() {
        text if text.len() > LONGEST_PASTE => app().complain("At most 16 KB can be pasted into the live browser."),
        text => send(Gesture::Text(text)),
    }
    field.set_value("");
}

#[component]
pub fn Surface(chat: Chat) -> impl IntoView {
    let (last_move, is_composing) = (StoredValue::new(0.0), StoredValue::new(false));
    let on_move = move |event: MouseEvent| {
        if !chat.adds_check.get_untracked() && event.time_stamp() - last_move.get_value() > MOVE_INTERVAL_MS {
            last_move.set_value(event.time_stamp());
            send(Gesture::Move(spot_of(&event)));
        }
    };
    let on_down = move |event: MouseEvent| {
        let at = spot_of(&event);
        if chat.adds_check.get_untracked() {
            chat.adds_check.set(false);
            send(Gesture::Check(at));
        } else if event.button() != 1 {
            send(Gesture::Move(at));
            send(Gesture::Down { at, is_right: event.button() == 2, count: event.detail().clamp(1, 3) as u8 });
        }
    };
    let on_wheel = |event: WheelEvent| {
        event.prevent_default();
        send(Gesture::Wheel { at: spot_of(&event), right: event.delta_x(), down: event.delta_y() });
    };
    // With the pointer captured, a drag that ends outside the picture still lets go of the button.
    let capture = |event: PointerEvent| {
        event_target::<Element>(&event).set_pointer_capture(event.pointer_id()).unwrap_or_default()
    };
    view! {
        <textarea
            class="surface" class:picking=chat.adds_check aria-label="Control the test browser" autocomplete="off" autocapitalize="off" spellcheck="false"
            on:pointerdown=capture on:mousemove=on_move on:mousedown=on_down on:mouseup=|event| send(Gesture::Up(spot_of(&event))) on:wheel=on_wheel
            on:contextmenu=|event| event.prevent_default() on:keydown=on_key
            on:compositionstart=move |_| is_composing.set_value(true)
            on:compositionend=move |event| { is_composing.set_value(false); pass_text_on(event_target(&event)); }
            on:input=move |event| if !is_composing.get_value() { pass_text_on(event_target(&event)); }
        ></textarea>
    }
}

#[component]
pub fn Highlights(chat: Chat) -> impl IntoView {
    let submission = Submission::default();
    let highlight = move |(index, Candidate { label, area }): (usize, Candidate)| {
        let Area { left, top, width, height } = area?;
        let share = |share: f64| format!("{:.2}%", share * 100.0);
        Some(view! {
            <button
                type="button" class="highlight" class:pointed=move || chat.pointed_at.get() == Some(index) title=label aria-label=format!("Candidate {}", index + 1)
                style:left=share(left) style:top=share(top) style:width=share(width) style:height=share(height)
                on:click=move |_| chat.reply(submission, Reply::Pick(index), || {})
            ><span class="number">{index + 1}</span></button>
        })
    };
    move || {
        chat.question
            .get()
            .into_iter()
            .flat_map(|(_, question)| question.choices)
            .enumerate()
            .filter_map(highlight)
            .collect_view()
    }
}
