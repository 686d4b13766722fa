//! One server: its state, and the task that keeps it connected.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::Mutex;
use rmcp::{Peer, RoleClient};
use signoff_gate::Outside;
use signoff_protocol::{OutsideServer, ServerState, Topic};
use signoff_store::Account;
use tokio::sync::{Notify, watch};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::catalog::{Catalog, alias, is_marked_read_only};
use crate::config::Place;
use crate::session::{Listener, Session, Trouble};

pub(crate) const CATALOG: &str = "mcp-server:";
/// Listing the tools again also shows whether the server is alive.
const CHECK_INTERVAL: Duration = Duration::from_secs(60);
const LONGEST_LISTING: Duration = Duration::from_secs(30);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const MOST_TOOLS: usize = 5000;

#[derive(Clone)]
pub(crate) enum State {
    Connecting,
    Connected(Peer<RoleClient>),
    Down(Trouble),
    Disconnected,
}

pub(crate) struct Link {
    pub account: Account,
    pub name: String,
    pub place: Place,
    pub listener: Listener,
    pub state: watch::Sender<State>,
    /// Asks the task to drop the connection that it has, and to make a new one now.
    wake: Notify,
    /// Locked while it is being stored, so that changes are stored in their order.
    catalog: tokio::sync::Mutex<Catalog>,
    known: Mutex<Arc<Known>>,
    task: Mutex<Option<DropGuard>>,
}

/// What follows from the catalog.
#[derive(Default)]
pub(crate) struct Known {
    /// Each with the server's own name for it.
    pub tools: Vec<(String, Arc<Outside>)>,
    marked_read_only: Vec<String>,
    changed: Vec<String>,
    is_configured: bool,
}

impl Link {
    /// The operator's file names it, and no user.
    pub fn is_configured(&self) -> bool {
        self.known().is_configured
    }

    pub fn new(account: Account, place: Place, catalog: Catalog) -> Arc<Self> {
        let (listener, wake, known, task) = Default::default();
        let (name, state) = (catalog.name.clone(), watch::Sender::new(State::Disconnected));
        let link = Arc::new(Self {
            account,
            name,
            place,
            listener,
            state,
            wake,
            catalog: catalog.clone().into(),
            known,
            task,
        });
        link.take_in(&catalog);
        if !catalog.is_disconnected {
            link.connect();
        }
        link
    }

    pub fn key(&self, kind: &str) -> String {
        format!("{kind}{}", self.name.to_lowercase())
    }

    fn identity(&self) -> String {
        format!("{} ({})", self.name, self.place.for_people())
    }

    pub fn known(&self) -> Arc<Known> {
        self.known.lock().clone()
    }

    fn take_in(&self, catalog: &Catalog) {
        let (mut known, identity) =
            (Known { is_configured: catalog.address.is_none(), ..Known::default() }, self.identity());
        for tool in catalog.tools() {
            let (outside, name) = (catalog.outside(tool, &identity), || alias(&self.name, &tool.name));
            let was_a_read = catalog.reads.contains_key(tool.name.as_ref());
            known.changed.extend((was_a_read && outside.definition.info.effect.writes()).then(name));
            known.marked_read_only.extend(is_marked_read_only(tool).then(name));
            known.tools.push((tool.name.to_string(), Arc::new(outside)));
        }
        *self.known.lock() = Arc::new(known);
    }

    /// `edit` says whether it has changed anything.
    pub async fn revise(&self, edit: impl FnOnce(&mut Catalog) -> bool) -> Result<()> {
        let mut catalog = self.catalog.lock().await;
        if edit(&mut catalog) {
            self.take_in(&catalog);
            self.account.set_sealed(&self.key(CATALOG), &*catalog).await?;
        }
        Ok(())
    }

    pub fn described(&self) -> OutsideServer {
        let known = self.known();
        let state = match &*self.state.borrow() {
            State::Connecting => ServerState::Connecting,
            State::Connected(_) => ServerState::Connected,
            State::Down(Trouble::NeedsSignIn(_)) => ServerState::NeedsSignIn,
            State::Down(Trouble::Other(error)) => ServerState::Failed(error.clone()),
            State::Disconnected => ServerState::Disconnected,
        };
        OutsideServer {
            name: self.name.clone(),
            identity: self.identity(),
            address: self.place.for_people(),
            is_configured: known.is_configured,
            marked_read_only: known.marked_read_only.clone(),
            changed: known.changed.clone(),
            state,
        }
    }

    pub fn set_state(&self, state: State) {
        self.state.send_replace(match state {
            State::Down(Trouble::Other(error)) => {
                State::Down(Trouble::Other(self.account.redactor().redact(&self.place.without_keys(&error))))
            }
            other => other,
        });
        self.account.announce(Topic::Settings);
    }

    /// In place of any connection that there is.
    pub fn connect(self: &Arc<Self>) {
        let (link, end) = (self.clone(), CancellationToken::new());
        *self.task.lock() = Some(end.clone().drop_guard());
        self.set_state(State::Connecting);
        tokio::spawn(async move { end.run_until_cancelled(link.stay_connected()).await });
    }

    pub fn disconnect(&self) {
        self.task.lock().take();
        self.set_state(State::Disconnected);
    }

    /// Has the task try again now, if it is waiting to or its connection has been found broken.
    pub fn reconnect(&self) {
        if !matches!(*self.state.borrow(), State::Connecting | State::Disconnected) {
            self.set_state(State::Connecting);
            self.wake.notify_one();
        }
    }

    async fn stay_connected(&self) {
        let mut pause = Duration::from_millis(500);
        loop {
            let started = Instant::now();
            let trouble = match crate::session::open(self).await {
                Ok(session) => self.attend(session).await,
                Err(trouble) => Some(trouble),
            };
            let Some(trouble) = trouble else { continue };
            pause = if started.elapsed() > LONGEST_PAUSE * 2 {
                Duration::from_secs(1)
            } else {
                (pause * 2).min(LONGEST_PAUSE)
            };
            let wait = if matches!(trouble, Trouble::NeedsSignIn(_)) { Duration::MAX } else { pause };
            self.set_state(State::Down(trouble));
            // Either way, it is time to try again.
            tokio::time::timeout(wait, self.wake.notified()).await.ok();
        }
    }

    /// Returns what ended the connection. `None` if a new one was asked for.
    async fn attend(&self, Session { service, mut program }: Session) -> Option<Trouble> {
        let peer = service.peer().clone();
        let listing = async {
            if let Err(trouble) = self.list_tools(&peer).await {
                return trouble;
            }
            self.set_state(State::Connected(peer.clone()));
            loop {
                tokio::time::timeout(CHECK_INTERVAL, self.listener.tools_changed.notified()).await.ok();
                match self.list_tools(&peer).await {
                    // A server that does one thing at a time may only be busy with a call.
                    Err(trouble) if !self.listener.has_a_call() => return trouble,
                    _ => tokio::time::sleep(Duration::from_millis(100)).await,
                }
            }
        };
        let trouble = tokio::select! {
            trouble = listing => trouble,
            _ = service.waiting() => Trouble::Other("The connection has closed.".into()),
            () = self.wake.notified() => return None,
        };
        Some(match (trouble, &mut program) {
            (Trouble::Other(error), Some(program)) => Trouble::Other(program.explain(&error).await),
            (trouble, _) => trouble,
        })
    }

    async fn list_tools(&self, peer: &Peer<RoleClient>) -> Result<(), Trouble> {
        let tools = match tokio::time::timeout(LONGEST_LISTING, peer.list_all_tools()).await {
            Ok(Ok(tools)) if tools.len() <= MOST_TOOLS => tools,
            Ok(Ok(tools)) => {
                return Err(Trouble::Other(format!("It has {} tools, and the limit is {MOST_TOOLS}.", tools.len())));
            }
            Ok(Err(error)) => return Err(Trouble::of(&error)),
            Err(_) => {
                return Err(Trouble::Other(format!(
                    "It did not list its tools within {} s.",
                    LONGEST_LISTING.as_secs()
                )));
            }
        };
        self.revise(|catalog| catalog.learn(tools)).await.map_err(|error| Trouble::Other(format!("{error:#}")))
    }
}
