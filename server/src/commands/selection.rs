//! Which of the tests in the given paths a run takes.

use anyhow::{Result, ensure};
use signoff_project::Test;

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

impl Selection {
    /// A filter that matches nothing is a mistake; a shard that is left with nothing is not.
    pub fn apply(&self, mut tests: Vec<Test>) -> Result<Vec<Test>> {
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
                let folders =
                    test.path.iter().filter_map(|path| path.parent()).flatten().map(|folder| folder.to_string_lossy());
                folders.chain([test.suite.as_str().into()]).any(|name| name.to_lowercase() == suite.to_lowercase())
            })
        };
        // What a file that cannot be read says of itself is not known, so no filter may hide it.
        tests.retain(|test| test.fault.is_some() || is_named(test) && is_tagged(test) && is_in_suite(test));
        ensure!(!tests.is_empty(), "no test matches --grep, --tag and --suite");
        let (share, of) = self.shard.unwrap_or((1, 1));
        Ok(tests.into_iter().skip(share - 1).step_by(of).collect())
    }
}
