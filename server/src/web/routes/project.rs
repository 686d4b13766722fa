use anyhow::Result;
use signoff_protocol::api::*;
use signoff_protocol::{Evidence, LedgerEntry, TestResult, Verdict};

use super::Routes;
use crate::web::endpoint::{Asked, Endpoints};

pub fn routes() -> Routes {
    Routes::new()
        .endpoint(async |asked: Asked, SaveProject { id, name }| asked.account.save_project(id, &name).await)
        .endpoint(async |asked: Asked, ListTests { filter, page }| {
            asked.account.records().find_test_cases(&filter, page).await
        })
        .endpoint(async |asked: Asked, ListNames { kind }| asked.account.records().names(kind).await)
        .endpoint(async |asked: Asked, ListFolders {}| asked.account.records().folders().await)
        .endpoint(async |asked: Asked, GetVocabulary {}| asked.account.records().vocabulary().await)
        .endpoint(async |asked: Asked, request: ListRecords| asked.account.records().list(&request).await)
        .endpoint(async |asked: Asked, GetRecord { id }| {
            let mut page = asked.account.records().record_page(id).await?;
            if asked.account.role < Some(signoff_protocol::Role::Tester) {
                page.record.hide_webhook();
            }
            Ok(page)
        })
        .endpoint(async |asked: Asked, ListObjects { query, page }| {
            asked.account.records().find_objects(&query, page).await
        })
        .endpoint(async |asked: Asked, ReadTable { upload }| {
            asked.server.agent.read_table(&asked.account, &upload).map(|table| (table.columns, table.rows))
        })
        .endpoint(async |asked: Asked, GetDashboard { days }| asked.account.records().dashboard(days).await)
        .endpoint(async |asked: Asked, GetTest { id }| asked.account.records().test_page(id).await)
        .endpoint(async |asked: Asked, Act { tool, input }| asked.server.agent.act(&asked.account, &tool, input).await)
        .endpoint(async |asked: Asked, ListRuns { page }| asked.account.records().runs(page).await)
        .endpoint(async |asked: Asked, GetRun { id, only_failed, page }| {
            let (records, verdicts) = (asked.account.records(), [Verdict::Failed, Verdict::Excused]);
            Ok((records.run(id).await?, records.results_in(id, if only_failed { &verdicts } else { &[] }, page).await?))
        })
        .endpoint(async |asked: Asked, StopRun { id }| asked.account.stop_run(id).await)
        .endpoint(async |asked: Asked, GetQueue {}| asked.server.store.queue().await)
        .endpoint(async |asked: Asked, GetHosting { id }| asked.account.hosting(id).await)
        .endpoint(get_result)
        .endpoint(list_bugs)
        .endpoint(get_bug)
        .endpoint(async |asked: Asked, ListAudit { filter }| {
            asked.account.audit(&filter, Some(AUDIT_PAGE as u64)).await
        })
        .endpoint(async |asked: Asked, ExportAudit { filter }| asked.account.audit_csv(&filter).await)
        // An edit may hold a whole file, in base64.
        .layer(axum::extract::DefaultBodyLimit::max(2 * signoff_protocol::LARGEST_UPLOAD))
}

async fn get_result(asked: Asked, GetResult { id }: GetResult) -> Result<TestResult> {
    let mut result = asked.account.records().result(id).await?;
    result.likely_cause = signoff_tools::likely_cause(&result.evidence);
    sign_screenshots(&asked, &mut result.evidence);
    Ok(result)
}

async fn list_bugs(asked: Asked, _: ListBugs) -> Result<Vec<LedgerEntry>> {
    let mut entries = asked.account.records().bugs().await?;
    entries.iter_mut().for_each(|entry| entry.bug.evidence = Evidence::default());
    Ok(entries)
}

async fn get_bug(asked: Asked, GetBug { id }: GetBug) -> Result<LedgerEntry> {
    let mut entry = asked.account.records().bug(id).await?;
    sign_screenshots(&asked, &mut entry.bug.evidence);
    Ok(entry)
}

fn sign_screenshots(asked: &Asked, evidence: &mut Evidence) {
    let screenshots = evidence.steps.iter_mut().filter_map(|step| step.screenshot.as_mut());
    screenshots.for_each(|name| *name = asked.server.store.signed_address(name));
}
