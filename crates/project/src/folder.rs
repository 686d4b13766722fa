//! Reads tests from files and folders.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use crate::{Keyword, Keywords, Repository, Source, Table, Test};

/// In lower case.
pub(crate) fn ending_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn files_under(path: &Path, endings: &[&str]) -> Result<Vec<PathBuf>> {
    let is_ours = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || !entry.file_name().to_str().is_some_and(|name| name.starts_with('.') || name == "node_modules")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_ours) {
        let entry =
            entry.map_err(std::io::Error::from).with_context(|| format!("{} cannot be read", path.display()))?;
        if entry.file_type().is_file() && endings.contains(&ending_of(entry.path()).as_str()) {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

fn each_once(mut files: Vec<PathBuf>) -> impl Iterator<Item = PathBuf> {
    let mut seen = std::collections::HashSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    files.into_iter()
}

/// Every test in `paths`, in a stable order. A file that cannot be read becomes a test with a fault, so it fails.
pub fn read_tests(paths: &[PathBuf]) -> Result<Vec<Test>> {
    let mut files = Vec::new();
    for path in paths {
        let found = files_under(path, &["steps", "feature"])?;
        ensure!(
            !found.is_empty(),
            "{} is not a .steps file or a .feature file, nor a folder with one in it",
            path.display()
        );
        files.extend(found);
    }
    Ok(each_once(files).map(read_test).collect())
}

pub fn holds_tests(folder: &Path) -> bool {
    files_under(folder, &["steps"]).is_ok_and(|files| !files.is_empty())
}

/// The nearest folder of that name at or above `start`.
pub fn nearest(name: &str, start: &Path) -> Option<PathBuf> {
    std::path::absolute(Path::new(".").join(start))
        .ok()?
        .ancestors()
        .map(|folder| folder.join(name))
        .find(|folder| folder.is_dir())
}

/// The folders that were named for a run, and those that its named files lie in. They are read only if a test is reused.
pub struct Folders {
    paths: Vec<PathBuf>,
    tests: OnceLock<Result<Vec<Test>, String>>,
    keywords: OnceLock<Result<Arc<Keywords>, String>>,
    repositories: parking_lot::Mutex<HashMap<PathBuf, Arc<Repository>>>,
}

impl Folders {
    pub fn around(paths: &[PathBuf]) -> Self {
        let folder = |path: &PathBuf| {
            if path.is_dir() { path.clone() } else { Path::new(".").join(path.parent().unwrap_or(path)) }
        };
        Self {
            paths: paths.iter().map(folder).collect(),
            tests: OnceLock::new(),
            keywords: OnceLock::new(),
            repositories: Default::default(),
        }
    }

    /// Those in the folders, and in the nearest `keywords` folder above each.
    fn read_keywords(&self) -> Result<Arc<Keywords>> {
        let folders = self.paths.iter().cloned().chain(self.paths.iter().filter_map(|path| nearest("keywords", path)));
        let files: Vec<Vec<PathBuf>> =
            folders.map(|folder| files_under(&folder, &["keyword"])).collect::<Result<_>>()?;
        let read = |path: PathBuf| {
            Keyword::of(read_test(path.clone()))
                .with_context(|| format!("the keyword {} cannot be used", path.display()))
        };
        each_once(files.concat()).map(read).collect::<Result<_>>().map(Arc::new)
    }

    /// In an exported project, a test may run one from any of its folders.
    fn read_reusable_tests(&self) -> Result<Vec<Test>> {
        let project = |path: &PathBuf| {
            nearest("tests", path).filter(|tests| tests.with_file_name(crate::writing::WRITTEN).is_file())
        };
        read_tests(&self.paths.iter().map(|path| project(path).unwrap_or(path.clone())).collect::<Vec<_>>())
    }

    /// Where a test's elements are recorded: in the repository that serves it, or else in the folder that was named.
    pub fn repository_file(&self, test: &Test) -> Result<PathBuf> {
        let path = test.path.as_deref().context("the test has no file")?;
        let named = self.paths.iter().find(|folder| Path::new(".").join(path).starts_with(Path::new(".").join(folder)));
        let folder = named.map(PathBuf::as_path).or(path.parent()).unwrap_or(path);
        Ok(Repository::file_for(path)?.unwrap_or_else(|| Repository::file_in(folder)))
    }
}

#[async_trait::async_trait]
impl Source for Folders {
    async fn tests_titled(&self, title: &str) -> Result<Vec<Test>> {
        let tests = self.tests.get_or_init(|| self.read_reusable_tests().map_err(|error| format!("{error:#}")));
        let tests = tests.as_ref().map_err(|error| anyhow::anyhow!("{error}"))?;
        Ok(tests.iter().filter(|test| test.content.title.to_lowercase() == title.to_lowercase()).cloned().collect())
    }

    async fn repository_for(&self, test: &Test) -> Result<Arc<Repository>> {
        let Some(file) = test.path.as_deref().map(Repository::file_for).transpose()?.flatten() else {
            return Ok(Arc::default());
        };
        let mut known = self.repositories.lock();
        if !known.contains_key(&file) {
            known.insert(file.clone(), Arc::new(Repository::read(&file)?));
        }
        Ok(known[&file].clone())
    }

    async fn keywords(&self) -> Result<Arc<Keywords>> {
        self.keywords
            .get_or_init(|| self.read_keywords().map_err(|error| format!("{error:#}")))
            .clone()
            .map_err(anyhow::Error::msg)
    }

    /// A file beside the test, or in the nearest `data` folder.
    async fn table_for(&self, test: &Test) -> Result<Table> {
        let (name, beside) = (
            &test.content.data,
            Path::new(".").join(test.path.as_deref().and_then(Path::parent).unwrap_or(Path::new("."))),
        );
        let is_it = |file: &PathBuf| {
            ["csv", "xlsx"].contains(&ending_of(file).as_str())
                && [file.file_name(), file.file_stem()]
                    .iter()
                    .flatten()
                    .any(|own| own.to_string_lossy().to_lowercase() == name.to_lowercase())
        };
        let listed = [Some(beside.clone()), nearest("data", &beside)]
            .into_iter()
            .flatten()
            .flat_map(|folder| WalkDir::new(folder).max_depth(1).sort_by_file_name())
            .flatten();
        let file = Some(beside.join(name))
            .filter(|file| file.is_file())
            .or_else(|| listed.map(walkdir::DirEntry::into_path).find(is_it));
        let file = file.with_context(|| {
            format!("there is no {name}.csv or {name}.xlsx beside the test, or in a data folder above it")
        })?;
        ensure!(file.metadata()?.len() <= 10 << 20, "{} is larger than 10 MB, which is the limit", file.display());
        Table::read(&file.file_stem().unwrap_or_default().to_string_lossy(), &std::fs::read(&file)?)
            .with_context(|| format!("{} cannot be read", file.display()))
    }

    /// A login is as secret as a password, so it is never kept in a folder.
    async fn kept_login(&self, _: &str) -> Result<Option<String>> {
        Ok(None)
    }
}

fn read_test(path: PathBuf) -> Test {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let test = match read_text(&path, 1) {
        Ok(text) => Test::read(&text, &stem, ending_of(&path) == "feature"),
        Err(error) => Test { fault: Some(format!("{error:#}")), ..Test::parse("", &stem) },
    };
    Test { path: Some(path), ..test }
}

pub fn read_text(path: &Path, most_megabytes: u64) -> Result<String> {
    if path.metadata().context("the file cannot be read")?.len() > most_megabytes << 20 {
        bail!("the file is larger than {most_megabytes} MB, which is the limit");
    }
    text_of(&std::fs::read(path).context("the file cannot be read")?)
}

/// UTF-8, or UTF-16 with its byte order mark.
pub fn text_of(bytes: &[u8]) -> Result<String> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => bail!("the file is not UTF-8 text. Save it as UTF-8"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Test {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("Pay.STEPS"), bytes).unwrap();
        read_tests(&[folder.path().into()]).unwrap().remove(0)
    }

    #[test]
    fn a_byte_order_mark_and_windows_line_ends_make_no_difference() {
        let text = "\u{feff}# Café\r\nOpen /\r\n";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf16] {
            let test = read(bytes);
            assert_eq!(
                (test.content.title.as_str(), test.content.steps, test.fault),
                ("Café", vec!["Open /".to_string()], None)
            );
        }
    }

    #[test]
    fn another_encoding_is_a_fault_rather_than_a_misreading() {
        assert!(read(b"Expect no \"Caf\xe9\"").fault.unwrap().contains("not UTF-8"));
    }

    #[test]
    fn a_folder_with_no_tests_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        assert!(read_tests(&[folder.path().into()]).unwrap_err().to_string().contains("not a .steps file"));
    }
}
