//! The Bug Ledger. A bug's status is not stored: it follows from its test.

use anyhow::{Context, Result};
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::{ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, QueryFilter, QueryOrder, Select};
use signoff_gate::Permit;
use signoff_protocol::{Bug, BugStatus, Id, LedgerEntry, Mark, Topic};

use crate::entities::bug;
use crate::undo::Reversal;
use crate::{Account, Draft, Records, now};

impl Records<'_> {
    fn bug_rows(&self) -> Select<bug::Entity> {
        bug::Entity::find().filter(bug::Column::ProjectId.eq(self.project)).filter(bug::Column::Dismissed.eq(false))
    }

    /// The newest first.
    pub async fn bugs(&self) -> Result<Vec<LedgerEntry>> {
        let mut entries = Vec::new();
        for row in self.bug_rows().order_by_desc(bug::Column::Id).all(&self.database).await? {
            entries.push(self.entry_of(row).await?);
        }
        Ok(entries)
    }

    async fn bug_row(&self, id: Id) -> Result<bug::Model> {
        let row = self.bug_rows().filter(bug::Column::Id.eq(id)).one(&self.database).await?;
        row.with_context(|| format!("There is no bug {id}."))
    }

    pub async fn bug(&self, id: Id) -> Result<LedgerEntry> {
        Ok(LedgerEntry {
            defects: self.defects(|defect| defect.bug == Some(id)).await?,
            ..self.entry_of(self.bug_row(id).await?).await?
        })
    }

    async fn entry_of(&self, row: bug::Model) -> Result<LedgerEntry> {
        let mut entry = LedgerEntry {
            id: row.id,
            bug: serde_json::from_str(&row.content)?,
            status: BugStatus::Observed,
            test_case: None,
            found_at: row.found_at,
            defects: Vec::new(),
        };
        let Some(id) = row.test_case_id else { return Ok(entry) };
        if let (case, false) = self.test_case_anywhere(id).await? {
            entry.test_case = Some(id);
            entry.status = match &*self.case_row(id).await?.standing {
                "passed" => BugStatus::Fixed,
                _ if case.content.marks.contains(&Mark::KnownBug) => BugStatus::Known,
                _ => BugStatus::Open,
            };
        }
        Ok(entry)
    }
}

impl Account {
    async fn insert_bug(
        &self,
        transaction: &DatabaseTransaction,
        mut bug: Bug,
        conversation: Option<Id>,
        test_case: Option<Id>,
    ) -> Result<Id> {
        let secrets = self.redactor();
        bug.edit_texts(&|text| secrets.redact_in_place(text));
        let row = bug::ActiveModel {
            id: NotSet,
            project_id: Set(self.project),
            conversation_id: Set(conversation),
            test_case_id: Set(test_case),
            content: Set(serde_json::to_string(&bug)?),
            found_at: Set(now()),
            dismissed: Set(false),
        };
        Ok(row.insert(transaction).await?.id)
    }

    /// Lists a failure that a conversation has met, unless it is listed already. Until it is saved as a test, the entry
    /// is a part of that conversation and goes with it, so it needs no permit.
    pub async fn observe(&self, conversation: Id, bug: Bug) -> Result<Id> {
        let title = self.redactor().redact(&bug.title);
        let is_the_same = |known: &LedgerEntry| {
            known.status != BugStatus::Fixed
                && known.bug.title == title
                && signoff_project::origin_of(&known.bug.url) == signoff_project::origin_of(&bug.url)
        };
        if let Some(known) = self.records().bugs().await?.into_iter().find(is_the_same) {
            return Ok(known.id);
        }
        let writing = self.store.write().await?;
        let id = self.insert_bug(&writing.transaction, bug, Some(conversation), None).await?;
        writing.commit().await?;
        self.announce(Topic::Project);
        Ok(id)
    }

    /// Returns their screenshots, which nothing refers to any more.
    pub(crate) async fn forget_observations(&self, conversation: Id) -> Result<Vec<String>> {
        let writing = self.store.write().await?;
        let own = bug::Entity::find()
            .filter(bug::Column::ConversationId.eq(conversation))
            .filter(bug::Column::TestCaseId.is_null());
        let mut pictures = Vec::new();
        for row in own.all(&writing.transaction).await? {
            pictures.extend(
                serde_json::from_str::<Bug>(&row.content)?
                    .evidence
                    .steps
                    .into_iter()
                    .filter_map(|step| step.screenshot),
            );
            bug::Entity::delete_by_id(row.id).exec(&writing.transaction).await?;
        }
        writing.commit().await?;
        self.announce(Topic::Project);
        Ok(pictures)
    }
}

impl Draft {
    pub async fn file_bug(&mut self, bug: Bug, test_case: Id, _: &Permit) -> Result<Id> {
        let id = self.account.insert_bug(&self.writing.transaction, bug, None, Some(test_case)).await?;
        self.reversals.push(Reversal::RemoveBug { id });
        Ok(id)
    }

    pub async fn revise_bug(&mut self, id: Id, test_case: Option<Id>, dismissed: bool, _: &Permit) -> Result<()> {
        let before = self.records().bug_row(id).await?;
        self.set_bug(id, test_case, dismissed).await?;
        self.reversals.push(Reversal::RestoreBug { id, test_case: before.test_case_id });
        Ok(())
    }

    /// An entry that has been removed stays so.
    pub(crate) async fn set_bug(&self, id: Id, test_case: Option<Id>, dismissed: bool) -> Result<()> {
        let change = bug::ActiveModel { test_case_id: Set(test_case), dismissed: Set(dismissed), ..Default::default() };
        bug::Entity::update_many().filter(bug::Column::Id.eq(id)).set(change).exec(&self.writing.transaction).await?;
        Ok(())
    }
}
