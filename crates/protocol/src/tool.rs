//! Tools, as cards and slash commands know them.

use serde::{Deserialize, Serialize};

use crate::Id;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Read,
    /// Uses the test browser.
    Drive,
    Write,
    Destructive,
}

impl Effect {
    pub fn writes(self) -> bool {
        matches!(self, Self::Write | Self::Destructive)
    }
}

/// The input that every writing tool has. It turns the call into a read that answers with the preview.
pub const DRY_RUN: &str = "dry_run";
/// The tools whose cards have a face of their own.
pub const PLAN_TOOL: &str = "propose_plan";
pub const EXPLORE_TOOL: &str = "explore_site";

/// The tools by which a model finds its way round the others. They cannot be switched off.
pub const ASSISTANT_SERVER: &str = "assistant";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ToolInfo {
    pub name: String,
    /// In plain language, such as "Create test case".
    pub title: String,
    pub description: String,
    pub effect: Effect,
    pub parameters: Vec<Parameter>,
    /// A grant holds only for the definition and the server that it was given for.
    pub definition_hash: String,
    pub server: String,
}

impl ToolInfo {
    /// An outside server's tool is named `SERVER__TOOL`, and no built-in one is.
    pub fn is_outside(&self) -> bool {
        self.name.contains("__")
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub description: String,
    pub kind: ParameterKind,
    pub required: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ParameterKind {
    Text,
    Integer,
    Boolean,
    Choice(Vec<String>),
    /// A list of texts, one to a line.
    Lines,
    Integers,
    Number,
    /// Any of these, one to a line.
    Choices(Vec<String>),
    Json,
}

impl Parameter {
    /// Reads what a person typed, in a slash command or on a card.
    pub fn read(&self, text: &str) -> Result<serde_json::Value, String> {
        let (name, trimmed) = (&self.name, text.trim());
        let integer = |text: &str| {
            text.trim_start_matches('#')
                .parse::<i64>()
                .map_err(|_| format!("{name} takes a whole number, not \"{text}\""))
        };
        let among = |choices: &[String], text: &str| {
            let chosen = choices
                .iter()
                .find(|choice| *choice == text)
                .or_else(|| choices.iter().find(|choice| choice.eq_ignore_ascii_case(text)));
            chosen.cloned().ok_or_else(|| format!("{name} takes one of {}, not \"{text}\"", choices.join(", ")))
        };
        Ok(match &self.kind {
            ParameterKind::Text => trimmed.into(),
            ParameterKind::Integer => integer(trimmed)?.into(),
            ParameterKind::Integers => trimmed
                .split([',', ' ', '\n'])
                .filter(|item| !item.is_empty())
                .map(integer)
                .collect::<Result<Vec<_>, _>>()?
                .into(),
            ParameterKind::Lines => text.lines().filter(|line| !line.trim().is_empty()).collect(),
            ParameterKind::Boolean => match trimmed.to_lowercase().as_str() {
                "true" | "yes" => true.into(),
                "false" | "no" => false.into(),
                _ => return Err(format!("{name} takes yes or no, not \"{trimmed}\"")),
            },
            ParameterKind::Choice(choices) => among(choices, trimmed)?.into(),
            ParameterKind::Choices(choices) => {
                trimmed.lines().map(|line| among(choices, line.trim())).collect::<Result<Vec<_>, _>>()?.into()
            }
            ParameterKind::Number => trimmed
                .parse::<serde_json::Number>()
                .map_err(|_| format!("{name} takes a number, not \"{trimmed}\""))?
                .into(),
            ParameterKind::Json => {
                serde_json::from_str(trimmed).map_err(|error| format!("{name} takes JSON: {error}"))?
            }
        })
    }
}

/// A tool's input as a person would type it: the inverse of [`Parameter::read`].
pub fn input_as_text(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) => text.clone(),
        serde_json::Value::Array(items) if items.iter().all(|item| item.is_string() || item.is_i64()) => {
            items.iter().map(input_as_text).collect::<Vec<_>>().join("\n")
        }
        other => other.to_string(),
    }
}

/// What a call would do. It runs only while a fresh preview equals the one that was approved.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preview {
    pub summary: String,
    /// Every field that will be written.
    pub fields: Vec<Field>,
    /// What the person should know before deciding, such as what depends on a record.
    pub warnings: Vec<String>,
    /// The id and version of each record that was read.
    pub versions: Vec<(Id, i64)>,
    /// No standing grant covers it, and its card gives none.
    pub is_always_asked: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Field {
    /// The input that it comes from, if it comes from one.
    pub key: String,
    pub label: String,
    pub value: String,
    /// What an update replaces.
    pub before: Option<String>,
}

impl Field {
    pub fn new(key: &str, label: &str, value: impl Into<String>) -> Self {
        Self { key: key.into(), label: label.into(), value: value.into(), before: None }
    }

    pub fn in_words(&self) -> String {
        let Self { label, value, before, .. } = self;
        match before {
            Some(before) => format!("{label}, now:\n{before}\n{label}, after:\n{value}"),
            None => format!("{label}: {value}"),
        }
    }
}

/// The one result of a call.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub status: CallStatus,
    /// For people.
    pub summary: String,
    /// For the model, where that differs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    /// The names of stored pictures, for the model to see.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<String>,
    /// What an outside server answered, for people.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shown: Option<String>,
    #[serde(default)]
    pub can_undo: bool,
    /// The calls that it proposes, each a tool and its input.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub proposals: Vec<(String, serde_json::Value)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CallStatus {
    Done,
    Failed,
    Denied,
    /// Not run, because of what happened to another call or to the turn.
    Skipped,
    /// Cut off after it had begun to act outside the project.
    Unknown,
}

impl CallStatus {
    pub fn label(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Failed => "failed",
            Self::Denied => "denied",
            Self::Skipped => "skipped",
            Self::Unknown => "outcome unknown",
        }
    }
}

impl Outcome {
    pub fn new(status: CallStatus, summary: impl Into<String>) -> Self {
        Self {
            status,
            summary: summary.into(),
            detail: None,
            links: Vec::new(),
            images: Vec::new(),
            shown: None,
            can_undo: false,
            proposals: Vec::new(),
        }
    }

    pub fn done(summary: impl Into<String>) -> Self {
        Self::new(CallStatus::Done, summary)
    }

    /// What a model is told.
    pub fn text(&self) -> &str {
        self.detail.as_ref().unwrap_or(&self.summary)
    }

    pub fn with_detail(self, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }

    pub fn with_link(mut self, label: impl Into<String>, record: Record) -> Self {
        self.links.push(Link { label: label.into(), record });
        self
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub label: String,
    pub record: Record,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    /// Of a document, by its name.
    Page(String),
    Stored(crate::Kind, Id),
    TestCase(Id),
    Run(Id),
    Result(Id),
    Bug(Id),
}

impl Record {
    pub fn path(&self) -> String {
        match self {
            Self::Stored(kind, id) => format!("/records/{}/{id}", kind.name()),
            Self::Page(name) => format!("/docs/{name}"),
            Self::TestCase(id) => format!("/tests/{id}"),
            Self::Run(id) => format!("/runs/{id}"),
            Self::Result(id) => format!("/results/{id}"),
            Self::Bug(id) => format!("/bugs/{id}"),
        }
    }
}

/// A user's settings for tools.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ToolSettings {
    /// Reads wait for a card too, not only writes.
    pub ask_before_every_tool: bool,
    /// For one prompt, before the assistant stops and offers to continue.
    pub max_tool_calls: u32,
    /// Likewise. Tokens that the provider had cached do not count.
    pub max_tokens: u64,
    pub tools_off: Vec<String>,
    pub servers_off: Vec<String>,
}

impl Default for ToolSettings {
    fn default() -> Self {
        let (tools_off, servers_off) = Default::default();
        Self { ask_before_every_tool: false, max_tool_calls: 40, max_tokens: 500_000, tools_off, servers_off }
    }
}

impl ToolSettings {
    pub fn is_on(&self, tool: &ToolInfo) -> bool {
        tool.server == ASSISTANT_SERVER
            || !self.tools_off.contains(&tool.name) && !self.servers_off.contains(&tool.server)
    }
}

/// What people call an input.
pub fn label_for(name: &str) -> String {
    let words = name.replace('_', " ").replace("url", "URL");
    let mut characters = words.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
