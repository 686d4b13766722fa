//! Mailpit's HTTP API.

use anyhow::{Context, Result};
use serde::Deserialize;
use url::Url;

use crate::{Letter, Place};

const MOST_LISTED: &str = "200";

pub(crate) struct Mailpit {
    client: reqwest::Client,
    api: String,
    login: Option<(String, String)>,
    /// The ids of the letters that were the latest when it was opened. The server's order is trusted, and no clock.
    old: Vec<String>,
}

#[derive(Deserialize)]
struct Listing {
    /// The latest first.
    messages: Vec<Summary>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Summary {
    #[serde(rename = "ID")]
    id: String,
    to: Option<Vec<Recipient>>,
    cc: Option<Vec<Recipient>>,
    bcc: Option<Vec<Recipient>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Recipient {
    address: String,
}

impl Mailpit {
    pub async fn open(address: &Url, login: Option<(String, String)>) -> Result<Self> {
        let api = format!("{}/api/v1", address.as_str().trim_end_matches('/'));
        let mut mailpit = Self { client: reqwest::Client::builder().build()?, api, login, old: Vec::new() };
        mailpit.old = mailpit.new_messages().await?.into_iter().map(|summary| summary.id).collect();
        Ok(mailpit)
    }

    async fn get(&self, path: &str, query: &[(&str, &str)]) -> Result<reqwest::Response> {
        let mut request = self.client.get(format!("{}/{path}", self.api)).query(query);
        if let Some((user, password)) = &self.login {
            request = request.basic_auth(user, Some(password));
        }
        Ok(request.send().await?.error_for_status()?)
    }

    async fn new_messages(&self) -> Result<Vec<Summary>> {
        let listing: Listing =
            self.get("messages", &[("limit", MOST_LISTED)]).await?.json().await.context("it is not Mailpit")?;
        Ok(listing.messages.into_iter().take_while(|summary| !self.old.contains(&summary.id)).collect())
    }

    pub async fn latest_to(&self, recipient: &str, after: Place) -> Result<Option<(Place, Letter)>> {
        let mut theirs = self.new_messages().await?;
        theirs.retain(|summary| {
            let mut named = [&summary.to, &summary.cc, &summary.bcc].into_iter().flatten().flatten();
            named.any(|named| named.address.eq_ignore_ascii_case(recipient))
        });
        let place = theirs.len() as Place;
        let Some(latest) = theirs.first().filter(|_| place > after) else { return Ok(None) };
        let raw = self.get(&format!("message/{}/raw", latest.id), &[]).await?.bytes().await?;
        Ok(Some((place, Letter::parse(&raw)?)))
    }
}
