use anyhow::Result;
use signoff_protocol::TestResult;
use signoff_protocol::api::*;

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
    let screenshots = result.evidence.steps.iter_mut().filter_map(|step| step.screenshot.as_mut());
    screenshots.for_each(|name| *name = asked.server.store.signed_address(name));
    Ok(result)
}
