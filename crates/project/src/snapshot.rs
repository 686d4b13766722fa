//! A whole project as the files of a plain folder, and back.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use signoff_protocol::{Environment, Kind, TestContent};

use crate::file::to_file;
use crate::{Keyword, Repository, Schedule, Table, Test, TestFile, checked_record, text_of};

/// By their paths in the folder, with `/` between the parts.
pub type Files = BTreeMap<String, Vec<u8>>;

const TESTS: &str = "tests/";
/// The folder of the files that tests upload.
pub const UPLOADS: &str = "files";
const LINKS: &str = "test_cases";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Snapshot {
    /// Each with the path of its file.
    pub cases: Vec<(String, TestContent)>,
    pub records: Vec<Linked>,
    pub objects: Repository,
    pub environments: Vec<Environment>,
    /// Its files have the names that an export gives, so a test case that was renamed can be known by its file.
    pub is_signoffs_own: bool,
    /// What a person should know before it is imported.
    pub remarks: Vec<String>,
    /// How it was made from another tool's files.
    pub report: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Linked {
    pub kind: Kind,
    pub name: String,
    pub content: Value,
    /// The files of its test cases, in their order.
    pub cases: Vec<String>,
}

fn folder_of(kind: Kind) -> String {
    if kind == Kind::TestData { "data".into() } else { format!("{}s", kind.name()) }
}

pub fn slug_of(name: &str) -> String {
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug = words.join("-").to_lowercase();
    if slug.is_empty() { "untitled".into() } else { slug[..slug.floor_char_boundary(100)].trim_end_matches('-').into() }
}

/// Gives out file names, none of which differs from another by its letter case alone.
#[derive(Default)]
pub struct Names(BTreeMap<String, usize>);

impl Names {
    fn free(&mut self, folder: &str, name: &str, ending: &str) -> String {
        let slug = slug_of(name);
        // A slug never has two dashes in a row, so a number cannot clash with a title that ends in one.
        match self
            .0
            .entry(format!("{folder}{slug}.{ending}").to_lowercase())
            .and_modify(|count| *count += 1)
            .or_insert(1)
        {
            1 => format!("{folder}{slug}.{ending}"),
            count => format!("{folder}{slug}--{count}.{ending}"),
        }
    }

    /// Test cases must be named oldest first, for their names to be stable.
    pub fn of_case(&mut self, case: &TestContent) -> String {
        let parts = case.path.split('/').filter(|part| !part.is_empty());
        let is_portable = |part: &str| {
            part.len() < 200
                && !part.contains([':', '*', '?', '"', '<', '>', '|'])
                && !part.starts_with('.')
                && !part.ends_with('.')
                && part != "node_modules"
        };
        let folder: String =
            parts.map(|part| if is_portable(part) { format!("{part}/") } else { slug_of(part) + "/" }).collect();
        self.free(&format!("{TESTS}{folder}"), &case.title, if case.gherkin.is_empty() { "steps" } else { "feature" })
    }
}

/// The folder that a file's place puts its test case into.
fn place_of(file: &str) -> &str {
    file.strip_prefix(TESTS).unwrap_or(file).rsplit_once('/').map_or("", |(folder, _)| folder)
}

impl Snapshot {
    /// Of the files that it is made of.
    pub const ENDINGS: [&str; 7] = ["steps", "feature", "keyword", "csv", "xlsx", "yaml", "yml"];

    /// For each of its test cases, the place among `known` of the same one.
    ///
    /// That is the one with its folder and title, or else one that has enough in common to have been moved or renamed.
    pub fn twins_among(&self, known: &[(&str, &TestContent)]) -> Vec<Option<usize>> {
        type Key = fn(&str, &TestContent) -> Option<String>;
        fn name(content: &TestContent) -> String {
            format!("{}\n{}", content.path, content.title).to_lowercase()
        }
        fn body(content: &TestContent) -> String {
            content.steps.join("\n") + &content.gherkin
        }
        fn reference(content: &TestContent, more: &str) -> Option<String> {
            (!content.reference.is_empty()).then(|| format!("{}\n{more}", content.reference))
        }
        // A reference alone is not enough: every tester's sheet has a TC1.
        let keys: [Key; 6] = [
            |_, content| reference(content, &content.title.to_lowercase()),
            |_, content| Some(name(content) + &body(content)),
            |_, content| Some(name(content)),
            |_, content| reference(content, &body(content)),
            |_, content| Some(content.title.to_lowercase() + &body(content)),
            |file, content| Some(file.to_string() + &body(content)),
        ];
        let (mut twins, mut is_taken) = (vec![None; self.cases.len()], vec![false; known.len()]);
        for key in &keys[..if self.is_signoffs_own { 6 } else { 4 }] {
            let mut by_key: HashMap<String, Vec<usize>> = HashMap::new();
            for (place, (file, content)) in known.iter().enumerate().rev().filter(|(place, _)| !is_taken[*place]) {
                key(file, content).into_iter().for_each(|key| by_key.entry(key).or_default().push(place));
            }
            for (twin, (file, content)) in
                twins.iter_mut().zip(&self.cases).filter(|(twin, _)| twin.is_none() && !known.is_empty())
            {
                // Two ids are two test cases, whatever they are called.
                let may_be_it = |place: &usize| {
                    let theirs = &known[*place].1.reference;
                    theirs.is_empty() || content.reference.is_empty() || *theirs == content.reference
                };
                *twin = key(file, content).and_then(|key| by_key.get_mut(&key)?.pop_if(|place| may_be_it(place)));
                twin.iter().for_each(|place| is_taken[*place] = true);
            }
        }
        twins
    }

    pub fn to_files(&self) -> Result<Files> {
        let (mut files, mut names) = (Files::new(), Names::default());
        let mut suites: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        for suite in self.records.iter().filter(|record| record.kind == Kind::Suite) {
            suite.cases.iter().for_each(|file| _ = suites.entry(file).or_default().insert(&suite.name));
        }
        for (file, case) in &self.cases {
            let case = TestContent {
                path: Some(case.path.clone()).filter(|path| path != place_of(file)).unwrap_or_default(),
                ..case.clone()
            };
            let suites: Vec<&str> = suites.remove(file.as_str()).into_iter().flatten().collect();
            files.insert(file.clone(), to_file(&case, &suites)?.into());
        }
        for Linked { kind, name, content, cases } in &self.records {
            let (folder, mut content) = (folder_of(*kind) + "/", content.clone());
            let (file, text) = match kind {
                Kind::TestData => (format!("{folder}{name}.csv"), serde_json::from_value::<Table>(content)?.to_csv()?),
                Kind::File => {
                    files.insert(format!("{folder}{name}"), serde_json::from_value::<TestFile>(content)?.bytes()?);
                    continue;
                }
                Kind::Keyword => (
                    names.free(&folder, name, "keyword"),
                    to_file(&serde_json::from_value::<Keyword>(content)?.as_test().content, &[])?,
                ),
                _ => {
                    // A webhook's address is its key, and a result's number means nothing in another project.
                    let hides_its_webhook = *kind == Kind::Schedule
                        && serde_json::from_value::<Schedule>(content.clone())?.webhook_secret().is_none();
                    content[LINKS] = cases.clone().into();
                    let is_kept = |key: &str, value: &Value| {
                        *value != ""
                            && *value != Value::Array(Vec::new())
                            && !(key == "webhook" && hides_its_webhook)
                            && !["result", "bug"].contains(&key)
                    };
                    content
                        .as_object_mut()
                        .into_iter()
                        .for_each(|fields| fields.retain(|key, value| is_kept(key, value)));
                    (names.free(&folder, name, "yaml"), serde_saphyr::to_string(&content)?)
                }
            };
            files.insert(file, text.into());
        }
        for environment in &self.environments {
            let name = environment.name.replace(['/', '\\', ':'], "-");
            files.insert(
                format!("environments/{}.yaml", name.trim_start_matches('.')),
                crate::environment_file(environment)?.into(),
            );
        }
        if !self.objects.is_empty() {
            files.insert(crate::repository::FILE.into(), self.objects.to_text()?.into());
        }
        Ok(files)
    }

    /// Files that are not Signoff's are passed over. One of its own that cannot be read is an error that names it.
    pub fn from_files(files: &Files) -> Result<Self> {
        let (mut snapshot, mut suites) = (Self { is_signoffs_own: true, ..Self::default() }, Vec::new());
        for (file, bytes) in files {
            snapshot
                .take_in(file, bytes, &mut suites)
                .map_err(|error| anyhow!("{file} cannot be read: {}.", format!("{error:#}").trim_end_matches('.')))?;
        }

        let mut by_suite: BTreeMap<String, (String, Vec<String>)> = BTreeMap::new();
        for (suite, file) in suites {
            by_suite.entry(suite.to_lowercase()).or_insert((suite, Vec::new())).1.push(file);
        }
        for (key, (name, members)) in by_suite {
            let known = snapshot
                .records
                .iter()
                .position(|record| record.kind == Kind::Suite && record.name.to_lowercase() == key);
            let suite = match known {
                Some(index) => &mut snapshot.records[index],
                None => {
                    let (content, name, _) = checked_record(Kind::Suite, serde_json::json!({ "name": name }))?;
                    snapshot.records.push_mut(Linked { kind: Kind::Suite, name, content, cases: Vec::new() })
                }
            };
            let listed: BTreeSet<String> = suite.cases.iter().cloned().collect();
            suite.cases.extend(members.into_iter().filter(|file| !listed.contains(file)));
        }
        for record in &mut snapshot.records {
            let gone: Vec<String> = record.cases.extract_if(.., |file| !files.contains_key(file)).collect();
            snapshot.remarks.extend(
                gone.first().map(|file| format!("\"{}\" lists {file}, which is not among the files.", record.name)),
            );
        }
        Ok(snapshot)
    }

    fn take_in(&mut self, file: &str, bytes: &[u8], suites: &mut Vec<(String, String)>) -> Result<()> {
        let (stem, ending) = (
            Path::new(file).file_stem().unwrap_or_default().to_string_lossy(),
            crate::folder::ending_of(Path::new(file)),
        );
        let top = file.split_once('/').map_or(String::new(), |(top, _)| top.to_lowercase());
        let (kind, mut content) = match (ending.as_str(), Kind::ALL.into_iter().find(|kind| folder_of(*kind) == top)) {
            (_, Some(Kind::File)) if file.matches('/').count() == 1 && !["steps", "feature"].contains(&&*ending) => {
                let name = file.rsplit('/').next().unwrap_or(file);
                (Kind::File, serde_json::to_value(TestFile::new(name, bytes))?)
            }
            ("steps" | "feature", _) => {
                let Test { mut content, suites: own, fault, .. } =
                    Test::read(&text_of(bytes)?, &stem, ending == "feature");
                fault.map_or(Ok(()), |fault| Err(anyhow!(fault)))?;
                content.path = crate::tidy_path(if content.path.is_empty() { place_of(file) } else { &content.path })?;
                suites.extend(own.into_iter().map(|suite| (suite, file.into())));
                self.cases.push((file.into(), content));
                return Ok(());
            }
            ("keyword", _) => {
                (Kind::Keyword, serde_json::to_value(Keyword::of(Test::parse(&text_of(bytes)?, &stem))?)?)
            }
            ("csv" | "xlsx", Some(Kind::TestData)) => {
                (Kind::TestData, serde_json::to_value(Table::read(&stem, bytes)?)?)
            }
            ("yaml" | "yml", Some(kind)) if ![Kind::TestData, Kind::File].contains(&kind) => {
                (kind, crate::yaml::as_json(&text_of(bytes)?)?)
            }
            ("yaml" | "yml", _) if top == "environments" => {
                return crate::environment::environment_in(&text_of(bytes)?, &stem)
                    .map(|one| self.environments.push(one));
            }
            _ if file.rsplit('/').next() == Some(crate::repository::FILE) => {
                return Repository::from_text(&text_of(bytes)?)
                    .map(|more| self.objects.extend(more.objects().cloned()));
            }
            _ => return Ok(()),
        };
        let cases = content
            .as_object_mut()
            .and_then(|fields| fields.remove(LINKS))
            .map(serde_json::from_value)
            .transpose()
            .context("test_cases must be a list of files")?;
        let (content, name, _) = checked_record(kind, content)?;
        self.records.push(Linked { kind, name, content, cases: cases.unwrap_or_default() });
        Ok(())
    }
}
