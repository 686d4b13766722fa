//! The JUnit report that CI systems read.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestRerun, TestSuite};
use signoff_project::Test;
use signoff_protocol::{StepResult, Verdict};

use crate::Outcome;

impl Outcome {
    /// `FILE:LINE: why`, for a test that failed.
    pub fn failure_in(&self, test: &Test) -> Option<String> {
        self.evidence.failure().map(|step| located(test, step))
    }

    /// The errors on the console, and the requests that went wrong.
    pub fn troubles(&self) -> impl Iterator<Item = String> {
        let requests = self.evidence.requests.iter().filter(|request| request.went_wrong());
        let requests =
            requests.map(|request| format!("Request: {} {} → {}", request.method, request.url, request.answer()));
        self.evidence.page_errors.iter().map(|error| format!("Console: {error}")).chain(requests)
    }
}

fn located(test: &Test, step: &StepResult) -> String {
    let file = test.path.as_ref().map(|path| path.display().to_string()).unwrap_or_default();
    format!("{file}:{}: {}", step.line, step.message.as_deref().unwrap_or_default())
}

pub fn junit_report(
    results: &[(&Test, Outcome)],
    duration: std::time::Duration,
    is_strict: bool,
) -> anyhow::Result<String> {
    let mut suite = TestSuite::new("signoff");
    suite.set_time(duration);
    for (test, outcome) in results {
        let steps = outcome
            .evidence
            .steps
            .iter()
            .map(|step| format!("{:7} {:>5} ms  {}\n", step.verdict.label(), step.milliseconds, step.text));
        let values = outcome.evidence.values.iter().map(|(token, value)| format!("{token} = {value}\n"));
        let troubles = outcome.troubles().map(|line| line + "\n");
        let healed =
            outcome.evidence.steps.iter().find(|step| step.verdict == Verdict::Healed).map(|step| located(test, step));
        let log: String = steps
            .chain(healed.iter().map(|line| format!("{line}\n")))
            .chain(troubles)
            .chain(values)
            .chain([format!("seed {}\n", outcome.evidence.seed)])
            .collect();
        let mut status = match outcome.failure_in(test).or(healed.filter(|_| is_strict)) {
            Some(message) if !outcome.fails_the_build(is_strict) => {
                let mut skipped = TestCaseStatus::skipped();
                skipped.set_message(format!("{}: {message}", outcome.word()));
                skipped
            }
            Some(message) => {
                let mut failure = TestCaseStatus::non_success(NonSuccessKind::Failure);
                failure.set_description(format!("{message}\n{log}")).set_message(message);
                failure
            }
            None if outcome.verdict.is_pass() => TestCaseStatus::success(),
            None => TestCaseStatus::skipped(),
        };
        for attempt in &outcome.failed_attempts {
            let mut rerun = TestRerun::new(NonSuccessKind::Failure);
            rerun.set_message(attempt.failure_in(test).unwrap_or_default());
            status.add_rerun(rerun);
        }
        let mut case = TestCase::new(test.content.title.as_str(), status);
        case.add_property(("verdict", outcome.word().as_str())).set_time(outcome.duration).set_system_out(log);
        if let Some(path) = &test.path {
            case.set_classname(path.display().to_string());
        }
        suite.add_test_case(case);
    }
    let mut report = Report::new("signoff");
    Ok(report.set_time(duration).add_test_suite(suite).to_string()?)
}
