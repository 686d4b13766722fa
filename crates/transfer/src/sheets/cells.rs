//! From the cells of a test case to its lines.

use std::sync::LazyLock;

use regex::Regex;
use signoff_steps::{Document, Step, parse_line};

use crate::pattern;

/// Without the markup of TestRail and Azure DevOps, and the quote mark that keeps a cell from being a formula.
pub(super) fn text_of(cell: &str) -> String {
    static HTML: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)\A\s*<(p|div|ol|ul|span)\b|[^\s\x22']<br\s*/?>|<br\s*/?>[^\s\x22']"));
    static BREAK: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)<br\s*/?>|</(p|div|li|tr|h\d)>"));
    let cell =
        cell.strip_prefix('\'').filter(|rest| rest.trim_start().starts_with(['=', '+', '-', '@'])).unwrap_or(cell);
    let text = if HTML.is_match(cell) {
        dom_query::Document::fragment(&*BREAK.replace_all(cell, "$0\n")).text().replace('\u{a0}', " ")
    } else {
        cell.into()
    };
    text.replace("\r\n", "\n").replace('\r', "\n").trim().into()
}

fn on_one_line(text: &str) -> String {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The items of a numbered list with their numbers, or else the lines. `are_quoted` is for Qase, which escapes each.
fn items_of(cell: &str, are_quoted: bool) -> Vec<(Option<usize>, String)> {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?im)(^[ \t]*|[ \t])(?:step[ \t]*)?(\d{1,3})[.):](?:[ \t]+|$|(\p{L}))"));
    let mut starts: Vec<(usize, usize, usize)> = Vec::new();
    for found in NUMBER.captures_iter(cell) {
        let (whole, number) = (found.get_match(), found[2].parse().unwrap_or(0));
        let starts_a_line = cell[..whole.start()].is_empty() || cell[..whole.start()].ends_with('\n');
        // Inside a line, a number is an item's only if the whole list is on that line and it is the next.
        let is_next = starts.last().is_some_and(|(last, ..)| number == last + 1) && !cell.contains('\n');
        if starts_a_line && starts.last().is_none_or(|(last, ..)| number > *last) || is_next {
            starts.push((number, whole.start(), found.get(3).map_or(whole.end(), |letter| letter.start())));
        }
    }
    let lead = &cell[..starts.first().map_or(cell.len(), |(_, start, _)| *start)];
    let lines = lead
        .lines()
        .map(|line| line.trim().trim_start_matches('•'))
        .map(|line| line.strip_prefix("- ").or(line.strip_prefix("* ")).unwrap_or(line));
    let numbered = starts.iter().enumerate().map(|(index, (number, _, from))| {
        let item = cell[*from..starts.get(index + 1).map_or(cell.len(), |(_, start, _)| *start)].trim();
        let inner = item.strip_prefix('"').and_then(|item| item.strip_suffix('"')).filter(|_| are_quoted);
        (Some(*number), inner.map_or(item.into(), |inner| inner.replace("\\n", "\n").replace("\\\"", "\"")))
    });
    lines.map(|line| (None, line.trim().into())).chain(numbered).filter(|(_, item)| !item.is_empty()).collect()
}

fn is_understood(text: &str) -> bool {
    let document = Document::parse(text);
    document.unread().next().is_none() && document.title.is_none() && !document.lines.is_empty()
}

/// The lines for one row: each action, then what is expected of it.
pub(super) fn lines_of([actions, data, expected]: [&str; 3], is_one_step: bool, are_quoted: bool) -> Vec<String> {
    if actions.contains("```") && data.is_empty() && expected.is_empty() && !are_quoted && is_understood(actions) {
        return Document::parse(actions).lines.into_iter().map(|line| line.text).collect();
    }
    let mut items = items_of(actions, are_quoted);
    // In a sheet with a row to a step, a line break is only a line break.
    if is_one_step && items.iter().all(|(number, _)| number.is_none()) && !is_understood(actions) {
        items = Vec::from_iter((!actions.is_empty()).then(|| (None, actions.into())));
    }
    if items.is_empty() && !(data.is_empty() && expected.is_empty()) {
        items.push((None, String::new()));
    }
    let share_out = |cell: &str| {
        let (parts, mut shares) = (items_of(cell, are_quoted), vec![Vec::new(); items.len()]);
        let is_parallel = parts.len() == items.len();
        for (index, (number, part)) in parts.into_iter().enumerate() {
            let by_number = items.iter().position(|(own, _)| own.is_some() && *own == number);
            shares[by_number.unwrap_or(if is_parallel { index } else { items.len() - 1 })].push(part);
        }
        shares
    };
    let mut lines = Vec::new();
    for (((_, item), data), mut expected) in items.iter().zip(share_out(data)).zip(share_out(expected)) {
        // TestRail puts both into one cell.
        let (action, own) = item.split_once("Expected Result:").unwrap_or((item, ""));
        expected.extend(Some(own.trim().to_string()).filter(|own| !own.is_empty() && expected.is_empty()));
        let mut actions = if data.is_empty() && is_understood(action) {
            Vec::from_iter(action.lines().map(on_one_line))
        } else {
            vec![on_one_line(action)]
        };
        actions.retain(|action| !action.is_empty());
        // "The login page appears" describes a page, and does not quote it.
        let is_exact = |text: &str| text.contains(['"', '\'', '“', '‘']) || text.starts_with("Expect ");
        let is_a_check =
            |text: &String| is_exact(text) && parse_line(text).is_ok_and(|steps| steps.iter().all(Step::is_check));
        let mut expected: Vec<String> = expected.iter().map(|text| on_one_line(text)).collect();
        let mut tail =
            if data.is_empty() { String::new() } else { format!(" [Test data: {}]", on_one_line(&data.join("; "))) };
        if !expected.iter().all(is_a_check) {
            tail += &format!(" => {}", std::mem::take(&mut expected).join(" "));
        }
        match actions.last_mut() {
            Some(last) => *last += &tail,
            None => actions.extend((!tail.is_empty()).then(|| format!("Look at the page{tail}"))),
        }
        lines.extend(actions.into_iter().chain(expected).map(kept_whole));
    }
    lines
}

/// A file of steps would take some beginnings for a comment, a title or a list's marker, and drop them.
fn kept_whole(line: String) -> String {
    let is_safe = line.starts_with(char::is_alphabetic)
        && !line.to_lowercase().starts_with("step ")
        && !signoff_steps::is_untranslated(&line);
    if is_safe
        || matches!(&Document::parse(&line).lines[..], [only] if only.text == line && !line.starts_with(['#', '-', 'N']))
    {
        line
    } else {
        format!("Do this: {line}")
    }
}
