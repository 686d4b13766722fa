//! `create_suite`, and the suite that a test case goes into.

use anyhow::{Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{Permit, WriteTool};
use signoff_protocol::{DEFAULT_SUITE, Field, Outcome, Preview, Suite};
use signoff_store::Draft;

use crate::{Workbench, declare};

const LONGEST_NAME: usize = 100;

/// Create an empty suite.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CreateSuite {
    name: String,
}

declare!(CreateSuite, "create_suite", "Create suite", Write);

#[async_trait]
impl WriteTool<Workbench> for CreateSuite {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let name = checked(&self.name)?;
        ensure!(project.records().suite_named(&name).await?.is_none(), "There is a suite called \"{name}\" already.");
        let fields = vec![Field::new("name", "Name", &name), Field::new("", "Project", project.project_name())];
        Ok(Preview { summary: format!("\"{name}\""), fields, ..Preview::default() })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let suite = project.create_suite(&checked(&self.name)?, true, permit).await?;
        Ok(Outcome::done(format!("Created the suite \"{}\".", suite.name)))
    }
}

fn checked(name: &str) -> Result<String> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    ensure!(
        (1..=LONGEST_NAME).contains(&name.chars().count()),
        "A suite's name has from 1 to {LONGEST_NAME} characters."
    );
    Ok(name)
}

/// How a card names the suite. Every project has the default one, whether or not it has been stored yet.
pub(crate) async fn suite_label(project: &Draft, name: &str) -> Result<String> {
    let name = checked(name)?;
    Ok(match project.records().suite_named(&name).await? {
        Some(suite) => suite.name,
        None if name == DEFAULT_SUITE => name,
        None => format!("{name} (new)"),
    })
}

pub(crate) async fn suite_for(project: &mut Draft, name: &str, permit: &Permit) -> Result<Suite> {
    let name = checked(name)?;
    match project.records().suite_named(&name).await? {
        Some(suite) => Ok(suite),
        None => project.create_suite(&name, false, permit).await,
    }
}
