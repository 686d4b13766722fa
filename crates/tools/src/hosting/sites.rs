//! Serves web builds on a loopback port of their own, each under its own host name.

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use anyhow::Result;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use signoff_project::{Files, unzipped};
use signoff_store::Store;
use tokio::sync::Mutex;

const INDEX: &str = "index.html";
const MOST_BYTES_KEPT: usize = 200 << 20;

struct Sites {
    store: Store,
    /// By their stored files, the latest first.
    unpacked: Mutex<VecDeque<(String, Arc<Files>)>>,
}

/// An error if it is no archive that could be served.
pub fn is_a_web_build(zip: &[u8]) -> Result<bool> {
    Ok(unzipped(zip)?.contains_key(INDEX))
}

pub(crate) async fn serve_builds(store: Store) -> Result<SocketAddr> {
    let listener = tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let (address, sites) = (listener.local_addr()?, Arc::new(Sites { store, unpacked: Mutex::default() }));
    tokio::spawn(axum::serve(listener, axum::routing::get(page).with_state(sites).into_make_service()).into_future());
    Ok(address)
}

impl Sites {
    async fn files_at(&self, host: &str) -> Result<Arc<Files>> {
        let (name, mut unpacked) = (self.store.web_build_at(host).await?, self.unpacked.lock().await);
        if let Some((_, files)) = unpacked.iter().find(|(own, _)| *own == name) {
            return Ok(files.clone());
        }
        let zip = self.store.read_file(&name).await?;
        let files = Arc::new(tokio::task::spawn_blocking(move || unzipped(&zip)).await??);
        unpacked.push_front((name, files.clone()));
        while unpacked.iter().flat_map(|(_, files)| files.values()).map(Vec::len).sum::<usize>() > MOST_BYTES_KEPT {
            unpacked.pop_back();
        }
        Ok(files)
    }
}

async fn page(State(sites): State<Arc<Sites>>, headers: HeaderMap, uri: Uri) -> Response {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()?.split(':').next()).unwrap_or_default();
    let files = match sites.files_at(host).await {
        Ok(files) => files,
        Err(error) => return (StatusCode::BAD_GATEWAY, format!("{error:#}")).into_response(),
    };
    let path = percent_encoding::percent_decode_str(uri.path().trim_start_matches('/')).decode_utf8_lossy();
    if !path.is_empty() && files.contains_key(&format!("{path}/{INDEX}")) {
        return axum::response::Redirect::temporary(&format!("/{}/", uri.path().trim_start_matches('/')))
            .into_response();
    }
    let wants_a_page =
        headers.get(header::ACCEPT).is_some_and(|accepted| accepted.as_bytes().starts_with(b"text/html"));
    // As on static hosts: with no page for what is missing, the build is taken to route by itself.
    let others = [("404.html".into(), StatusCode::NOT_FOUND), (INDEX.into(), StatusCode::OK)]
        .into_iter()
        .filter(|_| wants_a_page);
    let own = [path.to_string(), format!("{path}{INDEX}"), format!("{path}.html")].map(|name| (name, StatusCode::OK));
    match own.into_iter().chain(others).find_map(|(name, status)| Some((files.get_key_value(&name)?, status))) {
        Some(((name, bytes), status)) => {
            let media_type = mime_guess::from_path(name).first_or_octet_stream();
            let charset =
                if media_type.type_() == "text" && str::from_utf8(bytes).is_ok() { "; charset=utf-8" } else { "" };
            (status, [(header::CONTENT_TYPE, format!("{media_type}{charset}"))], bytes.clone()).into_response()
        }
        None => (StatusCode::NOT_FOUND, "This build has no such file.").into_response(),
    }
}
