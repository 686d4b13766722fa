//! A test file, or a prompt, read line by line.

use crate::{NotAStep, Step, Value, parse_line};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Document {
    /// The YAML between the `---` lines at the top.
    pub front_matter: Option<String>,
    pub title: Option<String>,
    /// Every line that is not blank, a comment or the title.
    pub lines: Vec<Line>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// As written, without its bullet or number.
    pub text: String,
    pub kind: LineKind,
    /// From a Gherkin table below it. [`Document::with_keywords`] repeats the line for each.
    pub rows: Vec<Vec<(String, Value)>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LineKind {
    /// One step, or several that were joined by "and" or "then".
    Steps(Vec<Step>),
    NotAStep(NotAStep),
}

impl Document {
    pub fn parse(source: &str) -> Self {
        let source = source.replace("\r\n", "\n");
        let lines: Vec<&str> = source.split(['\n', '\r']).collect();
        let mut document = Self::default();
        let mut index = 0;
        while let Some(line) = lines.get(index).map(|line| line.trim()) {
            index += 1;
            let is_first = document.lines.is_empty();
            if line.is_empty() || line.starts_with("//") {
                continue;
            }
            if line == "---"
                && is_first
                && document.front_matter.is_none()
                && let Some(length) = lines[index..].iter().position(|line| line.trim_end() == "---")
            {
                document.front_matter = Some(lines[index..index + length].join("\n"));
                index += length + 1;
            } else if let Some(title) = heading(line).filter(|_| is_first && document.title.is_none()) {
                document.title = Some(title.into());
            } else {
                let (number, mut text) = (index, without_marker(line).to_string());
                let kind = match parse_line(&text) {
                    _ if is_untranslated(&text) => {
                        let length = if text.ends_with(':') { with_script(Vec::new(), &lines[index..]).1 } else { 0 };
                        lines[index..index + length].iter().for_each(|line| text.extend(["\n", line]));
                        index += length;
                        LineKind::NotAStep(NotAStep::because(
                            "an import left this code as it was, and it needs attention",
                        ))
                    }
                    _ if expected_result_in(&text).1.is_some() => LineKind::NotAStep(NotAStep::because(
                        "a person must judge an expected result in words. Write it as an Expect step",
                    )),
                    Ok(steps) if matches!(steps.last(), Some(Step::RunScript(_))) => {
                        let (kind, length) = with_script(steps, &lines[index..]);
                        lines[index..index + length].iter().for_each(|line| text.extend(["\n", line]));
                        index += length;
                        kind
                    }
                    Ok(steps) => LineKind::Steps(steps),
                    Err(_) if heading(line).is_some() => LineKind::NotAStep(NotAStep::because(
                        "a test has one title, at the top. Start a comment with //",
                    )),
                    Err(error) => LineKind::NotAStep(error),
                };
                document.lines.push(Line { number, text, kind, rows: Vec::new() });
            }
        }
        document
    }

    pub fn steps(&self) -> impl Iterator<Item = (usize, &Step)> {
        self.lines.iter().flat_map(|line| {
            let steps = if let LineKind::Steps(steps) = &line.kind { steps.as_slice() } else { &[] };
            steps.iter().map(|step| (line.number, step))
        })
    }

    pub fn unread(&self) -> impl Iterator<Item = (&Line, &NotAStep)> {
        self.lines.iter().filter_map(|line| match &line.kind {
            LineKind::NotAStep(error) => Some((line, error)),
            LineKind::Steps(_) => None,
        })
    }
}

const UNTRANSLATED: &str = "Not translated (";

/// The line that keeps an import's original code in its place, and keeps its test from running.
pub fn untranslated(cause: &str, code: &str) -> String {
    match code.contains('\n') || code.ends_with(':') {
        true => format!("{UNTRANSLATED}{cause}):\n{}", crate::print::fenced("groovy", code)),
        false => format!("{UNTRANSLATED}{cause}): {code}"),
    }
}

pub fn is_untranslated(line: &str) -> bool {
    line.starts_with(UNTRANSLATED)
}

/// A manual step may be written `ACTION => EXPECTED RESULT`.
pub fn expected_result_in(line: &str) -> (&str, Option<&str>) {
    let is_outside_quotes = |at: &usize| {
        line[..*at].replace("\\\"", "").matches('"').count().is_multiple_of(2) && !line[..*at].contains('\n')
    };
    match line.match_indices(" => ").take(20).map(|(at, _)| at).find(is_outside_quotes) {
        Some(at) => (line[..at].trim_end(), Some(line[at + 4..].trim_start())),
        None => (line, None),
    }
}

fn heading(line: &str) -> Option<&str> {
    let title = line.strip_prefix('#')?.trim_start_matches('#');
    title.starts_with(char::is_whitespace).then(|| title.trim())
}

fn without_marker(line: &str) -> &str {
    let unlabelled = line.get(..5).filter(|word| word.eq_ignore_ascii_case("step ")).map_or(line, |_| &line[5..]);
    let after_digits = unlabelled.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if after_digits.len() < unlabelled.len() {
        after_digits.strip_prefix(['.', ')', ':']).filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
    } else {
        line.strip_prefix(['-', '*', '•', '–'])
    };
    rest.map_or(line, str::trim_start)
}

/// Gives `Run the script` the fenced block below it, and says how many lines that took.
fn with_script(mut steps: Vec<Step>, below: &[&str]) -> (LineKind, usize) {
    let missing = |reason: &str| LineKind::NotAStep(NotAStep::because(reason));
    let opening = below.iter().position(|line| !line.trim().is_empty());
    let Some(opening) = opening.filter(|opening| below[*opening].trim_start().starts_with("```")) else {
        return (missing("the script goes below this line, between ``` fences"), 0);
    };
    let opener = below[opening].trim();
    let fence = &opener[..opener.len() - opener.trim_start_matches('`').len()];
    let body = &below[opening + 1..];
    let Some(length) = body.iter().position(|line| line.trim() == fence) else {
        return (missing("the script's ``` fence is not closed"), below.len());
    };
    steps.pop();
    steps.push(Step::RunScript(body[..length].join("\n")));
    (LineKind::Steps(steps), opening + length + 2)
}
