//! What is too large for a call's input, and waits in memory for the call that will store it.

use std::any::Any;
use std::sync::Arc;

use anyhow::{Context, Result};
use signoff_protocol::Id;

use crate::{Account, random_token};

const MOST_WAITING: usize = 8;

/// Each with its key and its project, oldest first.
pub(crate) type Staged = Vec<(String, Id, Arc<dyn Any + Send + Sync>)>;

impl Account {
    /// Returns its key.
    pub fn stage(&self, value: impl Any + Send + Sync) -> String {
        let (key, mut all) = (random_token(), self.store.0.staged.lock());
        let surplus = (all.len() + 1).saturating_sub(MOST_WAITING);
        all.drain(..surplus);
        all.push((key.clone(), self.project, Arc::new(value)));
        key
    }

    pub fn staged<T: Any + Send + Sync>(&self, key: &str) -> Result<Arc<T>> {
        let found = self
            .store
            .0
            .staged
            .lock()
            .iter()
            .find(|(own, project, _)| own == key && *project == self.project)
            .map(|(.., value)| value.clone());
        found
            .and_then(|value| value.downcast().ok())
            .context("Those files are no longer on the server, as after a restart. Send them again.")
    }

    pub fn unstage(&self, key: &str) {
        self.store.0.staged.lock().retain(|(own, ..)| own != key);
    }
}
