//! The tools that read and change a project's records.

mod content;
mod create;
mod read;
mod suites;
mod trash;
mod update;

pub(crate) use content::text_or_lines;
pub use create::CreateTestCase;
pub(crate) use read::{FindTestCases, ReadTestCase};
pub(crate) use suites::{CreateSuite, suite_for, suite_label};
pub(crate) use trash::{DeleteTestCase, RestoreTestCase};
pub(crate) use update::UpdateTestCase;
