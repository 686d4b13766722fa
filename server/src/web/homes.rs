//! Where several servers share a database, passes each request on to its user's home server.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use hyper_util::rt::TokioIo;
use signoff_protocol::Id;
use signoff_store::Home;
use tokio::sync::{Mutex, OnceCell};

use super::Server;
use super::endpoint::Refusal;

const RELAYED: &str = "x-signoff-relayed";
/// After this, a user's next request may settle them on another server, which evens out the load.
const IDLE_LIMIT: Duration = Duration::from_secs(20 * 60);
/// Longer than the lease of a server that has ended.
const LONGEST_WAIT: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Homes {
    /// When each was last heard from. Locked while they move in, so that no request sees their turns half recovered.
    residents: parking_lot::Mutex<HashMap<Id, Arc<Mutex<Instant>>>>,
    client: OnceCell<reqwest::Client>,
}

impl Server {
    /// The address of their home server, unless that is this one.
    pub(super) async fn other_home_of(&self, user: Id) -> Result<Option<String>> {
        if !self.store.is_shared() {
            return Ok(None);
        }
        let resident =
            self.homes.residents.lock().entry(user).or_insert_with(|| Arc::new(Instant::now().into())).clone();
        let (mut heard, store, agent) = (resident.lock_owned().await, self.store.clone(), self.agent.clone());
        // A task of its own, so that a request that is given up cannot leave them half moved in.
        let settling = async move {
            *heard = Instant::now();
            match store.home_of(user).await? {
                Home::Here => Ok(None),
                Home::Claimed => {
                    agent.forget(user).await;
                    agent.recover(&store, Some(user)).await.map(|()| None)
                }
                Home::Elsewhere(address) => {
                    agent.forget(user).await;
                    Ok(Some(address))
                }
            }
        };
        tokio::spawn(settling).await?
    }

    pub(super) async fn release_idle_users(&self) -> Result<()> {
        let all = self.homes.residents.lock().clone();
        for (user, resident) in all {
            let heard = resident.lock().await;
            if heard.elapsed() > IDLE_LIMIT && !self.agent.has_work_of(user) {
                self.store.release(user).await?;
                self.agent.forget(user).await;
                self.homes.residents.lock().remove(&user);
            }
        }
        Ok(())
    }
}

pub async fn relay(State(server): State<Arc<Server>>, request: Request, next: Next) -> Result<Response, Refusal> {
    let user = if server.store.is_shared() { server.user_behind(request.headers()).await? } else { None };
    let Some(user) = user else { return Ok(next.run(request).await) };
    let started = Instant::now();
    while let Some(home) = server.other_home_of(user).await? {
        if request.headers().contains_key(RELAYED) || started.elapsed() > LONGEST_WAIT {
            return Err(Refusal(
                StatusCode::SERVICE_UNAVAILABLE,
                "The server that has your work cannot be reached. Try again.".into(),
            ));
        }
        // A body can be sent only once, so a request waits here until its server is there or has lost its lease.
        if is_listening(&home).await {
            let forwarded = forward(&server, &home, request).await;
            return forwarded.map_err(|error| {
                Refusal(StatusCode::BAD_GATEWAY, format!("The server that has your work did not answer: {error}"))
            });
        }
        tokio::time::sleep(Duration::from_millis(250)).await;
    }
    Ok(next.run(request).await)
}

async fn is_listening(address: &str) -> bool {
    let Some((host, port)) = signoff_project::host_and_port(address) else { return false };
    let connecting = tokio::net::TcpStream::connect((host.trim_matches(['[', ']']), port));
    tokio::time::timeout(Duration::from_secs(1), connecting).await.is_ok_and(|connected| connected.is_ok())
}

async fn forward(server: &Server, home: &str, mut request: Request) -> Result<Response> {
    let build =
        async || signoff_browser::websocket::client().no_proxy().redirect(reqwest::redirect::Policy::none()).build();
    let (client, downstream) = (server.homes.client.get_or_try_init(build).await?, hyper::upgrade::on(&mut request));
    let (mut parts, body) = request.into_parts();
    parts.headers.remove(header::TRANSFER_ENCODING);
    let has_a_body = parts.method != axum::http::Method::GET;
    let onward =
        client.request(parts.method, format!("{home}{}", parts.uri.path_and_query().map_or("/", |path| path.as_str())));
    let onward = onward.headers(parts.headers).header(RELAYED, "1");
    let onward = if has_a_body { onward.body(reqwest::Body::wrap_stream(body.into_data_stream())) } else { onward };
    let answer = onward.send().await.map_err(reqwest::Error::without_url)?;
    let mut response = Response::new(Body::empty());
    (*response.status_mut(), *response.headers_mut()) = (answer.status(), answer.headers().clone());
    response.headers_mut().remove(header::TRANSFER_ENCODING);
    if answer.status() != StatusCode::SWITCHING_PROTOCOLS {
        return Ok(response.map(|_| Body::from_stream(answer.bytes_stream())));
    }
    let carrying = async move {
        anyhow::Ok(
            tokio::io::copy_bidirectional(&mut TokioIo::new(downstream.await?), &mut answer.upgrade().await?).await?,
        )
    };
    tokio::spawn(
        async move { carrying.await.inspect_err(|error| tracing::debug!("a relayed socket ended: {error:#}")) },
    );
    Ok(response)
}
