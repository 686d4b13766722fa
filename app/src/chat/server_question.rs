use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use signoff_protocol::{Form, FormField, ParameterKind, Reply};

use super::Chat;
use crate::api::Submission;
use crate::ui::{ErrorText, Icon, icons};

/// An outside server's question. It is plainly the server's, since the answer goes there.
#[component]
pub fn ServerQuestion(chat: Chat, text: String, form: Form) -> impl IntoView {
    let submission = Submission::default();
    let values: Vec<RwSignal<String>> = form.fields.iter().map(|field| RwSignal::new(field.default.clone())).collect();
    let fields = form.fields.into_iter().zip(values.clone()).map(field).collect_view();
    let send = move |event: SubmitEvent| {
        event.prevent_default();
        chat.reply(submission, Reply::Form(values.iter().map(RwSignal::get_untracked).collect()), || {});
    };
    let (action, about) = if form.link.is_some() {
        ("I have done it", "Open this link only if you trust the server.")
    } else {
        ("Answer", "Your answer goes to that server, and not to the model.")
    };
    view! {
        <section class="card" aria-label="Question">
            <header><Icon icon=icons::LuMessageCircleQuestion /><h2>{format!("Question from {}", form.server)}</h2></header>
            <p class="summary" role="status">{text}</p>
            <form on:submit=send>
                {form.link.map(|link| view! { <a href=link.clone() target="_blank" rel="noopener noreferrer">{link.clone()}</a> })}
                <div class="pair">{fields}</div>
                <p class="quiet">{about}</p>
                <ErrorText error=submission.error />
                <fieldset class="buttons" disabled=submission.is_busy>
                    <button class="primary">{action}</button>
                    <button type="button" on:click=move |_| chat.reply(submission, Reply::Skip, || {})>"Decline"</button>
                </fieldset>
            </form>
        </section>
    }
}

fn field((FormField { parameter, label, titles, .. }, value): (FormField, RwSignal<String>)) -> AnyView {
    let titled = |choices: Vec<String>| {
        choices
            .into_iter()
            .enumerate()
            .map(|(index, choice)| (titles.get(index).unwrap_or(&choice).clone(), choice))
            .collect::<Vec<_>>()
    };
    let select = |choices: Vec<(String, String)>| {
        let option = |(title, choice): (String, String)| view! { <option selected=choice == value.get_untracked() value=choice.clone()>{title}</option> };
        view! { <select required=parameter.required on:change:target=move |event| value.set(event.target().value())><option value=""></option>{choices.into_iter().map(option).collect_view()}</select> }.into_any()
    };
    let hint = view! { <span class="below quiet">{parameter.description.clone()}</span> };
    let control = match parameter.kind.clone() {
        ParameterKind::Choice(choices) => select(titled(choices)),
        ParameterKind::Boolean => select(vec![("Yes".into(), "true".into()), ("No".into(), "false".into())]),
        ParameterKind::Choices(choices) => {
            let tick = |(title, choice): (String, String)| {
                let is_ticked = value.read_untracked().lines().any(|line| line == choice);
                let flip = move |is_ticked: bool| {
                    value.update(|all| {
                        *all = all
                            .lines()
                            .filter(|line| *line != choice)
                            .chain(is_ticked.then_some(&*choice))
                            .collect::<Vec<_>>()
                            .join("\n")
                    })
                };
                view! { <label class="inline"><input type="checkbox" checked=is_ticked on:change:target=move |event| flip(event.target().checked()) />{title}</label> }
            };
            return view! { <fieldset class="stack"><legend>{label}</legend>{titled(choices).into_iter().map(tick).collect_view()}{hint}</fieldset> }.into_any();
        }
        _ => view! { <input required=parameter.required autocomplete="off" bind:value=value /> }.into_any(),
    };
    view! { <div><label>{label}{control}</label>{hint}</div> }.into_any()
}
