use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::use_navigate;
use signoff_protocol::api::{AddServer, SignedInToServer};
use signoff_protocol::{SIGNED_IN_PATH, ServerAddress};

use crate::api::{Submission, own_address};
use crate::state::app;
use crate::ui::{ErrorText, Modal, Page, text_field};

#[component]
pub fn ServerForm(#[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let [name, url, headers, client_id, client_secret] = std::array::from_fn(|_| RwSignal::new(String::new()));
    let submission = Submission::default();
    let add = move |event: SubmitEvent| {
        event.prevent_default();
        untrack(|| match super::environment_form::as_pairs(&headers.get()) {
            Ok(headers) => {
                let address = ServerAddress {
                    url: url.get(),
                    headers: headers.into_iter().collect(),
                    client_id: client_id.get().trim().into(),
                    client_secret: client_secret.get().trim().into(),
                };
                submission.send(AddServer { name: name.get(), address }, move |()| on_close.run(()));
            }
            Err(problem) => submission.error.set(Some(problem)),
        });
    };
    view! {
        <Modal title="Add an MCP server" on_close>
            <form on:submit=add>
                {text_field("Name", "tracker", name)}
                {text_field("URL", "https://example.com/mcp", url)}
                <label>"Headers"<textarea rows="2" spellcheck="false" placeholder="Authorization: Bearer …" bind:value=headers></textarea></label>
                <details>
                    <summary>"OAuth client"</summary>
                    <div class="stack">
                        <p class="quiet">"Only for a service that wants a client registered by hand. Its redirect address is "<code>{own_address(SIGNED_IN_PATH)}</code>"."</p>
                        {text_field("Client ID", "", client_id)}
                        <label>"Client secret"<input type="password" autocomplete="new-password" bind:value=client_secret /></label>
                    </div>
                </details>
                <p class="quiet">"The tools that it marks read-only now will run without a card. You can change that for each."</p>
                <ErrorText error=submission.error />
                <footer><button class="primary" disabled=submission.is_busy>"Add"</button></footer>
            </form>
        </Modal>
    }
}

/// Where an authorisation server sends the browser back to.
#[component]
pub fn SignedInScreen() -> impl IntoView {
    let (submission, navigate) = (Submission::default(), use_navigate());
    submission.send(SignedInToServer { address: location().href().unwrap_or_default() }, move |name| {
        app().confirm(format!("Signed in to {name}"));
        navigate("/settings/mcp", NavigateOptions { replace: true, ..NavigateOptions::default() });
    });
    view! { <Page title="Signing in" back=("MCP".into(), "/settings/mcp".into())><ErrorText error=submission.error /></Page> }
}
