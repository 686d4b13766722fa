use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use serde_json::json;
use signoff_protocol::api::Act;
use signoff_protocol::{Mark, Priority, TestCase, TestContent};
use signoff_steps::Document;

use crate::api::Submission;
use crate::ui::{ErrorText, Modal};

#[component]
pub fn Editor(case: TestCase, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let TestContent { title, description, priority, precondition, areas, marks, base_url, steps } = case.content;
    let marks = Mark::ALL.map(|mark| (mark, RwSignal::new(marks.contains(&mark))));
    let [title, suite, priority, base_url, areas, description, precondition, steps] = [
        title,
        case.suite.name,
        priority.label().into(),
        base_url,
        areas.join(", "),
        description,
        precondition,
        steps.join("\n"),
    ]
    .map(RwSignal::new);
    let submission = Submission::default();
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let input = untrack(|| {
            json!({
                "id": case.id, "version": case.version, "title": title.get(), "suite": suite.get(), "priority": priority.get(),
                "base_url": base_url.get().trim(), "description": description.get(), "precondition": precondition.get(),
                "areas": areas.get().split(',').map(str::trim).collect::<Vec<_>>(), "steps": [steps.get()],
                "marks": marks.iter().filter(|(_, is_set)| is_set.get()).map(|(mark, _)| mark).collect::<Vec<_>>(),
            })
        });
        submission.send(Act { tool: "update_test_case".into(), input }, move |_| on_close.run(()));
    };
    let unread = move || {
        let document = Document::parse(&steps.read());
        document
            .unread()
            .take(5)
            .map(|(line, error)| view! { <p class="warning">{format!("Line {}: {error}", line.number)}</p> })
            .collect_view()
    };
    view! {
        <Modal title="Edit test case" on_close wide=true>
            <form on:submit=submit>
                <label>"Title"<input required bind:value=title /></label>
                <label>"Steps"<textarea class="mono" rows="10" spellcheck="false" bind:value=steps></textarea></label>
                {unread}
                <div class="pair">
                    <label>"Suite"<input required bind:value=suite /></label>
                    <label>"Priority"<select bind:value=priority>{Priority::ALL.map(|one| view! { <option>{one.label()}</option> })}</select></label>
                    <label>"Base URL"<input bind:value=base_url /></label>
                    <label>"Areas"<input placeholder="Checkout, Login" bind:value=areas /></label>
                    <label>"Description"<textarea rows="2" bind:value=description></textarea></label>
                    <label>"Precondition"<textarea rows="2" bind:value=precondition></textarea></label>
                </div>
                <div class="buttons" role="group" aria-label="Marks">
                    {marks.map(|(mark, is_set)| view! { <label class="inline"><input type="checkbox" bind:checked=is_set />{mark.label()}</label> })}
                </div>
                <ErrorText error=submission.error />
                <footer><button class="primary" disabled=submission.is_busy>"Save"</button></footer>
            </form>
        </Modal>
    }
}
