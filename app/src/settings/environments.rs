use leptos::prelude::*;
use signoff_protocol::api::{DeleteEnvironment, ListEnvironments};
use signoff_protocol::{Environment, Topic};

use super::environment_form::EnvironmentForm;
use crate::api;
use crate::ui::{Confirm, IconButton, download, icons, loaded};

#[component]
pub fn Environments() -> impl IntoView {
    let all = api::follow(&[Topic::Settings], || ListEnvironments {});
    let (editing, to_delete) = (RwSignal::new(None::<Environment>), RwSignal::new(None::<String>));
    let item = move |(environment, file): (Environment, String)| {
        let (name, own) = (environment.name.clone(), StoredValue::new(environment.clone()));
        view! {
            <li>
                <span>
                    <strong>{name.clone()}</strong>" "{environment.disposable.then(|| view! { <span class="tag">"Disposable"</span> })}
                    <span class="below quiet">{environment.base_url}</span>
                </span>
                <IconButton icon=icons::LuDownload label=format!("Download {name}") on_press=move || download(&own.read_value().name, "yaml", &file) />
                <IconButton icon=icons::LuPencil label=format!("Change {name}") on_press=move || editing.set(Some(own.get_value())) />
                <IconButton icon=icons::LuTrash2 label=format!("Delete {name}") on_press=move || to_delete.set(Some(own.get_value().name)) />
            </li>
        }
    };
    let confirmation = move |name: String| {
        view! {
            <Confirm title=format!("Delete {name}?") text="Its secrets stay. Tests that need its variables, headers or inbox will fail." action="Delete"
                on_confirm=move || api::send(DeleteEnvironment { name: name.clone() }, drop) on_close=move || to_delete.set(None) />
        }
    };
    view! {
        <div class="stack">
            {loaded(all, move |all| view! { <ul class="approved">{all.into_iter().map(item).collect_view()}</ul> }.into_any())}
            <div class="buttons"><button type="button" on:click=move |_| editing.set(Some(Environment::default()))>"Add environment"</button></div>
        </div>
        {move || editing.get().map(|environment| view! { <EnvironmentForm environment on_close=move || editing.set(None) /> })}
        {move || to_delete.get().map(confirmation)}
    }
}
