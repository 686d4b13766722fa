use std::collections::BTreeMap;

use leptos::prelude::*;
use signoff_protocol::{Call, Field};
use similar::{ChangeTag, TextDiff};

use crate::ui::{CodeBlock, StepTexts};

/// Every field that a call writes, with the person's `edits` in place.
#[component]
pub fn Fields(call: Call, edits: BTreeMap<String, String>) -> impl IntoView {
    let mut fields = call.preview.map(|preview| preview.fields).unwrap_or_default();
    for (key, text) in &edits {
        match fields.iter_mut().find(|field| field.key == *key) {
            Some(field) => field.value.clone_from(text),
            None => fields.push(Field::new(key, &signoff_protocol::label_for(key), text)),
        }
    }
    let field = |Field { key, label, value, before }: Field| {
        let remark = if edits.contains_key(&key) {
            Some("edited by you")
        } else {
            call.guessed.contains(&key).then_some("filled in by the assistant")
        };
        let content = match before {
            Some(before) => diff(&before, &value),
            None if label == "Steps" => {
                view! { <StepTexts steps=value.lines().map(String::from).collect() /> }.into_any()
            }
            None if label == "Table" => table(&value),
            None if ["Gherkin", "Script"].contains(&&*label) => {
                view! { <CodeBlock code=value language="code".into() read_only=true /> }.into_any()
            }
            None => view! { <span class="value">{value}</span> }.into_any(),
        };
        view! { <dt>{label}</dt><dd>{content}{remark.map(|remark| view! { <span class="tag">{remark}</span> })}</dd> }
    };
    view! { <dl class="fields">{fields.into_iter().map(field).collect_view()}</dl> }.into_any()
}

/// Its cells are parted by tabs, and its first line is the header.
fn table(text: &str) -> AnyView {
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let header = lines.next().into_iter().flatten().map(|cell| view! { <th>{cell}</th> }).collect_view();
    let rows = lines
        .map(|cells| view! { <tr>{cells.map(|cell| view! { <td>{cell}</td> }).collect_view()}</tr> })
        .collect_view();
    view! { <div class="data-preview" tabindex="0"><table aria-label="Table"><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table></div> }.into_any()
}

pub fn diff(before: &str, after: &str) -> AnyView {
    let (before, after): (Vec<&str>, Vec<&str>) = (before.lines().collect(), after.lines().collect());
    let lines = TextDiff::from_slices(&before, &after)
        .iter_all_changes()
        .map(|change| (change.tag(), change.value().to_string()))
        .collect::<Vec<_>>();
    let line = |(tag, text): (ChangeTag, String)| match tag {
        ChangeTag::Delete => view! { <del>{text}</del> }.into_any(),
        ChangeTag::Insert => view! { <ins>{text}</ins> }.into_any(),
        ChangeTag::Equal => view! { <span>{text}</span> }.into_any(),
    };
    view! { <div class="diff">{lines.into_iter().map(line).collect_view()}</div> }.into_any()
}
