//! The model that `SIGNOFF_MODEL=PROVIDER:MODEL` names, with each provider's usual variables.

use anyhow::{Context, Result};
use signoff_protocol::{ModelChoice, Provider};

use crate::Model;

/// The first of these variables that is set, or else nothing.
fn variable(names: &[&str]) -> String {
    let values = names.iter().filter_map(|name| std::env::var(name).ok());
    values.map(|value| value.trim().to_string()).find(|value| !value.is_empty()).unwrap_or_default()
}

pub fn from_environment() -> Result<Option<(ModelChoice, String)>> {
    let named = variable(&["SIGNOFF_MODEL"]);
    if named.is_empty() {
        return Ok(None);
    }
    let parsed = named.split_once(':').and_then(|(provider, model)| {
        Some((Provider::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(provider))?, model))
    });
    let names = Provider::ALL.map(Provider::name).join(", ");
    let (provider, model) = parsed.with_context(|| {
        format!("SIGNOFF_MODEL is \"{named}\", but must be PROVIDER:MODEL, where PROVIDER is one of {names}")
    })?;
    let (address, key): (&[&str], &[&str]) = match provider {
        Provider::Openai | Provider::OpenaiCompatible => (&["OPENAI_BASE_URL"], &["OPENAI_API_KEY"]),
        Provider::Azure => (&["AZURE_OPENAI_ENDPOINT"], &["AZURE_OPENAI_API_KEY"]),
        Provider::Anthropic => (&["ANTHROPIC_BASE_URL"], &["ANTHROPIC_API_KEY"]),
        Provider::Gemini => (&["GOOGLE_GEMINI_BASE_URL", "GEMINI_BASE_URL"], &["GEMINI_API_KEY", "GOOGLE_API_KEY"]),
        Provider::Bedrock => (&["AWS_ENDPOINT_URL_BEDROCK_RUNTIME", "AWS_ENDPOINT_URL"], &["AWS_BEARER_TOKEN_BEDROCK"]),
        Provider::Ollama => (&["OLLAMA_HOST"], &["OLLAMA_API_KEY"]),
    };
    let mut key = variable(key);
    let mut choice =
        ModelChoice { provider, model: model.into(), base_url: variable(address), ..ModelChoice::default() };
    match provider {
        Provider::Azure => choice.api_version = variable(&["AZURE_OPENAI_API_VERSION", "OPENAI_API_VERSION"]),
        Provider::Ollama if !choice.base_url.is_empty() && !choice.base_url.contains("://") => {
            let port = if choice.base_url.contains(':') { "" } else { ":11434" };
            choice.base_url = format!("http://{}{port}", choice.base_url);
        }
        Provider::Bedrock => {
            choice.region = variable(&["AWS_REGION", "AWS_DEFAULT_REGION"]);
            let keys =
                ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"].map(|name| variable(&[name]));
            match (key.is_empty(), keys[0].is_empty()) {
                (true, false) => key = keys.join(":"),
                (true, true) => {
                    choice.profile =
                        Some(variable(&["AWS_PROFILE"])).filter(|name| !name.is_empty()).unwrap_or("default".into())
                }
                (false, _) => {}
            }
        }
        _ => {}
    }
    for (name, number) in [
        ("SIGNOFF_MODEL_STALL_SECONDS", &mut choice.stall_seconds),
        ("SIGNOFF_MODEL_CONTEXT_TOKENS", &mut choice.context_tokens),
    ] {
        if let Some(text) = Some(variable(&[name])).filter(|text| !text.is_empty()) {
            *number = text.parse().with_context(|| format!("{name} must be a whole number"))?;
        }
    }
    Model::new(choice.clone(), key.clone()).context("SIGNOFF_MODEL cannot be used")?;
    Ok(Some((choice, key)))
}
