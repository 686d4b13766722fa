//! Where a run finds what its tests refer to.

use std::sync::Arc;

use anyhow::Result;
use async_trait::async_trait;

use signoff_protocol::TestContent;
use signoff_steps::{Document, Phrase};

use crate::table::cell_value;
use crate::{Keyword, Repository, Table, Test, TestFile};

/// Where a run finds what its tests refer to: a folder, or the store.
#[async_trait]
pub trait Source: Send + Sync {
    /// In any letter case. More than one is for the caller to refuse.
    async fn tests_titled(&self, title: &str) -> Result<Vec<Test>>;

    async fn repository_for(&self, test: &Test) -> Result<Arc<Repository>>;

    /// The login that a person did by hand and kept for a role, as the browser saved it.
    async fn kept_login(&self, role: &str) -> Result<Option<String>>;

    async fn keywords(&self) -> Result<Arc<Keywords>> {
        Ok(Arc::default())
    }

    async fn stored_file(&self, _name: &str) -> Result<Option<TestFile>> {
        Ok(None)
    }

    /// The one that the test is bound to.
    async fn table_for(&self, test: &Test) -> Result<Table> {
        anyhow::bail!("there is no test data called \"{}\"", test.content.data)
    }
}

#[derive(Default)]
pub struct Keywords {
    pub phrases: Vec<Phrase>,
    definitions: Vec<Keyword>,
}

impl FromIterator<Keyword> for Keywords {
    fn from_iter<I: IntoIterator<Item = Keyword>>(all: I) -> Self {
        // A keyword has been checked by the time that it gets here.
        let (phrases, definitions) =
            all.into_iter().filter_map(|keyword| Some((Phrase::parse(&keyword.phrase).ok()?, keyword))).unzip();
        Self { phrases, definitions }
    }
}

impl Keywords {
    pub fn read(&self, steps: &str) -> Document {
        Document::parse(steps).with_keywords(&self.phrases)
    }

    pub fn resolved(&self, test: Test) -> Test {
        Test { document: test.document.with_keywords(&self.phrases), ..test }
    }

    /// Its steps, as a test.
    pub fn definition(&self, phrase: &str) -> Option<Test> {
        self.definitions.iter().find(|keyword| keyword.phrase == phrase).map(|keyword| self.resolved(keyword.as_test()))
    }
}

/// The test itself, or a feature's scenarios.
pub fn runs_in(test: Test) -> Result<Vec<Test>> {
    if test.content.gherkin.is_empty() { Ok(vec![test]) } else { crate::scenarios_of(&test) }
}

/// What running a test case comes to: itself, or a test for each of its scenarios and each row of its data, all with
/// their keywords read. One that cannot be taken apart comes back with its fault.
pub async fn runs_of(test: Test, source: &dyn Source, keywords: &Keywords) -> Vec<Test> {
    let runs = async {
        let scenarios = runs_in(test.clone())?.into_iter().map(|scenario| keywords.resolved(scenario));
        if test.content.data.is_empty() {
            return Ok(scenarios.collect());
        }
        let Table { columns, rows, name, .. } = source.table_for(&test).await?;
        anyhow::ensure!(!rows.is_empty(), "the test data \"{name}\" has no rows");
        let for_a_row = |test: &Test, (row, number): (&Vec<String>, usize)| Test {
            content: TestContent { title: format!("{} [row {number}]", test.content.title), ..test.content.clone() },
            row: columns.iter().cloned().zip(row.iter().map(|cell| cell_value(cell).template())).collect(),
            ..test.clone()
        };
        Ok(scenarios.flat_map(|test| rows.iter().zip(1..).map(move |row| for_a_row(&test, row))).collect())
    };
    runs.await.unwrap_or_else(|error| vec![Test { fault: Some(format!("{error:#}")), ..test.clone() }])
}
