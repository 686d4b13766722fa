//! What an import has translated, and the commonest reasons for the rest.

use std::collections::BTreeMap;

use signoff_project::Snapshot;
use signoff_protocol::Mark;

use super::read::Case;

const MOST_CAUSES: usize = 10;

#[derive(Default)]
pub(super) struct Tally {
    whole: usize,
    unfinished: usize,
    /// For mobile apps, desktop apps or web services.
    foreign: usize,
    empty: usize,
    /// Tests that count on the browser of the test before.
    pub pageless: usize,
    causes: BTreeMap<String, usize>,
}

impl Tally {
    pub fn count<'a>(&mut self, case: &Case, causes: impl Iterator<Item = &'a String>, has_steps: bool) {
        let causes: Vec<&String> = causes.collect();
        let is_foreign = |cause: &&String| {
            ["Mobile.", "WS.", "Windows.", "WindowsBuiltinKeywords."].iter().any(|kind| cause.starts_with(kind))
        };
        let uses_the_web = case
            .script
            .iter()
            .any(|(_, unit)| unit.body.iter().any(|statement| unit.code_of(statement).contains("WebUI.click")));
        if causes.iter().any(is_foreign) && !uses_the_web {
            return self.foreign += 1;
        }
        *match (causes.is_empty(), has_steps) {
            (true, true) => &mut self.whole,
            (true, false) => &mut self.empty,
            (false, _) => &mut self.unfinished,
        } += 1;
        // Later ones often follow from the first.
        causes.into_iter().take(1).for_each(|cause| *self.causes.entry(cause.clone()).or_default() += 1);
    }

    pub fn in_words(&self, snapshot: &Snapshot) -> Vec<String> {
        let web = self.whole + self.unfinished;
        let mut lines = vec![format!(
            "Fully translated: {} of {web} web scripts ({}%)",
            self.whole,
            (self.whole * 100).checked_div(web).unwrap_or(0)
        )];
        let counts = [
            (
                "Tests that need attention",
                snapshot.cases.iter().filter(|(_, case)| case.marks.contains(&Mark::NeedsAttention)).count(),
            ),
            ("Scripts for mobile apps, desktop apps or web services, which cannot be run", self.foreign),
            ("Scripts with no steps, which are now manual tests", self.empty),
            ("Tests that open no page, and fail until they do. Each test has a browser of its own", self.pageless),
        ];
        lines.extend(counts.iter().filter(|(_, count)| *count > 0).map(|(label, count)| format!("{label}: {count}")));
        let mut causes: Vec<_> = self.causes.iter().collect();
        causes.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        lines.extend((!causes.is_empty()).then(|| "The commonest causes, by the first in each script:".into()));
        lines.extend(causes.iter().take(MOST_CAUSES).map(|(cause, count)| format!("  {count} × {cause}")));
        let secrets = crate::secrets_of(snapshot);
        lines.extend(
            (!secrets.is_empty()).then(|| format!("Secrets to fill in: {}", Vec::from_iter(secrets).join(", "))),
        );
        lines
    }
}
