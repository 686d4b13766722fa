//! The records of a project.

use serde::{Deserialize, Serialize};

use crate::{Id, Timestamp, Verdict};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Priority {
    Low,
    #[default]
    Medium,
    High,
    Critical,
}

impl Priority {
    pub const ALL: [Self; 4] = [Self::Low, Self::Medium, Self::High, Self::Critical];

    pub fn label(self) -> &'static str {
        match self {
            Self::Low => "Low",
            Self::Medium => "Medium",
            Self::High => "High",
            Self::Critical => "Critical",
        }
    }
}

impl std::str::FromStr for Priority {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|priority| priority.label().eq_ignore_ascii_case(text.trim()));
        known.ok_or_else(|| format!("\"{text}\" is not a priority. Use low, medium, high or critical"))
    }
}

/// What sets a test apart in a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// It logs in, and the tests that run it may share its session.
    AuthTest,
    ChangesAccount,
    KnownBug,
    Quarantined,
    /// A person carries it out, so a run passes over it.
    Manual,
    /// It is a part of other tests, and runs by itself only when it is named.
    CalledOnly,
    /// An import could not translate all of it, or of what it runs.
    NeedsAttention,
}

impl Mark {
    pub const ALL: [Self; 7] = [
        Self::AuthTest,
        Self::ChangesAccount,
        Self::KnownBug,
        Self::Quarantined,
        Self::Manual,
        Self::CalledOnly,
        Self::NeedsAttention,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::AuthTest => "Auth Test",
            Self::ChangesAccount => "Changes account",
            Self::KnownBug => "Known bug",
            Self::Quarantined => "Quarantined",
            Self::Manual => "Manual",
            Self::CalledOnly => "Called only",
            Self::NeedsAttention => "Needs attention",
        }
    }

    /// A failure of a test with this mark does not fail the build.
    pub fn excuses(self) -> bool {
        matches!(self, Self::KnownBug | Self::Quarantined)
    }
}

impl std::str::FromStr for Mark {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().replace([' ', '-', '_'], "").as_str() {
            "authtest" | "auth" => Ok(Self::AuthTest),
            "changesaccount" | "changesitsaccount" => Ok(Self::ChangesAccount),
            "manual" => Ok(Self::Manual),
            "calledonly" => Ok(Self::CalledOnly),
            "needsattention" => Ok(Self::NeedsAttention),
            "knownbug" => Ok(Self::KnownBug),
            "quarantined" | "quarantine" => Ok(Self::Quarantined),
            _ => Err(format!(
                "\"{text}\" is not a mark. Use auth_test, changes_account, known_bug, quarantined, manual, called_only or needs_attention"
            )),
        }
    }
}

/// What a test case says, apart from where it is kept.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TestContent {
    pub title: String,
    pub description: String,
    pub priority: Priority,
    pub precondition: String,
    pub areas: Vec<String>,
    pub marks: Vec<Mark>,
    /// What relative addresses in the steps are relative to. Empty if there is none.
    pub base_url: String,
    pub steps: Vec<String>,
    /// Its folder, such as `Checkout/Coupons`.
    pub path: String,
    /// The name of the table for each of whose rows it runs.
    pub data: String,
    /// For a feature, its text. It then has no steps of its own.
    pub gherkin: String,
    /// Its id in the tool that it was imported from, such as `C123`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reference: String,
}

impl TestContent {
    /// All but its title and its steps, each with its label.
    pub fn facts(&self) -> [(&'static str, String); 9] {
        [
            ("Folder", self.path.clone()),
            ("Priority", self.priority.label().into()),
            ("Description", self.description.clone()),
            ("Precondition", self.precondition.clone()),
            ("Areas", self.areas.join(", ")),
            ("Marks", self.marks.iter().map(|mark| mark.label()).collect::<Vec<_>>().join(", ")),
            ("Base URL", self.base_url.clone()),
            ("Test data", self.data.clone()),
            ("Reference", self.reference.clone()),
        ]
    }

    pub fn edit_texts(&mut self, change: &impl Fn(&mut String)) {
        let Self {
            title,
            description,
            priority: _,
            precondition,
            areas,
            marks: _,
            base_url,
            steps,
            path,
            data,
            gherkin,
            reference,
        } = self;
        [reference, title, description, precondition, base_url, path, data, gherkin]
            .into_iter()
            .chain(areas)
            .chain(steps)
            .for_each(change);
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestCase {
    pub id: Id,
    /// Goes up with every change.
    pub version: i64,
    pub suites: Vec<Suite>,
    pub content: TestContent,
    pub updated_at: Timestamp,
    pub last_result: Option<ResultSummary>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResultSummary {
    pub id: Id,
    /// `None` for a result from CI of a test that the project does not have.
    pub test_case: Option<Id>,
    pub title: String,
    pub verdict: Verdict,
    pub milliseconds: u64,
    pub started_at: Timestamp,
    /// It was begun anew, because its worker, its browser or the database was lost.
    pub is_retried: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    pub version: i64,
    pub content: TestContent,
    pub saved_at: Timestamp,
    pub saved_by: String,
}

impl TestCase {
    pub fn suite_names(&self) -> Vec<&str> {
        self.suites.iter().map(|suite| suite.name.as_str()).collect()
    }
}

/// Where a test case goes if no suite is named.
pub const DEFAULT_SUITE: &str = "Regression";
pub const EXPLORED_SUITE: &str = "Explored";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suite {
    pub id: Id,
    pub name: String,
}

/// A secret, without its value.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SecretInfo {
    pub name: String,
    /// The only origins on which it is typed.
    pub origins: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConversationSummary {
    pub id: Id,
    pub title: String,
    pub updated_at: Timestamp,
    /// A card in it waits for a decision.
    pub waiting: bool,
}
