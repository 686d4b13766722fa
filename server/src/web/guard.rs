//! The checks and headers that apply to every request.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::Server;

/// No inline script, and no image or request that could carry a conversation to another site.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub fn text_of(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

pub async fn guard(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    let host = text_of(request.headers(), header::HOST).unwrap_or_default();
    if !server.addresses.accepts_host(host) {
        return (
            StatusCode::FORBIDDEN,
            "Signoff does not answer to this host name. Start it with --public-url to add the name.",
        )
            .into_response();
    }
    if text_of(request.headers(), header::ORIGIN).is_some_and(|origin| !server.addresses.accepts_origin(origin, host)) {
        return (StatusCode::FORBIDDEN, "Signoff does not take requests from other sites.").into_response();
    }
    // The front end answers every other address, and a program must not take that for a success.
    if !request.method().is_safe() && request.extensions().get::<axum::extract::MatchedPath>().is_none() {
        return (StatusCode::NOT_FOUND, "Signoff takes nothing at this address.").into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // A shared link's address is its key.
        (header::REFERRER_POLICY, "same-origin"),
        (HeaderName::from_static("x-robots-tag"), "noindex"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
