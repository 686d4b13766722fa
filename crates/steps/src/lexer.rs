//! Splits a line into words, quotations, selectors and links.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Word,
    Quoted,
    Css,
    XPath,
    Object,
    /// A Markdown link, or an address in angle brackets. The text is the address.
    Link,
    Comma,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Lexeme<'a> {
    pub shape: Shape,
    /// Without its quotes or prefix.
    pub text: &'a str,
    /// From the start of the lexeme to the end of the line.
    from_start: &'a str,
    length: usize,
}

impl Lexeme<'_> {
    /// Whether this is one of the `|`-separated words, in any letter case.
    pub fn is(&self, words: &str) -> bool {
        matches!(self.shape, Shape::Word | Shape::Comma)
            && words.split('|').any(|word| word.eq_ignore_ascii_case(self.text))
    }
}

/// The stretch of the line that `lexemes` were read from.
pub(crate) fn source<'a>(lexemes: &[Lexeme<'a>]) -> &'a str {
    match (lexemes.first(), lexemes.last()) {
        (Some(first), Some(last)) => &first.from_start[..first.from_start.len() - last.from_start.len() + last.length],
        _ => "",
    }
}

/// Parsing tries each way to split a sentence, so its length is bounded.
const MOST_WORDS: usize = 200;

/// The words at which a selector without quotes ends.
const GRAMMAR_WORDS: &str = "otherwise|else|to|into|in|onto|as|with|and|then|from|inside|within|\
    is|are|isn't|aren't|has|should|must|not|does|doesn't|\
    contains|includes|shows|displays|says|reads|equals|matches|exists|appears|disappears";

pub(crate) fn lex(line: &str) -> Result<Vec<Lexeme<'_>>, String> {
    let mut lexemes = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() {
        if lexemes.len() == MOST_WORDS {
            return Err(format!("it has more than {MOST_WORDS} words outside quotes"));
        }
        let (shape, text, length) = next(rest)?;
        lexemes.push(Lexeme { shape, text, from_start: rest, length });
        rest = rest[length..].trim_start();
    }
    Ok(lexemes)
}

fn next(rest: &str) -> Result<(Shape, &str, usize), String> {
    if rest.starts_with([',', ';']) {
        return Ok((Shape::Comma, ",", 1));
    }
    if let Some((text, length)) = quotation(rest)? {
        return Ok((Shape::Quoted, text, length));
    }
    if let Some((address, length)) = link(rest) {
        return Ok((Shape::Link, address, length));
    }
    for (prefix, shape) in [("css=", Shape::Css), ("xpath=", Shape::XPath), ("object=", Shape::Object)] {
        if rest.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix)) {
            let selector = &rest[prefix.len()..];
            let (text, length) = quotation(selector)?.unwrap_or_else(|| {
                let length = selector_length(selector);
                (&selector[..length], length)
            });
            return Ok((shape, text, prefix.len() + length));
        }
    }
    let length = word_length(rest);
    Ok((Shape::Word, &rest[..length], length))
}

pub(crate) fn quotation(rest: &str) -> Result<Option<(&str, usize)>, String> {
    let Some(opener) = rest.chars().next() else { return Ok(None) };
    let (closers, is_apostrophe) = match opener {
        '"' => ("\"", false),
        '“' | '”' | '„' => ("”“\"", false),
        '\'' => ("'", true),
        '‘' | '’' | '‚' => ("’‘'", true),
        '«' => ("»", false),
        '`' => ("`", false),
        _ => return Ok(None),
    };
    let inner = &rest[opener.len_utf8()..];
    let mut escaped = false;
    for (index, character) in inner.char_indices() {
        let end = index + character.len_utf8();
        let inside_a_word = is_apostrophe && inner[end..].starts_with(char::is_alphanumeric);
        if closers.contains(character) && !escaped && !inside_a_word {
            return Ok(Some((&inner[..index], opener.len_utf8() + end)));
        }
        escaped = character == '\\' && !escaped;
    }
    Err(format!("the quotation that opens with {opener} is not closed"))
}

fn link(rest: &str) -> Option<(&str, usize)> {
    if rest.starts_with("<http") {
        return rest.find('>').map(|end| (&rest[1..end], end + 1));
    }
    let label_end = rest.strip_prefix('[')?.find(']')? + 1;
    let address = rest[label_end..].strip_prefix("](")?;
    let word = address.split(char::is_whitespace).next()?;
    let end = word.rfind(')')?;
    Some((&address[..end], label_end + 2 + end + 1))
}

/// A word ends at white space or a closing comma, but not inside a token or a piece of JSON.
fn word_length(rest: &str) -> usize {
    let is_json = rest.starts_with(['{', '[']);
    let mut nesting = Nesting::default();
    for (index, character) in rest.char_indices() {
        if nesting.is_outside() {
            let after = &rest[index + character.len_utf8()..];
            let closing_comma = matches!(character, ',' | ';') && after.chars().next().is_none_or(char::is_whitespace);
            let opens_a_value = index > 0 && character == '"' && rest[..index].ends_with(['=', ':', '(', '+', '*']);
            if character.is_whitespace() || closing_comma || opens_a_value {
                return index;
            }
        }
        nesting.step(character, if is_json { "{[" } else { "{" }, if is_json { "\"" } else { "" });
    }
    rest.len()
}

fn selector_length(rest: &str) -> usize {
    let mut nesting = Nesting::default();
    for (index, character) in rest.char_indices() {
        if nesting.is_outside() && character.is_whitespace() {
            let next_word = rest[index..].split_whitespace().next().unwrap_or_default().trim_end_matches([',', ';']);
            if GRAMMAR_WORDS.split('|').any(|word| word.eq_ignore_ascii_case(next_word)) {
                return rest[..index].trim_end_matches(',').len();
            }
        }
        nesting.step(character, "{[(", "\"'");
    }
    rest.len()
}

/// Tracks brackets and the strings inside them.
#[derive(Default)]
struct Nesting {
    closers: Vec<char>,
    quote: Option<char>,
    escaped: bool,
}

impl Nesting {
    fn is_outside(&self) -> bool {
        self.closers.is_empty() && self.quote.is_none()
    }

    fn step(&mut self, character: char, openers: &str, quotes: &str) {
        match self.quote {
            Some(quote) if character == quote && !self.escaped => self.quote = None,
            Some(_) => {}
            None if quotes.contains(character) => self.quote = Some(character),
            None if self.closers.last() == Some(&character) => drop(self.closers.pop()),
            None if openers.contains(character) => self.closers.push(match character {
                '{' => '}',
                '[' => ']',
                _ => ')',
            }),
            None => {}
        }
        self.escaped = character == '\\' && !self.escaped;
    }
}
