//! The Tests page, and a test case's own page.

mod editor;
mod list;
mod page;

use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
pub use list::TestsScreen;
pub use page::TestScreen;
use serde_json::Value;
use signoff_protocol::api::Act;

use crate::api;

/// Starts a run, and goes to where it can be watched.
pub fn use_runner() -> Callback<Value> {
    let navigate = use_navigate();
    Callback::new(move |input| {
        let navigate = navigate.clone();
        api::send(Act { tool: "run_tests".into(), input }, move |outcome| {
            outcome.links.first().into_iter().for_each(|link| navigate(&link.record.path(), Default::default()));
        });
    })
}

/// Moves a test case to the trash, or back.
fn set_trashed(id: signoff_protocol::Id, trashed: bool) {
    let tool = if trashed { "delete_test_case" } else { "restore_test_case" };
    api::send(Act { tool: tool.into(), input: serde_json::json!({ "id": id }) }, |outcome| {
        crate::state::app().confirm(outcome.summary)
    });
}
