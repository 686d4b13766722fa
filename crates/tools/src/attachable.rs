//! The project's records that can be attached to a prompt, and what a model is told of each.

use anyhow::Result;
use signoff_protocol::api::ListRecords;
use signoff_protocol::{Attachment, CaseFilter, Kind, LedgerEntry, Link, Record, TestCase};
use signoff_store::{Account, Records};

use crate::Services;
use crate::runs::in_words;

const MOST_OF_A_KIND: usize = 8;

pub(crate) async fn described_test(case: &TestCase, records: &Records<'_>) -> Result<String> {
    let mut text = format!("Test case {}:\n{}", case.id, signoff_project::to_file(&case.content, &case.suite_names())?);
    records.links_of(case.id).await?.iter().for_each(|link| text.push_str(&format!("Linked to {}\n", link.label)));
    if let Some(last) = &case.last_result {
        text.push_str(&format!("Last run: {}", in_words(&records.result(last.id).await?)));
    }
    Ok(text)
}

impl Services {
    pub async fn find_records(&self, account: &Account, query: &str) -> Result<Vec<Link>> {
        let (records, query) = (account.records(), query.to_lowercase());
        let matches = |label: &str| query.split_whitespace().all(|word| label.to_lowercase().contains(word));
        let mut cases =
            records.find_test_cases(&CaseFilter { query: query.clone(), ..CaseFilter::default() }, 0).await?.items;
        cases.sort_by_key(|case| (!matches(&case.content.title), -case.updated_at));
        let tests = cases.into_iter().map(|case| Link { label: case.content.title, record: Record::TestCase(case.id) });
        let bugs = records
            .bugs()
            .await?
            .into_iter()
            .map(|entry| Link { label: entry.bug.title, record: Record::Bug(entry.id) });
        let runs = records
            .runs(0)
            .await?
            .items
            .into_iter()
            .map(|run| Link { label: format!("Run {}: {}", run.id, run.tally()), record: Record::Run(run.id) });
        let pages = self.library.documents(account).await?.into_iter().rev().flat_map(|document| document.pages);
        let pages = pages.map(|page| Link { label: page.title, record: Record::Page(page.name) });
        let others: [Vec<Link>; 3] = [bugs.collect(), runs.collect(), pages.collect()];
        let others = others
            .into_iter()
            .flat_map(|links| links.into_iter().filter(|link| matches(&link.label)).take(MOST_OF_A_KIND));
        let mut links: Vec<Link> = tests.take(MOST_OF_A_KIND).collect();
        for kind in [Kind::Suite, Kind::TestData, Kind::Keyword, Kind::Requirement] {
            let listed = records
                .list(&ListRecords { kind, query: query.clone(), within: String::new(), trashed: false, page: 0 })
                .await?
                .items;
            links.extend(
                listed
                    .into_iter()
                    .take(MOST_OF_A_KIND)
                    .map(|one| Link { label: one.name, record: Record::Stored(kind, one.id) }),
            );
        }
        Ok(links.into_iter().chain(others).collect())
    }

    pub async fn attachment_of(&self, account: &Account, record: Record) -> Result<Attachment> {
        let (records, mut picture) = (account.records(), None);
        let (name, text) = match &record {
            Record::TestCase(id) => {
                let case = records.test_case(*id).await?;
                (case.content.title.clone(), described_test(&case, &records).await?)
            }
            Record::Result(id) => {
                let (text, screenshot) = crate::runs::the_evidence(&records, *id).await?;
                picture = account.store().copy_picture(screenshot.as_deref()).await?;
                (records.result(*id).await?.summary.title, text)
            }
            Record::Stored(_, id) => {
                (records.record_anywhere(*id).await?.0.name, crate::catalogue::described_record(&records, *id).await?)
            }
            Record::Run(id) => (format!("Run {id}"), crate::runs::described(&records, *id, 0).await?),
            Record::Bug(id) => {
                let LedgerEntry { bug, .. } = records.bug(*id).await?;
                let steps: Vec<&str> = bug.evidence.steps.iter().map(|step| step.text.as_str()).collect();
                let text = format!(
                    "Bug {id}, on {}\nExpected: {}\nFound: {}\nSteps:\n{}",
                    bug.url,
                    bug.expected,
                    bug.found,
                    steps.join("\n")
                );
                (bug.title, text)
            }
            Record::Page(name) => {
                let page = self.library.page(account, name).await?;
                (page.title, page.text)
            }
        };
        Ok(Attachment { name, text, picture, record: Some(record), ..Attachment::default() })
    }
}
