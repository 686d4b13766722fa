//! `record_run`: the results of a run that was made elsewhere.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{ActionTool, Permit};
use signoff_protocol::{Id, Outcome, Preview, Record, Report, Reported, Seq};
use signoff_store::Draft;

use crate::{Workbench, counted, declare};

const MOST_RESULTS: usize = 200_000;
/// A clock that is a little ahead is no reason to lose a run.
const FURTHEST_AHEAD_MS: i64 = 24 * 60 * 60 * 1000;

/// Store the results that `signoff run --report-to` has sent.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecordRun {
    /// The key that they were given when they were sent.
    report: String,
}

declare!(RecordRun, "record_run", "Record a run from CI", Write);

#[async_trait]
impl ActionTool<Workbench> for RecordRun {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let report = project.account().staged::<Report>(&self.report).await?;
        ensure!((1..=MOST_RESULTS).contains(&report.results.len()), "A report has from 1 to {MOST_RESULTS} results.");
        ensure!(
            report.results.iter().all(|result| result.verdict.is_final()),
            "A report holds only results that have ended."
        );
        ensure!(
            (0..signoff_store::now() + FURTHEST_AHEAD_MS).contains(&report.started_at),
            "The report's time cannot be right. Check that machine's clock."
        );
        Ok(Preview { summary: counted(report.results.len(), "result"), ..Preview::default() })
    }

    async fn act(self, bench: &Workbench, _: Seq, permit: Permit) -> Result<Outcome> {
        let report = bench.account.staged::<Report>(&self.report).await?;
        let mut by_title: HashMap<String, Vec<(Id, String)>> = HashMap::new();
        for (id, title, folder) in bench.account.records().titles().await? {
            by_title
                .entry(title.to_lowercase())
                .or_default()
                .push((id, format!("/{}", folder.to_lowercase()).trim_end_matches('/').into()));
        }
        // Of several with one title, it is the one whose folder is most like its file's. A tie is nobody's.
        let case_of = |result: &Reported| {
            let (twins, file) =
                (by_title.get(&result.case.to_lowercase())?, format!("/{}", result.file.to_lowercase()));
            let mut fitting: Vec<_> = twins
                .iter()
                .filter(|(_, folder)| {
                    twins.len() == 1 || file.rsplit_once('/').is_some_and(|(own, _)| own.ends_with(folder))
                })
                .collect();
            fitting.sort_by_key(|(_, folder)| folder.len());
            let (id, folder) = fitting.pop()?;
            fitting.last().is_none_or(|(_, other)| other != folder).then_some(*id)
        };
        let (run, _) =
            bench.account.create_run(&report, &Vec::from_iter(report.results.iter().map(case_of)), &permit).await?;
        Ok(Outcome::done(format!("Recorded run {run}, with {}.", counted(report.results.len(), "result")))
            .with_link("Open run", Record::Run(run)))
    }
}
