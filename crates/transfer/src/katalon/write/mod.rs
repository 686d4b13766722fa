//! Writes a new Katalon project, or the files of an existing one that have to change.
//!
//! What has changed is found by importing the existing project again, and comparing.

mod cases;
mod features;
mod keywords;
mod patch;
mod paths;
mod records;
mod script;
mod xml;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use signoff_project::{Files, Snapshot, text_of};
use signoff_protocol::{Kind, TestContent};
use xml::{branch, entity, guid, leaf};

use super::import::{snapshot_of, titles_of};
use super::read::Project;
use crate::{Export, Selection};

struct Writer<'a> {
    selection: &'a Selection<'a>,
    /// Empty for a new project.
    project: &'a Project<'a>,
    /// What that project imports as.
    known: &'a Snapshot,
    /// Its test cases, by their folders and titles in lower case: each with its key or its feature's path.
    origins: HashMap<(String, String), (&'a TestContent, String)>,
    /// The title that each of its keys imports under.
    titles: BTreeMap<String, String>,
    /// The ids of the test cases that have been dealt with, by their folders and titles.
    ids: HashMap<(String, String), Result<String, String>>,
    /// The names of the arguments that each test is run with, by its title in lower case.
    arguments: HashMap<String, Vec<String>>,
    /// By phrase.
    keywords: HashMap<String, Result<keywords::Method, String>>,
    /// The globals that the written scripts use, each with the value to give it if no environment has one.
    globals: BTreeMap<String, String>,
    /// The ids and the class names that are in use, in lower case.
    taken: BTreeSet<String>,
    /// By their selectors.
    objects: HashMap<String, String>,
    /// What the step definitions that were written stand for, by their patterns.
    defined: HashMap<String, Vec<signoff_steps::Step>>,
    export: Export,
}

/// As a part of a path on any system.
fn portable(name: &str) -> String {
    let name = name
        .replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], " ")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    Some(name[..name.floor_char_boundary(100)].trim_matches(['.', ' ']))
        .filter(|name| !name.is_empty())
        .unwrap_or("Untitled")
        .into()
}

impl Writer<'_> {
    /// The text that a file has now.
    fn text(&self, path: &str) -> Result<Option<String>> {
        let spelt = self.project.file(path).map_or(path, |(spelt, _)| spelt);
        let written = self.export.files.get(&format!("{}{spelt}", self.project.root)).map(Vec::as_slice);
        written.or(self.project.file(path).map(|(_, bytes)| bytes)).map(text_of).transpose()
    }

    /// With the spelling and the line ends of the file that it replaces. Nothing is written if that is the same.
    fn put(&mut self, path: &str, text: &str) {
        let (path, old) = self.project.file(path).unwrap_or((path, b""));
        let text = if old.windows(2).any(|pair| pair == b"\r\n") {
            text.replace("\r\n", "\n").replace('\n', "\r\n")
        } else {
            text.into()
        };
        let bytes = [if old.starts_with(b"\xef\xbb\xbf") { &old[..3] } else { b"" }, text.as_bytes()].concat();
        if bytes != old {
            self.export.files.insert(format!("{}{path}", self.project.root), bytes);
        }
    }

    /// An id below `top` that no file has.
    fn free_id(&mut self, top: &str, folder: &str, name: &str, ending: &str) -> String {
        let parts = folder.split('/').filter(|part| !part.is_empty()).chain([name]).map(portable);
        let stem = parts.collect::<Vec<_>>().join("/");
        let mut numbered = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
        let is_free = |id: &String| {
            self.project.file(&format!("{top}/{id}.{ending}")).is_none()
                && self.taken.insert(format!("{top}/{id}").to_lowercase())
        };
        numbered.find(is_free).unwrap_or_default()
    }

    fn problem(&mut self, name: &str, error: &anyhow::Error) -> String {
        let problem = format!("\"{name}\" cannot be exported: {error:#}.");
        self.export.problems.push(problem.clone());
        problem
    }

    /// As the existing project has it.
    fn known_record(&self, kind: Kind, name: &str) -> Option<&signoff_project::Linked> {
        self.known
            .records
            .iter()
            .find(|record| record.kind == kind && record.name.to_lowercase() == name.to_lowercase())
    }
}

fn project_file() -> String {
    let folders = |tag: &str, urls: &[&str]| {
        branch(&format!("{tag}List"), urls.iter().map(|url| branch(&format!("{tag}Configuration"), [leaf("url", url)])))
    };
    let content = [
        folders("sourceFolder", &["Include/scripts/groovy"]),
        folders("systemFolder", &["Include/scripts/groovy", "Include/features", "Include/config"]),
    ];
    let settings = [
        leaf("UUID", &guid("project")),
        leaf("migratedVersion", "5.9.0"),
        leaf("pageLoadTimeout", "0"),
        branch("sourceContent", content),
        leaf("type", "WEBUI"),
    ];
    entity("Project", "Signoff", "", settings)
}

/// `existing` has no files for a new project.
pub fn export(selection: &Selection, existing: &Files) -> Result<Export> {
    super::with_a_deep_stack(|| {
        let project = if existing.is_empty() { Project::default() } else { Project::read(existing)? };
        let (known, origins) = snapshot_of(&project)?;
        let origins = known.cases.iter().map(|(file, case)| (cases::key_of(case), (case, origins[file].clone())));
        let mut writer = Writer {
            selection,
            project: &project,
            known: &known,
            origins: origins.collect(),
            titles: titles_of(&project),
            ids: HashMap::new(),
            arguments: cases::arguments_in(selection),
            keywords: HashMap::new(),
            globals: BTreeMap::new(),
            taken: project.classes.keys().filter_map(|whole| whole.rsplit('.').next()).map(str::to_lowercase).collect(),
            objects: HashMap::new(),
            defined: HashMap::new(),
            export: Export::default(),
        };
        for (_, case) in &selection.cases {
            // A branch that an import made is written only if a script that is written runs it.
            if !writer
                .origins
                .get(&cases::key_of(case))
                .is_some_and(|(known, origin)| origin.is_empty() && known.steps == case.steps)
            {
                // What goes wrong is among the problems.
                drop(writer.case(case));
            }
        }
        writer.records()?;
        if existing.is_empty() {
            writer.put("Signoff.prj", &project_file());
        }
        writer.export.files.extend(selection.files_for("Include/resources")?);
        let secrets = Vec::from_iter(crate::secrets_of(selection.snapshot)).join(", ");
        if writer.export.files.values().any(|bytes| bytes.windows(15).any(|word| word == b"SIGNOFF_SECRET_")) {
            writer
                .export
                .notes
                .insert(format!("Scripts read each secret from the variable SIGNOFF_SECRET_NAME: {secrets}."));
        }
        Ok(writer.export)
    })
}

/// What writing `files` would do to `existing`.
pub fn diff(existing: &Files, files: &Files) -> String {
    let one = |(path, new): (&String, &Vec<u8>)| {
        let old = existing.get(path).map(|old| String::from_utf8_lossy(old));
        let before = if old.is_some() { path } else { "/dev/null" };
        similar::TextDiff::from_lines(&*old.unwrap_or_default(), &*String::from_utf8_lossy(new))
            .unified_diff()
            .header(before, path)
            .to_string()
    };
    files.iter().map(one).collect()
}
