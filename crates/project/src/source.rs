use anyhow::Result;
use async_trait::async_trait;

use crate::Test;

/// Where a run finds the tests that its tests reuse: a folder, or the store.
#[async_trait]
pub trait Source: Send + Sync {
    /// In any letter case. More than one is for the caller to refuse.
    async fn tests_titled(&self, title: &str) -> Result<Vec<Test>>;
}
