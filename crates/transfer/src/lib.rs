//! Brings tests in from other tools, and takes them out. It works on files in memory, and stores nothing.

mod groovy;
pub mod katalon;
mod playwright;
mod selection;
pub mod sheets;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use regex::Regex;
pub use selection::Selection;
use signoff_project::{Files, Snapshot};
use signoff_protocol::ExportFormat;

/// A test case has at least one line.
const NO_STEPS: &str = "This test case has no steps yet";

#[derive(Default)]
pub struct Export {
    pub files: Files,
    /// What has no equivalent there. Each such test is written so that it fails, or is not written.
    pub problems: Vec<String>,
    pub notes: BTreeSet<String>,
}

/// A Katalon project, or one of Signoff's own.
pub fn import_project(files: &Files) -> Result<Snapshot> {
    let snapshot = if katalon::is_a_project(files) { katalon::import(files) } else { Snapshot::from_files(files) }?;
    ensure!(
        snapshot.cases.len() + snapshot.records.len() > 0,
        "There is no test in it, nor anything else of a Signoff or Katalon project."
    );
    Ok(snapshot)
}

/// `existing` is the Katalon project to write into, if there is one. A sheet is one file.
pub fn export(selection: &Selection, format: ExportFormat, existing: &Files) -> Result<Export> {
    let sheet = |name: &str, bytes| Export { files: [(name.into(), bytes)].into(), ..Export::default() };
    match format {
        ExportFormat::Playwright => playwright::export(selection),
        ExportFormat::Katalon => katalon::export(selection, existing),
        ExportFormat::Csv => Ok(sheet("test-cases.csv", sheets::to_csv(selection)?)),
        ExportFormat::Xlsx => Ok(sheet("test-cases.xlsx", sheets::to_xlsx(selection)?)),
    }
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).unwrap_or_else(|error| unreachable!("a fixed pattern is wrong: {error}"))
}

/// The names of the secrets that it refers to.
fn secrets_of(snapshot: &Snapshot) -> BTreeSet<String> {
    static SECRET: LazyLock<Regex> = LazyLock::new(|| pattern(r"\{\{(?:secret|totp)\.(\w+)\}\}"));
    let texts = snapshot.cases.iter().flat_map(|(_, case)| case.steps.iter().chain([&case.gherkin]).cloned());
    let texts = texts.chain(snapshot.records.iter().map(|record| record.content.to_string()));
    let texts = texts.chain(snapshot.environments.iter().flat_map(|environment| environment.templates().cloned()));
    texts.flat_map(|text| Vec::from_iter(SECRET.captures_iter(&text).map(|found| found[1].to_uppercase()))).collect()
}

/// A name for a function or a class that no other in `taken` has.
fn identifier(name: String, lead: &str, taken: &mut BTreeSet<String>) -> String {
    let name: String = name.chars().filter(char::is_ascii_alphanumeric).take(60).collect();
    // The lead also keeps it clear of every reserved word.
    let numbered = [String::new()].into_iter().chain((2..).map(|number| number.to_string()));
    numbered
        .map(|number| format!("{lead}{name}{number}"))
        .find(|name| taken.insert(name.to_lowercase()))
        .unwrap_or_default()
}

fn indented(lines: impl IntoIterator<Item = String>, by: &str) -> String {
    lines
        .into_iter()
        .flat_map(|text| {
            Vec::from_iter(text.lines().map(|line| if line.is_empty() { "\n".into() } else { format!("{by}{line}\n") }))
        })
        .collect()
}
