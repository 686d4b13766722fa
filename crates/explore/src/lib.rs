//! Explores a site with no model: maps it, walks its journeys, and makes tests and bug reports of them.
//!
//! All work is a queue of [`segment::Segment`]s, each played in a session of its own. Whatever the explorer does is a
//! step, so whatever it finds can be replayed. It writes nothing itself: a [`Host`] does.

mod advice;
mod crawl;
mod data;
mod deduction;
mod engine;
mod focus;
mod forms;
mod guard;
mod host;
mod journeys;
mod ledger;
mod map;
mod page;
mod planning;
mod rules;
mod script;
mod segment;
mod walk;
mod wear;
mod wording;
mod words;

pub use engine::{Progress, explore};
pub use focus::words_of_a_focus;
pub use host::{Account, Host, Scope};
