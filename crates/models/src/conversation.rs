//! What is said to a model and by it, and the translation to the provider library's types.

use rig_core::completion::{self, CompletionResponse};
use rig_core::message::{
    self, AssistantContent, AssistantMessage, CallId, ImageMediaType, ToolName, ToolResultContent, UserContent,
};
use serde_json::Value;

#[derive(Debug, Clone, PartialEq)]
pub enum Message {
    User(String),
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
    pub id: String,
    pub name: String,
    pub text: String,
    pub is_error: bool,
    /// A JPEG in base64.
    pub image: Option<String>,
}

#[derive(Debug, Clone)]
pub struct ToolDefinition {
    pub name: String,
    pub description: String,
    pub schema: Value,
}

fn tool_name(name: &str) -> anyhow::Result<ToolName> {
    Ok(ToolName::new(name)?)
}

impl ToolDefinition {
    pub(crate) fn to_rig(&self) -> anyhow::Result<completion::ToolDefinition> {
        Ok(completion::ToolDefinition::new(tool_name(&self.name)?, &self.description, self.schema.clone()))
    }
}

pub(crate) fn to_rig(messages: &[Message]) -> anyhow::Result<Vec<message::Message>> {
    let mut history = Vec::new();
    for message in messages {
        match message {
            Message::User(text) => history.push(message::Message::user(text)),
            Message::Assistant(reply) => history.push(reply.to_rig()?),
            Message::Results(results) => {
                let result = |result: &ToolResult| {
                    let content = vec![ToolResultContent::text(&result.text)];
                    Ok(message::ToolResult {
                        call: CallId::from_wire(&result.id),
                        name: tool_name(&result.name)?,
                        content,
                        is_error: result.is_error,
                    })
                };
                history
                    .push(message::Message::tool_results(results.iter().map(result).collect::<anyhow::Result<_>>()?));
                // Chat Completions takes only text in a tool's result.
                for jpeg in results.iter().filter_map(|result| result.image.as_ref()) {
                    history.push(UserContent::image_base64(jpeg, Some(ImageMediaType::JPEG), None).into());
                }
            }
        }
    }
    Ok(history)
}

impl Reply {
    pub(crate) fn from_rig(response: &CompletionResponse) -> Self {
        let call = |call: &message::ToolCall| ToolCall {
            id: call.id.to_string(),
            name: call.function.name.to_string(),
            arguments: call
                .function
                .invalid_arguments
                .clone()
                .map_or_else(|| call.function.arguments_value(), Value::from),
        };
        let has_reasoning = response
            .choice
            .iter()
            .any(|part| matches!(part, AssistantContent::Reasoning(_) | AssistantContent::Opaque(_)));
        Self {
            text: response.text(),
            calls: response.tool_calls().map(call).collect(),
            native: response.message().filter(|_| has_reasoning).and_then(|message| serde_json::to_value(message).ok()),
            is_cut_short: response.finish_reason().is_some_and(|reason| reason.truncated_output()),
        }
    }

    fn to_rig(&self) -> anyhow::Result<message::Message> {
        if let Some(native) = self.native.clone().and_then(|native| serde_json::from_value(native).ok()) {
            return Ok(native);
        }
        let mut content: Vec<AssistantContent> =
            (!self.text.trim().is_empty()).then(|| AssistantContent::text(&self.text)).into_iter().collect();
        for call in &self.calls {
            let arguments = if call.arguments.is_object() { call.arguments.clone() } else { serde_json::json!({}) };
            content.push(AssistantContent::tool_call(&call.id, tool_name(&call.name)?, arguments));
        }
        Ok(AssistantMessage::new(content).into())
    }
}
