//! Imports and exports.

use serde::{Deserialize, Serialize};

/// What a column of a sheet of test cases holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ColumnRole {
    Ignored,
    Id,
    Title,
    Folder,
    Description,
    Precondition,
    Priority,
    Tags,
    Steps,
    Data,
    Expected,
}

impl ColumnRole {
    pub const ALL: [Self; 11] = [
        Self::Ignored,
        Self::Id,
        Self::Title,
        Self::Folder,
        Self::Description,
        Self::Precondition,
        Self::Priority,
        Self::Tags,
        Self::Steps,
        Self::Data,
        Self::Expected,
    ];

    pub fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.word().eq_ignore_ascii_case(word.trim()))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SheetColumn {
    pub name: String,
    /// The start of its first cell that holds anything.
    pub sample: String,
    pub role: ColumnRole,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExportFormat {
    Playwright,
    Katalon,
    Csv,
    Xlsx,
}

impl std::str::FromStr for ExportFormat {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        serde_json::from_value(word.to_lowercase().into()).map_err(|_| "use playwright, katalon, csv or xlsx")
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exported {
    /// In base64: the sheet, or a zip.
    pub file: String,
    /// What has no equivalent there.
    pub problems: Vec<String>,
    pub notes: Vec<String>,
    /// Against the Katalon project that was given.
    pub diff: String,
}
