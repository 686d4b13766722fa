use std::sync::Arc;

use anyhow::Context;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use futures::TryStreamExt;
use signoff_protocol::api::LARGEST_TRANSFER;
use signoff_store::LARGEST_BUILD;
use tokio::io::AsyncReadExt;

use crate::web::Server;
use crate::web::endpoint::Refusal;
use crate::web::guard::text_of;

pub async fn upload(
    State(server): State<Arc<Server>>,
    Path(path): Path<String>,
    headers: HeaderMap,
    body: Body,
) -> Result<String, Refusal> {
    let parts = path.split_once('/').and_then(|(key, rest)| Some((key, rest.rsplit_once('/')?)));
    let advice = "The address ends in /VERSION/FILE. With curl -T, end it in /VERSION/ and curl adds the rest.\n";
    let (key, (version, name)) = parts.ok_or(Refusal(StatusCode::BAD_REQUEST, advice.into()))?;
    let (account, app) =
        server.store.uploader(key).await.map_err(|error| Refusal::with(StatusCode::FORBIDDEN, error))?;
    if text_of(&headers, header::CONTENT_LENGTH)
        .and_then(|length| length.parse().ok())
        .is_some_and(|length: u64| length > LARGEST_BUILD)
    {
        return Err(Refusal(StatusCode::PAYLOAD_TOO_LARGE, "A build is at most 2 GB.\n".into()));
    }
    let mut content = tokio_util::io::StreamReader::new(body.into_data_stream().map_err(std::io::Error::other));
    let stored = async {
        let (mut start, most) =
            (Vec::new(), if name.to_lowercase().ends_with(".zip") { LARGEST_TRANSFER + 1 } else { 0 });
        (&mut content).take(most as u64).read_to_end(&mut start).await?;
        let judge = move || {
            let is_web = (1..most).contains(&start.len()).then(|| signoff_tools::is_a_web_build(&start));
            (start, is_web)
        };
        let (start, is_web) = tokio::task::spawn_blocking(judge).await?;
        let is_web =
            is_web.transpose().context("That zip cannot be served. To store it only, give it another ending")?;
        account.add_build(app, version.trim(), name, is_web == Some(true), start.as_slice().chain(content)).await
    };
    let build = stored.await?;
    let what = build
        .origin
        .map_or("It is no zip of up to 100 MB with an index.html at its top, so it is not served".into(), |origin| {
            format!("Tests find it at {origin}")
        });
    Ok(format!("Stored {}@{}. {what}\n", build.app, build.version))
}
