//! What differs between providers: how each is reached, and what each request says to it.

use anyhow::{Result, bail, ensure};
use aws_sdk_bedrockruntime::config::retry::RetryConfig;
use aws_sdk_bedrockruntime::config::{Credentials, Region, StalledStreamProtectionConfig, Token};
use rig_bedrock::client::BedrockRuntime;
use rig_core::DynModel;
use rig_core::catalog::{Catalog, ModelSpec};
use rig_core::completion::CompletionRequest;
use rig_core::completion::options::{CacheRetention, OnUnsupported};
use rig_core::operation::Completion;
use rig_core::providers::anthropic::AnthropicConfig;
use rig_core::providers::gemini::GeminiConfig;
use rig_core::providers::ollama::OllamaConfig;
use rig_core::providers::ollama::extension::OllamaOptions;
use rig_core::providers::openai::{OpenAIConfig, wire};
use signoff_protocol::{ModelChoice, Provider};

const LONGEST_OUTPUT: u64 = 8192;

/// Fills in what the choice leaves to its provider, or says what it lacks.
pub(crate) fn completed(mut choice: ModelChoice) -> Result<ModelChoice> {
    let ModelChoice { model, base_url, api_version, region, profile, .. } = &mut choice;
    for text in [model, base_url, api_version, region, profile] {
        *text = text.trim().trim_end_matches('/').into();
    }
    let usual = choice.provider.usual_url();
    ensure!(!choice.model.is_empty(), "Give the model's name.");
    ensure!((1..=3600).contains(&choice.stall_seconds), "The stall time-out must be from 1 to 3600 seconds.");
    ensure!(matches!(choice.context_tokens, 0 | 2048..=100_000_000), "The context size must be at least 2,048 tokens.");
    let is_a_region = !choice.region.is_empty() && choice.region.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    ensure!(choice.provider != Provider::Bedrock || is_a_region, "Give the AWS region, such as us-east-1.");
    if choice.base_url.is_empty() {
        ensure!(choice.provider != Provider::Azure, "Give the resource's address, such as {usual}.");
        choice.base_url = usual.replace("REGION", &choice.region);
    }
    let is_web = url::Url::parse(&choice.base_url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
    ensure!(is_web, "The model's address must be a full one, such as {usual}.");
    // Providers' own pages give the address with the path that the client adds by itself.
    let added: &[&str] = match choice.provider {
        Provider::Anthropic | Provider::Ollama => {
            &["/v1", "/api"][..1 + usize::from(choice.provider == Provider::Ollama)]
        }
        Provider::Gemini => &["/v1beta"],
        Provider::Azure => &["/openai/v1", "/openai"],
        _ => &[],
    };
    if let Some(bare) = added.iter().find_map(|path| choice.base_url.strip_suffix(path)) {
        choice.base_url = bare.into();
    }
    if choice.context_tokens == 0 {
        choice.context_tokens = match (choice.provider, known(&choice).and_then(|spec| spec.context_window)) {
            // Ollama sets memory aside for the whole of it.
            (Provider::Ollama, _) => 16_384,
            (_, Some(window)) => window.into(),
            _ => 128_000,
        };
    }
    Ok(choice)
}

fn known(choice: &ModelChoice) -> Option<&'static ModelSpec> {
    let vendor = match choice.provider {
        Provider::Bedrock => return rig_bedrock::completion::spec(&choice.model),
        Provider::Azure | Provider::OpenaiCompatible => "openai",
        other => other.name(),
    };
    Catalog::builtin().resolve(&format!("{vendor}/{}", choice.model))
}

pub(crate) fn connect(choice: &ModelChoice, key: &str) -> Result<DynModel<Completion>> {
    let (model, url) = (choice.model.as_str(), choice.base_url.as_str());
    Ok(match choice.provider {
        Provider::Openai => OpenAIConfig::new(key).with_base_url(url).client().responses(model).erase(),
        // Local servers need no key, but some refuse an empty one.
        Provider::OpenaiCompatible => {
            OpenAIConfig::new(if key.is_empty() { "none" } else { key }).with_base_url(url).client().chat(model).erase()
        }
        Provider::Azure => {
            let version =
                Some(choice.api_version.as_str()).filter(|version| !version.is_empty()).unwrap_or("2024-10-21");
            OpenAIConfig::with_key(&wire::AZURE, key)
                .with_base_url(url)
                .with_api_version(version)
                .client()
                .chat(model)
                .erase()
        }
        Provider::Anthropic => AnthropicConfig::new(key).with_base_url(url).client().completion(model).erase(),
        Provider::Gemini => GeminiConfig::new(key).with_base_url(url).client().completion(model).erase(),
        Provider::Ollama => {
            OllamaConfig::new().with_base_url(url).with_api_key(key).client().native_completion(model).erase()
        }
        Provider::Bedrock => BedrockRuntime::from(bedrock(choice, key)?).completion(model).erase(),
    })
}

/// Only the credentials that were chosen are used: AWS's default chain would also ask the machine's metadata service.
fn bedrock(choice: &ModelChoice, key: &str) -> Result<aws_sdk_bedrockruntime::Client> {
    let config = aws_sdk_bedrockruntime::Config::builder()
        .behavior_version(aws_config::BehaviorVersion::latest())
        .region(Region::new(choice.region.clone()))
        .endpoint_url(&choice.base_url)
        // Retries and stalls are Signoff's to handle, where the user sees them.
        .retry_config(RetryConfig::disabled())
        .stalled_stream_protection(StalledStreamProtectionConfig::disabled());
    let config = match key.splitn(3, ':').collect::<Vec<_>>()[..] {
        _ if !choice.profile.is_empty() => {
            let profile = aws_config::profile::ProfileFileCredentialsProvider::builder().profile_name(&choice.profile);
            config.credentials_provider(profile.build())
        }
        [id, secret, ref session @ ..] => {
            let session = session.first().filter(|token| !token.is_empty()).map(ToString::to_string);
            config.credentials_provider(Credentials::new(id, secret, session, None, "signoff"))
        }
        [token] if !token.is_empty() => {
            config.bearer_token(Token::new(token, None)).auth_scheme_preference(["httpBearerAuth".into()])
        }
        _ => bail!("Bedrock needs an API key, access keys or a profile."),
    };
    Ok(aws_sdk_bedrockruntime::Client::from_conf(config.build()))
}

/// Prompt caching is asked for where it must be. The other providers cache a steady prefix by themselves.
pub(crate) fn tuned(request: CompletionRequest, choice: &ModelChoice) -> CompletionRequest {
    let request = request.accept_unknown_finish_reasons(true).on_unsupported(OnUnsupported::Ignore);
    let most = || known(choice).and_then(|spec| spec.max_output_tokens).map(|most| u64::from(most).min(LONGEST_OUTPUT));
    match choice.provider {
        Provider::Anthropic => request.cache(CacheRetention::Short).max_tokens(most().unwrap_or(LONGEST_OUTPUT)),
        Provider::Bedrock => request.cache(CacheRetention::Short).max_tokens(most()),
        // The conversation is Signoff's to keep, so reasoning comes back sealed and is sent again.
        Provider::Openai => request.additional_params(serde_json::json!({ "store": false })),
        Provider::Ollama => request.provider_option(OllamaOptions::default().num_ctx(choice.context_tokens as u32)),
        Provider::Azure | Provider::Gemini | Provider::OpenaiCompatible => request,
    }
}
