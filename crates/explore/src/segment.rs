//! One piece of an exploration's work. It holds all that is needed to do it in a new session, so it can be stored.

use serde::{Deserialize, Serialize};

use crate::ledger::Suspicion;
use crate::script::Script;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Segment {
    /// The same for any two that would do the same.
    pub key: String,
    pub title: String,
    /// The pattern of its page.
    pub page: String,
    /// Lower comes first.
    pub rank: u32,
    pub who: Who,
    /// The steps to its page, after the login.
    pub lead: Script,
    pub task: Task,
    /// What the lead has made, which alone may be changed.
    pub own: Option<Own>,
    /// It books something, such as a slot, that another journey would want at the same moment.
    pub takes_turns: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Who {
    Guest,
    /// The first of the given accounts. With none, a newcomer.
    Member,
    /// Somebody who has just signed up, and so shares nothing with any other test. Where nobody can, the member.
    Newcomer,
    /// Anybody with an account but the member.
    Other,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Own {
    /// What to call it in a title.
    pub noun: String,
    /// The template of a text that only it shows.
    pub mark: String,
    /// The steps that show it afresh.
    pub view: Script,
    /// The steps that put a given account's things back.
    pub tidy: Script,
    pub is_basket: bool,
}

/// An action is named by [`crate::page::key_of`], and a link by its address.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Task {
    Crawl,
    /// Pages like those that the crawl has seen, for the rules that only look. Each is with the page that links to it.
    Sweep(Vec<(String, String)>),
    LogIn {
        action: String,
        account: usize,
    },
    WrongPassword(String),
    SignUp(String),
    LogOut,
    ChangePassword(String),
    Search(String),
    /// The action, the name of one of its fields, and what to choose or enter there.
    Narrow(String, String, String),
    /// A link that sorts, filters or turns the page.
    Follow(String),
    Detail,
    Collect(String),
    /// A button that may show a form or a text.
    Reveal(String),
    /// With `true`, only what is required is filled in.
    Create(String, bool),
    Edit(String),
    Quantity(String),
    Coupon(String),
    /// A button or a small form on a record or an account of its own, such as Delete.
    Press(String),
    /// With `true`, it takes a choice that costs something else than the usual one.
    CheckOut(bool),
    /// A test that asserts what is right, and may turn out to fail.
    Try(Suspicion),
    /// A model's rule, which may turn out to be a test or a bug.
    Proposed(Script),
}

impl Task {
    /// What must come first: the others wait on the accounts and the map.
    pub fn opens_doors(&self) -> bool {
        matches!(self, Self::Crawl | Self::LogIn { .. } | Self::SignUp(_))
    }

    pub fn rank(&self) -> u32 {
        match self {
            Self::LogIn { .. } | Self::SignUp(_) => 0,
            Self::Crawl => 1,
            Self::Collect(_) | Self::CheckOut(_) => 10,
            Self::Quantity(_) | Self::Coupon(_) | Self::Proposed(_) => 15,
            Self::Create(_, false) | Self::Edit(_) | Self::Search(_) | Self::LogOut => 20,
            Self::Reveal(_) | Self::Press(_) | Self::Narrow(..) | Self::WrongPassword(_) => 22,
            Self::Follow(_) | Self::Detail | Self::Create(_, true) | Self::ChangePassword(_) => 25,
            Self::Try(suspicion) if suspicion.was_seen => 12,
            Self::Try(_) => 24,
            Self::Sweep(_) => 60,
        }
    }
}
