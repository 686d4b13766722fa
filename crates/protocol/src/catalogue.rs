//! A project's records other than test cases, which are all kept, listed and edited in one way.

use serde::{Deserialize, Serialize};

use crate::{Id, Priority, Timestamp};

/// How many of anything are given at a time.
pub const PAGE_SIZE: usize = 50;
/// Every project has this workflow.
pub const TRIAGE_WORKFLOW: &str = "Triage the tracker's bugs";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paged<T> {
    pub items: Vec<T>,
    pub has_more: bool,
}

impl<T> Paged<T> {
    /// The offset of a page, and how many to fetch for [`Self::of`].
    pub fn window(page: usize) -> (u64, u64) {
        (page.min(1 << 30) as u64 * PAGE_SIZE as u64, PAGE_SIZE as u64 + 1)
    }

    /// A page of what is all at hand.
    pub fn among(all: Vec<T>, page: usize) -> Self {
        Self::of(all.into_iter().skip(page.saturating_mul(PAGE_SIZE)).take(PAGE_SIZE + 1).collect())
    }

    /// From one more than a page, if there is one.
    pub fn of(mut items: Vec<T>) -> Self {
        let has_more = items.len() > PAGE_SIZE;
        items.truncate(PAGE_SIZE);
        Self { items, has_more }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Folder,
    Suite,
    TestData,
    File,
    Keyword,
    Requirement,
    Milestone,
    Schedule,
    Workflow,
    Defect,
    App,
    DynamicApp,
    Tunnel,
}

impl Kind {
    pub const ALL: [Self; 13] = [
        Self::Folder,
        Self::Suite,
        Self::TestData,
        Self::File,
        Self::Keyword,
        Self::Requirement,
        Self::Milestone,
        Self::Schedule,
        Self::Workflow,
        Self::Defect,
        Self::App,
        Self::DynamicApp,
        Self::Tunnel,
    ];

    const fn words(self) -> [&'static str; 3] {
        match self {
            Self::Folder => ["folder", "folder", "Folders"],
            Self::Suite => ["suite", "suite", "Suites"],
            Self::TestData => ["test_data", "data table", "Test data"],
            Self::File => ["file", "file", "Files"],
            Self::Keyword => ["keyword", "keyword", "Keywords"],
            Self::Requirement => ["requirement", "requirement", "Requirements"],
            Self::Milestone => ["milestone", "milestone", "Sprints and releases"],
            Self::Schedule => ["schedule", "schedule", "Schedules"],
            Self::Workflow => ["workflow", "workflow", "Workflows"],
            Self::Defect => ["defect", "defect", "Defects"],
            Self::App => ["app", "app", "Apps"],
            Self::DynamicApp => ["dynamic_app", "dynamic app", "Dynamic apps"],
            Self::Tunnel => ["tunnel", "tunnel", "Tunnels"],
        }
    }

    /// As in its tools' names and its pages' addresses.
    pub const fn name(self) -> &'static str {
        self.words()[0]
    }

    pub const fn noun(self) -> &'static str {
        self.words()[1]
    }

    pub const fn heading(self) -> &'static str {
        self.words()[2]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stored<T = serde_json::Value> {
    pub id: Id,
    pub kind: Kind,
    /// Its own among those of its kind, in any letter case.
    pub name: String,
    pub version: i64,
    pub updated_at: Timestamp,
    pub content: T,
}

impl Stored {
    /// Its address is its key.
    pub fn hide_webhook(&mut self) {
        let address = self
            .content
            .get_mut("webhook")
            .filter(|address| address.as_str().is_some_and(|address| address.contains("://")));
        address.into_iter().for_each(|address| *address = "(set)".into());
    }
}

/// A record as a list shows it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listed {
    pub id: Id,
    pub name: String,
    pub about: String,
    pub tests: Standing,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordPage {
    pub record: Stored,
    pub listed: Listed,
    /// For a schedule, in its own time zone.
    pub next_times: Vec<String>,
}

/// Test cases by their latest results.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub passed: u64,
    pub failed: u64,
    pub not_run: u64,
}

impl Standing {
    /// By the word that [`CaseFilter::result`] takes.
    pub fn add(&mut self, word: &str, count: u64) {
        *match word {
            "passed" => &mut self.passed,
            "failed" => &mut self.failed,
            _ => &mut self.not_run,
        } += count;
    }

    pub fn total(self) -> u64 {
        self.passed + self.failed + self.not_run
    }

    pub fn in_words(self) -> String {
        format!("{} passed, {} failed, {} not run", self.passed, self.failed, self.not_run)
    }
}

/// All that is given must hold.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CaseFilter {
    pub query: String,
    /// Text that it must hold as a whole, such as a target.
    pub holding: String,
    /// The name of the table that it is bound to.
    pub data: String,
    /// With all that is below it.
    pub folder: String,
    /// A suite, a requirement or a defect. The test cases then come in its order.
    pub linked_to: Option<Id>,
    pub priority: Option<Priority>,
    pub area: String,
    /// `passed`, `failed` or `not_run`.
    pub result: String,
    /// `automated`, `manual` or `feature`.
    pub sort: String,
    pub trashed: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dashboard {
    /// The days that had results, oldest first: each one's start in UTC, and how many passed and failed.
    pub days: Vec<(Timestamp, u64, u64)>,
    pub tests: Standing,
    /// Each with its id, its title, and its latest results as `P` and `F`.
    pub flaky: Vec<(Id, String, String)>,
    /// Each with its id, its title and its usual time in milliseconds.
    pub slow: Vec<(Id, String, u64)>,
    pub coverage: Coverage,
    /// The releases and then the sprints, of which the latest are given.
    pub milestones: Vec<(Id, String, Coverage)>,
}

/// Requirements by the state of their tests.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    /// Every test passed.
    pub passed: u64,
    pub failed: u64,
    pub not_run: u64,
    pub uncovered: u64,
}

impl Coverage {
    pub fn count(&mut self, tests: Standing) {
        *match tests {
            Standing { failed: 1.., .. } => &mut self.failed,
            Standing { not_run: 1.., .. } => &mut self.not_run,
            Standing { passed: 1.., .. } => &mut self.passed,
            _ => &mut self.uncovered,
        } += 1;
    }

    pub fn total(self) -> u64 {
        self.passed + self.failed + self.not_run + self.uncovered
    }

    pub fn is_ready(self) -> bool {
        self.passed > 0 && self.passed == self.total()
    }

    pub fn in_words(self) -> String {
        if self.total() == 0 {
            return "There are no requirements yet".into();
        }
        format!(
            "{} of {} requirements pass: {} failing, {} not run, {} with no test",
            self.passed,
            self.total(),
            self.failed,
            self.not_run,
            self.uncovered
        )
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TrackerKind {
    #[default]
    JiraCloud,
    JiraDataCenter,
    AzureDevOps,
}

impl TrackerKind {
    pub const ALL: [Self; 3] = [Self::JiraCloud, Self::JiraDataCenter, Self::AzureDevOps];

    pub fn label(self) -> &'static str {
        match self {
            Self::JiraCloud => "Jira Cloud",
            Self::JiraDataCenter => "Jira Data Center",
            Self::AzureDevOps => "Azure DevOps",
        }
    }
}

/// A person's connection to an issue tracker, without its token.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TrackerInfo {
    pub kind: TrackerKind,
    pub url: String,
    /// Jira's project key, or Azure DevOps's project name.
    pub project: String,
    /// For Jira Cloud.
    pub email: String,
    /// With 0, the usual.
    pub timeout_seconds: u64,
}
