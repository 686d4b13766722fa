//! The HTTP side: the front end's files, the API and the socket.

mod addresses;
mod endpoint;
mod guard;
mod routes;
mod session;
mod socket;
mod tabs;

use std::sync::Arc;

pub use addresses::Addresses;
use axum::http::StatusCode;
use axum::routing::{any, get};
use axum::{Router, middleware};
use memory_serve::{CacheControl, MemoryServe};
use signoff_agent::Agent;
use signoff_store::{Account, Store};
use signoff_tools::Services;
pub use tabs::Tabs;

use crate::mcp::{self, Toolbox};

pub struct Server {
    pub store: Store,
    pub owner: Account,
    pub agent: Arc<Agent>,
    pub services: Arc<Services>,
    pub tabs: Arc<Tabs>,
    pub addresses: Addresses,
    /// In the printed link. It is good until this server stops.
    pub sign_in_key: String,
}

impl Server {
    pub fn toolbox(&self) -> Toolbox {
        let (agent, services) = (self.agent.clone(), self.services.clone());
        Toolbox { agent, services, owner: Some(self.owner.clone()), web: Some(self.addresses.own_origin()) }
    }
}

pub fn router(server: Arc<Server>) -> Router {
    let front_end = MemoryServe::new(include!(concat!(env!("OUT_DIR"), "/assets.rs")))
        .fallback(Some("/index.html"))
        .fallback_status(StatusCode::OK)
        .html_cache_control(CacheControl::NoCache)
        .cache_control(CacheControl::NoCache)
        .into_router();
    routes::all()
        .route("/api/socket", get(socket::open))
        .route("/mcp", mcp::over_http(server.toolbox(), server.store.clone()))
        // A client that is refused looks here for OAuth, and must not be given the front end.
        .route("/.well-known/{*unknown}", any(async || StatusCode::NOT_FOUND))
        .route(
            "/api/{*unknown}",
            any(async || (StatusCode::NOT_FOUND, "The server does not know that request. Reload the page.")),
        )
        .merge(front_end)
        .layer(middleware::from_fn_with_state(server.clone(), guard::guard))
        .with_state(server)
}
