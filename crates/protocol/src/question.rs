//! What the assistant asks a person in the middle of a call, and what a person does to the live browser.

use serde::{Deserialize, Serialize};

use crate::Parameter;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Question {
    pub text: String,
    pub choices: Vec<Candidate>,
    /// The name under which a value will be known, if one is asked for.
    pub value_name: Option<String>,
    pub is_secret: bool,
    /// There is a page to take over.
    pub has_page: bool,
    /// The person has the browser.
    pub is_in_hand: bool,
    /// What they point at is captured, where otherwise it would be checked.
    pub can_capture: bool,
    /// A manual session wants to know whether a step has passed.
    pub wants_a_verdict: bool,
    /// An outside server is asking.
    pub form: Option<Form>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Form {
    pub server: String,
    pub fields: Vec<FormField>,
    /// A page of the server's own, on which to answer.
    pub link: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FormField {
    pub parameter: Parameter,
    pub label: String,
    pub default: String,
    /// What to call the parameter's choices, if not by their values.
    pub titles: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub label: String,
    /// Where the live view shows it.
    pub area: Option<Area>,
}

/// In shares of the window's width and height, as all places in the live view are.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub across: f64,
    pub down: f64,
}

/// It has no `Debug`, since a value may be a secret.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    /// The index of a choice.
    Pick(usize),
    Value {
        text: String,
        is_secret: bool,
    },
    /// What was typed into each field of the form.
    Form(Vec<String>),
    Verdict {
        has_passed: bool,
        note: String,
    },
    TakeOver,
    /// While the person has the browser: a step in words.
    Step(String),
    /// With a name, the login that was done by hand is kept for the role of that name.
    HandBack {
        keep_login_as: Option<String>,
    },
    Skip,
}

/// It has no `Debug`, since keys may spell a password.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gesture {
    Move(Spot),
    /// `count` is 2 for the second press of a double click.
    Down {
        at: Spot,
        is_right: bool,
        count: u8,
    },
    Up(Spot),
    Wheel {
        at: Spot,
        right: f64,
        down: f64,
    },
    /// As a step names it, such as `Control+a`.
    Key(String),
    /// Typed, pasted or composed.
    Text(String),
    /// Adds a check of what is there, and does not touch the page.
    Check(Spot),
}
