//! What creating and updating a test case have in common: its fields, their limits, and how a card shows them.

use std::borrow::Cow;
use std::collections::HashSet;

use anyhow::{Result, ensure};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize};
use signoff_project::{Keywords, Test, feature_content, tidy_path};
use signoff_protocol::{Field, Id, Mark, Priority, TestCase, TestContent, TestObject};
use signoff_steps::{Document, Locator, Step};

use crate::{counted, some_of};

const LONGEST_TITLE: usize = 200;
const MOST_LISTED: usize = 200;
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
pub(super) fn printed(steps: &[String], keywords: &Keywords) -> Vec<String> {
    let document = keywords.read(&steps.join("\n"));
    if document.unread().next().is_some() || document.title.is_some() {
        return document.title.into_iter().chain(document.lines.into_iter().map(|line| line.text)).collect();
    }
    document.steps().map(|(_, step)| step.to_string()).collect()
}

/// Tidies the content, or says what is wrong with it.
pub(super) fn checked(mut content: TestContent, keywords: &Keywords) -> Result<TestContent> {
    if !content.gherkin.is_empty() {
        ensure!(content.steps.is_empty(), "A feature has no steps of its own. Change its Gherkin.");
        ensure!(content.gherkin.len() <= LARGEST_CONTENT, "A feature is at most 500 KB.");
        content = feature_content(&content.gherkin.clone(), content)
            .map_err(|error| anyhow::anyhow!("The feature cannot be used: {error}."))?;
    }
    content.path = tidy_path(&content.path)?;
    content.title = content.title.split_whitespace().collect::<Vec<_>>().join(" ");
    content.steps = printed(&content.steps, keywords);
    content.areas.retain(|area| !area.trim().is_empty());
    ensure!(
        (1..=LONGEST_TITLE).contains(&content.title.chars().count()),
        "A title has from 1 to {LONGEST_TITLE} characters."
    );
    ensure!(
        (1..=MOST_STEPS).contains(&content.steps.len()) || !content.gherkin.is_empty(),
        "A test case has from 1 to {MOST_STEPS} steps."
    );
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

pub(super) fn fields(content: &TestContent) -> Vec<Field> {
    let all = [("Title", content.title.clone())]
        .into_iter()
        .chain(content.facts())
        .chain([("Steps", content.steps.join("\n")), ("Gherkin", content.gherkin.clone())]);
    all.map(|(label, value)| Field::new(&label.to_lowercase().replace(' ', "_"), label, value)).collect()
}

pub(crate) fn titles_of(cases: &[TestCase]) -> String {
    if let [only] = cases { format!("\"{}\"", only.content.title) } else { counted(cases.len(), "test case") }
}

pub(crate) fn cases_field(cases: &[TestCase]) -> Field {
    Field::new(
        "",
        "Test cases",
        some_of(cases.iter().map(|case| format!("{}. {}", case.id, case.content.title)), MOST_LISTED).join("\n"),
    )
}

/// For many, one pair that changes if any of them does.
pub(crate) fn versions_of(cases: &[TestCase]) -> Vec<(Id, i64)> {
    let each = cases.iter().map(|case| (case.id, case.version));
    if cases.len() <= MOST_LISTED {
        each.collect()
    } else {
        vec![each.fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1))]
    }
}

pub(super) fn has_unread_lines(content: &TestContent, keywords: &Keywords) -> bool {
    keywords.read(&content.steps.join("\n")).unread().next().is_some()
}

/// A feature's steps that are neither steps nor keywords, each once.
pub(super) fn undefined_steps(content: &TestContent, keywords: &Keywords) -> Vec<String> {
    let scenarios = signoff_project::scenarios_of(&Test::stored(content.clone())).into_iter().flatten();
    let documents: Vec<Document> = scenarios.map(|scenario| keywords.resolved(scenario).document).collect();
    let (mut lines, mut texts) = (HashSet::new(), HashSet::new());
    let unread = documents
        .iter()
        .flat_map(Document::unread)
        .filter(|(line, _)| lines.insert(line.number) && texts.insert(&line.text));
    unread.map(|(line, _)| line.text.clone()).collect()
}

pub(super) fn warnings(content: &TestContent, keywords: &Keywords) -> Vec<String> {
    if !content.gherkin.is_empty() {
        let undefined = some_of(undefined_steps(content, keywords).iter().map(|step| format!("\"{step}\"")), 10);
        return Vec::from_iter(
            (!undefined.is_empty()).then(|| format!("A run fails until a keyword defines {}.", undefined.join(", "))),
        );
    }
    let document = keywords.read(&content.steps.join("\n"));
    let unread: Vec<String> = document.unread().map(|(line, _)| line.number.to_string()).collect();
    let lines = format!("{} of it ({})", counted(unread.len(), "line"), unread.join(", "));
    match (content.marks.contains(&Mark::Manual), unread.is_empty()) {
        (true, true) => return Vec::new(),
        (true, false) => {
            return vec![format!(
                "This is a manual test: Signoff cannot run {lines}. A run skips it, and a manual session walks through it."
            )];
        }
        (false, false) => {
            return vec![format!(
                "Signoff cannot run {lines}, so a run would fail. Mend that, or mark the test as manual."
            )];
        }
        (false, true) => {}
    }
    let has = |wanted: fn(&Step) -> bool| document.steps().any(|(_, step)| wanted(step));
    let unchecked = (!has(|step| step.is_check() || matches!(step, Step::Keyword { .. })))
        .then_some("It has no check, so it can pass on a page that does the wrong thing.");
    let unopened = (!has(|step| step.runs_others() || matches!(step, Step::Open(_) | Step::AsRole(_))))
        .then_some("It opens no page, so a run would fail.");
    unchecked.into_iter().chain(unopened).map(String::from).collect()
}
