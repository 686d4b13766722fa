//! `import_project`: brings the project into line with a snapshot. It deletes nothing.

use std::collections::HashMap;

use anyhow::{Context, Result};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use signoff_gate::{Permit, WriteTool};
use signoff_project::{Linked, Snapshot};
use signoff_protocol::{
    Environment, Field, Id, Kind, Outcome, Preview, TestCase, TestContent, TestObject, input_as_text,
};
use signoff_store::Draft;

use super::content::{fields, versions_of};
use crate::catalogue::changes;
use crate::{Workbench, counted, declare, some_of};

const MOST_LISTED: usize = 100;
const MOST_DIFFS: usize = 20;

/// Add and update what an imported folder holds.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportProject {
    /// The key that the files were given when they were sent.
    files: String,
}

declare!(ImportProject, "import_project", "Import", Write);

#[derive(Default)]
struct Plan<'a> {
    /// The project's own test cases, by their files in the snapshot.
    ids: HashMap<&'a str, Id>,
    new_cases: Vec<(&'a str, &'a TestContent)>,
    changed_cases: Vec<(TestCase, &'a TestContent)>,
    /// Each with its id if it is there already, and its content if that is to be written.
    records: Vec<(&'a Linked, Option<Id>, Option<Value>)>,
    objects: Vec<TestObject>,
    environments: Vec<Environment>,
    warnings: Vec<String>,
    /// Of records, objects and environments that are there already.
    differences: Vec<Field>,
}

/// A field for each part that differs.
fn differences(name: &str, new: &Value, old: &Value) -> Vec<Field> {
    let text = |value: &Value| match value.as_array() {
        Some(items) => some_of(items.iter().map(|item| input_as_text(item).replace('\n', " | ")), 500).join("\n"),
        None => input_as_text(value),
    };
    let parts = new.as_object().into_iter().flatten().filter(|(key, value)| *key != "base64" && old[*key] != **value);
    parts
        .map(|(key, value)| Field {
            before: Some(text(&old[key])),
            ..Field::new("", &format!("{name}: {}", key.replace('_', " ")), text(value))
        })
        .collect()
}

impl<'a> Plan<'a> {
    async fn of(snapshot: &'a Snapshot, project: &Draft) -> Result<Self> {
        let (mut plan, records) = (Self { warnings: snapshot.remarks.clone(), ..Self::default() }, project.records());
        plan.match_cases(snapshot, &records.cases_as_files().await?);
        for record in &snapshot.records {
            let old = records.named_of::<Value>(record.kind, &record.name).await?;
            let mut content = record.content.clone();
            // An export leaves these out, which must not take them away.
            for (key, kept) in
                ["webhook", "result", "bug"].iter().filter_map(|key| Some((*key, old.as_ref()?.content.get(key)?)))
            {
                content[key] = content.get(key).filter(|given| **given != "").unwrap_or(kept).clone();
            }
            let id = old.as_ref().map(|old| old.id);
            let wanted: Option<Vec<Id>> = record.cases.iter().map(|file| plan.ids.get(&**file).copied()).collect();
            let mut linked = records.linked(id.unwrap_or(0)).await?;
            let among: std::collections::HashSet<&Id> = wanted.iter().flatten().collect();
            linked.retain(|id| among.contains(id));
            plan.differences.extend(old.iter().flat_map(|old| differences(&record.name, &content, &old.content)));
            let content = Some(content).filter(|content| old.is_none_or(|old| old.content != *content));
            if record.kind == Kind::Schedule && content.as_ref().is_some_and(|content| content["paused"] != true) {
                plan.warnings
                    .push(format!("The schedule \"{}\" will start runs by itself, with no card.", record.name));
            }
            plan.records.extend((content.is_some() || wanted != Some(linked)).then_some((record, id, content)));
        }
        let known = records.repository(None).await?;
        plan.objects.extend(
            snapshot
                .objects
                .objects()
                .filter(|object| known.get(&object.page, &object.target) != Some(object))
                .cloned(),
        );
        for object in &plan.objects {
            let meaning = |object: &TestObject| json!({ "stands_for": object.stands_for });
            let old = known.get(&object.page, &object.target);
            plan.differences
                .extend(old.iter().flat_map(|old| differences(&object.target, &meaning(object), &meaning(old))));
        }
        let known = project.account().environments().await?;
        for mut environment in snapshot.environments.iter().cloned() {
            let secrets = signoff_store::without_credentials(&mut environment);
            plan.warnings.extend(secrets.iter().map(|name| {
                format!("A credential in the environment {} is not imported. Set the secret {name}.", environment.name)
            }));
            let old = known.iter().find(|old| old.name.eq_ignore_ascii_case(&environment.name)).cloned();
            let old = old.unwrap_or(Environment { name: environment.name.clone(), ..Environment::default() });
            plan.differences.extend(differences(&environment.name, &json!(environment), &json!(old)));
            plan.environments.extend(Some(environment).filter(|environment| !known.contains(environment)));
        }
        Ok(plan)
    }

    fn match_cases(&mut self, snapshot: &'a Snapshot, own: &[(String, TestCase)]) {
        let twins =
            snapshot.twins_among(&Vec::from_iter(own.iter().map(|(file, case)| (file.as_str(), &case.content))));
        for ((file, content), twin) in snapshot.cases.iter().zip(twins) {
            let Some((_, case)) = twin.map(|place| &own[place]) else {
                self.new_cases.push((file, content));
                continue;
            };
            self.ids.insert(file, case.id);
            self.changed_cases.extend((case.content != *content).then(|| (case.clone(), content)));
        }
    }

    fn summary(&self) -> Result<String> {
        let counts = [
            (self.new_cases.len(), "new test case"),
            (self.changed_cases.len(), "changed test case"),
            (self.records.len(), "other record"),
            (self.objects.len(), "object"),
            (self.environments.len(), "environment"),
        ];
        let parts: Vec<String> =
            counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun)).collect();
        Some(parts.join(", "))
            .filter(|summary| !summary.is_empty())
            .context("The project has all of that already, so nothing would change.")
    }
}

#[async_trait]
impl WriteTool<Workbench> for ImportProject {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let snapshot = project.account().staged::<Snapshot>(&self.files).await?;
        let plan = Plan::of(&snapshot, project).await?;
        let list = |label: &str, lines: Vec<String>| Field::new("", label, some_of(lines, MOST_LISTED).join("\n"));
        let place =
            |content: &TestContent| format!("{}/{}", content.path, content.title).trim_start_matches('/').to_string();
        let mut shown = vec![
            Field::new("", "Project", project.project_name()),
            Field::new("", "Report", snapshot.report.join("\n")),
            list("New test cases", plan.new_cases.iter().map(|(_, content)| place(content)).collect()),
            list("Changed test cases", plan.changed_cases.iter().map(|(_, content)| place(content)).collect()),
            list(
                "Environments",
                plan.environments
                    .iter()
                    .map(|environment| format!("{} ({})", environment.name, environment.base_url))
                    .collect(),
            ),
        ];
        shown.extend(Kind::ALL.map(|kind| {
            let own = plan.records.iter().filter(|(record, ..)| record.kind == kind);
            list(
                kind.heading(),
                own.map(|(record, id, _)| {
                    format!("{} ({})", record.name, if id.is_some() { "changed" } else { "new" })
                })
                .collect(),
            )
        }));
        shown.retain(|field| !field.value.is_empty());
        for (case, content) in plan.changed_cases.iter().take(MOST_DIFFS) {
            let changed = changes(fields(content), fields(&case.content));
            shown.extend(changed.into_iter().map(|field| Field {
                key: String::new(),
                label: format!("{}: {}", content.title, field.label.to_lowercase()),
                ..field
            }));
        }
        shown.extend(plan.differences.iter().rev().take(MOST_LISTED).cloned());
        let unshown =
            plan.changed_cases.len().saturating_sub(MOST_DIFFS) + plan.differences.len().saturating_sub(MOST_LISTED);
        shown.extend((unshown > 0).then(|| Field::new("", "Not shown", counted(unshown, "more difference"))));
        let versions = versions_of(&Vec::from_iter(plan.changed_cases.iter().map(|(case, _)| case.clone())));
        Ok(Preview {
            summary: plan.summary()?,
            fields: shown,
            warnings: some_of(plan.warnings, 20),
            versions,
            is_always_asked: true,
        })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let snapshot = project.account().staged::<Snapshot>(&self.files).await?;
        let mut plan = Plan::of(&snapshot, project).await?;
        let summary = format!("Imported {}.", plan.summary()?);
        let ids = project
            .create_test_cases(plan.new_cases.iter().map(|(_, content)| (*content).clone()).collect(), permit)
            .await?;
        plan.ids.extend(plan.new_cases.iter().map(|(file, _)| *file).zip(ids));
        for (case, content) in plan.changed_cases {
            project.update_test_case(case.id, content.clone(), permit).await?;
        }
        for (record, id, content) in plan.records {
            let id = match (id, content) {
                (Some(id), Some(content)) => project.update_record(id, content, permit).await.map(|()| id)?,
                (Some(id), None) => id,
                (None, content) => {
                    project.create_record(record.kind, content.unwrap_or_default(), true, permit).await?
                }
            };
            let (cases, had_some) = (
                Vec::from_iter(record.cases.iter().filter_map(|file| plan.ids.get(&**file).copied())),
                !project.records().linked(id).await?.is_empty(),
            );
            project.link(id, &cases, permit).await?;
            if had_some {
                project.reorder(id, &cases, permit).await?;
            }
        }
        for object in plan.objects {
            let picture = project
                .records()
                .object(&object.page, &object.target)
                .await?
                .map(|old| old.picture)
                .unwrap_or_default();
            project.set_object(TestObject { picture, ..object }, permit).await?;
        }
        for environment in &plan.environments {
            project.put_environment(environment, permit).await?;
        }
        Ok(Outcome::done(summary))
    }
}
