//! Reads what fills a slot, other than a target.

use std::time::Duration;

use super::Attempt;
use super::pattern::Slot;
use crate::lexer::{Shape, lex, source};
use crate::value::is_name;
use crate::{Key, Part, Status, Value, number};

fn read(text: &str) -> Attempt<Value> {
    Value::parse(text).map_err(Some)
}

/// Text in quotes, a number or a token.
pub(super) fn value(slot: Slot) -> Attempt<Value> {
    match slot {
        [one] if one.shape == Shape::Quoted => read(one.text),
        [one] if one.shape == Shape::Word && (one.text.contains("{{") || number::is_amount(one.text)) => read(one.text),
        _ => Err(None),
    }
}

/// A value, or bare words where the sentence leaves no doubt about where they end.
///
/// "a valid email" and "the password" describe a value rather than give one, so they are not typed as they stand.
pub(super) fn loose_value(slot: Slot) -> Attempt<Value> {
    match slot {
        [one] if one.shape == Shape::Link => read(one.text.strip_prefix("mailto:").unwrap_or(one.text)),
        [one] if one.shape == Shape::Quoted || one.shape == Shape::Word => read(one.text),
        [lead @ .., last]
            if last.shape == Shape::Quoted && lead.iter().all(|word| word.is("the|text|value|option|file")) =>
        {
            read(last.text)
        }
        [first, ..] if first.is("a|an|the|some|any|my|your|valid|invalid|wrong|random") => {
            Err(Some("put the value itself in quotes".into()))
        }
        words if words.len() <= 6 && words.iter().all(|word| word.shape == Shape::Word && !word.is("and|then")) => {
            read(source(words))
        }
        _ => Err(None),
    }
}

pub(crate) fn looks_like_url(word: &str) -> bool {
    word.contains(['/', '.', ':']) || word.starts_with(['#', '?']) || word.starts_with("{{") || word == "localhost"
}

pub(super) fn url(slot: Slot) -> Attempt<Value> {
    match slot {
        [one] if matches!(one.shape, Shape::Quoted | Shape::Link) => read(one.text),
        [one] if one.shape == Shape::Word && looks_like_url(one.text) => read(one.text),
        _ => Err(Some("give an address, such as /cart or https://example.com".into())),
    }
}

/// The name of a variable, bare, quoted or as its token.
pub(super) fn name(slot: Slot) -> Attempt<String> {
    let [one] = slot else { return Err(None) };
    let name = one.text.trim_start_matches('{').trim_end_matches('}').trim();
    if is_name(name) {
        Ok(name.into())
    } else {
        Err(Some(format!("\"{name}\" cannot name a value: start with a letter")))
    }
}

pub(super) fn key(slot: Slot) -> Attempt<Key> {
    match slot {
        [one] => Key::parse(one.text),
        words => Key::parse(source(words)),
    }
    .ok_or(None)
}

pub(super) fn count(slot: Slot) -> Attempt<u32> {
    let [one] = slot else { return Err(None) };
    let spelt = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let digits = one.text.parse().ok().filter(|_| one.shape == Shape::Word);
    digits.or_else(|| spelt.iter().zip(0..).find(|(word, _)| one.is(word)).map(|(_, count)| count)).ok_or(None)
}

pub(super) fn size(slot: Slot) -> Attempt<(u32, u32)> {
    let text = source(slot).to_lowercase().replace(" by ", "x").replace([' ', '"'], "");
    let side = |text: &str| text.trim_end_matches("px").parse().ok().filter(|side| (50..=10_000).contains(side));
    let size = text.split_once(['x', '×']).and_then(|(width, height)| Some((side(width)?, side(height)?)));
    size.ok_or_else(|| Some("give the size as 390x844, each side from 50 to 10000".into()))
}

pub(super) fn duration(slot: Slot) -> Attempt<Duration> {
    let text = source(slot).to_lowercase();
    let (amount, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').ok_or(None)?);
    let milliseconds = match unit.trim() {
        "ms" | "millisecond" | "milliseconds" => 1.0,
        "s" | "sec" | "secs" | "second" | "seconds" => 1000.0,
        "min" | "minute" | "minutes" => 60_000.0,
        _ => return Err(None),
    } * amount.parse::<f64>().map_err(|_| None)?;
    if milliseconds > 600_000.0 {
        return Err(Some("the longest wait is 10 minutes".into()));
    }
    Ok(Duration::from_millis(milliseconds.round() as u64))
}

pub(super) fn status(slot: Slot) -> Attempt<Status> {
    let text = source(slot).to_lowercase();
    match text.strip_suffix("xx") {
        Some(hundreds) => hundreds.parse().ok().filter(|class| (1..=5).contains(class)).map(Status::Class),
        None => text.parse().ok().filter(|status| (100..=599).contains(status)).map(Status::Exactly),
    }
    .ok_or(None)
}

/// JSON or form fields. Bare JSON keeps its own backslashes and braces; only real tokens are filled in.
pub(super) fn body(slot: Slot) -> Attempt<Value> {
    match slot {
        [one] if one.shape == Shape::Quoted => read(one.text),
        [one] if one.shape == Shape::Word && one.text.starts_with(['{', '[']) => Ok(json_body(one.text)),
        [one] if one.shape == Shape::Word && one.text.contains('=') && !one.text.ends_with('=') => read(one.text),
        fields => {
            let pairs = arguments(fields)?.into_iter().map(|(name, value)| (name.replace('"', "\\\""), value));
            let fields = pairs.enumerate().flat_map(|(index, (name, value))| {
                let lead = Part::Text(format!("{}{name}=", if index == 0 { "" } else { "&" }));
                let escaped = value.parts().iter().cloned().map(|part| match part {
                    Part::Text(text) => Part::Text(text.replace('%', "%25").replace('&', "%26").replace('+', "%2B")),
                    token => token,
                });
                [lead].into_iter().chain(escaped).collect::<Vec<_>>()
            });
            Ok(fields.collect())
        }
    }
}

fn json_body(mut json: &str) -> Value {
    let mut parts = Vec::new();
    while let Some(start) = json.find("{{") {
        let end = json[start..].find("}}").map(|length| start + length + 2);
        let token = end.and_then(|end| Some((Value::parse(&json[start..end]).ok()?.as_token()?.clone(), end)));
        let (text, rest) = token.as_ref().map_or((start + 1, start + 1), |(_, end)| (start, *end));
        parts.push(Part::Text(json[..text].into()));
        parts.extend(token.map(|(token, _)| Part::Token(token)));
        json = &json[rest..];
    }
    parts.into_iter().chain([Part::Text(json.into())]).collect()
}

/// Whether `raw`, written with no quotes around it, would be read back as `expected`.
pub(crate) fn reads_as_json_body(raw: &str, expected: &Value) -> bool {
    let is_closed =
        lex(&format!("{raw} end")).is_ok_and(|lexemes| matches!(&lexemes[..], [json, _] if json.text == raw));
    raw.starts_with(['{', '['])
        && raw.ends_with(['}', ']'])
        && !raw.contains('\n')
        && is_closed
        && json_body(raw) == *expected
}

/// `name = V`, any number of times, with commas or "and" between.
pub(super) fn arguments(slot: Slot) -> Attempt<Vec<(String, Value)>> {
    let pairs = slot
        .split(|lexeme| lexeme.is(","))
        .flat_map(|run| run.split_inclusive(|lexeme| lexeme.shape == Shape::Word && lexeme.is("and")));
    let argument = |pair: Slot| match pair {
        [key, equals, given] | [key, equals, given, _] if equals.is("=") && (pair.len() == 3 || pair[3].is("and")) => {
            Ok((name(&[*key])?, loose_value(&[*given])?))
        }
        [key, given] | [key, given, _] if key.text.ends_with('=') && (pair.len() == 2 || pair[2].is("and")) => {
            Ok((key.text.trim_end_matches('=').to_string(), loose_value(&[*given])?))
        }
        [both] | [both, _] if both.shape == Shape::Word && (pair.len() == 1 || pair[1].is("and")) => {
            let (key, given) = both.text.split_once('=').ok_or(None)?;
            Ok((key.to_string(), read(given)?))
        }
        _ => Err(Some("write each one as name = \"value\"".to_string())),
    };
    pairs.map(argument).collect()
}
