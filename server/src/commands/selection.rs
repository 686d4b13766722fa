//! Which of the tests in the given paths a run takes.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use signoff_project::Test;
use signoff_protocol::Mark;

#[derive(clap::Args)]
pub struct Selection {
    /// Only tests whose title holds this text, in any letter case
    #[arg(long, value_name = "TEXT")]
    grep: Option<String>,
    /// Only tests that have this among their areas; may be given several times
    #[arg(long, value_name = "AREA")]
    tag: Vec<String>,
    /// Only tests that name this suite, or lie in a folder of its name
    #[arg(long, value_name = "NAME")]
    suite: Option<String>,
    /// Only this share of the tests, such as 2/4
    #[arg(long, value_name = "K/N", value_parser = shard)]
    shard: Option<(usize, usize)>,
}

fn shard(text: &str) -> Result<(usize, usize)> {
    let parsed = text.split_once('/').and_then(|(share, of)| Some((share.parse().ok()?, of.parse().ok()?)));
    parsed
        .filter(|(share, of)| (1..=*of).contains(share))
        .ok_or_else(|| anyhow::anyhow!("give the share and the number of shares, such as 2/4"))
}

/// The names of the folders from the one that was named down to the file, however the path was written.
fn folders_of(file: &Path, named: &[PathBuf]) -> Vec<String> {
    let (folder, top) =
        (file.parent().unwrap_or(file), named.iter().find(|path| file.starts_with(path) && *path != file));
    let top = top.map_or(folder, PathBuf::as_path);
    let top_name = Path::new(".").join(top).canonicalize().ok().and_then(|path| path.file_name().map(PathBuf::from));
    let below = folder.strip_prefix(top).into_iter().flatten();
    top_name.iter().flatten().chain(below).map(|name| name.to_string_lossy().into()).collect()
}

impl Selection {
    /// A filter that matches nothing is a mistake; a shard that is left with nothing is not.
    pub fn apply(&self, mut tests: Vec<Test>, named: &[PathBuf]) -> Result<Vec<Test>> {
        let is_named =
            |test: &Test| self.grep.iter().all(|text| test.content.title.to_lowercase().contains(&text.to_lowercase()));
        let is_tagged = |test: &Test| {
            self.tag.is_empty()
                || test
                    .content
                    .areas
                    .iter()
                    .any(|area| self.tag.iter().any(|tag| tag.to_lowercase() == area.to_lowercase()))
        };
        let is_in_suite = |test: &Test| {
            self.suite.iter().all(|suite| {
                let folders = test.path.iter().flat_map(|path| folders_of(path, named));
                folders.chain(test.suites.clone()).any(|name| name.to_lowercase() == suite.to_lowercase())
            })
        };
        // What a file that cannot be read says of itself is not known, so no filter may hide it.
        tests.retain(|test| test.fault.is_some() || is_named(test) && is_tagged(test) && is_in_suite(test));
        let is_asked_for = |test: &Test| test.path.as_ref().is_some_and(|path| named.contains(path));
        tests.retain(|test| !test.is(Mark::CalledOnly) || is_asked_for(test));
        ensure!(!tests.is_empty(), "no test matches --grep, --tag and --suite");
        let (share, of) = self.shard.unwrap_or((1, 1));
        // A file's rows and scenarios stay together, since only all of them can say that it has passed.
        Ok(tests.chunk_by(|one, next| one.path == next.path).skip(share - 1).step_by(of).flatten().cloned().collect())
    }
}
