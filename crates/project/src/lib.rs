//! A project as plain data: its records, their files, and secrets. It knows no database.

mod archive;
mod environment;
mod feature;
mod file;
mod folder;
mod hosting;
mod hosts;
mod records;
mod repository;
mod schedule;
mod secrets;
mod snapshot;
mod source;
mod table;
mod test_file;
mod workbook;
mod writing;
mod yaml;

pub use archive::{files_in, opened_archive, unzipped, zipped};
pub use environment::{DEFAULT_ENVIRONMENT, checked_environment, environment_file, find_environment, read_viewport};
pub use feature::{feature_content, scenarios_of};
pub use file::{Test, to_file};
pub use folder::{Folders, holds_tests, nearest, read_tests, read_text, text_of};
pub use hosting::{App, DynamicApp, Tunnel};
pub use hosts::{checked_hosts, host_and_port, is_listed};
pub use records::{
    Content, Defect, Folder, Keyword, Milestone, MilestoneKind, Requirement, Suite, Workflow, checked_record, tidy_path,
};
pub use repository::{Repository, page_of};
pub use schedule::Schedule;
pub use secrets::{Secret, Secrets, is_common_word, is_secret_name, origin_of};
pub use snapshot::{Files, Linked, Names, Snapshot, UPLOADS, slug_of};
pub use source::{Keywords, Source, runs_in, runs_of};
pub use table::{Table, as_a_text_cell, cell_value, rows_of_csv};
pub use test_file::TestFile;
pub use workbook::{Sheet, sheets_of};
pub use writing::{Replacing, project_around, write_all, write_project};
