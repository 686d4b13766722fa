use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use serde_json::json;
use signoff_protocol::api::Act;
use signoff_protocol::{Mark, Priority, TestCase, TestContent};

use crate::api::Submission;
use crate::ui::{ErrorText, Modal, StepsField};

/// With no `case`, it makes one in `folder`.
#[component]
pub fn Editor(
    case: Option<TestCase>,
    #[prop(optional)] folder: String,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let known = case.as_ref().map(|case| (case.id, case.version));
    let TestContent {
        title,
        reference: _,
        description,
        priority,
        precondition,
        areas,
        marks,
        base_url,
        steps,
        path,
        gherkin,
        data: _,
    } = case.map_or(TestContent { path: folder, ..TestContent::default() }, |case| case.content);
    let (marks, is_a_feature) =
        (Mark::ALL.map(|mark| (mark, RwSignal::new(marks.contains(&mark)))), !gherkin.is_empty());
    let [title, folder, priority, base_url, areas, description, precondition, steps] = [
        title,
        path,
        priority.label().into(),
        base_url,
        areas.join(", "),
        description,
        precondition,
        steps.join("\n") + &gherkin,
    ]
    .map(RwSignal::new);
    let submission = Submission::default();
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let mut input = untrack(|| {
            json!({
                "title": title.get(), "folder": folder.get(), "priority": priority.get(),
                "base_url": base_url.get().trim(), "description": description.get(), "precondition": precondition.get(),
                "areas": areas.get().split(',').map(str::trim).collect::<Vec<_>>(),
                "marks": marks.iter().filter(|(_, is_set)| is_set.get()).map(|(mark, _)| mark).collect::<Vec<_>>(),
            })
        });
        if is_a_feature {
            input["gherkin"] = steps.get_untracked().into()
        } else {
            input["steps"] = json!([steps.get_untracked()])
        }
        known.into_iter().for_each(|(id, version)| (input["id"], input["version"]) = (id.into(), version.into()));
        submission.send(
            Act { tool: if known.is_some() { "update_test_case" } else { "create_test_case" }.into(), input },
            move |_| on_close.run(()),
        );
    };
    view! {
        <Modal title=if known.is_some() { "Edit test case" } else { "New test case" } on_close wide=true>
            <form on:submit=submit>
                {match is_a_feature {
                    true => view! { <label>"Gherkin"<textarea class="mono" rows="16" spellcheck="false" required bind:value=steps></textarea></label> }.into_any(),
                    false => view! { <label>"Title"<input required bind:value=title /></label><StepsField text=steps /> }.into_any(),
                }}
                <div class="pair">
                    <label>"Folder"<input placeholder="Checkout/Coupons" bind:value=folder /></label>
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
