//! A project as a run, a page and an export need it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::Result;
use signoff_project::{
    Keyword, Keywords, Linked, Names, Repository, Snapshot, Source, Table, Test, TestFile, scenarios_of,
};
use signoff_protocol::api::{TestPage, Vocabulary};
use signoff_protocol::{CaseFilter, Id, Kind, TestContent};
use signoff_steps::{LineKind, Step};

use crate::{Account, Records};

#[async_trait::async_trait]
impl Source for Account {
    async fn tests_titled(&self, title: &str) -> Result<Vec<Test>> {
        Ok(self.records().test_cases_titled(title).await?.into_iter().map(|case| Test::stored(case.content)).collect())
    }

    async fn repository_for(&self, test: &Test) -> Result<Arc<Repository>> {
        // The targets of the tests that it runs are not known here.
        Ok(self.records().repository((!test.may_run_others()).then(|| test.targets())).await?.into())
    }

    async fn kept_login(&self, role: &str) -> Result<Option<String>> {
        self.unsealed_login(role).await
    }

    async fn keywords(&self) -> Result<Arc<Keywords>> {
        Ok(self.records().keywords().await?.into())
    }

    async fn stored_file(&self, name: &str) -> Result<Option<TestFile>> {
        Ok(self.records().named::<TestFile>(name).await?.map(|file| file.content))
    }

    async fn table_for(&self, test: &Test) -> Result<Table> {
        Ok(self.records().existing::<Table>(&test.content.data).await?.content)
    }
}

impl Records<'_> {
    pub async fn keywords(&self) -> Result<Keywords> {
        Ok(self.all::<Keyword>().await?.into_iter().map(|keyword| keyword.content).collect())
    }

    pub async fn vocabulary(&self) -> Result<Vocabulary> {
        let targets = format!(
            "SELECT DISTINCT target FROM objects WHERE project_id = {} ORDER BY target LIMIT 5000",
            self.project
        );
        Ok(Vocabulary { keywords: self.names(Kind::Keyword).await?, targets: self.rows(targets).await? })
    }

    /// Each different step of a feature, with its keyword's id, or else why it cannot run.
    pub async fn definitions(&self, content: &TestContent) -> Result<Vec<(String, Result<Option<Id>, String>)>> {
        if content.gherkin.is_empty() {
            return Ok(Vec::new());
        }
        let (keywords, names, mut seen) = (self.keywords().await?, self.names(Kind::Keyword).await?, HashSet::new());
        let lines = scenarios_of(&Test::stored(content.clone()))?
            .into_iter()
            .flat_map(|scenario| keywords.resolved(scenario).document.lines);
        let definition = |kind| match kind {
            LineKind::NotAStep(error) => Err(error.reason.unwrap_or("it is neither a step nor a keyword".into())),
            LineKind::Steps(steps) => Ok(names
                .iter()
                .find(|(_, name)| matches!(steps.first(), Some(Step::Keyword { phrase, .. }) if phrase == name))
                .map(|(id, _)| *id)),
        };
        let mut all: Vec<_> = lines.map(|line| (line.number, line.text, definition(line.kind))).collect();
        // An outline's line is shown once, unless it fares differently with another example.
        all.retain(|(number, _, definition)| seen.insert((*number, definition.clone())));
        let mut texts = HashSet::new();
        Ok(all
            .into_iter()
            .filter(|(_, text, _)| texts.insert(text.clone()))
            .map(|(_, text, definition)| (text, definition))
            .collect())
    }

    /// All that a test case's own page shows.
    pub async fn test_page(&self, id: Id) -> Result<TestPage> {
        let (case, is_trashed) = self.test_case_anywhere(id).await?;
        Ok(TestPage {
            file: signoff_project::to_file(&case.content, &case.suite_names())?,
            objects: self.objects_for(Test::stored(case.content.clone()).targets()).await?,
            results: self.results_of(id).await?,
            links: self.links_of(id).await?,
            versions: self.versions(id).await?,
            definitions: self.definitions(&case.content).await?,
            case,
            is_trashed,
        })
    }

    /// Each test case with the path of its file in an export.
    pub async fn cases_as_files(&self) -> Result<Vec<(String, signoff_protocol::TestCase)>> {
        let mut names = Names::default();
        Ok(self
            .all_test_cases(&CaseFilter::default())
            .await?
            .into_iter()
            .map(|case| (names.of_case(&case.content), case))
            .collect())
    }
}

impl Account {
    pub async fn snapshot(&self) -> Result<Snapshot> {
        let (project, mut records) = (self.records(), Vec::new());
        let cases = project.cases_as_files().await?;
        let files: HashMap<Id, &String> = cases.iter().map(|(file, case)| (case.id, file)).collect();
        for kind in Kind::ALL {
            for record in project.all_of(kind).await? {
                let cases = project
                    .linked(record.id)
                    .await?
                    .iter()
                    .filter_map(|id| files.get(id))
                    .map(|file| file.to_string())
                    .collect();
                records.push(Linked { kind, name: record.name, content: record.content, cases });
            }
        }
        let cases = cases.into_iter().map(|(file, case)| (file, case.content)).collect();
        Ok(Snapshot {
            cases,
            records,
            objects: project.repository(None).await?,
            environments: self.environments().await?,
            ..Snapshot::default()
        })
    }
}
