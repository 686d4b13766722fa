use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use serde_json::Value;
use signoff_protocol::Topic;
use signoff_protocol::api::{Act, ListEnvironments};

use crate::api;
use crate::state::kept_across_screens;

/// Empty for each test's own site.
fn chosen_environment() -> RwSignal<String> {
    kept_across_screens("environment".into())
}

/// Starts a run, and goes to where it can be watched. A screen that uses it shows an [`EnvironmentPicker`].
pub fn use_runner() -> Callback<Value> {
    use_starter("run_tests")
}

pub fn use_starter(tool: &'static str) -> Callback<Value> {
    let (navigate, environment) = (use_navigate(), chosen_environment());
    Callback::new(move |mut input: Value| {
        let navigate = navigate.clone();
        if input.get("environment").is_none() {
            input["environment"] = Some(environment.get_untracked()).filter(|name| !name.is_empty()).into();
        }
        api::send(Act { tool: tool.into(), input }, move |outcome| {
            outcome.links.first().into_iter().for_each(|link| navigate(&link.record.path(), Default::default()));
        });
    })
}

#[component]
pub fn EnvironmentPicker() -> impl IntoView {
    let (all, chosen) = (api::follow(&[Topic::Settings], || ListEnvironments {}), chosen_environment());
    move || {
        let names: Vec<String> = all.get()?.ok()?.into_iter().map(|(environment, _)| environment.name).collect();
        if !names.contains(&chosen.read_untracked()) {
            chosen.set(String::new());
        }
        let option = |name: String| view! { <option selected=name == chosen.get_untracked() value=name.clone()>{name.clone()}</option> };
        (!names.is_empty()).then(|| {
            view! {
                <select aria-label="Environment" on:change:target=move |event| chosen.set(event.target().value())>
                    <option value="">"Each test's own site"</option>
                    {names.into_iter().map(option).collect_view()}
                </select>
            }
        })
    }
}
