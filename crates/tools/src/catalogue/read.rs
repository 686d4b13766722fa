//! `find_records` and `read_record`

use anyhow::{Context, Result};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::ReadTool;
use signoff_protocol::api::ListRecords;
use signoff_protocol::{CaseFilter, Id, Kind, Listed, Outcome, Record, Seq};
use signoff_store::Records;

use crate::{Workbench, declare, found, page_index};

/// List the project's suites, test data, keywords, requirements and other records, with how their tests stand.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FindRecords {
    #[schemars(extend("enum" = Kind::ALL))]
    kind: String,
    query: Option<String>,
    /// For requirements: the name of a sprint or a release.
    within: Option<String>,
    page: Option<usize>,
}

declare!(FindRecords, "find_records", "Find records", Read);

#[async_trait]
impl ReadTool<Workbench> for FindRecords {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let kind = Kind::named(&self.kind)
            .with_context(|| format!("kind is one of {}.", Kind::ALL.map(Kind::name).join(", ")))?;
        let (records, query, page) = (bench.account.records(), self.query.unwrap_or_default(), page_index(self.page));
        if kind == Kind::Folder {
            let mut folders = records.folders().await?;
            folders.retain(|folder| folder.to_lowercase().contains(&query.to_lowercase()));
            return Ok(found(&signoff_protocol::Paged::among(folders, page), page, "folder", |folder| {
                (folder.clone(), None)
            }));
        }
        let listed = records
            .list(&ListRecords { kind, query, within: self.within.unwrap_or_default(), trashed: false, page })
            .await?;
        Ok(found(&listed, page, kind.noun(), |Listed { id, name, about, tests }| {
            let tests = if matches!(kind, Kind::Suite | Kind::Requirement | Kind::Defect) {
                format!(" Tests: {}.", tests.in_words())
            } else {
                String::new()
            };
            (format!("{id}. \"{name}\" {about}{tests}"), Some((name.clone(), Record::Stored(kind, *id))))
        }))
    }
}

/// Read a record that `find_records` lists, with its test cases.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReadRecord {
    id: Id,
}

declare!(ReadRecord, "read_record", "Read record", Read);

#[async_trait]
impl ReadTool<Workbench> for ReadRecord {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let records = bench.account.records();
        let ((record, _), detail) =
            (records.record_anywhere(self.id).await?, described_record(&records, self.id).await?);
        let detail = detail + &crate::hosting::described(&bench.account, &record).await?;
        Ok(Outcome::done(format!("Read \"{}\".", record.name))
            .with_detail(detail)
            .with_link("Open", Record::Stored(record.kind, record.id)))
    }
}

pub(crate) async fn described_record(records: &Records<'_>, id: Id) -> Result<String> {
    let mut page = records.record_page(id).await?;
    page.record.hide_webhook();
    if let Some(content) = page.record.content.as_object_mut() {
        content.shift_remove("base64");
    }
    let cases = records.find_test_cases(&CaseFilter { linked_to: Some(id), ..CaseFilter::default() }, 0).await?;
    let lines = cases.items.iter().map(|case| format!("Test case {}", crate::project::in_a_line(case)));
    let lines = lines.chain(
        cases
            .has_more
            .then(|| format!("It has more, which find_test_cases lists. In all: {}.", page.listed.tests.in_words())),
    );
    let lines = lines.chain(page.next_times.iter().map(|time| format!("Next: {time}")));
    Ok(lines.fold(format!("The {} {id}: {}", page.record.kind.noun(), page.record.content), |text, line| {
        format!("{text}\n{line}")
    }))
}
