//! The log of a session's requests, and what they have left behind in the browser.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::time::SystemTime;

use serde_json::Value;
use signoff_protocol::Exchange;
use url::Url;

use crate::Write;
use crate::events::text;

const MOST_LOGGED: usize = 200;
const MOST_WRITES: usize = 10;

pub(crate) struct Traffic {
    began: SystemTime,
    log: VecDeque<Logged>,
    /// The origins whose documents have been loaded, in any frame.
    pub origins: BTreeSet<String>,
    /// How many requests were of a kind that changes something on the server.
    pub writes: usize,
    pub latest_writes: VecDeque<Write>,
    pub page_came_by_post: bool,
    /// Unanswered requests that may outlive their page, and set a cookie afterwards.
    stragglers: HashSet<String>,
    /// An address held a login for HTTP authentication, which nothing can make the browser forget.
    had_a_login: bool,
    pub has_cached_personal_data: bool,
}

struct Logged {
    id: String,
    started: f64,
    is_asset: bool,
    exchange: Exchange,
}

pub(crate) fn writes(method: &str) -> bool {
    !matches!(method, "GET" | "HEAD" | "OPTIONS")
}

fn is_asset(kind: &str) -> bool {
    !matches!(kind, "Document" | "XHR" | "Fetch")
}

impl Traffic {
    pub fn new() -> Self {
        Self {
            began: SystemTime::now(),
            log: VecDeque::new(),
            origins: BTreeSet::new(),
            writes: 0,
            latest_writes: VecDeque::new(),
            page_came_by_post: false,
            stragglers: HashSet::new(),
            had_a_login: false,
            has_cached_personal_data: false,
        }
    }

    pub fn apply(&mut self, method: &str, params: &Value) {
        let (id, kind) = (text(&params["requestId"]), text(&params["type"]));
        match method {
            "Network.requestWillBeSent" => {
                params.get("redirectResponse").into_iter().for_each(|response| self.answer(params, response));
                let Some(url) = Url::parse(text(&params["request"]["url"])).ok().filter(Url::has_host) else { return };
                let method = text(&params["request"]["method"]);
                let writes = !is_asset(kind) && writes(method);
                if writes {
                    self.writes += 1;
                    self.latest_writes.push_back(Write {
                        method: method.into(),
                        url: url.to_string(),
                        body: params["request"]["postData"].as_str().map(String::from),
                        headers: params["request"]["headers"].clone(),
                    });
                    self.latest_writes.drain(..self.latest_writes.len().saturating_sub(MOST_WRITES));
                }
                self.page_came_by_post = if kind == "Document" { writes } else { self.page_came_by_post };
                self.origins.extend((kind == "Document").then(|| url.origin().ascii_serialization()));
                self.stragglers.extend(matches!(kind, "Fetch" | "Ping").then(|| id.into()));
                self.had_a_login |= !url.username().is_empty();
                if self.log.len() == MOST_LOGGED {
                    let least_useful = self.log.iter().position(|logged| logged.is_asset).unwrap_or(0);
                    self.log.remove(least_useful);
                }
                self.log.push_back(Logged {
                    id: id.into(),
                    started: params["timestamp"].as_f64().unwrap_or_default(),
                    is_asset: is_asset(kind),
                    exchange: Exchange { method: method.into(), url: url.into(), ..Exchange::default() },
                });
            }
            "Network.responseReceived" => self.answer(params, &params["response"]),
            "Network.loadingFailed" => {
                // A request that is to outlive its page is reported as cancelled when the page goes.
                if params["canceled"] != true {
                    self.stragglers.remove(id);
                }
                if let Some(exchange) = self.end(params).filter(|exchange| exchange.status.is_none()) {
                    exchange.failure = Some(text(&params["errorText"]).trim_start_matches("net::").into());
                }
            }
            _ => {}
        }
    }

    fn answer(&mut self, params: &Value, response: &Value) {
        let status = response["status"].as_u64().and_then(|status| status.try_into().ok());
        self.stragglers.remove(text(&params["requestId"]));
        self.end(params).into_iter().for_each(|exchange| exchange.status = status);
        self.has_cached_personal_data |= may_mislead_a_later_test(response, text(&params["type"]), self.began);
    }

    fn end(&mut self, params: &Value) -> Option<&mut Exchange> {
        let logged = self.log.iter_mut().rfind(|logged| params["requestId"] == logged.id)?;
        logged.exchange.milliseconds = ((params["timestamp"].as_f64()? - logged.started) * 1000.0) as u64;
        Some(&mut logged.exchange)
    }

    /// Pages and data, and the assets that did not load.
    pub fn exchanges(&self) -> Vec<Exchange> {
        let matters = |logged: &&Logged| !logged.is_asset || logged.exchange.went_wrong();
        self.log.iter().filter(matters).map(|logged| logged.exchange.clone()).collect()
    }

    pub fn can_be_wiped(&self) -> bool {
        self.origins.len() == 1 && self.stragglers.is_empty() && !self.had_a_login
    }
}

fn header_of<'a>(response: &'a Value, wanted: &str) -> Option<&'a str> {
    let mut headers = response["headers"].as_object().into_iter().flatten();
    headers.find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| text(value))
}

/// Whether the cache could give this response to a later test that the server would have answered differently.
fn may_mislead_a_later_test(response: &Value, kind: &str, session_began: SystemTime) -> bool {
    let header = |name| header_of(response, name);
    let control = header("cache-control").unwrap_or_default().to_lowercase();
    let says = |directive: &str| control.split([',', '\n']).any(|given| given.trim() == directive);
    let modified = header("last-modified");
    let is_an_old_file = modified.and_then(|date| httpdate::parse_http_date(date).ok()).is_some_and(|date| {
        // The header counts whole seconds, and a server may give the present as the date of what it generates.
        session_began.duration_since(date).is_ok_and(|age| age.as_secs() > 2)
    });
    let is_personal = says("private") || header("vary").is_some_and(|names| names.to_lowercase().contains("cookie"));
    if says("no-store") || is_asset(kind) && !is_personal && (is_an_old_file || says("immutable")) {
        return false;
    }
    if says("no-cache") || says("max-age=0") {
        // The server is asked again. A tag tells it what the cache holds, and a date does not.
        return modified.is_some() && header("etag").is_none();
    }
    let is_permanent = matches!(response["status"].as_u64(), Some(300 | 301 | 308 | 410));
    is_permanent || control.contains("max-age") || header("expires").is_some() || modified.is_some()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_old_files_and_what_the_server_confirms_may_stay_cached() {
        let old = "Mon, 01 Jan 2024 00:00:00 GMT";
        let now = httpdate::fmt_http_date(SystemTime::now());
        for (kind, status, headers, misleads) in [
            ("Script", 200, json!({ "Cache-Control": "max-age=600", "Last-Modified": old }), false),
            ("Script", 200, json!({ "Cache-Control": "private, max-age=600", "Last-Modified": old }), true),
            ("Script", 200, json!({ "Cache-Control": "max-age=600", "Last-Modified": now }), true),
            ("Script", 200, json!({ "cache-control": "max-age=600" }), true),
            ("Document", 200, json!({}), false),
            ("Document", 200, json!({ "Last-Modified": old }), true),
            ("Document", 301, json!({}), true),
            ("Document", 200, json!({ "Cache-Control": "max-age=0, no-store", "Expires": old }), false),
            ("Fetch", 200, json!({ "Cache-Control": "no-cache", "ETag": "a", "Last-Modified": old }), false),
            ("Fetch", 200, json!({ "Cache-Control": "no-cache", "Last-Modified": old }), true),
            ("XHR", 200, json!({ "Expires": old }), true),
        ] {
            let response = json!({ "status": status, "headers": headers });
            assert_eq!(may_mislead_a_later_test(&response, kind, SystemTime::now()), misleads, "{kind} {headers}");
        }
    }
}
