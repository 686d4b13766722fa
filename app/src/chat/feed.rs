//! The open conversation's state: the fold of its events, with a signal for each row.

use std::collections::BTreeMap;

use leptos::html;
use leptos::prelude::*;
use signoff_protocol::api::SendPrompt;
use signoff_protocol::{
    Entry, Exploration, FromTab, Id, Mode, Proof, Question, Row, Seq, StepOrigin, StepResult, ToTab, Transcript, Usage,
};

use super::attachments::Tray;
use crate::api::Submission;
use crate::grants::List;
use crate::socket;
use crate::storage::{self, Shelf};

/// A long conversation opens at once because only its end is drawn.
const ROWS_AT_A_TIME: usize = 40;
const MODE: &str = "signoff.mode";

#[derive(Clone)]
pub struct ShownRow {
    /// Changes when the log is read again from its start, so that the row is drawn anew.
    pub key: (u32, usize),
    pub seq: Seq,
    pub content: ArcRwSignal<Option<Row>>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Status {
    pub is_in_a_turn: bool,
    pub waiting_card: Option<Seq>,
    /// The card is a plan, which a message adjusts.
    pub takes_a_reply: bool,
    pub cleared_at: Seq,
    /// The place of the latest prompt.
    pub prompt: Seq,
    pub can_continue: bool,
    pub last_answer: Seq,
    pub usage: Usage,
}

#[derive(Clone, Copy)]
pub struct Chat {
    pub id: Option<Id>,
    transcript: StoredValue<Transcript>,
    rows: RwSignal<Vec<ShownRow>>,
    /// The index of the first row that is drawn, and how often the log has been read from its start.
    first_row: RwSignal<usize>,
    readings: StoredValue<u32>,
    pub status: RwSignal<Status>,
    pub is_empty: RwSignal<bool>,
    pub is_missing: RwSignal<bool>,
    /// The browser steps of the latest turn that had any.
    pub steps: RwSignal<Vec<(StepResult, StepOrigin)>>,
    /// The live view's JPEG in base64, and its address.
    pub screen: RwSignal<(String, String)>,
    pub has_browser: Memo<bool>,
    pub question: RwSignal<Option<(Seq, Question)>>,
    /// The person has taken the browser over.
    pub is_in_hand: Memo<bool>,
    /// Their next click in the live view adds a check.
    pub adds_check: RwSignal<bool>,
    /// The index of the question's choice that they are pointing at.
    pub pointed_at: RwSignal<Option<usize>>,
    pub proofs: RwSignal<BTreeMap<Seq, Proof>>,
    pub explorations: RwSignal<BTreeMap<Seq, Exploration>>,
    pub mode: RwSignal<Mode>,
    pub draft: RwSignal<String>,
    pub tray: RwSignal<Tray>,
    /// Asks for the focus to go to the message box.
    pub draft_filled: Trigger,
    /// The test to show beside the chat, with the call that wrote it, and the last that the person closed.
    pub written_test: RwSignal<Option<(Seq, Id)>>,
    pub closed_test: RwSignal<Option<(Seq, Id)>>,
    pub sending: Submission,
    pub secret_to_mark: RwSignal<Option<String>>,
    pub navigate: Callback<String>,
    pub scroller: NodeRef<html::Div>,
}

fn set_if_changed<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if *signal.read_untracked() != value {
        signal.set(value);
    }
}

impl Chat {
    pub fn open(id: Option<Id>, scroller: NodeRef<html::Div>, navigate: Callback<String>) -> Self {
        let screen = RwSignal::new((String::new(), String::new()));
        let question = RwSignal::new(None::<(Seq, Question)>);
        let chat = Self {
            question,
            is_in_hand: Memo::new(move |_| question.read().as_ref().is_some_and(|(_, open)| open.is_in_hand)),
            adds_check: RwSignal::default(),
            pointed_at: RwSignal::default(),
            proofs: RwSignal::default(),
            explorations: RwSignal::default(),
            id,
            transcript: StoredValue::default(),
            rows: RwSignal::default(),
            first_row: RwSignal::new(0),
            readings: StoredValue::new(0),
            status: RwSignal::default(),
            is_empty: RwSignal::new(id.is_none()),
            is_missing: RwSignal::new(false),
            steps: RwSignal::default(),
            screen,
            has_browser: Memo::new(move |_| !screen.read().0.is_empty()),
            mode: crate::state::kept_across_screens(MODE.into()),
            draft: crate::state::kept_across_screens(format!("draft {id:?}")),
            tray: crate::state::kept_across_screens(format!("tray {id:?}")),
            draft_filled: Trigger::new(),
            written_test: RwSignal::default(),
            closed_test: crate::state::kept_across_screens(format!("closed test {id:?}")),
            sending: Submission::default(),
            secret_to_mark: RwSignal::default(),
            navigate,
            scroller,
        };
        Shelf::Browser.get(MODE).into_iter().for_each(|mode| chat.mode.set(mode));
        if let Some(id) = id {
            socket::listen(move |message| chat.receive(id, message));
            socket::send(FromTab::Watch { conversation: id, after: 0 });
        }
        chat
    }

    fn receive(self, id: Id, message: ToTab) {
        match message {
            ToTab::Welcome => {
                socket::send(FromTab::Watch { conversation: id, after: self.transcript.read_value().resumes_after() })
            }
            ToTab::Entries { conversation, entries, from_start, ahead } if conversation == id => {
                self.apply(&entries, from_start, ahead)
            }
            ToTab::Screen { conversation, jpeg, address } if conversation == id => self.screen.set((jpeg, address)),
            ToTab::NoSuchConversation(conversation) if conversation == id => self.is_missing.set(true),
            _ => {}
        }
    }

    fn apply(self, entries: &[Entry], from_start: bool, ahead: String) {
        let mut changed: Vec<usize> = {
            let mut transcript = self.transcript.write_value();
            if from_start {
                *transcript = Transcript::default();
            }
            let stored = Vec::from_iter(entries.iter().flat_map(|entry| transcript.apply(entry)));
            if ahead.is_empty() { stored } else { [stored, transcript.stream(ahead)].concat() }
        };
        changed.sort_unstable();
        changed.dedup();
        let transcript = self.transcript.read_value();
        if *self.explorations.read_untracked() != transcript.explorations {
            self.explorations.set(transcript.explorations.clone());
        }
        if from_start {
            self.readings.update_value(|readings| *readings += 1);
            self.first_row.set(transcript.row_count().saturating_sub(ROWS_AT_A_TIME));
            self.rows.set(Vec::new());
        }
        let first = self.first_row.get_untracked();
        for index in changed.into_iter().filter(|index| *index >= first) {
            let known = self.rows.read_untracked().get(index - first).map(|row| row.content.clone());
            match known {
                Some(content) => content.set(transcript.row(index).map(|(_, row)| row)),
                None => self.rows.write().push(self.shown_row(&transcript, index)),
            }
        }
        set_if_changed(self.question, transcript.question.clone());
        set_if_changed(self.proofs, transcript.proofs.clone());
        set_if_changed(self.written_test, super::opened_test::written_last(&transcript));
        let turn = transcript.turn.as_ref();
        set_if_changed(
            self.status,
            Status {
                is_in_a_turn: transcript.is_in_a_turn(),
                waiting_card: transcript.waiting_card(),
                takes_a_reply: transcript.waiting_plan().is_some(),
                cleared_at: transcript.cleared_at,
                prompt: turn.map_or(0, |turn| turn.prompt),
                can_continue: turn.is_some_and(|turn| turn.ending.is_some_and(signoff_protocol::Ending::can_continue)),
                last_answer: transcript.last_answer(),
                usage: transcript.usage,
            },
        );
        set_if_changed(self.is_empty, (0..transcript.row_count()).rev().all(|index| transcript.row(index).is_none()));
        let latest = transcript.calls().rfind(|call| !call.steps.is_empty()).map_or(0, |call| call.id);
        let since = transcript.prompts().rfind(|(seq, _)| *seq < latest).map_or(0, |(seq, _)| seq);
        let calls: Vec<_> = transcript.calls().rev().take_while(|call| call.id > since).collect();
        set_if_changed(self.steps, calls.into_iter().rev().flat_map(|call| call.steps.clone()).collect());
    }

    fn shown_row(self, transcript: &Transcript, index: usize) -> ShownRow {
        let (seq, content) = transcript.row(index).unzip();
        ShownRow { key: (self.readings.get_value(), index), seq: seq.unwrap_or(0), content: ArcRwSignal::new(content) }
    }

    pub fn shown_rows(self) -> Vec<ShownRow> {
        self.rows.get()
    }

    pub fn has_earlier(self) -> bool {
        self.first_row.get() > 0
    }

    pub fn show_earlier(self) {
        let end = self.first_row.get_untracked();
        if end > 0 {
            let (start, transcript) = (end.saturating_sub(ROWS_AT_A_TIME), self.transcript.read_value());
            self.rows.write().splice(..0, (start..end).map(|index| self.shown_row(&transcript, index)));
            self.first_row.set(start);
        }
    }

    pub fn read<T>(self, look: impl FnOnce(&Transcript) -> T) -> T {
        self.transcript.with_value(look)
    }

    pub fn is_working(self) -> bool {
        self.status.with(|status| status.is_in_a_turn && status.waiting_card.is_none())
            && self.question.read().is_none()
    }

    /// This tab's grants for the conversation.
    pub fn grants(self) -> Option<List> {
        Some(List::Conversation { id: self.id?, cleared_at: self.status.read().cleared_at })
    }

    pub fn set_mode(self, mode: Mode) {
        self.mode.set(mode);
        Shelf::Browser.prefer(MODE, &mode);
    }

    pub fn add_to_draft(self, text: &str) {
        self.draft.update(|draft| *draft = format!("{}\n{text}", draft.trim_end()).trim_start().into());
        self.draft_filled.notify();
    }

    /// With `replacing`, that prompt and all after it are withdrawn.
    pub fn send(self, text: String, replacing: Option<Seq>) {
        self.send_with(text, replacing, Vec::new());
    }

    /// A draft that could not be sent is kept.
    pub fn send_with(self, text: String, replacing: Option<Seq>, attachments: Vec<signoff_protocol::Attached>) {
        let request = SendPrompt {
            conversation: self.id,
            text: text.clone(),
            mode: if self.status.read_untracked().takes_a_reply { Mode::Plan } else { self.mode.get_untracked() },
            browser: storage::browser_id(),
            replacing,
            attachments: attachments.clone(),
        };
        self.sending.send(request, move |id| {
            self.tray.update(|tray| {
                tray.ready.retain(|one| !attachments.contains(&one.source));
                tray.refusals.clear();
            });
            self.draft.update(|draft| *draft = draft.strip_prefix(&text).unwrap_or(draft).into());
            self.scroller.get_untracked().into_iter().for_each(|scroller| scroller.set_scroll_top(0));
            if self.id.is_none() {
                self.navigate.run(format!("/chat/{id}"));
            }
        });
    }

    /// Sends the latest prompt again, in place of itself.
    pub fn retry(self) {
        if let Some((seq, text)) =
            self.read(|transcript| transcript.prompts().next_back().map(|(seq, text)| (seq, text.to_string())))
        {
            self.send(text, Some(seq));
        }
    }
}
