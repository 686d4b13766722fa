use leptos::prelude::*;
use signoff_protocol::Topic;
use signoff_protocol::api::{DeleteLogin, ListLogins};

use crate::api;
use crate::ui::{Confirm, IconButton, icons, loaded};

#[component]
pub fn KeptLogins() -> impl IntoView {
    let (all, to_delete) = (api::follow(&[Topic::Settings], || ListLogins {}), RwSignal::new(None::<String>));
    let item = move |(role, site): (String, String)| {
        view! {
            <li>
                <span><code>{format!("As \"{role}\":")}</code><span class="below quiet">{site}</span></span>
                <IconButton icon=icons::LuTrash2 label=format!("Forget {role}") on_press=move || to_delete.set(Some(role.clone())) />
            </li>
        }
    };
    let list = move |all: Vec<(String, String)>| {
        match all.is_empty() {
        true => view! { <p class="quiet">"None yet. Press Record, log in, and keep the login as you hand the browser back."</p> }.into_any(),
        false => view! { <ul class="approved">{all.into_iter().map(item).collect_view()}</ul> }.into_any(),
    }
    };
    let confirmation = move |role: String| {
        view! {
            <Confirm title=format!("Forget {role}?") text="Tests that use this role will start logged out." action="Forget"
                on_confirm=move || api::send(DeleteLogin { role: role.clone() }, drop) on_close=move || to_delete.set(None) />
        }
    };
    view! { {loaded(all, list)}{move || to_delete.get().map(confirmation)} }
}
