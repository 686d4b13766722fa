//! Reads the mail that a site sends during a test, from Mailpit or over IMAP. It changes nothing in the inbox.

mod imap;
mod letter;
mod mailpit;

use std::time::Duration;

use anyhow::{Context, Result};
pub use letter::Letter;
use url::Url;

const ANSWER_TIMEOUT: Duration = Duration::from_secs(15);

/// An inbox, as seen from the moment at which it was opened: what it held by then is an earlier run's.
pub struct Inbox {
    address: Url,
    server: Server,
}

enum Server {
    Mailpit(mailpit::Mailpit),
    Imap(Box<imap::Imap>),
}

/// Where a letter stands in its inbox. A later one has a greater place.
pub type Place = u64;

impl Inbox {
    /// `login` is a user name and a password.
    pub async fn open(address: Url, login: Option<(String, String)>) -> Result<Self> {
        let server = within_time(&address, async {
            Ok(match address.scheme() {
                "imap" | "imaps" => Server::Imap(Box::new(imap::Imap::open(&address, login).await?)),
                _ => Server::Mailpit(mailpit::Mailpit::open(&address, login).await?),
            })
        });
        Ok(Self { server: server.await?, address })
    }

    /// The latest letter to `recipient` that has come since the inbox was opened, and after the one at `after`.
    pub async fn latest_to(&mut self, recipient: &str, after: Place) -> Result<Option<(Place, Letter)>> {
        let server = &mut self.server;
        let found = within_time(&self.address, async {
            match server {
                Server::Mailpit(mailpit) => mailpit.latest_to(recipient, after).await,
                Server::Imap(imap) => imap.latest_to(recipient, after).await,
            }
        });
        found.await
    }
}

async fn within_time<T>(address: &Url, work: impl Future<Output = Result<T>>) -> Result<T> {
    let outcome = tokio::time::timeout(ANSWER_TIMEOUT, work).await.context("it does not answer").flatten();
    outcome.with_context(|| format!("the inbox {address} cannot be read"))
}
