//! The files that tests upload.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use leptos::prelude::*;
use serde_json::{Value, json};
use signoff_protocol::{LARGEST_UPLOAD, too_large};

use crate::api::{self, Submission};
use crate::state::app;
use crate::ui::{CodeBlock, ErrorText, FileButton};

pub fn add_button() -> AnyView {
    let submission = Submission::default();
    let add = move |file: web_sys::File| match file.size() > LARGEST_UPLOAD as f64 {
        true => app().complain(too_large(&file.name())),
        false => crate::transfer::read(vec![file], submission, |name, base64| {
            api::act("create_file", json!({ "name": name, "base64": base64 }))
        }),
    };
    view! { <FileButton label="Add from computer" on_files=move |files| files.into_iter().for_each(add) /><ErrorText error=submission.error /> }.into_any()
}

pub fn view_of(content: &Value) -> AnyView {
    let [name, text, base64] =
        ["name", "text", "base64"].map(|key| content[key].as_str().unwrap_or_default().to_string());
    let (step, shown) = (format!("Upload \"{name}\" to FIELD"), text.chars().take(20_000).collect::<String>());
    let download = move |_| {
        let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
        match BASE64_STANDARD.decode(&base64) {
            Ok(bytes) => crate::ui::download(stem, ending, [text.as_bytes(), &bytes].concat()),
            Err(error) => app().complain(error.to_string()),
        }
    };
    view! {
        <CodeBlock code=step language="steps".into() />
        {(!shown.is_empty()).then(|| view! { <CodeBlock code=shown language="text".into() /> })}
        <p><button type="button" on:click=download>"Download"</button></p>
    }
    .into_any()
}
