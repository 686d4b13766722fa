//! The tools that read and change test cases, their folders and their objects.

mod binding;
mod bulk;
mod calls;
mod content;
mod create;
mod features;
mod folders;
mod import;
mod objects;
mod read;
mod trash;
mod update;

pub(crate) use binding::{BindTestData, uses_column};
pub(crate) use bulk::{DuplicateTestCase, MoveTestCases, UpdateTestCases};
pub(crate) use calls::ReplaceStepsWithCall;
pub(crate) use content::{PriorityInput, cases_field, text_or_lines, titles_of, versions_of};
pub use create::CreateTestCase;
pub(crate) use features::{CreateFeature, UpdateFeature};
pub(crate) use folders::{DeleteFolder, DuplicateFolder, MoveFolder, RenameFolder};
pub use import::ImportProject;
pub(crate) use objects::{DeleteObject, FindObjects, SaveObjects, UpdateObject};
pub(crate) use read::{FindTestCases, ReadTestCase, Wanted, in_a_line};
pub(crate) use trash::{DeleteTestCase, RestoreTestCase};
pub(crate) use update::UpdateTestCase;
pub(crate) use update::{CHANGES_A_CHECK, loses_a_check};
