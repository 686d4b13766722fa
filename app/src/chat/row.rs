use leptos::prelude::*;
use signoff_protocol::api::ContinueTurn;
use signoff_protocol::{Call, Ending, Item, Row, Seq};

use super::Chat;
use super::answer::{AnswerRow, ConsultedRow, tokens};
use super::attachments::SentAttachments;
use super::call::CallRow;
use super::notice::NoticeRow;
use super::prompt::PromptRow;
use crate::card::{ApprovalCard, CardRecord};
use crate::{api, storage};

/// One row of a conversation. With no `live` conversation and place in it, it is read-only and has no buttons.
pub fn row_view(content: Signal<Option<Row>>, live: Option<(Chat, Seq)>) -> AnyView {
    let chat = live.map(|(chat, _)| chat);
    let answer = Memo::new(move |_| {
        content.with(|row| if let Some(Item::Answer { text }) = row { text.clone() } else { String::new() })
    });
    // An answer that grows is the same row, and must not be drawn anew for each piece.
    let shape = Memo::new(move |_| match &*content.read() {
        Some(Item::Answer { .. }) => Some(Item::Answer { text: String::new() }),
        other => other.clone(),
    });
    let row = move |row: Row| {
        match row {
        Item::Prompt { text, attachments, .. } => view! { <SentAttachments attachments /><PromptRow text live /> }.into_any(),
        Item::Answer { .. } => view! { <AnswerRow text=answer live /> }.into_any(),
        Item::Consulted { passages, is_the_answer } => view! { <ConsultedRow passages is_the_answer /> }.into_any(),
        Item::Spent(usage) => view! { <p class="spent">{tokens(usage)}</p> }.into_any(),
        Item::Call(call) => view! { <CallRow call read_only=chat.is_none() /> }.into_any(),
        Item::Card { calls, afresh } => match live.filter(|_| calls.iter().any(Call::is_waiting)) {
            Some((chat, card)) => view! { <ApprovalCard chat card calls afresh /> }.into_any(),
            None => view! { <CardRecord calls chat /> }.into_any(),
        },
        Item::Notice(notice) => view! { <NoticeRow notice live /> }.into_any(),
        Item::Ended(ending) if ending.can_continue() => view! {
            <div class="notice waiting">
                <p>{format!("This prompt has used up its {}. Settings has the limit.", if ending == Ending::BudgetSpent { "token budget" } else { "tool calls" })}</p>
                {live.map(|(chat, seq)| continue_button(chat, seq))}
            </div>
        }
        .into_any(),
        Item::Ended(_) => view! { <p class="stopped-line">"Stopped."</p> }.into_any(),
    }
    };
    (move || shape.get().map(row)).into_any()
}

fn continue_button(chat: Chat, seq: Seq) -> impl IntoView {
    let is_latest =
        move || chat.status.read().can_continue && chat.shown_rows().last().is_some_and(|row| row.seq == seq);
    let resume = move |_| {
        chat.id
            .into_iter()
            .for_each(|conversation| api::send(ContinueTurn { conversation, browser: storage::browser_id() }, drop))
    };
    move || is_latest().then(|| view! { <button type="button" class="primary" on:click=resume>"Continue"</button> })
}
