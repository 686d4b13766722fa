//! WebSockets that go through the platform's proxy and trust its certificates, as other requests do.

use std::io;

use futures::{Sink, SinkExt, Stream, StreamExt, TryStreamExt, future};
use reqwest::header::{CONNECTION, SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_VERSION, UPGRADE};
use reqwest::{RequestBuilder, StatusCode};
use tokio_tungstenite::WebSocketStream;
pub use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::handshake::client::generate_key;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_util::bytes::Bytes;
use tokio_util::io::{CopyToBytes, SinkWriter, StreamReader};

use crate::Io;

pub type Socket = WebSocketStream<reqwest::Upgraded>;

#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    #[error("it cannot be reached")]
    Unreachable(#[source] reqwest::Error),
    #[error("it answered {0}: {1:.300}")]
    Refused(StatusCode, String),
}

/// HTTP/2 has no such upgrade.
pub fn client() -> reqwest::ClientBuilder {
    reqwest::Client::builder().http1_only().connect_timeout(std::time::Duration::from_secs(10))
}

/// `request` is a GET of an `http:` or `https:` address.
pub async fn open(request: RequestBuilder) -> Result<Socket, Trouble> {
    let unreachable = |error: reqwest::Error| Trouble::Unreachable(error.without_url());
    let request =
        request.header(CONNECTION, "Upgrade").header(UPGRADE, "websocket").header(SEC_WEBSOCKET_VERSION, "13");
    let response = request.header(SEC_WEBSOCKET_KEY, generate_key()).send().await.map_err(unreachable)?;
    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
        return Err(Trouble::Refused(response.status(), response.text().await.map_err(unreachable)?));
    }
    let config =
        WebSocketConfig::default().read_buffer_size(1 << 14).max_frame_size(None).max_message_size(Some(1 << 28));
    Ok(WebSocketStream::from_raw_socket(response.upgrade().await.map_err(unreachable)?, Role::Client, Some(config))
        .await)
}

/// Its binary messages as one stream of bytes, each way.
pub fn as_bytes<M, E>(
    socket: impl Stream<Item = Result<M, E>> + Sink<M, Error = E> + Send + 'static,
    binary: fn(Bytes) -> M,
    content: fn(M) -> Option<Bytes>,
) -> Box<dyn Io>
where
    M: Send + Unpin + 'static,
    E: std::error::Error + Send + Sync + 'static,
{
    let (sink, stream) = socket.split();
    let incoming = stream.map_err(io::Error::other).try_filter_map(move |message| future::ok(content(message)));
    let outgoing = sink.sink_map_err(io::Error::other).with(move |bytes| future::ok::<_, io::Error>(binary(bytes)));
    Box::new(tokio::io::join(StreamReader::new(incoming), SinkWriter::new(CopyToBytes::new(outgoing))))
}

pub fn bytes_of(socket: Socket) -> Box<dyn Io> {
    as_bytes(socket, Message::Binary, |message| if let Message::Binary(bytes) = message { Some(bytes) } else { None })
}
