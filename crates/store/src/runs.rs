//! Runs and their results.

use anyhow::{Context, Result};
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::sea_query::Expr;
use sea_orm::{ActiveModelTrait, ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, Select};
use signoff_gate::Permit;
use signoff_protocol::{Evidence, Id, ResultSummary, Run, TestCase, TestResult, Topic, Verdict};

use crate::entities::{result, run, test_case};
use crate::{Account, Records, Store, now};

const MOST_LISTED: u64 = 100;

fn stored(verdict: Verdict) -> String {
    verdict.label().to_lowercase()
}

impl Store {
    /// A result that is not final when the server starts lost its browser with the last server.
    pub(crate) async fn stop_unfinished_results(&self) -> Result<()> {
        let writing = self.write().await?;
        let unfinished = result::Entity::update_many()
            .filter(result::Column::Verdict.is_in([Verdict::Queued, Verdict::Running].map(stored)));
        unfinished
            .col_expr(result::Column::Verdict, Expr::value(stored(Verdict::Stopped)))
            .exec(&writing.transaction)
            .await?;
        writing.commit().await
    }
}

impl Account {
    /// A run with a queued result for each test case.
    pub async fn create_run(&self, cases: &[TestCase], _: &Permit) -> Result<Run> {
        let writing = self.store.write().await?;
        let run = run::ActiveModel {
            id: NotSet,
            project_id: Set(self.project),
            user_id: Set(self.user),
            started_at: Set(now()),
        };
        let run = run.insert(&writing.transaction).await?;
        for case in cases {
            let row = result::ActiveModel {
                id: NotSet,
                project_id: Set(self.project),
                run_id: Set(run.id),
                test_case_id: Set(case.id),
                title: Set(case.content.title.clone()),
                verdict: Set(stored(Verdict::Queued)),
                milliseconds: Set(0),
                started_at: Set(run.started_at),
                evidence: Set(serde_json::to_string(&Evidence::default())?),
            };
            let last_result_id = Set(Some(row.insert(&writing.transaction).await?.id));
            test_case::ActiveModel { id: Set(case.id), last_result_id, ..Default::default() }
                .update(&writing.transaction)
                .await?;
        }
        writing.commit().await?;
        self.announce(Topic::Runs);
        self.records().run(run.id).await
    }

    pub async fn save_result(
        &self,
        id: Id,
        verdict: Verdict,
        milliseconds: u64,
        evidence: &Evidence,
        _: &Permit,
    ) -> Result<()> {
        let writing = self.store.write().await?;
        let row = result::ActiveModel {
            id: Set(id),
            verdict: Set(stored(verdict)),
            milliseconds: Set(milliseconds.try_into()?),
            evidence: Set(serde_json::to_string(evidence)?),
            ..Default::default()
        };
        row.update(&writing.transaction).await?;
        writing.commit().await?;
        self.announce(Topic::Runs);
        Ok(())
    }
}

impl Records<'_> {
    /// Each with the id of its run. The evidence, which is large, is not read.
    pub(crate) async fn result_summaries(&self, rows: Select<result::Entity>) -> Result<Vec<(Id, ResultSummary)>> {
        use result::Column;
        let columns = [
            Column::RunId,
            Column::Id,
            Column::TestCaseId,
            Column::Title,
            Column::Verdict,
            Column::Milliseconds,
            Column::StartedAt,
        ];
        let rows = rows.filter(Column::ProjectId.eq(self.project)).select_only().columns(columns);
        let summary =
            |(run, id, test_case, title, verdict, milliseconds, started_at): (Id, Id, Id, String, String, i64, i64)| {
                let verdict = serde_json::from_value(verdict.into())?;
                Ok((
                    run,
                    ResultSummary { id, test_case, title, verdict, milliseconds: milliseconds.try_into()?, started_at },
                ))
            };
        rows.into_tuple().all(&self.database).await?.into_iter().map(summary).collect()
    }

    /// The newest first.
    pub async fn results_of(&self, test_case: Id) -> Result<Vec<ResultSummary>> {
        let rows = result::Entity::find()
            .filter(result::Column::TestCaseId.eq(test_case))
            .order_by_desc(result::Column::Id)
            .limit(20);
        Ok(self.result_summaries(rows).await?.into_iter().map(|(_, summary)| summary).collect())
    }

    pub async fn result(&self, id: Id) -> Result<TestResult> {
        let missing = || format!("There is no result {id}.");
        let (run, summary) =
            self.result_summaries(result::Entity::find_by_id(id)).await?.pop().with_context(missing)?;
        let row = result::Entity::find_by_id(id).one(&self.database).await?.with_context(missing)?;
        let mut evidence: Evidence = serde_json::from_str(&row.evidence)?;
        let cut_off = evidence.steps.iter_mut().filter(|step| summary.verdict.is_final() && !step.verdict.is_final());
        cut_off.for_each(|step| step.verdict = Verdict::Stopped);
        Ok(TestResult { summary, run, evidence })
    }

    /// The newest first.
    pub async fn runs(&self) -> Result<Vec<Run>> {
        self.whole_runs(run::Entity::find().order_by_desc(run::Column::Id).limit(MOST_LISTED)).await
    }

    pub async fn run(&self, id: Id) -> Result<Run> {
        self.whole_runs(run::Entity::find_by_id(id)).await?.pop().with_context(|| format!("There is no run {id}."))
    }

    async fn whole_runs(&self, rows: Select<run::Entity>) -> Result<Vec<Run>> {
        let rows = rows.filter(run::Column::ProjectId.eq(self.project)).all(&self.database).await?;
        let mut runs: Vec<Run> =
            rows.into_iter().map(|row| Run { id: row.id, started_at: row.started_at, results: Vec::new() }).collect();
        let results = result::Entity::find()
            .filter(result::Column::RunId.is_in(runs.iter().map(|run| run.id)))
            .order_by_asc(result::Column::Id);
        for (id, summary) in self.result_summaries(results).await? {
            if let Some(run) = runs.iter_mut().find(|run| run.id == id) {
                run.results.push(summary);
            }
        }
        Ok(runs)
    }
}
