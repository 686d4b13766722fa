//! What all conversations on a server share.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use async_trait::async_trait;
use signoff_browser::{Browser, Reach};
use signoff_docs::Library;
use signoff_gate::Gate;
use signoff_mcp::{Configured, Hub};
use signoff_protocol::{Grant, GrantQuestion, Id};
use signoff_store::Account;
use tokio::sync::{Mutex, Semaphore};
use tokio_util::sync::CancellationToken;

use crate::Workbench;

/// Puts a question to the open tabs of one browser.
#[async_trait]
pub trait GrantAsker: Send + Sync {
    /// `None` also if that browser is away.
    async fn ask(&self, user: Id, browser: &str, question: GrantQuestion) -> Option<Grant>;
}

/// What tools need of the account's model.
#[async_trait]
pub trait Adviser: Send + Sync {
    async fn has_a_model(&self, account: &Account) -> Result<bool>;

    async fn advise(&self, account: &Account, instructions: &str, question: &str) -> Result<String>;

    /// Goes through a workflow's steps. Reads are carried out, and writes are returned, each a tool and its input.
    async fn work_out(&self, bench: &Workbench, steps: &[String]) -> Result<Vec<(String, serde_json::Value)>>;
}

pub struct Services {
    reach: Reach,
    browser: Mutex<Option<Browser>>,
    pub(crate) grants: Arc<dyn GrantAsker>,
    /// Bounds how many tests run at once, over all runs.
    pub(crate) workers: Semaphore,
    pub(crate) running: parking_lot::Mutex<HashMap<Id, CancellationToken>>,
    pub demo_url: String,
    pub built_in: Gate<Workbench>,
    pub library: Library,
    configured: Vec<Configured>,
    /// By user and project.
    hubs: Mutex<HashMap<(Id, Id), Arc<Hub>>>,
}

impl Services {
    pub fn new(reach: Reach, grants: Arc<dyn GrantAsker>, demo_url: String, configured: Vec<Configured>) -> Self {
        let workers = Semaphore::new(signoff_runner::default_workers());
        let (browser, running, library, hubs) = Default::default();
        Self {
            reach,
            browser,
            grants,
            workers,
            running,
            demo_url,
            built_in: crate::built_in(),
            library,
            configured,
            hubs,
        }
    }

    /// A person's outside servers, which are connected to when they are first needed.
    pub async fn hub(&self, account: &Account) -> Result<Arc<Hub>> {
        let (mut hubs, key) = (self.hubs.lock().await, (account.user, account.project));
        if let Some(hub) = hubs.get(&key) {
            return Ok(hub.clone());
        }
        let hub = Arc::new(Hub::open(account.clone(), &self.configured).await?);
        Ok(hubs.entry(key).or_insert(hub).clone())
    }

    /// The tools that a person has at this moment.
    pub async fn gate(&self, account: &Account) -> Result<Gate<Workbench>> {
        Ok(self.built_in.for_person(self.hub(account).await?.tools(), &account.tool_settings().await?))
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
