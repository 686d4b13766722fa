//! Removes what has been kept for long enough.

use anyhow::Result;
use sea_orm::ActiveValue::Set;
use sea_orm::{ActiveModelTrait, ColumnTrait, EntityTrait, QueryFilter};
use signoff_protocol::{Evidence, Id, Rules};

use crate::entities::{result, setting};
use crate::results::DAY_MS;
use crate::{Store, now};

const DAYS_IN_THE_TRASH: i64 = 30;

impl Store {
    pub async fn apply_retention(&self) -> Result<()> {
        for row in
            setting::Entity::find().filter(setting::Column::Name.eq(crate::rules::RULES)).all(self.database()).await?
        {
            let days = i64::from(serde_json::from_str::<Rules>(&row.value)?.evidence_days);
            while days > 0 && self.trim_some_evidence(row.project_id, now() - days * DAY_MS).await? {}
        }
        let forgotten = format!(
            "SELECT b.id FROM builds b JOIN records r ON r.id = b.record_id WHERE r.trashed = TRUE AND r.updated_at < {}",
            now() - DAYS_IN_THE_TRASH * DAY_MS
        );
        for build in self.rows(forgotten).await? {
            self.delete_build(build).await?;
        }
        if self.is_shared() {
            self.change("DELETE FROM apalis.jobs WHERE status = 'Done'".into()).await?;
        }
        self.drop_what_was_staged_long_ago().await
    }

    /// Verdicts, steps and messages stay. Returns whether there was any.
    async fn trim_some_evidence(&self, project: Id, before: i64) -> Result<bool> {
        let writing = self.write().await?;
        let old = format!(
            "SELECT id, evidence FROM results WHERE project_id = {project} AND is_trimmed = FALSE AND started_at < {before} \
             AND verdict NOT IN ('queued', 'running') LIMIT 200"
        );
        let (rows, mut pictures) = (writing.rows::<(Id, String)>(old).await?, Vec::new());
        for (id, evidence) in &rows {
            let mut evidence =
                Evidence { requests: Vec::new(), page_errors: Vec::new(), ..serde_json::from_str(evidence)? };
            pictures.extend(evidence.steps.iter_mut().filter_map(|step| step.screenshot.take()));
            let evidence = Set(serde_json::to_string(&evidence)?);
            result::ActiveModel { id: Set(*id), evidence, is_trimmed: Set(true), ..Default::default() }
                .update(&writing.transaction)
                .await?;
        }
        writing.commit().await?;
        for name in pictures {
            self.delete_file(&name).await?;
        }
        Ok(!rows.is_empty())
    }
}
