//! The SOCKS proxy through which the browser connects.
//!
//! Names are resolved here and the checked address is the one that is dialled, so neither a redirect, a WebSocket nor
//! a name that changes its address gets past [`Reach`].

use std::collections::HashMap;
use std::error::Error;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::Duration;

use fast_socks5::server::Socks5ServerProtocol;
use fast_socks5::{ReplyError, Socks5Command};
use ipnet::IpNet;
use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{JoinHandle, JoinSet};

use crate::Reach;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const MOST_FAILURES_KEPT: usize = 1000;

type Failures = Arc<Mutex<HashMap<(String, u16), String>>>;

pub trait Io: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Io for T {}

pub enum Route {
    /// From this machine, as far as [`Reach`] allows.
    Direct,
    Through(Box<dyn Io>),
}

/// Says how a project's browser gets to a host, or why it may not.
#[async_trait::async_trait]
pub trait Router: Send + Sync {
    async fn route(&self, host: &str, port: u16) -> Result<Route, String>;
}

/// Where a proxy listens, and who may use it.
#[derive(Clone)]
pub(crate) struct Door {
    pub address: IpAddr,
    pub guests: Vec<IpNet>,
}

impl Default for Door {
    fn default() -> Self {
        let address = Ipv4Addr::LOCALHOST.into();
        Self { address, guests: vec![IpNet::from(address)] }
    }
}

pub(crate) struct Proxy {
    pub address: SocketAddr,
    failures: Failures,
    task: JoinHandle<()>,
}

impl Proxy {
    pub async fn start(reach: Reach, door: Door, router: Option<Arc<dyn Router>>) -> io::Result<Self> {
        let listener = TcpListener::bind((door.address, 0)).await?;
        let (address, failures) = (listener.local_addr()?, Failures::default());
        let shared = failures.clone();
        let task = tokio::spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((client, from)) = listener.accept().await {
                if !door.guests.iter().any(|net| net.contains(&from.ip())) {
                    tracing::warn!(
                        "{} may not use the test browser's proxy. If it is a node, add it to SIGNOFF_BROWSER_NETWORKS",
                        from.ip()
                    );
                    continue;
                }
                while connections.try_join_next().is_some() {}
                let (failures, router) = (shared.clone(), router.clone());
                connections.spawn(async move {
                    if let Err(error) = relay(client, reach, router, failures).await {
                        tracing::debug!(%error, "a connection of the test browser ended");
                    }
                });
            }
        });
        Ok(Self { address, failures, task })
    }

    /// Chromium only says that the proxy failed; this says why.
    pub fn failure_for(&self, url: &url::Url) -> Option<String> {
        let host = url.host_str()?.trim_matches(['[', ']']).to_string();
        self.failures.lock().get(&(host, url.port_or_known_default()?)).cloned()
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn relay(
    client: TcpStream,
    reach: Reach,
    router: Option<Arc<dyn Router>>,
    failures: Failures,
) -> Result<(), Box<dyn Error + Send + Sync>> {
    client.set_nodelay(true)?;
    let (request, command, target) = Socks5ServerProtocol::accept_no_auth(client).await?.read_command().await?;
    if command != Socks5Command::TCPConnect {
        return Ok(request.reply_error(&ReplyError::CommandNotSupported).await?);
    }
    let target = target.into_string_and_port();
    let route = if let Some(router) = router { router.route(&target.0, target.1).await } else { Ok(Route::Direct) };
    let server = match route {
        Ok(Route::Direct) => connect(&target, reach).await,
        Ok(Route::Through(stream)) => Ok(stream),
        Err(refusal) => Err(refusal),
    };
    match server {
        Ok(mut server) => {
            failures.lock().remove(&target);
            let mut client = request.reply_success((Ipv4Addr::UNSPECIFIED, 0).into()).await?;
            tokio::io::copy_bidirectional_with_sizes(&mut client, &mut server, 1 << 14, 1 << 16).await?;
        }
        Err(reason) => {
            {
                let mut failures = failures.lock();
                if failures.len() >= MOST_FAILURES_KEPT {
                    failures.clear();
                }
                failures.insert(target, reason);
            }
            request.reply_error(&ReplyError::HostUnreachable).await?;
        }
    }
    Ok(())
}

pub async fn connect((host, port): &(String, u16), reach: Reach) -> Result<Box<dyn Io>, String> {
    // Browsers resolve every `*.localhost` to loopback; not every system does.
    let name = if host.ends_with(".localhost") { "localhost" } else { host };
    let resolved = tokio::net::lookup_host((name, *port)).await;
    let addresses: Vec<SocketAddr> = resolved.map_err(|_| format!("the name {host} was not found"))?.collect();
    if let Some(refusal) = addresses.iter().find_map(|address| reach.refusal(*address, is_local)) {
        return Err(refusal.into());
    }
    match tokio::time::timeout(CONNECT_TIMEOUT, TcpStream::connect(addresses.as_slice())).await {
        Ok(Ok(stream)) => stream.set_nodelay(true).map(|()| Box::new(stream) as _).map_err(|error| error.to_string()),
        Ok(Err(error)) if error.kind() == io::ErrorKind::ConnectionRefused => Err("nothing is listening there".into()),
        Ok(Err(error)) => Err(error.to_string()),
        Err(_) => Err(format!("it did not answer within {} s", CONNECT_TIMEOUT.as_secs())),
    }
}

/// Only an address of this machine can be bound.
fn is_local(ip: IpAddr) -> bool {
    UdpSocket::bind((ip, 0)).is_ok()
}
