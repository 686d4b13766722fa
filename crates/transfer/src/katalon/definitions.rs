//! A step definition's pattern as a keyword's phrase.

use crate::groovy::Function;

/// Each group of a regular expression, and each `{type}` of a Cucumber expression, takes the name of its parameter.
pub(super) fn phrase_of(pattern: &str, function: &Function) -> Option<String> {
    let pattern = pattern.trim_start_matches('^').trim_end_matches('$');
    let (mut phrase, mut names, mut characters) = (String::new(), function.parameters.iter(), pattern.chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' => {
                phrase.push(characters.next().filter(|escaped| !escaped.is_alphanumeric() && !"{}".contains(*escaped))?)
            }
            '(' | '{' => {
                let inner: String = characters.by_ref().take_while(|next| !")}".contains(*next)).collect();
                let is_a_value = character == '{'
                    || !inner.starts_with('?') && !inner.contains('(') && !inner.chars().all(char::is_alphabetic);
                phrase += &format!("{{{}}}", names.next().filter(|_| is_a_value)?.name);
            }
            '[' | '*' | '+' | '|' | ')' => return None,
            _ => phrase.push(character),
        }
    }
    Some(phrase)
}
