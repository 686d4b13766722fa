//! Carries out steps in a browser, and decides verdicts.
//!
//! A [`Player`] plays one step at a time, for a test or for a conversation. [`run_test`] plays a whole test, and
//! [`run_all`] many at once.

mod actions;
mod address;
mod checks;
mod failure;
mod html;
mod junit;
mod player;
mod recording;
mod requests;
mod retry;
mod reuse;
mod run;
mod suggest;
mod targets;
mod values;

pub use address::with_scheme;
pub use failure::Failure;
pub use html::{InlinePictures, html_report};
pub use junit::junit_report;
pub use player::{Next, Options, Played, Player};
pub use run::{Observer, Outcome, default_workers, run_all, run_test};
