//! The object repository.

use anyhow::Result;
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::{ActiveModelTrait, ColumnTrait, EntityTrait, QueryFilter, QueryOrder};
use serde::{Deserialize, Serialize};
use signoff_gate::Permit;
use signoff_project::{Repository, page_of};
use signoff_protocol::{Id, Signals, TestObject};

use crate::entities::object;
use crate::undo::Reversal;
use crate::{Draft, Records};

/// The `signals` column.
#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(default)]
    now_called: String,
    #[serde(flatten)]
    signals: Signals,
}

fn read(row: &object::Model) -> Result<TestObject> {
    let Stored { now_called, signals } = serde_json::from_str(&row.signals)?;
    Ok(TestObject { page: row.page.clone(), target: row.target.clone(), now_called, signals })
}

impl Records<'_> {
    /// For these targets on any page, or with none for all.
    async fn object_rows(&self, targets: Option<Vec<String>>) -> Result<Vec<object::Model>> {
        let mut rows = object::Entity::find().filter(object::Column::ProjectId.eq(self.project));
        if let Some(targets) = targets {
            rows = rows.filter(object::Column::Target.is_in(targets));
        }
        Ok(rows.order_by_asc(object::Column::Id).all(&self.database).await?)
    }

    pub async fn repository(&self, targets: Option<Vec<String>>) -> Result<Repository> {
        self.object_rows(targets).await?.iter().map(read).collect()
    }
}

impl Draft {
    /// Each takes the place of the entry for its target and page, if there is one.
    pub async fn put_objects(&mut self, objects: &[TestObject], _: &Permit) -> Result<()> {
        for object in objects {
            let rows = self.records().object_rows(Some(vec![object.target.clone()])).await?;
            let row = rows.into_iter().rfind(|row| page_of(&row.page) == page_of(&object.page));
            let mut merged: Repository = row.iter().map(read).collect::<Result<_>>()?;
            // Another test may rightly mean another element by the same words. After a healing, the old one is gone.
            if object.now_called.is_empty() {
                merged.note(object.clone())
            } else {
                merged.extend([object.clone()])
            }
            let TestObject { page, target, now_called, signals } = merged.objects().next().unwrap_or(object).clone();
            let stored = serde_json::to_string(&Stored { now_called, signals })?;
            match row {
                Some(row) if row.signals == stored => {}
                Some(row) => {
                    self.set_signals(row.id, stored).await?;
                    self.reversals.push(Reversal::RestoreObject { id: row.id, signals: row.signals });
                }
                None => {
                    let (project_id, user_id) = (Set(self.account.project), Set(self.account.user));
                    let row = object::ActiveModel {
                        id: NotSet,
                        project_id,
                        user_id,
                        page: Set(page),
                        target: Set(target),
                        signals: Set(stored),
                    };
                    self.reversals.push(Reversal::RemoveObject { id: row.insert(&self.writing.transaction).await?.id });
                }
            }
        }
        Ok(())
    }

    /// An entry that has been removed stays so.
    pub(crate) async fn set_signals(&self, id: Id, signals: String) -> Result<()> {
        let change = object::Entity::update_many().filter(object::Column::Id.eq(id));
        change
            .set(object::ActiveModel { signals: Set(signals), ..Default::default() })
            .exec(&self.writing.transaction)
            .await?;
        Ok(())
    }
}
