//! What the page scripts are asked to find, and what they answer. Their side of these is `page/types.d.ts`.

use serde::{Deserialize, Serialize};
use signoff_steps::{Kind, Locator, Ordinal, Target, Value};

use crate::state::World;

/// What an element is wanted for. The verb narrows the search before the name does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    Click,
    Point,
    Type,
    Select,
    Check,
    Upload,
    /// For its text.
    Read,
    /// For what it holds.
    Value,
    /// For whether it is there, enabled or ticked.
    State,
    /// For whether it is in the document at all.
    Exist,
}

/// A target with its tokens filled in.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Query {
    pub(crate) name: Option<String>,
    kind: Option<String>,
    kind_words: Vec<String>,
    css: Option<String>,
    xpath: Option<String>,
    /// The number of a ref until the search begins, and then its handle in its frame.
    pub(crate) handle: Option<u32>,
    pub(crate) ordinal: Option<i64>,
    pub(crate) within: Option<Box<Query>>,
}

impl Query {
    pub fn new<E>(target: &Target, resolve: &mut impl FnMut(&Value) -> Result<String, E>) -> Result<Self, E> {
        let mut query = match &target.locator {
            Locator::Described { name, kind } => Self {
                name: name.as_ref().map(&mut *resolve).transpose()?,
                kind: kind.map(|kind| kind.word().into()),
                kind_words: kind.iter().flat_map(|kind| kind.words()).map(|word| word.to_string()).collect(),
                ..Self::default()
            },
            Locator::Css(selector) => Self { css: Some(resolve(selector)?), ..Self::default() },
            Locator::XPath(path) => Self { xpath: Some(resolve(path)?), ..Self::default() },
            Locator::Object(name) => Self { name: Some(resolve(name)?), ..Self::default() },
            Locator::Ref(number) => Self { handle: Some(*number), ..Self::default() },
        };
        query.ordinal = target.ordinal.map(|ordinal| match ordinal {
            Ordinal::Nth(nth) => nth.into(),
            Ordinal::Last => -1,
        });
        query.within = target.within.as_ref().map(|scope| Self::new(scope, resolve).map(Box::new)).transpose()?;
        Ok(query)
    }

    /// Reads back a wording that the page scripts proposed.
    pub(crate) fn into_target(self) -> Target {
        let locator = match self.css {
            Some(selector) => Locator::Css(Value::literal(selector)),
            None => Locator::Described {
                name: self.name.map(Value::literal),
                kind: self.kind.as_deref().and_then(Kind::named),
            },
        };
        Target { ordinal: None, locator, within: self.within.map(|scope| Box::new(scope.into_target())) }
    }
}

/// An element of one document. It does not outlive that document.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Element {
    pub(crate) frame: String,
    pub(crate) world: World,
    pub(crate) handle: u32,
}

#[derive(Debug, Clone)]
pub struct Match {
    pub element: Element,
    pub facts: Facts,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Facts {
    pub(crate) handle: u32,
    pub(crate) rank: f64,
    pub exact: bool,
    /// Matches with the same effect are interchangeable.
    pub effect: Option<String>,
    /// Behind a modal dialog or an overlay.
    pub covered: bool,
    pub disabled: bool,
    pub ticked: Option<bool>,
    /// Its whole name, if only a part of that matched.
    pub name: Option<String>,
    pub password: bool,
    pub text: Option<String>,
    /// What it holds, if it is a field.
    pub value: Option<String>,
}
