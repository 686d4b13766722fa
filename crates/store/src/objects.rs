//! The object repository.

use anyhow::{Context, Result};
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::sea_query::OnConflict;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select};
use signoff_gate::Permit;
use signoff_project::{Repository, page_of};
use signoff_protocol::{Paged, TestObject};

use crate::entities::contains_every_word;
use crate::entities::object::{self, Column};
use crate::undo::Reversal;
use crate::{Draft, Records};

pub(crate) fn read_object(row: &object::Model) -> Result<TestObject> {
    Ok(TestObject { picture: row.picture.clone(), ..serde_json::from_str(&row.content)? })
}

pub(crate) fn object_columns(mut object: TestObject) -> Result<object::ActiveModel> {
    Ok(object::ActiveModel {
        picture: Set(std::mem::take(&mut object.picture)),
        page: Set(page_of(&object.page)),
        words: Set([&object.page, &object.target, &object.stands_for, &object.now_called, &object.signals.name]
            .map(|text| text.to_lowercase())
            .join("\n")),
        content: Set(serde_json::to_string(&object)?),
        target: Set(object.target),
        ..Default::default()
    })
}

impl Records<'_> {
    fn object_rows(&self) -> Select<object::Entity> {
        object::Entity::find()
            .filter(Column::ProjectId.eq(self.project))
            .order_by_asc(Column::Page)
            .order_by_asc(Column::Target)
    }

    async fn with_pictures(&self, rows: Select<object::Entity>) -> Result<Vec<TestObject>> {
        rows.all(&self.database).await?.iter().map(read_object).collect()
    }

    /// For these targets on any page, or with none for all. It has no pictures.
    pub async fn repository(&self, targets: Option<Vec<String>>) -> Result<Repository> {
        let rows = self.object_rows().apply_if(targets, |rows, targets| rows.filter(Column::Target.is_in(targets)));
        let contents: Vec<String> = rows.select_only().column(Column::Content).into_tuple().all(&self.database).await?;
        contents.iter().map(|content| Ok(serde_json::from_str::<TestObject>(content)?)).collect()
    }

    pub(crate) async fn objects_for(&self, targets: Vec<String>) -> Result<Vec<TestObject>> {
        self.with_pictures(self.object_rows().filter(Column::Target.is_in(targets))).await
    }

    pub async fn object(&self, page: &str, target: &str) -> Result<Option<TestObject>> {
        Ok(self
            .with_pictures(self.object_rows().filter(Column::Page.eq(page_of(page))).filter(Column::Target.eq(target)))
            .await?
            .pop())
    }

    /// By their pages.
    pub async fn find_objects(&self, query: &str, page: usize) -> Result<Paged<TestObject>> {
        let (offset, limit) = Paged::<()>::window(page);
        Ok(Paged::of(
            self.with_pictures(
                self.object_rows().filter(contains_every_word(Column::Words, query)).offset(offset).limit(limit),
            )
            .await?,
        ))
    }
}

impl Draft {
    /// For elements that were recorded. Each is merged with the entry for its target and page, if there is one.
    pub async fn put_objects(&mut self, objects: &[TestObject], _: &Permit) -> Result<()> {
        for object in objects {
            let mut merged: Repository =
                self.records().object(&object.page, &object.target).await?.into_iter().collect();
            // Another test may rightly mean another element by the same words. After a healing, the old one is gone.
            if object.now_called.is_empty() {
                merged.note(object.clone())
            } else {
                merged.extend([object.clone()])
            }
            self.revise_object(merged.objects().next().unwrap_or(object).clone(), true).await?;
        }
        Ok(())
    }

    /// It takes the place of the entry for its target and page.
    pub async fn set_object(&mut self, object: TestObject, _: &Permit) -> Result<()> {
        self.revise_object(object, false).await
    }

    pub async fn delete_object(&mut self, page: &str, target: &str, _: &Permit) -> Result<()> {
        let before = self.records().object(page, target).await?.context("There is no such object.")?;
        self.drop_object(page, target).await.map(|()| self.reversals.push(Reversal::RestoreObject(before.into())))
    }

    async fn revise_object(&mut self, mut object: TestObject, unless_used: bool) -> Result<()> {
        let secrets = self.account.redactor();
        object.edit_texts(&|text| secrets.redact_in_place(text));
        self.reversals.push(match self.records().object(&object.page, &object.target).await? {
            Some(before) if before == object => return Ok(()),
            Some(before) => Reversal::RestoreObject(before.into()),
            None => Reversal::RemoveObject { page: object.page.clone(), target: object.target.clone(), unless_used },
        });
        self.store_object(object).await
    }

    pub(crate) async fn store_object(&self, object: TestObject) -> Result<()> {
        let row = object::ActiveModel {
            id: NotSet,
            project_id: Set(self.account.project),
            user_id: Set(self.account.user),
            ..object_columns(object)?
        };
        let replacing = OnConflict::columns([Column::ProjectId, Column::Page, Column::Target])
            .update_columns([Column::Words, Column::Content, Column::Picture])
            .to_owned();
        object::Entity::insert(row).on_conflict(replacing).exec_without_returning(&self.writing.transaction).await?;
        Ok(())
    }

    pub(crate) async fn drop_object(&self, page: &str, target: &str) -> Result<()> {
        let own = object::Entity::delete_many().filter(Column::ProjectId.eq(self.account.project));
        own.filter(Column::Page.eq(page_of(page)))
            .filter(Column::Target.eq(target))
            .exec(&self.writing.transaction)
            .await?;
        Ok(())
    }
}
