//! The HTTP side: the front end's files, the API and the socket.

mod addresses;
mod endpoint;
mod guard;
mod homes;
mod operations;
mod routes;
mod session;
mod single_sign_on;
mod socket;
mod tabs;
pub mod tunnels;

use std::sync::Arc;

pub use addresses::Addresses;
use axum::http::StatusCode;
use axum::routing::{any, get};
use axum::{Router, middleware};
use memory_serve::{CacheControl, MemoryServe};
pub use session::bearer_of;
use signoff_agent::Agent;
use signoff_store::{Account, Store};
use signoff_tools::Services;
pub use single_sign_on::SingleSignOn;
pub use tabs::Tabs;
use tokio_util::sync::CancellationToken;
use tower_http::compression::CompressionLayer;

use crate::mcp::{self, Toolbox};

pub struct Server {
    pub store: Store,
    pub agent: Arc<Agent>,
    pub services: Arc<Services>,
    pub tabs: Arc<Tabs>,
    pub addresses: Addresses,
    pub single_sign_on: Option<SingleSignOn>,
    pub homes: homes::Homes,
    pub metrics: operations::Metrics,
    /// It has been told to end, and finishes what is under way.
    pub ending: CancellationToken,
}

impl Server {
    pub fn toolbox(&self, owner: Option<Account>) -> Toolbox {
        Toolbox {
            agent: self.agent.clone(),
            services: self.services.clone(),
            owner,
            web: Some(self.addresses.own_origin()),
        }
    }
}

pub fn router(server: Arc<Server>) -> Router {
    let front_end = MemoryServe::new(include!(concat!(env!("OUT_DIR"), "/assets.rs")))
        .fallback(Some("/index.html"))
        .fallback_status(StatusCode::OK)
        .html_cache_control(CacheControl::NoCache)
        .cache_control(CacheControl::NoCache)
        // It would gzip every file at each start. Only a browser on plain HTTP needs that, and gets it as it asks.
        .enable_gzip(false)
        .into_router()
        .layer(CompressionLayer::new().gzip(!cfg!(debug_assertions)));
    routes::all()
        .route("/api/socket", get(socket::open))
        .route("/mcp", mcp::over_http(server.toolbox(None), server.store.clone()))
        // A client that is refused looks here for OAuth, and must not be given the front end.
        .route("/.well-known/{*unknown}", any(async || StatusCode::NOT_FOUND))
        .route(
            "/api/{*unknown}",
            any(async || (StatusCode::NOT_FOUND, "The server does not know that request. Reload the page.")),
        )
        .merge(tunnels::routes())
        .layer(middleware::from_fn_with_state(server.clone(), homes::relay))
        .merge(front_end)
        .layer(middleware::from_fn_with_state(server.clone(), guard::guard))
        // Machines call these, by any name, and they take no cookie.
        .merge(operations::routes())
        .route(signoff_tools::DIAL_PATH, get(tunnels::dial_for_a_peer))
        .layer(middleware::from_fn_with_state(server.clone(), operations::observe))
        .with_state(server)
}
