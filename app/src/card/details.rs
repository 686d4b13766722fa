use std::collections::BTreeMap;

use imara_diff::{Algorithm, Diff, InternedInput};
use leptos::prelude::*;
use signoff_protocol::{Call, Field};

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

pub(super) fn changes(before: &[&str], after: &[&str]) -> Diff {
    let mut lines = InternedInput::default();
    lines.update_before(before.iter().copied());
    lines.update_after(after.iter().copied());
    Diff::compute(Algorithm::Myers, &lines)
}

pub fn diff(before: &str, after: &str) -> AnyView {
    let (before, after): (Vec<&str>, Vec<&str>) = (before.lines().collect(), after.lines().collect());
    let (changes, mut rest, mut lines) = (changes(&before, &after), after.iter().zip(0..).peekable(), Vec::new());
    let added = |(text, _): (&&str, u32)| view! { <ins>{text.to_string()}</ins> }.into_any();
    for (text, index) in before.iter().zip(0..) {
        if changes.is_removed(index) {
            lines.push(view! { <del>{text.to_string()}</del> }.into_any());
        } else {
            lines.extend(std::iter::from_fn(|| rest.next_if(|(_, index)| changes.is_added(*index))).map(added));
            lines.extend(rest.next().map(|_| view! { <span>{text.to_string()}</span> }.into_any()));
        }
    }
    lines.extend(rest.map(added));
    view! { <div class="diff">{lines}</div> }.into_any()
}
