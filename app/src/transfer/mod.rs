//! Imports and exports.

mod export;
mod import;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use leptos::prelude::*;
use signoff_protocol::Id;
use signoff_protocol::api::LARGEST_TRANSFER;

use crate::api::{self, Submission};
use crate::ui::Modal;

/// Hands on the first file's name, and its content in base64.
pub fn read(files: Vec<web_sys::File>, submission: Submission, then: impl FnOnce(String, String) + 'static) {
    let Some(file) = files.into_iter().next() else { return };
    if file.size() > LARGEST_TRANSFER as f64 {
        return submission.error.set(Some(format!(
            "{} is larger than {} MB, which is the limit.",
            file.name(),
            LARGEST_TRANSFER >> 20
        )));
    }
    leptos::task::spawn_local(async move {
        match api::bytes_of(&file).await {
            Ok(bytes) => then(file.name(), BASE64_STANDARD.encode(bytes)),
            Err(problem) => drop(submission.error.try_set(Some(problem.message))),
        }
    });
}

#[component]
pub fn ImportButton() -> impl IntoView {
    let is_open = RwSignal::new(false);
    view! {
        <button type="button" on:click=move |_| is_open.set(true)>"Import"</button>
        <Show when=move || is_open.get()><Modal title="Import" wide=true on_close=move || is_open.set(false)><import::Import /></Modal></Show>
    }
}

/// For one test case, or with none for the project.
#[component]
pub fn ExportButton(#[prop(optional)] test_case: Option<Id>) -> impl IntoView {
    let is_open = RwSignal::new(false);
    view! {
        <button type="button" on:click=move |_| is_open.set(true)>"Export"</button>
        <Show when=move || is_open.get()><Modal title="Export" wide=true on_close=move || is_open.set(false)><export::Export test_case /></Modal></Show>
    }
}
