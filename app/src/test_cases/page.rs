use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use serde_json::json;
use signoff_protocol::api::{GetTest, TestPage};
use signoff_protocol::{Id, Kind, Link, Mark, Outcome, Record, TestCase, Topic};
use signoff_steps::expected_result_in;

use super::editor::Editor;
use super::history::history;
use super::{EnvironmentPicker, set_trashed, use_runner};
use crate::api;
use crate::chat::use_command;
use crate::objects::object_face;
use crate::runs::ResultTable;
use crate::ui::{CodeBlock, Edit, Icon, Page, ToolForm, download, facts, highlighted, icons, loaded, panel, route_id};

type Editing = RwSignal<Option<Edit>>;

#[component]
pub fn TestScreen() -> impl IntoView {
    let (id, editing, edit, navigate) =
        (route_id(), RwSignal::new(None::<TestCase>), RwSignal::new(None), use_navigate());
    let page = api::follow(&[Topic::Project, Topic::Runs], move || GetTest { id: id.get() });
    let content =
        move |TestPage { case, is_trashed, objects, results, links, versions, definitions, file }: TestPage| {
            let (id, content, own) = (case.id, case.content.clone(), case.clone());
            let controls = move || {
                match is_trashed {
            true => view! { <span class="badge">"In the trash"</span><button type="button" on:click=move |_| set_trashed(id, false)>"Restore"</button> }.into_any(),
            false => view! { <Controls case=own.clone() file=file.clone() editing edit /> }.into_any(),
        }
            };
            let about = [("Id", id.to_string())]
                .into_iter()
                .chain(content.facts())
                .map(|(label, value)| (label.to_string(), value))
                .collect();
            let suites = case
                .suites
                .into_iter()
                .map(|suite| Link { label: suite.name, record: Record::Stored(Kind::Suite, suite.id) });
            let link = |Link { label, record }| view! { <li><a href=record.path()>{label}</a>{if let Record::Stored(kind, _) = record { Some(view! { <span class="quiet">{signoff_protocol::label_for(kind.noun())}</span> }) } else { None }}</li> };
            let opens = move |label: &'static str,
                              tool: &'static str,
                              input: serde_json::Value,
                              asked: &'static str| {
                (!is_trashed).then(|| view! { <button type="button" class="subtle" on:click=move |_| edit.set(Some(Edit::new(tool, input.clone(), asked)))>{label}</button> })
            };
            let steps = match content.gherkin.is_empty() {
            true => panel("Steps", view! {
                <Steps test=id steps=content.steps is_trashed />
                <footer>
                    {opens("Bind test data", "bind_test_data", json!({ "id": id, "data": content.data }), "data")}
                    {opens("Replace steps with a call", "replace_steps_with_call", json!({ "id": id }), "from to call")}
                </footer>
            }),
            false => view! { <CodeBlock code=content.gherkin language="code".into() />{step_definitions(definitions, edit)} }.into_any(),
        };
            view! {
            <Page title=content.title controls back=("Tests".into(), "/tests".into())>
                <div class="columns">
                    <div>
                        {steps}
                        {panel("Results", match results.is_empty() {
                            true => view! { <p class="quiet">"It has not been run yet."</p> }.into_any(),
                            false => view! { <ResultTable results by_time=true /> }.into_any(),
                        })}
                    </div>
                    <div>
                        {panel("About", facts(about))}
                        {panel("Belongs to", view! {
                            <ul class="objects">{suites.chain(links).map(link).collect_view()}</ul>
                            <footer>
                                {opens("Add to suite", "add_to_suite", json!({ "test_cases": [id] }), "suite")}
                                {opens("Link to requirement", "link_requirement", json!({ "test_cases": [id] }), "requirement")}
                            </footer>
                        })}
                        {(!objects.is_empty()).then(|| panel("Objects", view! { <ul class="objects">{objects.into_iter().map(|object| view! { <li>{object_face(object, true)}</li> }).collect_view()}</ul> }))}
                        {(versions.len() > 1).then(|| history(id, versions))}
                    </div>
                </div>
            </Page>
        }.into_any()
        };
    let go_to_a_copy = move |(tool, outcome): (String, Outcome)| {
        outcome
            .links
            .iter()
            .filter(|_| tool == "duplicate_test_case")
            .for_each(|link| navigate(&link.record.path(), Default::default()))
    };
    view! {
        {loaded(page, content)}
        {move || editing.get().map(|case| view! { <Editor case=Some(case) on_close=move || editing.set(None) /> })}
        <ToolForm edit on_done=go_to_a_copy />
    }
}

const TRANSLATE: &str = "Translate the Katalon code that is marked as not translated into steps, in this test and in the tests and keywords that it runs. Keep every check.";

#[component]
fn Controls(case: TestCase, file: String, editing: RwSignal<Option<TestCase>>, edit: Editing) -> impl IntoView {
    let (id, run, command, is_manual) =
        (case.id, use_runner(), use_command(), case.content.marks.contains(&Mark::Manual));
    let (needs_attention, ask) = (
        case.content.marks.contains(&Mark::NeedsAttention),
        crate::chat::use_prompt_about(signoff_protocol::Mode::Agent),
    );
    let (title, ending) =
        (case.content.title.clone(), if case.content.gherkin.is_empty() { "steps" } else { "feature" });
    view! {
        <button type="button" on:click=move |_| set_trashed(id, true)><Icon icon=icons::LuTrash2 />"Delete"</button>
        <button type="button" on:click=move |_| edit.set(Some(Edit::new("duplicate_test_case", json!({ "id": id }), "title folder")))><Icon icon=icons::LuCopy />"Duplicate"</button>
        <button type="button" on:click=move |_| editing.set(Some(case.clone()))><Icon icon=icons::LuPencil />"Edit"</button>
        <button type="button" on:click=move |_| download(&title, ending, &file)><Icon icon=icons::LuDownload />"Download"</button>
        <crate::transfer::ExportButton test_case=id />
        {needs_attention.then(|| view! { <button type="button" on:click=move |_| ask.run((TRANSLATE.into(), Some(Record::TestCase(id))))>"Translate the rest"</button> })}
        {match is_manual {
            true => view! { <button type="button" class="primary" on:click=move |_| command.run(format!("/start_manual_session {id}"))><Icon icon=icons::LuHand />"Start manual session"</button> }.into_any(),
            false => view! { <EnvironmentPicker /><button type="button" class="primary" on:click=move |_| run.run(json!({ "ids": [id] }))><Icon icon=icons::LuPlay />"Run"</button> }.into_any(),
        }}
    }
}

#[component]
fn Steps(test: Id, steps: Vec<String>, is_trashed: bool) -> impl IntoView {
    let command = use_command();
    let item = |(step, number): (&String, usize)| {
        let (run, (action, expected)) =
            (move |_| command.run(format!("/record_steps test={test} up_to={number}")), expected_result_in(step));
        if let Some((head, code)) = step.split_once("):").filter(|_| signoff_steps::is_untranslated(step)) {
            let code = Vec::from_iter(code.trim().lines().filter(|line| !line.starts_with("```"))).join("\n");
            return view! { <li class="untranslated"><span class="badge failed">{format!("{head})")}</span><pre>{code}</pre></li> }.into_any();
        }
        let button = view! { <button type="button" class="subtle" title="Then record more steps after this one" on:click=run>"Run to here"</button> };
        view! { <li><span>{highlighted(action, true)}</span>{expected.map(|expected| view! { <span class="below quiet">"Expected: "{expected.to_string()}</span> })}{(!is_trashed).then_some(button)}</li> }.into_any()
    };
    view! { <ol class="step-texts test-steps">{steps.iter().zip(1..).map(item).collect_view()}</ol> }.into_any()
}

fn step_definitions(definitions: Vec<(String, Result<Option<Id>, String>)>, edit: Editing) -> AnyView {
    let row = |(step, definition): (String, Result<Option<Id>, String>)| {
        let phrase = step.clone();
        let state = match definition {
            Ok(Some(id)) => view! { <a href=Record::Stored(Kind::Keyword, id).path()>"Keyword"</a> }.into_any(),
            Ok(None) => view! { <span class="quiet">"Plain step"</span> }.into_any(),
            Err(reason) => view! {
                <button type="button" class="subtle" title=reason on:click=move |_| edit.set(Some(Edit::new("create_keyword", json!({ "phrase": phrase }), "phrase steps script description")))>
                    <span class="badge failed">"Undefined"</span>"Define"
                </button>
            }.into_any(),
        };
        view! { <tr><td class="grow">{step}</td><td>{state}</td></tr> }
    };
    panel("Step definitions", view! { <table><tbody>{definitions.into_iter().map(row).collect_view()}</tbody></table> })
}
