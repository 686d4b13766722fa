//! The tools that this browser lets run without a card.
//!
//! The lists never leave the browser. They are read from storage for every question, so a removal in any tab holds the
//! very next write, and storage that is missing or corrupt grants nothing.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use signoff_protocol::{Grant, GrantQuestion, Id, Seq, ToolInfo};

use crate::state::app;
use crate::storage::Shelf;

/// Counts the resets. It is part of each conversation list's key, so a reset reaches the lists of other tabs too.
const RESETS: &str = "signoff.approval-resets";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Approved {
    pub tool: String,
    pub title: String,
    definition_hash: String,
    server: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum List {
    Always,
    /// Clearing a conversation, from any browser, moves `cleared_at` on, and so ends its grants.
    Conversation {
        id: Id,
        cleared_at: Seq,
    },
}

impl Approved {
    /// Why it no longer covers its tool, if it does not.
    pub fn lapse(&self) -> Option<&'static str> {
        match app().tool(&self.tool) {
            None => Some("the tool is no longer offered"),
            Some(tool) if tool.server != self.server => Some("the tool now comes from another server"),
            Some(tool) if tool.definition_hash != self.definition_hash => Some("the tool's definition has changed"),
            Some(_) => None,
        }
    }
}

impl List {
    fn place(self) -> (Shelf, String) {
        let user = untrack(|| app().overview(|overview| overview.user_key.clone()));
        match self {
            Self::Always => (Shelf::Browser, format!("signoff.approved.{user}")),
            Self::Conversation { id, cleared_at } => {
                let resets: u32 = Shelf::Browser.get(RESETS).unwrap_or(0);
                (Shelf::Tab, format!("signoff.approved.{user}.{resets}.{id}.{cleared_at}"))
            }
        }
    }

    pub fn read(self) -> Vec<Approved> {
        app().grants_changed.track();
        let (shelf, key) = self.place();
        shelf.get(&key).unwrap_or_default()
    }

    /// The old list is removed first, so that a store that fails leaves fewer grants, never more.
    pub fn write(self, tools: &[Approved]) {
        let (shelf, key) = self.place();
        shelf.remove(&key);
        if !tools.is_empty() && !shelf.set(&key, &tools) {
            app().complain("This browser cannot store the approval, so the tool will go on asking.");
        }
        app().grants_changed.notify();
    }

    fn without(self, tool: &str) -> Vec<Approved> {
        untrack(|| self.read()).into_iter().filter(|approved| approved.tool != tool).collect()
    }

    pub fn add(self, tool: &ToolInfo) {
        let ToolInfo { name, title, definition_hash, server, .. } = tool.clone();
        self.write(&[self.without(&name), vec![Approved { tool: name, title, definition_hash, server }]].concat());
    }

    pub fn remove(self, tool: &str) {
        self.write(&self.without(tool));
    }
}

/// Ends every grant of this browser.
pub fn end_all() {
    Shelf::Browser.prefer(RESETS, &Shelf::Browser.get::<u32>(RESETS).unwrap_or(0).wrapping_add(1));
    List::Always.write(&[]);
}

pub fn answer(question: &GrantQuestion) -> Option<Grant> {
    let covers = |approved: &Approved| {
        (&approved.tool, &approved.definition_hash, &approved.server)
            == (&question.tool, &question.definition_hash, &question.server)
    };
    let conversation = List::Conversation { id: question.conversation, cleared_at: question.cleared_at };
    let lists = [(List::Always, Grant::Always), (conversation, Grant::Conversation)];
    lists.into_iter().find(|(list, _)| untrack(|| list.read()).iter().any(covers)).map(|(_, grant)| grant)
}
