use std::sync::Arc;

use anyhow::Result;
use signoff_agent::Conversation;
use signoff_protocol::Id;
use signoff_protocol::api::*;

use super::Routes;
use crate::web::endpoint::{Asked, Endpoints};

impl Asked {
    async fn conversation(&self, id: Id) -> Result<Arc<Conversation>> {
        self.server.agent.conversation(&self.account, id).await
    }
}

pub fn routes() -> Routes {
    Routes::new()
        .endpoint(async |asked: Asked, ListConversations { query }| asked.account.conversations(&query).await)
        .endpoint(async |asked: Asked, request: SendPrompt| asked.server.agent.send(&asked.account, request).await)
        .endpoint(async |asked: Asked, ContinueTurn { conversation, browser }| {
            asked.conversation(conversation).await?.continue_turn(browser).await
        })
        .endpoint(async |asked: Asked, StopTurn { conversation }| asked.conversation(conversation).await?.stop().await)
        .endpoint(async |asked: Asked, Decide { conversation, card, choices }| {
            asked.conversation(conversation).await?.decide(card, &choices).await
        })
        .endpoint(async |asked: Asked, ReplyTo { conversation, question, reply }| {
            asked.conversation(conversation).await?.reply(question, reply).await
        })
        .endpoint(async |asked: Asked, Verify { conversation, call, steps }| {
            asked.conversation(conversation).await?.verify(call, &steps).await
        })
        .endpoint(async |asked: Asked, DismissDraft { conversation, call, title }| {
            asked.conversation(conversation).await?.dismiss_draft(call, title).await
        })
        .endpoint(async |asked: Asked, Undo { conversation, calls }| {
            asked.conversation(conversation).await?.undo(&calls).await
        })
        .endpoint(async |asked: Asked, RenameConversation { conversation, title }| {
            asked.account.rename_conversation(conversation, &title).await
        })
        .endpoint(async |asked: Asked, ClearConversation { conversation }| {
            asked.conversation(conversation).await?.clear().await
        })
        .endpoint(async |asked: Asked, DeleteConversation { conversation }| {
            asked.server.agent.delete(&asked.account, conversation).await
        })
        .endpoint(async |asked: Asked, MarkSecret { conversation, name, value }| {
            asked.conversation(conversation).await?.mark_secret(&name, &value).await
        })
}
