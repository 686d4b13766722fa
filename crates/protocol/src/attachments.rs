//! What a person sends along with a prompt.

use serde::{Deserialize, Serialize};

use crate::Record;

pub const MOST_ATTACHMENTS: usize = 10;
pub const LARGEST_UPLOAD: usize = 10 << 20;
/// Takes a file's bytes, with its name as the query's `name`, and answers with a [`Pending`].
pub const UPLOAD_PATH: &str = "/api/uploads";

pub fn too_large(name: &str) -> String {
    format!("{name} is larger than {} MB, which is the limit.", LARGEST_UPLOAD >> 20)
}

/// An attachment of a prompt that has not been sent yet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pending {
    pub name: String,
    pub source: Attached,
    /// A `data:` address.
    pub thumbnail: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attached {
    Upload(String),
    Record(Record),
}

/// An attachment as the log keeps it: what a model is sent, and not the original file.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attachment {
    pub name: String,
    pub text: String,
    /// The names of stored files.
    pub picture: Option<String>,
    pub thumbnail: Option<String>,
    pub record: Option<Record>,
}
