//! The uploaded builds of the applications under test.

use serde::{Deserialize, Serialize};

use crate::{Id, Timestamp};

/// What the host names of web builds end in. Only a test browser resolves them.
pub const BUILDS_DOMAIN: &str = ".apps.localhost";
pub const BUILD_UPLOAD_PATH: &str = "/upload/signoff_upload_";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    pub id: Id,
    pub app: String,
    pub version: String,
    pub file_name: String,
    pub bytes: u64,
    pub uploaded_at: Timestamp,
    /// Where it is served, if it is a web build.
    pub origin: Option<String>,
    /// A signed address.
    pub download: String,
}

/// What an app, a dynamic app or a tunnel has besides its record.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hosting {
    /// It follows the newest of `builds`.
    pub origin: String,
    /// The newest first.
    pub builds: Vec<Build>,
    pub is_connected: bool,
}

/// An upload address is a key, which the audit and a shared link must not hand on.
pub fn hide_upload_keys(text: &mut String) {
    while let Some(start) = text.find(BUILD_UPLOAD_PATH) {
        let key = &text[start + BUILD_UPLOAD_PATH.len()..];
        let length = key.find(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c)).unwrap_or(key.len());
        text.replace_range(start..start + BUILD_UPLOAD_PATH.len() + length, "/upload/…");
    }
}
