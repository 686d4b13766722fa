//! Creating, changing, deleting and restoring a record of any kind.

use std::borrow::Cow;
use std::marker::PhantomData;

use anyhow::{Result, anyhow, ensure};
use async_trait::async_trait;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use signoff_gate::{Declared, Permit, WriteTool};
use signoff_protocol::{CaseFilter, Effect, Field, Id, Outcome, Preview, Record, Stored};
use signoff_store::Draft;

use super::{Managed, changes};
use crate::{Workbench, counted, declare, some_of};

#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub(crate) struct Create<T>(Map<String, Value>, #[serde(skip)] PhantomData<T>);

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Update<T> {
    id: Id,
    /// The version that a person's edit began from, so that it cannot overwrite a later one unseen.
    version: Option<i64>,
    #[serde(flatten)]
    given: Create<T>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub(crate) struct Delete<T> {
    id: Id,
    #[serde(skip)]
    kind: PhantomData<T>,
}

macro_rules! declare_for_every_kind {
    ($tool:ident, $index:literal, $effect:ident, $schema:expr) => {
        impl<T: Managed> Declared for $tool<T> {
            const NAME: &str = T::TOOLS[$index].0;
            const TITLE: &str = T::TOOLS[$index].1;
            const EFFECT: Effect = Effect::$effect;
        }

        impl<T: Managed> JsonSchema for $tool<T> {
            fn schema_name() -> Cow<'static, str> {
                Self::NAME.into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                $schema(T::json_schema(generator), signoff_protocol::with_article(T::KIND.noun()))
            }
        }
    };
}

declare_for_every_kind!(Create, 0, Write, |mut own: Schema, noun| {
    let about = own.get("description").and_then(Value::as_str).unwrap_or_default();
    own.insert("description".into(), format!("Create {noun}. {about}").trim().into());
    own
});
declare_for_every_kind!(Update, 1, Write, |own: Schema, noun| {
    let others = own.get("properties").and_then(Value::as_object).cloned().unwrap_or_default();
    by_id(format!("Change {noun}. Only the fields that are given change."), others)
});
declare_for_every_kind!(Delete, 2, Destructive, |_, noun| by_id(format!("Move {noun} to the trash."), Map::new()));

fn by_id(description: String, others: Map<String, Value>) -> Schema {
    let id = ("id".to_string(), json!({ "type": "integer", "description": "The id that `find_records` gives." }));
    let properties: Map<String, Value> = [id].into_iter().chain(others).collect();
    json_schema!({ "type": "object", "description": description, "properties": properties, "required": ["id"], "additionalProperties": false })
}

impl<T: Managed> Create<T> {
    pub fn of(content: &T) -> Result<Self> {
        Ok(serde_json::from_value(serde_json::to_value(content)?)?)
    }

    fn over(&self, old: Option<&T>) -> Result<T> {
        let mut fields = old.map(Self::of).transpose()?.map(|old| old.0).unwrap_or_default();
        fields.extend(
            self.0.iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.clone(), value.clone())),
        );
        serde_json::from_value::<T>(fields.into())
            .map_err(|error| anyhow!("That is not a valid {}: {error}.", T::KIND.noun()))?
            .checked()
    }

    /// Stores it in place of `old`, if there is one.
    pub async fn save(&self, old: Option<&Stored<T>>, project: &mut Draft, permit: &Permit) -> Result<(Id, T)> {
        let content = self.over(old.map(|old| &old.content))?;
        let id = match old {
            Some(old) => project.update_record(old.id, json!(content), permit).await.map(|()| old.id)?,
            None => project.create_record(T::KIND, json!(content), true, permit).await?,
        };
        content.follow(old.map(|old| &old.content), project, permit).await?;
        Ok((id, content))
    }
}

fn saved<T: Managed>(verb: &str, (id, content): (Id, T)) -> Outcome {
    let summary = format!("{verb} the {} \"{}\".{}", T::KIND.noun(), content.name(), content.advice());
    let outcome = Outcome::done(&summary).with_detail(format!("{summary} Its id is {id}. {}", content.about()));
    outcome.with_link("Open", Record::Stored(T::KIND, id))
}

#[async_trait]
impl<T: Managed> WriteTool<Workbench> for Create<T> {
    async fn complete(&mut self, bench: &Workbench) -> Result<()> {
        T::complete(&mut self.0, bench).await
    }

    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let content = self.over(None)?;
        project.records().ensure_the_name_is_free(T::KIND, &content.name(), None).await?;
        let mut fields = content.fields()?;
        fields.retain(|field| !field.value.is_empty());
        fields.push(Field::new("", "Project", project.project_name()));
        Ok(Preview {
            summary: format!("\"{}\"", content.name()),
            fields,
            warnings: content.warnings(None, project).await?,
            ..Preview::default()
        })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        Ok(saved("Created", self.save(None, project, permit).await?))
    }
}

#[async_trait]
impl<T: Managed> WriteTool<Workbench> for Update<T> {
    async fn complete(&mut self, bench: &Workbench) -> Result<()> {
        T::complete(&mut self.given.0, bench).await
    }

    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let (old, noun) = (project.records().get::<T>(self.id).await?, T::KIND.noun());
        ensure!(
            self.version.is_none_or(|version| version == old.version),
            "This {noun} has been changed since you began to edit it. Copy your edit, and reload."
        );
        let content = self.given.over(Some(&old.content))?;
        project.records().ensure_the_name_is_free(T::KIND, &content.name(), Some(self.id)).await?;
        ensure!(json!(content) != json!(old.content), "The {noun} is like that already, so nothing would change.");
        Ok(Preview {
            summary: format!("\"{}\"", old.name),
            fields: changes(content.fields()?, old.content.fields()?),
            warnings: content.warnings(Some(&old.content), project).await?,
            versions: vec![(old.id, old.version)],
            ..Preview::default()
        })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let old = project.records().get::<T>(self.id).await?;
        Ok(saved("Updated", self.given.save(Some(&old), project, permit).await?))
    }
}

#[async_trait]
impl<T: Managed> WriteTool<Workbench> for Delete<T> {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let records = project.records();
        let (old, linked) = (
            records.get::<T>(self.id).await?,
            records.test_case_ids(&CaseFilter { linked_to: Some(self.id), ..CaseFilter::default() }).await?,
        );
        let (users, mut fields) = (old.content.users(&records).await?, old.content.fields()?);
        fields.retain(|field| !field.value.is_empty());
        let warnings = [
            (!users.is_empty()).then(|| format!("It is in use by {}.", some_of(users, 5).join(", "))),
            (!linked.is_empty())
                .then(|| format!("It has {}, which will not be deleted.", counted(linked.len(), "test case"))),
        ];
        Ok(Preview {
            summary: format!("\"{}\"", old.name),
            fields,
            warnings: warnings.into_iter().flatten().collect(),
            versions: vec![(old.id, old.version)],
            ..Preview::default()
        })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let name = project.records().get::<T>(self.id).await?.name;
        project.set_record_trashed(self.id, true, permit).await?;
        Ok(Outcome::done(format!("Moved the {} \"{name}\" to the trash.", T::KIND.noun())))
    }
}

/// Bring a suite, a keyword or another record back from the trash.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RestoreRecord {
    id: Id,
}

declare!(RestoreRecord, "restore_record", "Restore record", Write);

#[async_trait]
impl WriteTool<Workbench> for RestoreRecord {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let (record, is_trashed) = project.records().record_anywhere(self.id).await?;
        ensure!(is_trashed, "\"{}\" is not in the trash.", record.name);
        Ok(Preview {
            summary: format!("The {} \"{}\"", record.kind.noun(), record.name),
            versions: vec![(record.id, record.version)],
            ..Preview::default()
        })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        project.set_record_trashed(self.id, false, permit).await?;
        let (record, _) = project.records().record_anywhere(self.id).await?;
        Ok(Outcome::done(format!("Restored \"{}\".", record.name))
            .with_link("Open", Record::Stored(record.kind, record.id)))
    }
}
