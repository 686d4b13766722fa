//! When each schedule has fired.

use anyhow::Result;
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::sea_query::OnConflict;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder};
use signoff_project::Schedule;
use signoff_protocol::{Id, Kind, Stored, Timestamp};

use crate::entities::{firing, record};
use crate::{Account, Store, now};

impl Store {
    /// Every project's, each with who it runs as, and when it last fired or was changed.
    pub async fn schedules(&self) -> Result<Vec<(Account, Stored<Schedule>, Timestamp)>> {
        let rows = record::Entity::find()
            .filter(record::Column::Kind.eq(Kind::Schedule.name()))
            .filter(record::Column::Trashed.eq(false));
        let mut all = Vec::new();
        for row in rows.all(self.database()).await? {
            let last = firing::Entity::find()
                .filter(firing::Column::RecordId.eq(row.id))
                .order_by_desc(firing::Column::Due)
                .one(self.database())
                .await?;
            let since = last.map_or(0, |last| last.at.max(last.due)).max(row.updated_at);
            all.push((self.account(row.user_id, row.project_id).await?, crate::catalogue::stored(row)?, since));
        }
        Ok(all)
    }

    /// True for only one caller ever. It is stored before the run begins, so a crash loses a run and never doubles one.
    pub async fn claim_firing(&self, schedule: Id, due: Timestamp) -> Result<bool> {
        let writing = self.write().await?;
        let row = firing::ActiveModel { id: NotSet, record_id: Set(schedule), due: Set(due), at: Set(now()) };
        let once = OnConflict::columns([firing::Column::RecordId, firing::Column::Due]).do_nothing().to_owned();
        let inserted =
            firing::Entity::insert(row).on_conflict(once).exec_without_returning(&writing.transaction).await?;
        writing.commit().await.map(|()| inserted == 1)
    }
}
