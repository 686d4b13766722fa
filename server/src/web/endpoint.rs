//! Ties the protocol's typed requests to routes.

use std::sync::Arc;

use axum::extract::{FromRequest, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use signoff_protocol::api::{Endpoint, FOR_TOKENS};
use signoff_store::Account;

use super::Server;

pub struct Refusal(pub StatusCode, pub String);

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        Self::with(StatusCode::BAD_REQUEST, error)
    }
}

impl Refusal {
    pub fn with(status: StatusCode, error: anyhow::Error) -> Self {
        if !signoff_store::is_unavailable(&error) {
            return Self(status, format!("{error:#}"));
        }
        tracing::error!("the database is unavailable: {error:#}");
        Self(
            StatusCode::SERVICE_UNAVAILABLE,
            format!("The database cannot be used at the moment ({}). Try again.", error.root_cause()),
        )
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}

/// A request from somebody who is signed in.
pub struct Asked {
    pub server: Arc<Server>,
    pub account: Account,
    /// The name by which they reach the server.
    pub host: String,
    /// Tells this session from their others.
    pub cookie: String,
}

pub trait Endpoints {
    /// Adds an endpoint that only somebody who is signed in, and has its role, can reach.
    fn endpoint<E, F>(self, handle: impl Fn(Asked, E) -> F + Copy + Send + Sync + 'static) -> Self
    where
        E: Endpoint<Response: Send> + Send + 'static,
        F: Future<Output = anyhow::Result<E::Response>> + Send + 'static;
}

impl Endpoints for Router<Arc<Server>> {
    fn endpoint<E, F>(self, handle: impl Fn(Asked, E) -> F + Copy + Send + Sync + 'static) -> Self
    where
        E: Endpoint<Response: Send> + Send + 'static,
        F: Future<Output = anyhow::Result<E::Response>> + Send + 'static,
    {
        let route = move |State(server): State<Arc<Server>>, request: Request| async move {
            let role = const { E::ROLE.expect("an endpoint for anyone is routed by itself") };
            let account = match server.account(request.headers(), role).await {
                Err(Refusal(StatusCode::UNAUTHORIZED, _)) if FOR_TOKENS.contains(&E::PATH) => {
                    server.holder(request.headers(), role).await?
                }
                account => account?,
            };
            let host = super::guard::text_of(request.headers(), header::HOST).unwrap_or_default().to_string();
            let cookie = server.cookie_in(request.headers()).unwrap_or_default();
            let Json(body) = Json::<E>::from_request(request, &())
                .await
                .map_err(|rejection| Refusal(rejection.status(), rejection.body_text()))?;
            // A task of its own, so that a tab that closes cannot cut a change off half-way.
            let response = tokio::spawn(handle(Asked { server, account, host, cookie }, body))
                .await
                .map_err(anyhow::Error::from)??;
            Ok::<_, Refusal>(([(header::CACHE_CONTROL, "no-store")], Json(response)))
        };
        self.route(E::PATH, post(route))
    }
}
