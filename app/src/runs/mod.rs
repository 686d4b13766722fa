//! Runs, and the result of each test in them.

mod findings;
mod list;
mod result;
mod run;

pub use findings::Findings;
pub use list::RunsScreen;
pub use result::{Filmstrip, ResultScreen};
pub use run::{ResultTable, RunScreen};
