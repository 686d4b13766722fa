//! The API, a module to a subject. A handler only passes a request on: the rules are in the libraries.

mod builds;
mod conversations;
mod files;
mod library;
mod project;
mod servers;
mod settings;
mod shares;
mod signing_in;
mod team;
mod transfers;

use std::sync::Arc;

use axum::Router;
use axum::routing::{get, post, put};
use signoff_protocol::api::{Endpoint, ReadShare};

use super::Server;

type Routes = Router<Arc<Server>>;

pub fn all() -> Routes {
    // These are all that answers without a session. Each has a proof of its own.
    let open = signing_in::routes()
        .route("/upload/{*path}", put(builds::upload))
        .route(ReadShare::PATH, post(shares::read))
        .route("/s/{token}/files/{name}", get(files::shared))
        .route("/files/{name}", get(files::signed));
    open.merge(conversations::routes())
        .merge(project::routes())
        .merge(team::routes())
        .merge(settings::routes())
        .merge(shares::routes())
        .merge(servers::routes())
        .merge(library::routes())
        .merge(transfers::routes())
}
