//! Read-only links to conversations.

use anyhow::{Context, Result, ensure};
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::{ActiveModelTrait, ColumnTrait, EntityTrait, QueryFilter};
use signoff_protocol::{Entry, Id, Seq, Timestamp};

use crate::entities::{conversation, share};
use crate::{Account, Store, now, random_token};

#[derive(Debug, Clone)]
pub struct StoredShare {
    pub token: String,
    /// The conversation's title when the link was last updated.
    pub title: String,
    pub up_to: Seq,
    pub expires_at: Option<Timestamp>,
    pub signed_in_only: bool,
}

impl From<share::Model> for StoredShare {
    fn from(row: share::Model) -> Self {
        Self {
            token: row.token,
            title: row.title,
            up_to: row.up_to,
            expires_at: row.expires_at,
            signed_in_only: row.signed_in_only,
        }
    }
}

impl Store {
    /// The link and the entries that it covers, unless it was revoked or has expired.
    pub async fn shared(&self, token: &str) -> Result<Option<(StoredShare, Vec<Entry>)>> {
        let row = share::Entity::find().filter(share::Column::Token.eq(token)).one(self.database()).await?;
        let Some(row) = row.filter(|row| row.expires_at.is_none_or(|expiry| expiry > now())) else { return Ok(None) };
        let conversation = conversation::Entity::find_by_id(row.conversation_id)
            .one(self.database())
            .await?
            .context("the conversation is gone")?;
        let log = self.account(conversation.user_id, conversation.project_id).await?.log(conversation.id).await?;
        let mut entries: Vec<Entry> =
            log.entries(|entries| entries.iter().take_while(|entry| entry.seq <= row.up_to).cloned().collect());
        entries.iter_mut().for_each(|entry| entry.event.edit_texts(&signoff_protocol::hide_upload_keys));
        Ok(Some((row.into(), entries)))
    }
}

impl Account {
    async fn share_row(&self, conversation: Id) -> Result<Option<share::Model>> {
        self.conversation_row(conversation).await?;
        Ok(share::Entity::find()
            .filter(share::Column::ConversationId.eq(conversation))
            .one(self.store.database())
            .await?)
    }

    pub async fn share_of(&self, conversation: Id) -> Result<Option<StoredShare>> {
        Ok(self.share_row(conversation).await?.map(StoredShare::from))
    }

    /// Makes the link, or changes it while keeping its address.
    pub async fn save_share(
        &self,
        conversation: Id,
        up_to: Seq,
        expires_at: Option<Timestamp>,
        signed_in_only: bool,
    ) -> Result<StoredShare> {
        let last = self.log(conversation).await?.entries(|entries| entries.last().map_or(0, |entry| entry.seq));
        ensure!(up_to <= last, "A link cannot cover messages that have not been written yet.");
        let (existing, title) = (self.share_row(conversation).await?, self.conversation_title(conversation).await?);
        let row = share::ActiveModel {
            id: existing.as_ref().map_or(NotSet, |row| Set(row.id)),
            conversation_id: Set(conversation),
            title: Set(existing.as_ref().filter(|row| row.up_to == up_to).map_or(title, |row| row.title.clone())),
            token: Set(existing.as_ref().map_or_else(random_token, |row| row.token.clone())),
            up_to: Set(up_to),
            expires_at: Set(expires_at),
            signed_in_only: Set(signed_in_only),
        };
        let writing = self.store.write().await?;
        let row = if existing.is_some() {
            row.update(&writing.transaction).await?
        } else {
            row.insert(&writing.transaction).await?
        };
        writing.commit().await.map(|()| row.into())
    }

    pub async fn revoke_share(&self, conversation: Id) -> Result<()> {
        let Some(row) = self.share_row(conversation).await? else { return Ok(()) };
        let writing = self.store.write().await?;
        share::Entity::delete_by_id(row.id).exec(&writing.transaction).await?;
        writing.commit().await
    }
}
