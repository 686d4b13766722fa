//! Takes approved writes back.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use sea_orm::ActiveValue::Set;
use sea_orm::{ActiveModelTrait, ColumnTrait, EntityTrait, QueryFilter, QueryOrder};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use signoff_gate::{Journal, Permit};
use signoff_project::Test;
use signoff_protocol::{CaseFilter, Environment, Event, Id, Seq, TestObject, Topic};

use crate::draft::content_columns;
use crate::entities::{BATCH, audit, bug, listed, record, test_case};
use crate::{Draft, Log};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reversal {
    RemoveTestCases {
        ids: Vec<Id>,
    },
    /// Possible only while it is the latest.
    RemoveVersion {
        id: Id,
        version: i64,
    },
    SetTrashed {
        id: Id,
        trashed: bool,
    },
    /// One that was made only because another record needed it stays if it has come into use.
    RemoveRecord {
        id: Id,
        was_asked_for: bool,
    },
    RestoreRecord {
        id: Id,
        version: i64,
        trashed: bool,
        content: Value,
    },
    Unlink {
        record: Id,
        cases: Vec<Id>,
    },
    Relink {
        record: Id,
        positions: Vec<(Id, i64)>,
    },
    RemoveBug {
        id: Id,
    },
    RestoreBug {
        id: Id,
        test_case: Option<Id>,
    },
    /// With `unless_used`, it stays if a test other than the one being undone has come to use it.
    RemoveObject {
        page: String,
        target: String,
        unless_used: bool,
    },
    RestoreObject(Box<TestObject>),
    RestoreEnvironment {
        name: String,
        before: Option<Box<Environment>>,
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
        draft.keep_ids_used().await?;
        let mut removed = Vec::new();
        for row in rows {
            for reversal in serde_json::from_str::<Vec<Reversal>>(&row.reversals)?.into_iter().rev() {
                reverse(&draft, reversal, &mut removed).await.context("Nothing was undone")?;
            }
            audit::ActiveModel { id: Set(row.id), undone: Set(true), ..Default::default() }.update(transaction).await?;
            self.account.audit_undo(transaction, &row).await?;
        }
        // Only now is it known whether its users were taken back with it.
        for record::Model { kind, name, .. } in removed {
            if let Some(user) = draft.records().users_of(&kind, &name).await?.first() {
                bail!("Nothing was undone: {user} has come to use \"{name}\" since.");
            }
        }
        self.store_events(draft.writing, vec![Event::Undone { calls: calls.to_vec() }], Vec::new()).await?;
        [Topic::Project, Topic::Settings].into_iter().for_each(|topic| self.account.announce(topic));
        Ok(())
    }
}

async fn reverse(draft: &Draft, reversal: Reversal, removed: &mut Vec<record::Model>) -> Result<()> {
    let (records, transaction) = (draft.records(), &draft.writing.transaction);
    match reversal {
        Reversal::RemoveTestCases { ids } => remove_test_cases(draft, &ids).await?,
        Reversal::RemoveVersion { id, version } => {
            let row = records.case_row(id).await?;
            ensure!(row.version == version, "\"{}\" has been changed since.", row.title);
            draft
                .writing
                .execute(format!("DELETE FROM versions WHERE test_case_id = {id} AND version = {version}"))
                .await?;
            let before = records.versions(id).await?.into_iter().next().context("its earlier version is gone.")?;
            test_case::ActiveModel { id: Set(id), version: Set(before.version), ..content_columns(&before.content) }
                .update(transaction)
                .await?;
        }
        Reversal::SetTrashed { id, trashed } => draft.flip_trashed(id, trashed).await?,
        Reversal::RemoveRecord { id, was_asked_for } => {
            let row = records.record_row(id).await?;
            let has_builds =
                !records.rows::<Id>(format!("SELECT id FROM builds WHERE record_id = {id}")).await?.is_empty();
            ensure!(!has_builds, "\"{}\" has been given a build since. Delete it instead.", row.name);
            let stays = !was_asked_for && !records.users_of(&row.kind, &row.name).await?.is_empty();
            match records.linked(id).await?.first() {
                None if row.version == 1 && !stays => {
                    record::Entity::delete_by_id(id).exec(transaction).await?;
                    removed.push(row);
                }
                _ if !was_asked_for => {}
                Some(case) => {
                    bail!("\"{}\" has been put into that {} since.", records.case_row(*case).await?.title, row.kind)
                }
                None => bail!("\"{}\" has been changed since.", row.name),
            }
        }
        Reversal::RestoreRecord { id, version, trashed, content } => {
            let row = records.record_row(id).await?;
            ensure!(row.version == version + 1, "\"{}\" has been changed since.", row.name);
            draft.set_record(id, version, content, trashed).await?;
        }
        Reversal::Unlink { record, cases } => draft.delete_links(record, &cases).await?,
        Reversal::Relink { record, positions } => {
            draft.delete_links(record, &Vec::from_iter(positions.iter().map(|(id, _)| *id))).await?;
            draft.insert_links(record, &positions).await.context("one of the records that were linked is gone")?;
        }
        Reversal::RemoveBug { id } => _ = bug::Entity::delete_by_id(id).exec(transaction).await?,
        Reversal::RestoreBug { id, test_case } => draft.set_bug(id, test_case, false).await?,
        Reversal::RestoreObject(object) => draft.store_object(*object).await?,
        Reversal::RemoveObject { page, target, unless_used } => {
            if !unless_used
                || records
                    .test_case_ids(&CaseFilter { holding: target.clone(), ..CaseFilter::default() })
                    .await?
                    .is_empty()
            {
                draft.drop_object(&page, &target).await?;
            }
        }
        Reversal::RestoreEnvironment { name, before } => draft.set_environment(&name, before.as_deref()).await?,
    }
    Ok(())
}

async fn remove_test_cases(draft: &Draft, ids: &[Id]) -> Result<()> {
    let (records, mut titles) = (draft.records(), HashSet::new());
    for batch in ids.chunks(BATCH).map(listed) {
        let rows = format!(
            "SELECT title, version, trashed, EXISTS (SELECT 1 FROM results WHERE test_case_id = c.id) FROM test_cases c WHERE id IN ({batch})"
        );
        for (title, version, is_trashed, has_run) in records.rows::<(String, i64, bool, bool)>(rows).await? {
            ensure!(version == 1 && !is_trashed, "\"{title}\" has been changed since.");
            ensure!(!has_run, "\"{title}\" has been run since, and its results refer to it. Delete it instead.");
            titles.insert(title.to_lowercase());
        }
        draft.writing.execute(format!("DELETE FROM test_cases WHERE id IN ({batch})")).await?;
    }
    for user in records.reusing_tests().await? {
        for title in Test::stored(user.content.clone())
            .titles_run()
            .into_iter()
            .filter(|title| titles.contains(&title.to_lowercase()))
        {
            ensure!(
                !records.test_cases_titled(&title).await?.is_empty(),
                "\"{}\" has come to run \"{title}\" since.",
                user.content.title
            );
        }
    }
    Ok(())
}
