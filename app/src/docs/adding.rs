use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use leptos::task::spawn_local;
use signoff_protocol::Attached;
use signoff_protocol::api::{AddDocument, AddSite};

use crate::api::{self, Submission};
use crate::state::app;
use crate::ui::{ErrorText, FileButton, Modal, text_field};

async fn add(file: web_sys::File) -> Result<String, api::Problem> {
    match api::upload(&file).await?.source {
        Attached::Upload(upload) => api::call(&AddDocument { upload }).await,
        Attached::Record(_) => Ok(String::new()),
    }
}

#[component]
pub fn AddButtons() -> impl IntoView {
    let (is_open, url, submission) = (RwSignal::new(false), RwSignal::new(String::new()), Submission::default());
    let report = RwSignal::new(None::<String>);
    let add_files = |files: Vec<web_sys::File>| {
        spawn_local(async move {
            let (mut done, mut problems) = (Vec::new(), Vec::new());
            for file in files {
                match add(file).await {
                    Ok(sentence) => done.push(sentence),
                    Err(problem) => problems.push(problem.message),
                }
            }
            if problems.is_empty() { app().confirm(done.join(" ")) } else { app().complain(problems.join(" ")) }
        })
    };
    let crawl = move |event: SubmitEvent| {
        event.prevent_default();
        report.set(None);
        submission.send(AddSite { url: url.get_untracked() }, move |sentence| report.set(Some(sentence)));
    };
    view! {
        <FileButton label="Add files" on_files=add_files />
        <button type="button" on:click=move |_| is_open.set(true)>"Add a site"</button>
        <Show when=move || is_open.get()>
            <Modal title="Add a docs site" on_close=move || is_open.set(false)>
                <form on:submit=crawl>
                    <p class="quiet">"Signoff reads this page, and up to 200 that are linked under the same folder. Adding it again brings it up to date."</p>
                    {text_field("Address", "https://docs.example.com/guide/", url)}
                    <ErrorText error=submission.error />
                    {move || report.get().map(|sentence| view! { <p class="success" role="status">{sentence}</p> })}
                    <footer><button class="primary" disabled=submission.is_busy>{move || if submission.is_busy.get() { "Reading…" } else { "Add" }}</button></footer>
                </form>
            </Modal>
        </Show>
    }
}
