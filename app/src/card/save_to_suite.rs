use leptos::prelude::*;
use signoff_protocol::api::ListNames;
use signoff_protocol::{DEFAULT_SUITE, Topic};

use super::decisions::Action;
use crate::api;
use crate::ui::StepTexts;

/// No suite has this name, since a name is never blank.
const NEW_SUITE: &str = " ";

/// The face of a card that saves a test: its title, its suite and its steps.
#[component]
pub fn SaveToSuite(action: Action, chat: crate::chat::Chat) -> impl IntoView {
    let existing = api::follow(&[Topic::Project], || ListNames { kind: signoff_protocol::Kind::Suite });
    let proposed =
        Some(untrack(|| action.input("suite"))).filter(|name| !name.is_empty()).unwrap_or(DEFAULT_SUITE.into());
    let (chosen, is_new) = (RwSignal::new(proposed.clone()), RwSignal::new(false));
    let options = move || {
        let mut names: Vec<String> =
            existing.get().and_then(Result::ok).into_iter().flatten().map(|(_, name)| name).collect();
        if !names.iter().any(|name| name.to_lowercase() == proposed.to_lowercase()) {
            names.insert(0, proposed.clone());
        }
        let option = |name: String| view! { <option selected=name.to_lowercase() == chosen.get_untracked().to_lowercase() value=name.clone()>{name.clone()}</option> };
        view! { {names.into_iter().map(option).collect_view()}<option value=NEW_SUITE selected=is_new.get_untracked()>"New suite…"</option> }
    };
    let choose = move |name: String| {
        is_new.set(name == NEW_SUITE);
        chosen.set(name.clone());
        action.edit("suite", name.trim().into());
    };
    view! {
        <div class="save-to-suite">
            <h3>"Save to Suite"</h3>
            <div class="pair">
                <label>"Title"<input prop:value=untrack(|| action.input("title")) on:input:target=move |event| action.edit("title", event.target().value()) /></label>
                <label>"Suite"<select on:change:target=move |event| choose(event.target().value())>{options}</select></label>
            </div>
            <Show when=move || is_new.get()>
                <label>"Name of the new suite"<input on:input:target=move |event| action.edit("suite", event.target().value()) /></label>
            </Show>
            <StepTexts steps=untrack(|| action.input("steps")).lines().map(String::from).collect() />
            <super::proof::ProofLine action chat />
        </div>
    }
}
