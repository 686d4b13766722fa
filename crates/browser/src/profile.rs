//! What a session is set up with, and the requests that this changes.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::cdp::Connection;
use crate::events::text;
use crate::state::State;

#[derive(Clone, PartialEq, Eq)]
pub struct Profile {
    pub viewport: (u32, u32),
    /// The only origins that get the headers and the basic login: a page also calls other people's servers.
    pub own_origins: Vec<String>,
    /// If there are any, pages and frames are loaded from these alone, and writes can be held back.
    pub only_origins: Vec<String>,
    pub headers: Vec<(String, String)>,
    /// A user name and a password.
    pub basic_login: Option<(String, String)>,
    pub allows_untrusted_certificates: bool,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            viewport: (1280, 720),
            own_origins: Vec::new(),
            only_origins: Vec::new(),
            headers: Vec::new(),
            basic_login: None,
            allows_untrusted_certificates: false,
        }
    }
}

impl Profile {
    /// For each tab, cross-site frame and worker, before it runs.
    pub(crate) fn set_up(&self, connection: &Connection, session: &str) {
        if self.allows_untrusted_certificates {
            connection.notify(session, "Security.setIgnoreCertificateErrors", json!({ "ignore": true }));
        }
        let own = self.own_origins.iter().filter(|_| !self.headers.is_empty() || self.basic_login.is_some());
        let kinds = ["Document", "XHR", "Fetch", "Ping"].into_iter().filter(|_| !self.only_origins.is_empty());
        let pages = kinds.map(|kind| json!({ "resourceType": kind }));
        let patterns: Vec<Value> =
            own.map(|origin| json!({ "urlPattern": format!("{origin}/*") })).chain(pages).collect();
        if !patterns.is_empty() {
            connection.notify(session, "Fetch.enable", json!({ "patterns": patterns, "handleAuthRequests": true }));
        }
    }
}

/// A site's API is often on another port or a sibling name; an advertiser's is not.
pub fn is_same_site(one: &str, other: &str) -> bool {
    let site =
        |address: &str| {
            let url = url::Url::parse(address).ok()?;
            Some(url.domain().map_or(url.host_str()?.to_string(), |domain| {
                domain.rsplitn(3, '.').take(2).collect::<Vec<_>>().join(".")
            }))
        };
    site(one).is_some_and(|own| site(other) == Some(own))
}

/// Lets a paused request go on. Headers that are set this way do not follow a redirect to another origin.
pub(crate) fn resume(state: &mut State, connection: &Connection, session: &str, method: &str, params: &Value) {
    let (id, profile) = (&params["requestId"], &state.profile);
    if method == "Fetch.requestPaused" {
        let is_among = |origins: &[String]| {
            origins.iter().any(|origin| text(&params["request"]["url"]).starts_with(&format!("{origin}/")))
        };
        let is_elsewhere = params["resourceType"] == "Document"
            && !profile.only_origins.is_empty()
            && !is_among(&profile.only_origins);
        let is_a_strangers = !profile.only_origins.is_empty()
            && !profile.only_origins.iter().any(|origin| is_same_site(origin, text(&params["request"]["url"])));
        if is_elsewhere
            || (state.holds_writes || is_a_strangers) && crate::traffic::writes(text(&params["request"]["method"]))
        {
            return connection.notify(
                session,
                "Fetch.failRequest",
                json!({ "requestId": id, "errorReason": "BlockedByClient" }),
            );
        }
        let mut onward = json!({ "requestId": id });
        if let Some(body) = crate::alteration::altered(text(&params["request"]["postData"]), &mut state.alterations) {
            onward["postData"] = BASE64_STANDARD.encode(body).into();
        }
        if profile.headers.is_empty() || !is_among(&profile.own_origins) {
            return connection.notify(session, "Fetch.continueRequest", onward);
        }
        let own = params["request"]["headers"].as_object().into_iter().flatten();
        let kept = own
            .filter(|(name, _)| profile.headers.iter().all(|(added, _)| !added.eq_ignore_ascii_case(name)))
            .map(|(name, value)| (name.as_str(), text(value)));
        let added = profile.headers.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        onward["headers"] = kept.chain(added).map(|(name, value)| json!({ "name": name, "value": value })).collect();
        return connection.notify(session, "Fetch.continueRequest", onward);
    }
    let is_own = profile.own_origins.iter().any(|origin| params["authChallenge"]["origin"] == **origin);
    // A login that was refused once would be refused for ever.
    let answer = match &profile.basic_login {
        Some((user, password)) if is_own && state.challenged.insert(text(id).into()) => {
            json!({ "response": "ProvideCredentials", "username": user, "password": password })
        }
        _ => json!({ "response": "Default" }),
    };
    connection.notify(session, "Fetch.continueWithAuth", json!({ "requestId": id, "authChallengeResponse": answer }));
}
