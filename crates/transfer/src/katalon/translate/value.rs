//! What an expression comes to while a script is translated.

use std::rc::Rc;

use signoff_steps::{Comparison, Step, Sum, Value};

use super::{Outcome, cannot};
use crate::groovy::Function;
use crate::katalon::read::{Data, Element};

#[derive(Debug, Clone)]
pub struct Closure(pub Rc<Function>);

impl PartialEq for Closure {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Val {
    Null,
    Bool(bool),
    Number(f64),
    /// It may hold tokens, and is then known only to a run.
    Text(Value),
    /// A number that only a run knows.
    Sum(Sum),
    /// True if all these checks hold. With the epoch in which the page was looked at, if it was.
    Truth(Vec<Step>, Option<u32>),
    List(Rc<Vec<Val>>),
    Map(Rc<Vec<(Val, Val)>>),
    /// A test object, a `By` or a `WebElement`.
    Element(Rc<Element>),
    /// All that a selector finds.
    Elements(Rc<Element>),
    /// XPath for something of each of those that a loop looks through, and for a test of it.
    Probe(String),
    Filter(Value),
    /// A text that only a run knows, without its spaces.
    Spaceless(Value),
    /// Likewise in one letter case, which makes no difference to a check.
    Caseless(Value),
    /// Keys and texts, to be sent one after another.
    Keys(Vec<Val>),
    Data(Rc<Data>),
    /// The number of the row that a bound test runs with.
    Row,
    /// The key of a test case.
    Case(String),
    /// Of one of the project's classes, with its number.
    Instance(String, u32),
    Closure(Closure),
    /// A class, a constant or a helper of a library, such as `Keys.ENTER`. Also any name that is not known.
    Symbol(String),
    /// Selenium's `Select` of an element, or its `Actions` with those that wait for `perform`.
    Select(Rc<Element>),
    Actions(Vec<Step>),
    /// Making it did nothing to the page, so it matters only if it is used. With what it is, in words.
    Opaque(String),
}

impl Val {
    pub fn of_text(text: impl Into<String>) -> Self {
        Self::Text(Value::literal(text))
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(Rc::new(items.into_iter().collect()))
    }

    /// For a cause.
    pub(super) fn in_words(&self) -> String {
        match self {
            Self::Opaque(what) => what.clone(),
            Self::Symbol(name) => format!("{}, which has no known value", last_of(name)),
            Self::Element(_) | Self::Elements(_) | Self::Select(_) => "an element used as a value".into(),
            Self::Text(_) | Self::Spaceless(_) | Self::Caseless(_) | Self::Sum(_) | Self::Truth(..) | Self::Row => {
                "a value that only a run knows".into()
            }
            _ => "a value of an unexpected type".into(),
        }
    }

    pub(super) fn text(&self) -> Outcome<Value> {
        match self {
            Self::Text(text) | Self::Sum(Sum::Value(text)) => Ok(text.clone()),
            Self::Number(number) => Ok(Value::literal(number.to_string())),
            Self::Bool(is_so) => Ok(Value::literal(is_so.to_string())),
            other => cannot(other.in_words()),
        }
    }

    pub(super) fn compared(&self) -> Self {
        if let Self::Caseless(text) = self { Self::Text(text.clone()) } else { self.clone() }
    }

    pub(super) fn sum(&self) -> Option<Sum> {
        match self {
            Self::Sum(sum) => Some(sum.clone()),
            Self::Number(_) => self.text().ok().map(Sum::Value),
            _ => None,
        }
    }

    /// `Symbol("a.b.Keys.ENTER")` is `ENTER` of `Keys`.
    pub(super) fn constant_of(&self, class: &str) -> Option<&str> {
        let Self::Symbol(path) = self else { return None };
        let (owner, name) = path.rsplit_once('.')?;
        (last_of(owner) == class).then_some(name)
    }

    /// Whether it is the same in every run.
    pub(super) fn is_known(&self) -> bool {
        match self {
            Self::Null | Self::Bool(_) | Self::Number(_) => true,
            Self::Text(text) => text.as_literal().is_some(),
            Self::List(items) => items.iter().all(Self::is_known),
            _ => false,
        }
    }

    pub(super) fn comparing(actual: Value, comparison: Comparison, expected: Sum) -> Self {
        Self::Truth(vec![Step::Compare { actual, comparison, expected }], None)
    }

    /// Of a `Bool` or a `Truth`.
    pub(super) fn negated(self) -> Self {
        let opposite = |check: &Step| match check.clone() {
            Step::ExpectText { subject, text, present } => Some(Step::ExpectText { subject, text, present: !present }),
            Step::ExpectMatch { subject, pattern, present } => {
                Some(Step::ExpectMatch { subject, pattern, present: !present })
            }
            Step::ExpectState { target, state } => Some(Step::ExpectState { target, state: state.opposite() }),
            Step::Compare { actual, comparison, expected } => {
                Some(Step::Compare { actual, comparison: comparison.opposite(), expected })
            }
            _ => None,
        };
        match self {
            Self::Bool(is_so) => Self::Bool(!is_so),
            Self::Truth(checks, epoch)
                if let [check] = &checks[..]
                    && let Some(check) = opposite(check) =>
            {
                Self::Truth(vec![check], epoch)
            }
            Self::Opaque(what) => Self::Opaque(what),
            _ => Self::Opaque(COMPOUND.into()),
        }
    }
}

/// What a dialog says, which can be checked and not kept.
pub(super) const ALERT_TEXT: &str = "alert text";
pub(super) const COMPOUND: &str = "a condition of several parts";

pub(super) fn last_of(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}
