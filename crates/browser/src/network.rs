//! Tells the requests that an action caused from polling and streams.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use serde_json::Value;
use tokio::time::Instant;
use url::Url;

use crate::events::text;

/// A request that starts this long after the last sign of a reaction is not part of it: timers count up to 1 s.
const REACTION_GAP: Duration = Duration::from_millis(1200);
/// A response that has begun and then falls silent is a stream, or a body that the page never reads.
const STREAM_SILENCE: Duration = Duration::from_millis(300);
/// A response that keeps coming for this long is a stream too.
const STREAM_LENGTH: Duration = Duration::from_secs(3);
/// The same request, this many times in a row after one action, is polling.
const ROUNDS_OF_POLLING: u32 = 3;

/// A 5xx answer to a request that an action caused.
#[derive(Debug, Clone)]
pub struct ServerError {
    /// What was given to [`crate::Session::begin_action`].
    pub cause: usize,
    pub method: String,
    pub url: Url,
    pub status: u16,
    /// Whether the answer was to be shown as a page.
    pub is_page: bool,
}

struct Request {
    method: String,
    url: Url,
    /// Equal for the rounds of one poll.
    key: String,
    frame: String,
    loader: String,
    kind: String,
    cause: usize,
    /// A request that a page makes as it loads, or makes again, may be one that the server holds open on purpose.
    may_be_long_poll: bool,
    first_data: Option<Instant>,
    last_data: Option<Instant>,
    overdue: bool,
}

#[derive(Default)]
pub(crate) struct Network {
    pending: HashMap<String, Request>,
    cause: usize,
    last_reaction: Option<Instant>,
    page_loaded_since_action: bool,
    rounds_since_action: HashMap<String, u32>,
    /// Polls and long polls, which nothing waits for.
    background: HashSet<String>,
    server_errors: Vec<(String, ServerError)>,
    /// The status of the page that was loaded last.
    pub page_status: Option<u16>,
}

impl Network {
    pub fn begin_action(&mut self, cause: usize) {
        self.cause = cause;
        self.last_reaction = Some(Instant::now());
        self.page_loaded_since_action = false;
        self.rounds_since_action.clear();
    }

    pub fn apply(&mut self, method: &str, params: &Value) {
        let id = text(&params["requestId"]);
        match method {
            "Network.requestWillBeSent" => self.start(id, params),
            "Network.responseReceived" => self.answer(id, &params["response"]),
            "Network.dataReceived" => {
                self.pending.get_mut(id).into_iter().for_each(|request| request.last_data = Some(Instant::now()))
            }
            "Network.loadingFinished" | "Network.loadingFailed" => {
                if let Some(request) = self.pending.remove(id) {
                    *self.rounds_since_action.entry(request.key).or_default() += 1;
                    self.last_reaction = Some(Instant::now());
                }
            }
            _ => {}
        }
    }

    fn start(&mut self, id: &str, params: &Value) {
        let (request, kind) = (&params["request"], text(&params["type"]));
        let is_reaction = self.pending.values().any(Request::is_awaited)
            || self.last_reaction.is_some_and(|at| at.elapsed() < REACTION_GAP);
        // A worker's script is reported by the page, but its end is not.
        let has_an_end = !text(&params["loaderId"]).is_empty();
        if !matches!(kind, "Document" | "XHR" | "Fetch" | "Script" | "Stylesheet") || !is_reaction || !has_an_end {
            return;
        }
        let Some(url) = Url::parse(text(&request["url"])).ok().filter(|url| url.scheme().starts_with("http")) else {
            return;
        };
        let method = text(&request["method"]).to_string();
        // Pollers count and stamp their requests, so digits in the query and the body do not make a different one.
        let varying = url.query().unwrap_or_default().chars().chain(text(&request["postData"]).chars());
        let key = format!(
            "{method} {}{}",
            &url[..url::Position::AfterPath],
            varying.filter(|c| !c.is_ascii_digit()).collect::<String>()
        );
        let rounds = self.rounds_since_action.get(&key).copied().unwrap_or(0);
        if matches!(kind, "XHR" | "Fetch") && rounds >= ROUNDS_OF_POLLING {
            self.background.insert(key.clone());
        }
        self.page_loaded_since_action |= kind == "Document";
        if kind != "Document" && self.background.contains(&key) {
            return;
        }
        let request = Request {
            may_be_long_poll: kind != "Document" && (rounds > 0 || self.page_loaded_since_action),
            method,
            url,
            key,
            frame: text(&params["frameId"]).into(),
            loader: text(&params["loaderId"]).into(),
            kind: kind.into(),
            cause: self.cause,
            first_data: None,
            last_data: None,
            overdue: false,
        };
        self.pending.insert(id.into(), request);
    }

    fn answer(&mut self, id: &str, response: &Value) {
        let Some(request) = self.pending.get_mut(id) else { return };
        let status = response["status"].as_u64().and_then(|status| status.try_into().ok()).unwrap_or(0);
        (request.first_data, request.last_data) = (Some(Instant::now()), Some(Instant::now()));
        let is_page = request.kind == "Document";
        if is_page {
            self.page_status = Some(status);
        }
        if status >= 500 {
            let error = ServerError {
                cause: request.cause,
                method: request.method.clone(),
                url: request.url.clone(),
                status,
                is_page,
            };
            self.server_errors.push((request.key.clone(), error));
        }
        if text(&response["mimeType"]) == "text/event-stream" {
            self.pending.remove(id);
        }
    }

    /// Forgets a frame's requests, except those of the document that `keeping` loads.
    pub fn forget_frame(&mut self, frame: &str, keeping: Option<&str>) {
        self.pending.retain(|_, request| request.frame != frame || Some(request.loader.as_str()) == keeping);
    }

    /// A request that is still unanswered, in words. `strictly` includes those that were waited for in vain before.
    pub fn unanswered(&self, strictly: bool) -> Option<String> {
        let request = self.pending.values().find(|request| request.is_open() && (strictly || !request.overdue))?;
        Some(format!("{} {}", request.method, request.url.path()))
    }

    /// Stops waiting for what is pending now.
    pub fn give_up(&mut self) {
        let long_polls = self.pending.extract_if(|_, request| request.may_be_long_poll);
        self.background.extend(long_polls.map(|(_, request)| request.key));
        self.pending.values_mut().for_each(|request| request.overdue = true);
    }

    pub fn take_server_errors(&mut self) -> Vec<ServerError> {
        let errors = std::mem::take(&mut self.server_errors).into_iter();
        errors.filter(|(key, _)| !self.background.contains(key)).map(|(_, error)| error).collect()
    }
}

impl Request {
    fn is_open(&self) -> bool {
        let is_stream = |first: Instant| {
            first.elapsed() > STREAM_LENGTH || self.last_data.is_some_and(|last| last.elapsed() > STREAM_SILENCE)
        };
        !self.first_data.is_some_and(is_stream)
    }

    fn is_awaited(&self) -> bool {
        self.is_open() && !self.overdue
    }
}
