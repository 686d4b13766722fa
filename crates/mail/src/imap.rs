//! An IMAP folder, opened read-only.

use std::fmt::Debug;
use std::sync::Arc;

use anyhow::{Context, Result};
use futures::TryStreamExt;
use rustls_platform_verifier::ConfigVerifierExt;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::{TlsConnector, rustls};
use url::Url;

use crate::{Letter, Place};

trait Stream: AsyncRead + AsyncWrite + Unpin + Send + Sync + Debug {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send + Sync + Debug> Stream for T {}

pub(crate) struct Imap {
    session: async_imap::Session<Box<dyn Stream>>,
    /// The first id that the server had not yet given when the folder was opened.
    first_new: Place,
}

impl Imap {
    pub async fn open(address: &Url, login: Option<(String, String)>) -> Result<Self> {
        let (user, password) = login.context("the environment has no inbox login")?;
        let (host, is_secure) =
            (address.host_str().unwrap_or_default().trim_matches(['[', ']']), address.scheme() == "imaps");
        let socket = TcpStream::connect((host, address.port().unwrap_or(if is_secure { 993 } else { 143 }))).await?;
        let stream: Box<dyn Stream> = if is_secure {
            let connector = TlsConnector::from(Arc::new(rustls::ClientConfig::with_platform_verifier()?));
            Box::new(connector.connect(host.to_string().try_into()?, socket).await?)
        } else {
            Box::new(socket)
        };
        let mut client = async_imap::Client::new(stream);
        client.read_response().await?.context("it sent no greeting")?;
        let mut session = client.login(user, password).await.map_err(|(error, _)| error).context("the login failed")?;
        let folder = percent_encoding::percent_decode_str(address.path().trim_matches('/')).decode_utf8()?;
        let folder = session.examine(if folder.is_empty() { "INBOX" } else { &folder }).await?;
        Ok(Self { session, first_new: folder.uid_next.context("the server does not number its messages")?.into() })
    }

    pub async fn latest_to(&mut self, recipient: &str, after: Place) -> Result<Option<(Place, Letter)>> {
        let first = self.first_new.max(after + 1);
        self.session.noop().await?;
        // A range with no message in it gives the last one there is.
        let mut ids = Vec::from_iter(self.session.uid_search(format!("UID {first}:*")).await?);
        ids.retain(|id| Place::from(*id) >= first);
        ids.sort_unstable();
        for id in ids.into_iter().rev() {
            let fetched: Vec<_> = self.session.uid_fetch(id.to_string(), "BODY.PEEK[]").await?.try_collect().await?;
            let letter = fetched.iter().find_map(|message| message.body()).map(Letter::parse).transpose()?;
            if let Some(letter) = letter.filter(|letter| letter.is_to(recipient)) {
                return Ok(Some((id.into(), letter)));
            }
        }
        Ok(None)
    }
}
