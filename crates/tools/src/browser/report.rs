//! Tells a model about the page in as few bytes as will do.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex::Regex;
use signoff_browser::{Outline, Patience};
use tokio::time::{Duration, Instant};

use super::Studio;

/// Leaves room, under 8 KB, for the heading and for saying what was left out.
const BUDGET: usize = 7400;
const LONGEST_LINE: usize = 1200;
const MOST_GONE_LINES: usize = 4;
const SAMPLE_ROWS: usize = 6;

static REF: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"\[e(\d+) ").ok());

pub(super) async fn read(studio: &Studio) -> Result<Outline> {
    let session = studio.player.open_session().context("the browser is closed")?;
    let deadline = Instant::now() + Duration::from_secs(2);
    loop {
        match session.outline().await {
            Err(error) if error.is_temporary() && Instant::now() < deadline => {
                drop(session.settle(Patience::Navigation, deadline).await?)
            }
            outline => return Ok(outline?),
        }
    }
}

/// Only where the browser is, if that is not where the model last saw it.
pub(super) async fn heading(studio: &Studio) -> String {
    let Some(session) = studio.player.open_session() else { return String::new() };
    let (url, title) = (session.url().unwrap_or_default(), session.title().await.unwrap_or_default());
    if url == studio.shown.url {
        String::new()
    } else {
        format!("{}; browser_look shows it.", render(&Outline { url, title, lines: Vec::new() }, Vec::new()).0)
    }
}

/// The page, less what the model has been shown already.
pub(super) async fn changes(studio: &mut Studio) -> String {
    let outline = match read(studio).await {
        Ok(outline) => outline,
        Err(error) => return format!("The page cannot be read: {error}."),
    };
    let shown = &studio.shown;
    let known: HashSet<&String> = shown.lines.iter().collect();
    let (earlier, current) = (by_wording(&shown.lines), by_wording(&outline.lines));
    // A menu that is on every page has new refs on each. The old ones are made to work, so it need not be sent again.
    let is_known = |line: &String| {
        let wording = without_refs(line);
        let twin = current.get(&wording).and(earlier.get(&wording));
        if let (Some(twin), Some(session)) = (twin, studio.player.open_session()) {
            refs_in(twin).zip(refs_in(line)).for_each(|(old, new)| session.carry_ref_over(old, new));
        }
        twin.is_some() || known.contains(line)
    };
    let flagged: Vec<(usize, &String, bool)> =
        outline.lines.iter().enumerate().map(|(index, line)| (index, line, is_known(line))).collect();
    let mut parts = Vec::new();
    for run in flagged.chunk_by(|a, b| a.2 == b.2) {
        // A line or two may be on two pages for different reasons, such as a product's name, and say more than a count does.
        if run[0].2
            && (run.len() > 2 || shown.url == outline.url)
            && run.iter().map(|(_, line, _)| line.len()).sum::<usize>() > 60
        {
            parts.push((run[0].0, format!("({} as before)", crate::counted(run.len(), "line"))));
        } else {
            parts.extend(run.iter().map(|(index, line, _)| (*index, line.to_string())));
        }
    }
    let now: HashSet<String> = outline.lines.iter().map(|line| without_refs(line)).collect();
    let live_refs: HashSet<usize> = outline.lines.iter().flat_map(|line| refs_in(line)).collect();
    let has_gone =
        |line: &&String| !now.contains(&without_refs(line)) && !refs_in(line).any(|number| live_refs.contains(&number));
    let gone: Vec<String> = shown.lines.iter().filter(has_gone).map(|line| cut(&without_refs(line), 60)).collect();
    let (mut text, shown_count) = render(&outline, without_long_lists(parts));
    if (&shown.url, &shown.title) == (&outline.url, &outline.title) {
        text = text.split_once('\n').map_or(String::new(), |(_, lines)| lines.into());
    }
    let page = |url: &str| url.split(['#', '?']).next().map(String::from);
    if page(&shown.url) == page(&outline.url) && !gone.is_empty() {
        let more = if gone.len() > MOST_GONE_LINES {
            format!(" and {} more lines", gone.len() - MOST_GONE_LINES)
        } else {
            String::new()
        };
        text.push_str(&format!("\nGone: {}{more}", gone[..gone.len().min(MOST_GONE_LINES)].join(" / ")));
    }
    // Lines that were not sent again are known to the model with their old refs.
    let as_known = |line: &String| {
        current
            .get(&without_refs(line))
            .and(earlier.get(&without_refs(line)))
            .map_or_else(|| line.clone(), |twin| twin.to_string())
    };
    let lines = outline.lines[..shown_count].iter().map(as_known).collect();
    studio.shown = Outline { lines, ..outline.clone() };
    text
}

/// The first few rows of a long table show what the rest are like.
fn without_long_lists(parts: Vec<(usize, String)>) -> Vec<(usize, String)> {
    let shape = |line: &str| {
        (
            line.matches('|').count(),
            line.split('[').skip(1).map(|control| control.split(' ').nth(1).map(String::from)).collect::<Vec<_>>(),
        )
    };
    let is_a_row = |line: &str| line.contains('|') && line.contains("[e");
    let runs = parts.chunk_by(|(_, a), (_, b)| is_a_row(a) && shape(a) == shape(b));
    runs.flat_map(|run| match run.get(SAMPLE_ROWS..).filter(|rest| rest.len() > SAMPLE_ROWS) {
        Some(rest) => [
            &run[..SAMPLE_ROWS],
            &[(
                rest[0].0,
                format!("({} more rows like these. Name one in a step, or search with browser_look.)", rest.len()),
            )],
        ]
        .concat(),
        None => run.to_vec(),
    })
    .collect()
}

pub(super) fn whole(studio: &mut Studio, mut outline: Outline, from_line: usize) -> String {
    let (text, shown_count) =
        render(&outline, outline.lines.iter().cloned().enumerate().skip(from_line.saturating_sub(1)).collect());
    if from_line <= 1 {
        outline.lines.truncate(shown_count);
        studio.shown = outline;
    }
    text
}

pub(super) fn search(outline: &Outline, text: &str) -> String {
    let wanted = text.to_lowercase();
    let hits: Vec<bool> = outline.lines.iter().map(|line| line.to_lowercase().contains(&wanted)).collect();
    let is_near = |index: usize| hits[index.saturating_sub(2)..(index + 3).min(hits.len())].contains(&true);
    let near = outline.lines.iter().enumerate().filter(|(index, _)| is_near(*index));
    let parts: Vec<_> = near.map(|(index, line)| (index, format!("{}: {line}", index + 1))).collect();
    if parts.is_empty() { format!("No line of the page holds \"{text}\".") } else { render(outline, parts).0 }
}

/// The text, and how many of the outline's lines it reaches to. Each part comes with the index of its first line.
fn render(outline: &Outline, parts: Vec<(usize, String)>) -> (String, usize) {
    let mut text = format!("Page: {} ({})", cut(&outline.title, 100), cut(&outline.url, 300));
    for (index, part) in parts {
        let part = cut(&part, LONGEST_LINE);
        if text.len() + part.len() > BUDGET {
            let (first, last) = (index + 1, outline.lines.len());
            return (
                format!("{text}\n(Lines {first} to {last} are left out. Use browser_look with search or from_line.)"),
                index,
            );
        }
        text.push('\n');
        text.push_str(&part);
    }
    (text, outline.lines.len())
}

/// The cut is at a space, so that half a secret cannot slip past redaction.
fn cut(text: &str, longest: usize) -> String {
    if text.len() <= longest {
        return text.into();
    }
    let start = &text[..text.floor_char_boundary(longest)];
    format!("{}…", start.rsplit_once([' ', '/', '&', '?']).map_or(start, |(whole_words, _)| whole_words))
}

fn without_refs(line: &str) -> String {
    REF.as_ref().map_or_else(|| line.into(), |pattern| pattern.replace_all(line, "[").into_owned())
}

fn refs_in(line: &str) -> impl Iterator<Item = usize> {
    REF.iter().flat_map(|pattern| pattern.captures_iter(line)).filter_map(|found| found[1].parse().ok())
}

/// The lines whose wording occurs once. Which of several "Add to cart" lines is which cannot be told.
fn by_wording(lines: &[String]) -> HashMap<String, &String> {
    let mut found: HashMap<String, Option<&String>> = HashMap::new();
    for line in lines {
        found.entry(without_refs(line)).and_modify(|first| *first = None).or_insert(Some(line));
    }
    found.into_iter().filter_map(|(wording, line)| Some((wording, line?))).collect()
}
