//! The Bug Ledger's entries.

use serde::{Deserialize, Serialize};

use crate::{Evidence, Id, Timestamp};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bug {
    pub title: String,
    /// The short name of the rule that it breaks.
    pub rule: String,
    pub url: String,
    pub expected: String,
    pub found: String,
    /// The run that showed it.
    pub evidence: Evidence,
}

impl Bug {
    pub fn edit_texts(&mut self, change: &impl Fn(&mut String)) {
        [&mut self.title, &mut self.url, &mut self.expected, &mut self.found].into_iter().for_each(change);
        self.evidence.edit_texts(change);
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LedgerEntry {
    pub id: Id,
    pub bug: Bug,
    pub status: BugStatus,
    pub test_case: Option<Id>,
    pub found_at: Timestamp,
    pub defects: Vec<crate::Link>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BugStatus {
    /// It was seen in a conversation, and has no test yet.
    Observed,
    Open,
    Known,
    Fixed,
}

impl BugStatus {
    pub fn label(self) -> &'static str {
        match self {
            Self::Observed => "Observed",
            Self::Open => "Open",
            Self::Known => "Known",
            Self::Fixed => "Fixed",
        }
    }
}
