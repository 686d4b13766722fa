//! `triage_bugs`: finds duplicates, tests and priorities for a tracker's open bugs, by their words and with no model.

use std::collections::HashSet;

use anyhow::Result;
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use signoff_docs::terms_of;
use signoff_gate::{Declared, ReadTool};
use signoff_protocol::{Outcome, Priority, Seq, TestCase};
use signoff_trackers::{Search, Ticket, Wanted};

use super::{CommentOnTicket, LinkDefect, SetTicketPriority, tracker_of};
use crate::{Workbench, counted, declare};

const MOST_BUGS: usize = 500;
/// Of the words of two titles together, the share that both have.
const ALIKE: f64 = 0.6;
/// Of a test's title, the share of words that the bug's must have.
const COVERED: f64 = 0.6;
const GRAVE: [&str; 7] =
    ["data loss", "vulnerability", "charged twice", "cannot pay", "cannot log in", "crash", "leak"];

/// Propose what to do with the tracker's open bugs: note duplicates, link test cases, and raise priorities. The changes
/// go onto one card.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TriageBugs {
    /// Only the bugs that hold these words.
    query: Option<String>,
}

declare!(TriageBugs, "triage_bugs", "Triage bugs", Read);

fn share(part: usize, whole: usize) -> f64 {
    if part < 2 { 0.0 } else { part as f64 / whole as f64 }
}

/// Only ever a reason to raise it.
fn deserved(bug: &Ticket, tests: &[TestCase]) -> Option<(Priority, String)> {
    let title = bug.title.to_lowercase();
    let by_words = GRAVE
        .iter()
        .find(|words| {
            ["", "s", "es"].iter().any(|ending| signoff_steps::literal::contains(&title, &format!("{words}{ending}")))
        })
        .map(|words| (Priority::High, format!("Its title says \"{words}\".")));
    let failing =
        tests.iter().filter(|case| case.last_result.as_ref().is_some_and(|result| result.verdict.is_failure()));
    let by_tests = failing
        .map(|case| (case.content.priority, format!("\"{}\" has that priority, and fails.", case.content.title)));
    by_tests.chain(by_words).max_by_key(|(priority, _)| *priority as u8)
}

#[async_trait]
impl ReadTool<Workbench> for TriageBugs {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let (tracker, records) = (tracker_of(&bench.account).await?, bench.account.records());
        let bugs = tracker
            .all(
                &Search { wanted: Wanted::OpenBugs, words: self.query.unwrap_or_default(), ..Search::default() },
                MOST_BUGS,
            )
            .await?;
        let titles: Vec<_> = records.titles().await?.into_iter().map(|(id, title, _)| (id, terms_of(&title))).collect();
        let (mut originals, mut proposals) = (Vec::<(&Ticket, HashSet<String>)>::new(), Vec::new());
        for bug in bugs.iter().rev() {
            let terms = terms_of(&bug.title);
            if let Some((original, _)) = originals
                .iter()
                // Where each has a word of its own, such as Android and iOS, that word may be the whole point.
                .filter(|(_, other)| terms.is_subset(other) || terms.is_superset(other))
                .find(|(_, other)| share(terms.intersection(other).count(), terms.union(other).count()) >= ALIKE)
            {
                let text = format!("This may be a duplicate of {}: {}", original.key, original.title);
                if tracker
                    .read(&bug.key)
                    .await?
                    .1
                    .iter()
                    .all(|comment| !comment.contains(&format!("duplicate of {}:", original.key)))
                {
                    proposals.push((CommentOnTicket::NAME, json!({ "key": bug.key, "text": text })));
                }
                continue;
            }
            let mut fitting: Vec<_> = titles
                .iter()
                .map(|(id, own)| (share(own.intersection(&terms).count(), own.len()), *id))
                .filter(|(share, _)| *share >= COVERED)
                .collect();
            fitting.sort_by(|a, b| b.0.total_cmp(&a.0));
            let ids: Vec<_> = fitting.into_iter().take(3).map(|(_, id)| id).collect();
            if !ids.is_empty() && records.named::<signoff_project::Defect>(&bug.key).await?.is_none() {
                proposals.push((LinkDefect::NAME, json!({ "key": bug.key, "title": bug.title, "test_cases": ids })));
            }
            // A priority of the tracker's own making cannot be compared, so it is left alone.
            let now = Priority::ALL
                .into_iter()
                .find(|priority| tracker.priority_name(*priority) == bug.priority.replace("Lowest", "Low"));
            if let Some((priority, reason)) = deserved(bug, &records.test_cases(&ids).await?)
                .filter(|(priority, _)| now.map_or(bug.priority.is_empty(), |now| *priority as u8 > now as u8))
            {
                proposals
                    .push((SetTicketPriority::NAME, json!({ "key": bug.key, "priority": priority, "reason": reason })));
            }
            originals.push((bug, terms));
        }
        let summary = format!(
            "Went through {}, and proposes {}.",
            counted(bugs.len(), "open bug"),
            counted(proposals.len(), "change")
        );
        Ok(Outcome {
            proposals: proposals.into_iter().map(|(tool, input)| (tool.into(), input)).collect(),
            ..Outcome::done(summary)
        })
    }
}
