//! Calls the server.

use leptos::prelude::*;
use leptos::task::spawn_local;
use signoff_protocol::api::{Act, Endpoint};
use signoff_protocol::{LARGEST_UPLOAD, Pending, Topic, UPLOAD_PATH, too_large};

use crate::state::app;

#[derive(Debug, Clone, PartialEq)]
pub struct Problem {
    pub message: String,
    pub is_signed_out: bool,
}

impl From<gloo_net::Error> for Problem {
    fn from(error: gloo_net::Error) -> Self {
        let message = match error {
            gloo_net::Error::SerdeError(_) => "The server's answer could not be read. Reload the page.",
            _ => "The server cannot be reached. Check that Signoff is running, then try again.",
        };
        Self { message: message.into(), is_signed_out: false }
    }
}

pub fn own_address(path: &str) -> String {
    format!("{}{path}", location().origin().unwrap_or_default())
}

pub async fn call<E: Endpoint>(request: &E) -> Result<E::Response, Problem> {
    let body = serde_json::to_string(request).map_err(gloo_net::Error::from)?;
    read(&post(E::PATH, "application/json", body.into()).await?)
}

pub async fn bytes_of(file: &web_sys::File) -> Result<Vec<u8>, Problem> {
    let unreadable = |_| Problem {
        message: format!("{} cannot be read. If it is a folder, choose its files.", file.name()),
        is_signed_out: false,
    };
    Ok(js_sys::Uint8Array::new(&wasm_bindgen_futures::JsFuture::from(file.array_buffer()).await.map_err(unreadable)?)
        .to_vec())
}

pub async fn upload(file: &web_sys::File) -> Result<Pending, Problem> {
    if file.size() > LARGEST_UPLOAD as f64 {
        return Err(Problem { message: too_large(&file.name()), is_signed_out: false });
    }
    let address = format!("{UPLOAD_PATH}?name={}", js_sys::encode_uri_component(&file.name()));
    read(&post(&address, "application/octet-stream", js_sys::Uint8Array::from(&*bytes_of(file).await?).into()).await?)
}

/// It is not generic, so that the front end has one copy of it and not one for each endpoint.
async fn post(path: &str, media_type: &str, body: wasm_bindgen::JsValue) -> Result<String, Problem> {
    let request =
        gloo_net::http::Request::post(path).header("Authorization", &format!("Bearer {}", crate::storage::token()));
    let response = request.header("Content-Type", media_type).body(body)?.send().await?;
    let text = response.text().await?;
    if response.ok() { Ok(text) } else { Err(Problem { is_signed_out: response.status() == 401, message: text }) }
}

fn read<T: serde::de::DeserializeOwned>(json: &str) -> Result<T, Problem> {
    Ok(serde_json::from_str(json).map_err(gloo_net::Error::from)?)
}

/// Sends a request from an event handler, and shows its error if it fails.
pub fn send<E: Endpoint + 'static>(request: E, on_success: impl FnOnce(E::Response) + 'static) {
    let app = app();
    spawn_local(async move {
        match call(&request).await {
            Ok(response) => on_success(response),
            Err(problem) => app.complain(problem.message),
        }
    });
}

/// A person's own edit, which is confirmed in a word.
pub fn act(tool: &str, input: serde_json::Value) {
    send(Act { tool: tool.into(), input }, |outcome| app().confirm(outcome.summary));
}

/// The progress of a form's request, for the form to show.
#[derive(Clone, Copy, Default)]
pub struct Submission {
    pub is_busy: RwSignal<bool>,
    pub error: RwSignal<Option<String>>,
}

impl Submission {
    /// Does nothing while an earlier request is under way.
    pub fn send<E: Endpoint + 'static>(self, request: E, on_success: impl FnOnce(E::Response) + 'static) {
        self.send_or(request, on_success, |_| {});
    }

    pub fn send_or<E: Endpoint + 'static>(
        self,
        request: E,
        on_success: impl FnOnce(E::Response) + 'static,
        on_failure: impl FnOnce(&str) + 'static,
    ) {
        if self.is_busy.get_untracked() {
            return;
        }
        self.is_busy.set(true);
        self.error.set(None);
        spawn_local(async move {
            let response = call(&request).await;
            // The form may have gone while it waited, and with it all that its callbacks would touch.
            let is_gone = self.is_busy.try_set(false).is_some();
            match response {
                Ok(response) if !is_gone => on_success(response),
                Ok(_) => {}
                Err(problem) => {
                    on_failure(&problem.message);
                    self.error.try_set(Some(problem.message));
                }
            }
        });
    }
}

pub type Loading<T> = ReadSignal<Option<Result<T, Problem>>>;

/// Keeps an answer up to date: it is fetched again when the request changes, or the server says that a topic has.
pub fn follow<E>(topics: &'static [Topic], request: impl Fn() -> E + 'static) -> Loading<E::Response>
where
    E: Endpoint<Response: PartialEq + Send + Sync> + 'static,
{
    let app = app();
    let (answer, set_answer) = signal(None::<Result<E::Response, Problem>>);
    // One request at a time, so that a burst of changes costs two and answers cannot overtake each other.
    let (wanted, is_fetching) = (StoredValue::new_local(None::<E>), StoredValue::new(false));
    Effect::new(move || {
        topics.iter().for_each(|topic| app.track(*topic));
        wanted.set_value(Some(request()));
        if is_fetching.get_value() {
            return;
        }
        is_fetching.set_value(true);
        spawn_local(async move {
            while let Some(request) = wanted.try_update_value(Option::take).flatten() {
                let fresh = Some(call(&request).await);
                if answer.try_with_untracked(|known| *known != fresh) == Some(true) {
                    set_answer.set(fresh);
                }
            }
            is_fetching.try_set_value(false);
        });
    });
    answer
}
