//! The tools that drive the test browser, and the recording that they make.

mod ask;
mod capture;
mod failures;
mod help;
mod look;
mod manual;
mod plan;
mod question;
mod record;
mod recording;
mod report;
mod saving;
mod steps;
mod studio;
mod takeover;

use std::sync::LazyLock;

pub use ask::AskPerson;
pub(crate) use capture::CaptureObjects;
pub(crate) use look::BrowserLook;
pub(crate) use manual::StartManualSession;
pub use plan::ProposePlan;
pub(crate) use plan::clearance;
pub(crate) use question::{FromPerson, LONGEST_SILENCE, acknowledge};
pub use record::RecordSteps;
use regex::Regex;
pub use steps::{BrowserSteps, RECORDED};
pub(crate) use studio::Studio;

/// The origin of each site that `text` names, with or without its scheme.
pub fn origins_in(text: &str) -> Vec<String> {
    static SITE: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let bare = r"(?:localhost|\d{1,3}(?:\.\d{1,3}){3}|(?:[a-z0-9-]+\.)+[a-z]{2,})(?::\d+)?|[a-z][a-z0-9-]*:\d{2,5}";
        Regex::new(&format!(r#"(?i)(https?://(?:\[[0-9a-f:]+\])?[^\s"'”’<>()\[\],;`]*)|(?:^|[\s"'“‘(]|\burl=)({bare})(?:[/\s"'”’),;]|\.?$|\.\s)"#)).ok()
    });
    let origin = |site: regex::Captures| match (site.get(1), site.get(2)) {
        (Some(full), _) => signoff_project::origin_of(full.as_str().trim_end_matches(['.', ':'])),
        (_, bare) => signoff_project::origin_of(signoff_runner::with_scheme(bare?.as_str()).as_str()),
    };
    SITE.iter().flat_map(|site| site.captures_iter(text)).filter_map(origin).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn sites_are_found_as_people_name_them() {
        let text = "On [http://shop.test:8080](http://[::1]:80/a), then localhost:3000/x and example.com. Mail ada@mail.test {{secret.KEY}}";
        assert_eq!(
            super::origins_in(text),
            ["http://shop.test:8080", "http://[::1]", "http://localhost:3000", "https://example.com"]
        );
    }
}
