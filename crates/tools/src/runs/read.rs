//! Runs, results and the dashboard, in words.

use anyhow::Result;
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::ReadTool;
use signoff_protocol::{Id, Outcome, Record, Seq, TestResult, Verdict};
use signoff_store::Records;

use crate::{Workbench, declare, found, page_index};

/// The tally on a line, and then a page of the results that did not simply pass.
pub(crate) async fn described(records: &Records<'_>, run: Id, page: usize) -> Result<String> {
    let mut text = format!("Run {run}: {}.", records.run(run).await?.tally());
    let notable = records.results_in(run, &[Verdict::Failed, Verdict::Excused, Verdict::Healed], page).await?;
    for summary in &notable.items {
        let case = summary.test_case.map(|id| format!("Test case {id}, ")).unwrap_or_default();
        text.push_str(&format!("\n{case}\"{}\": {}", summary.title, in_words(&records.result(summary.id).await?)));
    }
    Ok(text + &if notable.has_more { format!("\nread_run has more, on page {}.", page + 2) } else { String::new() })
}

pub(crate) fn in_words(TestResult { summary, evidence, .. }: &TestResult) -> String {
    match evidence.failure() {
        Some(step) => format!(
            "result {}, failed at step {}, {}: {}",
            summary.id,
            step.line,
            step.text,
            step.message.as_deref().unwrap_or_default()
        ),
        None if summary.verdict == Verdict::Healed => {
            let notes = evidence
                .steps
                .iter()
                .filter(|step| step.verdict == Verdict::Healed)
                .filter_map(|step| step.message.as_deref());
            format!("result {}. {}", summary.id, notes.collect::<Vec<_>>().join(" "))
        }
        None => summary.verdict.label().to_lowercase(),
    }
}

/// All that is known of a result, and the name of its failure's screenshot.
pub(crate) async fn the_evidence(records: &Records<'_>, id: Id) -> Result<(String, Option<String>)> {
    let TestResult { summary, evidence, run, defects, .. } = records.result(id).await?;
    let mut lines = vec![format!(
        "Result {id} of \"{}\", in run {run}: {}.",
        summary.title,
        summary.verdict.label().to_lowercase()
    )];
    lines.extend((!evidence.environment.is_empty()).then(|| format!("Environment: {}", evidence.environment)));
    lines.extend(evidence.steps.iter().map(|step| {
        format!(
            "{}. {} [{}] {}",
            step.line,
            step.text,
            step.verdict.label(),
            step.message.as_deref().unwrap_or_default()
        )
    }));
    lines.extend(evidence.values.iter().map(|(token, value)| format!("{token} was {value}")));
    lines.extend(evidence.page_errors.iter().map(|error| format!("On the console: {error}")));
    let requests =
        evidence.requests.iter().rev().enumerate().filter(|(back, request)| *back < 5 || request.went_wrong()).take(20);
    lines.extend(
        requests.map(|(_, request)| format!("Request: {} {} → {}", request.method, request.url, request.answer())),
    );
    lines.extend(
        super::likely_cause(&evidence)
            .map(|(culprit, reason)| format!("By the evidence alone, {} is at fault. {reason}", culprit.label())),
    );
    lines.extend(defects.iter().map(|defect| format!("Filed as {}.", defect.label)));
    if let Some(id) = summary.test_case {
        let ((case, _), earlier) = (records.test_case_anywhere(id).await?, records.results_of(id).await?);
        lines.push(format!(
            "Its results, newest first: {}.",
            earlier.iter().map(|result| result.verdict.label()).collect::<Vec<_>>().join(", ")
        ));
        let last_pass = earlier.iter().find(|result| result.verdict.is_pass());
        lines.extend(last_pass.map(|pass| {
            format!(
                "The test has {}been edited since it last passed.",
                if case.updated_at > pass.started_at { "" } else { "not " }
            )
        }));
        lines.push(format!("Test case {id}, as it is now:\n{}", signoff_project::to_file(&case.content, &[])?));
    }
    Ok((lines.join("\n"), evidence.failure().and_then(|step| step.screenshot.clone())))
}

/// List the project's runs, the newest first.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FindRuns {
    page: Option<usize>,
}

declare!(FindRuns, "find_runs", "Find runs", Read);

#[async_trait]
impl ReadTool<Workbench> for FindRuns {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let page = page_index(self.page);
        Ok(found(&bench.account.records().runs(page).await?, page, "run", |run| {
            let line =
                format!("{}. {} {} ({}): {}", run.id, run.name, run.environment, run.verdict().label(), run.tally());
            (line, Some((format!("{}. {}", run.id, run.name), Record::Run(run.id))))
        }))
    }
}

/// Read a run: its tally, and why each failure failed.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReadRun {
    id: Id,
    page: Option<usize>,
}

declare!(ReadRun, "read_run", "Read run", Read);

#[async_trait]
impl ReadTool<Workbench> for ReadRun {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let detail = described(&bench.account.records(), self.id, page_index(self.page)).await?;
        Ok(Outcome::done(detail.lines().next().unwrap_or_default())
            .with_detail(&detail)
            .with_link("Open run", Record::Run(self.id)))
    }
}

/// Read all the evidence of a result, to troubleshoot it: steps, console, requests, screenshot and history.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReadResult {
    id: Id,
}

declare!(ReadResult, "read_result", "Read result", Read);

#[async_trait]
impl ReadTool<Workbench> for ReadResult {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let (detail, picture) = the_evidence(&bench.account.records(), self.id).await?;
        let images = Vec::from_iter(bench.account.store().copy_picture(picture.as_deref()).await?);
        let outcome = Outcome::done(detail.lines().next().unwrap_or_default())
            .with_detail(&detail)
            .with_link("Open result", Record::Result(self.id));
        Ok(Outcome { images, ..outcome })
    }
}

/// Report what the dashboard shows: pass rate, flaky and slow tests, coverage and release readiness.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReportQuality {
    /// How far back the pass rate goes. By default 30.
    days: Option<u32>,
}

declare!(ReportQuality, "report_quality", "Report quality", Read);

#[async_trait]
impl ReadTool<Workbench> for ReportQuality {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let (board, now) = (bench.account.records().dashboard(self.days.unwrap_or(30)).await?, signoff_store::now());
        let summary = format!("Test cases: {}.", board.tests.in_words());
        let mut lines = vec![format!("Coverage: {}.", board.coverage.in_words())];
        lines.extend(board.milestones.iter().map(|(_, name, own)| {
            format!("{name} is {}: {}.", if own.is_ready() { "ready" } else { "not ready" }, own.in_words())
        }));
        lines.extend(
            board
                .flaky
                .iter()
                .map(|(id, title, history)| format!("Flaky: test case {id}, \"{title}\" ({history}, oldest first)")),
        );
        lines.extend(
            board
                .slow
                .iter()
                .map(|(id, title, milliseconds)| format!("Slow: test case {id}, \"{title}\", {milliseconds} ms")),
        );
        lines.extend(board.days.iter().map(|(day, passed, failed)| {
            format!("{} days ago: {passed} results passed, {failed} failed", (now - day) / 86_400_000)
        }));
        let text = lines.join("\n");
        Ok(Outcome { shown: Some(text.clone()), ..Outcome::done(&summary).with_detail(format!("{summary}\n{text}")) })
    }
}
