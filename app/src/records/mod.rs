//! The pages of suites, test data, keywords, requirements, schedules and the other records.

mod files;
mod grid;
mod hosting;
mod list;
mod page;

use leptos::prelude::*;
pub use list::RecordsScreen;
pub use page::RecordScreen;
use signoff_protocol::{Coverage, DRY_RUN, Kind, Standing};

use crate::state::app;
use crate::ui::{Edit, standing_bar};

fn tool_to(verb: &str, kind: Kind) -> String {
    match (verb, kind) {
        ("create", Kind::Tunnel) => "start_tunnel".into(),
        ("delete", Kind::Tunnel) => "stop_tunnel".into(),
        ("delete", Kind::Defect) => "delete_defect_link".into(),
        _ => format!("{verb}_{}", kind.name()),
    }
}

/// `verb` is `create` or `update`. Every input is asked for.
fn form_for(verb: &str, kind: Kind, input: serde_json::Value) -> Edit {
    let tool = tool_to(verb, kind);
    let names = app().tool(&tool).into_iter().flat_map(|info| info.parameters).map(|parameter| parameter.name);
    Edit { asked: names.filter(|name| !["id", DRY_RUN].contains(&&**name)).collect(), tool, input }
}

fn has_tests(kind: Kind) -> bool {
    matches!(kind, Kind::Suite | Kind::Requirement | Kind::Defect)
}

fn standing_badge(tests: Standing) -> AnyView {
    let mut coverage = Coverage::default();
    coverage.count(tests);
    let (class, word) = match coverage {
        Coverage { failed: 1, .. } => ("badge failed", "Failing"),
        Coverage { passed: 1, .. } => ("badge passed", "Passing"),
        Coverage { not_run: 1, .. } => ("badge", "Not run"),
        _ => ("badge", "No test"),
    };
    view! { <span class="standing">{standing_bar(tests, 0, tests.in_words())}<span class=class>{word}</span></span> }
        .into_any()
}
