//! `signoff export`

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use signoff_project::{
    Files, Folders, Linked, Replacing, Snapshot, Source, Test, files_in, project_around, write_all, write_project,
};
use signoff_protocol::{ExportFormat, Kind};
use signoff_transfer::{Selection, export, katalon};

#[derive(clap::Args)]
pub struct Arguments {
    /// A test, or a folder of tests
    path: PathBuf,
    /// playwright, katalon, csv or xlsx
    #[arg(long, value_name = "FORMAT")]
    to: ExportFormat,
    /// The folder to write into, which may be a Katalon project. For a sheet, it may be the file
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Only the tests of this suite
    #[arg(long, value_name = "NAME")]
    suite: Option<String>,
    /// Change an existing Katalon project without asking
    #[arg(long)]
    yes: bool,
    /// Replace files that were changed in a Playwright project, too
    #[arg(long)]
    overwrite: bool,
}

/// With the tables that lie beside its tests, as a run finds them.
async fn read_project(top: &Path) -> Result<Snapshot> {
    let mut snapshot = Snapshot::from_files(&files_in(top, &Snapshot::ENDINGS)?)?;
    for (file, case) in snapshot.cases.iter_mut().filter(|(_, case)| !case.data.is_empty()) {
        if snapshot.records.iter().all(|record| record.kind != Kind::TestData || record.name.to_lowercase() != case.data.to_lowercase())
            // One that is not found is its test's problem.
            && let Ok(table) = Folders::around(&[]).table_for(&Test { path: Some(top.join(&file)), ..Test::stored(case.clone()) }).await
        {
            case.data.clone_from(&table.name);
            snapshot.records.push(Linked {
                kind: Kind::TestData,
                name: table.name.clone(),
                content: serde_json::json!(table),
                cases: Vec::new(),
            });
        }
    }
    Ok(snapshot)
}

fn is_approved() -> Result<bool> {
    if !std::io::stdin().is_terminal() {
        eprintln!("Nothing was written. To make these changes, add --yes.");
        return Ok(false);
    }
    eprint!("Make these changes? [y/N] ");
    Ok(std::io::stdin()
        .lines()
        .next()
        .transpose()?
        .is_some_and(|answer| ["y", "yes"].contains(&answer.trim().to_lowercase().as_str())))
}

pub async fn run(Arguments { path, to, out, suite, yes, overwrite }: Arguments) -> Result<ExitCode> {
    let (top, wanted) = (project_around(&path)?, path.canonicalize()?);
    let snapshot = read_project(&top).await?;
    let selection = Selection::new(&snapshot, &suite.unwrap_or_default(), |file| top.join(file).starts_with(&wanted))?;
    let existing =
        if to == ExportFormat::Katalon && out.is_dir() { files_in(&out, &katalon::ENDINGS)? } else { Files::new() };
    let mut exported =
        export(&selection, to, &existing).with_context(|| format!("{} cannot be exported", path.display()))?;
    let count = exported.files.len();
    if !existing.is_empty() && count > 0 {
        print!("{}", katalon::diff(&existing, &exported.files));
    }
    exported.notes.iter().for_each(|note| println!("{note}"));
    exported.problems.iter().for_each(|problem| eprintln!("signoff: {problem}"));
    match to {
        ExportFormat::Playwright => {
            _ = write_project(&out, exported.files, Replacing { edits: overwrite, everything: false })?
        }
        ExportFormat::Csv | ExportFormat::Xlsx
            if let (Some(_), Some(name), false) = (out.extension(), out.file_name(), out.is_dir()) =>
        {
            let sheet = exported.files.pop_first().map(|(_, bytes)| (name.to_string_lossy().into(), bytes));
            write_all(&Path::new(".").join(out.parent().unwrap_or(&out)), &sheet.into_iter().collect())?
        }
        _ if existing.is_empty() || count == 0 || yes || is_approved()? => write_all(&out, &exported.files)?,
        _ => return Ok(ExitCode::FAILURE),
    }
    println!("Files exported to {}: {count}.", out.display());
    Ok(if exported.problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
