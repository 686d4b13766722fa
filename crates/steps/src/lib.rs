//! The step language: plain English that runs with no model.
//!
//! This crate has no I/O, so the front end uses it too. [`parse_line`] reads the many ways in which people write a
//! step; `Display` prints the one canonical form, which always parses back to the same [`Step`].

mod document;
mod key;
mod keyword;
mod lexer;
pub mod literal;
pub mod number;
mod parse;
mod print;
mod risk;
mod step;
mod sum;
mod target;
mod value;

pub use document::{Document, Line, LineKind, expected_result_in, is_untranslated, untranslated};
pub use key::{Key, Modifiers};
pub use keyword::Phrase;
pub use parse::{FORMS, NotAStep, parse_line};
pub use risk::risk_of;
pub use step::{Comparison, ElementState, Fact, Scroll, Status, Step, Subject};
pub use sum::{Operator, Sum};
pub use target::{Kind, Locator, Ordinal, Target};
pub use value::{Fresh, Part, Token, Value};
