//! Text with `{{tokens}}` in it.

use std::fmt::{self, Display, Write};

/// Text to type or look for, whose tokens are filled in when the step runs.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Value(Vec<Part>);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Part {
    Text(String),
    Token(Token),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Token {
    Variable(String),
    Secret(String),
    Totp(String),
    /// Made-up data. `nth` tells `{{$randomEmail:2}}` from `{{$randomEmail}}`, which is the first.
    Fresh {
        kind: Fresh,
        nth: u32,
    },
    Today {
        offset_days: i32,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fresh {
    Email,
    FirstName,
    LastName,
    FullName,
    Phone,
    Address,
    City,
    Zip,
    Word,
    Int,
    Uuid,
    Date,
    /// So many small letters.
    Letters(u8),
    Digits(u8),
}

impl Fresh {
    pub const ALL: [Self; 12] = [
        Self::Email,
        Self::FirstName,
        Self::LastName,
        Self::FullName,
        Self::Phone,
        Self::Address,
        Self::City,
        Self::Zip,
        Self::Word,
        Self::Int,
        Self::Uuid,
        Self::Date,
    ];

    pub fn name(self) -> String {
        String::from(match self {
            Self::Letters(length) => return format!("letters{length}"),
            Self::Digits(length) => return format!("digits{length}"),
            Self::Email => "randomEmail",
            Self::FirstName => "randomFirstName",
            Self::LastName => "randomLastName",
            Self::FullName => "randomFullName",
            Self::Phone => "randomPhone",
            Self::Address => "randomAddress",
            Self::City => "randomCity",
            Self::Zip => "randomZip",
            Self::Word => "randomWord",
            Self::Int => "randomInt",
            Self::Uuid => "uuid",
            Self::Date => "randomDate",
        })
    }
}

/// A step is one line, so a line break inside a value is spelt as this token.
const NEWLINE: &str = "$newline";

impl Value {
    /// Text that is taken as it stands, braces and all.
    pub fn literal(text: impl Into<String>) -> Self {
        [Part::Text(text.into())].into_iter().collect()
    }

    pub fn parts(&self) -> &[Part] {
        &self.0
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.0.iter().filter_map(|part| match part {
            Part::Token(token) => Some(token),
            Part::Text(_) => None,
        })
    }

    /// The text, if there is no token in it.
    pub fn as_literal(&self) -> Option<&str> {
        match self.0.as_slice() {
            [] => Some(""),
            [Part::Text(text)] => Some(text),
            _ => None,
        }
    }

    pub fn as_token(&self) -> Option<&Token> {
        match self.0.as_slice() {
            [Part::Token(token)] => Some(token),
            _ => None,
        }
    }

    pub fn resolve<E>(&self, mut lookup: impl FnMut(&Token) -> Result<String, E>) -> Result<String, E> {
        self.0.iter().try_fold(String::new(), |text, part| match part {
            Part::Text(literal) => Ok(text + literal),
            Part::Token(token) => Ok(text + &lookup(token)?),
        })
    }

    /// Reads what stands between quotes, or a bare word.
    ///
    /// A backslash is an ordinary character, as in `C:\new`, except in a run that ends at a quote, at `{` or at the
    /// end of the text. There each pair is one backslash, and an odd one makes what follows literal.
    pub fn parse(source: &str) -> Result<Self, String> {
        let mut parts = Vec::new();
        let mut rest = source;
        while !rest.is_empty() {
            let after_slashes = rest.trim_start_matches('\\');
            let slashes = rest.len() - after_slashes.len();
            rest = after_slashes;
            let special = rest.is_empty() || rest.starts_with(['"', '\'', '{']);
            let escaped = special && slashes % 2 == 1;
            let kept = if special { slashes / 2 + usize::from(escaped && rest.is_empty()) } else { slashes };
            parts.push(Part::Text("\\".repeat(kept)));
            if let Some(inner) = rest.strip_prefix("{{").filter(|_| !escaped) {
                let (name, after) = inner.split_once("}}").ok_or("a token opens with {{ but does not close with }}")?;
                parts.push(parse_token(name.trim())?);
                rest = after;
            } else if let Some(character) = rest.chars().next() {
                parts.push(Part::Text(character.into()));
                rest = &rest[character.len_utf8()..];
            }
        }
        Ok(parts.into_iter().collect())
    }

    /// What goes between the quotes: the inverse of [`Value::parse`].
    pub fn template(&self) -> String {
        let mut out = String::new();
        for part in &self.0 {
            match part {
                Part::Token(token) => push_special(&mut out, &token.to_string(), false),
                Part::Text(text) => {
                    let mut characters = text.chars().peekable();
                    while let Some(character) = characters.next() {
                        match character {
                            '\n' => push_special(&mut out, &format!("{{{{{NEWLINE}}}}}"), false),
                            '"' => push_special(&mut out, "\"", true),
                            '\'' => push_special(&mut out, "'", false),
                            '{' => push_special(&mut out, "{", matches!(characters.peek(), None | Some('{' | '\n'))),
                            other => out.push(other),
                        }
                    }
                }
            }
        }
        push_special(&mut out, "", false);
        out
    }
}

/// Doubles the backslashes that `special` would otherwise give a meaning to.
fn push_special(out: &mut String, special: &str, escape: bool) {
    let slashes = out.len() - out.trim_end_matches('\\').len();
    out.push_str(&"\\".repeat(slashes + usize::from(escape)));
    out.push_str(special);
}

pub(crate) fn is_name(name: &str) -> bool {
    let allowed = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | ' ');
    name.starts_with(|c: char| c.is_alphabetic() || c == '_') && name.chars().all(allowed) && !name.ends_with(' ')
}

fn parse_token(name: &str) -> Result<Part, String> {
    let unknown = || format!("{{{{{name}}}}} is not a token");
    if name.eq_ignore_ascii_case(NEWLINE) {
        return Ok(Part::Text("\n".into()));
    }
    if let Some(builtin) = name.strip_prefix('$') {
        return parse_builtin(builtin).map(Part::Token).ok_or_else(|| {
            let names = Fresh::ALL.iter().map(|kind| kind.name()).chain(["today".into()]);
            let nearest = names.min_by_key(|known| strsim::levenshtein(known, builtin)).unwrap_or_default();
            format!("{}; the nearest is {{{{${nearest}}}}}", unknown())
        });
    }
    let token = match name.split_once('.') {
        Some((space, key)) if is_name(key) && space.eq_ignore_ascii_case("secret") => Token::Secret(key.into()),
        Some((space, key)) if is_name(key) && space.eq_ignore_ascii_case("totp") => Token::Totp(key.into()),
        None if is_name(name) => Token::Variable(name.into()),
        _ => return Err(unknown()),
    };
    Ok(Part::Token(token))
}

fn parse_builtin(name: &str) -> Option<Token> {
    let name = name.replace(' ', "").to_ascii_lowercase();
    if let Some(offset) = name.strip_prefix("today") {
        let signed = offset.starts_with(['+', '-']).then(|| offset.parse().ok()).flatten();
        return Some(Token::Today { offset_days: if offset.is_empty() { 0 } else { signed? } });
    }
    let (name, nth) = name.split_once(':').unwrap_or((&name, "1"));
    let sized = |word: &str| name.strip_prefix(word)?.parse().ok().filter(|length| *length > 0);
    let kind = Fresh::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name));
    let kind = kind.or(sized("letters").map(Fresh::Letters)).or(sized("digits").map(Fresh::Digits))?;
    Some(Token::Fresh { kind, nth: nth.parse().ok()? })
}

impl FromIterator<Part> for Value {
    fn from_iter<I: IntoIterator<Item = Part>>(source: I) -> Self {
        let mut parts: Vec<Part> = Vec::new();
        for part in source {
            match (parts.last_mut(), part) {
                (_, Part::Text(text)) if text.is_empty() => {}
                (Some(Part::Text(last)), Part::Text(text)) => last.push_str(&text),
                (_, part) => parts.push(part),
            }
        }
        Self(parts)
    }
}

impl From<Token> for Value {
    fn from(token: Token) -> Self {
        Self(vec![Part::Token(token)])
    }
}

impl Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("{{")?;
        match self {
            Self::Variable(name) => f.write_str(name),
            Self::Secret(name) => write!(f, "secret.{name}"),
            Self::Totp(name) => write!(f, "totp.{name}"),
            Self::Fresh { kind, nth: 1 } => write!(f, "${}", kind.name()),
            Self::Fresh { kind, nth } => write!(f, "${}:{nth}", kind.name()),
            Self::Today { offset_days: 0 } => f.write_str("$today"),
            Self::Today { offset_days } => write!(f, "$today{offset_days:+}"),
        }?;
        f.write_str("}}")
    }
}

/// A lone token stands bare; anything else is quoted.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(token) = self.as_token() {
            return token.fmt(f);
        }
        f.write_char('"')?;
        f.write_str(&self.template())?;
        f.write_char('"')
    }
}
