//! Matches a sentence against patterns such as `fill [in|out] _ with _`.
//!
//! `a|b` is either word, `[a|b]` is an optional word, and `_` is a slot of one lexeme or more.

use super::Attempt;
use crate::lexer::Lexeme;

pub(super) type Slot<'a> = &'a [Lexeme<'a>];
pub(super) type Rule<T> = (&'static str, fn(&[Slot]) -> Attempt<T>);

/// The first rule that fits, trying shorter slots first. Failing that, the first reason that a rule gave.
pub(super) fn first_match<T>(rules: &[Rule<T>], sentence: Slot) -> Attempt<T> {
    let mut first_reason = None;
    for (pattern, build) in rules {
        let mut attempt = |slots: &[Slot]| match build(slots) {
            Ok(built) => Some(built),
            Err(reason) => {
                first_reason = first_reason.take().or(reason);
                None
            }
        };
        if let Some(built) = walk(pattern, sentence, &mut Vec::new(), &mut attempt) {
            return Ok(built);
        }
    }
    Err(first_reason)
}

fn walk<'a, T>(
    pattern: &str,
    sentence: Slot<'a>,
    slots: &mut Vec<Slot<'a>>,
    build: &mut impl FnMut(&[Slot]) -> Option<T>,
) -> Option<T> {
    if pattern.is_empty() {
        return if sentence.is_empty() { build(slots) } else { None };
    }
    let (element, pattern) = pattern.split_once(' ').unwrap_or((pattern, ""));
    if element == "_" {
        return (1..=sentence.len()).find_map(|length| {
            slots.push(&sentence[..length]);
            let built = walk(pattern, &sentence[length..], slots, build);
            slots.pop();
            built
        });
    }
    let words = element.trim_matches(['[', ']']);
    let taken =
        sentence.first().filter(|first| first.is(words)).and_then(|_| walk(pattern, &sentence[1..], slots, build));
    taken.or_else(|| element.starts_with('[').then(|| walk(pattern, sentence, slots, build)).flatten())
}
