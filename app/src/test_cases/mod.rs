//! The Tests page, and a test case's own page.

mod editor;
mod folders;
mod history;
mod list;
mod page;
mod running;
mod table;

pub use list::TestsScreen;
pub use page::TestScreen;
pub use running::{EnvironmentPicker, use_runner, use_starter};
pub use table::CaseTable;

/// Moves a test case to the trash, or back.
fn set_trashed(id: signoff_protocol::Id, trashed: bool) {
    crate::api::act(if trashed { "delete_test_case" } else { "restore_test_case" }, serde_json::json!({ "id": id }));
}
