//! Zip files and folders, read and written within bounds.

use std::io::{Cursor, Read, Write};
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use crate::Files;

const MOST_UNPACKED: u64 = 100 << 20;
const MOST_FILES: usize = 200_000;
const DEEPEST: usize = 32;

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// An archive's own word for its sizes is not taken, since a bomb lies about them.
pub fn opened_archive(bytes: &[u8]) -> Result<Archive<'_>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).context("it is damaged, or is no zip file")?;
    ensure!(archive.len() <= MOST_FILES, "it holds more than {MOST_FILES} files, which is the limit");
    let mut room = MOST_UNPACKED;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).context("it is damaged")?.take(room);
        room -= std::io::copy(&mut entry, &mut std::io::sink()).context("it is damaged")?;
        ensure!(room > 0, "it unpacks to more than {} MB, which is the limit", MOST_UNPACKED >> 20);
    }
    Ok(archive)
}

pub(crate) fn stays_inside(path: &str) -> bool {
    Path::new(path).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

fn is_hidden(part: &str) -> bool {
    part.starts_with('.') || ["node_modules", "__MACOSX"].contains(&part)
}

/// A folder that was zipped with everything in it is the top.
pub fn unzipped(bytes: &[u8]) -> Result<Files> {
    let (mut archive, mut files) = (opened_archive(bytes)?, Files::new());
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        let path = entry.name()?.replace('\\', "/").trim_start_matches("./").to_string();
        ensure!(stays_inside(&path), "its file {path} leads out of the folder");
        ensure!(path.matches('/').count() <= DEEPEST, "its folders go more than {DEEPEST} deep");
        if entry.is_file() && !path.split('/').any(is_hidden) {
            entry.read_to_end(files.entry(path).or_default())?;
        }
    }
    let top = files
        .keys()
        .next()
        .and_then(|path| path.split_inclusive('/').next())
        .filter(|top| top.ends_with('/'))
        .map(String::from);
    let is_its_own = |top: &String| ["tests/", "keywords/", "data/", "Test Cases/"].contains(&top.as_str());
    Ok(match top.filter(|top| !is_its_own(top) && files.keys().all(|path| path.starts_with(top))) {
        Some(top) => files.into_iter().map(|(path, bytes)| (path[top.len()..].into(), bytes)).collect(),
        None => files,
    })
}

/// The same files give the same bytes.
pub fn zipped(files: &Files) -> Result<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        archive.start_file(path, zip::write::SimpleFileOptions::DEFAULT.compression_level(Some(1)))?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// The files that have one of `endings`, and those that a project's tests upload.
pub fn files_in(folder: &Path, endings: &[&str]) -> Result<Files> {
    let (mut files, mut room) = (Files::new(), MOST_UNPACKED);
    let is_shown = |entry: &walkdir::DirEntry| entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy());
    for entry in walkdir::WalkDir::new(folder).into_iter().filter_entry(is_shown) {
        let entry =
            entry.map_err(std::io::Error::from).with_context(|| format!("{} cannot be read", folder.display()))?;
        ensure!(entry.depth() <= DEEPEST, "the folders of {} go more than {DEEPEST} deep", folder.display());
        let is_wanted = endings.contains(&crate::folder::ending_of(entry.path()).as_str())
            || entry.path().parent() == Some(&folder.join(crate::snapshot::UPLOADS));
        if entry.file_type().is_file() && is_wanted {
            room = room
                .checked_sub(entry.metadata()?.len())
                .with_context(|| format!("{} holds more than {} MB", folder.display(), MOST_UNPACKED >> 20))?;
            files.insert(entry.path().strip_prefix(folder)?.to_string_lossy().into(), std::fs::read(entry.path())?);
        }
    }
    Ok(files)
}
