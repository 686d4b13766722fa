//! What running a test produces.

use serde::{Deserialize, Serialize};

use crate::{Id, ResultSummary, Timestamp};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Not started yet.
    Queued,
    Running,
    Passed,
    Failed,
    /// Not run, because an earlier step failed.
    Skipped,
    Stopped,
}

impl Verdict {
    pub fn label(self) -> &'static str {
        match self {
            Self::Queued => "Queued",
            Self::Running => "Running",
            Self::Passed => "Passed",
            Self::Failed => "Failed",
            Self::Skipped => "Skipped",
            Self::Stopped => "Stopped",
        }
    }

    pub fn is_final(self) -> bool {
        !matches!(self, Self::Queued | Self::Running)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepResult {
    pub line: usize,
    pub text: String,
    pub verdict: Verdict,
    pub milliseconds: u64,
    /// Why it failed, or something worth knowing about a step that passed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The name of a stored file, or on the wire a signed address for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub screenshot: Option<String>,
}

impl StepResult {
    pub fn new(line: usize, text: String, verdict: Verdict) -> Self {
        Self { line, text, verdict, milliseconds: 0, message: None, screenshot: None }
    }
}

/// The details of one test's run.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    pub steps: Vec<StepResult>,
    /// Each token and variable, with the value that it had.
    pub values: Vec<(String, String)>,
    /// Repeats the made-up values.
    pub seed: u64,
    /// The pages' uncaught exceptions.
    pub page_errors: Vec<String>,
}

impl Evidence {
    pub fn failure(&self) -> Option<&StepResult> {
        self.steps.iter().find(|step| step.verdict == Verdict::Failed)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestResult {
    pub summary: ResultSummary,
    pub run: Id,
    pub evidence: Evidence,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub id: Id,
    pub started_at: Timestamp,
    pub results: Vec<ResultSummary>,
}

impl Run {
    pub fn verdict(&self) -> Verdict {
        let has = |verdict| self.results.iter().any(|result| result.verdict == verdict);
        match [Verdict::Failed, Verdict::Stopped].into_iter().find(|verdict| has(*verdict)) {
            _ if has(Verdict::Running) || has(Verdict::Queued) => Verdict::Running,
            worst => worst.unwrap_or(Verdict::Passed),
        }
    }
}
