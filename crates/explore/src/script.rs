//! Short ways to write steps, and to store them as text.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use signoff_steps::{Comparison, Kind, Status, Step, Subject, Sum, Target, Token, Value};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Script(pub Vec<Step>);

impl Script {
    pub fn then(&self, more: impl IntoIterator<Item = Step>) -> Self {
        Self(self.0.iter().cloned().chain(more).collect())
    }

    pub fn steps(&self) -> Vec<Step> {
        self.0.clone()
    }

    pub fn lines(&self) -> Vec<String> {
        self.0.iter().map(Step::to_string).collect()
    }

    pub fn read(lines: &[String]) -> Result<Self, String> {
        let steps =
            lines.iter().map(|line| signoff_steps::parse_line(line).map_err(|error| format!("\"{line}\": {error}")));
        Ok(Self(steps.collect::<Result<Vec<_>, _>>()?.concat()))
    }
}

impl Serialize for Script {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        self.lines().serialize(writer)
    }
}

impl<'de> Deserialize<'de> for Script {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        Self::read(&Vec::deserialize(reader)?).map_err(serde::de::Error::custom)
    }
}

/// A text with tokens in it.
pub(crate) fn template(text: &str) -> Value {
    Value::parse(text).unwrap_or_else(|_| Value::literal(text))
}

pub(crate) fn variable(name: &str) -> Value {
    Token::Variable(name.into()).into()
}

pub(crate) fn expect(text: Value, present: bool) -> Step {
    Step::ExpectText { subject: Subject::Page, text, present }
}

pub(crate) fn expect_in(target: Target, text: Value, present: bool) -> Step {
    Step::ExpectText { subject: Subject::Element(target), text, present }
}

pub(crate) fn expect_success() -> Step {
    Step::ExpectStatus(Status::Class(2))
}

pub(crate) fn expect_equal(name: &str, expected: Sum) -> Step {
    Step::Compare { actual: variable(name), comparison: Comparison::Equal, expected }
}

/// `the "Total" value`
pub(crate) fn value_of(label: &str) -> Target {
    Target::described(Some(Value::literal(label)), Some(Kind::Value))
}

pub(crate) fn run_test(title: &str) -> Step {
    Step::RunTest { title: Value::literal(title), arguments: Vec::new() }
}

/// The check that holds while `check` does not.
pub(crate) fn opposite(check: &Step) -> Option<Step> {
    match check.clone() {
        Step::ExpectText { subject, text, present } => Some(Step::ExpectText { subject, text, present: !present }),
        Step::ExpectValue { target, value } => Some(expect_in(target, value, false)),
        _ => None,
    }
}
