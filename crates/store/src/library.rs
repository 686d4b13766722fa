//! The documents and the prompts that a project has added.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use signoff_protocol::{Document, SavedPrompt};

use crate::Account;

pub(crate) const DOCUMENT: &str = "document:";
pub(crate) const PROMPTS: &str = "prompts";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct OwnPrompts {
    /// By the name of the instruction that each replaces.
    pub overrides: BTreeMap<String, String>,
    pub saved: Vec<SavedPrompt>,
}

impl Account {
    /// A document is never changed, so these say whether an index of them is up to date.
    pub async fn document_keys(&self) -> Result<Vec<String>> {
        self.setting_names(None, DOCUMENT).await
    }

    pub async fn documents(&self) -> Result<Vec<Document>> {
        self.settings_under(DOCUMENT).await
    }

    pub async fn add_document(&self, document: &Document) -> Result<()> {
        self.set_setting(None, &format!("{DOCUMENT}{}", document.id), &self.without_secrets(document)?).await
    }

    pub async fn delete_document(&self, id: &str) -> Result<()> {
        self.delete_setting(None, &format!("{DOCUMENT}{id}")).await
    }

    pub async fn own_prompts(&self) -> Result<OwnPrompts> {
        Ok(self.setting(None, PROMPTS).await?.unwrap_or_default())
    }

    pub async fn set_own_prompts(&self, prompts: &OwnPrompts) -> Result<()> {
        self.set_setting(None, PROMPTS, &self.without_secrets(prompts)?).await
    }
}
