//! `Send`, and the steps that read its response.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value as Json;
use signoff_browser::{Patience, Response, Session};
use signoff_steps::{Part, Value};

use crate::failure::excerpt;
use crate::{Failure, Player};

impl Player {
    pub(crate) async fn send(
        &mut self,
        session: &Session,
        method: &str,
        address: &Value,
        body: Option<&Value>,
    ) -> Result<(), Failure> {
        let url = self.address(address)?;
        self.outgoing(address, Some(url.as_str()))?;
        self.note_opened(&url);
        let is_json = matches!(body.and_then(|body| body.parts().first()), Some(Part::Text(text)) if text.trim_start().starts_with(['{', '[']));
        // A token's value stays one value, whatever quotes or ampersands it holds.
        let mut encoded = |token: &signoff_steps::Token| {
            let text = self.outgoing(&token.clone().into(), Some(url.as_str()))?;
            let quoted = Json::from(text.as_str()).to_string();
            Ok::<_, Failure>(if is_json {
                quoted[1..quoted.len() - 1].into()
            } else {
                utf8_percent_encode(&text, NON_ALPHANUMERIC).to_string()
            })
        };
        let body = body.map(|body| body.resolve(&mut encoded)).transpose()?;
        let response = session.send_request(method, &url, body.as_deref(), is_json).await?;
        self.played.note = Some(format!("The status is {}.", response.status));
        self.response = Some(response);
        Ok(())
    }

    pub(crate) async fn repeat_request(&mut self, session: &Session) -> Result<(), Failure> {
        let last =
            session.writes().into_iter().rfind(|write| write.url.parse().is_ok_and(|url| self.is_under_test(&url)));
        let last = last.ok_or("the page has sent no request that changes something")?;
        let response = session.repeat_request(&last).await?;
        self.played.note = Some(format!("{} {} answered {}.", last.method, last.url, response.status));
        self.response = Some(response);
        Ok(())
    }

    pub(crate) async fn alter_request(&mut self, field: &Value, value: Option<&Value>) -> Result<(), Failure> {
        let session = self.session().await?;
        session.require_a_page()?;
        let value = value.map(|value| self.outgoing(value, session.url().as_deref())).transpose()?;
        self.is_altering = true;
        Ok(session.alter_next_request(self.values.resolve(field)?, value).await?)
    }

    /// A check after a request that went out unaltered would be a verdict on something else.
    pub(crate) async fn require_alterations(&mut self) -> Result<(), Failure> {
        if std::mem::take(&mut self.is_altering) {
            self.settle(Patience::Everything).await?;
            if let Some(field) = self.open_session().and_then(Session::take_unmet_alteration) {
                return Err(format!("no request had a field called \"{field}\" to change").into());
            }
        }
        Ok(())
    }

    pub(crate) fn response(&self) -> Result<&Response, Failure> {
        self.response.as_ref().ok_or_else(|| "there is no response. Put a Send step before this".into())
    }

    pub(crate) fn require_refusal(&self) -> Result<(), Failure> {
        match self.response()? {
            Response { status: 400.., .. } | Response { shows_form_error: true, .. } => Ok(()),
            Response { status, .. } => {
                Err(Failure::untrue(format!("the request was accepted, with the status {status}")))
            }
        }
    }

    /// `field` is a key of the JSON response, or a path such as `items.0.id`.
    pub(crate) fn remember_response(&mut self, field: &Value, name: &str) -> Result<(), Failure> {
        let field = self.values.resolve(field)?;
        let text = &self.response()?.text;
        let json: Json =
            serde_json::from_str(text).map_err(|_| format!("the response is not JSON. It begins {}", excerpt(text)))?;
        let by_path =
            || json.pointer(&format!("/{}", field.replace(['.', '['], "/").replace(']', "").trim_start_matches('/')));
        let found = json
            .get(&field)
            .or_else(by_path)
            .ok_or_else(|| format!("the response has no \"{field}\". It is {}", excerpt(text)))?;
        self.values.remember(name, found.as_str().map_or_else(|| found.to_string(), String::from));
        Ok(())
    }
}
