//! The Tests page, and a test case's own page.

mod editor;
mod list;
mod page;
mod running;

pub use list::TestsScreen;
pub use page::TestScreen;
pub use running::{EnvironmentPicker, use_runner};
use signoff_protocol::api::Act;

use crate::api;

/// Moves a test case to the trash, or back.
fn set_trashed(id: signoff_protocol::Id, trashed: bool) {
    let tool = if trashed { "delete_test_case" } else { "restore_test_case" };
    api::send(Act { tool: tool.into(), input: serde_json::json!({ "id": id }) }, |outcome| {
        crate::state::app().confirm(outcome.summary)
    });
}
