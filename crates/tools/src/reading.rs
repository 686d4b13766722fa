//! A long result or attachment is cut for a model, and `read_on` gives it the rest.

use anyhow::{Context, Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{Journal, ReadTool};
use signoff_protocol::{Event, Outcome, Seq};

use crate::{Workbench, declare};

/// In bytes.
pub const LONGEST_PIECE: usize = 20_000;

/// A call by its id, or an attachment by its prompt's place and its own, as in `7.2`.
pub fn excerpt(text: &str, source: &str, from: usize, longest: usize) -> String {
    let (start, end) = (text.floor_char_boundary(from), text.floor_char_boundary(from.saturating_add(longest)));
    match end < text.len() {
        true => format!(
            "{}\n[Cut at byte {end} of {}. For more, call read_on with source \"{source}\" and from {end}, or with a search.]",
            &text[start..end],
            text.len()
        ),
        false => text[start..].into(),
    }
}

/// Read more of a result or an attachment that was cut.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadOn {
    #[serde(deserialize_with = "crate::project::text_or_lines")]
    source: String,
    from: Option<usize>,
    /// Show only the places that hold this text.
    search: Option<String>,
}

declare!(ReadOn, "read_on", "Read on", Read);

#[async_trait]
impl ReadTool<Workbench> for ReadOn {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let text = text_of(bench, &self.source).with_context(|| format!("There is no source \"{}\".", self.source))?;
        let from = text.floor_char_boundary(self.from.unwrap_or(0));
        ensure!(from < text.len(), "That source has only {} bytes.", text.len());
        let Some(search) = self.search.filter(|search| !search.trim().is_empty()) else {
            let piece = excerpt(&text, &self.source, from, bench.longest_piece());
            return Ok(Outcome::done(format!("From byte {from} of {}.", text.len())).with_detail(piece));
        };
        let pattern = regex::RegexBuilder::new(&regex::escape(search.trim())).case_insensitive(true).build()?;
        let places: Vec<usize> = pattern.find_iter(&text[from..]).map(|found| from + found.start()).collect();
        let around = |at: &usize| {
            let start = text.floor_char_boundary(at.saturating_sub(100));
            format!("\n[From {start}] {}", &text[start..text.floor_char_boundary(at + 300)])
        };
        let summary = format!("\"{search:.80}\" is in {}.", crate::counted(places.len(), "place"));
        let shown: String = places.iter().take(bench.longest_piece() / 500).map(around).collect();
        Ok(Outcome::done(&summary).with_detail(summary + &shown))
    }
}

fn text_of(bench: &Workbench, source: &str) -> Option<String> {
    let Some((prompt, number)) = source.split_once('.') else {
        return bench
            .log
            .read(|transcript| Some(transcript.call(source.parse().ok()?)?.outcome.as_ref()?.text().into()));
    };
    let (prompt, number): (Seq, usize) = (prompt.parse().ok()?, number.parse().ok()?);
    bench.log.entries(|entries| match &entries.iter().find(|entry| entry.seq == prompt)?.event {
        Event::Prompt { attachments, .. } => Some(attachments.get(number.checked_sub(1)?)?.text.clone()),
        _ => None,
    })
}
