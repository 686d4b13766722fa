//! A keyword's phrase, such as `Log in as {user}`, and the lines that use it.

use crate::lexer::quotation;
use crate::value::is_name;
use crate::{Document, LineKind, NotAStep, Part, Step, Token, Value};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Phrase {
    pub text: String,
    /// One more than there are parameters: the words before, between and after them.
    words: Vec<String>,
    pub parameters: Vec<String>,
}

fn is_a_quote(character: char) -> bool {
    "\"“”'‘’«»".contains(character)
}

/// Without a Gherkin keyword before it or a full stop after it.
fn sentence(line: &str) -> &str {
    let line = line.trim();
    let is_a_lead =
        |word: &str| ["given", "when", "then", "and", "but"].iter().any(|lead| lead.eq_ignore_ascii_case(word));
    let line = line.split_once(' ').filter(|(first, _)| is_a_lead(first)).map_or(line, |(_, rest)| rest.trim_start());
    line.strip_suffix('.').unwrap_or(line)
}

/// What is left of `text` after `words`, in any letter case and spacing.
fn after<'a>(words: &str, mut text: &'a str) -> Option<&'a str> {
    for wanted in words.chars() {
        let found = text.chars().next()?;
        let is_same = found.to_lowercase().eq(wanted.to_lowercase()) || is_a_quote(found) && is_a_quote(wanted);
        text = match wanted {
            ' ' if found.is_whitespace() => text.trim_start(),
            _ if is_same => &text[found.len_utf8()..],
            _ => return None,
        };
    }
    Some(text)
}

impl Phrase {
    pub fn parse(text: &str) -> Result<Self, String> {
        let spaced =
            sentence(text).split_whitespace().collect::<Vec<_>>().join(" ").replace("{{", "{").replace("}}", "}");
        let mut pieces = spaced.split('{');
        let (mut words, mut parameters) = (vec![pieces.next().unwrap_or_default().to_string()], Vec::<String>::new());
        for piece in pieces {
            let (name, mut rest) =
                piece.split_once('}').filter(|(name, _)| is_name(name)).ok_or("write each parameter as {name}")?;
            if parameters.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                return Err(format!("two parameters are called {name}. Give each a name of its own"));
            }
            // A value may be quoted where it is given, whether or not the phrase shows quotes.
            if let Some(before) = words.last_mut().filter(|before| before.ends_with(is_a_quote))
                && let Some(unquoted) = rest.strip_prefix(is_a_quote)
            {
                before.pop();
                rest = unquoted;
            }
            parameters.push(name.into());
            words.push(rest.into());
        }
        if !words.iter().any(|words| words.contains(char::is_alphabetic))
            || words.iter().skip(1).rev().skip(1).any(String::is_empty)
        {
            return Err("it needs words of its own, and something between two parameters".into());
        }
        let text = parameters
            .iter()
            .zip(&words[1..])
            .fold(words[0].clone(), |text, (name, after)| format!("{text}{{{name}}}{after}"));
        Ok(Self { text, words, parameters })
    }

    /// The line that uses it with these arguments, which are in the order of its parameters.
    pub fn with(&self, arguments: &[(String, Value)]) -> String {
        let pieces = arguments
            .iter()
            .zip(&self.words[1..])
            .map(|((_, value), after)| format!("\"{}\"{after}", value.template()));
        self.words[0].clone() + &pieces.collect::<String>()
    }

    /// What two phrases have in common if no line could tell them apart.
    pub fn shape(&self) -> String {
        self.words.join("{}").to_lowercase()
    }

    pub fn fits(&self, line: &str) -> bool {
        self.arguments_in(line).is_some()
    }

    fn arguments_in(&self, line: &str) -> Option<Vec<(String, Value)>> {
        let mut rest = after(&self.words[0], sentence(line))?;
        let mut arguments = Vec::new();
        for (index, (name, words)) in self.parameters.iter().zip(&self.words[1..]).enumerate() {
            let goes_on = |at: usize| {
                after(words, &rest[at..]).filter(|left| left.is_empty() || index + 1 < self.parameters.len())
            };
            let (given, left) = match quotation(rest).ok()? {
                Some((inner, length)) => (inner, goes_on(length)?),
                None => {
                    let mut ends = rest
                        .char_indices()
                        .take_while(|(_, character)| *character != '"')
                        .map(|(at, character)| at + character.len_utf8());
                    ends.find_map(|at| Some((&rest[..at], goes_on(at)?)))?
                }
            };
            arguments.push((name.clone(), Value::parse(given).ok()?));
            rest = left;
        }
        rest.is_empty().then_some(arguments)
    }
}

impl Document {
    /// Reads the lines that are keywords' phrases, and gives each line its rows.
    ///
    /// A keyword comes before an everyday wording, but never before a step in its printed form, so that a new keyword
    /// cannot change what a saved test does. Of two that fit, the one with more words of its own is meant.
    pub fn with_keywords(mut self, phrases: &[Phrase]) -> Self {
        for line in &mut self.lines {
            let is_printed = |steps: &[Step]| matches!(steps, [step] if step.to_string() == line.text || matches!(step, Step::RunScript(_)));
            if !phrases.is_empty()
                && !crate::is_untranslated(&line.text)
                && !matches!(&line.kind, LineKind::Steps(steps) if is_printed(steps))
                && crate::expected_result_in(&line.text).1.is_none()
            {
                let weight = |phrase: &Phrase| phrase.words.iter().map(String::len).sum::<usize>();
                let mut fitting: Vec<_> =
                    phrases.iter().filter_map(|phrase| Some((phrase, phrase.arguments_in(&line.text)?))).collect();
                fitting.sort_by_key(|(phrase, _)| weight(phrase));
                if let Some((phrase, arguments)) = fitting.pop() {
                    line.kind = match fitting.last().filter(|(other, _)| weight(other) == weight(phrase)) {
                        Some((other, _)) => LineKind::NotAStep(NotAStep::because(format!(
                            "it could be the keyword \"{}\" or \"{}\"",
                            other.text, phrase.text
                        ))),
                        None => LineKind::Steps(vec![Step::Keyword {
                            text: line.text.clone(),
                            phrase: phrase.text.clone(),
                            arguments,
                        }]),
                    };
                }
            }
            if let (LineKind::Steps(steps), rows @ [_, ..]) = (&line.kind, std::mem::take(&mut line.rows).as_slice()) {
                let filled: Vec<Step> = rows.iter().flat_map(|row| steps.iter().map(|step| step.given(row))).collect();
                line.kind = match filled.starts_with(steps) {
                    true => LineKind::NotAStep(NotAStep::because("it uses nothing of the table or the text below it")),
                    false => LineKind::Steps(filled),
                };
            }
        }
        self
    }
}

impl Step {
    /// With these values in place of their variables. A keyword gets them all.
    pub fn given(&self, values: &[(String, Value)]) -> Self {
        let mut step = self.clone();
        for value in step.values_mut() {
            let replaced = |part: &Part| {
                let given = values.iter().find(
                    |(name, _)| matches!(part, Part::Token(Token::Variable(own)) if own.eq_ignore_ascii_case(name)),
                );
                given.map_or_else(|| vec![part.clone()], |(_, value)| value.parts().to_vec())
            };
            *value = value.parts().iter().flat_map(replaced).collect();
        }
        if let Self::Keyword { arguments, .. } = &mut step {
            arguments.extend_from_slice(values);
        }
        step
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> String {
        let phrases = [
            "Log in as \"{user}\" with {password}",
            "Log in as the admin with {password}",
            "the cart is empty",
            "Click {thing}",
            "搜索{word}",
            "a {x} b",
            "{y} c b",
        ];
        let document = Document::parse(line).with_keywords(&phrases.map(|phrase| Phrase::parse(phrase).unwrap()));
        match &document.lines[0].kind {
            LineKind::Steps(steps) => match &steps[0] {
                Step::Keyword { phrase, arguments, .. } => {
                    arguments.iter().fold(phrase.clone(), |text, (_, value)| format!("{text}|{}", value.template()))
                }
                step => step.to_string(),
            },
            LineKind::NotAStep(error) => error.reason.clone().unwrap_or_default(),
        }
    }

    #[test]
    fn a_line_finds_its_keyword_and_its_arguments() {
        for (line, meaning) in [
            (
                "Given log  in as \"a with b\" with {{secret.P}}.",
                "Log in as {user} with {password}|a with b|{{secret.P}}",
            ),
            ("Log in as Ada Lovelace with ''", "Log in as {user} with {password}|Ada Lovelace|"),
            ("Log in as the admin with x", "Log in as the admin with {password}|x"),
            ("Then the cart is empty", "the cart is empty"),
            ("Click \"Save\"", "Click \"Save\""),
            ("搜索“手机”", "搜索{word}|手机"),
            ("a c b", "it could be the keyword \"a {x} b\" or \"{y} c b\""),
        ] {
            assert_eq!(read(line), meaning);
        }
    }

    #[test]
    fn a_phrase_that_cannot_be_matched_is_refused() {
        for phrase in ["{a}", "Add {a}{b}", "Add {string} to {string}", "Add {", "Add {1}"] {
            assert!(Phrase::parse(phrase).is_err(), "{phrase}");
        }
    }
}
