//! The object repository's tools.

use anyhow::{Context, Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{Permit, ReadTool, WriteTool};
use signoff_protocol::{CaseFilter, Field, Outcome, Preview, Seq, TestObject};
use signoff_store::{Draft, Records};

use super::content::{cases_field, objects_field};
use crate::{Workbench, counted, declare, found, page_index};

/// List the elements that the project has captured, by page. Write a step with an object's target to reuse it.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FindObjects {
    /// Words of its page's path or of its name.
    query: Option<String>,
    page: Option<usize>,
}

declare!(FindObjects, "find_objects", "Find objects", Read);

#[async_trait]
impl ReadTool<Workbench> for FindObjects {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let page = page_index(self.page);
        let objects = bench.account.records().find_objects(&self.query.unwrap_or_default(), page).await?;
        Ok(found(&objects, page, "object", |object| {
            let meaning = [&object.stands_for, &object.now_called].into_iter().find(|words| !words.is_empty());
            (
                format!(
                    "On {}: {}{}",
                    object.page,
                    object.target,
                    meaning.map(|words| format!(", which stands for {words}")).unwrap_or_default()
                ),
                None,
            )
        }))
    }
}

fn as_a_target(words: &str) -> Result<String> {
    let target = signoff_steps::Target::parse(words)
        .filter(|target| target.chain().all(|part| !matches!(part.locator, signoff_steps::Locator::Ref(_))));
    Ok(target.with_context(|| format!("{words} is not a target, such as the \"Save\" button."))?.to_string())
}

async fn users_field(target: &str, records: &Records<'_>) -> Result<Field> {
    let users = records.all_test_cases(&CaseFilter { holding: target.into(), ..CaseFilter::default() }).await?;
    Ok(Field::new("", "Used by", if users.is_empty() { "No test case".into() } else { cases_field(&users).value }))
}

/// Say what a target stands for from now on. That mends every test that uses it, with no change to their steps.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct UpdateObject {
    /// As the steps have it.
    target: String,
    /// The target to look for in its place. Empty for its own words again.
    stands_for: String,
    /// The path of its page. By default, every page.
    on: Option<String>,
}

declare!(UpdateObject, "update_object", "Update object", Write);

impl UpdateObject {
    async fn old_and_new(&self, records: &Records<'_>) -> Result<(TestObject, TestObject)> {
        let (page, target) = (self.on.as_deref().unwrap_or_default().trim(), as_a_target(&self.target)?);
        ensure!(page.is_empty() || page.starts_with('/'), "A page is given by its path, such as /cart.");
        let old = records.object(page, &target).await?.unwrap_or(TestObject {
            page: page.into(),
            target,
            ..TestObject::default()
        });
        let stands_for = if self.stands_for.trim().is_empty() { String::new() } else { as_a_target(&self.stands_for)? };
        ensure!(stands_for != old.stands_for, "The object is like that already, so nothing would change.");
        Ok((old.clone(), TestObject { stands_for, ..old }))
    }
}

#[async_trait]
impl WriteTool<Workbench> for UpdateObject {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let (old, new) = self.old_and_new(&project.records()).await?;
        let meaning = |object: &TestObject| {
            if object.stands_for.is_empty() { object.target.clone() } else { object.stands_for.clone() }
        };
        let fields = vec![
            Field { before: Some(meaning(&old)), ..Field::new("stands_for", "Stands for", meaning(&new)) },
            users_field(&new.target, &project.records()).await?,
        ];
        Ok(Preview {
            summary: format!("{} on {}", new.target, if new.page.is_empty() { "every page" } else { &new.page }),
            fields,
            ..Preview::default()
        })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let (_, new) = self.old_and_new(&project.records()).await?;
        let summary = format!("Updated the object {}.", new.target);
        // One that was never recorded is nothing without its meaning.
        match new.stands_for.is_empty() && new.signals == Default::default() {
            true => project.delete_object(&new.page, &new.target, permit).await?,
            false => project.set_object(new, permit).await?,
        }
        Ok(Outcome::done(summary))
    }
}

/// Forget an object. Its tests then find their element by its words alone, and cannot heal.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DeleteObject {
    target: String,
    /// The path of its page.
    on: Option<String>,
}

declare!(DeleteObject, "delete_object", "Delete object", Destructive);

#[async_trait]
impl WriteTool<Workbench> for DeleteObject {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let object = project
            .records()
            .object(self.on.as_deref().unwrap_or_default(), &self.target)
            .await?
            .context("There is no such object on that page.")?;
        Ok(Preview {
            fields: vec![users_field(&object.target, &project.records()).await?],
            summary: objects_field(&[object]).value,
            ..Preview::default()
        })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        project.delete_object(self.on.as_deref().unwrap_or_default(), &self.target, permit).await?;
        Ok(Outcome::done(format!("Deleted the object {}.", self.target)))
    }
}

/// Keep the elements that were captured in the live browser.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SaveObjects {
    /// Always taken from the browser, never from the caller.
    #[schemars(skip)]
    #[serde(default)]
    objects: Vec<TestObject>,
}

declare!(SaveObjects, "save_objects", "Save objects", Write);

#[async_trait]
impl WriteTool<Workbench> for SaveObjects {
    async fn complete(&mut self, bench: &Workbench) -> Result<()> {
        self.objects =
            bench.studio.lock().await.as_ref().and_then(|studio| studio.captured.clone()).unwrap_or_default();
        Ok(())
    }

    async fn preview(&self, _: &Draft) -> Result<Preview> {
        ensure!(!self.objects.is_empty(), "Nothing has been captured. Start with /capture_objects.");
        Ok(Preview {
            summary: counted(self.objects.len(), "object"),
            fields: vec![objects_field(&self.objects)],
            ..Preview::default()
        })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        project.put_objects(&self.objects, permit).await?;
        Ok(Outcome::done(format!("Saved {}.", counted(self.objects.len(), "object"))))
    }
}
