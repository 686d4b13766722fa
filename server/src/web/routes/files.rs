use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use signoff_protocol::Transcript;

use crate::web::Server;
use crate::web::endpoint::Refusal;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Proof {
    expires: i64,
    signature: String,
}

pub async fn signed(
    State(server): State<Arc<Server>>,
    Path(name): Path<String>,
    Query(proof): Query<Proof>,
) -> Result<Response, Refusal> {
    let is_signed = server.store.is_signed(&name, proof.expires, &proof.signature);
    if is_signed
        && name.ends_with(".build")
        && let Some((called, bytes, content)) = server.store.download(&name).await?
    {
        let called = percent_encoding::utf8_percent_encode(&called, percent_encoding::NON_ALPHANUMERIC);
        let headers = [
            (header::CONTENT_TYPE, "application/octet-stream".into()),
            (header::CONTENT_DISPOSITION, format!("attachment; filename*=UTF-8''{called}")),
            (header::CONTENT_LENGTH, bytes.to_string()),
        ];
        return Ok((headers, axum::body::Body::from_stream(content)).into_response());
    }
    picture(&server, &name, is_signed, "private, max-age=86400").await
}

/// Only a picture that the link shows, and only while the link lasts.
pub async fn shared(
    State(server): State<Arc<Server>>,
    Path((token, name)): Path<(String, String)>,
    Query(proof): Query<Proof>,
) -> Result<Response, Refusal> {
    let shows_it = server.store.shared(&token).await?.is_some_and(|(share, entries)| {
        if share.signed_in_only && !server.store.is_signed(&name, proof.expires, &proof.signature) {
            return false;
        }
        let mut rows = Transcript::of(&entries).shared_rows();
        rows.iter_mut().flat_map(|row| row.screenshots_mut()).any(|shown| *shown == name)
    });
    picture(&server, &name, shows_it, "no-store").await
}

async fn picture(server: &Server, name: &str, is_allowed: bool, caching: &'static str) -> Result<Response, Refusal> {
    if !is_allowed {
        return Err(Refusal(StatusCode::NOT_FOUND, "There is no such file, or its address has expired.".into()));
    }
    Ok((
        [(header::CONTENT_TYPE, signoff_store::media_type_of(name)), (header::CACHE_CONTROL, caching)],
        server.store.read_file(name).await?,
    )
        .into_response())
}
