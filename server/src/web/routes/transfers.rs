use anyhow::{Context, Result};
use axum::extract::DefaultBodyLimit;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use signoff_project::{Snapshot, unzipped, zipped};
use signoff_protocol::Record;
use signoff_protocol::api::*;
use tokio::task::spawn_blocking;

use super::Routes;
use crate::web::endpoint::{Asked, Endpoints};

pub fn routes() -> Routes {
    Routes::new()
        .endpoint(export)
        .endpoint(import)
        .endpoint(async |asked: Asked, ReportRun { report }| {
            Ok(asked.account.path_to(&Record::Run(asked.server.agent.record_run(&asked.account, report).await?).path()))
        })
        .layer(DefaultBodyLimit::max(LARGEST_TRANSFER / 3 * 4 + 1024))
}

async fn export(asked: Asked, _: ExportProject) -> Result<String> {
    let snapshot = asked.account.snapshot().await?;
    spawn_blocking(move || Ok(BASE64_STANDARD.encode(zipped(&snapshot.to_files()?)?))).await?
}

async fn import(asked: Asked, ImportProject { zip }: ImportProject) -> Result<String> {
    let read =
        move || Snapshot::from_files(&unzipped(&BASE64_STANDARD.decode(zip)?).context("That archive cannot be used")?);
    let conversation = asked.server.agent.import(&asked.account, spawn_blocking(read).await??).await?;
    Ok(asked.account.path_to(&format!("/chat/{conversation}")))
}
