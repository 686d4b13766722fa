//! The test cases of suites and of requirements.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use signoff_gate::{Permit, WriteTool};
use signoff_project::{Content, Requirement, Suite};
use signoff_protocol::{CaseFilter, DEFAULT_SUITE, Field, Id, Kind, Outcome, Preview, Record, TestCase};
use signoff_store::Draft;

use crate::project::{cases_field, titles_of};
use crate::{Workbench, counted, declare};

fn new_suite(name: &str) -> Result<Suite> {
    Suite { name: name.into(), ..Suite::default() }.checked()
}

/// How a card names the suite. Every project has the default one, whether or not it has been stored yet.
pub(crate) async fn suite_label(project: &Draft, name: &str) -> Result<String> {
    let name = new_suite(name)?.name;
    Ok(match project.records().named::<Suite>(&name).await? {
        Some(suite) => suite.name,
        None if name == DEFAULT_SUITE => name,
        None => format!("{name} (new)"),
    })
}

/// Makes the suite if it is new. Returns its id and its name.
pub(crate) async fn put_into_suite(
    project: &mut Draft,
    name: &str,
    cases: &[Id],
    permit: &Permit,
) -> Result<(Id, String)> {
    let new = new_suite(name)?;
    let (id, name) = match project.records().named::<Suite>(&new.name).await? {
        Some(suite) => (suite.id, suite.name),
        None => (project.create_record(Kind::Suite, json!(new), false, permit).await?, new.name),
    };
    project.link(id, cases, permit).await.map(|()| (id, name))
}

/// Those of `ids` that are linked to the record, or those that are not.
async fn among(project: &Draft, record: Option<Id>, ids: &[Id], are_linked: bool) -> Result<Vec<TestCase>> {
    let records = project.records();
    let linked: HashSet<Id> =
        records.positions(record.unwrap_or(0), ids).await?.into_iter().map(|(id, _)| id).collect();
    let mut cases = records.test_cases(ids).await?;
    cases.retain(|case| linked.contains(&case.id) == are_linked);
    ensure!(
        !cases.is_empty(),
        if are_linked {
            "It has none of those test cases."
        } else {
            "It has those test cases already, or none was given."
        }
    );
    Ok(cases)
}

fn linking(cases: &[TestCase], word: &str, record: Field) -> Preview {
    Preview {
        summary: format!("{} {word} {}", titles_of(cases), record.value),
        fields: vec![record, cases_field(cases)],
        ..Preview::default()
    }
}

/// Add test cases to the end of a suite, which is created if it is new.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct AddToSuite {
    /// Its name.
    suite: String,
    test_cases: Vec<Id>,
}

declare!(AddToSuite, "add_to_suite", "Add to suite", Write);

#[async_trait]
impl WriteTool<Workbench> for AddToSuite {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let suite = project.records().named::<Suite>(&self.suite).await?.map(|suite| suite.id);
        Ok(linking(
            &among(project, suite, &self.test_cases, false).await?,
            "into",
            Field::new("suite", "Suite", suite_label(project, &self.suite).await?),
        ))
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let (id, name) = put_into_suite(project, &self.suite, &self.test_cases, permit).await?;
        Ok(Outcome::done(format!("Put {} into {name}.", counted(self.test_cases.len(), "test case")))
            .with_link("Open suite", Record::Stored(Kind::Suite, id)))
    }
}

/// Declares a tool that links or unlinks test cases and a record that exists.
macro_rules! link_tool {
    ($(#[$doc:meta])* $tool:ident($name:literal, $title:literal), $(#[$note:meta])* $field:ident: $kind:ty, $change:ident, $are_linked:literal, $word:literal, $verb:literal) => {
        $(#[$doc])*
        #[derive(Serialize, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $tool {
            $(#[$note])*
            $field: String,
            test_cases: Vec<Id>,
        }

        declare!($tool, $name, $title, Write);

        #[async_trait]
        impl WriteTool<Workbench> for $tool {
            async fn preview(&self, project: &Draft) -> Result<Preview> {
                let record = project.records().existing::<$kind>(&self.$field).await?;
                let field = Field::new(stringify!($field), &signoff_protocol::label_for(stringify!($field)), record.name);
                Ok(linking(&among(project, Some(record.id), &self.test_cases, $are_linked).await?, $word, field))
            }

            async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
                let record = project.records().existing::<$kind>(&self.$field).await?;
                project.$change(record.id, &self.test_cases, permit).await?;
                let summary = format!("{} {} {} {}.", $verb, counted(self.test_cases.len(), "test case"), $word, record.name);
                Ok(Outcome::done(summary).with_link("Open", Record::Stored(record.kind, record.id)))
            }
        }
    };
}

link_tool! {
    /// Take test cases out of a suite. They stay in the project.
    RemoveFromSuite("remove_from_suite", "Remove from suite"),
    /// Its name.
    suite: Suite, unlink, true, "out of", "Took"
}

link_tool! {
    /// Say that test cases cover a requirement.
    LinkRequirement("link_requirement", "Link to requirement"),
    /// Its key, or its title if it has none.
    requirement: Requirement, link, false, "to", "Linked"
}

link_tool! {
    /// Say that test cases no longer cover a requirement.
    UnlinkRequirement("unlink_requirement", "Unlink from requirement"),
    /// Its key, or its title if it has none.
    requirement: Requirement, unlink, true, "from", "Unlinked"
}

/// Put some of a suite's test cases into another order. They swap places among themselves, and the rest stay.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct OrderSuite {
    /// Its name.
    suite: String,
    /// In the order wanted.
    test_cases: Vec<Id>,
}

declare!(OrderSuite, "order_suite", "Order suite", Write);

#[async_trait]
impl WriteTool<Workbench> for OrderSuite {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let records = project.records();
        let suite = records.existing::<Suite>(&self.suite).await?;
        let mut now = records.positions(suite.id, &self.test_cases).await?;
        ensure!(now.len() == self.test_cases.len(), "Give test cases that are in the suite, each once.");
        now.sort_by_key(|(_, position)| *position);
        let now: Vec<Id> = now.into_iter().map(|(id, _)| id).collect();
        ensure!(now != self.test_cases, "They are in that order already.");
        let order = Field {
            before: Some(cases_field(&records.test_cases(&now).await?).value),
            ..cases_field(&records.test_cases(&self.test_cases).await?)
        };
        Ok(Preview { summary: format!("\"{}\"", suite.name), fields: vec![order], ..Preview::default() })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let suite = project.records().existing::<Suite>(&self.suite).await?;
        project.reorder(suite.id, &self.test_cases, permit).await?;
        Ok(Outcome::done(format!("Changed the order of {}.", suite.name))
            .with_link("Open suite", Record::Stored(Kind::Suite, suite.id)))
    }
}

/// Make a second suite of the same test cases.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DuplicateSuite {
    /// Its name.
    suite: String,
    /// For the copy.
    name: Option<String>,
}

declare!(DuplicateSuite, "duplicate_suite", "Duplicate suite", Write);

impl DuplicateSuite {
    async fn copy(&self, project: &Draft) -> Result<(Suite, Vec<Id>)> {
        let records = project.records();
        let original = records.existing::<Suite>(&self.suite).await?;
        let copy = Suite { name: self.name.clone().unwrap_or(format!("{} (copy)", original.name)), ..original.content }
            .checked()?;
        records.ensure_the_name_is_free(Kind::Suite, &copy.name, None).await?;
        Ok((copy, records.test_case_ids(&CaseFilter { linked_to: Some(original.id), ..CaseFilter::default() }).await?))
    }
}

#[async_trait]
impl WriteTool<Workbench> for DuplicateSuite {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let (copy, cases) = self.copy(project).await?;
        let fields =
            vec![Field::new("name", "Name", &copy.name), cases_field(&project.records().test_cases(&cases).await?)];
        Ok(Preview { summary: format!("\"{}\" as \"{}\"", self.suite, copy.name), fields, ..Preview::default() })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let (copy, cases) = self.copy(project).await?;
        let id = project.create_record(Kind::Suite, json!(copy), true, permit).await?;
        project.link(id, &cases, permit).await?;
        Ok(Outcome::done(format!("Created the suite \"{}\".", copy.name))
            .with_link("Open suite", Record::Stored(Kind::Suite, id)))
    }
}
