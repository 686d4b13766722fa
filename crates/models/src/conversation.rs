//! What is said to a model and by it, and the translation to the provider library's types.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rig_core::completion::{self, CompletionResponse};
use rig_core::message::{
    self, AssistantContent, AssistantMessage, CallId, ImageMediaType, ToolName, ToolResultContent, UserContent,
};
use serde_json::Value;
use signoff_protocol::Usage;

#[derive(Debug, Clone, PartialEq)]
pub enum Message {
    User {
        text: String,
        pictures: Vec<Picture>,
    },
    Assistant(Reply),
    /// One for each call of the reply before.
    Results(Vec<ToolResult>),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reply {
    pub text: String,
    pub calls: Vec<ToolCall>,
    /// The message with its reasoning and signatures, where a provider wants those back unchanged.
    pub native: Option<Value>,
    /// The model ran out of room.
    pub is_cut_short: bool,
    pub usage: Usage,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    /// A string, if what the model wrote was not a JSON object.
    pub arguments: Value,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ToolResult {
    pub name: String,
    pub text: String,
    pub is_error: bool,
    pub pictures: Vec<Picture>,
}

#[derive(Debug, Clone)]
pub struct ToolDefinition {
    pub name: String,
    pub description: String,
    pub schema: Value,
}

/// A JPEG or a PNG.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Picture {
    /// Of the stored file.
    pub name: String,
    /// It is not sent until these have been read.
    pub bytes: Vec<u8>,
}

impl Picture {
    fn to_rig(&self) -> Option<UserContent> {
        let kind = if self.name.ends_with(".png") { ImageMediaType::PNG } else { ImageMediaType::JPEG };
        (!self.bytes.is_empty())
            .then(|| UserContent::image_base64(BASE64_STANDARD.encode(&self.bytes), Some(kind), None))
    }
}

const TOKENS_IN_A_PICTURE: u64 = 1500;

/// An estimate, on the high side for English.
pub fn tokens_in(text: &str) -> u64 {
    text.len() as u64 * 2 / 7
}

impl Message {
    pub fn user(text: impl Into<String>) -> Self {
        Self::User { text: text.into(), pictures: Vec::new() }
    }

    pub fn tokens(&self) -> u64 {
        let with = |text: &str, pictures: &[Picture]| 8 + tokens_in(text) + pictures.len() as u64 * TOKENS_IN_A_PICTURE;
        match self {
            Self::User { text, pictures } => with(text, pictures),
            Self::Assistant(reply) => reply.tokens(),
            Self::Results(results) => results.iter().map(|result| with(&result.text, &result.pictures)).sum(),
        }
    }

    pub fn pictures_mut(&mut self) -> Vec<&mut Picture> {
        match self {
            Self::User { pictures, .. } => pictures.iter_mut().collect(),
            Self::Assistant(_) => Vec::new(),
            Self::Results(results) => results.iter_mut().flat_map(|result| &mut result.pictures).collect(),
        }
    }
}

fn is_plain(name: &str) -> bool {
    (1..=64).contains(&name.len())
        && !name.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
}

/// A name that a model made up may be one that its provider refuses to be sent.
fn tool_name(name: &str) -> anyhow::Result<ToolName> {
    Ok(ToolName::new(if is_plain(name) { name } else { "unknown_tool" })?)
}

impl ToolDefinition {
    pub fn tokens(&self) -> u64 {
        tokens_in(&self.description) + tokens_in(&self.schema.to_string()) + 12
    }

    pub(crate) fn to_rig(&self) -> anyhow::Result<completion::ToolDefinition> {
        Ok(completion::ToolDefinition::new(tool_name(&self.name)?, &self.description, self.schema.clone()))
    }
}

pub(crate) fn to_rig(messages: &[Message]) -> anyhow::Result<Vec<message::Message>> {
    let (mut history, mut open_calls) = (Vec::new(), Vec::new());
    let from_the_user = |text: &str, pictures: &[Picture]| message::Message::User {
        content: [UserContent::text(text)].into_iter().chain(pictures.iter().filter_map(Picture::to_rig)).collect(),
    };
    for message in messages {
        match message {
            Message::User { text, pictures } => history.push(from_the_user(text, pictures)),
            Message::Assistant(reply) => {
                let said = reply.to_rig()?;
                let id = |part: &AssistantContent| {
                    if let AssistantContent::ToolCall(call) = part { Some(call.id.clone()) } else { None }
                };
                open_calls = said.content.iter().filter_map(id).collect();
                history.push(said.into());
            }
            Message::Results(results) => {
                let result = |(result, call): (&ToolResult, CallId)| {
                    let text = if result.text.trim().is_empty() { "(no text)" } else { &result.text };
                    Ok(message::ToolResult {
                        call,
                        name: tool_name(&result.name)?,
                        content: vec![ToolResultContent::text(text)],
                        is_error: result.is_error,
                    })
                };
                history.push(message::Message::tool_results(
                    results.iter().zip(open_calls.drain(..)).map(result).collect::<anyhow::Result<_>>()?,
                ));
                // Chat Completions takes only text in a tool's result, and Anthropic only text in a failed one.
                for result in
                    results.iter().filter(|result| result.pictures.iter().any(|picture| !picture.bytes.is_empty()))
                {
                    history.push(from_the_user(
                        &format!("[Signoff] From the result of {}:", result.name),
                        &result.pictures,
                    ));
                }
            }
        }
    }
    Ok(history)
}

impl Reply {
    pub(crate) fn from_rig(response: &CompletionResponse, may_be_signed: bool) -> Self {
        let call = |call: &message::ToolCall| ToolCall {
            id: call.id.to_string(),
            name: call.function.name.to_string(),
            arguments: call
                .function
                .invalid_arguments
                .clone()
                .map_or_else(|| call.function.arguments_value(), Value::from),
        };
        let calls: Vec<ToolCall> = response.tool_calls().map(call).collect();
        let has_reasoning = response
            .choice
            .iter()
            .any(|part| matches!(part, AssistantContent::Reasoning(_) | AssistantContent::Opaque(_)));
        // Gemini signs calls, also through its OpenAI-compatible address.
        let must_be_kept = (may_be_signed || has_reasoning || !calls.is_empty())
            && calls.iter().all(|call| is_plain(&call.name) && call.arguments.is_object());
        let usage = response.usage;
        let [input, cached, output] =
            [usage.input_tokens, usage.cached_input_tokens, usage.output_tokens].map(Option::unwrap_or_default);
        Self {
            text: response.text(),
            calls,
            native: response.message().filter(|_| must_be_kept).and_then(|message| serde_json::to_value(message).ok()),
            is_cut_short: response.finish_reason().is_some_and(|reason| reason.truncated_output()),
            usage: Usage { input, cached, output, is_estimate: false },
        }
    }

    pub(crate) fn tokens(&self) -> u64 {
        8 + tokens_in(&self.text)
            + self.calls.iter().map(|call| 12 + tokens_in(&call.arguments.to_string())).sum::<u64>()
    }

    fn to_rig(&self) -> anyhow::Result<AssistantMessage> {
        if let Some(message::Message::Assistant(native)) =
            self.native.clone().and_then(|native| serde_json::from_value(native).ok())
        {
            return Ok(native);
        }
        let mut content: Vec<AssistantContent> =
            (!self.text.trim().is_empty()).then(|| AssistantContent::text(&self.text)).into_iter().collect();
        for call in &self.calls {
            let arguments = if call.arguments.is_object() { call.arguments.clone() } else { serde_json::json!({}) };
            content.push(AssistantContent::tool_call(&call.id, tool_name(&call.name)?, arguments));
        }
        Ok(AssistantMessage::new(content))
    }
}
