//! `accept_healing`

use anyhow::{Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{Permit, WriteTool};
use signoff_protocol::{Field, Healing, Id, Outcome, Preview, Record, TestObject, Verdict};
use signoff_store::Draft;

use crate::{Workbench, counted, declare};

/// Record the elements that a healed result found, so that later runs pass without healing.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct AcceptHealing {
    result: Id,
}

declare!(AcceptHealing, "accept_healing", "Accept healing", Write);

impl AcceptHealing {
    /// The test's title, and the healings that the repository has not moved on from.
    async fn open_healings(&self, project: &Draft) -> Result<(String, Vec<Healing>)> {
        let records = project.records();
        let result = records.result(self.result).await?;
        ensure!(
            result.summary.verdict == Verdict::Healed,
            "Result {} is not of a test that healed and then passed.",
            self.result
        );
        let mut open: Vec<Healing> = Vec::new();
        let repository = records
            .repository(Some(result.evidence.healings.iter().map(|healing| healing.old.target.clone()).collect()))
            .await?;
        for healing in result.evidence.healings {
            if repository.get(&healing.old.page, &healing.old.target) == Some(&healing.old)
                && open.iter().all(|other| other.old != healing.old)
            {
                open.push(healing);
            }
        }
        ensure!(!open.is_empty(), "Those objects have been changed since that run, or it has been accepted already.");
        Ok((result.summary.title, open))
    }
}

#[async_trait]
impl WriteTool<Workbench> for AcceptHealing {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let (title, healings) = self.open_healings(project).await?;
        let field = |healing: &Healing| {
            let rows = healing.side_by_side();
            let side = |read: fn(&(String, String, String)) -> &String| {
                let present = rows.iter().filter(|row| !read(row).is_empty());
                present.map(|row| format!("{}: {}", row.0, read(row))).collect::<Vec<_>>().join("\n")
            };
            Field { before: Some(side(|row| &row.1)), ..Field::new("", &healing.old.target, side(|row| &row.2)) }
        };
        Ok(Preview {
            summary: format!("{} of \"{title}\", for every test that uses it", counted(healings.len(), "object")),
            fields: healings.iter().map(field).collect(),
            ..Preview::default()
        })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let objects: Vec<TestObject> =
            self.open_healings(project).await?.1.into_iter().map(|healing| healing.new).collect();
        project.put_objects(&objects, permit).await?;
        let changes: Vec<String> =
            objects.iter().map(|object| format!("{} now stands for {}", object.target, object.now_called)).collect();
        Ok(Outcome::done(format!("Recorded: {}.", changes.join("; ")))
            .with_link("Open result", Record::Result(self.result)))
    }
}
