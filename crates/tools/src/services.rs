//! What all conversations on a server share.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use async_trait::async_trait;
use signoff_browser::{Browser, Reach};
use signoff_protocol::{Grant, GrantQuestion, Id};
use signoff_store::Account;
use tokio::sync::{Mutex, Semaphore};
use tokio_util::sync::CancellationToken;

/// Puts a question to the open tabs of one browser.
#[async_trait]
pub trait GrantAsker: Send + Sync {
    /// `None` also if that browser is away.
    async fn ask(&self, user: Id, browser: &str, question: GrantQuestion) -> Option<Grant>;
}

/// Puts one question to the account's model.
#[async_trait]
pub trait Adviser: Send + Sync {
    async fn has_a_model(&self, account: &Account) -> Result<bool>;

    async fn advise(&self, account: &Account, instructions: &str, question: &str) -> Result<String>;
}

pub struct Services {
    reach: Reach,
    browser: Mutex<Option<Browser>>,
    pub(crate) grants: Arc<dyn GrantAsker>,
    /// Bounds how many tests run at once, over all runs.
    pub(crate) workers: Semaphore,
    pub(crate) running: parking_lot::Mutex<HashMap<Id, CancellationToken>>,
    pub demo_url: String,
}

impl Services {
    pub fn new(reach: Reach, grants: Arc<dyn GrantAsker>, demo_url: String) -> Self {
        let workers = Semaphore::new(signoff_runner::default_workers());
        Self { reach, browser: Mutex::default(), grants, workers, running: parking_lot::Mutex::default(), demo_url }
    }

    /// Starts the browser when it is first needed, and again if it has died.
    pub(crate) async fn browser(&self) -> Result<Browser> {
        let mut slot = self.browser.lock().await;
        match slot.clone().filter(Browser::is_running) {
            Some(browser) => Ok(browser),
            None => Ok(slot.insert(Browser::launch(self.reach).await?).clone()),
        }
    }

    pub fn stop_run(&self, run: Id) {
        self.running.lock().get(&run).into_iter().for_each(CancellationToken::cancel);
    }
}
