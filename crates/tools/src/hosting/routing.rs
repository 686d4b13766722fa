//! Where a project's test browser may connect, and by which way.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use signoff_browser::{Route, Router};
use signoff_project::{Tunnel, is_listed};
use signoff_protocol::BUILDS_DOMAIN;
use signoff_store::Account;
use tokio::net::TcpStream;

use super::{Dial, Tunnels};

pub(crate) struct ProjectRouter {
    /// Only its project counts.
    pub account: Account,
    pub demo_ports: [u16; 2],
    pub builds: SocketAddr,
    pub tunnels: Arc<Tunnels>,
}

async fn to_our_own(address: SocketAddr) -> Result<Route> {
    let stream = TcpStream::connect(address).await?;
    Ok(stream.set_nodelay(true).map(|()| Route::Through(Box::new(stream)))?)
}

impl ProjectRouter {
    async fn way_to(&self, host: &str, port: u16) -> Result<Route> {
        if host == "127.0.0.1" && self.demo_ports.contains(&port) {
            return to_our_own((Ipv4Addr::LOCALHOST, self.demo_ports[1]).into()).await;
        }
        if host.ends_with(BUILDS_DOMAIN) {
            self.account.store().web_build_at(host).await?;
            return to_our_own(self.builds).await;
        }
        ensure!(
            !self.account.store().has_a_server_at(host, port).await?,
            "that is Signoff itself, which the test browser may not reach"
        );
        self.account.require_host(host, port).await?;
        let mut tunnels = self.account.records().all::<Tunnel>().await?;
        tunnels.retain(|tunnel| is_listed(&tunnel.content.hosts, host, port));
        // The same name may be another machine here, so there is no falling back on a direct connection.
        for tunnel in &tunnels {
            if let Some(end) = self.account.tunnel_end(tunnel.id).await? {
                let dial = Dial { tunnel: tunnel.id, host: host.into(), port };
                let stream = self.tunnels.dial_at(end, dial, self.account.store()).await;
                return stream.map(Route::Through).with_context(|| format!("through the tunnel {}", tunnel.name));
            }
        }
        tunnels.first().map_or(Ok(Route::Direct), |tunnel| anyhow::bail!("the tunnel {} is not connected", tunnel.name))
    }
}

#[async_trait::async_trait]
impl Router for ProjectRouter {
    async fn route(&self, host: &str, port: u16) -> Result<Route, String> {
        self.way_to(host, port).await.map_err(|error| format!("{error:#}").trim_end_matches('.').into())
    }
}
