//! What all conversations on a server share.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::Result;
use async_trait::async_trait;
use signoff_browser::{Browser, Reach};
use signoff_docs::Library;
use signoff_gate::Gate;
use signoff_mcp::{Configured, Hub};
use signoff_protocol::{Grant, GrantQuestion, Id};
use signoff_store::Account;
use tokio::sync::{Mutex, OnceCell, Semaphore};
use tokio_util::task::TaskTracker;

use crate::Workbench;
use crate::hosting::{ProjectRouter, Tunnels, serve_builds};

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

/// What the operator has chosen.
#[derive(Default)]
pub struct Setup {
    pub reach: Reach,
    /// Where people reach this server.
    pub origin: String,
    pub demo_url: String,
    /// The port in saved tests, and the one on which this process has its shop.
    pub demo_ports: [u16; 2],
    pub configured: Vec<Configured>,
    /// How many tests run here at once, over all runs.
    pub workers: usize,
}

/// The running browser, and each project's way into it.
type Browsers = Option<(Browser, HashMap<Id, Browser>)>;

pub struct Services {
    pub setup: Setup,
    browsers: Mutex<Browsers>,
    pub(crate) grants: Arc<dyn GrantAsker>,
    pub(crate) workers: Semaphore,
    /// The turns and the batches of tests that are under way.
    pub work: TaskTracker,
    pub built_in: Gate<Workbench>,
    pub library: Library,
    pub tunnels: Arc<Tunnels>,
    builds: OnceCell<SocketAddr>,
    /// By user and project.
    hubs: Mutex<HashMap<(Id, Id), Arc<Hub>>>,
}

impl Services {
    pub fn new(setup: Setup, grants: Arc<dyn GrantAsker>) -> Self {
        // A server that leaves runs to workers still replays the test on a card.
        let workers = Semaphore::new(setup.workers.max(1));
        let (browsers, work, library, tunnels, builds, hubs) = Default::default();
        Self { setup, browsers, grants, workers, work, built_in: crate::built_in(), library, tunnels, builds, hubs }
    }

    /// Closes their connections to outside servers.
    pub async fn forget(&self, user: Id) {
        self.hubs.lock().await.retain(|(own, _), _| *own != user);
    }

    /// A person's outside servers, which are connected to when they are first needed.
    pub async fn hub(&self, account: &Account) -> Result<Arc<Hub>> {
        let (mut hubs, key) = (self.hubs.lock().await, (account.user, account.project));
        if let Some(hub) = hubs.get(&key) {
            return Ok(hub.clone());
        }
        let hub = Arc::new(Hub::open(account.clone(), &self.setup.configured).await?);
        Ok(hubs.entry(key).or_insert(hub).clone())
    }

    /// The tools that a person has at this moment.
    pub async fn gate(&self, account: &Account) -> Result<Gate<Workbench>> {
        Ok(self.built_in.for_person(self.hub(account).await?.tools(), &account.tool_settings().await?))
    }

    /// Starts the browser when it is first needed, and again if it has died.
    pub(crate) async fn browser(&self, account: &Account) -> Result<Browser> {
        let mut slot = self.browsers.lock().await;
        let (browser, routed) = match slot.take().filter(|(browser, _)| browser.is_running()) {
            Some(running) => slot.insert(running),
            None => slot.insert((Browser::launch(self.setup.reach).await?, HashMap::new())),
        };
        if let Some(own) = routed.get(&account.project) {
            return Ok(own.clone());
        }
        let router = ProjectRouter {
            account: account.clone(),
            demo_ports: self.setup.demo_ports,
            builds: *self.builds.get_or_try_init(|| serve_builds(account.store().clone())).await?,
            tunnels: self.tunnels.clone(),
        };
        Ok(routed.entry(account.project).or_insert(browser.routed_by(Arc::new(router)).await?).clone())
    }

    /// A browser elsewhere is not ended with this process.
    pub async fn close_browser(&self) {
        if let Some((browser, _)) = self.browsers.lock().await.take() {
            browser.hang_up();
        }
    }
}
