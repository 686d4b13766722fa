//! A user's conversations.

use anyhow::{Context, Result, ensure};
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, Condition, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select,
};
use signoff_protocol::{ConversationSummary, Entry, Event, Id, Topic};

use crate::entities::{conversation, event, holds};
use crate::log::{ASKING, WAITING, WORKING, state_of};
use crate::{Account, Store, now};

const MOST_LISTED: u64 = 200;
const LONGEST_TITLE: usize = 200;

impl Store {
    /// The conversations of a user, or of all, whose turn was under way when their server stopped.
    pub async fn interrupted_conversations(&self, user: Option<Id>) -> Result<Vec<(Account, Id)>> {
        let mut interrupted = Vec::new();
        for row in conversation::Entity::find()
            .filter(conversation::Column::State.is_in([WORKING, ASKING]))
            .apply_if(user, |all, user| all.filter(conversation::Column::UserId.eq(user)))
            .all(self.database())
            .await?
        {
            interrupted.push((self.account(row.user_id, row.project_id).await?, row.id));
        }
        Ok(interrupted)
    }
}

impl Account {
    fn own_conversations(&self) -> Select<conversation::Entity> {
        conversation::Entity::find()
            .filter(conversation::Column::UserId.eq(self.user))
            .filter(conversation::Column::ProjectId.eq(self.project))
    }

    pub(crate) async fn conversation_row(&self, id: Id) -> Result<conversation::Model> {
        let row = self.own_conversations().filter(conversation::Column::Id.eq(id)).one(self.store.database()).await?;
        row.context("That conversation does not exist any more.")
    }

    pub async fn conversation_title(&self, id: Id) -> Result<String> {
        Ok(self.conversation_row(id).await?.title)
    }

    /// The newest first. Each word of `query` must be in the title or in a message.
    pub async fn conversations(&self, query: &str) -> Result<Vec<ConversationSummary>> {
        let mut found = self.own_conversations();
        for word in query.split_whitespace().take(10) {
            let said = event::Entity::find()
                .select_only()
                .column(event::Column::ConversationId)
                .filter(holds(event::Column::Words, word));
            found = found.filter(
                Condition::any()
                    .add(holds(conversation::Column::Title, word))
                    .add(conversation::Column::Id.in_subquery(said.into_query())),
            );
        }
        let rows =
            found.order_by_desc(conversation::Column::UpdatedAt).limit(MOST_LISTED).all(self.store.database()).await?;
        let summary = |row: conversation::Model| ConversationSummary {
            id: row.id,
            waiting: [WAITING, ASKING].contains(&row.state.as_str()),
            title: row.title,
            updated_at: row.updated_at,
        };
        Ok(rows.into_iter().map(summary).collect())
    }

    /// A new conversation, which begins with `entries` if it is a copy.
    pub async fn create_conversation(&self, title: &str, entries: &[Entry]) -> Result<Id> {
        let writing = self.store.write().await?;
        let row = conversation::ActiveModel {
            id: NotSet,
            project_id: Set(self.project),
            user_id: Set(self.user),
            title: Set(self.redactor().redact(title)),
            state: Set(state_of(&signoff_protocol::Transcript::of(entries)).into()),
            updated_at: Set(now()),
        };
        let id = row.insert(&writing.transaction).await?.id;
        crate::log::insert_entries(&writing.transaction, id, &[], entries).await?;
        writing.commit().await?;
        self.announce(Topic::Conversations);
        Ok(id)
    }

    pub async fn rename_conversation(&self, id: Id, title: &str) -> Result<()> {
        let title = self.redactor().redact(title.trim());
        ensure!(
            (1..=LONGEST_TITLE).contains(&title.chars().count()),
            "A title has from 1 to {LONGEST_TITLE} characters."
        );
        self.conversation_row(id).await?;
        let writing = self.store.write().await?;
        conversation::ActiveModel { id: Set(id), title: Set(title), ..Default::default() }
            .update(&writing.transaction)
            .await?;
        writing.commit().await?;
        self.announce(Topic::Conversations);
        Ok(())
    }

    /// Erases every message and screenshot, and revokes the link. The audit of writes stays.
    pub async fn clear_conversation(&self, id: Id) -> Result<()> {
        let log = self.log(id).await?;
        self.revoke_share(id).await?;
        let mut files = self.forget_observations(id).await?;
        let erase = |entries: &mut [Entry]| {
            for entry in entries {
                files.extend(
                    std::mem::replace(&mut entry.event, Event::Erased).files_mut().into_iter().map(std::mem::take),
                );
            }
        };
        log.revise(Event::Cleared, erase).await?;
        for name in files {
            self.store.delete_file(&name).await?;
        }
        self.store.empty_the_write_ahead_log().await
    }

    pub async fn delete_conversation(&self, id: Id) -> Result<()> {
        self.clear_conversation(id).await?;
        let writing = self.store.write().await?;
        conversation::Entity::delete_by_id(id).exec(&writing.transaction).await?;
        writing.commit().await?;
        self.announce(Topic::Conversations);
        self.store.empty_the_write_ahead_log().await
    }
}
