//! One model, and streaming its answer.

use std::time::Duration;

use anyhow::Result;
use futures::StreamExt;
use rig_core::DynModel;
use rig_core::completion::CompletionRequest;
use rig_core::operation::Completion;
use rig_core::streaming::{Item, StreamEvent};
use signoff_protocol::{ModelChoice, Provider, Usage};

use crate::conversation::to_rig;
use crate::{Message, ModelError, Reply, ToolDefinition, providers, tokens_in};

/// A model that never stops writing must not fill the disk.
const LONGEST_ANSWER: usize = 1 << 20;

pub struct Model {
    provider: DynModel<Completion>,
    choice: ModelChoice,
    key: String,
}

impl Model {
    pub fn new(choice: ModelChoice, key: String) -> Result<Self> {
        let choice = providers::completed(choice)?;
        Ok(Self { provider: providers::connect(&choice, &key)?, choice, key })
    }

    pub fn address(&self) -> &str {
        &self.choice.base_url
    }

    /// How many tokens a request and its answer may have together.
    pub fn context_tokens(&self) -> u64 {
        self.choice.context_tokens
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
            anyhow::Ok(providers::tuned(
                CompletionRequest::from(to_rig(messages)?).preamble(system).tools(tools),
                &self.choice,
            ))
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
        let mut reply = Reply::from_rig(
            &stream.finish().await.map_err(failed)?,
            self.choice.provider != Provider::OpenaiCompatible,
        );
        if reply.usage.total() == 0 {
            let input = tokens_in(system)
                + messages.iter().map(Message::tokens).chain(tools.iter().map(ToolDefinition::tokens)).sum::<u64>();
            reply.usage = Usage { input, cached: 0, output: reply.tokens(), is_estimate: true };
        }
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
        self.answer_once("You are being tested.", "Answer with the word OK.").await?;
        Ok(format!("Connected. {} answered in {:.1} s.", self.choice.model, started.elapsed().as_secs_f64()))
    }

    /// One question with no tools.
    pub async fn answer_once(&self, system: &str, question: &str) -> Result<Reply, ModelError> {
        self.answer(system, &[Message::user(question)], &[], |_| {}).await
    }
}
