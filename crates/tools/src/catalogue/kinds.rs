//! How each kind of record is shown on a card, and what it means to the others.

use anyhow::{Context, Result, anyhow, bail, ensure};
use async_trait::async_trait;
use serde_json::{Map, Value, json};
use signoff_gate::Permit;
use signoff_project::{
    Content, Defect, Folder, Keyword, Milestone, MilestoneKind, Requirement, Schedule, Suite, Table, TestFile, Workflow,
};
use signoff_protocol::{CaseFilter, Event, Field, Kind, TestCase, TestContent};
use signoff_steps::Phrase;
use signoff_store::{Draft, Records};

use super::{Managed, plain_fields};
use crate::{Workbench, some_of};

const MOST_ROWS_SHOWN: usize = 500;

macro_rules! tools {
    ($name:literal, $title:literal) => {
        const TOOLS: [(&str, &str); 3] = [
            (concat!("create_", $name), concat!("Create ", $title)),
            (concat!("update_", $name), concat!("Update ", $title)),
            (concat!("delete_", $name), concat!("Delete ", $title)),
        ];
    };
}

pub(crate) use tools;

/// Only the first of its tools is offered: moving and deleting a folder take its contents along.
impl Managed for Folder {
    tools!("folder", "folder");
}

/// Only the last of its tools is offered: a defect is the tracker's to make and to change.
impl Managed for Defect {
    tools!("defect_link", "defect link");
}

impl Managed for Workflow {
    tools!("workflow", "workflow");
}

impl Managed for TestFile {
    tools!("file", "file");

    fn fields(&self) -> Result<Vec<Field>> {
        Ok(vec![
            Field::new("name", "Name", &self.name),
            Field::new("", "Size", self.about()),
            Field::new("text", "Text", &self.text),
        ])
    }

    fn advice(&self) -> String {
        format!(" A test gives it to a page with: Upload \"{}\" to FIELD", self.name)
    }
}

fn is_named(name: &str, record: &impl Content) -> bool {
    name.to_lowercase() == record.name().to_lowercase()
}

#[async_trait]
impl Managed for Suite {
    tools!("suite", "suite");

    async fn users(&self, records: &Records<'_>) -> Result<Vec<String>> {
        records.users_of_suite(&self.name).await
    }

    async fn follow(&self, old: Option<&Self>, project: &mut Draft, permit: &Permit) -> Result<()> {
        let Some(old) = old.filter(|old| old.name != self.name) else { return Ok(()) };
        for schedule in project
            .records()
            .all::<Schedule>()
            .await?
            .into_iter()
            .filter(|schedule| is_named(&schedule.content.suite, old))
        {
            project
                .update_record(schedule.id, json!(Schedule { suite: self.name(), ..schedule.content }), permit)
                .await?;
        }
        Ok(())
    }
}

async fn bound_to(table: &Table, records: &Records<'_>) -> Result<Vec<TestCase>> {
    records.all_test_cases(&CaseFilter { data: table.name(), ..CaseFilter::default() }).await
}

#[async_trait]
impl Managed for Table {
    tools!("test_data", "test data");

    async fn complete(input: &mut Map<String, Value>, bench: &Workbench) -> Result<()> {
        let Some(Value::String(name)) = input.remove("attachment").filter(|name| name != "") else { return Ok(()) };
        let text = bench.log.entries(|entries| {
            let mut attached = entries.iter().flat_map(|entry| {
                if let Event::Prompt { attachments, .. } = &entry.event { &attachments[..] } else { &[] }
            });
            attached.rfind(|one| one.name.eq_ignore_ascii_case(&name)).map(|one| one.text.clone())
        });
        let text = text.with_context(|| format!("No file called {name} is attached to this conversation."))?;
        let table = signoff_formats::table_in(&text).map_err(|error| anyhow!("{name} cannot be used: {error}"))?;
        input.extend([("columns".into(), json!(table.columns)), ("rows".into(), json!(table.rows))]);
        Ok(())
    }

    fn fields(&self) -> Result<Vec<Field>> {
        let line = |row: &Vec<String>| {
            row.iter().map(|cell| cell.replace('\t', "→").replace('\n', "↵")).collect::<Vec<_>>().join("\t")
        };
        let rows = some_of(self.rows.iter().map(line), MOST_ROWS_SHOWN);
        Ok(vec![
            Field::new("name", "Name", &self.name),
            Field::new("", "Table", format!("{}\n{}", line(&self.columns), rows.join("\n"))),
        ])
    }

    async fn warnings(&self, old: Option<&Self>, project: &Draft) -> Result<Vec<String>> {
        let is_open = |index: usize| self.rows.iter().any(|row| !row[index].is_empty() && !row[index].contains("{{"));
        let passwords = self
            .columns
            .iter()
            .enumerate()
            .filter(|(index, name)| name.to_lowercase().contains("pass") && is_open(*index));
        let mut warnings: Vec<String> = passwords.map(|(_, name)| format!("The column {name} is stored and exported as it stands. Write a real password as {{{{secret.NAME}}}}.")).collect();
        let Some(old) = old else { return Ok(warnings) };
        let bound = bound_to(old, &project.records()).await?;
        for gone in old
            .columns
            .iter()
            .filter(|column| self.columns.iter().all(|own| own.to_lowercase() != column.to_lowercase()))
        {
            let users = bound.iter().filter(|case| crate::project::uses_column(&case.content, gone)).take(3);
            warnings.extend(
                users.map(|case| {
                    format!("\"{}\" uses the column {gone}, and would fail without it.", case.content.title)
                }),
            );
        }
        Ok(warnings)
    }

    async fn users(&self, records: &Records<'_>) -> Result<Vec<String>> {
        records.users_of_table(&self.name).await
    }

    async fn follow(&self, old: Option<&Self>, project: &mut Draft, permit: &Permit) -> Result<()> {
        let Some(old) = old.filter(|old| old.name != self.name) else { return Ok(()) };
        for case in bound_to(old, &project.records()).await? {
            project.update_test_case(case.id, TestContent { data: self.name(), ..case.content }, permit).await?;
        }
        Ok(())
    }
}

fn phrase_of(keyword: &Keyword) -> Result<Phrase> {
    Phrase::parse(&keyword.phrase).map_err(anyhow::Error::msg)
}

#[async_trait]
impl Managed for Keyword {
    tools!("keyword", "keyword");

    async fn warnings(&self, old: Option<&Self>, project: &Draft) -> Result<Vec<String>> {
        let (records, shape) = (project.records(), phrase_of(self)?.shape());
        let keywords = records.keywords().await?;
        if let Some(twin) = keywords
            .phrases
            .iter()
            .find(|other| other.shape() == shape && old.is_none_or(|old| old.phrase != other.text))
        {
            bail!("No step could tell this phrase from the keyword \"{}\".", twin.text);
        }
        if let Some((line, error)) = keywords.resolved(self.as_test()).document.unread().next() {
            bail!("Step {} of the keyword, \"{}\": {error}", line.number, line.text);
        }
        // Without its keyword, a line could be read as an everyday wording, and check less.
        if let Some(old) = old.filter(|old| phrase_of(old).is_ok_and(|old| old.shape() != shape)) {
            let users = some_of(old.users(&records).await?, 5).join(", ");
            ensure!(users.is_empty(), "The phrase is in use by {users}. Make a new keyword, and put that into them.");
        }
        let loses_a_check =
            |old: &Self| crate::project::loses_a_check(&old.as_test().content, &self.as_test().content, &keywords);
        let warnings = [
            old.is_some_and(loses_a_check).then_some(crate::project::CHANGES_A_CHECK),
            (!self.script.is_empty())
                .then_some("Its script runs in the page whenever a test or the assistant uses the keyword."),
        ];
        Ok(warnings.into_iter().flatten().map(String::from).collect())
    }

    async fn users(&self, records: &Records<'_>) -> Result<Vec<String>> {
        records.users_of_keyword(self).await
    }
}

#[async_trait]
impl Managed for Requirement {
    tools!("requirement", "requirement");

    async fn follow(&self, _: Option<&Self>, project: &mut Draft, permit: &Permit) -> Result<()> {
        for (name, kind) in [(&self.sprint, MilestoneKind::Sprint), (&self.release, MilestoneKind::Release)] {
            if !name.is_empty() && project.records().named::<Milestone>(name).await?.is_none() {
                project.create_record(Kind::Milestone, json!({ "name": name, "kind": kind }), false, permit).await?;
            }
        }
        Ok(())
    }
}

#[async_trait]
impl Managed for Milestone {
    tools!("milestone", "sprint or release");

    async fn users(&self, records: &Records<'_>) -> Result<Vec<String>> {
        let within = records
            .all::<Requirement>()
            .await?
            .into_iter()
            .filter(|one| is_named(&one.content.sprint, self) || is_named(&one.content.release, self));
        Ok(within.map(|requirement| format!("the requirement \"{}\"", requirement.name)).collect())
    }

    async fn follow(&self, old: Option<&Self>, project: &mut Draft, permit: &Permit) -> Result<()> {
        let Some(old) = old.filter(|old| old.name != self.name) else { return Ok(()) };
        for mut requirement in project.records().all::<Requirement>().await? {
            let Requirement { sprint, release, .. } = &mut requirement.content;
            if [sprint, release].into_iter().filter(|name| is_named(name, old)).map(|name| *name = self.name()).count()
                > 0
            {
                project.update_record(requirement.id, json!(requirement.content), permit).await?;
            }
        }
        Ok(())
    }
}

#[async_trait]
impl Managed for Schedule {
    tools!("schedule", "schedule");

    /// The next times are left to its page: a card must read the same whenever it is decided.
    fn fields(&self) -> Result<Vec<Field>> {
        let mut fields = plain_fields(self)?;
        fields.insert(1, Field::new("", "When", self.about()));
        Ok(fields)
    }

    async fn warnings(&self, _: Option<&Self>, project: &Draft) -> Result<Vec<String>> {
        if self.paused {
            return Ok(Vec::new());
        }
        if !self.suite.is_empty() {
            project.records().existing::<Suite>(&self.suite).await?;
        }
        if !self.environment.is_empty() {
            project.account().environment(&self.environment).await?;
        }
        if let Some(name) = self.webhook_secret().filter(|name| project.account().secrets().get(name).is_none()) {
            bail!("The webhook cannot be used, because {}.", signoff_runner::missing_secrets_in_words([&name]));
        }
        if self.webhook_secret().is_none() && !self.webhook.is_empty() {
            project.account().require_address(&self.webhook).await?;
        }
        Ok(vec!["Its runs will start by themselves, with no card.".into()])
    }
}
