//! What the person has chosen on a card so far, and its submission.

use std::collections::BTreeMap;

use leptos::prelude::*;
use serde_json::Value;
use signoff_protocol::api::{Choice, Decide};
use signoff_protocol::{Call, Decision, ParameterKind, Seq, input_as_text};

use crate::api::Submission;
use crate::chat::Chat;
use crate::grants::List;
use crate::state::{app, kept_across_screens};

/// One write on a card.
#[derive(Clone, Copy)]
pub struct Action {
    pub call: StoredValue<Call>,
    pub decision: RwSignal<Option<Decision>>,
    /// The inputs that have been typed over, by name.
    pub edits: RwSignal<BTreeMap<String, String>>,
}

impl Action {
    fn original(self, name: &str) -> String {
        input_as_text(&self.call.read_value().request.input[name])
    }

    /// An input as it stands, edited or not.
    pub fn input(self, name: &str) -> String {
        self.edits.read().get(name).cloned().unwrap_or_else(|| self.original(name))
    }

    pub fn edit(self, name: &str, text: String) {
        let mut edits = self.edits.write();
        if text == self.original(name) {
            edits.remove(name)
        } else {
            edits.insert(name.into(), text)
        };
    }

    fn choice(self, decision: Decision, note: &str) -> Result<Choice, String> {
        let call = self.call.read_value();
        let mut edits = serde_json::Map::new();
        for parameter in app()
            .tool(&call.request.tool)
            .into_iter()
            .flat_map(|tool| tool.parameters)
            .filter(|_| decision != Decision::Denied)
        {
            let value = match self.edits.read_untracked().get(&parameter.name) {
                None => continue,
                Some(text) if text.trim().is_empty() && parameter.required => {
                    return Err(format!("The {} cannot be empty.", parameter.name));
                }
                // An empty text or list is a value, which an update writes; anything else that is empty is not given.
                Some(text)
                    if text.trim().is_empty()
                        && !matches!(parameter.kind, ParameterKind::Text | ParameterKind::Lines) =>
                {
                    Value::Null
                }
                Some(text) => parameter.read(text).map_err(|error| format!("{error}."))?,
            };
            edits.insert(parameter.name, value);
        }
        Ok(Choice {
            call: call.id,
            decision,
            edits,
            note: Some(note.to_string()).filter(|_| decision == Decision::Denied),
        })
    }
}

#[derive(Clone, Copy)]
pub struct Decisions {
    chat: Chat,
    card: Seq,
    pub actions: StoredValue<Vec<Action>>,
    /// The index of the action that is shown.
    pub shown: RwSignal<usize>,
    pub note: RwSignal<String>,
    pub submission: Submission,
}

impl Decisions {
    pub fn new(chat: Chat, card: Seq, calls: Vec<Call>) -> Self {
        let action = |call: Call| {
            let edits = kept_across_screens(format!("edits {:?} {card} {}", chat.id, call.id));
            Action { call: StoredValue::new(call), decision: RwSignal::new(None), edits }
        };
        let actions = StoredValue::new(calls.into_iter().filter(Call::is_waiting).map(action).collect());
        Self {
            chat,
            card,
            actions,
            shown: RwSignal::new(0),
            note: RwSignal::default(),
            submission: Submission::default(),
        }
    }

    pub fn count(self) -> usize {
        self.actions.read_value().len()
    }

    pub fn current(self) -> Action {
        self.actions.read_value()[self.shown.get()]
    }

    pub fn undecided(self) -> Vec<Action> {
        self.actions.get_value().into_iter().filter(|action| action.decision.get().is_none()).collect()
    }

    /// Decides these, and goes to the next that is open. With none left, all decisions are submitted together.
    pub fn decide(self, actions: Vec<Action>, decision: Decision) {
        if self.submission.is_busy.get_untracked() {
            return;
        }
        actions.iter().for_each(|action| action.decision.set(Some(decision)));
        let (all, shown) = (self.actions.get_value(), self.shown.get_untracked());
        match (shown..all.len()).chain(0..shown).find(|index| all[*index].decision.get_untracked().is_none()) {
            Some(next) => self.shown.set(next),
            None => self.submit(all, actions),
        }
    }

    /// If the server refuses, the `latest` decisions are open again.
    fn submit(self, all: Vec<Action>, latest: Vec<Action>) {
        let Some(conversation) = self.chat.id else { return };
        let reopen = move || {
            latest.iter().for_each(|action| action.decision.try_update(|decision| *decision = None).unwrap_or_default())
        };
        let note = self.note.get_untracked();
        let choices =
            all.iter().map(|action| action.choice(action.decision.get_untracked().unwrap_or(Decision::Denied), &note));
        let choices: Vec<Choice> = match choices.collect() {
            Ok(choices) => choices,
            Err(error) => {
                reopen();
                return self.submission.error.set(Some(error));
            }
        };
        // A grant is stored first, because the server may ask about the next write before it has answered this.
        let mut granted = Vec::new();
        for (action, choice) in all.iter().zip(&choices) {
            let list = match choice.decision {
                Decision::AllowedAlways => Some(List::Always),
                Decision::AllowedForConversation => untrack(|| self.chat.grants()),
                _ => None,
            };
            if let Some((list, tool)) = list.zip(app().tool(&action.call.read_value().request.tool)) {
                list.add(&tool);
                granted.push((list, tool.name));
            }
        }
        self.submission.send_or(Decide { conversation, card: self.card, choices }, drop, move |_| {
            granted.iter().for_each(|(list, tool)| list.remove(tool));
            reopen();
        });
    }
}
