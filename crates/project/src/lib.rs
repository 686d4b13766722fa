//! A project as plain data: tests, objects, environments, their files, and secrets. It knows no database.

mod environment;
mod file;
mod folder;
mod repository;
mod secrets;
mod source;
mod yaml;

pub use environment::{checked_environment, environment_file, find_environment, read_viewport};
pub use file::{Test, to_file};
pub use folder::{Folders, holds_tests, read_tests, read_text, text_of};
pub use repository::{Repository, page_of};
pub use secrets::{Secret, Secrets, is_common_word, is_secret_name, origin_of};
pub use source::Source;
