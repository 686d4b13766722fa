//! A conversation is an append-only log of these.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Attachment, Discovery, Effect, Id, Outcome, Passage, Preview, Proof, Question, StepResult, Timestamp, Usage,
};

/// An event's place in its conversation, from 1. A call is known by the place of its `Called` event.
pub type Seq = i64;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub seq: Seq,
    pub at: Timestamp,
    pub event: Event,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// Opens a turn. `browser` is the one whose standing grants have a say in it.
    Prompt {
        text: String,
        mode: Mode,
        browser: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        attachments: Vec<Attachment>,
    },
    /// What the documents say about the prompt. With no model, that is the answer.
    Consulted {
        passages: Vec<Passage>,
        is_the_answer: bool,
    },
    /// What one request to the model used.
    Spent(Usage),
    /// From here on a model is sent `summary` in place of what came before `up_to`.
    Compacted {
        up_to: Seq,
        summary: String,
    },
    /// Opens a turn that carries on from the last, which had reached its limit.
    Continued {
        browser: String,
    },
    /// A piece of the model's answer.
    Text(String),
    /// The model's answer is complete. `native` is the provider's own form, which must go back to it unchanged.
    Replied {
        native: Option<Value>,
    },
    Called(Request),
    /// The input as it will run, and what it will do. `guessed` lists the inputs that the person never mentioned.
    Previewed {
        call: Seq,
        input: Value,
        preview: Preview,
        guessed: Vec<String>,
    },
    /// A card. `afresh` says that it replaces an approval whose record has changed since.
    Held {
        calls: Vec<Seq>,
        afresh: bool,
    },
    /// `edits` says in words what the person changed on the card.
    Decided {
        call: Seq,
        decision: Decision,
        by: String,
        note: Option<String>,
        edits: Vec<String>,
    },
    /// The call has begun. One that acts outside the project is never begun twice.
    Started {
        call: Seq,
    },
    /// A browser step began or ended. `number` is its place in the call.
    Step {
        call: Seq,
        number: usize,
        step: StepResult,
        origin: StepOrigin,
    },
    /// A running call waits for the person. It replaces the question before it.
    Asked(Question),
    /// What the person did about the question, in words.
    Answered(String),
    /// The test that a call would save has been replayed, or is being.
    Proved {
        call: Seq,
        proof: Proof,
    },
    /// An exploration has learnt or done something.
    Discovered {
        call: Seq,
        discovery: Discovery,
    },
    /// A call that goes on has committed one of its writes.
    Wrote {
        call: Seq,
        summary: String,
    },
    Finished {
        call: Seq,
        outcome: Outcome,
    },
    Undone {
        calls: Vec<Seq>,
    },
    Notice(Notice),
    Ended(Ending),
    /// The prompt at `from` and all after it are withdrawn, for a retry or an edit. Writes stay on record.
    Rewound {
        from: Seq,
    },
    /// Everything before this has been erased.
    Cleared,
    /// Payloads before this have been rewritten, so a reader must start again.
    Revised,
    Erased,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub tool: String,
    pub title: String,
    pub effect: Effect,
    pub input: Value,
    pub caller: Caller,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    Ask,
    /// Agent mode's Default.
    Agent,
    Plan,
    Explore,
}

impl Mode {
    pub fn label(self) -> &'static str {
        match self {
            Self::Ask => "Ask",
            Self::Agent => "Agent",
            Self::Plan => "Plan",
            Self::Explore => "Explore",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Caller {
    /// With the provider's id for the call.
    Model(String),
    /// Signoff itself, for steps that needed no model and for the offer to save them.
    Signoff,
    Command,
    /// A person's own edit on a page.
    Page,
    /// An MCP client.
    Outside,
    /// A schedule that a person has approved, or CI with a token of theirs.
    Unattended,
}

impl Caller {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Model(_) => "the model",
            Self::Signoff => "Signoff",
            Self::Command => "a slash command",
            Self::Page => "a page",
            Self::Unattended => "a schedule or CI",
            Self::Outside => "an MCP client",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Allowed,
    AllowedForConversation,
    AllowedAlways,
    /// By a standing grant, with no card.
    Granted(Grant),
    Denied,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grant {
    Conversation,
    Always,
}

impl Decision {
    /// As in `create_test_case - approved`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Allowed | Self::AllowedForConversation | Self::AllowedAlways => "approved",
            Self::Granted(_) => "auto-approved",
            Self::Denied => "denied",
        }
    }

    pub fn how(self) -> &'static str {
        match self {
            Self::Allowed => "allowed once",
            Self::AllowedForConversation => "allowed for the conversation",
            Self::AllowedAlways => "always allowed",
            Self::Granted(Grant::Conversation) => "auto-approved for the conversation",
            Self::Granted(Grant::Always) => "auto-approved by the always-approved list",
            Self::Denied => "denied",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StepOrigin {
    Asked,
    /// A check that Signoff added.
    Proposed,
    /// The person did it in the live browser.
    ByHand,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notice {
    pub kind: NoticeKind,
    pub text: String,
    /// Lines of the prompt, each with a remark.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<(String, String)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoticeKind {
    Info,
    Secret,
    NotSteps,
    NeedsModel,
    NeedsAgent,
    /// With its entry in the ledger.
    Bug(Id),
    Error,
}

impl Event {
    pub fn notice(kind: NoticeKind, text: impl Into<String>) -> Self {
        Self::Notice(Notice { kind, text: text.into(), lines: Vec::new() })
    }

    pub fn prompt(text: impl Into<String>, mode: Mode) -> Self {
        Self::Prompt { text: text.into(), mode, browser: String::new(), attachments: Vec::new() }
    }

    /// The names of the stored pictures that the event refers to.
    pub fn files_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Step { step, .. } => step.screenshot.iter_mut().collect(),
            Self::Finished { outcome, .. } => outcome.images.iter_mut().collect(),
            Self::Prompt { attachments, .. } => {
                attachments.iter_mut().flat_map(|one| one.picture.iter_mut().chain(&mut one.thumbnail)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Takes out the pictures that tools made. Those that a person attached stay.
    pub fn take_screenshots(&mut self) -> Vec<String> {
        match self {
            Self::Step { step, .. } => step.screenshot.take().into_iter().collect(),
            Self::Finished { outcome, .. } => std::mem::take(&mut outcome.images),
            _ => Vec::new(),
        }
    }

    /// Applies `change` to every text that a person, a page or a model wrote.
    pub fn edit_texts(&mut self, change: &impl Fn(&mut String)) {
        match self {
            Self::Prompt { text, attachments, .. } => {
                attachments.iter_mut().flat_map(|one| [&mut one.name, &mut one.text]).chain([text]).for_each(change)
            }
            Self::Consulted { passages, .. } => {
                passages.iter_mut().flat_map(|one| [&mut one.title, &mut one.text]).for_each(change)
            }
            Self::Compacted { summary: text, .. }
            | Self::Text(text)
            | Self::Answered(text)
            | Self::Wrote { summary: text, .. } => change(text),
            Self::Discovered { discovery, .. } => discovery.edit_texts(change),
            Self::Asked(question) => {
                let labels = question.choices.iter_mut().map(|choice| &mut choice.label);
                [&mut question.text].into_iter().chain(labels).chain(&mut question.value_name).for_each(change);
            }
            Self::Proved { proof, .. } => proof.steps.iter_mut().chain([&mut proof.detail]).for_each(change),
            Self::Replied { native } => {
                // A signed message cannot be edited, so it goes, and is rebuilt from the log.
                native.take_if(|original| {
                    let mut edited = original.clone();
                    edit_json_texts(&mut edited, change);
                    edited != *original
                });
            }
            Self::Called(request) => edit_json_texts(&mut request.input, change),
            Self::Previewed { input, preview, .. } => {
                edit_json_texts(input, change);
                preview.edit_texts(change);
            }
            Self::Decided { note, edits, .. } => note.iter_mut().chain(edits).for_each(change),
            Self::Step { step, .. } => [&mut step.text].into_iter().chain(&mut step.message).for_each(change),
            Self::Finished { outcome, .. } => {
                outcome.proposals.iter_mut().for_each(|(_, input)| edit_json_texts(input, change));
                let labels = outcome.links.iter_mut().map(|link| &mut link.label);
                [&mut outcome.summary]
                    .into_iter()
                    .chain(&mut outcome.detail)
                    .chain(&mut outcome.shown)
                    .chain(labels)
                    .for_each(change);
            }
            Self::Notice(notice) => {
                let lines = notice.lines.iter_mut().flat_map(|(line, remark)| [line, remark]);
                [&mut notice.text].into_iter().chain(lines).for_each(change);
            }
            Self::Continued { .. }
            | Self::Spent(_)
            | Self::Held { .. }
            | Self::Started { .. }
            | Self::Undone { .. }
            | Self::Ended(_)
            | Self::Rewound { .. }
            | Self::Cleared
            | Self::Revised
            | Self::Erased => {}
        }
    }
}

impl Preview {
    pub fn edit_texts(&mut self, change: &impl Fn(&mut String)) {
        let fields = self.fields.iter_mut().flat_map(|field| [&mut field.value].into_iter().chain(&mut field.before));
        [&mut self.summary].into_iter().chain(fields).chain(&mut self.warnings).for_each(change);
    }
}

pub fn edit_json_texts(value: &mut Value, change: &impl Fn(&mut String)) {
    match value {
        Value::String(text) => change(text),
        Value::Array(items) => items.iter_mut().for_each(|item| edit_json_texts(item, change)),
        Value::Object(fields) => fields.values_mut().for_each(|field| edit_json_texts(field, change)),
        _ => {}
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Done,
    Stopped,
    Failed,
    /// The prompt used up its tool calls, and can be continued.
    LimitReached,
    /// The prompt used up its tokens, and can be continued.
    BudgetSpent,
}

impl Ending {
    pub fn can_continue(self) -> bool {
        matches!(self, Self::LimitReached | Self::BudgetSpent)
    }
}
