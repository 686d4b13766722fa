//! Turns a provider's failure into its cause and the next step.

use std::time::Duration;

use rig_core::ProviderError;

#[derive(Debug, Clone)]
pub struct ModelError {
    pub message: String,
    /// How long to wait before trying again, if that may help.
    pub retry_after: Option<Duration>,
}

impl std::fmt::Display for ModelError {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ModelError {}

impl ModelError {
    pub(crate) fn lasting(message: impl Into<String>) -> Self {
        Self { message: message.into(), retry_after: None }
    }

    pub(crate) fn from_provider(error: &ProviderError, address: &str, key: &str) -> Self {
        let said = error.provider_response_json().ok().flatten().and_then(|body| {
            [&body["error"]["message"], &body["error"], &body["message"]]
                .into_iter()
                .find_map(|text| text.as_str().map(String::from))
        });
        let root_cause = || {
            std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source())
                .last()
                .map(ToString::to_string)
        };
        // Some providers quote the key that they refuse.
        let without_key = |text: String| if key.is_empty() { text } else { text.replace(key, "…") };
        let brief = |text: Option<String>| {
            without_key(text.unwrap_or_default())
                .chars()
                .take(300)
                .collect::<String>()
                .trim_end_matches('.')
                .to_string()
        };
        let quoted = said.map(|said| format!(": {}", brief(Some(said)))).unwrap_or_default();
        let status = error.provider_response_status().map(|status| status.as_u16()).filter(|status| *status >= 300);
        let message = match (status, error) {
            (Some(status @ (401 | 403)), _) => {
                format!("The provider refused the API key ({status}{quoted}). Check the key in Settings.")
            }
            (Some(404), _) => {
                format!("The provider does not know that model or address (404{quoted}). Check both in Settings.")
            }
            (Some(429), _) => {
                format!("The provider is limiting requests (429{quoted}). Wait a little, or check the account's quota.")
            }
            (Some(status @ 500..), _) => {
                format!("The provider had an error of its own ({status}{quoted}). Try again in a while.")
            }
            (Some(status), _) => format!(
                "The provider refused the request ({status}{quoted}). Check the model in Settings, or start a new conversation."
            ),
            (None, ProviderError::Http(_)) => {
                format!(
                    "The model at {address} gave no usable answer: {}. Check the address in Settings, and that it is running.",
                    brief(root_cause())
                )
            }
            (None, _) => format!(
                "The answer from {address} could not be understood: {}. Check the provider and the address in Settings.",
                brief(root_cause())
            ),
        };
        let header = |name: &str| error.provider_response_headers()?.get(name)?.to_str().ok();
        let seconds =
            |name: &str, scale: f64| Duration::try_from_secs_f64(header(name)?.parse::<f64>().ok()? / scale).ok();
        let is_worth_retrying =
            header("x-should-retry").map_or(matches!(status, Some(408 | 409 | 429 | 500..)), |should| should == "true");
        let delay = seconds("retry-after-ms", 1000.0).or(seconds("retry-after", 1.0)).unwrap_or(Duration::from_secs(1));
        Self { message, retry_after: is_worth_retrying.then_some(delay) }
    }
}
