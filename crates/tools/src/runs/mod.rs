//! Running saved tests, with no model, and reading what came of it.

mod cause;
mod healing;
mod job;
mod read;
mod reported;
mod setting;
mod start;
mod verify;

pub use cause::likely_cause;
pub(crate) use healing::AcceptHealing;
pub(crate) use job::picture_of;
pub(crate) use read::{FindRuns, ReadResult, ReadRun, ReportQuality, described, in_words, the_evidence};
pub use reported::RecordRun;
pub(crate) use setting::environment_of;
pub use start::RunTests;
pub(crate) use start::{CancelRun, RerunTests, queued};
