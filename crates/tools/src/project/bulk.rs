//! Changing many test cases at once, moving them, and copying one.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{Permit, WriteTool};
use signoff_project::tidy_path;
use signoff_protocol::{Field, Id, Outcome, Preview, Record, TestCase, TestContent};
use signoff_store::{Draft, Records};

use super::content::{PriorityInput, cases_field, checked, fields, titles_of, versions_of};
use crate::catalogue::changes;
use crate::{Workbench, counted, declare};

const MOST_AT_ONCE: usize = 1000;

/// Change many test cases on one card: all of `ids` in the same way, and each of `each` in its own.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct UpdateTestCases {
    ids: Option<Vec<Id>>,
    priority: Option<PriorityInput>,
    add_areas: Option<Vec<String>>,
    remove_areas: Option<Vec<String>>,
    base_url: Option<String>,
    each: Option<Vec<OwnChange>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OwnChange {
    id: Id,
    description: Option<String>,
    precondition: Option<String>,
    priority: Option<PriorityInput>,
    areas: Option<Vec<String>>,
}

declare!(UpdateTestCases, "update_test_cases", "Update test cases", Write);

impl UpdateTestCases {
    /// Those that would change, each with what it would be.
    async fn changed(&self, records: &Records<'_>) -> Result<Vec<(TestCase, TestContent)>> {
        let own: HashMap<Id, &OwnChange> = self.each.iter().flatten().map(|change| (change.id, change)).collect();
        let ids: Vec<Id> =
            self.ids.iter().flatten().copied().chain(self.each.iter().flatten().map(|change| change.id)).collect();
        ensure!(ids.len() <= MOST_AT_ONCE, "At most {MOST_AT_ONCE} test cases can be changed at once.");
        let (keywords, mut changed) = (records.keywords().await?, Vec::new());
        let is_among = |areas: &[String], area: &String| {
            areas.iter().any(|other| other.trim().to_lowercase() == area.trim().to_lowercase())
        };
        for case in records.test_cases(&ids).await? {
            let mut new = case.content.clone();
            if self.ids.iter().flatten().any(|id| *id == case.id) {
                new.areas.retain(|area| !is_among(self.remove_areas.as_deref().unwrap_or_default(), area));
                new.areas.extend(
                    self.add_areas.iter().flatten().filter(|area| !is_among(&case.content.areas, area)).cloned(),
                );
                (new.priority, new.base_url) = (
                    self.priority.map_or(new.priority, |priority| priority.0),
                    self.base_url.clone().unwrap_or(new.base_url),
                );
            }
            if let Some(own) = own.get(&case.id) {
                (new.description, new.precondition) = (
                    own.description.clone().unwrap_or(new.description),
                    own.precondition.clone().unwrap_or(new.precondition),
                );
                (new.priority, new.areas) =
                    (own.priority.map_or(new.priority, |priority| priority.0), own.areas.clone().unwrap_or(new.areas));
            }
            // Their steps stay as they are written, since nobody has asked for those to change.
            let new = TestContent { steps: new.steps.clone(), ..checked(new, &keywords)? };
            changed.extend((new != case.content).then_some((case, new)));
        }
        ensure!(!changed.is_empty(), "Nothing would change.");
        Ok(changed)
    }
}

#[async_trait]
impl WriteTool<Workbench> for UpdateTestCases {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let (cases, contents): (Vec<TestCase>, Vec<TestContent>) =
            self.changed(&project.records()).await?.into_iter().unzip();
        let field = |(case, new): (&TestCase, &TestContent)| {
            let changed = changes(fields(new), fields(&case.content));
            let side = |read: fn(&Field) -> &str| {
                changed
                    .iter()
                    .filter(|field| !read(field).is_empty())
                    .map(|field| format!("{}: {}", field.label, read(field)))
                    .collect::<Vec<_>>()
                    .join("\n")
            };
            Field {
                before: Some(side(|field| field.before.as_deref().unwrap_or_default())),
                ..Field::new("", &case.content.title, side(|field| &field.value))
            }
        };
        Ok(Preview {
            summary: titles_of(&cases),
            fields: cases.iter().zip(&contents).map(field).collect(),
            versions: versions_of(&cases),
            ..Preview::default()
        })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let changed = self.changed(&project.records()).await?;
        let summary = format!("Updated {}.", counted(changed.len(), "test case"));
        for (case, new) in changed {
            project.update_test_case(case.id, new, permit).await?;
        }
        Ok(Outcome::done(summary))
    }
}

/// Move one or more test cases to a folder, which is created if it is new.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MoveTestCases {
    ids: Vec<Id>,
    /// Such as Checkout/Coupons, or / for the top.
    folder: String,
}

declare!(MoveTestCases, "move_test_cases", "Move test cases", Write);

impl MoveTestCases {
    async fn moving(&self, project: &Draft) -> Result<(String, Vec<TestCase>)> {
        let (path, mut cases) = (tidy_path(&self.folder)?, project.records().test_cases(&self.ids).await?);
        cases.retain(|case| case.content.path != path);
        ensure!(!cases.is_empty(), "They are in that folder already.");
        Ok((path, cases))
    }
}

pub(super) fn folder_label(path: &str) -> &str {
    if path.is_empty() { "the top" } else { path }
}

#[async_trait]
impl WriteTool<Workbench> for MoveTestCases {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let (path, cases) = self.moving(project).await?;
        let fields = vec![Field::new("folder", "To", folder_label(&path)), cases_field(&cases)];
        Ok(Preview {
            summary: format!("{} to {}", titles_of(&cases), folder_label(&path)),
            fields,
            versions: versions_of(&cases),
            ..Preview::default()
        })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let (path, cases) = self.moving(project).await?;
        let summary = format!("Moved {} to {}.", titles_of(&cases), folder_label(&path));
        for case in cases {
            project.update_test_case(case.id, TestContent { path: path.clone(), ..case.content }, permit).await?;
        }
        Ok(Outcome::done(summary))
    }
}

/// Copy a test case. The copy is in no suite.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DuplicateTestCase {
    id: Id,
    /// For the copy.
    title: Option<String>,
    folder: Option<String>,
}

declare!(DuplicateTestCase, "duplicate_test_case", "Duplicate test case", Write);

/// `Run the test` goes by titles, so a copy gets one of its own.
pub(super) async fn copy_of(
    original: TestContent,
    title: Option<String>,
    records: &Records<'_>,
) -> Result<TestContent> {
    let stem = &original.title[..original.title.floor_char_boundary(180)];
    let mut free = title.clone().unwrap_or(format!("{stem} (copy)"));
    for number in 2.. {
        if title.is_some() || records.test_cases_titled(&free).await?.is_empty() {
            break;
        }
        free = format!("{stem} (copy {number})");
    }
    let names_it = |line: &&str| {
        line.split_once(':')
            .is_some_and(|(lead, name)| !lead.trim_start().starts_with(['#', '@']) && name.trim() == original.title)
    };
    let gherkin = original.gherkin.lines().find(names_it).map(|line| {
        original.gherkin.replacen(line, &format!("{}: {free}", line.split(':').next().unwrap_or_default()), 1)
    });
    Ok(TestContent { title: free, gherkin: gherkin.unwrap_or(original.gherkin.clone()), ..original })
}

impl DuplicateTestCase {
    async fn copy(&self, records: &Records<'_>) -> Result<TestContent> {
        let copy = copy_of(records.test_case(self.id).await?.content, self.title.clone(), records).await?;
        checked(
            TestContent { path: self.folder.clone().unwrap_or(copy.path.clone()), ..copy },
            &records.keywords().await?,
        )
    }
}

#[async_trait]
impl WriteTool<Workbench> for DuplicateTestCase {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let copy = self.copy(&project.records()).await?;
        let fields = fields(&copy).into_iter().filter(|field| !field.value.is_empty()).collect();
        Ok(Preview { summary: format!("Test case {} as \"{}\"", self.id, copy.title), fields, ..Preview::default() })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let copy = self.copy(&project.records()).await?;
        let (title, id) = (copy.title.clone(), project.create_test_case(copy, permit).await?);
        Ok(Outcome::done(format!("Saved \"{title}\" as test case {id}.")).with_link("Open test", Record::TestCase(id)))
    }
}
