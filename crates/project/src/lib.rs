//! A project as plain data: tests, their file format, and secrets. It knows no database.

mod file;
mod folder;
mod secrets;
mod source;

pub use file::{Test, to_file};
pub use folder::{Folders, read_tests};
pub use secrets::{Secret, Secrets, is_common_word, is_secret_name, origin_of};
pub use source::Source;
