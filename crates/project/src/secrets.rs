//! Secrets, and the one function that takes them out of text.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use base64::Engine;
use base64::prelude::{BASE64_STANDARD_NO_PAD, BASE64_URL_SAFE_NO_PAD};
use regex::{Captures, Regex};
use url::Url;

const ENVIRONMENT_PREFIX: &str = "SIGNOFF_SECRET_";
/// A shorter secret, such as "admin", also occurs inside ordinary words, and is redacted only where it stands alone.
const SHORTEST_DISTINCT: usize = 8;

#[derive(Clone, PartialEq, Eq)]
pub struct Secret {
    pub value: String,
    /// Where it may be typed. `None` is anywhere that a test's author sends it.
    pub origins: Option<Vec<String>>,
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Secret").field("origins", &self.origins).finish_non_exhaustive()
    }
}

/// Secrets by name, which ignores letter case.
#[derive(Clone, Default)]
pub struct Secrets {
    by_name: BTreeMap<String, Secret>,
    /// The pattern, and the name for each of its groups.
    redactor: OnceLock<Option<(Regex, Vec<String>)>>,
}

pub fn is_secret_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.len() <= 64
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// A value such as "admin" or "42" is also an ordinary part of addresses and steps, which replacing it would break.
pub fn is_common_word(value: &str) -> bool {
    value.len() < 4
        || value.len() < SHORTEST_DISTINCT && value.chars().all(char::is_alphabetic)
        || value.eq_ignore_ascii_case("password")
}

/// `https://shop.test:8443` for any address on that site.
pub fn origin_of(address: &str) -> Option<String> {
    let origin = Url::parse(address).ok()?.origin();
    origin.is_tuple().then(|| origin.ascii_serialization())
}

impl Secrets {
    /// Those that `SIGNOFF_SECRET_NAME` variables give, to be typed on `origins`.
    pub fn from_environment(origins: Option<&[String]>) -> Self {
        let variables =
            std::env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
        let secret = |value| Secret { value, origins: origins.map(<[String]>::to_vec) };
        variables
            .filter_map(|(name, value)| Some((name.strip_prefix(ENVIRONMENT_PREFIX)?.to_string(), secret(value))))
            .collect()
    }

    pub fn get(&self, name: &str) -> Option<&Secret> {
        self.by_name.get(&name.to_uppercase())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Secret)> {
        self.by_name.iter().map(|(name, secret)| (name.as_str(), secret))
    }

    /// Those that can be replaced wherever they stand. A common word is replaced only where it is given as a secret.
    pub fn distinctive(&self) -> Self {
        self.by_name
            .iter()
            .filter(|(_, secret)| !is_common_word(&secret.value))
            .map(|(name, secret)| (name.clone(), secret.clone()))
            .collect()
    }

    /// Without the common words that a test's own `text` has. Those are no secret there, and replacing them would tell
    /// every reader what the secret is.
    pub fn unless_written_in(&self, text: &str) -> Cow<'_, Self> {
        let is_written =
            |secret: &Secret| is_common_word(&secret.value) && signoff_steps::literal::contains(text, &secret.value);
        if !self.by_name.values().any(is_written) {
            return Cow::Borrowed(self);
        }
        let others = self.by_name.iter().filter(|(_, secret)| !is_written(secret));
        Cow::Owned(others.map(|(name, secret)| (name.clone(), secret.clone())).collect())
    }

    /// The secrets whose values stand in `text`.
    pub fn found_in<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (&'a str, &'a Secret)> {
        self.iter().filter(move |(_, secret)| {
            !secret.value.is_empty()
                && (text == secret.value || secret.value.len() >= SHORTEST_DISTINCT && text.contains(&secret.value))
        })
    }

    /// `text` with each secret, plain or encoded, replaced by its reference.
    ///
    /// All that goes to a model, the event log, a report or an export passes through here.
    pub fn redact(&self, text: &str) -> String {
        let Some((pattern, names)) = self.redactor.get_or_init(|| self.build_redactor()) else { return text.into() };
        let replace =
            |found: &Captures| match names.iter().enumerate().find(|(index, _)| found.get(index + 1).is_some()) {
                Some((_, name)) => format!("{{{{secret.{name}}}}}"),
                None => found[0].to_string(),
            };
        pattern.replace_all(text, replace).into_owned()
    }

    pub fn redact_in_place(&self, text: &mut String) {
        *text = self.redact(text);
    }

    fn build_redactor(&self) -> Option<(Regex, Vec<String>)> {
        let mut spellings: Vec<(String, &str)> = self
            .iter()
            .flat_map(|(name, secret)| spellings_of(&secret.value).into_iter().map(move |spelling| (spelling, name)))
            .collect();
        spellings.sort_by_key(|(spelling, _)| std::cmp::Reverse(spelling.len()));
        let group = |(spelling, _): &(String, &str)| {
            let boundary = |edge: Option<char>| match edge {
                Some(c) if spelling.len() < SHORTEST_DISTINCT && c.is_ascii_alphanumeric() => r"(?-u:\b)",
                _ => "",
            };
            format!(
                "({}{}{})",
                boundary(spelling.chars().next()),
                pattern_for(spelling),
                boundary(spelling.chars().next_back())
            )
        };
        // A reference comes first, so that a secret such as "secret" does not eat into one.
        let pattern = [r"\{\{secret\.[A-Za-z0-9_]+\}\}".to_string()]
            .into_iter()
            .chain(spellings.iter().map(group))
            .collect::<Vec<_>>();
        let pattern = regex::RegexBuilder::new(&pattern.join("|")).size_limit(usize::MAX).build().ok()?;
        (!spellings.is_empty()).then(|| (pattern, spellings.into_iter().map(|(_, name)| name.to_string()).collect()))
    }
}

/// Browsers and servers differ in which characters they percent-encode, and a style sheet may change the letter case.
fn pattern_for(spelling: &str) -> String {
    let either = |character: char| {
        let text = character.to_string();
        let encoded: String = text.bytes().map(|byte| format!("%(?:25)?(?i:{byte:02x})")).collect();
        match character {
            _ if character.is_ascii_alphanumeric() => text,
            ' ' => format!(r"(?:[ +]|{encoded}|%2[bB])"),
            _ => format!("(?:{encoded}|{})", regex::escape(&text)),
        }
    };
    let flags = if spelling.len() < SHORTEST_DISTINCT || is_common_word(spelling) { "" } else { "i" };
    format!("(?{flags}:{})", spelling.chars().map(either).collect::<String>())
}

fn spellings_of(value: &str) -> Vec<String> {
    let quoted = serde_json::Value::from(value).to_string();
    let in_a_step = signoff_steps::Value::literal(value).template();
    let mut spellings = vec![value.to_string(), quoted[1..quoted.len() - 1].to_string(), in_a_step];
    // Inside a longer base64 text, as in a Basic header, the secret may start at any of three offsets.
    for offset in (0..3).filter(|_| value.len() >= SHORTEST_DISTINCT) {
        let shifted = [&[0; 2][..offset], value.as_bytes()].concat();
        for encoded in [BASE64_STANDARD_NO_PAD.encode(&shifted), BASE64_URL_SAFE_NO_PAD.encode(&shifted)] {
            spellings.push(encoded[(offset * 4).div_ceil(3)..shifted.len() * 4 / 3].to_string());
        }
    }
    spellings.retain(|spelling| !spelling.trim().is_empty());
    spellings.sort();
    spellings.dedup();
    spellings
}

impl Extend<(String, Secret)> for Secrets {
    fn extend<I: IntoIterator<Item = (String, Secret)>>(&mut self, secrets: I) {
        self.by_name.extend(secrets.into_iter().map(|(name, secret)| (name.to_uppercase(), secret)));
        self.redactor = OnceLock::new();
    }
}

impl FromIterator<(String, Secret)> for Secrets {
    fn from_iter<I: IntoIterator<Item = (String, Secret)>>(secrets: I) -> Self {
        let mut all = Self::default();
        all.extend(secrets);
        all
    }
}

#[cfg(test)]
mod tests {
    use base64::prelude::BASE64_STANDARD;

    use super::*;

    fn redact(value: &str, text: &str) -> String {
        Secrets::from_iter([("pw".to_string(), Secret { value: value.into(), origins: None })]).redact(text)
    }

    #[test]
    fn every_usual_encoding_is_redacted() {
        for text in ["a p@ss \"w/rd-1 b", "a p%40ss+%22w%2Frd-1 b", "a p%40ss%20%22w%2Frd-1 b", "a p@ss \\\"w/rd-1 b"] {
            assert_eq!(redact("p@ss \"w/rd-1", text), "a {{secret.PW}} b");
        }
        for (value, text) in [
            ("It's-a-pa55!", "It%27s-a-pa55!"),
            ("Tr0ub@dor 3x", "Tr0ub@dor%203x"),
            ("Grüße&Co9", "Gr%c3%bc%C3%9Fe%2526Co9"),
            ("Hunter-two", "HUNTER-TWO"),
        ] {
            assert_eq!(redact(value, text), "{{secret.PW}}");
        }
        for user in ["a:", "ab:", "abc:"] {
            assert!(
                redact("hunter2-hunter2", &BASE64_STANDARD.encode(format!("{user}hunter2-hunter2")))
                    .contains("{{secret.PW}}")
            );
        }
    }

    #[test]
    fn a_common_word_is_not_given_away_by_replacing_it() {
        let secret = |value: &str| (value.to_string(), Secret { value: value.into(), origins: None });
        let all = Secrets::from_iter(["admin", "hunter", "Tr0ub4dor"].map(secret));
        let text = all.unless_written_in("Open /admin/Tr0ub4dor").redact("admin hunter Tr0ub4dor");
        assert_eq!(text, "admin {{secret.HUNTER}} {{secret.TR0UB4DOR}}");
    }

    #[test]
    fn a_short_secret_leaves_other_words_and_references_whole() {
        assert_eq!(redact("secret", "secret, secretary, {{secret.PW}}"), "{{secret.PW}}, secretary, {{secret.PW}}");
    }
}
