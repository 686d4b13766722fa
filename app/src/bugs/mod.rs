//! The Bug Ledger.

mod ledger;
mod page;

pub use ledger::LedgerScreen;
use leptos::prelude::*;
pub use page::BugScreen;
use signoff_protocol::BugStatus;

fn status_badge(status: BugStatus) -> impl IntoView {
    let (class, meaning) = match status {
        BugStatus::Observed => ("badge", "Seen in a conversation. It has no test yet."),
        BugStatus::Open => ("badge failed", "Its test fails a run."),
        BugStatus::Known => ("badge excused", "Its test still runs, but does not fail the build."),
        BugStatus::Fixed => ("badge passed", "Its test passed when it last ran."),
    };
    view! { <span class=class title=meaning>{status.label()}</span> }
}
