//! `signoff tunnel`: dials out to a server, and makes the connections that it is asked for and that its own list allows.

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use futures::{SinkExt, TryStreamExt};
use reqwest::{Client, RequestBuilder};
use signoff_browser::websocket::{self, Message, Socket, Trouble};
use signoff_project::{checked_hosts, is_listed};
use signoff_tools::Dial;
use tokio::task::JoinSet;
use url::Url;

use super::remote::Remote;
use crate::web::tunnels::{CONNECTION_PATH, CONTROL_PATH, FromServer, LONGEST_SILENCE};

const PAUSE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Arguments {
    /// The tunnel, which has been started in Signoff
    name: String,
    /// A host that may be reached: shop.internal, *.corp.test or 10.0.0.7:8080. May be given several times
    #[arg(long, value_name = "HOST", required = true)]
    allow: Vec<String>,
    /// The server. The token in SIGNOFF_TOKEN says which of its projects
    #[arg(long, value_name = "URL", value_parser = super::run::web_address)]
    server: Url,
}

struct Tunnel {
    remote: Remote,
    client: Client,
    hosts: Vec<String>,
}

pub async fn run(Arguments { name, allow, server }: Arguments) -> Result<ExitCode> {
    let tunnel = Arc::new(Tunnel {
        hosts: checked_hosts(&allow)?,
        remote: Remote::at(server)?,
        client: websocket::client().build()?,
    });
    tokio::select! {
        stopped = tunnel.stay_connected(&name) => println!("{}", stopped?),
        () = super::termination() => {}
    }
    Ok(ExitCode::SUCCESS)
}

impl Tunnel {
    fn request(&self, path: &str, query: (&str, &str)) -> RequestBuilder {
        self.client.get(self.remote.link(path)).query(&[query]).bearer_auth(&self.remote.token)
    }

    /// Returns why the server has ended it.
    async fn stay_connected(self: &Arc<Self>, name: &str) -> Result<String> {
        let mut has_connected = false;
        loop {
            match websocket::open(self.request(CONTROL_PATH, ("name", name))).await {
                Ok(socket) => {
                    has_connected = true;
                    println!("The tunnel {name} is connected, for {}.", self.hosts.join(", "));
                    match self.serve(socket).await {
                        Ok(reason) => return Ok(reason),
                        Err(error) => eprintln!("The connection was lost: {error:#}. Trying again."),
                    }
                }
                Err(Trouble::Refused(status, reason)) if status.is_client_error() => bail!("{reason:.300}"),
                Err(trouble) if !has_connected => return Err(trouble).context(self.remote.link("")),
                Err(trouble) => tracing::debug!(%trouble, "the server is still away"),
            }
            tokio::time::sleep(PAUSE).await;
        }
    }

    /// Every connection ends when this returns.
    async fn serve(self: &Arc<Self>, mut socket: Socket) -> Result<String> {
        let mut connections = JoinSet::<Result<Option<(String, String)>>>::new();
        loop {
            tokio::select! {
                message = tokio::time::timeout(LONGEST_SILENCE, socket.try_next()) => {
                    let Message::Text(text) = message??.context("the server closed it")? else { continue };
                    match serde_json::from_str(&text)? {
                        FromServer::Dial(ticket, dial) => drop(connections.spawn(self.clone().carry(ticket, dial))),
                        FromServer::Stopped(reason) => return Ok(reason),
                    }
                }
                Some(ended) = connections.join_next() => match ended? {
                    Ok(Some(refusal)) => socket.send(Message::text(serde_json::to_string(&refusal)?)).await?,
                    Ok(None) => {}
                    Err(error) => tracing::debug!("a connection ended: {error:#}"),
                }
            }
        }
    }

    /// Gives the ticket back with a reason, if the connection is not made.
    async fn carry(self: Arc<Self>, ticket: String, Dial { host, port, .. }: Dial) -> Result<Option<(String, String)>> {
        if !is_listed(&self.hosts, &host, port) {
            return Ok(Some((ticket, format!("signoff tunnel was not given --allow for {host}:{port}"))));
        }
        let mut inner = match signoff_browser::connect(&(host, port), Default::default()).await {
            Ok(inner) => inner,
            Err(reason) => return Ok(Some((ticket, reason))),
        };
        let mut outer = websocket::bytes_of(websocket::open(self.request(CONNECTION_PATH, ("ticket", &ticket))).await?);
        Ok(tokio::io::copy_bidirectional(&mut inner, &mut outer).await.map(|_| None)?)
    }
}
