use anyhow::{Context, Result};
use axum::extract::DefaultBodyLimit;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use signoff_project::{Files, Snapshot, unzipped, zipped};
use signoff_protocol::api::*;
use signoff_protocol::{ExportFormat, Exported, Record};
use signoff_transfer::{Selection, import_project, katalon, sheets};
use tokio::task::spawn_blocking;

use super::Routes;
use crate::web::endpoint::{Asked, Endpoints};

const BAD_ARCHIVE: &str = "That archive cannot be used";
const BAD_SHEET: &str = "That sheet cannot be used";

pub fn routes() -> Routes {
    Routes::new()
        .endpoint(export)
        .endpoint(export_tests)
        .endpoint(async |asked: Asked, ImportProject { zip }| {
            import(asked, move || import_project(&files_of(&zip)?).context(BAD_ARCHIVE)).await
        })
        .endpoint(async |asked: Asked, ImportSheet { file, mapping }| {
            import(asked, move || sheets::import(&BASE64_STANDARD.decode(file)?, &mapping).context(BAD_SHEET)).await
        })
        .endpoint(async |_: Asked, ReadSheet { file }| {
            spawn_blocking(move || sheets::columns_of(&BASE64_STANDARD.decode(file)?).context(BAD_SHEET)).await?
        })
        .endpoint(async |asked: Asked, ReportRun { report }| {
            Ok(asked.account.path_to(&Record::Run(asked.server.agent.record_run(&asked.account, report).await?).path()))
        })
        .layer(DefaultBodyLimit::max(LARGEST_TRANSFER / 3 * 4 + (1 << 20)))
}

fn files_of(zip: &str) -> Result<Files> {
    unzipped(&BASE64_STANDARD.decode(zip)?).context(BAD_ARCHIVE)
}

async fn export(asked: Asked, _: ExportProject) -> Result<String> {
    let snapshot = asked.account.snapshot().await?;
    spawn_blocking(move || Ok(BASE64_STANDARD.encode(zipped(&snapshot.to_files()?)?))).await?
}

async fn export_tests(asked: Asked, ExportTests { format, suite, test_case, onto }: ExportTests) -> Result<Exported> {
    let (snapshot, mut only) = (asked.account.snapshot().await?, None);
    if let Some(id) = test_case {
        let content = asked.account.records().test_case(id).await?.content;
        only = Some(
            snapshot
                .cases
                .iter()
                .find(|(_, case)| *case == content)
                .context("That test case is in the trash.")?
                .0
                .clone(),
        );
    }
    spawn_blocking(move || {
        let existing = onto.as_deref().map(files_of).transpose()?.unwrap_or_default();
        let selection = Selection::new(&snapshot, &suite, |file| only.as_ref().is_none_or(|only| only == file))?;
        let mut export = signoff_transfer::export(&selection, format, &existing)?;
        let diff = if existing.is_empty() { String::new() } else { katalon::diff(&existing, &export.files) };
        let file = match format {
            ExportFormat::Csv | ExportFormat::Xlsx => export.files.pop_first().unwrap_or_default().1,
            _ => zipped(&export.files)?,
        };
        Ok(Exported {
            file: BASE64_STANDARD.encode(file),
            problems: export.problems,
            notes: export.notes.into_iter().collect(),
            diff,
        })
    })
    .await?
}

/// Gives the path of the conversation in which its card waits.
async fn import(asked: Asked, read: impl FnOnce() -> Result<Snapshot> + Send + 'static) -> Result<String> {
    let conversation = asked.server.agent.import(&asked.account, spawn_blocking(read).await??).await?;
    Ok(asked.account.path_to(&format!("/chat/{conversation}")))
}
