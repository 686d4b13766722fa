//! Stores results. What lists and charts need of them is added up here, so that those never read the results.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result};
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::{ActiveModelTrait, ColumnTrait, EntityTrait, QueryFilter};
use signoff_gate::Permit;
use signoff_protocol::{Evidence, Id, Report, ResultSummary, Timestamp, Topic, Verdict};

use crate::entities::{BATCH, listed, result, run};
use crate::runs::word_for;
use crate::store::Writing;
use crate::{Account, Records, Store, now};

pub(crate) const DAY_MS: i64 = 24 * 60 * 60 * 1000;
/// How many of a test case's latest verdicts are kept beside it.
const HISTORY: usize = 10;

impl Store {
    /// Ends the results of a user, or of all, that lost their browser with a server. Workers take up what is queued.
    pub async fn stop_unfinished_results(&self, user: Option<Id>) -> Result<()> {
        let (writing, theirs) =
            (self.write().await?, user.map(|user| format!("AND user_id = {user}")).unwrap_or_default());
        for run in
            writing.rows(format!("SELECT id FROM runs WHERE is_open = TRUE AND is_queued = FALSE {theirs}")).await?
        {
            stop_results(&writing, run, &[Verdict::Queued, Verdict::Running]).await?;
        }
        writing.commit().await
    }
}

pub(crate) async fn stop_results(writing: &Writing, run: Id, verdicts: &[Verdict]) -> Result<()> {
    let row = run::Entity::find_by_id(run).one(&writing.transaction).await?.context("the run is gone")?;
    let mut counts: Counts = serde_json::from_str(&row.counts)?;
    for verdict in verdicts {
        let stop = format!(
            "UPDATE results SET verdict = 'stopped' WHERE run_id = {run} AND verdict = '{}'",
            word_for(*verdict)
        );
        *counts.entry(Verdict::Stopped).or_default() += writing.change(stop).await?;
        counts.remove(verdict);
    }
    run::ActiveModel { id: Set(run), is_stopped: Set(true), ..count_columns(counts)? }
        .update(&writing.transaction)
        .await?;
    Ok(())
}

/// The right to store a result. It ends when the result is final, or when another worker begins it anew.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub result: Id,
    number: i64,
}

pub(crate) type Counts = BTreeMap<Verdict, u64>;

fn count_columns(mut counts: Counts) -> Result<run::ActiveModel> {
    counts.retain(|_, count| *count > 0);
    let is_open = Set(!counts.keys().all(|verdict| verdict.is_final()));
    Ok(run::ActiveModel { is_open, counts: Set(serde_json::to_string(&counts)?), ..Default::default() })
}

impl Account {
    /// `cases` has the test case of each result. Returns the run's id, and its results.
    pub async fn create_run(
        &self,
        report: &Report,
        cases: &[Option<Id>],
        _: &Permit,
    ) -> Result<(Id, Vec<ResultSummary>)> {
        let (mut counts, secrets) = (Counts::new(), self.redactor());
        report.results.iter().for_each(|result| *counts.entry(result.verdict).or_default() += 1);
        let writing = self.store.write().await?;
        let (project_id, started_at) = (Set(self.project), Set(report.started_at));
        let (name, environment) = (Set(secrets.redact(&report.name)), Set(report.environment.clone()));
        let run = run::ActiveModel {
            project_id: project_id.clone(),
            user_id: Set(self.user),
            started_at: started_at.clone(),
            name,
            environment,
            app: Set(report.app.clone()),
            is_queued: Set(false),
            is_stopped: Set(false),
            ..count_columns(counts)?
        };
        let run = run.insert(&writing.transaction).await?.id;
        let mut results = Vec::new();
        for (batch, cases) in report.results.chunks(BATCH).zip(cases.chunks(BATCH)) {
            let mut rows = Vec::new();
            for (reported, case) in batch.iter().zip(cases) {
                let (title, mut evidence) = (secrets.redact(&reported.title), reported.evidence.clone());
                evidence.edit_texts(&|text| secrets.redact_in_place(text));
                // A name from elsewhere could be made to stand for another project's file.
                evidence.steps.iter_mut().for_each(|step| step.screenshot = None);
                rows.push(result::ActiveModel {
                    id: NotSet,
                    project_id: project_id.clone(),
                    run_id: Set(run),
                    test_case_id: Set(*case),
                    title: Set(title.clone()),
                    verdict: Set(word_for(reported.verdict)),
                    milliseconds: Set(reported.milliseconds.min(DAY_MS as u64) as i64),
                    started_at: started_at.clone(),
                    attempts: Set(0),
                    is_trimmed: Set(false),
                    evidence: Set(if evidence == Evidence::default() {
                        "{}".into()
                    } else {
                        serde_json::to_string(&evidence)?
                    }),
                });
                results.push(ResultSummary {
                    id: 0,
                    test_case: *case,
                    title,
                    verdict: reported.verdict,
                    milliseconds: reported.milliseconds.min(DAY_MS as u64),
                    started_at: report.started_at,
                    is_retried: false,
                });
            }
            let mut ids: Vec<Id> =
                result::Entity::insert_many(rows).exec_with_returning_keys(&writing.transaction).await?;
            ids.sort_unstable();
            results.iter_mut().rev().zip(ids.into_iter().rev()).for_each(|(result, id)| result.id = id);
        }
        self.count_for_the_day(&writing, report.started_at, results.iter().map(|result| result.verdict)).await?;
        self.settle(&writing, &results).await?;
        writing.commit().await?;
        self.announce(Topic::Runs);
        Ok((run, results))
    }

    /// `None` if it has ended, as when its run was stopped.
    pub async fn begin_result(&self, result: Id) -> Result<Option<Attempt>> {
        let writing = self.store.write().await?;
        let begin = format!(
            "UPDATE results SET attempts = attempts + 1 WHERE id = {result} AND project_id = {} AND verdict IN ('queued', 'running') RETURNING attempts",
            self.project
        );
        let Some(number) = writing.rows(begin).await?.pop() else { return Ok(None) };
        let attempt = Attempt { result, number };
        self.write_result(writing, attempt, Verdict::Running, 0, &Evidence::default()).await.map(|()| Some(attempt))
    }

    pub async fn save_result(
        &self,
        attempt: Attempt,
        verdict: Verdict,
        milliseconds: u64,
        evidence: &Evidence,
    ) -> Result<()> {
        // Progress changes no count.
        let writing = if verdict.is_final() { self.store.write().await? } else { self.store.write_aside().await? };
        self.write_result(writing, attempt, verdict, milliseconds, evidence).await
    }

    async fn write_result(
        &self,
        writing: Writing,
        Attempt { result: id, number }: Attempt,
        verdict: Verdict,
        milliseconds: u64,
        evidence: &Evidence,
    ) -> Result<()> {
        let records = self.records_in(&writing);
        let lock = if self.store.is_shared() { "FOR UPDATE" } else { "" };
        let before = format!(
            "SELECT run_id, test_case_id, verdict FROM results WHERE id = {id} AND attempts = {number} AND verdict IN ('queued', 'running') {lock}"
        );
        let Some((run, case, before)) = writing.rows::<(Id, Option<Id>, String)>(before).await?.pop() else {
            return Ok(());
        };
        let row = result::ActiveModel {
            verdict: Set(word_for(verdict)),
            milliseconds: Set(milliseconds.try_into()?),
            evidence: Set(serde_json::to_string(evidence)?),
            ..Default::default()
        };
        result::Entity::update_many().filter(result::Column::Id.eq(id)).set(row).exec(&writing.transaction).await?;
        if before != word_for(verdict) {
            let mut counts = records.run(run).await?.counts;
            counts.entry(serde_json::from_value(before.into())?).and_modify(|count| *count -= 1);
            *counts.entry(verdict).or_default() += 1;
            run::ActiveModel { id: Set(run), ..count_columns(counts)? }.update(&writing.transaction).await?;
        }
        if verdict.is_final() {
            self.count_for_the_day(&writing, now(), [verdict].into_iter()).await?;
            // The index of a test case's results is the narrower way to its rows and scenarios in this run.
            let own = result::Entity::find()
                .filter(result::Column::TestCaseId.eq(case))
                .filter(sea_orm::sea_query::Expr::cust(format!("run_id + 0 = {run}")));
            self.settle(&writing, &records.result_summaries(own).await?).await?;
        }
        writing.commit().await?;
        self.announce(Topic::Runs);
        Ok(())
    }

    fn records_in<'a>(&self, writing: &'a Writing) -> Records<'a> {
        Records { database: (&writing.transaction).into(), project: self.project }
    }

    async fn count_for_the_day(
        &self,
        writing: &Writing,
        at: Timestamp,
        verdicts: impl Iterator<Item = Verdict> + Clone,
    ) -> Result<()> {
        let (passed, failed) = (
            verdicts.clone().filter(|verdict| verdict.is_pass()).count(),
            verdicts.filter(|verdict| verdict.is_failure()).count(),
        );
        if passed + failed == 0 {
            return Ok(());
        }
        writing.execute(format!(
            "INSERT INTO days (project_id, day, passed, failed) VALUES ({}, {}, {passed}, {failed}) \
             ON CONFLICT (project_id, day) DO UPDATE SET passed = days.passed + {passed}, failed = days.failed + {failed}", self.project, at - at.rem_euclid(DAY_MS))).await
    }

    /// Gives each test case whose results in a run are all in the worst of them. It has passed only if every row has.
    async fn settle(&self, writing: &Writing, results: &[ResultSummary]) -> Result<()> {
        let mut by_case: HashMap<Id, Vec<&ResultSummary>> = HashMap::new();
        results.iter().for_each(|result| {
            result.test_case.into_iter().for_each(|case| by_case.entry(case).or_default().push(result))
        });
        by_case.retain(|_, own| {
            own.iter().all(|result| result.verdict.is_final())
                && own.iter().any(|result| result.verdict != Verdict::Skipped)
        });
        for batch in Vec::from_iter(by_case.keys().copied()).chunks(BATCH).map(listed) {
            let rows: Vec<(Id, String, i64)> = self
                .records_in(writing)
                .rows(format!("SELECT id, history, milliseconds FROM test_cases WHERE id IN ({batch})"))
                .await?;
            let values: Vec<String> = rows
                .into_iter()
                .map(|(id, history, usual)| standing_after(id, history, usual, &by_case[&id]))
                .collect();
            writing.execute(format!(
                "UPDATE test_cases SET last_result_id = new.column2, standing = new.column3, history = new.column4, flips = new.column5, milliseconds = new.column6 \
                 FROM (VALUES {}) AS new WHERE test_cases.id = new.column1", values.join(","))).await?;
        }
        Ok(())
    }
}

/// A row of values for the statement above.
fn standing_after(id: Id, mut history: String, mut usual: i64, results: &[&ResultSummary]) -> String {
    let verdict = Verdict::worst(&Vec::from_iter(results.iter().map(|result| result.verdict)));
    let shown = results.iter().find(|result| result.verdict == verdict).map_or(0, |result| result.id);
    // A scenario that is left to a person has not passed by being skipped.
    if verdict.is_pass() && results.iter().any(|result| result.verdict == Verdict::Skipped) {
        return format!("({id},{shown},'not_run','',0,{usual})");
    }
    history.extend(
        [(verdict.is_pass(), 'P'), (verdict.is_failure(), 'F')]
            .into_iter()
            .filter_map(|(is_so, letter)| is_so.then_some(letter)),
    );
    let history = &history[history.len().saturating_sub(HISTORY)..];
    // A failure's time is mostly its time-out.
    if verdict.is_pass() {
        let took = results.iter().map(|result| result.milliseconds).sum::<u64>() as i64;
        usual = if usual == 0 { took } else { (usual * 3 + took) / 4 };
    }
    let standing = match history.chars().last() {
        Some('P') => "passed",
        Some(_) => "failed",
        None => "not_run",
    };
    let flips = history.as_bytes().windows(2).filter(|pair| pair[0] != pair[1]).count();
    format!("({id},{shown},'{standing}','{history}',{flips},{usual})")
}
