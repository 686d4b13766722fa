//! The tools for records other than test cases. Every kind is created, changed and deleted by the same three.

mod kinds;
mod links;
mod read;
mod write;

use anyhow::Result;
use async_trait::async_trait;
pub(crate) use kinds::tools;
pub(crate) use links::{
    AddToSuite, DuplicateSuite, LinkRequirement, OrderSuite, RemoveFromSuite, UnlinkRequirement, put_into_suite,
    suite_label,
};
pub(crate) use read::{FindRecords, ReadRecord, described_record};
use serde_json::{Map, Value};
use signoff_gate::{Gate, Permit};
use signoff_project::Content;
use signoff_protocol::{Field, input_as_text, label_for};
use signoff_store::{Draft, Records};
pub(crate) use write::{Create, Delete, RestoreRecord};

use crate::Workbench;

/// What differs between the kinds.
#[async_trait]
pub(crate) trait Managed: Content {
    /// The name and the title of the tool that creates, that changes and that deletes one.
    const TOOLS: [(&str, &str); 3];

    async fn complete(_input: &mut Map<String, Value>, _bench: &Workbench) -> Result<()> {
        Ok(())
    }

    fn fields(&self) -> Result<Vec<Field>> {
        plain_fields(self)
    }

    /// What to know before it is saved in place of `old`. An error refuses it.
    async fn warnings(&self, _old: Option<&Self>, _project: &Draft) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// What would be left without it, each in a few words.
    async fn users(&self, _records: &Records<'_>) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// What to do with it once it is saved.
    fn advice(&self) -> String {
        String::new()
    }

    /// Brings other records into line with it.
    async fn follow(&self, _old: Option<&Self>, _project: &mut Draft, _permit: &Permit) -> Result<()> {
        Ok(())
    }
}

fn plain_fields(content: &impl Content) -> Result<Vec<Field>> {
    let fields: Map<String, Value> = serde_json::from_value(serde_json::to_value(content)?)?;
    let text = |value: &Value| {
        value.as_bool().map_or_else(|| input_as_text(value), |is_so| if is_so { "Yes".into() } else { String::new() })
    };
    Ok(fields.iter().map(|(key, value)| Field::new(key, &label_for(key), text(value))).collect())
}

pub(crate) fn with_kind<T: Managed>(gate: Gate<Workbench>, server: &str) -> Gate<Workbench> {
    gate.with_write::<Create<T>>(server).with_write::<write::Update<T>>(server).with_write::<write::Delete<T>>(server)
}

/// The fields that differ, each with what it was.
pub(crate) fn changes(new: Vec<Field>, old: Vec<Field>) -> Vec<Field> {
    new.into_iter()
        .zip(old)
        .filter(|(new, old)| new != old)
        .map(|(new, old)| Field { before: Some(old.value), ..new })
        .collect()
}
