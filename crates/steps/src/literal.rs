//! How a check compares text: letter case and white space do not matter, and nothing else is forgiven.

use unicode_normalization::UnicodeNormalization;

/// Text without its white space, in lower case, remembering where the gaps were.
struct Folded {
    text: String,
    /// Byte offsets of the characters that white space stood before, in order.
    gaps: Vec<usize>,
}

impl Folded {
    fn new(source: &str) -> Self {
        let mut folded = Self { text: String::with_capacity(source.len()), gaps: Vec::new() };
        let mut in_gap = false;
        for character in source.nfc().filter(|c| !is_invisible(*c)) {
            if character.is_whitespace() {
                in_gap = true;
                continue;
            }
            if std::mem::take(&mut in_gap) {
                // "1 3" is two numbers, so that gap is the one that counts.
                if character.is_numeric() && folded.text.ends_with(char::is_numeric) {
                    folded.text.push(' ');
                }
                folded.gaps.push(folded.text.len());
            }
            folded.text.extend(character.to_lowercase().map(|c| if c == 'ς' { 'σ' } else { c }));
        }
        folded
    }

    /// Whether cutting at `at` would split a word or a number.
    fn splits(&self, at: usize) -> bool {
        let joined = |at: usize| self.gaps.binary_search(&at).is_err();
        let (mut before, mut after) = (self.text[..at].chars().rev(), self.text[at..].chars());
        let (Some(left), Some(right)) = (before.next(), after.next()) else { return false };
        let is_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
        joined(at)
            && match (left, right) {
                ('.' | ',', '0'..='9') => is_digit(before.next()) && joined(at - 1),
                ('0'..='9', '.' | ',') => is_digit(after.next()) && joined(at + 1),
                ('-' | '−', '0'..='9') => !joined(at - left.len_utf8()) || before.next().is_none(),
                _ => is_word_character(left) && is_word_character(right),
            }
    }
}

fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{feff}'
    )
}

/// Thai, Lao, Tibetan, Burmese, Khmer, Chinese and Japanese are written without spaces, so they match anywhere.
fn is_word_character(character: char) -> bool {
    let unspaced = matches!(character,
        '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{2e80}'..='\u{312f}' | '\u{31f0}'..='\u{9fff}'
        | '\u{f900}'..='\u{faff}' | '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}');
    (character.is_alphanumeric() || matches!(character, '\u{300}'..='\u{36f}')) && !unspaced
}

/// How often `wanted` stands in `text`, never starting or ending inside a word or number.
pub fn count(text: &str, wanted: &str) -> usize {
    let (text, wanted) = (Folded::new(text), Folded::new(wanted).text);
    let Some(first) = wanted.chars().next() else { return 0 };
    let (mut found, mut from) = (0, 0);
    while let Some(start) = text.text[from..].find(&wanted).map(|offset| from + offset) {
        let whole = !text.splits(start) && !text.splits(start + wanted.len());
        found += usize::from(whole);
        from = start + if whole { wanted.len() } else { first.len_utf8() };
    }
    found
}

pub fn contains(text: &str, wanted: &str) -> bool {
    count(text, wanted) > 0
}

pub fn equals(text: &str, wanted: &str) -> bool {
    Folded::new(text).text == Folded::new(wanted).text
}

#[cfg(test)]
mod tests {
    use super::{contains, equals};

    #[test]
    fn ignores_case_and_white_space() {
        for (text, wanted) in [
            ("You have 3\n  MESSAGES.", "3 messages"),
            ("Total:$5.00", "Total: $5.00"),
            ("1 3 messages", "3 messages"),
            ("注文が完了しました", "完了"),
            ("合計3件", "3件"),
            ("order-5", "5"),
            ("cafe\u{301}", "café"),
            ("It costs 5.", "5"),
            ("aa a", "a"),
            ("Items: 1, 2", "1"),
            ("/repo/issues?x=1", "/repo/issues"),
            ("ΟΔΟΣ", "οδος"),
            ("3 - 5", "5"),
        ] {
            assert!(contains(text, wanted), "{wanted} in {text}");
        }
    }

    #[test]
    fn never_cuts_a_word_or_a_number() {
        for (text, wanted) in [
            ("13 messages", "3 messages"),
            ("invalid", "valid"),
            ("Saved", "Save"),
            ("5.50", "5"),
            ("5.50", "50"),
            ("$1,299", "299"),
            ("1 3 messages", "13 messages"),
            ("-1 items", "1 items"),
            ("Total -5", "5"),
            ("café", "cafe"),
            ("Don't", "Dont"),
            ("anything", " "),
            ("невалидный", "валидный"),
        ] {
            assert!(!contains(text, wanted), "{wanted} in {text}");
        }
    }

    #[test]
    fn equality_takes_the_whole_text() {
        assert!(equals(" Ada  Lovelace", "ada lovelace"));
        assert!(!equals("Ada Lovelace", "Ada"));
    }
}
