//! A dialog for a person's own edit, made from its tool's declaration.

use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use serde_json::Value;
use signoff_protocol::api::{Act, ListFolders, ListNames};
use signoff_protocol::{DRY_RUN, Effect, Kind, Outcome, Parameter, ParameterKind, input_as_text, label_for};

use super::{ErrorText, Modal, StepsField, loaded};
use crate::api::{self, Submission};
use crate::state::app;

#[derive(Clone)]
pub struct Edit {
    pub tool: String,
    /// What is settled already, and what the fields start with.
    pub input: Value,
    /// The inputs that are asked for. With none, it shows what the edit would do.
    pub asked: Vec<String>,
}

impl Edit {
    pub fn new(tool: &str, input: Value, asked: &str) -> Self {
        Self { tool: tool.into(), input, asked: asked.split_whitespace().map(String::from).collect() }
    }
}

fn suggestions(name: &str) -> AnyView {
    let kind = match name {
        "suite" => Some(Kind::Suite),
        "requirement" => Some(Kind::Requirement),
        "data" => Some(Kind::TestData),
        "sprint" | "release" => Some(Kind::Milestone),
        "folder" | "path" | "into" => None,
        _ => return ().into_any(),
    };
    let (names, id) = (RwSignal::new(Vec::<String>::new()), format!("known-{name}"));
    match kind {
        Some(kind) => {
            api::send(ListNames { kind }, move |all| _ = names.try_set(all.into_iter().map(|(_, name)| name).collect()))
        }
        None => api::send(ListFolders {}, move |all| _ = names.try_set(all)),
    }
    view! { <datalist id=id>{move || names.get().into_iter().map(|name| view! { <option value=name></option> }).collect_view()}</datalist> }.into_any()
}

fn field(tool: &str, Parameter { name, description, kind, required }: Parameter, value: RwSignal<String>) -> AnyView {
    let (label, list) = (label_for(&name), format!("known-{name}"));
    let control = match kind {
        _ if name == "steps" && !tool.ends_with("workflow") => return view! { <StepsField text=value /> }.into_any(),
        ParameterKind::Boolean => return view! {
            <label class="inline"><input type="checkbox" checked=value.get_untracked() == "true" on:change:target=move |event| value.set(event.target().checked().to_string()) />{label}</label>
        }.into_any(),
        ParameterKind::Choice(choices) => {
            let option = |choice: String| view! { <option selected=choice == value.get_untracked() value=choice.clone()>{label_for(&choice)}</option> };
            view! { <select required=required on:change:target=move |event| value.set(event.target().value())><option></option>{choices.into_iter().map(option).collect_view()}</select> }.into_any()
        }
        ParameterKind::Lines => view! { <textarea rows="4" placeholder="One to a line" bind:value=value></textarea> }.into_any(),
        _ if ["description", "script", "gherkin"].contains(&&*name) => {
            view! { <textarea rows=if name == "gherkin" { 16 } else { 3 } class:mono=name != "description" bind:value=value></textarea> }.into_any()
        }
        _ => view! { <input autocomplete="off" list=list bind:value=value /> }.into_any(),
    };
    view! { <div><label>{label}{control}</label><span class="below quiet">{description}</span>{suggestions(&name)}</div> }.into_any()
}

/// It is open while `edit` holds one.
#[component]
pub fn ToolForm(
    edit: RwSignal<Option<Edit>>,
    #[prop(optional, into)] on_done: Option<Callback<(String, Outcome)>>,
) -> impl IntoView {
    let dialog = move |Edit { tool, input, asked }: Edit| {
        let (info, submission) = (app().tool(&tool)?, Submission::default());
        let parameters =
            asked.iter().filter_map(|name| info.parameters.iter().find(|parameter| parameter.name == *name));
        let values: Vec<(Parameter, RwSignal<String>)> = parameters
            .map(|parameter| (parameter.clone(), RwSignal::new(input_as_text(&input[&parameter.name]))))
            .collect();
        let fields = values.iter().map(|(parameter, value)| field(&tool, parameter.clone(), *value)).collect_view();
        let mut rehearsal = Act { tool: tool.clone(), input: input.clone() };
        rehearsal.input[DRY_RUN] = true.into();
        let effect = asked.is_empty().then(|| loaded(api::follow(&[], move || rehearsal.clone()), |outcome| {
            view! { <p class="value effect">{outcome.summary.split_once(": ").map(|(_, effect)| effect.to_string())}</p> }.into_any()
        }));
        let submit = move |event: SubmitEvent| {
            event.prevent_default();
            let mut input = input.clone();
            for (parameter, text) in values.iter().map(|(parameter, value)| (parameter, value.get_untracked())) {
                if !text.trim().is_empty() || !input[&parameter.name].is_null() || parameter.required {
                    match parameter.read(&text) {
                        Ok(value) => input[&parameter.name] = value,
                        Err(error) => return submission.error.set(Some(format!("{}.", label_for(&error)))),
                    }
                }
            }
            let tool = tool.clone();
            submission.send(Act { tool: tool.clone(), input }, move |outcome| {
                app().confirm(&outcome.summary);
                edit.set(None);
                on_done.into_iter().for_each(|on_done| on_done.run((tool.clone(), outcome.clone())));
            });
        };
        let destroys = info.effect == Effect::Destructive;
        let action = if !destroys {
            "Save"
        } else if info.name.starts_with("stop_") {
            "Yes, stop"
        } else {
            "Yes, delete"
        };
        Some(view! {
            <Modal title=info.title on_close=move || edit.set(None) wide={asked.len() > 3}>
                <form on:submit=submit>
                    {effect}{fields}
                    <ErrorText error=submission.error />
                    <footer><button class=if destroys { "danger" } else { "primary" } disabled=submission.is_busy>{action}</button></footer>
                </form>
            </Modal>
        })
    };
    (move || edit.get().and_then(dialog)).into_any()
}
