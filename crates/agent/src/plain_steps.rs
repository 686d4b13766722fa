//! Finds the steps in a prompt, so that they need no model.

use std::sync::LazyLock;

use regex::Regex;
use signoff_steps::{Document, Line, LineKind, Phrase, Step, Value, parse_line};

pub(crate) static ADDRESS: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"(?i)(?:https?://|\blocalhost:\d|\bwww\.)[^\s"'”’<>\])]*[^\s"'”’<>\]).,;:]"#).ok());
static GIVEN_TITLE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r#"(?i)\b(?:titled|called|named|title:|call it|save it as)\s+["“']([^"”]+?)["”'](?:\W|$)"#).ok()
});
/// A quotation, so that it can be passed over, or what stands between two sentences or two numbered steps.
static BREAK: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#""[^"]*"|“[^”]*”|\B'[^']*'\B|([.:;]?\s+\d{1,2}[.)]\s+|\.\s+)"#).ok());
/// A preamble with one of these asks for something to be done with the steps, other than running them.
static FOR_LATER: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?i)\b(?:manual|explain|review|update|replace|rewrite|translate|why|without running|(?:do not|don't|don’t) run)\b").ok()
});

#[derive(Debug, Default, PartialEq)]
pub(crate) struct PlainSteps {
    /// In printed form, up to the first line that stands in their way.
    pub steps: Vec<String>,
    /// Each line that is not a step, with the reason if it may have been meant as one.
    pub not_steps: Vec<(String, String)>,
    /// Some line is a step.
    pub has_steps: bool,
    /// No line stands in the way: whatever is not a step is a remark before or around the list.
    pub is_whole: bool,
    pub is_meant_for_later: bool,
    /// The first step is a saved test or a keyword, which may open a page.
    pub begins_with_a_call: bool,
    pub title: Option<String>,
}

impl PlainSteps {
    pub fn read(prompt: &str) -> Self {
        Self::with_keywords(prompt, &[])
    }

    pub fn with_keywords(prompt: &str, phrases: &[Phrase]) -> Self {
        let written: Vec<&str> = prompt
            .lines()
            .filter(|line| !line.trim_start().starts_with("```") || prompt.to_lowercase().contains("run the script"))
            .collect();
        let source: Vec<String> = written.into_iter().flat_map(sentences).collect();
        let document = Document::parse(&source.join("\n")).with_keywords(phrases);
        let is_listed = |line: &Line| {
            source
                .get(line.number - 1)
                .is_some_and(|written| !written.trim_start().starts_with(line.text.lines().next().unwrap_or_default()))
        };
        let is_step = |line: &&Line| matches!(line.kind, LineKind::Steps(_));
        let is_a_list = document.lines.iter().filter(is_step).any(is_listed);
        let first_step = document.lines.iter().position(|line| is_step(&line) && (is_listed(line) || !is_a_list));
        let mut plain =
            Self { has_steps: first_step.is_some(), is_whole: true, title: document.title.clone(), ..Self::default() };
        plain.begins_with_a_call = document.steps().next().is_some_and(|(_, step)| step.runs_others());
        let mut site = None;
        for (index, line) in document.lines.iter().enumerate() {
            match &line.kind {
                LineKind::Steps(steps) if plain.is_whole => plain.steps.extend(steps.iter().map(Step::to_string)),
                LineKind::Steps(_) => {}
                LineKind::NotAStep(error) => {
                    let is_before = first_step.is_some_and(|first| index < first) && plain.steps.is_empty();
                    // "Clik Save" is a step with a slip in it; a preamble is a sentence or leads in with a colon.
                    let reads_as_prose = line.text.ends_with(':')
                        || line.text.split_whitespace().count() > 3 && error.reason.is_none()
                        || ADDRESS.iter().any(|address| address.is_match(&line.text));
                    let is_remark = !is_listed(line) && (is_a_list || is_before && reads_as_prose);
                    plain.is_whole &= is_remark;
                    plain
                        .not_steps
                        .push((line.text.clone(), if is_remark { String::new() } else { error.to_string() }));
                    plain.is_meant_for_later |= is_before && FOR_LATER.iter().any(|words| words.is_match(&line.text));
                    plain.title =
                        plain.title.or_else(|| Some(GIVEN_TITLE.as_ref()?.captures(&line.text)?[1].to_string()));
                    site = site.or_else(|| Some(ADDRESS.as_ref()?.find(&line.text).filter(|_| is_before)?.as_str()));
                }
            }
        }
        if let Some(Ok(site)) = site.filter(|_| !plain.opens_a_page() && plain.is_whole).map(Value::parse) {
            plain.steps.insert(0, Step::Open(site).to_string());
        }
        plain
    }

    pub fn opens_a_page(&self) -> bool {
        self.steps.first().is_some_and(|step| step.starts_with("Open "))
    }
}

/// Splits a line into the steps that it runs together, if that makes steps of it.
fn sentences(line: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    let mut from = 0;
    for found in BREAK.iter().flat_map(|pattern| pattern.captures_iter(line)).filter_map(|found| found.get(1)) {
        // The full stop of a leading "1." ends no sentence.
        if line[from..found.start()].contains(char::is_alphabetic) {
            pieces.push(&line[from..found.start()]);
            from = found.end();
        }
    }
    pieces.push(&line[from..]);
    let is_steps = |text: &str| Document::parse(text).steps().next().is_some();
    let pieces = if pieces.iter().skip(1).any(|piece| is_steps(piece)) && !line.trim_start().starts_with(['#', '/']) {
        pieces
    } else {
        vec![line]
    };
    pieces.into_iter().flat_map(with_leading_address).collect()
}

/// "https://shop.test" and "On https://shop.test, click Cart" begin by opening that page.
fn with_leading_address(line: &str) -> Vec<String> {
    let split = ADDRESS.as_ref().and_then(|address| address.find(line)).and_then(|address| {
        let lead = line[..address.start()].trim().trim_end_matches(':').to_lowercase();
        let rest = line[address.end()..].trim_start_matches([' ', ',', ':', '-', '–', '.']);
        let is_bare =
            ["", "on", "at", "url", "site"].contains(&lead.as_str()) && (rest.is_empty() || parse_line(rest).is_ok());
        is_bare.then(|| vec![format!("Open {}", address.as_str()), rest.to_string()])
    });
    split.unwrap_or_else(|| vec![line.into()])
}

pub(crate) fn conversation_title(prompt: &str) -> String {
    const LONGEST: usize = 60;
    let plain = PlainSteps::read(prompt);
    let is_only_steps = plain.has_steps && plain.not_steps.is_empty();
    let actions = || {
        plain
            .steps
            .iter()
            .skip(usize::from(plain.opens_a_page() && plain.steps.len() > 1))
            .cloned()
            .collect::<Vec<_>>()
            .join(", ")
    };
    let text = plain.title.clone().unwrap_or_else(|| if is_only_steps { actions() } else { prompt.into() });
    let mut title = String::new();
    for word in text.split_whitespace().map(|word| word.trim_start_matches("https://").trim_start_matches("http://")) {
        if !title.is_empty() && title.chars().count() + word.chars().count() > LONGEST {
            return format!("{}…", title.trim_end_matches([' ', ',']));
        }
        title.extend(word.chars().take(LONGEST).chain([' ']));
    }
    title.trim_end().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(prompt: &str) -> (Vec<String>, bool) {
        let plain = PlainSteps::read(prompt);
        (plain.steps, plain.is_whole)
    }

    #[test]
    fn a_preamble_is_shown_and_the_list_runs() {
        let plain = PlainSteps::read(
            "Use the objects that I have\nand make a test called \"Sign in\"\nfrom this:\n 1. Go to http://a.test\n 2. Click the login button",
        );
        assert_eq!(plain.steps, ["Open http://a.test", "Click the \"login\" button"]);
        assert_eq!((plain.not_steps.len(), plain.is_whole, plain.title.as_deref()), (3, true, Some("Sign in")));
    }

    #[test]
    fn an_address_opens_the_page_wherever_it_is_written() {
        let expected = (
            vec!["Open http://a.test/x".to_string(), "Click \"Cart\"".into(), "Expect \"Empty. Add one\"".into()],
            true,
        );
        for prompt in [
            "http://a.test/x\nClick Cart\nExpect \"Empty. Add one\"",
            "On http://a.test/x, click Cart and verify \"Empty. Add one\"",
            "Go to http://a.test/x. Click Cart. I should see 'Empty. Add one'.",
            "Please test http://a.test/x: 1. Click Cart 2. Expect \"Empty. Add one\"",
            "```\nOpen http://a.test/x\nClick Cart\nExpect \"Empty. Add one\"\n```",
        ] {
            assert_eq!(steps(prompt), expected, "{prompt}");
        }
    }

    #[test]
    fn nothing_runs_past_a_line_that_is_not_a_step() {
        for prompt in
            ["Open /\nBuy a kettle\nClick Pay", "1. Open /\n2. Buy a kettle\n3. Click Pay", "Open /\nClik Pay"]
        {
            assert_eq!(steps(prompt), (vec!["Open /".to_string()], false), "{prompt}");
        }
        assert_eq!(steps("Opn /\nClick Pay"), (vec![], false));
    }
}
