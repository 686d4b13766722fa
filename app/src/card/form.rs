use leptos::prelude::*;
use signoff_protocol::{Parameter, ParameterKind, label_for};

use super::decisions::Action;
use crate::state::app;

/// A form for a tool's input, made from its declaration.
#[component]
pub fn InputForm(action: Action) -> impl IntoView {
    let call = action.call.get_value();
    // What only steered the completion of the input has had its effect.
    let parameters = app()
        .tool(&call.request.tool)
        .into_iter()
        .flat_map(|tool| tool.parameters)
        .filter(|parameter| !["leave_out", signoff_protocol::DRY_RUN].contains(&parameter.name.as_str()));
    let field = move |parameter: Parameter| {
        let (label, value, name) =
            (label_for(&parameter.name), untrack(|| action.input(&parameter.name)), parameter.name.clone());
        let checked = parameter.clone();
        let problem = move || {
            Some(action.input(&checked.name))
                .filter(|text| !text.trim().is_empty())
                .and_then(|text| checked.read(&text).err())
        };
        let on_input = move |event| action.edit(&name, event_target_value(&event));
        let list = |choices: Vec<String>| {
            let option = |choice: String| view! { <option selected=choice == value value=choice.clone()>{choice.clone()}</option> };
            [String::new()].into_iter().chain(choices).map(option).collect_view()
        };
        let control = match parameter.kind {
            ParameterKind::Choice(choices) => view! { <select on:input=on_input>{list(choices)}</select> }.into_any(),
            ParameterKind::Boolean => view! { <select on:input=on_input>{list(vec!["true".into(), "false".into()])}</select> }.into_any(),
            ParameterKind::Text | ParameterKind::Integer | ParameterKind::Number if !value.contains('\n') => view! { <input prop:value=value on:input=on_input /> }.into_any(),
            _ => view! { <textarea rows=value.lines().count().clamp(1, 12) + 1 placeholder="One to a line" prop:value=value.clone() on:input=on_input></textarea> }.into_any(),
        };
        view! { <div><label>{label}{control}</label>{move || problem().map(|problem| view! { <p class="error">{problem}</p> })}</div> }
    };
    view! { <div class="input-form" role="group" aria-label="Edit the input">{parameters.map(field).collect_view()}</div> }
}
