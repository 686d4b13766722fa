//! Writes files into a folder: all of them or none, and over nobody's work.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use sha2::{Digest, Sha256};

use crate::Files;
use crate::archive::stays_inside;

/// Lists what Signoff wrote into a project's folder, to tell it from what a person has changed or put there.
pub(crate) const WRITTEN: &str = ".signoff-files";

#[derive(Clone, Copy)]
pub struct Replacing {
    /// Files that a person has changed, too.
    pub edits: bool,
    /// What was written before and is not written now is removed.
    pub everything: bool,
}

fn digest_of(bytes: &[u8]) -> String {
    BASE64_STANDARD_NO_PAD.encode(&Sha256::digest(bytes)[..12])
}

/// The top of the project that `path` lies in.
pub fn project_around(path: &Path) -> Result<std::path::PathBuf> {
    let path = path.canonicalize().with_context(|| format!("{} cannot be read", path.display()))?;
    let own = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
    let marks = [WRITTEN, crate::repository::FILE, "keywords", "environments"];
    Ok(marks
        .iter()
        .find_map(|mark| own.ancestors().take(20).find(|folder| folder.join(mark).exists()))
        .unwrap_or(own)
        .into())
}

/// Everything is written aside first, so that a full disk or a bad name leaves the folder as it was.
pub fn write_all(folder: &Path, files: &Files) -> Result<()> {
    let folder = std::path::absolute(folder)?;
    let nearest = folder.ancestors().find(|above| above.exists()).context("there is no such drive")?;
    let aside = tempfile::Builder::new()
        .prefix(".signoff-")
        .tempdir_in(nearest)
        .with_context(|| format!("{} cannot be written to", nearest.display()))?;
    let (staged, mut made) = (aside.path().join("files"), std::collections::HashSet::new());
    std::fs::create_dir(&staged)?;
    for (path, bytes) in files {
        ensure!(stays_inside(path), "{path} leads out of the folder");
        let (file, goal) = (staged.join(path), folder.join(path));
        let is_blocked = nearest == folder && (goal.is_dir() || goal.ancestors().skip(1).any(Path::is_file));
        ensure!(!is_blocked, "{} cannot be written: something else has its place", goal.display());
        let parent = file.parent().filter(|parent| made.insert(parent.to_path_buf()));
        parent
            .map_or(Ok(()), std::fs::create_dir_all)
            .and_then(|()| std::fs::write(&file, bytes))
            .with_context(|| format!("{} cannot be written", goal.display()))?;
    }
    let moves = if nearest == folder {
        Vec::from_iter(files.keys().map(|path| (staged.join(path), folder.join(path))))
    } else {
        vec![(staged, folder)]
    };
    for (from, to) in moves {
        to.parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .and_then(|()| std::fs::rename(from, &to))
            .with_context(|| format!("{} cannot be written", to.display()))?;
    }
    Ok(())
}

/// Writes those of a project's files that differ. Returns how many it wrote, and how many it removed.
pub fn write_project(folder: &Path, mut files: Files, replacing: Replacing) -> Result<(usize, usize)> {
    let list = folder.join(WRITTEN);
    let earlier = if list.exists() { crate::read_text(&list, 50)? } else { String::new() };
    let earlier = earlier.lines().filter_map(|line| line.split_once(' ')).filter(|(_, path)| stays_inside(path));
    let mut digests: BTreeMap<String, String> = earlier.map(|(digest, path)| (path.into(), digest.into())).collect();
    let gone: Vec<String> =
        digests.keys().filter(|path| replacing.everything && !files.contains_key(*path)).cloned().collect();
    let mut same = Vec::new();
    for path in files.keys().chain(&gone).filter(|_| folder.exists()) {
        let Ok(own) = std::fs::read(folder.join(path)) else { continue };
        let (written, is_edited) = (digests.get(path), digests.get(path) != Some(&digest_of(&own)));
        // An edit stands for as long as its source has not changed.
        if files.get(path).is_some_and(|new| {
            *new == own || !replacing.edits && !replacing.everything && written == Some(&digest_of(new))
        }) {
            same.push(path.clone());
        } else if is_edited && !replacing.edits {
            bail!(
                "{} has changes that would be lost, so nothing was written. To replace it, add --overwrite",
                folder.join(path).display()
            );
        }
    }
    digests.extend(files.iter().map(|(path, bytes)| (path.clone(), digest_of(bytes))));
    gone.iter().for_each(|path| _ = digests.remove(path));
    same.iter().for_each(|path| _ = files.remove(path));
    let written = files.len();
    files.insert(
        WRITTEN.into(),
        digests.iter().map(|(path, digest)| format!("{digest} {path}\n")).collect::<String>().into(),
    );
    write_all(folder, &files)?;
    let gone: Vec<_> = gone.iter().map(|path| folder.join(path)).filter(|file| file.is_file()).collect();
    gone.iter().try_for_each(|file| {
        std::fs::remove_file(file).with_context(|| format!("{} cannot be removed", file.display()))
    })?;
    Ok((written, gone.len()))
}
