//! What running a test produces.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Healing, Id, ResultSummary, Timestamp};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// Not started yet.
    Queued,
    Running,
    Passed,
    /// It passed, but a target had to be found by its recorded signals.
    Healed,
    Failed,
    /// It failed, and is marked as a known bug or as quarantined.
    Excused,
    /// Not run: a step after one that failed, or a manual test.
    Skipped,
    Stopped,
}

impl Verdict {
    pub fn label(self) -> &'static str {
        match self {
            Self::Queued => "Queued",
            Self::Running => "Running",
            Self::Passed => "Passed",
            Self::Healed => "Healed",
            Self::Failed => "Failed",
            Self::Excused => "Excused",
            Self::Skipped => "Skipped",
            Self::Stopped => "Stopped",
        }
    }

    pub fn is_pass(self) -> bool {
        matches!(self, Self::Passed | Self::Healed)
    }

    pub fn is_failure(self) -> bool {
        matches!(self, Self::Failed | Self::Excused)
    }

    /// What several results come to.
    pub fn worst(all: &[Self]) -> Self {
        match [Self::Failed, Self::Stopped, Self::Excused, Self::Healed, Self::Passed]
            .into_iter()
            .find(|verdict| all.contains(verdict))
        {
            _ if !all.iter().all(|verdict| verdict.is_final()) => Self::Running,
            worst => worst.unwrap_or(Self::Skipped),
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
    /// The pages' uncaught exceptions, and their errors on the console.
    pub page_errors: Vec<String>,
    /// For a test that failed, the requests up to then.
    pub requests: Vec<Exchange>,
    pub healings: Vec<Healing>,
    /// The name of the environment, if it ran in one.
    pub environment: String,
}

impl Evidence {
    pub fn edit_texts(&mut self, change: &impl Fn(&mut String)) {
        let Self { steps, values, seed: _, page_errors, requests, healings, environment: _ } = self;
        let steps = steps.iter_mut().flat_map(|step| [&mut step.text].into_iter().chain(&mut step.message));
        let (values, urls) =
            (values.iter_mut().map(|(_, value)| value), requests.iter_mut().map(|request| &mut request.url));
        steps.chain(values).chain(page_errors).chain(urls).for_each(change);
        healings
            .iter_mut()
            .flat_map(|healing| [&mut healing.old, &mut healing.new])
            .for_each(|object| object.edit_texts(change));
    }

    pub fn failure(&self) -> Option<&StepResult> {
        self.steps.iter().find(|step| step.verdict == Verdict::Failed)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestResult {
    pub summary: ResultSummary,
    pub run: Id,
    pub evidence: Evidence,
    /// For a failure, with the reason.
    pub likely_cause: Option<(Culprit, String)>,
    pub defects: Vec<crate::Link>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub id: Id,
    /// What was run, and by what.
    pub name: String,
    pub environment: String,
    /// The build that it ran on, as `APP@VERSION`, if any.
    pub app: String,
    pub started_at: Timestamp,
    /// How many of its results have each verdict.
    pub counts: BTreeMap<Verdict, u64>,
}

impl Run {
    pub fn total(&self) -> u64 {
        self.counts.values().sum()
    }

    /// Such as "3 passed, 1 failed".
    pub fn tally(&self) -> String {
        let judged = self.counts.iter().filter(|(verdict, _)| verdict.is_final());
        judged
            .map(|(verdict, count)| format!("{count} {}", verdict.label().to_lowercase()))
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn verdict(&self) -> Verdict {
        Verdict::worst(&Vec::from_iter(self.counts.keys().copied()))
    }
}

/// A run that was made elsewhere, as `signoff run --report-to` sends it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub name: String,
    pub environment: String,
    #[serde(default)]
    pub app: String,
    pub started_at: Timestamp,
    pub results: Vec<Reported>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reported {
    /// The title and the file of its test case, of which it may be one row or one scenario.
    pub case: String,
    #[serde(default)]
    pub file: String,
    pub title: String,
    pub verdict: Verdict,
    pub milliseconds: u64,
    #[serde(default)]
    pub evidence: Evidence,
}

/// What a failure's own evidence points to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Culprit {
    Application,
    Test,
    Environment,
}

impl Culprit {
    pub fn label(self) -> &'static str {
        match self {
            Self::Application => "the application",
            Self::Test => "the test",
            Self::Environment => "the environment",
        }
    }
}

/// A request that a page made.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Exchange {
    pub method: String,
    pub url: String,
    pub status: Option<u16>,
    /// Why no answer came.
    pub failure: Option<String>,
    pub milliseconds: u64,
}

impl Exchange {
    pub fn went_wrong(&self) -> bool {
        self.status.is_some_and(|status| status >= 400) || self.failure.as_ref().is_some_and(|why| why != "ERR_ABORTED")
    }

    /// The status, or what there was instead.
    pub fn answer(&self) -> String {
        self.status.map(|status| status.to_string()).or(self.failure.clone()).unwrap_or_else(|| "no answer".into())
    }
}
