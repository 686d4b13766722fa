//! One step, as data.

use std::time::Duration;

use crate::{Key, Sum, Target, Token, Value};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    Open(Value),
    GoBack,
    GoForward,
    Reload,
    CloseTab,
    SwitchTab(Value),
    SetViewport {
        width: u32,
        height: u32,
    },
    CloseBrowser,

    Click(Target),
    DoubleClick(Target),
    RightClick(Target),
    Hover(Target),
    Drag {
        from: Target,
        to: Target,
    },
    ScrollTo(Target),
    /// The page, and every list on it.
    Scroll(Scroll),

    Type {
        value: Value,
        into: Target,
    },
    /// Keeps what the field holds.
    Append {
        value: Value,
        to: Target,
    },
    Clear(Target),
    Select {
        option: Value,
        from: Target,
    },
    Check(Target),
    Uncheck(Target),
    Press {
        key: Key,
        within: Option<Target>,
    },
    Upload {
        file: Value,
        to: Target,
    },

    AcceptDialog(Option<Value>),
    DismissDialog,
    ExpectDialog(Value),

    /// `Expect V`, `Expect no V`, and every `… to contain V`.
    ExpectText {
        subject: Subject,
        text: Value,
        present: bool,
    },
    /// `pattern` is a regular expression, in which a token stands for its text and nothing more.
    ExpectMatch {
        subject: Subject,
        pattern: Value,
        present: bool,
    },
    ExpectState {
        target: Target,
        state: ElementState,
    },
    ExpectValue {
        target: Target,
        value: Value,
    },
    /// `comparison` is never `NotEqual`.
    ExpectCount {
        comparison: Comparison,
        count: u32,
        target: Target,
    },
    ExpectDownload {
        name: Value,
        containing: Option<Value>,
    },

    Remember {
        target: Target,
        name: String,
    },
    RememberFact {
        fact: Fact,
        name: String,
    },
    Compare {
        actual: Value,
        comparison: Comparison,
        expected: Sum,
    },

    Send {
        method: String,
        url: Value,
        body: Option<Value>,
    },
    ExpectStatus(Status),
    RememberResponse {
        field: Value,
        name: String,
    },
    ExpectRefused,
    /// No script on any page of the session has thrown an error that nothing caught.
    ExpectNoErrors,
    RememberUrl(String),
    /// The page's next request that has this field carries another value in it, or with none leaves it out.
    AlterRequest {
        field: Value,
        value: Option<Value>,
    },
    /// The last request that changed something is sent again, as it was.
    RepeatRequest,

    OpenEmailLink {
        to: Value,
    },
    RememberEmailCode {
        to: Value,
        name: String,
    },

    RunTest {
        title: Value,
        arguments: Vec<(String, Value)>,
    },
    /// A line that is a keyword's phrase. Only [`crate::Document::with_keywords`] reads one.
    Keyword {
        text: String,
        phrase: String,
        arguments: Vec<(String, Value)>,
    },
    AsRole(Value),

    /// The condition is an `ExpectText`, an `ExpectMatch`, an `ExpectState` or a `Compare`.
    If {
        condition: Box<Step>,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    Wait(Duration),
    RunScript(String),
    Afterwards,
}

/// What can be remembered besides an element's text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fact {
    Attribute(Value, Target),
    /// How many elements a selector finds, seen or not.
    Count(Target),
    Title,
}

/// Where a check looks for text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Subject {
    Page,
    Element(Target),
    Url,
    Title,
    Response,
    Variable(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ElementState {
    Visible,
    Hidden,
    Enabled,
    Disabled,
    Checked,
    Unchecked,
    /// Seen or not.
    Attached,
    Detached,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    Greater,
    AtMost,
    AtLeast,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scroll {
    Down,
    Up,
    ToTheBottom,
    ToTheTop,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Exactly(u16),
    /// `4xx` is `Class(4)`.
    Class(u16),
}

impl ElementState {
    pub fn word(self) -> &'static str {
        match self {
            Self::Visible => "visible",
            Self::Hidden => "hidden",
            Self::Enabled => "enabled",
            Self::Disabled => "disabled",
            Self::Checked => "checked",
            Self::Unchecked => "unchecked",
            Self::Attached => "in the DOM",
            Self::Detached => "out of the DOM",
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Visible => Self::Hidden,
            Self::Hidden => Self::Visible,
            Self::Enabled => Self::Disabled,
            Self::Disabled => Self::Enabled,
            Self::Checked => Self::Unchecked,
            Self::Unchecked => Self::Checked,
            Self::Attached => Self::Detached,
            Self::Detached => Self::Attached,
        }
    }
}

impl Comparison {
    pub fn words(self) -> &'static str {
        match self {
            Self::Equal => "to equal",
            Self::NotEqual => "not to equal",
            Self::Less => "to be less than",
            Self::Greater => "to be greater than",
            Self::AtMost => "to be at most",
            Self::AtLeast => "to be at least",
        }
    }

    /// As it stands before a count: "at least 3 rows".
    pub fn bounding(self, count: impl std::fmt::Display) -> String {
        let words = match self {
            Self::Equal => "",
            Self::NotEqual => "other than ",
            Self::Less => "fewer than ",
            Self::Greater => "more than ",
            Self::AtMost => "at most ",
            Self::AtLeast => "at least ",
        };
        format!("{words}{count}")
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::Greater => ">",
            Self::AtMost => "<=",
            Self::AtLeast => ">=",
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::Greater => Self::AtMost,
            Self::AtMost => Self::Greater,
            Self::AtLeast => Self::Less,
        }
    }

    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::Greater => order.is_gt(),
            Self::AtMost => order.is_le(),
            Self::AtLeast => order.is_ge(),
        }
    }
}

impl Scroll {
    /// How far down, in heights of what scrolls.
    pub fn screens(self) -> f64 {
        match self {
            Self::Down => 0.9,
            Self::Up => -0.9,
            Self::ToTheBottom => 1e5,
            Self::ToTheTop => -1e5,
        }
    }
}

impl Status {
    pub fn covers(self, status: u16) -> bool {
        match self {
            Self::Exactly(expected) => status == expected,
            Self::Class(hundreds) => status / 100 == hundreds,
        }
    }
}

impl Step {
    /// Whether the step judges something, and so can fail a test of a broken page.
    pub fn is_check(&self) -> bool {
        matches!(
            self,
            Self::ExpectDialog(_)
                | Self::ExpectText { .. }
                | Self::ExpectMatch { .. }
                | Self::ExpectState { .. }
                | Self::ExpectValue { .. }
                | Self::ExpectCount { .. }
                | Self::ExpectDownload { .. }
                | Self::Compare { .. }
                | Self::ExpectStatus(_)
                | Self::ExpectRefused
                | Self::ExpectNoErrors
        )
    }

    /// Whether the step does something to the page. Checks, waits and values do not.
    pub fn is_action(&self) -> bool {
        let passive = matches!(
            self,
            Self::Remember { .. }
                | Self::RememberResponse { .. }
                | Self::RememberFact { .. }
                | Self::RememberUrl(_)
                | Self::AlterRequest { .. }
                | Self::RememberEmailCode { .. }
                | Self::If { .. }
                | Self::Wait(_)
                | Self::Afterwards
                | Self::AsRole(_)
                | Self::RunTest { .. }
                | Self::Keyword { .. }
        );
        !passive && !self.is_check()
    }

    /// The target of a check that holds where there is no such element. A misspelt scope would let it pass.
    pub fn target_that_may_be_absent(&self) -> Option<&Target> {
        match self {
            Self::ExpectState { target, state: ElementState::Hidden } => Some(target),
            Self::ExpectCount { comparison, count, target } => comparison.holds(0.cmp(count)).then_some(target),
            _ => None,
        }
    }

    /// Whether it stands for steps that are kept elsewhere.
    pub fn runs_others(&self) -> bool {
        matches!(self, Self::RunTest { .. } | Self::Keyword { .. })
    }

    /// Whether it makes the page do what no person could, so that a model may write it only on a card.
    pub fn goes_behind_the_page(&self) -> bool {
        matches!(self, Self::RunScript(_) | Self::AlterRequest { .. } | Self::RepeatRequest)
            || matches!(self, Self::Send { method, .. } if method != "GET")
    }

    /// The step, and those that it runs if it is an `If`.
    pub fn with_inner(&self) -> impl Iterator<Item = &Self> {
        let branches: [&[Self]; 2] =
            if let Self::If { then, otherwise, .. } = self { [then, otherwise] } else { [&[], &[]] };
        [self].into_iter().chain(branches.into_iter().flatten())
    }

    pub fn tokens(&self) -> Vec<Token> {
        let searched = match self {
            Self::ExpectText { subject: Subject::Variable(name), .. }
            | Self::ExpectMatch { subject: Subject::Variable(name), .. } => vec![Token::Variable(name.clone())],
            Self::If { condition, then, otherwise } => {
                return [&**condition].into_iter().chain(then).chain(otherwise).flat_map(Self::tokens).collect();
            }
            _ => Vec::new(),
        };
        self.clone().values_mut().into_iter().flat_map(|value| value.tokens()).cloned().chain(searched).collect()
    }

    pub fn targets_mut(&mut self) -> Vec<&mut Target> {
        self.operands_mut().0
    }

    pub fn targets(&self) -> Vec<Target> {
        self.clone().targets_mut().into_iter().map(|target| target.clone()).collect()
    }

    /// Every value in the step, the names in its targets too.
    pub fn values_mut(&mut self) -> Vec<&mut Value> {
        let (targets, mut values) = self.operands_mut();
        values.extend(targets.into_iter().flat_map(Target::values_mut));
        values
    }

    fn operands_mut(&mut self) -> (Vec<&mut Target>, Vec<&mut Value>) {
        match self {
            Self::Click(target)
            | Self::DoubleClick(target)
            | Self::RightClick(target)
            | Self::Hover(target)
            | Self::ScrollTo(target)
            | Self::Clear(target)
            | Self::Check(target)
            | Self::Uncheck(target)
            | Self::ExpectState { target, .. }
            | Self::ExpectCount { target, .. }
            | Self::RememberFact { fact: Fact::Count(target), .. }
            | Self::Remember { target, .. } => (vec![target], vec![]),
            Self::Drag { from, to } => (vec![from, to], vec![]),
            Self::Press { within, .. } => (within.iter_mut().collect(), vec![]),
            Self::Type { value, into: target }
            | Self::Select { option: value, from: target }
            | Self::Upload { file: value, to: target }
            | Self::RememberFact { fact: Fact::Attribute(value, target), .. }
            | Self::ExpectValue { target, value }
            | Self::Append { value, to: target }
            | Self::ExpectMatch { subject: Subject::Element(target), pattern: value, .. }
            | Self::ExpectText { subject: Subject::Element(target), text: value, .. } => (vec![target], vec![value]),
            Self::Open(value)
            | Self::SwitchTab(value)
            | Self::AcceptDialog(Some(value))
            | Self::ExpectDialog(value)
            | Self::ExpectText { text: value, .. }
            | Self::ExpectMatch { pattern: value, .. }
            | Self::RememberResponse { field: value, .. }
            | Self::OpenEmailLink { to: value }
            | Self::RememberEmailCode { to: value, .. }
            | Self::AsRole(value) => (vec![], vec![value]),
            Self::ExpectDownload { name: first, containing: second }
            | Self::AlterRequest { field: first, value: second }
            | Self::Send { url: first, body: second, .. } => (vec![], [first].into_iter().chain(second).collect()),
            Self::Compare { actual, expected, .. } => {
                (vec![], [actual].into_iter().chain(expected.values_mut()).collect())
            }
            Self::RunTest { title, arguments } => {
                (vec![], [title].into_iter().chain(arguments.iter_mut().map(|(_, value)| value)).collect())
            }
            Self::Keyword { arguments, .. } => (vec![], arguments.iter_mut().map(|(_, value)| value).collect()),
            Self::If { condition, then, otherwise } => {
                let (targets, values): (Vec<_>, Vec<_>) =
                    [&mut **condition].into_iter().chain(then).chain(otherwise).map(Self::operands_mut).unzip();
                (targets.into_iter().flatten().collect(), values.into_iter().flatten().collect())
            }
            Self::GoBack
            | Self::GoForward
            | Self::Scroll(_)
            | Self::Reload
            | Self::CloseTab
            | Self::SetViewport { .. }
            | Self::CloseBrowser
            | Self::RememberFact { fact: Fact::Title, .. }
            | Self::AcceptDialog(None)
            | Self::DismissDialog
            | Self::ExpectStatus(_)
            | Self::ExpectRefused
            | Self::ExpectNoErrors
            | Self::RememberUrl(_)
            | Self::RepeatRequest
            | Self::Wait(_)
            | Self::RunScript(_)
            | Self::Afterwards => (vec![], vec![]),
        }
    }
}
