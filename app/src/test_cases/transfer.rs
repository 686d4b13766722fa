use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use signoff_protocol::api::{ExportProject, ImportProject, LARGEST_TRANSFER};

use crate::api::{self, Submission};
use crate::state::app;
use crate::ui::{ErrorText, FileButton, Modal, download};

#[component]
pub fn TransferButton() -> impl IntoView {
    let is_open = RwSignal::new(false);
    view! {
        <button type="button" on:click=move |_| is_open.set(true)>"Import or export"</button>
        <Show when=move || is_open.get()><Modal title="Import or export" on_close=move || is_open.set(false)><Transfer /></Modal></Show>
    }
}

#[component]
fn Transfer() -> impl IntoView {
    let (submission, navigate) = (Submission::default(), use_navigate());
    let export = move |_| {
        submission.send(ExportProject {}, |zip| match BASE64_STANDARD.decode(zip) {
            Ok(zip) => download("signoff project", "zip", zip),
            Err(_) => app().complain("The server's answer could not be read."),
        })
    };
    let import = move |files: Vec<web_sys::File>| {
        let (Some(file), navigate) = (files.into_iter().next(), navigate.clone()) else { return };
        if file.size() > LARGEST_TRANSFER as f64 {
            return submission.error.set(Some(format!(
                "{} is larger than {} MB, which is the limit.",
                file.name(),
                LARGEST_TRANSFER >> 20
            )));
        }
        leptos::task::spawn_local(async move {
            match api::bytes_of(&file).await {
                Ok(zip) => submission.send(ImportProject { zip: BASE64_STANDARD.encode(zip) }, move |path| {
                    navigate(&path, Default::default())
                }),
                Err(problem) => app().complain(problem.message),
            }
        });
    };
    view! {
        <p class="quiet">"An export is the plain folder that "<code>"signoff run"</code>" reads, with no secrets. An import first shows what it would change, and can be undone."</p>
        <ErrorText error=submission.error />
        <fieldset class="buttons" disabled=submission.is_busy>
            <FileButton label="Import a zip" on_files=import />
            <button type="button" on:click=export>"Export as a zip"</button>
            {move || submission.is_busy.get().then(|| view! { <span class="working">"Working…"</span> })}
        </fieldset>
    }
}
