//! The sockets of `signoff tunnel`, and the one by which another process uses a tunnel that ends here.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::Router;
use axum::extract::ws::{Message, WebSocket};
use axum::extract::{Query, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use axum::routing::get;
use serde::{Deserialize, Serialize};
use signoff_browser::{Io, websocket};
use signoff_project::Tunnel;
use signoff_protocol::{Role, Stored, Topic};
use signoff_store::{Account, Change, now};
use signoff_tools::{DIAL_PATH, Dial};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::Server;
use super::endpoint::Refusal;
use super::session::bearer_of;

pub const CONTROL_PATH: &str = "/api/tunnels/control";
pub const CONNECTION_PATH: &str = "/api/tunnels/connection";
pub const LONGEST_SILENCE: Duration = Duration::from_secs(45);
const PING_INTERVAL: Duration = Duration::from_secs(15);
const LARGEST_MESSAGE: usize = 1 << 20;

/// The other end answers a dial by opening a connection with its ticket, or by sending the ticket back with a reason.
#[derive(Serialize, Deserialize)]
pub enum FromServer {
    Dial(String, Dial),
    Stopped(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Given {
    name: String,
    ticket: String,
}

pub fn routes() -> Router<Arc<Server>> {
    Router::new().route(CONTROL_PATH, get(control)).route(CONNECTION_PATH, get(connection))
}

fn small(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    upgrade.max_message_size(LARGEST_MESSAGE).read_buffer_size(1 << 14)
}

fn bytes_of(socket: WebSocket) -> Box<dyn Io> {
    websocket::as_bytes(
        socket,
        Message::Binary,
        |message| if let Message::Binary(bytes) = message { Some(bytes) } else { None },
    )
}

async fn control(
    State(server): State<Arc<Server>>,
    headers: HeaderMap,
    Query(given): Query<Given>,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    let account = server.holder(&headers, Role::Tester).await?;
    let tunnel = account.records().existing::<Tunnel>(&given.name).await?;
    Ok(small(upgrade).on_upgrade(async move |socket| {
        let served = serve(&server, &headers, &account, &tunnel, socket).await;
        let noted = if server.services.tunnels.is_connected(tunnel.id) {
            Ok(())
        } else {
            account.set_tunnel_end(tunnel.id, false).await
        };
        if let Err(error) = served.and(noted) {
            tracing::debug!("a tunnel's socket ended: {error:#}");
        }
    }))
}

/// Why it may not stay connected, if it may not.
async fn reason_to_stop(
    server: &Server,
    headers: &HeaderMap,
    account: &Account,
    tunnel: &Stored<Tunnel>,
) -> Result<Option<String>> {
    ensure!(server.other_home_of(account.user).await?.is_none(), "its user has moved to another server");
    if let Err(Refusal(StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN, reason)) =
        server.holder(headers, Role::Tester).await
    {
        return Ok(Some(reason));
    }
    let Some(current) =
        account.records().named::<Tunnel>(&tunnel.name).await?.filter(|current| current.id == tunnel.id)
    else {
        return Ok(Some("The tunnel has been stopped.".into()));
    };
    // Connecting anew cuts what leads to a host that is no longer listed.
    ensure!(current.version == tunnel.version, "the tunnel has been changed");
    Ok(account.tunnel_end(tunnel.id).await?.filter(|(end, _)| *end != server.store.server()).map(|_| TAKEN_OVER.into()))
}

const TAKEN_OVER: &str = "Another signoff tunnel has taken this one's place.";

async fn serve(
    server: &Server,
    headers: &HeaderMap,
    account: &Account,
    tunnel: &Stored<Tunnel>,
    mut socket: WebSocket,
) -> Result<()> {
    let (tunnels, mut changes) = (&server.services.tunnels, server.store.changes());
    // Its connections are cut here too, whatever the other end does.
    let cut = CancellationToken::new();
    let (mut dials, _cuts_on_leaving) = (tunnels.connect(tunnel.id, cut.clone()), cut.drop_guard());
    account.set_tunnel_end(tunnel.id, true).await?;
    let (mut pings, mut heard) = (tokio::time::interval(PING_INTERVAL), Instant::now());
    let text = |message: FromServer| serde_json::to_string(&message).map(Message::text);
    let concerns_it = |change: Change| match change {
        Change::Topic { project, topic, .. } => project == account.project && topic == Topic::Project,
        Change::Access { user } => user == account.user,
        other => other == Change::Anything,
    };
    let reason = loop {
        tokio::select! {
            dial = dials.recv() => match dial {
                Some((ticket, dial)) => {
                    socket.send(text(FromServer::Dial(ticket, dial))?).await?;
                    continue;
                }
                None => break TAKEN_OVER.into(),
            },
            message = socket.recv() => {
                heard = Instant::now();
                if let Message::Text(refusal) = message.context("closed")?? {
                    let (ticket, reason): (String, String) = serde_json::from_str(&refusal)?;
                    tunnels.answer(&ticket, Err(reason));
                }
                continue;
            }
            change = changes.recv() => if change.is_ok_and(|change| !concerns_it(change)) { continue },
            _ = pings.tick() => {
                ensure!(heard.elapsed() < LONGEST_SILENCE, "it has gone silent");
                socket.send(Message::Ping(Default::default())).await?;
            }
        }
        if let Some(reason) = reason_to_stop(server, headers, account, tunnel).await? {
            break reason;
        }
    };
    Ok(socket.send(text(FromServer::Stopped(reason))?).await?)
}

async fn connection(
    State(server): State<Arc<Server>>,
    headers: HeaderMap,
    Query(given): Query<Given>,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    server.holder(&headers, Role::Tester).await?;
    Ok(small(upgrade)
        .on_upgrade(async move |socket| server.services.tunnels.answer(&given.ticket, Ok(bytes_of(socket)))))
}

pub async fn dial_for_a_peer(
    State(server): State<Arc<Server>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    let proof =
        server.store.unseal::<(Dial, i64)>(DIAL_PATH, bearer_of(&headers)).filter(|(_, expires)| *expires > now());
    let (dial, _) = proof.ok_or(Refusal(
        StatusCode::UNAUTHORIZED,
        "that is not from a server of this installation, or their clocks differ".into(),
    ))?;
    let mut inner = server.services.tunnels.dial(dial).await?;
    Ok(small(upgrade).on_upgrade(async move |socket| {
        if let Err(error) = tokio::io::copy_bidirectional(&mut inner, &mut bytes_of(socket)).await {
            tracing::debug!(%error, "a peer's connection through a tunnel ended");
        }
    }))
}
