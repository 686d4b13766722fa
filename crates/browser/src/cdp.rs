//! Commands, their answers, and events.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};

use crate::transport::Transport;
use crate::{Error, Result};

/// The empty session is the browser itself.
pub(crate) const BROWSER: &str = "";

pub(crate) struct Event<'a> {
    pub session: &'a str,
    pub method: &'a str,
    pub params: &'a RawValue,
}

pub(crate) trait Listener: Send + 'static {
    /// Runs before any later answer is delivered, so whoever gets an answer also sees the events that preceded it.
    fn event(&self, connection: &Connection, event: Event);
    fn closed(&self);
}

#[derive(Clone)]
pub(crate) struct Connection {
    outgoing: mpsc::UnboundedSender<String>,
    calls: Arc<Mutex<Calls>>,
}

#[derive(Default)]
struct Calls {
    last_id: u64,
    waiting: HashMap<u64, Waiting>,
    closed: bool,
}

struct Waiting {
    session: String,
    method: &'static str,
    answer: oneshot::Sender<Result<Value>>,
}

/// Only the fields that are needed, all optional: Chromium's messages change from release to release.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message<'a> {
    id: Option<u64>,
    method: Option<&'a str>,
    session_id: Option<&'a str>,
    #[serde(borrow)]
    params: Option<&'a RawValue>,
    result: Option<Value>,
    error: Option<Value>,
}

impl Connection {
    pub fn open(transport: impl Transport, listener: impl Listener) -> Self {
        let (mut incoming, mut sink) = transport.split();
        let (outgoing, mut queue) = mpsc::unbounded_channel();
        let connection = Self { outgoing, calls: Arc::default() };
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, 256).await > 0 && sink.send(&batch).await.is_ok() {
                batch.clear();
            }
        });
        let reader = connection.clone();
        tokio::spawn(async move {
            while let Ok(Some(message)) = incoming.receive().await {
                reader.deliver(&message, &listener);
            }
            *reader.calls.lock() = Calls { closed: true, ..Calls::default() };
            listener.closed();
        });
        connection
    }

    fn deliver(&self, bytes: &[u8], listener: &impl Listener) {
        let message: Message = match serde_json::from_slice(bytes) {
            Ok(message) => message,
            Err(error) => return tracing::warn!(%error, "a message from the browser could not be read"),
        };
        // What a message says may hold a secret, so only its name is logged.
        tracing::trace!(id = message.id, event = message.method, bytes = bytes.len());
        if let (Some(method), Some(params)) = (message.method, message.params) {
            return listener.event(self, Event { session: message.session_id.unwrap_or(BROWSER), method, params });
        }
        let Some(waiting) = message.id.and_then(|id| self.calls.lock().waiting.remove(&id)) else { return };
        let answer = match message.error {
            None => Ok(message.result.unwrap_or_default()),
            Some(error) => Err(refusal(waiting.method, error["message"].as_str().unwrap_or_default())),
        };
        if let Err(Err(error)) = waiting.answer.send(answer) {
            tracing::debug!(%error, "a command that nobody waits for failed");
        }
    }

    /// Sends at once, so that commands can be pipelined; the answer is awaited separately.
    pub fn call(
        &self,
        session: &str,
        method: &'static str,
        params: Value,
    ) -> impl Future<Output = Result<Value>> + use<> {
        let (answer, answered) = oneshot::channel();
        let mut calls = self.calls.lock();
        calls.last_id += 1;
        let id = calls.last_id;
        tracing::trace!(id, method, function = params["arguments"][0]["value"].as_str());
        let mut message = json!({ "id": id, "method": method, "params": params });
        if session != BROWSER {
            message["sessionId"] = session.into();
        }
        if !calls.closed && self.outgoing.send(message.to_string()).is_ok() {
            calls.waiting.insert(id, Waiting { session: session.into(), method, answer });
        }
        async { answered.await.unwrap_or(Err(Error::Closed)) }
    }

    /// Sends a command whose failure only the log needs to hear of.
    pub fn notify(&self, session: &str, method: &'static str, params: Value) {
        drop(self.call(session, method, params));
    }

    /// Chromium never answers what was pending on a session that has ended.
    pub fn abandon(&self, session: &str) {
        for (_, waiting) in self.calls.lock().waiting.extract_if(|_, waiting| waiting.session == session) {
            waiting.answer.send(Err(Error::PageChanged)).ok();
        }
    }

    pub fn is_closed(&self) -> bool {
        self.calls.lock().closed
    }
}

/// Chromium has many wordings for "that document has gone". Commands that name a context or a node can fail in no
/// other way, so for those the wording is not relied on.
fn refusal(method: &str, message: &str) -> Error {
    let names_a_document =
        matches!(method, "Runtime.callFunctionOn" | "Runtime.evaluate" | "DOM.getFrameOwner" | "DOM.resolveNode");
    let has_lost_its_page = ["navigated or closed", "Session with given id", "Not attached", "Target closed"]
        .iter()
        .any(|sign| message.contains(sign));
    if names_a_document || has_lost_its_page {
        tracing::debug!(method, message, "the page changed under a command");
        return Error::PageChanged;
    }
    Error::Protocol { method: method.into(), message: message.into() }
}
