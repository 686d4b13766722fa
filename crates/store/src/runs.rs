//! Reads runs and their results.

use anyhow::{Context, Result};
use sea_orm::{ColumnTrait, EntityTrait, PaginatorTrait, QueryFilter, QueryOrder, QuerySelect, Select};
use signoff_project::Defect;
use signoff_protocol::{Evidence, Id, Kind, Link, Paged, Record, ResultSummary, Run, TestResult, Verdict};

use crate::Records;
use crate::entities::{result, run};

pub(crate) fn word_for(verdict: Verdict) -> String {
    verdict.label().to_lowercase()
}

fn read_run(row: run::Model) -> Result<Run> {
    Ok(Run {
        id: row.id,
        counts: serde_json::from_str(&row.counts)?,
        name: row.name,
        environment: row.environment,
        app: row.app,
        started_at: row.started_at,
    })
}

impl Records<'_> {
    /// The evidence, which is large, is not read.
    pub(crate) async fn result_summaries(&self, rows: Select<result::Entity>) -> Result<Vec<ResultSummary>> {
        use result::Column;
        let columns = [
            Column::Id,
            Column::TestCaseId,
            Column::Title,
            Column::Verdict,
            Column::Milliseconds,
            Column::StartedAt,
            Column::Attempts,
        ];
        let rows = rows.filter(Column::ProjectId.eq(self.project)).select_only().columns(columns);
        let summary = |(id, test_case, title, verdict, milliseconds, started_at, attempts): (
            Id,
            Option<Id>,
            String,
            String,
            i64,
            i64,
            i64,
        )| {
            Ok(ResultSummary {
                id,
                test_case,
                title,
                verdict: serde_json::from_value(verdict.into())?,
                milliseconds: milliseconds.try_into()?,
                started_at,
                is_retried: attempts > 1,
            })
        };
        rows.into_tuple().all(&self.database).await?.into_iter().map(summary).collect()
    }

    /// The newest first.
    pub async fn results_of(&self, test_case: Id) -> Result<Vec<ResultSummary>> {
        self.result_summaries(
            result::Entity::find()
                .filter(result::Column::TestCaseId.eq(test_case))
                .order_by_desc(result::Column::Id)
                .limit(20),
        )
        .await
    }

    pub async fn result_count(&self, test_case: Id) -> Result<u64> {
        Ok(result::Entity::find().filter(result::Column::TestCaseId.eq(test_case)).count(&self.database).await?)
    }

    fn results_with(run: Id, verdicts: &[Verdict]) -> Select<result::Entity> {
        let all = result::Entity::find().filter(result::Column::RunId.eq(run)).order_by_asc(result::Column::Id);
        if verdicts.is_empty() {
            all
        } else {
            all.filter(result::Column::Verdict.is_in(verdicts.iter().copied().map(word_for)))
        }
    }

    /// Those that have one of `verdicts`, or with none all.
    pub async fn results_in(&self, run: Id, verdicts: &[Verdict], page: usize) -> Result<Paged<ResultSummary>> {
        let (offset, limit) = Paged::<Id>::window(page);
        Ok(Paged::of(self.result_summaries(Self::results_with(run, verdicts).offset(offset).limit(limit)).await?))
    }

    pub async fn all_results_in(&self, run: Id, verdicts: &[Verdict]) -> Result<Vec<ResultSummary>> {
        self.result_summaries(Self::results_with(run, verdicts)).await
    }

    /// Without its likely cause, which is not the store's to judge.
    pub async fn result(&self, id: Id) -> Result<TestResult> {
        let missing = || format!("There is no result {id}.");
        let summary = self.result_summaries(result::Entity::find_by_id(id)).await?.pop().with_context(missing)?;
        let row = result::Entity::find_by_id(id).one(&self.database).await?.with_context(missing)?;
        let mut evidence: Evidence = serde_json::from_str(&row.evidence)?;
        let cut_off = evidence.steps.iter_mut().filter(|step| summary.verdict.is_final() && !step.verdict.is_final());
        cut_off.for_each(|step| step.verdict = Verdict::Stopped);
        let defects = if summary.verdict.is_failure() {
            self.defects(|defect| defect.result == Some(id)).await?
        } else {
            Vec::new()
        };
        Ok(TestResult { summary, run: row.run_id, evidence, likely_cause: None, defects })
    }

    pub async fn defects(&self, is_wanted: impl Fn(&Defect) -> bool) -> Result<Vec<Link>> {
        let wanted = self.all::<Defect>().await?.into_iter().filter(|defect| is_wanted(&defect.content));
        Ok(wanted.map(|defect| Link { label: defect.name, record: Record::Stored(Kind::Defect, defect.id) }).collect())
    }

    fn run_rows(&self) -> Select<run::Entity> {
        run::Entity::find().filter(run::Column::ProjectId.eq(self.project))
    }

    /// The newest first.
    pub async fn runs(&self, page: usize) -> Result<Paged<Run>> {
        let (offset, limit) = Paged::<Id>::window(page);
        let rows =
            self.run_rows().order_by_desc(run::Column::Id).offset(offset).limit(limit).all(&self.database).await?;
        Ok(Paged::of(rows.into_iter().map(read_run).collect::<Result<_>>()?))
    }

    pub async fn run(&self, id: Id) -> Result<Run> {
        read_run(
            self.run_rows()
                .filter(run::Column::Id.eq(id))
                .one(&self.database)
                .await?
                .with_context(|| format!("There is no run {id}."))?,
        )
    }
}
