//! Takes a newly known secret out of everything that was stored before.

use anyhow::Result;
use sea_orm::ActiveValue::NotSet;
use sea_orm::{
    ActiveModelTrait, ColumnTrait, Condition, DatabaseTransaction, EntityTrait, IntoActiveModel, Iterable, ModelTrait,
    QueryFilter, QuerySelect, QueryTrait,
};
use signoff_project::Secrets;
use signoff_protocol::{Bug, Entry, Event, Evidence, Id, TestContent, TestObject, Topic, edit_json_texts};

use crate::Account;
use crate::catalogue::record_columns;
use crate::draft::content_columns;
use crate::entities::{
    BATCH, audit, bug, conversation, object, record, result, run, setting, share, test_case, version,
};
use crate::library::{DOCUMENT, PROMPTS};
use crate::objects::{object_columns, read_object};
use crate::settings::CHECKPOINT;
use crate::undo::Reversal;

impl Account {
    /// Erases a secret from one conversation and its audit, or with none from the whole project.
    ///
    /// A secret that was only detected is a guess, and a guess must not rewrite saved tests.
    pub async fn erase(&self, secret: &str, conversation: Option<Id>) -> Result<()> {
        let secrets: Secrets =
            self.secrets().get(secret).map(|known| (secret.to_string(), known.clone())).into_iter().collect();
        let account = self.clone();
        // A task of its own, so that Stop cannot leave it half done.
        tokio::spawn(async move { account.erase_now(&secrets, conversation).await }).await?
    }

    async fn erase_now(&self, secrets: &Secrets, only: Option<Id>) -> Result<()> {
        let all = conversation::Entity::find().filter(conversation::Column::ProjectId.eq(self.project));
        let conversations = all
            .apply_if(only, |all, id| all.filter(conversation::Column::Id.eq(id)))
            .all(self.store.database())
            .await?;
        let mut pictures = Vec::new();
        for conversation in &conversations {
            let owner = self.store.account(conversation.user_id, self.project).await?;
            owner
                .log(conversation.id)
                .await?
                .revise(Event::Revised, |entries| pictures.extend(redact_entries(entries, secrets)))
                .await?;
        }
        let writing = self.store.write().await?;
        pictures.extend(self.erase_from_records(&writing.transaction, secrets, only).await?);
        writing.commit().await?;
        for name in pictures {
            self.store.delete_file(&name).await?;
        }
        self.store.empty_the_write_ahead_log().await?;
        Topic::ALL
            .into_iter()
            .for_each(|topic| self.store.announce(crate::Change::Topic { project: self.project, user: None, topic }));
        Ok(())
    }

    /// Returns the screenshots that may show the secret, which nothing refers to any more.
    async fn erase_from_records(
        &self,
        transaction: &DatabaseTransaction,
        secrets: &Secrets,
        only: Option<Id>,
    ) -> Result<Vec<String>> {
        let redact = |text: &mut String| secrets.redact_in_place(text);
        let in_json = |json: &mut String| -> Result<()> {
            let mut value = serde_json::from_str(json)?;
            edit_json_texts(&mut value, &redact);
            *json = value.to_string();
            Ok(())
        };
        let in_object = |object: &mut TestObject| {
            let before = object.clone();
            object.edit_texts(&redact);
            if *object != before {
                object.picture.clear();
            }
        };
        /// Writes back the rows that `$edit` changes.
        macro_rules! rewrite {
            ($entity:ident, $rows:expr, |$row:ident| $edit:block) => {
                let mut pages = $entity::Entity::find().filter($rows).cursor_by($entity::Column::Id);
                let mut after = 0;
                while let page @ [.., last] = &pages.after(after).first(BATCH as u64).all(transaction).await?[..] {
                    after = last.id;
                    for original in page {
                        let mut $row = original.clone();
                        $edit
                        if $row != *original {
                            $row.into_active_model().reset_all().update(transaction).await?;
                        }
                    }
                }
            };
        }
        let mut conversations = Vec::new();
        rewrite!(
            conversation,
            only.map_or(conversation::Column::ProjectId.eq(self.project), |id| conversation::Column::Id.eq(id)),
            |row| {
                conversations.push(row.id);
                redact(&mut row.title);
            }
        );
        rewrite!(share, share::Column::ConversationId.is_in(conversations), |row| {
            redact(&mut row.title);
        });
        rewrite!(
            audit,
            only.map_or(audit::Column::ProjectId.eq(self.project), |id| audit::Column::ConversationId.eq(id)),
            |row| {
                in_json(&mut row.input)?;
                redact(&mut row.result);
                let mut reversals: Vec<Reversal> = serde_json::from_str(&row.reversals)?;
                for reversal in reversals.iter_mut().filter(|_| only.is_none()) {
                    match reversal {
                        Reversal::RestoreRecord { content, .. } => edit_json_texts(content, &redact),
                        Reversal::RestoreObject(object) => in_object(object),
                        Reversal::RemoveObject { target, .. } => redact(target),
                        _ => {}
                    }
                }
                row.reversals = serde_json::to_string(&reversals)?;
            }
        );
        let mut pictures = Vec::new();
        rewrite!(
            bug,
            only.map_or(bug::Column::ProjectId.eq(self.project), |id| bug::Column::ConversationId.eq(id)),
            |row| {
                let mut bug: Bug = serde_json::from_str(&row.content)?;
                let before = bug.clone();
                bug.edit_texts(&redact);
                if bug != before {
                    pictures.extend(bug.evidence.steps.iter_mut().filter_map(|step| step.screenshot.take()));
                }
                row.content = serde_json::to_string(&bug)?;
            }
        );
        if only.is_some() {
            return Ok(pictures);
        }
        let named = |any: Condition, prefix| any.add(setting::Column::Name.starts_with(prefix));
        let with_texts = Condition::all()
            .add(setting::Column::ProjectId.eq(self.project))
            .add([CHECKPOINT, DOCUMENT, PROMPTS].into_iter().fold(Condition::any(), named));
        rewrite!(setting, with_texts, |row| {
            in_json(&mut row.value)?;
        });
        rewrite!(object, object::Column::ProjectId.eq(self.project), |row| {
            let mut object = read_object(&row)?;
            in_object(&mut object);
            row = merged(row, object_columns(object)?)?;
        });
        rewrite!(record, record::Column::ProjectId.eq(self.project), |row| {
            in_json(&mut row.content)?;
            [&mut row.name, &mut row.about].into_iter().for_each(redact);
            let columns = record_columns(&serde_json::from_str(&row.content)?, row.name.clone(), row.about.clone());
            row = merged(row, record::ActiveModel { updated_at: NotSet, ..columns })?;
        });
        rewrite!(run, run::Column::ProjectId.eq(self.project), |row| {
            redact(&mut row.name);
        });
        rewrite!(result, result::Column::ProjectId.eq(self.project), |row| {
            let mut evidence: Evidence = serde_json::from_str(&row.evidence)?;
            let before = evidence.clone();
            evidence.edit_texts(&redact);
            redact(&mut row.title);
            if evidence != before {
                pictures.extend(evidence.steps.iter_mut().filter_map(|step| step.screenshot.take()));
                row.evidence = serde_json::to_string(&evidence)?;
            }
        });
        let cases = test_case::Entity::find()
            .filter(test_case::Column::ProjectId.eq(self.project))
            .select_only()
            .column(test_case::Column::Id);
        rewrite!(version, version::Column::TestCaseId.in_subquery(cases.into_query()), |row| {
            let original: TestContent = serde_json::from_str(&row.content)?;
            let mut content = original.clone();
            content.edit_texts(&redact);
            if content != original {
                row.content = serde_json::to_string(&content)?;
                let current = test_case::Entity::update_many()
                    .filter(test_case::Column::Id.eq(row.test_case_id))
                    .filter(test_case::Column::Version.eq(row.version));
                current.set(content_columns(&content)).exec(transaction).await?;
            }
        });
        Ok(pictures)
    }
}

fn merged<M: ModelTrait>(mut row: M, changes: impl ActiveModelTrait<Entity = M::Entity>) -> Result<M> {
    for column in <M::Entity as EntityTrait>::Column::iter() {
        changes.get(column).into_value().map_or(Ok(()), |value| row.try_set(column, value))?;
    }
    Ok(row)
}

/// Returns the screenshots from the secret's first appearance on, which may show it and are taken out of the log.
fn redact_entries(entries: &mut [Entry], secrets: &Secrets) -> Vec<String> {
    let before = entries.to_vec();
    // A value may have been streamed in two pieces, so an answer is judged whole.
    for run in entries.chunk_by_mut(|a, b| matches!((&a.event, &b.event), (Event::Text(_), Event::Text(_)))) {
        let whole: String = run
            .iter()
            .filter_map(|entry| if let Event::Text(piece) = &entry.event { Some(piece.as_str()) } else { None })
            .collect();
        let mut redacted = secrets.redact(&whole);
        let was_split = redacted != whole;
        for entry in run {
            match &mut entry.event {
                Event::Text(piece) if was_split => *piece = std::mem::take(&mut redacted),
                event => event.edit_texts(&|text| secrets.redact_in_place(text)),
            }
        }
    }
    let first = entries.iter().zip(&before).position(|(now, before)| now != before).unwrap_or(entries.len());
    entries[first..].iter_mut().flat_map(|entry| entry.event.take_screenshots()).collect()
}
