//! Java's regular expressions, and texts that must be equal to the letter.

use signoff_steps::{Part, Step, Subject, Token, Value};

use super::{Outcome, Run, Val, cannot};

const UNREAD: &str = "a regular expression that only Java reads";

fn matching(subject: Subject, pattern: Value, epoch: Option<u32>) -> Val {
    Val::Truth(vec![Step::ExpectMatch { subject, pattern, present: true }], epoch)
}

fn subject_of(text: &Value) -> Option<Subject> {
    if let Token::Variable(name) = text.as_token()? { Some(Subject::Variable(name.clone())) } else { None }
}

/// `to equal` would compare only the numbers in the two.
pub(super) fn same_texts(one: &Value, other: &Value) -> Val {
    let Some((subject, text)) = subject_of(one).map(|one| (one, other)).or(subject_of(other).map(|other| (other, one)))
    else {
        return Val::Opaque("such a comparison".into());
    };
    let piece = |part: &Part| match part {
        Part::Text(text) => Part::Text(regex::escape(text)),
        token => token.clone(),
    };
    let parts = [Part::Text("(?i)^".into())].into_iter().chain(text.parts().iter().map(piece));
    matching(subject, parts.chain([Part::Text("$".into())]).collect(), None)
}

impl Run<'_> {
    /// Its flags, the rest, and the one text that it matches if it is no more than that.
    fn pattern(&self, pattern: &Val) -> Outcome<(String, String, Option<String>)> {
        let source = self.literal(pattern)?;
        if regex::RegexBuilder::new(&source).size_limit(1 << 20).build().is_err() {
            return cannot(UNREAD);
        }
        let flags =
            source.split_inclusive(')').next().filter(|flags| ["(?i)", "(?s)", "(?is)", "(?si)"].contains(flags));
        let (flags, rest) = source.split_at(flags.map_or(0, str::len));
        // People leave the full stop in an address or a price as it is.
        let is_plain = !rest.contains(|sign| "\\[](){}*+?|^$".contains(sign));
        Ok((flags.into(), rest.into(), is_plain.then(|| rest.into())))
    }

    /// The text itself, or if it is a pattern, the one text that it matches.
    pub(super) fn plain(&self, text: &Val, is_a_pattern: Option<&Val>) -> Outcome {
        match is_a_pattern {
            Some(Val::Bool(true)) => {
                self.pattern(text)?.2.map_or(cannot("a regular expression"), |text| Ok(Val::of_text(text)))
            }
            _ => Ok(text.clone()),
        }
    }

    /// Java matches the whole of a text.
    pub(super) fn matches(&self, actual: &Val, pattern: &Val) -> Outcome {
        let (flags, rest, plain) = self.pattern(pattern)?;
        let whole = format!("{flags}^(?:{rest})$");
        match (self.literal(actual), plain, subject_of(&actual.text()?)) {
            (Ok(text), ..) => {
                regex::Regex::new(&whole).map_or(cannot(UNREAD), |whole| Ok(Val::Bool(whole.is_match(&text))))
            }
            (_, Some(text), _) => Ok(self.equal(actual, &Val::of_text(text))),
            (.., Some(subject)) => Ok(matching(subject, Value::literal(whole), None)),
            _ => cannot("such a comparison"),
        }
    }

    pub(super) fn page_matches(&self, pattern: &Val) -> Outcome {
        let (flags, rest, _) = self.pattern(pattern)?;
        Ok(matching(Subject::Page, Value::literal(flags + &rest), Some(self.epoch)))
    }
}
