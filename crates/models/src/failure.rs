//! Turns a provider's failure into its cause and the next step.

use std::time::Duration;

use rig_core::ProviderError;

#[derive(Debug, Clone)]
pub struct ModelError {
    pub message: String,
    pub remedy: Option<Remedy>,
}

/// What may make the request work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Remedy {
    Wait(Duration),
    /// It was more than the model takes.
    Shorten,
    LeaveOutPictures,
    /// The provider refuses its own earlier reasoning, as after a change of tools or instructions.
    LeaveOutReasoning,
}

/// Providers have no common code for these, so they are told by their words.
fn remedy_for_refusal(said: &str) -> Option<Remedy> {
    let said = said.to_lowercase();
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| said.contains(phrase));
    match () {
        () if has(&[
            "context length",
            "context_length",
            "context size",
            "context window",
            "prompt is too long",
            "input is too long",
            "too many tokens",
            "token count",
            "request_too_large",
        ]) =>
        {
            Some(Remedy::Shorten)
        }
        () if has(&["image", "multimodal", "vision"]) => Some(Remedy::LeaveOutPictures),
        () if has(&["signature", "thinking", "reasoning", "encrypted"]) => Some(Remedy::LeaveOutReasoning),
        () => None,
    }
}

impl std::fmt::Display for ModelError {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ModelError {}

impl ModelError {
    pub(crate) fn lasting(message: impl Into<String>) -> Self {
        Self { message: message.into(), remedy: None }
    }

    pub(crate) fn from_provider(error: &ProviderError, address: &str, key: &str) -> Self {
        let body = error.provider_response_json().ok().flatten().unwrap_or_default();
        let whole = error.provider_response_body().unwrap_or_default();
        let said = [&body["error"]["message"], &body["error"], &body["message"]]
            .into_iter()
            .find_map(|text| text.as_str().map(String::from));
        // Bedrock's client hands over the message alone.
        let said = said.or_else(|| {
            (body.is_null() && !whole.is_empty() && !whole.trim_start().starts_with('<')).then(|| whole.into())
        });
        let root_cause = || {
            let outermost: &dyn std::error::Error =
                if let ProviderError::Http(error) = error { &**error } else { error };
            std::iter::successors(Some(outermost), |error| error.source()).last().map(ToString::to_string)
        };
        // Some providers quote the key that they refuse.
        let without_key = |text: String| {
            key.split(':').filter(|part| !part.is_empty()).fold(text, |text, part| text.replace(part, "…"))
        };
        let brief = |text: Option<String>| {
            without_key(text.unwrap_or_default())
                .chars()
                .take(300)
                .collect::<String>()
                .trim_end_matches('.')
                .to_string()
        };
        let quoted = said.clone().map(|said| format!(": {}", brief(Some(said)))).unwrap_or_default();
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
            (None, _) if !quoted.is_empty() => {
                format!("The provider gave up in the middle of its answer{quoted}. Try again in a while.")
            }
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
        // No wait brings back a used-up quota or lifts a spending cap.
        let is_used_up = ["insufficient_quota", "spend", "usage limit", "credit balance"]
            .iter()
            .any(|sign| whole.to_lowercase().contains(sign));
        // A kept connection may be closed by the provider just as it is used again.
        let was_cut_off = matches!(error, ProviderError::Http(_))
            && root_cause().is_some_and(|cause| {
                ["connection closed", "connection reset", "broken pipe"]
                    .iter()
                    .any(|sign| cause.to_lowercase().contains(sign))
            });
        let is_passing = status.map_or(was_cut_off || !whole.is_empty() && error.is_retryable(), |status| {
            matches!(status, 408 | 409 | 429 | 500..)
        });
        let is_worth_retrying = header("x-should-retry").map_or(is_passing && !is_used_up, |should| should == "true");
        let in_the_body = || {
            let delay = body["error"]["details"].as_array()?.iter().find_map(|detail| detail["retryDelay"].as_str())?;
            Duration::try_from_secs_f64(delay.trim_end_matches('s').parse().ok()?).ok()
        };
        let delay = seconds("retry-after-ms", 1000.0)
            .or(seconds("retry-after", 1.0))
            .or_else(in_the_body)
            .unwrap_or(Duration::from_secs(1));
        let other_remedy = match status {
            Some(413) => Some(Remedy::Shorten),
            // llama.cpp answers 500 to a picture that its model cannot see.
            None | Some(400 | 404 | 422 | 500) => remedy_for_refusal(said.as_deref().unwrap_or_default()),
            _ => None,
        };
        Self { message, remedy: other_remedy.or(is_worth_retrying.then_some(Remedy::Wait(delay))) }
    }
}
