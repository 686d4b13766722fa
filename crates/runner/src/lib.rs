//! Carries out steps in a browser, and decides verdicts.
//!
//! A [`Player`] plays one step at a time, for a test or for a conversation. [`run_test`] plays a whole test, and
//! [`run_all`] many at once.

mod actions;
mod address;
mod checks;
mod failure;
mod healing;
mod html;
mod junit;
mod logins;
mod mail;
mod needs;
mod objects;
mod options;
mod player;
mod proof;
mod recorder;
mod recording;
mod remembering;
mod requests;
mod retry;
mod reuse;
mod run;
mod spares;
mod suggest;
mod targets;
mod values;

pub use address::with_scheme;
pub use failure::{Cause, Failure};
pub use html::{InlinePictures, html_report};
pub use junit::junit_report;
pub use needs::{Needs, missing_secrets_in_words};
pub use options::{Commons, Options};
pub use player::{Next, Played, Player};
pub use proof::prove;
pub use recorder::{Noted, Recorder};
pub use run::{Observer, Outcome, default_workers, run_all, run_test};
pub use targets::ERROR_PAGE;
