use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use signoff_protocol::Id;
use signoff_protocol::api::MarkSecret;

use super::Chat;
use crate::api::Submission;
use crate::ui::{ErrorText, Modal};

#[component]
pub fn MarkSecretDialog(chat: Chat, id: Id, value: String) -> impl IntoView {
    let (value, name, submission) = (RwSignal::new(value), RwSignal::new(String::new()), Submission::default());
    let close = move || chat.secret_to_mark.set(None);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        submission.send(
            MarkSecret { conversation: id, name: name.get_untracked().trim().into(), value: value.get_untracked() },
            move |()| close(),
        );
    };
    view! {
        <Modal title="Mark as secret" on_close=close>
            <form on:submit=submit>
                <p class="quiet">"The value is stored encrypted, and replaced by its name in every conversation, test and result."</p>
                <label>"Value"<input required autocomplete="off" bind:value=value /></label>
                <label>"Name"<input required autocomplete="off" placeholder="API_KEY" bind:value=name /></label>
                <ErrorText error=submission.error />
                <footer><button class="primary" disabled=submission.is_busy>"Erase from history"</button></footer>
            </form>
        </Modal>
    }
}
