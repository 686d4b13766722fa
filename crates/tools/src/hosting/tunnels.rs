//! The server's end of tunnels.
//!
//! `signoff tunnel` keeps one socket open, on which it is asked for connections. It opens another socket for each.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use async_trait::async_trait;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use signoff_browser::{Io, websocket};
use signoff_project::Tunnel;
use signoff_protocol::Id;
use signoff_store::{Draft, Store, now, random_token};
use tokio::sync::{OnceCell, mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use crate::catalogue::Managed;

/// By which a worker or another server uses a tunnel that ends here.
pub const DIAL_PATH: &str = "/peers/dial";
const LONGEST_DIAL: Duration = Duration::from_secs(15);

#[async_trait]
impl Managed for Tunnel {
    const TOOLS: [(&str, &str); 3] =
        [("start_tunnel", "Start tunnel"), ("update_tunnel", "Update tunnel"), ("stop_tunnel", "Stop tunnel")];

    async fn warnings(&self, _: Option<&Self>, project: &Draft) -> Result<Vec<String>> {
        let needs_listing = project
            .account()
            .team()
            .await?
            .has_several_users
            .then(|| "Each must also be among the allowed hosts, in Settings.".into());
        Ok(["This project's test browsers will reach these hosts only through the tunnel.".into()]
            .into_iter()
            .chain(needs_listing)
            .collect())
    }

    fn advice(&self) -> String {
        let allowed: String = self.hosts.iter().map(|host| format!(" --allow '{host}'")).collect();
        format!(" In that network, with SIGNOFF_TOKEN set, run:\nsignoff tunnel {}{allowed} --server URL", self.name)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Dial {
    pub tunnel: Id,
    pub host: String,
    pub port: u16,
}

/// Each with its ticket.
type Dials = mpsc::UnboundedSender<(String, Dial)>;
type Answer = Result<Box<dyn Io>, String>;

#[derive(Default)]
pub struct Tunnels {
    connected: Mutex<HashMap<Id, (Dials, CancellationToken)>>,
    waiting: Mutex<HashMap<String, oneshot::Sender<Answer>>>,
    peers: OnceCell<reqwest::Client>,
}

impl Tunnels {
    /// It takes the place of an earlier connection, whose receiver then ends. `cut` ends what has been dialled through it.
    pub fn connect(&self, tunnel: Id, cut: CancellationToken) -> mpsc::UnboundedReceiver<(String, Dial)> {
        let (sender, receiver) = mpsc::unbounded_channel();
        self.connected.lock().insert(tunnel, (sender, cut));
        receiver
    }

    pub fn is_connected(&self, tunnel: Id) -> bool {
        self.connected.lock().get(&tunnel).is_some_and(|(sender, _)| !sender.is_closed())
    }

    /// An answer that comes too late finds nobody waiting, and its connection closes.
    pub fn answer(&self, ticket: &str, answer: Answer) {
        self.waiting.lock().remove(ticket).and_then(|waiting| waiting.send(answer).ok());
    }

    pub async fn dial(&self, dial: Dial) -> Result<Box<dyn Io>> {
        let (ticket, (answer, answered)) = (random_token(), oneshot::channel());
        {
            let mut waiting = self.waiting.lock();
            waiting.retain(|_, answer| !answer.is_closed());
            waiting.insert(ticket.clone(), answer);
        }
        let asked = self
            .connected
            .lock()
            .get(&dial.tunnel)
            .and_then(|(dials, cut)| dials.send((ticket, dial)).ok().map(|()| cut.clone()));
        let cut = asked.context("it is not connected")?;
        let answer = tokio::time::timeout(LONGEST_DIAL, answered).await.context("it did not answer")??;
        let (mut inner, (near, mut far)) =
            (answer.map_err(|refusal| anyhow!("{refusal:.300}"))?, tokio::io::duplex(1 << 16));
        tokio::spawn(async move { cut.run_until_cancelled(tokio::io::copy_bidirectional(&mut inner, &mut far)).await });
        Ok(Box::new(near))
    }

    pub(super) async fn dial_at(
        &self,
        (server, address): (Id, String),
        dial: Dial,
        store: &Store,
    ) -> Result<Box<dyn Io>> {
        if server == store.server() {
            return self.dial(dial).await;
        }
        let client = self.peers.get_or_try_init(async || websocket::client().no_proxy().build()).await?;
        let proof = store.seal(DIAL_PATH, &(dial, now() + 60_000))?;
        match websocket::open(client.get(format!("{address}{DIAL_PATH}")).bearer_auth(proof)).await {
            Err(websocket::Trouble::Refused(_, reason)) => Err(anyhow!(reason)),
            opened => Ok(websocket::bytes_of(opened.context("the server that it is connected to")?)),
        }
    }
}
