//! `signoff import`

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use signoff_project::{Files, Replacing, Snapshot, files_in, unzipped, write_project};
use signoff_protocol::ColumnRole;
use signoff_protocol::api::LARGEST_TRANSFER;
use signoff_transfer::{import_project, katalon, sheets};

#[derive(clap::Args)]
pub struct Arguments {
    /// A Katalon Studio project as a folder or a zip, or test cases as CSV or XLSX
    path: PathBuf,
    /// The folder to write into. Tests that it has already are updated
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// What a sheet's column holds, such as "Ablauf=steps"; may be given several times
    #[arg(long, value_name = "COLUMN=ROLE", value_parser = mapping)]
    map: Vec<(String, ColumnRole)>,
    /// Print the report, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Replace files that were changed in the folder, too
    #[arg(long)]
    overwrite: bool,
}

fn mapping(text: &str) -> Result<(String, ColumnRole)> {
    let pair = text.rsplit_once('=').and_then(|(column, role)| Some((column.into(), ColumnRole::named(role)?)));
    pair.with_context(|| format!("give a column, = and one of {}", ColumnRole::ALL.map(ColumnRole::word).join(", ")))
}

fn read(path: &Path, mapping: &[(String, ColumnRole)]) -> Result<Snapshot> {
    if path.is_dir() {
        return import_project(&files_in(path, &[&katalon::ENDINGS[..], &Snapshot::ENDINGS].concat())?);
    }
    ensure!(
        path.metadata()?.len() <= LARGEST_TRANSFER as u64,
        "it is larger than {} MB, which is the limit",
        LARGEST_TRANSFER >> 20
    );
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "zip" => import_project(&unzipped(&std::fs::read(path)?)?),
        "prj" => read(&Path::new(".").join(path.parent().unwrap_or(path)), mapping),
        _ => sheets::import(&std::fs::read(path)?, mapping),
    }
}

/// Gives each test the file that it has in the folder, or else one that no other has there.
fn fit_into(snapshot: &mut Snapshot, there: Snapshot) {
    let twins = snapshot.twins_among(&Vec::from_iter(there.cases.iter().map(|(file, case)| (file.as_str(), case))));
    let mut taken: BTreeSet<String> = there.cases.iter().map(|(file, _)| file.to_lowercase()).collect();
    let mut renamed = HashMap::new();
    for ((file, _), twin) in snapshot.cases.iter_mut().zip(twins) {
        let (stem, ending) = file.rsplit_once('.').unwrap_or((file, ""));
        let mut numbered = [file.clone()].into_iter().chain((2..).map(|number| format!("{stem}--{number}.{ending}")));
        let own = twin.map(|place| there.cases[place].0.clone()).filter(|own| own.ends_with(ending));
        let new = own.or_else(|| numbered.find(|name| taken.insert(name.to_lowercase()))).unwrap_or_default();
        renamed.insert(std::mem::replace(file, new.clone()), new);
    }
    snapshot.records.iter_mut().flat_map(|record| &mut record.cases).for_each(|file| *file = renamed[file].clone());
    if !snapshot.objects.is_empty() {
        snapshot.objects = there.objects.objects().chain(snapshot.objects.objects()).cloned().collect();
    }
}

pub fn run(Arguments { path, out, map, dry_run, overwrite }: Arguments) -> Result<ExitCode> {
    let mut snapshot = read(&path, &map).with_context(|| format!("{} cannot be imported", path.display()))?;
    let there = if out.exists() { files_in(&out, &Snapshot::ENDINGS)? } else { Files::new() };
    fit_into(
        &mut snapshot,
        Snapshot::from_files(&there).with_context(|| format!("{} cannot be imported into", out.display()))?,
    );
    snapshot.remarks.iter().for_each(|remark| eprintln!("{remark}"));
    snapshot.report.iter().for_each(|line| println!("{line}"));
    let (files, count) = (snapshot.to_files()?, snapshot.cases.len());
    match dry_run {
        true => println!("Test cases: {count}. Nothing was written."),
        false => {
            let (written, _) = write_project(&out, files, Replacing { edits: overwrite, everything: false })?;
            println!("Test cases: {count}. Files written to {}: {written}.", out.display());
        }
    }
    Ok(ExitCode::SUCCESS)
}
