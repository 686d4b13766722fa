//! The ways in: HTTP with a token, and a socket in the data folder, which `signoff mcp` joins to its own input and output.

use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, any_service};
use rmcp::ServiceExt;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use signoff_store::Store;
use tokio::io::AsyncWriteExt;
use tokio::net::{UnixListener, UnixStream};

use super::{Client, Toolbox};

pub fn over_http<S: Clone + Send + Sync + 'static>(toolbox: Toolbox, store: Store) -> MethodRouter<S> {
    // The web server's own guard has checked the host and the origin, and knows the public address.
    let config = StreamableHttpServerConfig::default().disable_allowed_hosts();
    let service =
        StreamableHttpService::new(move || Ok(toolbox.clone()), Arc::new(LocalSessionManager::default()), config);
    any_service(service).layer(middleware::from_fn_with_state(store, require_a_token))
}

async fn require_a_token(State(store): State<Store>, mut request: Request, next: Next) -> Response {
    match store.holder_of(crate::web::bearer_of(request.headers())).await {
        Ok(Some((account, name))) => {
            request.extensions_mut().insert(Client(account, name));
            next.run(request).await
        }
        Ok(None) => {
            let advice = "Create a token in Signoff's Settings, and send it as the header Authorization: Bearer TOKEN.";
            (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], advice).into_response()
        }
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}")).into_response(),
    }
}

/// In a folder that only this user can enter, since whoever connects acts as the owner.
fn socket_in(data: &Path) -> PathBuf {
    data.join("run/mcp")
}

/// For whoever holds the data folder. It serves until the program ends.
pub fn listen_in(data: &Path, toolbox: Toolbox) {
    let (path, mut private) = (socket_in(data), std::fs::DirBuilder::new());
    let bound = private.recursive(true).mode(0o700).create(data.join("run")).and_then(|()| {
        // One that is there was left by a server that has ended.
        if path.exists() {
            std::fs::remove_file(&path)?;
        }
        UnixListener::bind(&path)
    });
    let listener = match bound {
        Ok(listener) => listener,
        Err(error) => {
            return tracing::warn!(
                "`signoff mcp` cannot join this server, because {} cannot be made: {error}",
                path.display()
            );
        }
    };
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            let toolbox = toolbox.clone();
            tokio::spawn(async move {
                if let Err(error) = toolbox.serve_on(stream.into_split()).await {
                    tracing::debug!("an MCP client has gone: {error:#}");
                }
            });
        }
    });
}

impl Toolbox {
    /// Until the client has gone.
    pub async fn serve_on(
        self,
        pipes: (
            impl tokio::io::AsyncRead + Send + Unpin + 'static,
            impl tokio::io::AsyncWrite + Send + Unpin + 'static,
        ),
    ) -> Result<()> {
        self.serve(pipes).await?.waiting().await?;
        Ok(())
    }
}

/// Returns false at once if no server has the data folder.
pub async fn bridge_to_a_running_server(data: &Path) -> Result<bool> {
    let Ok(stream) = UnixStream::connect(socket_in(data)).await else { return Ok(false) };
    let (mut from_server, mut to_server) = stream.into_split();
    tokio::spawn(async move {
        // If this breaks, so does the other direction, which ends the program.
        tokio::io::copy(&mut tokio::io::stdin(), &mut to_server).await.and(to_server.shutdown().await).ok();
    });
    tokio::io::copy(&mut from_server, &mut tokio::io::stdout()).await?;
    Ok(true)
}
