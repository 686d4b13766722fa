//! Proposes checks from what the last action changed.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use signoff_steps::{Part, Step, Subject, Value, literal};

use crate::{Failure, Player};

const MOST_SUGGESTIONS: usize = 2;
const MOST_WORDS: usize = 12;

/// What is likely to be different on a second run: anything with a digit, dates in words, ages and long codes.
static VOLATILE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let months = "january|february|march|april|june|july|august|september|october|november|december|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec";
    let days = "(?:mon|tues|wednes|thurs|fri|satur|sun)day|today|tomorrow|yesterday|tonight|morning|afternoon|evening";
    let ages =
        r"(?:(?:\d+|an?|few|less than a) )?(?:second|minute|hour|day|week|month|year|moment)s? ago|just now|\bnow\b";
    let counted = r"\d+ (?:\p{L}+)\b";
    Regex::new(&format!(r"(?i:{ages}|\b(?:{months}|{days}|[ap]\.?m)\b|{counted})|\bMay\b|\S*\d\S*|\b[A-Z]{{6,}}\b|\b[a-f]{{8,}}\b|\S{{24,}}")).ok()
});

/// A price is the outcome of many a flow, and is the same next time.
static MONEY: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"^[-−(]?\p{Sc}\d[\d.,]*\)?[.,]?$|^\d[\d.,]*\p{Sc}[.,]?$").ok());

impl Player {
    /// Checks that hold now and did not before the last action. `typed` is what the steps so far have entered.
    pub async fn suggest_checks(&mut self, typed: &[Value]) -> Result<Vec<Step>, Failure> {
        let session = self.session().await?;
        let (now, prominent) = (session.page_text().await?, session.prominent_lines().await?);
        let before = self.text_before_action.clone();
        let flashed: Vec<String> = session.flashes().into_iter().map(|flash| flash.added).collect();
        let typed: Vec<String> =
            typed.iter().filter_map(|value| self.values.resolve(value).ok()).filter(|text| text.len() > 2).collect();
        let old_lines: HashSet<&str> = before.lines().collect();

        // A toast may be gone already, and still counts as seen.
        let is_same_page = now.lines().filter(|line| old_lines.contains(line)).count() * 2 > now.lines().count();
        let vanished = flashed
            .iter()
            .flat_map(|added| added.lines())
            .filter(|line| is_same_page && !line.ends_with(['…']) && !line.ends_with("..."));
        let mut ranked: Vec<(u8, Value)> = Vec::new();
        for line in now.lines().chain(vanished).filter(|line| !old_lines.contains(line)) {
            let shows_input = typed.iter().any(|text| literal::contains(line, text));
            let is_in = |lines: &[String]| lines.iter().any(|other| other == line);
            let rank = [is_in(&prominent.alerts), shows_input, is_in(&prominent.headings)]
                .iter()
                .position(|is| *is)
                .unwrap_or(3) as u8;
            let is_an_outcome = rank < 3 || literal::contains(&now, line);
            if let Some(text) = self.steady_part(line, &typed).filter(|_| is_an_outcome)
                && self.values.resolve(&text).is_ok_and(|text| !literal::contains(&before, &text))
                && ranked.iter().all(|(_, other)| *other != text)
            {
                ranked.push((rank, text));
            }
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        // Plain text of a new page says little next to its heading or its message.
        let has_better = ranked.first().is_some_and(|(rank, _)| *rank < 3);
        ranked.retain(|(rank, _)| *rank < 3 || !has_better);
        let expect = |text, present| Step::ExpectText { subject: Subject::Page, text, present };
        let mut checks: Vec<Step> =
            ranked.into_iter().take(MOST_SUGGESTIONS).map(|(_, text)| expect(text, true)).collect();
        if checks.is_empty() {
            let is_gone = |text: &Value| text.as_literal().is_none_or(|text| !literal::contains(&now, text));
            let gone = before
                .lines()
                .filter(|line| !literal::contains(&now, line))
                .filter_map(|line| self.steady_part(line, &typed));
            checks.extend(gone.filter(is_gone).take(1).map(|text| expect(text, false)));
        }
        Ok(checks)
    }

    /// The longest stretch of a line that should read the same on the next run.
    pub fn steady_part(&self, line: &str, typed: &[String]) -> Option<Value> {
        if self.values.secrets.redact(line) != line {
            return None;
        }
        steady_part(&self.values.with_tokens(&Value::literal(line)), typed)
    }
}

/// The longest stretch of a line that should read the same on the next run.
fn steady_part(line: &Value, typed: &[String]) -> Option<Value> {
    let (volatile, money) = (VOLATILE.as_ref()?, MONEY.as_ref()?);
    let mut stretches: Vec<Vec<Part>> = vec![Vec::new()];
    for part in line.parts() {
        let Part::Text(text) = part else {
            stretches.last_mut()?.push(part.clone());
            continue;
        };
        let was_typed = |found: &regex::Match| {
            typed.iter().any(|typed| {
                text.match_indices(typed.as_str()).any(|(at, _)| at < found.end() && found.start() < at + typed.len())
            })
        };
        let mut from = 0;
        for found in volatile.find_iter(text).filter(|found| !money.is_match(found.as_str()) && !was_typed(found)) {
            stretches.last_mut()?.push(Part::Text(text[from..found.start()].into()));
            stretches.push(Vec::new());
            from = found.end();
        }
        stretches.last_mut()?.push(Part::Text(text[from..].into()));
    }
    let trimmed = |stretch: Vec<Part>| {
        let template = Value::from_iter(stretch).template();
        let words: Vec<&str> = template.split_whitespace().take(MOST_WORDS).collect();
        Value::parse(words.join(" ").trim_matches(|c: char| c.is_whitespace() || ".,:;·|-–—×#(".contains(c))).ok()
    };
    let longest = stretches.into_iter().filter_map(trimmed).max_by_key(|stretch| stretch.template().len())?;
    (longest.template().chars().filter(|c| c.is_alphanumeric()).count() >= 4).then_some(longest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_differs_on_a_second_run_is_left_out() {
        for (line, steady) in [
            ("Order #10482 was placed successfully on 2 January 2027.", Some("was placed successfully on")),
            ("Total $71.10", Some("Total $71.10")),
            ("tester opened this issue 2 minutes ago", Some("tester opened this issue")),
            ("Your booking reference is QXZRTB", Some("Your booking reference is")),
            ("Welcome, {{$randomFirstName}}!", Some("Welcome, {{$randomFirstName}}!")),
            ("Saved Room 101 at 10:42 am", Some("Saved Room 101 at")),
            ("3 items", None),
            ("550e8400-e29b-41d4-a716-446655440000", None),
        ] {
            let found = steady_part(&Value::parse(line).unwrap(), &["Room 101".into()]);
            assert_eq!(found.map(|value| value.template()).as_deref(), steady, "{line}");
        }
    }
}
