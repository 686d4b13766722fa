//! A file that a test gives to a page, with `Upload`.

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_protocol::{Kind, LARGEST_UPLOAD, too_large};

use crate::Content;
use crate::records::tidy_name;

/// A file that tests can give to a page, as in: Upload "NAME" to Photo.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TestFile {
    /// With its ending, such as notes.txt.
    pub name: String,
    #[serde(default)]
    pub text: String,
    /// What is not text. Only a person can add that.
    #[serde(default)]
    #[schemars(skip)]
    pub base64: String,
}

impl TestFile {
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        let (text, base64) = match str::from_utf8(bytes) {
            Ok(text) if !text.contains('\0') => (text.into(), String::new()),
            _ => (String::new(), BASE64_STANDARD.encode(bytes)),
        };
        Self { name: name.into(), text, base64 }
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        match self.text.is_empty() {
            true => BASE64_STANDARD.decode(&self.base64).context("The file's content is not base64"),
            false => Ok(self.text.clone().into()),
        }
    }
}

impl Content for TestFile {
    const KIND: Kind = Kind::File;

    fn name(&self) -> String {
        self.name.clone()
    }

    fn about(&self) -> String {
        format!("{} KB", (self.text.len() + self.base64.len() / 4 * 3).div_ceil(1000))
    }

    fn checked(self) -> Result<Self> {
        let (name, bytes) = (tidy_name(&self.name, "A file's name")?, self.bytes()?);
        ensure!(
            !name.starts_with('.') && !name.contains(['/', '\\', ':', '\0']),
            "A file's name cannot start with a full stop, or hold / \\ or :."
        );
        ensure!(
            !["steps", "feature"].contains(&&*crate::folder::ending_of(name.as_ref())),
            "A folder would take {name} for a test. Give it another ending."
        );
        ensure!(bytes.len() <= LARGEST_UPLOAD, too_large(&name));
        Ok(Self::new(&name, &bytes))
    }
}
