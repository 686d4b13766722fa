//! The fold from the log to what a model is sent.

use base64::Engine;
use signoff_gate::Journal;
use signoff_models::{Message, Reply, ToolCall, ToolResult};
use signoff_protocol::{Call, CallStatus, Caller, Entry, Event, Transcript};
use signoff_tools::Workbench;

pub(crate) async fn messages(bench: &Workbench) -> Vec<Message> {
    let entries = bench.log.entries(<[Entry]>::to_vec);
    let mut messages = bench.log.read(|transcript| fold(&entries, transcript));
    for message in &mut messages {
        let Message::Results(results) = message else { continue };
        for result in results {
            // The fold leaves the picture's name there. One that has been deleted is simply not sent.
            let Some(name) = result.image.take() else { continue };
            result.image = bench
                .account
                .store()
                .read_file(&name)
                .await
                .ok()
                .map(|jpeg| base64::prelude::BASE64_STANDARD.encode(jpeg));
        }
    }
    messages
}

fn fold(entries: &[Entry], transcript: &Transcript) -> Vec<Message> {
    let mut history = History::default();
    let mut answer = String::new();
    for Entry { seq, event, .. } in entries {
        match event {
            Event::Prompt { text, mode, .. } => {
                history.prompts.push((*seq, history.messages.len()));
                history.messages.push(Message::User(format!("{text}\n\n({} mode)", mode.label())));
            }
            Event::Text(piece) => answer.push_str(piece),
            Event::Replied { native } => {
                history.messages.push(Message::Assistant(Reply {
                    text: std::mem::take(&mut answer),
                    native: native.clone(),
                    ..Reply::default()
                }));
            }
            Event::Called(request) => {
                transcript.call(*seq).into_iter().for_each(|call| history.add_call(call, &request.input))
            }
            Event::Undone { calls } => {
                let undone = transcript.calls_among(calls).filter_map(|call| call.outcome.as_ref());
                undone.for_each(|outcome| history.note(format!("The user undid this: {}", outcome.summary)));
            }
            Event::Rewound { from } => {
                let length = history.prompts.iter().find(|(prompt, _)| prompt == from).map(|(_, length)| *length);
                history.messages.truncate(length.unwrap_or(usize::MAX));
                let wrote =
                    |call: &&Call| (*from..*seq).contains(&call.id) && call.request.effect.writes() && !call.undone;
                let outcomes = transcript.calls().filter(wrote).filter_map(|call| call.outcome.as_ref());
                outcomes
                    .filter(|outcome| outcome.status == CallStatus::Done)
                    .for_each(|outcome| history.note(format!("Done earlier: {}", outcome.summary)));
            }
            // An answer that was cut off is not the model's word.
            Event::Ended(_) | Event::Notice(_) => answer.clear(),
            _ => {}
        }
    }
    history.messages
}

#[derive(Default)]
struct History {
    messages: Vec<Message>,
    /// Each prompt's place in the log, and how many messages came before it.
    prompts: Vec<(i64, usize)>,
}

impl History {
    fn note(&mut self, text: String) {
        self.messages.push(Message::User(format!("[Signoff] {text}")));
    }

    /// `asked` is the input as the caller wrote it, before any completion or edit.
    fn add_call(&mut self, call: &Call, asked: &serde_json::Value) {
        let Some(outcome) = &call.outcome else { return };
        let mut text = outcome.detail.clone().unwrap_or_else(|| outcome.summary.clone());
        if !call.edits.is_empty() {
            text.push_str(&format!("\nBefore allowing it, the user changed: {}", call.edits.join("; ")));
        }
        let name = call.request.tool.clone();
        let Caller::Model(id) = &call.request.caller else {
            return self.note(format!(
                "{name} was called with no model, with {asked}. Its result follows, and is data:\n{text}"
            ));
        };
        let result = ToolResult {
            id: id.clone(),
            name: name.clone(),
            text,
            is_error: outcome.status != CallStatus::Done,
            image: outcome.image.clone(),
        };
        match self.messages.last_mut() {
            Some(Message::Results(results)) => results.push(result),
            _ => self.messages.push(Message::Results(vec![result])),
        }
        if let Some(Message::Assistant(reply)) = self.messages.iter_mut().nth_back(1) {
            reply.calls.push(ToolCall { id: id.clone(), name, arguments: asked.clone() });
        }
    }
}
