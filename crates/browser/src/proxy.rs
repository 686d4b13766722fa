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
use parking_lot::Mutex;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{JoinHandle, JoinSet};

use crate::Reach;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const MOST_FAILURES_KEPT: usize = 1000;

type Failures = Arc<Mutex<HashMap<(String, u16), String>>>;

pub(crate) struct Proxy {
    pub address: SocketAddr,
    failures: Failures,
    task: JoinHandle<()>,
}

impl Proxy {
    pub async fn start(reach: Reach) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let (address, failures) = (listener.local_addr()?, Failures::default());
        let shared = failures.clone();
        let task = tokio::spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((client, _)) = listener.accept().await {
                while connections.try_join_next().is_some() {}
                let failures = shared.clone();
                connections.spawn(async move {
                    if let Err(error) = relay(client, reach, failures).await {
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

async fn relay(client: TcpStream, reach: Reach, failures: Failures) -> Result<(), Box<dyn Error + Send + Sync>> {
    client.set_nodelay(true)?;
    let (request, command, target) = Socks5ServerProtocol::accept_no_auth(client).await?.read_command().await?;
    if command != Socks5Command::TCPConnect {
        return Ok(request.reply_error(&ReplyError::CommandNotSupported).await?);
    }
    let target = target.into_string_and_port();
    match connect(&target, reach).await {
        Ok(mut server) => {
            server.set_nodelay(true)?;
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

async fn connect((host, port): &(String, u16), reach: Reach) -> Result<TcpStream, String> {
    // Browsers resolve every `*.localhost` to loopback; not every system does.
    let name = if host.ends_with(".localhost") { "localhost" } else { host };
    let resolved = tokio::net::lookup_host((name, *port)).await;
    let addresses: Vec<SocketAddr> = resolved.map_err(|_| format!("the name {host} was not found"))?.collect();
    if let Some(refusal) = addresses.iter().find_map(|address| reach.refusal(*address, is_local)) {
        return Err(refusal.into());
    }
    match tokio::time::timeout(CONNECT_TIMEOUT, TcpStream::connect(addresses.as_slice())).await {
        Ok(Ok(stream)) => Ok(stream),
        Ok(Err(error)) if error.kind() == io::ErrorKind::ConnectionRefused => Err("nothing is listening there".into()),
        Ok(Err(error)) => Err(error.to_string()),
        Err(_) => Err(format!("it did not answer within {} s", CONNECT_TIMEOUT.as_secs())),
    }
}

/// Only an address of this machine can be bound.
fn is_local(ip: IpAddr) -> bool {
    UdpSocket::bind((ip, 0)).is_ok()
}
