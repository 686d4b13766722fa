use leptos::prelude::*;
use serde_json::json;
use signoff_protocol::api::{GetTest, TestPage};
use signoff_protocol::{Id, TestCase, TestObject, Topic};

use super::editor::Editor;
use super::{EnvironmentPicker, set_trashed, use_runner};
use crate::api;
use crate::runs::ResultTable;
use crate::ui::{Icon, Page, download, highlighted, icons, loaded, route_id};

#[component]
pub fn TestScreen() -> impl IntoView {
    let (id, run, editing) = (route_id(), use_runner(), RwSignal::new(None::<TestCase>));
    let page = api::follow(&[Topic::Project, Topic::Runs], move || GetTest { id: id.get() });
    let content = move |TestPage { case, is_trashed, objects, results, file }: TestPage| {
        let (id, content, saved) = (case.id, case.content.clone(), StoredValue::new((case.clone(), file)));
        let controls = move || {
            match is_trashed {
            true => view! { <span class="badge">"In the trash"</span><button type="button" on:click=move |_| set_trashed(id, false)>"Restore"</button> }.into_any(),
            false => view! {
                <button type="button" on:click=move |_| set_trashed(id, true)><Icon icon=icons::LuTrash2 />"Delete"</button>
                <button type="button" on:click=move |_| editing.set(Some(saved.get_value().0))><Icon icon=icons::LuPencil />"Edit"</button>
                <button type="button" on:click=move |_| saved.with_value(|(case, file)| download(&case.content.title, "steps", file))><Icon icon=icons::LuDownload />"Download"</button>
                <EnvironmentPicker />
                <button type="button" class="primary" on:click=move |_| run.run(json!({ "ids": [id] }))><Icon icon=icons::LuPlay />"Run"</button>
            }
            .into_any(),
        }
        };
        let facts = [
            ("Id", id.to_string()),
            ("Suite", case.suite.name),
            ("Priority", content.priority.label().into()),
            ("Base URL", content.base_url),
            ("Areas", content.areas.join(", ")),
            ("Marks", content.marks.iter().map(|mark| mark.label()).collect::<Vec<_>>().join(", ")),
            ("Description", content.description),
            ("Precondition", content.precondition),
        ];
        let facts = facts
            .into_iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(label, value)| view! { <dt>{label}</dt><dd class="value">{value}</dd> })
            .collect_view();
        view! {
            <Page title=content.title controls back=("Tests".into(), "/tests".into())>
                <div class="columns">
                    <div>
                        <section class="panel"><header><h2>"Steps"</h2></header><Steps test=id steps=content.steps is_trashed /></section>
                        <section class="panel">
                            <header><h2>"Results"</h2></header>
                            {match results.is_empty() {
                                true => view! { <p class="quiet">"It has not been run yet. Press Run to replay it, with no model."</p> }.into_any(),
                                false => view! { <ResultTable results by_time=true /> }.into_any(),
                            }}
                        </section>
                    </div>
                    <div>
                        <section class="panel"><header><h2>"About"</h2></header><dl class="fields">{facts}</dl></section>
                        {(!objects.is_empty()).then(|| view! { <Objects objects /> })}
                    </div>
                </div>
            </Page>
        }
        .into_any()
    };
    view! { {loaded(page, content)}{move || editing.get().map(|case| view! { <Editor case on_close=move || editing.set(None) /> })} }
}

#[component]
fn Steps(test: Id, steps: Vec<String>, is_trashed: bool) -> impl IntoView {
    let command = crate::chat::use_command();
    let item = |(step, number): (&String, usize)| {
        let run = move |_| command.run(format!("/record_steps test={test} up_to={number}"));
        let button = view! { <button type="button" class="subtle" title="Then record more steps after this one" on:click=run>"Run to here"</button> };
        view! { <li><span>{highlighted(step, true)}</span>{(!is_trashed).then_some(button)}</li> }
    };
    view! { <ol class="step-texts test-steps">{steps.iter().zip(1..).map(item).collect_view()}</ol> }.into_any()
}

#[component]
fn Objects(objects: Vec<TestObject>) -> impl IntoView {
    let item = |object: TestObject| view! { <li>{object.target}<span class="quiet">{format!("<{}> on {}", object.signals.tag, object.page)}{(!object.now_called.is_empty()).then(|| format!(", now {}", object.now_called))}</span></li> };
    view! { <section class="panel"><header><h2>"Objects"</h2></header><ul class="objects">{objects.into_iter().map(item).collect_view()}</ul></section> }
}
