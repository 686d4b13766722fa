//! What the tokens stand for during one run of a test.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use fake::Fake;
use fake::faker::address::en::{CityName, StreetName};
use fake::faker::lorem::en::Word;
use fake::faker::name::en::{FirstName, LastName};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use signoff_project::Secrets;
use signoff_steps::{Fresh, Part, Token, Value, literal};

pub(crate) struct Values {
    pub seed: u64,
    pub secrets: Secrets,
    /// For each reused test that is running, what it was given.
    pub arguments: Vec<Vec<(String, String)>>,
    /// The environment's variables, which may hold tokens of their own.
    pub defaults: BTreeMap<String, String>,
    pub mail_domain: String,
    /// In the order of first use. Secrets are never among them.
    known: Vec<(Token, String)>,
}

impl Values {
    pub fn new(seed: u64, secrets: Secrets) -> Self {
        Self {
            seed,
            secrets,
            arguments: Vec::new(),
            defaults: BTreeMap::new(),
            mail_domain: String::new(),
            known: Vec::new(),
        }
    }

    pub fn resolve(&mut self, value: &Value) -> Result<String, String> {
        value.resolve(|token| self.lookup(token))
    }

    pub fn lookup(&mut self, token: &Token) -> Result<String, String> {
        let given = self.arguments.last().into_iter().flatten();
        if let Some((_, value)) = given
            .into_iter()
            .find(|(name, _)| matches!(token, Token::Variable(wanted) if wanted.eq_ignore_ascii_case(name)))
        {
            return Ok(value.clone());
        }
        let is_same = |known: &Token| match (known, token) {
            (Token::Variable(known), Token::Variable(name)) => known.eq_ignore_ascii_case(name),
            _ => known == token,
        };
        if let Some((_, value)) = self.known.iter().rev().find(|(known, _)| is_same(known)) {
            return Ok(value.clone());
        }
        let value = match token {
            Token::Variable(name) => {
                let missing = || format!("{token} has no value. Give it one first: Remember … as {name}");
                let key = self.defaults.keys().find(|known| known.eq_ignore_ascii_case(name)).cloned();
                // It is taken out meanwhile, so that variables that name each other cannot go round for ever.
                let (key, template) = key.and_then(|key| self.defaults.remove_entry(&key)).ok_or_else(missing)?;
                let value = Value::parse(&template).and_then(|value| self.resolve(&value));
                self.defaults.insert(key, template);
                return value;
            }
            Token::Secret(name) => {
                let missing = || crate::missing_secrets_in_words([name]);
                return self.secrets.get(name).map(|secret| secret.value.clone()).ok_or_else(missing);
            }
            Token::Totp(name) => {
                let key = self.lookup(&Token::Secret(name.clone()))?;
                let now = jiff::Timestamp::now().as_second().unsigned_abs();
                return one_time_code(&key, now).ok_or_else(|| {
                    format!("the secret {name} is not an authenticator key, which is written in base32")
                });
            }
            Token::Today { offset_days } => {
                let days = jiff::Span::new().try_days(*offset_days);
                let date = days.and_then(|days| jiff::ZonedDateTime::now().date().checked_add(days));
                date.map_err(|_| format!("{token} is too far from today"))?.to_string()
            }
            Token::Fresh { kind, .. } => self.invent(token, *kind),
        };
        self.known.push((token.clone(), value.clone()));
        Ok(value)
    }

    /// Each token has a generator of its own, so that adding a step does not change the others' values.
    fn invent(&self, token: &Token, kind: Fresh) -> String {
        let mut hasher = DefaultHasher::new();
        (self.seed, token.to_string()).hash(&mut hasher);
        let random = &mut StdRng::seed_from_u64(hasher.finish());
        // One digit has only ten values.
        let mut tries = 0..100;
        loop {
            let domain = if self.mail_domain.is_empty() { "example.com" } else { &self.mail_domain };
            let value =
                if kind == Fresh::Email { format!("{}@{domain}", fresh(kind, random)) } else { fresh(kind, random) };
            if self.known.iter().all(|(_, used)| *used != value) || tries.next().is_none() {
                return value;
            }
        }
    }

    pub fn remember(&mut self, name: &str, value: String) {
        self.known.push((Token::Variable(name.into()), value));
    }

    pub fn remembered(&self) -> Vec<(String, String)> {
        let named = |(token, value): &(Token, String)| {
            if let Token::Variable(name) = token { Some((name.clone(), value.clone())) } else { None }
        };
        self.known.iter().filter_map(named).collect()
    }

    pub fn report(&self) -> Vec<(String, String)> {
        self.known.iter().map(|(token, value)| (token.to_string(), self.secrets.redact(value))).collect()
    }

    /// Puts tokens back where this run's made-up values stand, since the next run will have others.
    pub fn with_tokens(&self, value: &Value) -> Value {
        // A word and a number of the same index are written together, and neither is then a word by itself.
        let joined = self.known.iter().filter_map(|(word, text)| {
            let Token::Fresh { kind: Fresh::Word, .. } = word else { return None };
            let (number, digits) =
                self.known.iter().find(|(token, _)| token.to_string() == word.to_string().replace("Word", "Int"))?;
            Some((vec![Part::Token(word.clone()), Part::Token(number.clone())], format!("{text}{digits}")))
        });
        let mut made_up: Vec<_> = self
            .known
            .iter()
            .filter(|(token, _)| !matches!(token, Token::Variable(_)))
            .map(|(token, text)| (vec![Part::Token(token.clone())], text.clone()))
            .chain(joined)
            .collect();
        made_up.sort_by_key(|(_, text)| std::cmp::Reverse(text.len()));
        made_up.into_iter().fold(value.clone(), |value, (tokens, made_up)| {
            let replace = |part: &Part| match part {
                Part::Text(text) if literal::contains(text, &made_up) => {
                    let pieces = text
                        .split(made_up.as_str())
                        .flat_map(|piece| tokens.iter().cloned().chain([Part::Text(piece.into())]));
                    pieces.skip(tokens.len()).collect()
                }
                other => vec![other.clone()],
            };
            value.parts().iter().flat_map(replace).collect()
        })
    }
}

/// Six digits that change every 30 seconds, as authenticator apps make them.
fn one_time_code(key: &str, unix_time: u64) -> Option<String> {
    let key = totp_rs::Secret::Encoded(key.replace([' ', '=', '-'], "").to_uppercase()).to_bytes().ok()?;
    Some(totp_rs::TOTP::new_unchecked(totp_rs::Algorithm::SHA1, 6, 1, 30, key).generate(unix_time))
}

fn fresh(kind: Fresh, random: &mut StdRng) -> String {
    match kind {
        Fresh::Email => {
            let name = fresh(Fresh::FirstName, random).to_lowercase().replace(|c: char| !c.is_ascii_alphabetic(), "");
            format!("{name}.{:012x}", random.random::<u64>() >> 16)
        }
        Fresh::FirstName => FirstName().fake_with_rng(random),
        Fresh::LastName => LastName().fake_with_rng(random),
        Fresh::FullName => format!("{} {}", fresh(Fresh::FirstName, random), fresh(Fresh::LastName, random)),
        // 555-01xx is kept free for fiction, so nobody's phone rings.
        Fresh::Phone => format!(
            "{}55501{:02}",
            ["202", "212", "312", "415", "617"][random.random_range(0..5)],
            random.random_range(0..100)
        ),
        Fresh::Address => {
            format!("{} {}", random.random_range(1..1000), StreetName().fake_with_rng::<String, _>(random))
        }
        Fresh::City => CityName().fake_with_rng(random),
        Fresh::Zip => random.random_range(10_000..100_000).to_string(),
        // A very short word would be found on any page.
        Fresh::Word => std::iter::repeat_with(|| Word().fake_with_rng::<String, _>(random))
            .find(|word| word.len() > 4)
            .unwrap_or_default(),
        Fresh::Letters(length) => (0..length).map(|_| random.random_range('a'..='z')).collect(),
        Fresh::Digits(length) => (0..length).map(|_| random.random_range('0'..='9')).collect(),
        Fresh::Int => random.random_range(100..10_000).to_string(),
        Fresh::Date => {
            let ahead = jiff::Span::new().days(random.random_range(2..60));
            let day = jiff::ZonedDateTime::now().date().saturating_add(ahead);
            // Many a booking can be made only for a working day.
            let to_monday = (8 - i32::from(day.weekday().to_monday_one_offset())) % 7;
            day.saturating_add(jiff::Span::new().days(if to_monday <= 2 { to_monday } else { 0 })).to_string()
        }
        Fresh::Uuid => uuid::Builder::from_random_bytes(random.random()).into_uuid().to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(values: &mut Values, template: &str) -> String {
        values.resolve(&Value::parse(template).unwrap()).unwrap()
    }

    #[test]
    fn a_token_keeps_its_value_through_a_run_and_its_seed_repeats_it() {
        let [mut first, mut repeat, mut next] = [1, 1, 2].map(|seed| Values::new(seed, Secrets::default()));
        let email = resolve(&mut first, "{{$randomEmail}}");
        assert!(email.ends_with("@example.com"));
        assert_eq!(resolve(&mut first, "{{$randomEmail}}"), email);
        assert_ne!(resolve(&mut first, "{{$randomEmail:2}}"), email);
        assert_eq!(resolve(&mut repeat, "{{$randomZip}}").len(), 5);
        assert_eq!(resolve(&mut repeat, "{{$randomEmail}}"), email);
        assert_ne!(resolve(&mut next, "{{$randomEmail}}"), email);
    }

    #[test]
    fn one_time_codes_follow_rfc_6238() {
        assert_eq!(one_time_code("gezd gnbv gy3t qojq gezd gnbv gy3t qojq", 59).as_deref(), Some("287082"));
        assert_eq!(one_time_code("not base32!", 59), None);
    }

    #[test]
    fn made_up_values_turn_back_into_tokens() {
        let mut values = Values::new(1, Secrets::default());
        let shown = resolve(&mut values, "Hello {{$randomFullName}}!");
        assert_eq!(values.with_tokens(&Value::literal(shown)).template(), "Hello {{$randomFullName}}!");
    }
}
