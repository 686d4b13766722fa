//! The test cases that an export takes, with the project that they refer to.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use signoff_project::{
    DEFAULT_ENVIRONMENT, Files, Keyword, Keywords, Linked, Snapshot, Table, Test, TestFile, runs_in,
};
use signoff_protocol::{Environment, Kind, TestContent, TestObject};
use signoff_steps::{LineKind, Step, Target, Value};

pub struct Selection<'a> {
    pub(crate) snapshot: &'a Snapshot,
    pub(crate) cases: Vec<&'a (String, TestContent)>,
    pub(crate) keywords: Keywords,
    by_title: HashMap<String, Vec<&'a TestContent>>,
    objects: HashMap<&'a str, Vec<&'a TestObject>>,
}

impl<'a> Selection<'a> {
    /// Those of a suite, or with no name all, whose files are wanted.
    pub fn new(snapshot: &'a Snapshot, suite: &str, is_wanted: impl Fn(&str) -> bool) -> Result<Self> {
        let (mut by_title, mut objects) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        snapshot.cases.iter().for_each(|(_, case)| by_title.entry(case.title.to_lowercase()).or_default().push(case));
        snapshot.objects.objects().for_each(|object| objects.entry(object.target.as_str()).or_default().push(object));
        let mut selection = Self {
            snapshot,
            cases: snapshot.cases.iter().filter(|(file, _)| is_wanted(file)).collect(),
            keywords: Keywords::default(),
            by_title,
            objects,
        };
        selection.keywords = selection
            .records(Kind::Keyword)
            .map(|record| serde_json::from_value::<Keyword>(record.content.clone()))
            .collect::<Result<_, _>>()?;
        if !suite.is_empty() {
            let members: std::collections::HashSet<&String> =
                selection.record(Kind::Suite, suite)?.cases.iter().collect();
            selection.cases.retain(|(file, _)| members.contains(file));
        }
        ensure!(!selection.cases.is_empty(), "There is no test case to export.");
        Ok(selection)
    }

    pub(crate) fn records(&self, kind: Kind) -> impl Iterator<Item = &'a Linked> + use<'a> {
        self.snapshot.records.iter().filter(move |record| record.kind == kind)
    }

    fn record(&self, kind: Kind, name: &str) -> Result<&'a Linked> {
        self.records(kind)
            .find(|record| record.name.to_lowercase() == name.to_lowercase())
            .with_context(|| format!("there is no {} called \"{name}\"", kind.noun()))
    }

    pub(crate) fn table(&self, name: &str) -> Result<Table> {
        Ok(serde_json::from_value(self.record(Kind::TestData, name)?.content.clone())?)
    }

    /// The project's files for uploads, as they go into `folder`.
    pub(crate) fn files_for(&self, folder: &str) -> Result<Files> {
        let file = |record: &Linked| {
            Ok((
                format!("{folder}/{}", record.name),
                serde_json::from_value::<TestFile>(record.content.clone())?.bytes()?,
            ))
        };
        self.records(Kind::File).map(file).collect()
    }

    /// What is to be said of an upload whose file the project does not hold.
    pub(crate) fn note_on_missing(&self, file: &Value, folder: &str) -> Option<String> {
        self.record(Kind::File, &file.template()).is_err().then(|| format!("Put {file} into {folder}."))
    }

    pub(crate) fn titled(&self, title: &str) -> Result<&'a TestContent> {
        match self.by_title.get(&title.to_lowercase()).map(Vec::as_slice) {
            Some([only]) if only.gherkin.is_empty() => Ok(only),
            Some(_) => bail!("\"{title}\" is a feature, or the title of several tests"),
            None => bail!("there is no test called \"{title}\""),
        }
    }

    /// The one that a run of the test would take.
    pub(crate) fn environment(&self) -> Option<&'a Environment> {
        let all = &self.snapshot.environments;
        all.iter()
            .find(|environment| environment.name == DEFAULT_ENVIRONMENT)
            .or(all.first().filter(|_| all.len() == 1))
    }

    /// What was recorded for it, on any page.
    pub(crate) fn objects_for(&self, target: &Target) -> &[&'a TestObject] {
        self.objects.get(target.to_string().as_str()).map_or(&[], Vec::as_slice)
    }

    /// The target itself, unless a person has said that it stands for another.
    pub(crate) fn meaning_of(&self, target: &Target) -> Target {
        self.objects_for(target).iter().find_map(|object| Target::parse(&object.stands_for)).unwrap_or(target.clone())
    }

    /// The test itself, or a feature's scenarios, with their keywords read.
    pub(crate) fn runs_of(&self, content: &TestContent) -> Result<Vec<Test>> {
        Ok(runs_in(Test::stored(content.clone()))?.into_iter().map(|test| self.keywords.resolved(test)).collect())
    }
}

/// Its steps, unless a line is none.
pub(crate) fn steps_of(test: &Test) -> Result<Vec<&Step>> {
    match test.document.lines.iter().find(|line| matches!(line.kind, LineKind::NotAStep(_))) {
        Some(line) => bail!("\"{:.100}\" is not a step", line.text.lines().next().unwrap_or_default()),
        None => Ok(test.document.steps().map(|(_, step)| step).collect()),
    }
}
