//! The records other than test cases, and their links to test cases.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::{ActiveModelTrait, ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select};
use serde::de::DeserializeOwned;
use serde_json::Value;
use signoff_gate::Permit;
use signoff_project::{Content, Schedule, checked_record};
use signoff_protocol::api::ListRecords;
use signoff_protocol::{Id, Kind, Link, Listed, Paged, Record, RecordPage, Standing, Stored};

use crate::entities::{BATCH, as_lines, contains, contains_every_word, link, listed, record};
use crate::undo::Reversal;
use crate::{Draft, Records, now};

const LARGEST: usize = 5 << 20;
/// Of a record's text, so much is searched.
const MOST_WORDS: usize = 4000;

pub(crate) fn stored<T: DeserializeOwned>(row: record::Model) -> Result<Stored<T>> {
    let kind = Kind::named(&row.kind).context("That record was made by a newer Signoff.")?;
    Ok(Stored {
        id: row.id,
        kind,
        name: row.name,
        version: row.version,
        updated_at: row.updated_at,
        content: serde_json::from_str(&row.content)?,
    })
}

/// `content` has been checked.
pub(crate) fn record_columns(content: &Value, name: String, about: String) -> record::ActiveModel {
    let texts = content
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| *key != "webhook")
        .map(|(_, value)| signoff_protocol::input_as_text(value));
    let words = [name.clone()].into_iter().chain(texts).collect::<Vec<_>>().join("\n").to_lowercase();
    record::ActiveModel {
        name_key: Set(name.to_lowercase()),
        name: Set(name),
        about: Set(about[..about.floor_char_boundary(300)].into()),
        milestones: Set(as_lines(["sprint", "release"].iter().filter_map(|key| content[key].as_str()))),
        words: Set(words[..words.floor_char_boundary(MOST_WORDS)].into()),
        content: Set(content.to_string()),
        updated_at: Set(now()),
        ..Default::default()
    }
}

impl Records<'_> {
    fn of_kind(&self, kind: Kind, trashed: bool) -> Select<record::Entity> {
        record::Entity::find()
            .filter(record::Column::Kind.eq(kind.name()))
            .filter(record::Column::ProjectId.eq(self.project))
            .filter(record::Column::Trashed.eq(trashed))
    }

    pub(crate) async fn record_row(&self, id: Id) -> Result<record::Model> {
        let row = record::Entity::find_by_id(id)
            .filter(record::Column::ProjectId.eq(self.project))
            .one(&self.database)
            .await?;
        row.with_context(|| format!("There is no record {id}."))
    }

    /// The record, and whether it is in the trash.
    pub async fn record_anywhere(&self, id: Id) -> Result<(Stored, bool)> {
        let row = self.record_row(id).await?;
        Ok((stored(row.clone())?, row.trashed))
    }

    pub async fn get<T: Content>(&self, id: Id) -> Result<Stored<T>> {
        let row = self.of_kind(T::KIND, false).filter(record::Column::Id.eq(id)).one(&self.database).await?;
        stored(row.with_context(|| format!("There is no {} with the id {id}.", T::KIND.noun()))?)
    }

    pub async fn named_of<T: DeserializeOwned>(&self, kind: Kind, name: &str) -> Result<Option<Stored<T>>> {
        let key = name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        self.of_kind(kind, false)
            .filter(record::Column::NameKey.eq(key))
            .one(&self.database)
            .await?
            .map(stored)
            .transpose()
    }

    pub async fn named<T: Content>(&self, name: &str) -> Result<Option<Stored<T>>> {
        self.named_of(T::KIND, name).await
    }

    pub async fn existing<T: Content>(&self, name: &str) -> Result<Stored<T>> {
        self.named(name).await?.with_context(|| format!("There is no {} called \"{name}\".", T::KIND.noun()))
    }

    /// Oldest first.
    pub async fn all_of<T: DeserializeOwned>(&self, kind: Kind) -> Result<Vec<Stored<T>>> {
        self.of_kind(kind, false)
            .order_by_asc(record::Column::Id)
            .all(&self.database)
            .await?
            .into_iter()
            .map(stored)
            .collect()
    }

    pub async fn all<T: Content>(&self) -> Result<Vec<Stored<T>>> {
        self.all_of(T::KIND).await
    }

    pub async fn names(&self, kind: Kind) -> Result<Vec<(Id, String)>> {
        let rows = self.of_kind(kind, false).order_by_asc(record::Column::NameKey).select_only();
        Ok(rows.columns([record::Column::Id, record::Column::Name]).into_tuple().all(&self.database).await?)
    }

    /// The newest first.
    pub async fn list(
        &self,
        ListRecords { kind, query, within, trashed, page }: &ListRecords,
    ) -> Result<Paged<Listed>> {
        let (offset, limit) = Paged::<Id>::window(*page);
        let found = self
            .of_kind(*kind, *trashed)
            .filter(contains_every_word(record::Column::Words, query))
            .apply_if(Some(&**within).filter(|name| !name.is_empty()), |found, name| {
                found.filter(contains(record::Column::Milestones, &as_lines([name])))
            });
        Ok(Paged::of(self.as_listed(found.order_by_desc(record::Column::Id).offset(offset).limit(limit)).await?))
    }

    async fn as_listed(&self, rows: Select<record::Entity>) -> Result<Vec<Listed>> {
        let rows = rows.select_only().columns([record::Column::Id, record::Column::Name, record::Column::About]);
        let rows: Vec<(Id, String, String)> = rows.into_tuple().all(&self.database).await?;
        let mut standings =
            self.standings_of(&listed(&Vec::from_iter(rows.iter().map(|row| row.0).chain([0])))).await?;
        Ok(rows
            .into_iter()
            .map(|(id, name, about)| Listed { id, name, about, tests: standings.remove(&id).unwrap_or_default() })
            .collect())
    }

    /// `records` is SQL for their ids.
    pub(crate) async fn standings_of(&self, records: &str) -> Result<HashMap<Id, Standing>> {
        let count = |word: &str| format!("COUNT(CASE WHEN c.standing = '{word}' THEN 1 END)");
        let rows: Vec<(Id, i64, i64, i64)> = self
            .rows(format!(
                "SELECT l.record_id, {}, {}, COUNT(*) FROM links l CROSS JOIN test_cases c \
             WHERE l.record_id IN ({records}) AND c.id = l.test_case_id AND c.trashed = FALSE GROUP BY l.record_id",
                count("passed"),
                count("failed")
            ))
            .await?;
        let standing = |(id, passed, failed, all): (Id, i64, i64, i64)| {
            (id, Standing { passed: passed as u64, failed: failed as u64, not_run: (all - passed - failed) as u64 })
        };
        Ok(rows.into_iter().map(standing).collect())
    }

    pub async fn record_page(&self, id: Id) -> Result<RecordPage> {
        let (record, is_trashed) = self.record_anywhere(id).await?;
        ensure!(!is_trashed, "\"{}\" is in the trash.", record.name);
        let next_times = match record.kind {
            Kind::Schedule => Some(self.get::<Schedule>(id).await?.content)
                .filter(|schedule| !schedule.paused)
                .map(|schedule| schedule.next_times(now(), 5))
                .transpose()?,
            _ => None,
        };
        let listed = self.as_listed(record::Entity::find_by_id(id)).await?.pop().context("the record vanished")?;
        Ok(RecordPage { record, listed, next_times: next_times.unwrap_or_default() })
    }

    /// In their order, with those in the trash.
    pub async fn linked(&self, record: Id) -> Result<Vec<Id>> {
        self.rows(format!("SELECT test_case_id FROM links WHERE record_id = {record} ORDER BY position")).await
    }

    /// Those of `cases` that are linked to the record, each with its position. The `+ 0` keeps the database from going
    /// through all of a large suite to find one.
    pub async fn positions(&self, record: Id, cases: &[Id]) -> Result<Vec<(Id, i64)>> {
        let mut found = Vec::new();
        for batch in cases.chunks(BATCH).map(listed) {
            found.extend(self.rows::<(Id, i64)>(format!("SELECT test_case_id, position FROM links WHERE test_case_id IN ({batch}) AND record_id + 0 = {record}")).await?);
        }
        Ok(found)
    }

    /// A test case's requirements and defects.
    pub async fn links_of(&self, test_case: Id) -> Result<Vec<Link>> {
        let rows: Vec<(Id, String, String, String)> = self.rows(format!(
            "SELECT r.id, r.kind, r.name, r.about FROM links l CROSS JOIN records r \
             WHERE l.test_case_id = {test_case} AND r.id = l.record_id AND r.kind <> 'suite' AND r.trashed = FALSE ORDER BY r.id")).await?;
        let link = |(id, kind, name, about): (Id, String, String, String)| {
            Some(Link {
                label: format!("{name} {about}").trim().into(),
                record: Record::Stored(Kind::named(&kind)?, id),
            })
        };
        Ok(rows.into_iter().filter_map(link).collect())
    }

    pub async fn ensure_the_name_is_free(&self, kind: Kind, name: &str, own: Option<Id>) -> Result<()> {
        let taken = self.named_of::<serde::de::IgnoredAny>(kind, name).await?.filter(|other| Some(other.id) != own);
        taken.map_or(Ok(()), |other| {
            anyhow::bail!("There is {} called \"{}\" already.", signoff_protocol::with_article(kind.noun()), other.name)
        })
    }
}

impl Draft {
    async fn columns_for(&self, kind: Kind, content: Value, own: Option<Id>) -> Result<record::ActiveModel> {
        let (content, name, about) = checked_record(kind, self.account.without_secrets(&content)?)?;
        ensure!(content.to_string().len() <= LARGEST, "A {} is at most {} MB.", kind.noun(), LARGEST >> 20);
        self.records().ensure_the_name_is_free(kind, &name, own).await?;
        Ok(record_columns(&content, name, about))
    }

    /// `was_asked_for` is false for one that is made only because another record needs it.
    pub async fn create_record(&mut self, kind: Kind, content: Value, was_asked_for: bool, _: &Permit) -> Result<Id> {
        let (project_id, user_id) = (Set(self.account.project), Set(self.account.user));
        let row = record::ActiveModel {
            project_id,
            user_id,
            kind: Set(kind.name().into()),
            trashed: Set(false),
            version: Set(1),
            ..self.columns_for(kind, content, None).await?
        };
        let id = row.insert(&self.writing.transaction).await?.id;
        self.reversals.push(Reversal::RemoveRecord { id, was_asked_for });
        Ok(id)
    }

    pub async fn update_record(&mut self, id: Id, content: Value, permit: &Permit) -> Result<()> {
        self.revise_record(id, Some(content), false, permit).await
    }

    pub async fn set_record_trashed(&mut self, id: Id, trashed: bool, permit: &Permit) -> Result<()> {
        self.revise_record(id, None, trashed, permit).await
    }

    async fn revise_record(&mut self, id: Id, content: Option<Value>, trashed: bool, _: &Permit) -> Result<()> {
        let (before, was_trashed) = self.records().record_anywhere(id).await?;
        self.set_record(id, before.version + 1, content.unwrap_or(before.content.clone()), trashed).await?;
        self.reversals.push(Reversal::RestoreRecord {
            id,
            version: before.version,
            trashed: was_trashed,
            content: before.content,
        });
        Ok(())
    }

    /// Whoever changes a schedule is who it runs as from then on.
    pub(crate) async fn set_record(&self, id: Id, version: i64, content: Value, trashed: bool) -> Result<()> {
        let kind = self.records().record_anywhere(id).await?.0.kind;
        let columns = self.columns_for(kind, content, Some(id)).await?;
        record::ActiveModel {
            id: Set(id),
            user_id: Set(self.account.user),
            version: Set(version),
            trashed: Set(trashed),
            ..columns
        }
        .update(&self.writing.transaction)
        .await?;
        Ok(())
    }

    /// They go to the end. One that is linked already stays where it is.
    pub async fn link(&mut self, record: Id, cases: &[Id], _: &Permit) -> Result<()> {
        let mut known: HashSet<Id> =
            self.records().positions(record, cases).await?.into_iter().map(|(id, _)| id).collect();
        let last: Vec<Option<i64>> =
            self.records().rows(format!("SELECT MAX(position) FROM links WHERE record_id = {record}")).await?;
        let new: Vec<(Id, i64)> = cases
            .iter()
            .copied()
            .filter(|id| known.insert(*id))
            .zip(last.into_iter().flatten().sum::<i64>() + 1..)
            .collect();
        self.insert_links(record, &new).await?;
        self.reversals.extend(
            (!new.is_empty()).then(|| Reversal::Unlink { record, cases: new.into_iter().map(|(id, _)| id).collect() }),
        );
        Ok(())
    }

    pub async fn unlink(&mut self, record: Id, cases: &[Id], _: &Permit) -> Result<()> {
        let positions = self.records().positions(record, cases).await?;
        self.delete_links(record, cases).await?;
        self.reversals.push(Reversal::Relink { record, positions });
        Ok(())
    }

    /// Those of `cases` that are linked take each other's positions, so that they are in this order.
    pub async fn reorder(&mut self, record: Id, cases: &[Id], _: &Permit) -> Result<()> {
        let before = self.records().positions(record, cases).await?;
        let (mut linked, mut positions): (HashSet<Id>, Vec<i64>) = before.iter().copied().unzip();
        positions.sort_unstable();
        self.delete_links(record, cases).await?;
        self.insert_links(record, &Vec::from_iter(cases.iter().copied().filter(|id| linked.remove(id)).zip(positions)))
            .await?;
        self.reversals.push(Reversal::Relink { record, positions: before });
        Ok(())
    }

    pub(crate) async fn insert_links(&self, record: Id, positions: &[(Id, i64)]) -> Result<()> {
        let row = |(case, position): &(Id, i64)| link::ActiveModel {
            id: NotSet,
            record_id: Set(record),
            test_case_id: Set(*case),
            position: Set(*position),
        };
        for batch in positions.chunks(BATCH) {
            link::Entity::insert_many(batch.iter().map(row)).exec_without_returning(&self.writing.transaction).await?;
        }
        Ok(())
    }

    pub(crate) async fn delete_links(&self, record: Id, cases: &[Id]) -> Result<()> {
        for batch in cases.chunks(BATCH).map(listed) {
            self.writing
                .execute(format!("DELETE FROM links WHERE test_case_id IN ({batch}) AND record_id + 0 = {record}"))
                .await?;
        }
        Ok(())
    }
}
