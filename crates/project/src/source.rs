use std::sync::Arc;

use anyhow::Result;
use async_trait::async_trait;

use crate::{Repository, Test};

/// Where a run finds what its tests refer to: a folder, or the store.
#[async_trait]
pub trait Source: Send + Sync {
    /// In any letter case. More than one is for the caller to refuse.
    async fn tests_titled(&self, title: &str) -> Result<Vec<Test>>;

    async fn repository_for(&self, test: &Test) -> Result<Arc<Repository>>;

    /// The login that a person did by hand and kept for a role, as the browser saved it.
    async fn kept_login(&self, role: &str) -> Result<Option<String>>;
}
