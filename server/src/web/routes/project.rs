use anyhow::Result;
use signoff_protocol::api::*;
use signoff_protocol::{Evidence, LedgerEntry, TestResult};

use super::Routes;
use crate::web::endpoint::{Asked, Endpoints};

pub fn routes() -> Routes {
    Routes::new()
        .endpoint(list_tests)
        .endpoint(async |asked: Asked, ListSuites {}| asked.account.records().suites().await)
        .endpoint(async |asked: Asked, GetTest { id }| asked.account.records().test_page(id).await)
        .endpoint(async |asked: Asked, Act { tool, input }| asked.server.agent.act(&asked.account, &tool, input).await)
        .endpoint(async |asked: Asked, ListRuns {}| asked.account.records().runs().await)
        .endpoint(async |asked: Asked, GetRun { id }| asked.account.records().run(id).await)
        .endpoint(async |asked: Asked, StopRun { id }| {
            asked.account.records().run(id).await.map(|run| asked.server.services.stop_run(run.id))
        })
        .endpoint(get_result)
        .endpoint(list_bugs)
        .endpoint(get_bug)
        .endpoint(async |asked: Asked, ListAudit { filter }| {
            asked.account.audit(&filter, Some(AUDIT_PAGE as u64)).await
        })
        .endpoint(async |asked: Asked, ExportAudit { filter }| asked.account.audit_csv(&filter).await)
}

async fn list_tests(asked: Asked, ListTests { query, trashed }: ListTests) -> Result<TestList> {
    let records = asked.account.records();
    Ok(TestList { suites: records.suites().await?, cases: records.find_test_cases(&query, trashed, None).await? })
}

async fn get_result(asked: Asked, GetResult { id }: GetResult) -> Result<TestResult> {
    let mut result = asked.account.records().result(id).await?;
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
