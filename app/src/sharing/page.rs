use leptos::prelude::*;
use leptos_router::hooks::{use_navigate, use_params_map};
use signoff_protocol::api::{ContinueShare, GetOverview, ReadShare};

use super::SharedRows;
use crate::api;
use crate::ui::loaded;

#[component]
pub fn SharedPage() -> impl IntoView {
    let (parameters, navigate) = (use_params_map(), use_navigate());
    let token = move || parameters.read().get("token").unwrap_or_default();
    let shared = api::follow(&[], move || ReadShare { token: token() });
    let reader = api::follow(&[], || GetOverview {});
    let can_continue = move || matches!((&*reader.read(), &*shared.read()), (Some(Ok(_)), Some(Ok(_))));
    let open = Callback::new(move |id| navigate(&format!("/chat/{id}"), Default::default()));
    let continue_in_a_copy = move |_| api::send(ContinueShare { token: untrack(token) }, move |id: i64| open.run(id));
    view! {
        <main class="shared-page">
            <header>
                <span class="brand"><img src="/public/icon.svg" alt="" />"Signoff"</span>
                <span class="quiet">"A shared conversation, read-only"</span>
                <Show when=can_continue><button type="button" on:click=continue_in_a_copy>"Continue in a copy"</button></Show>
            </header>
            {loaded(shared, |view| view! { <SharedRows view /> }.into_any())}
        </main>
    }
}
