use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use signoff_protocol::api::{GetTracker, SaveTracker};
use signoff_protocol::{Topic, TrackerInfo, TrackerKind};

use crate::api::{self, Submission};
use crate::state::app;
use crate::ui::{ErrorText, loaded, text_field};

#[component]
pub fn TrackerForm() -> impl IntoView {
    loaded(api::follow(&[Topic::Settings], || GetTracker {}), form)
}

fn form(stored: Option<TrackerInfo>) -> AnyView {
    let (is_connected, submission) = (stored.is_some(), Submission::default());
    let TrackerInfo { kind, url, project, email, timeout_seconds } = stored.unwrap_or_default();
    let stored_url = url.clone();
    let [label, url, project, email, token] =
        [kind.label().into(), url, project, email, String::new()].map(RwSignal::new);
    let kind =
        Memo::new(move |_| TrackerKind::ALL.into_iter().find(|kind| kind.label() == label.get()).unwrap_or_default());
    let save = move |event: SubmitEvent| {
        event.prevent_default();
        let tracker = untrack(|| TrackerInfo {
            kind: kind.get(),
            url: url.get(),
            project: project.get(),
            email: email.get(),
            timeout_seconds,
        });
        submission.send(
            SaveTracker {
                tracker: Some(tracker),
                token: Some(token.get_untracked()).filter(|token| !token.is_empty()),
            },
            |()| app().confirm("Connected."),
        );
    };
    let fields = move || match kind.get() {
        TrackerKind::JiraCloud => vec![
            text_field("Tracker address", "https://example.atlassian.net", url),
            text_field("Project key", "SHOP", project),
            text_field("Email address", "", email),
        ],
        TrackerKind::JiraDataCenter => vec![
            text_field("Tracker address", "https://jira.example.com", url),
            text_field("Project key", "SHOP", project),
        ],
        TrackerKind::AzureDevOps => vec![
            text_field("Tracker address", "https://dev.azure.com/ORGANISATION", url),
            text_field("Project name", "Shop", project),
        ],
    };
    view! {
        <form on:submit=save>
            <div class="pair">
                <label>"Kind"<select bind:value=label>{TrackerKind::ALL.map(|kind| view! { <option>{kind.label()}</option> })}</select></label>
                {fields}
                <label>"Access token"<input type="password" autocomplete="new-password" bind:value=token
                    placeholder=move || (is_connected && url.read().trim_end_matches('/') == stored_url).then_some("Stored. Leave empty to keep it") /></label>
            </div>
            <ErrorText error=submission.error />
            <fieldset class="buttons" disabled=submission.is_busy>
                <button>"Connect"</button>
                {is_connected.then(|| view! {
                    <span class="badge passed">"Connected"</span>
                    <button type="button" class="subtle" on:click=move |_| submission.send(SaveTracker { tracker: None, token: None }, drop)>"Disconnect"</button>
                })}
            </fieldset>
        </form>
    }.into_any()
}
