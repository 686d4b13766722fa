//! Tells another service how a run went.

use std::time::Duration;

use anyhow::{Result, bail};

const PAUSES: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(10)];

/// It is sent again only if it was plainly not taken. An error leaves out the address, which is a key.
pub async fn post_webhook(address: &str, body: &serde_json::Value) -> Result<()> {
    let (client, mut pauses) = (crate::http::client(0)?, PAUSES.into_iter());
    loop {
        let (trouble, may_repeat) = match client.post(address).json(body).send().await {
            Ok(response) if response.status().is_success() => return Ok(()),
            Ok(response) => {
                (format!("it answered {}", response.status()), matches!(response.status().as_u16(), 429 | 502 | 503))
            }
            Err(error) if error.is_connect() => ("it cannot be reached".into(), true),
            Err(error) => (error.without_url().to_string(), false),
        };
        match pauses.next().filter(|_| may_repeat) {
            Some(pause) => tokio::time::sleep(pause).await,
            None => bail!("{trouble}"),
        }
    }
}
