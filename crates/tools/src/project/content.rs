//! What creating and updating a test case have in common: its fields, their limits, and how a card shows them.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize};
use signoff_protocol::{Field, Mark, Priority, TestContent, TestObject};
use signoff_steps::{Document, Locator, Step};

use crate::counted;

const LONGEST_TITLE: usize = 200;
const MOST_STEPS: usize = 1000;
const LARGEST_CONTENT: usize = 500_000;

/// A priority in any letter case.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct PriorityInput(pub Priority);

impl<'de> Deserialize<'de> for PriorityInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}

impl JsonSchema for PriorityInput {
    fn schema_name() -> Cow<'static, str> {
        "Priority".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": Priority::ALL })
    }
}

/// One tool takes steps as a text and another as a list, and models mix the two up.
pub(crate) fn text_or_lines<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    serde_json::Value::deserialize(deserializer).map(|steps| signoff_protocol::input_as_text(&steps))
}

/// Steps in their printed form. A manual test, of which some line is not a step, stays word for word.
pub(super) fn printed(steps: &[String]) -> Vec<String> {
    let document = Document::parse(&steps.join("\n"));
    if document.unread().next().is_some() || document.title.is_some() {
        return document.title.into_iter().chain(document.lines.into_iter().map(|line| line.text)).collect();
    }
    document.steps().map(|(_, step)| step.to_string()).collect()
}

/// Tidies the content, or says what is wrong with it.
pub(super) fn checked(mut content: TestContent) -> Result<TestContent> {
    content.title = content.title.split_whitespace().collect::<Vec<_>>().join(" ");
    content.steps = printed(&content.steps);
    content.areas.retain(|area| !area.trim().is_empty());
    ensure!(
        (1..=LONGEST_TITLE).contains(&content.title.chars().count()),
        "A title has from 1 to {LONGEST_TITLE} characters."
    );
    ensure!((1..=MOST_STEPS).contains(&content.steps.len()), "A test case has from 1 to {MOST_STEPS} steps.");
    ensure!(serde_json::to_string(&content)?.len() <= LARGEST_CONTENT, "A test case is at most 500 KB.");
    let is_site = content.base_url.is_empty() || signoff_project::origin_of(&content.base_url).is_some();
    ensure!(is_site, "The base URL must be a full address, such as https://shop.example.com.");
    for (_, step) in Document::parse(&content.steps.join("\n")).steps() {
        let has_a_ref =
            step.targets().iter().any(|target| target.chain().any(|part| matches!(part.locator, Locator::Ref(_))));
        ensure!(!has_a_ref, "\"{step}\" has a ref, which means nothing on the next run. Name the element instead.");
    }
    Ok(content)
}

pub(super) fn marks(names: &[String]) -> Result<Vec<Mark>> {
    let marks: Result<std::collections::BTreeSet<Mark>, String> = names.iter().map(|name| name.parse()).collect();
    Ok(marks.map_err(|error| anyhow::anyhow!("{error}."))?.into_iter().collect())
}

/// The objects of the targets that the steps still have, after any edit on the card.
pub(super) fn objects_in_use(objects: &Option<Vec<TestObject>>, content: &TestContent) -> Vec<TestObject> {
    objects
        .iter()
        .flatten()
        .filter(|object| content.steps.iter().any(|step| step.contains(&object.target)))
        .cloned()
        .collect()
}

pub(super) fn objects_field(objects: &[TestObject]) -> Field {
    let lines: Vec<String> = objects.iter().map(|object| format!("{} on {}", object.target, object.page)).collect();
    Field::new("", "Objects", lines.join("\n"))
}

pub(super) fn fields(content: &TestContent, suite: &str) -> Vec<Field> {
    vec![
        Field::new("title", "Title", &content.title),
        Field::new("suite", "Suite", suite),
        Field::new("priority", "Priority", content.priority.label()),
        Field::new("description", "Description", &content.description),
        Field::new("precondition", "Precondition", &content.precondition),
        Field::new("areas", "Areas", content.areas.join(", ")),
        Field::new("marks", "Marks", content.marks.iter().map(|mark| mark.label()).collect::<Vec<_>>().join(", ")),
        Field::new("base_url", "Base URL", &content.base_url),
        Field::new("steps", "Steps", content.steps.join("\n")),
    ]
}

pub(super) fn warnings(content: &TestContent) -> Vec<String> {
    let document = Document::parse(&content.steps.join("\n"));
    let unread: Vec<String> = document.unread().map(|(line, _)| line.number.to_string()).collect();
    if !unread.is_empty() {
        let lines = counted(unread.len(), "line");
        return vec![format!(
            "This is a manual test: Signoff cannot run {lines} of it ({}), so a run would fail.",
            unread.join(", ")
        )];
    }
    let has = |wanted: fn(&Step) -> bool| document.steps().any(|(_, step)| wanted(step));
    let unchecked =
        (!has(Step::is_check)).then_some("It has no check, so it can pass on a page that does the wrong thing.");
    let unopened = (!has(|step| matches!(step, Step::Open(_) | Step::RunTest { .. } | Step::AsRole(_))))
        .then_some("It opens no page, so a run would fail.");
    unchecked.into_iter().chain(unopened).map(String::from).collect()
}
