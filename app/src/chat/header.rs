use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use signoff_protocol::api::{ClearConversation, DeleteConversation, RenameConversation};
use signoff_protocol::{Call, Id, Item, Transcript};

use super::Chat;
use crate::api::{self, Submission};
use crate::sharing::ShareDialog;
use crate::shell::Conversations;
use crate::ui::{Confirm, ErrorText, Icon, Modal, copy, icons};

#[derive(Clone, Copy, PartialEq)]
enum Dialog {
    Share,
    Rename,
    Clear,
    Delete,
}

#[component]
pub fn Header(chat: Chat, id: Id) -> impl IntoView {
    let Conversations(all) = expect_context();
    let title = Memo::new(move |_| {
        all.read().iter().find(|one| one.id == id).map_or("Conversation".into(), |one| one.title.clone())
    });
    let (open, usage) = (RwSignal::new(None), Memo::new(move |_| chat.status.read().usage));
    let on_close = move || open.set(None);
    let end_grants = move || untrack(|| chat.grants()).into_iter().for_each(|list| list.write(&[]));
    let leave = move || {
        end_grants();
        chat.navigate.run("/".into());
    };
    let item = |icon, label: &'static str, act: Box<dyn Fn() + Send>| {
        view! {
            <button type="button" popovertarget="conversation-menu" popovertargetaction="hide" on:click=move |_| act()><Icon icon />{label}</button>
        }
    };
    let opens = move |dialog| -> Box<dyn Fn() + Send> { Box::new(move || open.set(Some(dialog))) };
    let dialog = move |dialog| match dialog {
        Dialog::Share => view! { <ShareDialog conversation=id on_close /> }.into_any(),
        Dialog::Rename => view! { <Rename id title=title.get_untracked() on_close /> }.into_any(),
        Dialog::Clear => {
            let text =
                "Its messages are erased, its link is revoked and its approvals end. Saved tests and the audit stay.";
            view! { <Confirm title="Clear this conversation?" text action="Clear" on_confirm=move || api::send(ClearConversation { conversation: id }, drop) on_close /> }.into_any()
        }
        Dialog::Delete => {
            let text = "Its messages are erased and its link is revoked. Saved tests and the audit stay.";
            let on_confirm = move || {
                api::send(DeleteConversation { conversation: id }, move |()| {
                    chat.navigate.try_run("/".into()).unwrap_or_default()
                })
            };
            view! { <Confirm title="Delete this conversation?" text action="Delete" on_confirm on_close /> }.into_any()
        }
    };
    view! {
        <header class="chat-header">
            <h1>{title}</h1>
            {move || Some(usage.get()).filter(|usage| usage.total() > 0).map(super::answer::tokens)}
            <button type="button" on:click=move |_| open.set(Some(Dialog::Share))><Icon icon=icons::LuShare2 />"Share"</button>
            <button type="button" class="icon-button menu-anchor" popovertarget="conversation-menu" aria-label="Conversation menu"><Icon icon=icons::LuEllipsis /></button>
            <div id="conversation-menu" class="menu" popover="auto">
                {item(icons::LuPencil, "Rename", opens(Dialog::Rename))}
                {item(icons::LuCopy, "Copy conversation", Box::new(move || copy(&chat.read(as_markdown))))}
                {item(icons::LuLogOut, "Close conversation", Box::new(leave))}
                {item(icons::LuEraser, "Clear conversation", opens(Dialog::Clear))}
                {item(icons::LuTrash2, "Delete conversation", opens(Dialog::Delete))}
            </div>
            {move || open.get().map(dialog)}
        </header>
    }
}

#[component]
fn Rename(id: Id, title: String, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let (title, submission) = (RwSignal::new(title), Submission::default());
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        submission
            .send(RenameConversation { conversation: id, title: title.get_untracked() }, move |()| on_close.run(()));
    };
    view! {
        <Modal title="Rename conversation" on_close>
            <form on:submit=submit>
                <label>"Title"<input required autofocus bind:value=title /></label>
                <ErrorText error=submission.error />
                <footer><button class="primary">"Save"</button></footer>
            </form>
        </Modal>
    }
}

fn as_markdown(transcript: &Transcript) -> String {
    let call = |call: &Call| {
        let decision = call.decision.map(|decision| format!(" - {}", decision.word())).unwrap_or_default();
        let steps: String = call
            .steps
            .iter()
            .map(|(step, _)| format!("\n- {} ({})", step.text, step.verdict.label().to_lowercase()))
            .collect();
        format!(
            "`{}{decision}` {}{steps}",
            call.request.tool,
            call.outcome.as_ref().map_or("", |outcome| &outcome.summary)
        )
    };
    let text = |(_, row)| match row {
        Item::Prompt { text, .. } => format!("**You:** {text}"),
        Item::Answer { text } => format!("**Signoff:** {text}"),
        Item::Call(one) => call(&one),
        Item::Card { calls, .. } => calls.iter().map(call).collect::<Vec<_>>().join("\n\n"),
        Item::Notice(notice) => notice.text,
        Item::Ended(_) => "Stopped.".into(),
        Item::Consulted { passages, is_the_answer: true } => {
            passages.iter().map(|one| format!("**{}**\n\n{}", one.title, one.text)).collect::<Vec<_>>().join("\n\n")
        }
        Item::Consulted { .. } | Item::Spent(_) => String::new(),
    };
    transcript.rows().map(text).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}
