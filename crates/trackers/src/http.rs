//! One request to a tracker, and what its refusals mean.

use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use reqwest::{Method, RequestBuilder, StatusCode};
use serde_json::Value;
use signoff_protocol::TrackerKind;
use url::Url;

use crate::{Tracker, text_at};

const USUAL_SECONDS: u64 = 30;
const MOST_ATTEMPTS: u32 = 3;
const LONGEST_WAIT_SECONDS: u64 = 30;

/// The request may have arrived, so a write may have happened.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unanswered(String);

/// A redirect would carry the request somewhere that nobody chose.
pub(crate) fn client(timeout_seconds: u64) -> Result<reqwest::Client> {
    let timeout = Duration::from_secs(if timeout_seconds == 0 { USUAL_SECONDS } else { timeout_seconds.min(600) });
    Ok(reqwest::Client::builder()
        .user_agent("Signoff")
        .redirect(reqwest::redirect::Policy::none())
        .timeout(timeout)
        // A write is never sent twice, so it must not meet a kept connection that the other side is closing.
        .pool_max_idle_per_host(0)
        .build()?)
}

impl Tracker {
    pub(crate) fn address(&self, parts: &[&str]) -> Result<Url> {
        let mut url: Url = self.info.url.parse()?;
        url.path_segments_mut().map_err(|()| anyhow!("that address takes no path"))?.pop_if_empty().extend(parts);
        Ok(url)
    }

    /// It is sent again only after a 429, which says that nothing was done.
    pub(crate) async fn send(
        &self,
        method: Method,
        url: Url,
        complete: impl Fn(RequestBuilder) -> RequestBuilder,
    ) -> Result<Value> {
        let name = self.info.kind.label();
        let broken = |error: reqwest::Error| match () {
            () if error.is_connect() => {
                anyhow!("{name} cannot be reached at {}: {}.", self.info.url, anyhow::Error::from(error).root_cause())
            }
            () if error.is_timeout() => Unanswered(format!("{name} did not answer in time.")).into(),
            () => Unanswered(format!("The connection to {name} broke.")).into(),
        };
        for attempt in 1.. {
            let request = self.client.request(method.clone(), url.clone()).header("Accept", "application/json");
            let request = match self.info.kind {
                TrackerKind::JiraDataCenter => request.bearer_auth(&self.token),
                _ => request.basic_auth(&self.info.email, Some(&self.token)),
            };
            let response = complete(request).send().await.map_err(broken)?;
            let header = |name: &str| {
                response.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default().to_string()
            };
            let (status, wait) = (response.status(), header("retry-after").parse().unwrap_or(u64::from(attempt)));
            // For a wrong token, Jira may answer as to a visitor, and Azure DevOps with its sign-in page.
            if matches!(status.as_u16(), 401 | 203) || header("x-seraph-loginreason").contains("FAILED") {
                bail!("{name} refused the token. It may have expired: give a new one in Settings.");
            }
            if status == StatusCode::TOO_MANY_REQUESTS && attempt < MOST_ATTEMPTS && wait <= LONGEST_WAIT_SECONDS {
                tokio::time::sleep(Duration::from_secs(wait)).await;
                continue;
            }
            let body = response.text().await.map_err(broken)?;
            let json = serde_json::from_str::<Value>(if body.is_empty() { "null" } else { &body });
            return match (status.as_u16(), json) {
                (200..300, Ok(json)) => Ok(json),
                (200..400, _) => bail!(
                    "{} does not answer as {name} does. Check the address and the token in Settings.",
                    self.info.url
                ),
                (429, _) => bail!("{name} is limiting requests. Try again in {wait} s."),
                (500.., _) => Err(Unanswered(format!("{name} answered {status}.")).into()),
                (_, json) => bail!(
                    "{name} answered {status}{:.600}.",
                    reasons_in(&json.unwrap_or_default()).replace(&self.token, "…")
                ),
            };
        }
        bail!("{name} was never asked.")
    }
}

fn reasons_in(error: &Value) -> String {
    let listed = error["errorMessages"].as_array().into_iter().flatten().chain(error.get("message")).map(text_at);
    let by_field = error["errors"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|(field, reason)| format!("{field}: {}", text_at(reason)));
    listed.chain(by_field).map(|reason| format!(". {}", reason.trim_end_matches('.'))).collect()
}
