//! Reads a project's records.

use std::collections::HashMap;

use anyhow::{Context, Result};
use sea_orm::{
    ColumnTrait, DatabaseExecutor, EntityTrait, PaginatorTrait, QueryFilter, QueryOrder, QuerySelect, Select,
};
use signoff_protocol::api::TestPage;
use signoff_protocol::{Id, Suite, TestCase};

use crate::Account;
use crate::entities::{holds, result, suite, test_case};

/// A project as the database has it, or as a [`crate::Draft`] would leave it.
pub struct Records<'a> {
    pub(crate) database: DatabaseExecutor<'a>,
    pub(crate) project: Id,
}

impl Account {
    pub fn records(&self) -> Records<'_> {
        Records { database: self.store.database().into(), project: self.project }
    }
}

impl Records<'_> {
    fn cases(&self, trashed: bool) -> Select<test_case::Entity> {
        let all = test_case::Entity::find().filter(test_case::Column::ProjectId.eq(self.project));
        all.filter(test_case::Column::Trashed.eq(trashed)).order_by_asc(test_case::Column::Id)
    }

    pub(crate) async fn case_row(&self, id: Id) -> Result<test_case::Model> {
        let row = test_case::Entity::find_by_id(id)
            .filter(test_case::Column::ProjectId.eq(self.project))
            .one(&self.database)
            .await?;
        row.with_context(|| format!("There is no test case {id}."))
    }

    pub async fn test_case(&self, id: Id) -> Result<TestCase> {
        let (case, is_trashed) = self.test_case_anywhere(id).await?;
        anyhow::ensure!(!is_trashed, "Test case {id} is in the trash.");
        Ok(case)
    }

    /// The test case, and whether it is in the trash.
    pub async fn test_case_anywhere(&self, id: Id) -> Result<(TestCase, bool)> {
        let row = self.case_row(id).await?;
        let is_trashed = row.trashed;
        Ok((self.whole(vec![row]).await?.pop().context("the test case vanished")?, is_trashed))
    }

    /// Those that hold every word of `query`, oldest first.
    pub async fn find_test_cases(&self, query: &str, trashed: bool, limit: Option<u64>) -> Result<Vec<TestCase>> {
        let found = query
            .split_whitespace()
            .take(20)
            .fold(self.cases(trashed), |found, word| found.filter(holds(test_case::Column::Words, word)));
        self.whole(found.limit(limit).all(&self.database).await?).await
    }

    pub async fn test_cases_titled(&self, title: &str) -> Result<Vec<TestCase>> {
        let mut rows = self.cases(false).filter(holds(test_case::Column::Words, title)).all(&self.database).await?;
        rows.retain(|row| row.title.to_lowercase() == title.to_lowercase());
        self.whole(rows).await
    }

    /// Whether a saved test has `origin` as its base URL.
    pub async fn has_tests_for(&self, origin: &str) -> Result<bool> {
        let stored = format!("\"base_url\":{}", serde_json::Value::from(origin));
        Ok(self.cases(false).filter(holds(test_case::Column::Content, &stored)).one(&self.database).await?.is_some())
    }

    /// The other test cases that have this one as a step.
    pub async fn tests_that_run(&self, id: Id) -> Result<Vec<TestCase>> {
        let title = self.case_row(id).await?.title;
        let mut found = self.find_test_cases("run test", false, None).await?;
        found.retain(|other| other.id != id && signoff_project::Test::stored(other.content.clone()).runs(&title));
        Ok(found)
    }

    pub async fn test_cases_in(&self, suite: Id) -> Result<Vec<TestCase>> {
        self.whole(self.cases(false).filter(test_case::Column::SuiteId.eq(suite)).all(&self.database).await?).await
    }

    async fn whole(&self, rows: Vec<test_case::Model>) -> Result<Vec<TestCase>> {
        let suites: HashMap<Id, Suite> = self.suites().await?.into_iter().map(|suite| (suite.id, suite)).collect();
        let mut results = HashMap::new();
        for ids in rows.iter().filter_map(|row| row.last_result_id).collect::<Vec<_>>().chunks(10_000) {
            let found =
                self.result_summaries(result::Entity::find().filter(result::Column::Id.is_in(ids.to_vec()))).await?;
            results.extend(found.into_iter().map(|(_, summary)| (summary.id, summary)));
        }
        let case = |row: test_case::Model| {
            Ok(TestCase {
                id: row.id,
                version: row.version,
                suite: suites.get(&row.suite_id).cloned().context("a test case has lost its suite")?,
                content: serde_json::from_str(&row.content)?,
                updated_at: row.updated_at,
                last_result: row.last_result_id.and_then(|id| results.remove(&id)),
            })
        };
        rows.into_iter().map(case).collect()
    }

    pub async fn suites(&self) -> Result<Vec<Suite>> {
        let rows = suite::Entity::find()
            .filter(suite::Column::ProjectId.eq(self.project))
            .order_by_asc(suite::Column::Id)
            .all(&self.database)
            .await?;
        Ok(rows.into_iter().map(|row| Suite { id: row.id, name: row.name }).collect())
    }

    pub async fn suite_named(&self, name: &str) -> Result<Option<Suite>> {
        Ok(self.suites().await?.into_iter().find(|suite| suite.name.to_lowercase() == name.trim().to_lowercase()))
    }

    pub async fn result_count(&self, test_case: Id) -> Result<u64> {
        Ok(result::Entity::find().filter(result::Column::TestCaseId.eq(test_case)).count(&self.database).await?)
    }

    /// All that a test case's own page shows.
    pub async fn test_page(&self, id: Id) -> Result<TestPage> {
        let (case, is_trashed) = self.test_case_anywhere(id).await?;
        let test = signoff_project::Test::stored(case.content.clone());
        let objects = self.repository(Some(test.targets())).await?.objects().cloned().collect();
        let results = self.results_of(id).await?;
        Ok(TestPage {
            file: signoff_project::to_file(&case.content, &case.suite.name)?,
            case,
            is_trashed,
            objects,
            results,
        })
    }
}

#[async_trait::async_trait]
impl signoff_project::Source for Account {
    async fn tests_titled(&self, title: &str) -> Result<Vec<signoff_project::Test>> {
        Ok(self
            .records()
            .test_cases_titled(title)
            .await?
            .into_iter()
            .map(|case| signoff_project::Test::stored(case.content))
            .collect())
    }

    async fn repository_for(
        &self,
        test: &signoff_project::Test,
    ) -> Result<std::sync::Arc<signoff_project::Repository>> {
        // The targets of the tests that it runs are not known here.
        let runs_others = test
            .document
            .steps()
            .flat_map(|(_, step)| step.with_inner())
            .any(|step| matches!(step, signoff_steps::Step::RunTest { .. }));
        Ok(self.records().repository((!runs_others).then(|| test.targets())).await?.into())
    }

    async fn kept_login(&self, role: &str) -> Result<Option<String>> {
        self.unsealed_login(role).await
    }
}
