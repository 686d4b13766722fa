//! What a shared link shows of a conversation, and the copy that can be made from that.

use crate::{
    Attachment, Call, CallStatus, Caller, Ending, Entry, Event, Item, Outcome, Preview, Request, Row, Seq, Timestamp,
    Transcript,
};

impl Transcript {
    pub fn shared_rows(&self) -> Vec<Row> {
        let shared = |(_, row)| match row {
            Item::Call(call) => Item::Call(shared_call(call)),
            Item::Card { calls, .. } => {
                Item::Card { calls: calls.into_iter().map(shared_call).collect(), afresh: false }
            }
            Item::Prompt { text, mode, attachments } => {
                let by_name = |one: Attachment| Attachment { name: one.name, ..Attachment::default() };
                Item::Prompt { text, mode, attachments: attachments.into_iter().map(by_name).collect() }
            }
            other => other,
        };
        // The project's documents are not the conversation's to share.
        self.rows().filter(|(_, row)| !matches!(row, Item::Consulted { .. } | Item::Spent(_))).map(shared).collect()
    }
}

/// Names every field, so that one added later is not shared until somebody decides that it should be.
fn shared_call(call: Call) -> Call {
    let Request { tool, title, effect, input: _, caller: _ } = call.request;
    let preview = |Preview { summary, fields, warnings: _, versions: _, is_always_asked: _ }| Preview {
        summary,
        fields,
        ..Preview::default()
    };
    Call {
        id: call.id,
        request: Request { tool, title, effect, input: serde_json::json!({}), caller: Caller::Command },
        preview: call.preview.map(preview),
        guessed: call.guessed,
        card: call.card,
        decision: call.decision,
        decided_by: call.decided_by,
        note: call.note,
        edits: call.edits,
        started: call.started,
        steps: call.steps,
        outcome: call.outcome.map(|outcome| Outcome::new(outcome.status, outcome.summary)),
        undone: call.undone,
        has_written: false,
    }
}

impl Row {
    pub fn calls_mut(&mut self) -> &mut [Call] {
        match self {
            Self::Call(call) => std::slice::from_mut(call),
            Self::Card { calls, .. } => calls,
            _ => &mut [],
        }
    }

    pub fn screenshots_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.calls_mut().iter_mut().flat_map(|call| &mut call.steps).filter_map(|(step, _)| step.screenshot.as_mut())
    }
}

/// A log that reads like `rows`. Nothing in it waits, can be undone, or refers to the original's files.
pub fn entries_of_a_copy(rows: Vec<Row>, at: Timestamp) -> Vec<Entry> {
    let mut events = Vec::new();
    for mut row in rows {
        for call in row.calls_mut().iter().cloned() {
            let id = events.len() as Seq + 1;
            let input = call.request.input.clone();
            events.push(Event::Called(call.request));
            events.extend(call.preview.map(|preview| Event::Previewed {
                call: id,
                input,
                preview,
                guessed: call.guessed,
            }));
            events.extend(call.decision.map(|decision| Event::Decided {
                call: id,
                decision,
                by: call.decided_by,
                note: call.note,
                edits: call.edits,
            }));
            for (number, (step, origin)) in call.steps.into_iter().enumerate() {
                events.push(Event::Step {
                    call: id,
                    number,
                    step: crate::StepResult { screenshot: None, ..step },
                    origin,
                });
            }
            let outcome = call.outcome.unwrap_or_else(|| {
                Outcome::new(CallStatus::Skipped, "This was still open in the shared conversation.")
            });
            events.push(Event::Finished { call: id, outcome });
            events.extend(call.undone.then(|| Event::Undone { calls: vec![id] }));
        }
        match row {
            Item::Prompt { text, mode, .. } => events.push(Event::prompt(text, mode)),
            Item::Answer { text } => events.extend([Event::Text(text), Event::Replied { native: None }]),
            Item::Notice(notice) => events.push(Event::Notice(notice)),
            _ => {}
        }
    }
    events
        .into_iter()
        .chain([Event::Ended(Ending::Done)])
        .zip(1..)
        .map(|(event, seq)| Entry { seq, at, event })
        .collect()
}
