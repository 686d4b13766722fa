//! One model, and streaming its answer.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures::StreamExt;
use rig_core::DynModel;
use rig_core::completion::CompletionRequest;
use rig_core::operation::Completion;
use rig_core::providers::anthropic::AnthropicConfig;
use rig_core::providers::openai::OpenAIConfig;
use rig_core::streaming::{Item, StreamEvent};
use signoff_protocol::{ModelChoice, Provider};

use crate::conversation::to_rig;
use crate::{Message, ModelError, Reply, ToolDefinition};

/// A model that never stops writing must not fill the disk.
const LONGEST_ANSWER: usize = 1 << 20;

pub struct Model {
    provider: DynModel<Completion>,
    choice: ModelChoice,
    key: String,
}

/// The model that `SIGNOFF_MODEL=PROVIDER:MODEL` names, with its key.
pub fn from_environment() -> Result<Option<(ModelChoice, String)>> {
    let variable =
        |name: &str| std::env::var(name).ok().map(|value| value.trim().to_string()).filter(|value| !value.is_empty());
    let Some(named) = variable("SIGNOFF_MODEL") else { return Ok(None) };
    let parsed = named
        .split_once(':')
        .and_then(|(provider, model)| Some((Provider::ALL.into_iter().find(|known| known.name() == provider)?, model)));
    let names = Provider::ALL.map(Provider::name).join(" or ");
    let (provider, model) = parsed.with_context(|| {
        format!("SIGNOFF_MODEL is \"{named}\", but must be PROVIDER:MODEL, where PROVIDER is {names}")
    })?;
    let prefix = match provider {
        Provider::OpenaiCompatible => "OPENAI",
        Provider::Anthropic => "ANTHROPIC",
    };
    let mut choice = ModelChoice {
        provider,
        model: model.into(),
        base_url: variable(&format!("{prefix}_BASE_URL")).unwrap_or_default(),
        ..ModelChoice::default()
    };
    if let Some(seconds) = variable("SIGNOFF_MODEL_STALL_SECONDS") {
        choice.stall_seconds = seconds.parse().context("SIGNOFF_MODEL_STALL_SECONDS must be a whole number")?;
    }
    let key = variable(&format!("{prefix}_API_KEY")).unwrap_or_default();
    Model::new(choice.clone(), key.clone()).context("SIGNOFF_MODEL cannot be used")?;
    Ok(Some((choice, key)))
}

impl Model {
    pub fn new(mut choice: ModelChoice, key: String) -> Result<Self> {
        choice.model = choice.model.trim().into();
        choice.base_url = Some(choice.base_url.trim().trim_end_matches('/'))
            .filter(|url| !url.is_empty())
            .unwrap_or(choice.provider.default_url())
            .into();
        ensure!(!choice.model.is_empty(), "Give the model's name.");
        ensure!((1..=3600).contains(&choice.stall_seconds), "The stall time-out must be from 1 to 3600 seconds.");
        let is_web = url::Url::parse(&choice.base_url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
        ensure!(is_web, "The model's address must be a full one, such as {}.", choice.provider.default_url());
        let provider = match choice.provider {
            Provider::OpenaiCompatible => {
                // Local servers need no key, but some refuse an empty one.
                let config =
                    OpenAIConfig::new(if key.is_empty() { "none" } else { &key }).with_base_url(&choice.base_url);
                config.client().chat(&choice.model).erase()
            }
            Provider::Anthropic => AnthropicConfig::new(key.as_str())
                .with_base_url(&choice.base_url)
                .client()
                .completion(&choice.model)
                .erase(),
        };
        Ok(Self { provider, choice, key })
    }

    /// Streams the answer's text to `on_text`, and returns the whole of it.
    pub async fn answer(
        &self,
        system: &str,
        messages: &[Message],
        tools: &[ToolDefinition],
        mut on_text: impl FnMut(&str),
    ) -> Result<Reply, ModelError> {
        let request = || {
            let tools = tools.iter().map(ToolDefinition::to_rig).collect::<Result<_>>()?;
            let request = CompletionRequest::from(to_rig(messages)?)
                .preamble(system)
                .tools(tools)
                .accept_unknown_finish_reasons(true);
            anyhow::Ok(request.max_tokens((self.choice.provider == Provider::Anthropic).then_some(8192)))
        };
        let request = request().map_err(|error| {
            ModelError::lasting(format!("This conversation cannot be sent to the model: {error}. Start a new one."))
        })?;
        let failed = |error| ModelError::from_provider(&error, &self.choice.base_url, &self.key);
        let seconds = self.choice.stall_seconds;
        let stalled = |_| {
            ModelError::lasting(format!(
                "The model sent nothing for {seconds} s. Try again, or raise the stall time-out in Settings."
            ))
        };

        let mut stream = self.provider.stream(request).map_err(failed)?;
        let mut length = 0;
        while let Some(item) =
            tokio::time::timeout(Duration::from_secs(seconds), stream.next()).await.map_err(stalled)?
        {
            length += match item.map_err(failed)? {
                Item::Event(StreamEvent::Text { text, .. }) => {
                    on_text(&text);
                    text.len()
                }
                Item::Event(StreamEvent::Reasoning { text, .. } | StreamEvent::Arguments { json: text, .. }) => {
                    text.len()
                }
                _ => 1,
            };
            if length > LONGEST_ANSWER {
                return Err(ModelError::lasting(
                    "The model's answer passed 1 MB, and was given up. Try again, or use another model.",
                ));
            }
        }
        let reply = Reply::from_rig(&stream.finish().await.map_err(failed)?);
        if reply.text.trim().is_empty() && reply.calls.is_empty() {
            return Err(ModelError::lasting(
                "The model answered with nothing. Try again, or choose another model in Settings.",
            ));
        }
        Ok(reply)
    }

    /// Says how long a short answer took.
    pub async fn test(&self) -> Result<String, ModelError> {
        let started = std::time::Instant::now();
        self.answer("You are being tested.", &[Message::User("Answer with the word OK.".into())], &[], |_| {}).await?;
        Ok(format!("Connected. {} answered in {:.1} s.", self.choice.model, started.elapsed().as_secs_f64()))
    }
}

impl Model {
    /// One question with no tools, and the text of its answer.
    pub async fn answer_once(&self, system: &str, question: &str) -> Result<String, ModelError> {
        Ok(self.answer(system, &[Message::User(question.into())], &[], |_| {}).await?.text)
    }
}
