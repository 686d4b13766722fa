//! Takes approved writes back.

use anyhow::{Context, Result, ensure};
use sea_orm::ActiveValue::Set;
use sea_orm::{ActiveModelTrait, ColumnTrait, EntityTrait, QueryFilter, QueryOrder};
use serde::{Deserialize, Serialize};
use signoff_gate::{Journal, Permit};
use signoff_protocol::{Event, Id, Seq, TestContent, Topic};

use crate::draft::content_columns;
use crate::entities::{audit, bug, object, suite, test_case};
use crate::{Draft, Log, now};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reversal {
    RemoveTestCase {
        id: Id,
    },
    /// Puts back `version`, which is possible only while the next one is the latest.
    RestoreTestCase {
        id: Id,
        version: i64,
        suite: Id,
        trashed: bool,
        content: TestContent,
    },
    /// A suite that was made only to hold a test case stays if others have joined it.
    RemoveSuite {
        id: Id,
        was_asked_for: bool,
    },
    RemoveBug {
        id: Id,
    },
    RestoreBug {
        id: Id,
        test_case: Option<Id>,
    },
    RemoveObject {
        id: Id,
    },
    RestoreObject {
        id: Id,
        signals: String,
    },
}

impl Log {
    /// Undoes all of the calls or none, the latest first.
    pub async fn undo(&self, calls: &[Seq], _: Permit) -> Result<()> {
        let draft = self.begin().await?;
        let transaction = &draft.writing.transaction;
        let rows = audit::Entity::find()
            .filter(audit::Column::ConversationId.eq(self.conversation()))
            .filter(audit::Column::Call.is_in(calls.to_vec()));
        let rows =
            rows.filter(audit::Column::Undone.eq(false)).order_by_desc(audit::Column::Id).all(transaction).await?;
        ensure!(
            calls.iter().all(|call| rows.iter().any(|row| row.call == *call)),
            "That has been undone already, or cannot be undone."
        );
        for row in rows {
            for reversal in serde_json::from_str::<Vec<Reversal>>(&row.reversals)?.into_iter().rev() {
                reverse(&draft, reversal).await.context("Nothing was undone")?;
            }
            audit::ActiveModel { id: Set(row.id), undone: Set(true), ..Default::default() }.update(transaction).await?;
            self.account.audit_undo(transaction, &row).await?;
        }
        self.store_events(draft.writing, vec![Event::Undone { calls: calls.to_vec() }], Vec::new()).await?;
        self.account.announce(Topic::Project);
        Ok(())
    }
}

async fn reverse(draft: &Draft, reversal: Reversal) -> Result<()> {
    let (records, transaction) = (draft.records(), &draft.writing.transaction);
    match reversal {
        Reversal::RemoveTestCase { id } => {
            let row = records.case_row(id).await?;
            ensure!(row.version == 1, "\"{}\" has been changed since.", row.title);
            ensure!(
                records.result_count(id).await? == 0,
                "\"{}\" has been run since, and its results refer to it. Delete it instead.",
                row.title
            );
            if let Some(user) = records.tests_that_run(id).await?.first() {
                anyhow::bail!("\"{}\" has come to run \"{}\" since.", user.content.title, row.title);
            }
            test_case::Entity::delete_by_id(id).exec(transaction).await?;
        }
        Reversal::RestoreTestCase { id, version, suite, trashed, content } => {
            let row = records.case_row(id).await?;
            ensure!(row.version == version + 1, "\"{}\" has been changed since.", row.title);
            ensure!(
                records.suites().await?.iter().any(|known| known.id == suite),
                "the suite that \"{}\" was in is gone.",
                row.title
            );
            let columns = content_columns(&content)?;
            let row = test_case::ActiveModel {
                id: Set(id),
                version: Set(version),
                suite_id: Set(suite),
                trashed: Set(trashed),
                updated_at: Set(now()),
                ..columns
            };
            row.update(transaction).await?;
        }
        Reversal::RemoveSuite { id, was_asked_for } => {
            if let Some(member) =
                test_case::Entity::find().filter(test_case::Column::SuiteId.eq(id)).one(transaction).await?
            {
                ensure!(!was_asked_for, "\"{}\" has been put into that suite since.", member.title);
                return Ok(());
            }
            suite::Entity::delete_by_id(id).exec(transaction).await?;
        }
        Reversal::RemoveBug { id } => {
            bug::Entity::delete_by_id(id).exec(transaction).await?;
        }
        Reversal::RestoreBug { id, test_case } => draft.set_bug(id, test_case, false).await?,
        Reversal::RestoreObject { id, signals } => draft.set_signals(id, signals).await?,
        Reversal::RemoveObject { id } => {
            // It stays if a test other than the one being undone has come to use it.
            let Some(row) = object::Entity::find_by_id(id).one(transaction).await? else { return Ok(()) };
            if records.find_test_cases(&row.target, false, Some(1)).await?.is_empty() {
                object::Entity::delete_by_id(id).exec(transaction).await?;
            }
        }
    }
    Ok(())
}
