use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use signoff_protocol::api::{DeleteSecret, ListSecrets, SaveSecret};
use signoff_protocol::{SecretInfo, Topic};

use crate::api::{self, Submission};
use crate::ui::{Confirm, ErrorText, IconButton, icons, loaded};

#[component]
pub fn Secrets() -> impl IntoView {
    let secrets = api::follow(&[Topic::Settings], || ListSecrets {});
    let [name, value, origins] = std::array::from_fn(|_| RwSignal::new(String::new()));
    let (submission, to_delete) = (Submission::default(), RwSignal::new(None::<String>));
    let save = move |event: SubmitEvent| {
        event.prevent_default();
        let request = untrack(|| SaveSecret {
            name: name.get(),
            value: Some(value.get()).filter(|value| !value.is_empty()),
            origins: origins.get().split([',', ' ']).filter(|origin| !origin.is_empty()).map(String::from).collect(),
        });
        submission.send(request, move |()| [name, value, origins].iter().for_each(|field| field.set(String::new())));
    };
    let item = move |secret: SecretInfo| {
        let (own_name, sites) = (StoredValue::new(secret.name.clone()), secret.origins.join(", "));
        let shown_sites = if sites.is_empty() { "No site yet".into() } else { sites.clone() };
        let change = move || {
            name.set(own_name.get_value());
            origins.set(sites.clone());
        };
        view! {
            <li>
                <span><code>{secret.name.clone()}</code><span class="below quiet">{shown_sites}</span></span>
                <IconButton icon=icons::LuPencil label=format!("Change {}", secret.name) on_press=change />
                <IconButton icon=icons::LuTrash2 label=format!("Delete {}", secret.name) on_press=move || to_delete.set(Some(own_name.get_value())) />
            </li>
        }
    };
    let confirmation = move |name: String| {
        view! {
            <Confirm title=format!("Delete {name}?") text="Tests that use it will fail until it is set again." action="Delete"
                on_confirm=move || api::send(DeleteSecret { name: name.clone() }, drop) on_close=move || to_delete.set(None) />
        }
    };
    view! {
        <form on:submit=save>
            {loaded(secrets, move |secrets| view! { <ul class="approved">{secrets.into_iter().map(item).collect_view()}</ul> }.into_any())}
            <div class="pair">
                <label>"Secret name"<input required autocomplete="off" placeholder="PASSWORD" bind:value=name /></label>
                <label>"Secret value"<input type="password" autocomplete="new-password" placeholder="Empty keeps a stored one" bind:value=value /></label>
            </div>
            <label>"Sites"<input required autocomplete="off" placeholder="https://shop.example.com, https://login.example.com" bind:value=origins /></label>
            <ErrorText error=submission.error />
            <div class="buttons"><button disabled=submission.is_busy>"Store secret"</button></div>
        </form>
        {move || to_delete.get().map(confirmation)}
    }
}
