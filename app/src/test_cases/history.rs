use leptos::prelude::*;
use serde_json::json;
use signoff_protocol::{Id, TestContent, Version};

use crate::api;
use crate::card::diff;
use crate::ui::{date_time, panel};

fn as_text(content: &TestContent) -> String {
    let facts = content
        .facts()
        .into_iter()
        .filter(|(_, value)| !value.is_empty())
        .map(|(label, value)| format!("{label}: {value}\n"));
    format!("# {}\n{}{}{}", content.title, facts.collect::<String>(), content.steps.join("\n"), content.gherkin)
}

/// Restoring makes a new version, so it can be taken back in the same way.
fn restore(id: Id, content: &TestContent) {
    let mut input = json!(content);
    input["folder"] = input.as_object_mut().and_then(|fields| fields.remove("path")).into();
    input["id"] = id.into();
    api::act("update_test_case", input);
}

/// The newest first.
pub fn history(id: Id, versions: Vec<Version>) -> AnyView {
    let item = |(index, Version { version, content, saved_at, saved_by }): (usize, &Version)| {
        let (before, own) =
            (versions.get(index + 1).map(|before| as_text(&before.content)).unwrap_or_default(), content.clone());
        view! {
            <details>
                <summary>{format!("Version {version}")}" "<span class="quiet">{format!("{saved_by}, {}", date_time(*saved_at))}</span></summary>
                {diff(&before, &as_text(content))}
                {(index > 0).then(|| view! { <button type="button" on:click=move |_| restore(id, &own)>{format!("Restore version {version}")}</button> })}
            </details>
        }
    };
    panel("History", view! { <div class="stack history">{versions.iter().enumerate().map(item).collect_view()}</div> })
}
