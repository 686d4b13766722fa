//! Reads a project's test cases.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, ensure};
use sea_orm::sea_query::ExprTrait;
use sea_orm::{
    ColumnTrait, Condition, DatabaseExecutor, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select,
    TryGetableMany,
};
use signoff_project::Test;
use signoff_protocol::{CaseFilter, Id, Paged, Suite, TestCase, Version};

use crate::Account;
use crate::entities::{
    BATCH, as_lines, begins, contains, contains_every_word, link, listed, result, test_case, version,
};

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

/// What the paths of a folder and of all below it begin with.
pub(crate) fn place_of(folder: &str) -> String {
    format!("{}/", folder.trim_matches('/').to_lowercase())
}

impl Records<'_> {
    pub(crate) async fn rows<T: TryGetableMany>(&self, sql: String) -> Result<Vec<T>> {
        crate::store::rows(&self.database, sql).await
    }

    fn matching(&self, filter: &CaseFilter) -> Select<test_case::Entity> {
        use test_case::Column;
        let given = |text: &String| Some(text.clone()).filter(|text| !text.trim().is_empty());
        let conditions = Condition::all()
            .add(Column::ProjectId.eq(self.project))
            .add(Column::Trashed.eq(filter.trashed))
            .add_option(filter.priority.map(|priority| Column::Priority.eq(priority.label())))
            .add_option(given(&filter.result).map(|word| Column::Standing.eq(word)))
            .add_option(given(&filter.sort).map(|word| Column::Sort.eq(word)))
            .add_option(given(&filter.data).map(|name| Column::Data.eq(name.to_lowercase())))
            .add_option(given(&filter.folder).map(|folder| begins(Column::Place, &place_of(&folder))))
            .add_option(given(&filter.area).map(|area| contains(Column::Areas, &as_lines([&*area]))))
            .add_option(given(&filter.holding).map(|text| contains(Column::Words, &text)))
            .add(contains_every_word(Column::Words, &filter.query));
        let mut found = test_case::Entity::find().filter(conditions);
        let Some(record) = filter.linked_to else { return found.order_by_asc(Column::Id) };
        // SQLite keeps the order of a cross join, where it would otherwise go through every test case for each list.
        QueryTrait::query(&mut found).from_clear().from(link::Entity).cross_join(test_case::Entity);
        let found = found.filter(link::Column::TestCaseId.into_expr().eq(Column::Id.into_expr()));
        found.filter(link::Column::RecordId.eq(record)).order_by_asc(link::Column::Position)
    }

    async fn ids_of(&self, rows: Select<test_case::Entity>) -> Result<Vec<Id>> {
        Ok(rows.select_only().column(test_case::Column::Id).into_tuple().all(&self.database).await?)
    }

    pub async fn test_case_ids(&self, filter: &CaseFilter) -> Result<Vec<Id>> {
        self.ids_of(self.matching(filter)).await
    }

    pub async fn all_test_cases(&self, filter: &CaseFilter) -> Result<Vec<TestCase>> {
        self.test_cases(&self.test_case_ids(filter).await?).await
    }

    pub async fn find_test_cases(&self, filter: &CaseFilter, page: usize) -> Result<Paged<TestCase>> {
        let (offset, limit) = Paged::<Id>::window(page);
        let found = self.whole(&self.ids_of(self.matching(filter).offset(offset).limit(limit)).await?).await?;
        Ok(Paged::of(found.into_iter().map(|(case, _)| case).collect()))
    }

    pub(crate) async fn case_row(&self, id: Id) -> Result<test_case::Model> {
        let row = test_case::Entity::find_by_id(id)
            .filter(test_case::Column::ProjectId.eq(self.project))
            .one(&self.database)
            .await?;
        row.with_context(|| format!("There is no test case {id}."))
    }

    pub async fn test_case(&self, id: Id) -> Result<TestCase> {
        self.test_cases(&[id]).await?.pop().context("the test case vanished")
    }

    /// In the order given, each once.
    pub async fn test_cases(&self, ids: &[Id]) -> Result<Vec<TestCase>> {
        let outside_the_trash = |(case, is_trashed): (TestCase, bool)| {
            ensure!(!is_trashed, "Test case {} is in the trash.", case.id);
            Ok(case)
        };
        self.whole(ids).await?.into_iter().map(outside_the_trash).collect()
    }

    /// The test case, and whether it is in the trash.
    pub async fn test_case_anywhere(&self, id: Id) -> Result<(TestCase, bool)> {
        self.whole(&[id]).await?.pop().context("the test case vanished")
    }

    pub async fn test_cases_titled(&self, title: &str) -> Result<Vec<TestCase>> {
        let titled = self.matching(&CaseFilter::default()).filter(test_case::Column::TitleKey.eq(title.to_lowercase()));
        self.test_cases(&self.ids_of(titled).await?).await
    }

    /// Each one's id, title and folder.
    pub async fn titles(&self) -> Result<Vec<(Id, String, String)>> {
        self.rows(format!(
            "SELECT id, title, path FROM test_cases WHERE project_id = {} AND trashed = FALSE ORDER BY id",
            self.project
        ))
        .await
    }

    /// Whether a saved test has `origin` as its base URL.
    pub async fn has_tests_for(&self, origin: &str) -> Result<bool> {
        Ok(self
            .matching(&CaseFilter::default())
            .filter(test_case::Column::Site.eq(origin))
            .one(&self.database)
            .await?
            .is_some())
    }

    /// The test cases that may run others.
    pub async fn reusing_tests(&self) -> Result<Vec<TestCase>> {
        self.test_cases(
            &self.ids_of(self.matching(&CaseFilter::default()).filter(test_case::Column::Reuses.eq(true))).await?,
        )
        .await
    }

    /// The other test cases that have this one as a step.
    pub async fn tests_that_run(&self, id: Id) -> Result<Vec<TestCase>> {
        let (title, mut found) = (self.case_row(id).await?.title, self.reusing_tests().await?);
        found.retain(|other| other.id != id && Test::stored(other.content.clone()).runs(&title));
        Ok(found)
    }

    async fn whole(&self, ids: &[Id]) -> Result<Vec<(TestCase, bool)>> {
        let (mut seen, mut ids) = (std::collections::HashSet::new(), ids.to_vec());
        ids.retain(|id| seen.insert(*id));
        let mut found = HashMap::new();
        for batch in ids.chunks(BATCH).map(listed) {
            let rows = self.rows::<(Id, Id, i64, i64, Option<Id>, bool, String)>(format!(
                "SELECT c.id, c.project_id, c.version, c.updated_at, c.last_result_id, c.trashed, v.content FROM test_cases c \
                 JOIN versions v ON v.test_case_id = c.id AND v.version = c.version WHERE c.id IN ({batch})")).await?;
            let latest = result::Entity::find().filter(result::Column::Id.is_in(rows.iter().filter_map(|row| row.4)));
            let mut results: HashMap<Id, _> =
                self.result_summaries(latest).await?.into_iter().map(|summary| (summary.id, summary)).collect();
            for (id, _, version, updated_at, result, is_trashed, content) in
                rows.into_iter().filter(|row| row.1 == self.project)
            {
                let (content, last_result) =
                    (serde_json::from_str(&content)?, result.and_then(|id| results.remove(&id)));
                found.insert(
                    id,
                    (TestCase { id, version, suites: Vec::new(), content, updated_at, last_result }, is_trashed),
                );
            }
            let suites = format!(
                "SELECT l.test_case_id, r.id, r.name FROM links l CROSS JOIN records r \
                 WHERE l.test_case_id IN ({batch}) AND r.id = l.record_id AND r.kind = 'suite' AND r.trashed = FALSE ORDER BY r.id"
            );
            for (case, id, name) in self.rows::<(Id, Id, String)>(suites).await? {
                found.entry(case).and_modify(|(case, _)| case.suites.push(Suite { id, name }));
            }
        }
        ids.iter().map(|id| found.remove(id).with_context(|| format!("There is no test case {id}."))).collect()
    }

    pub async fn content_at(&self, test_case: Id, version: i64) -> Result<signoff_protocol::TestContent> {
        let found = format!(
            "SELECT v.content FROM versions v JOIN test_cases c ON c.id = v.test_case_id \
             WHERE c.id = {test_case} AND c.project_id = {} AND v.version = {version}",
            self.project
        );
        let content =
            self.rows::<String>(found).await?.pop().context("that version of the test case has been taken back")?;
        Ok(serde_json::from_str(&content)?)
    }

    /// The newest first.
    pub(crate) async fn versions(&self, test_case: Id) -> Result<Vec<Version>> {
        let rows = version::Entity::find()
            .filter(version::Column::TestCaseId.eq(test_case))
            .order_by_desc(version::Column::Version);
        let read = |row: version::Model| {
            Ok(Version {
                version: row.version,
                content: serde_json::from_str(&row.content)?,
                saved_at: row.saved_at,
                saved_by: row.saved_by,
            })
        };
        rows.limit(100).all(&self.database).await?.into_iter().map(read).collect()
    }

    /// Those that were made, those that hold anything, and all above them, each after its parent.
    pub async fn folders(&self) -> Result<Vec<String>> {
        let own = format!("project_id = {} AND trashed = FALSE", self.project);
        let paths = format!(
            "SELECT name FROM records WHERE kind = 'folder' AND {own} UNION ALL SELECT DISTINCT path FROM test_cases WHERE {own}"
        );
        let of_suites = self.all::<signoff_project::Suite>().await?.into_iter().map(|suite| suite.content.path);
        let mut folders = BTreeMap::new();
        for path in self.rows::<String>(paths).await?.into_iter().chain(of_suites).filter(|path| !path.is_empty()) {
            for folder in path.match_indices('/').map(|(at, _)| &path[..at]).chain([&*path]) {
                folders
                    .entry(Vec::from_iter(folder.split('/').map(str::to_lowercase)))
                    .or_insert_with(|| folder.to_string());
            }
        }
        Ok(folders.into_values().collect())
    }
}
