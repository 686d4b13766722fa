use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use signoff_protocol::api::SendPrompt;
use signoff_protocol::{Attached, Mode, Record};

use crate::state::app;
use crate::ui::{Icon, Modal, icons};
use crate::{api, storage};

/// Runs a slash command in a new conversation, and goes there.
pub fn use_command() -> Callback<String> {
    use_prompt(Mode::Agent)
}

pub fn use_prompt(mode: Mode) -> Callback<String> {
    let send = use_prompt_about(mode);
    Callback::new(move |text| send.run((text, None)))
}

/// With a record attached.
pub fn use_prompt_about(mode: Mode) -> Callback<(String, Option<Record>)> {
    let navigate = use_navigate();
    Callback::new(move |(text, record): (String, Option<Record>)| {
        let (navigate, attachments) = (navigate.clone(), record.map(Attached::Record).into_iter().collect());
        let prompt =
            SendPrompt { conversation: None, text, mode, browser: storage::browser_id(), replacing: None, attachments };
        api::send(prompt, move |id| navigate(&format!("/chat/{id}"), Default::default()));
    })
}

#[component]
pub fn RecordButton(#[prop(optional)] captures: bool) -> impl IntoView {
    let (is_open, address, command) = (RwSignal::new(false), RwSignal::new(String::new()), use_command());
    let start = move |event: SubmitEvent| {
        event.prevent_default();
        is_open.set(false);
        command.run(format!(
            "/{} url={}",
            if captures { "capture_objects" } else { "record_steps" },
            address.get_untracked().trim()
        ));
    };
    view! {
        <button type="button" class="record-button" on:click=move |_| is_open.set(true)><Icon icon=icons::LuCircleDot />{if captures { "Capture" } else { "Record" }}</button>
        <Show when=move || is_open.get()>
            <Modal title=if captures { "Capture objects" } else { "Record a test" } on_close=move || is_open.set(false)>
                <form on:submit=start>
                    <p class="quiet">{if captures { "Point at elements in the live browser." } else { "Use the site in the live browser, and what you do becomes steps." }}" Nothing is saved until you approve it."</p>
                    <label>"Address"<input required autofocus placeholder=move || app().overview(|overview| overview.demo_url.clone()) bind:value=address /></label>
                    <footer><button class="primary">{if captures { "Open" } else { "Start recording" }}</button></footer>
                </form>
            </Modal>
        </Show>
    }
}
