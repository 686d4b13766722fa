//! Requests and scripts, in the page's own session.

use serde::Deserialize;
use serde_json::json;
use url::Url;

use crate::error::unless_gone;
use crate::events::text;
use crate::{Error, Result, Session, Write};

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Response {
    pub status: u16,
    pub text: String,
    /// It is a form, shown again with an error.
    pub shows_form_error: bool,
}

impl Session {
    /// The body is JSON, or else form fields.
    pub async fn send_request(&self, method: &str, url: &Url, body: Option<&str>, is_json: bool) -> Result<Response> {
        self.fetch("sendRequest", json!([method, url.as_str(), body, is_json])).await
    }

    pub async fn repeat_request(&self, Write { method, url, body, headers }: &Write) -> Result<Response> {
        self.fetch("exchange", json!([method, url, body, headers])).await
    }

    async fn fetch(&self, function: &str, arguments: serde_json::Value) -> Result<Response> {
        // It may have been sent, so it must not be tried again.
        let sent = self.ask(&self.main_world()?, function, arguments).await;
        unless_gone(sent)?.ok_or_else(|| Error::Failed("the page was left before the answer came".into()))
    }

    /// Runs the body of an async function in the page's own world. It fails by throwing, or by returning `false`.
    pub async fn run_script(&self, script: &str) -> Result<()> {
        let params = json!({ "expression": format!("(async () => {{\n{script}\n}})()"), "awaitPromise": true, "userGesture": true });
        let Some(reply) = unless_gone(self.tab_command("Runtime.evaluate", params).await)? else { return Ok(()) };
        let thrown = reply.get("exceptionDetails").map(|details| &details["exception"]);
        match thrown.map(|thrown| thrown["description"].as_str().unwrap_or(text(&thrown["value"]))) {
            Some(error) => Err(Error::Failed(format!("the script threw {}", error.lines().next().unwrap_or_default()))),
            None if reply["result"]["value"] == false => Err(Error::Failed("the script returned false".into())),
            None => Ok(()),
        }
    }
}
