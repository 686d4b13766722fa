//! How tools count and list what they have found.

pub(crate) use signoff_protocol::counted;
use signoff_protocol::{Link, Outcome, Paged, Record};

/// The first `most`, and then how many more there are.
pub(crate) fn some_of(items: impl IntoIterator<Item = String>, most: usize) -> Vec<String> {
    let mut items = items.into_iter();
    let mut some: Vec<String> = items.by_ref().take(most).collect();
    some.extend(Some(items.count()).filter(|more| *more > 0).map(|more| format!("and {more} more")));
    some
}

/// A tool's pages count from 1.
pub(crate) fn page_index(given: Option<usize>) -> usize {
    given.unwrap_or(1).saturating_sub(1)
}

/// `describe` gives an item's line for a model, and its link for a person. With no links, a person is shown the lines.
pub(crate) fn found<T>(
    items: &Paged<T>,
    page: usize,
    noun: &str,
    describe: impl Fn(&T) -> (String, Option<(String, Record)>),
) -> Outcome {
    let more = if items.has_more { format!(" There are more, on page {}.", page + 2) } else { String::new() };
    let summary = format!("Found {}.{more}", counted(items.items.len(), noun));
    let (lines, links): (Vec<String>, Vec<_>) = items.items.iter().map(describe).unzip();
    let links: Vec<Link> = links.into_iter().flatten().map(|(label, record)| Link { label, record }).collect();
    let shown = (links.is_empty() && !lines.is_empty()).then(|| lines.join("\n"));
    Outcome { links, shown, ..Outcome::done(&summary).with_detail(format!("{summary}\n{}", lines.join("\n"))) }
}
