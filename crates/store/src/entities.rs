//! The tables' rows. JSON is kept as text, and `words` columns hold lower-case text for searching.
//!
//! A test case's row holds only what lists are filtered by. What it says is in its latest version.

use sea_orm::sea_query::{Expr, ExprTrait, Func, LikeExpr};
use sea_orm::{ColumnTrait, Condition};

macro_rules! entities {
    ($($module:ident $table:tt { $($field:ident: $type:ty),+ })+) => {$(
        pub(crate) mod $module {
            use sea_orm::entity::prelude::*;

            #[derive(Clone, Debug, PartialEq, DeriveEntityModel, serde::Serialize, serde::Deserialize)]
            #[sea_orm(table_name = $table)]
            pub struct Model {
                #[sea_orm(primary_key)]
                pub id: i64,
                $(pub $field: $type),+
            }

            #[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
            pub enum Relation {}

            impl ActiveModelBehavior for ActiveModel {}
        }
    )+};
}

entities! {
    server "servers" { address: String, browsers: i64, seen_at: i64 }
    user "users" { name: String, public_key: String, server_id: i64, email: Option<String>, password_hash: Option<String>, subject: Option<String> }
    invitation "invitations" { project_id: i64, user_id: i64, token_hash: String, role: String, resets: Option<i64>, expires_at: i64 }
    build "builds" { record_id: i64, bytes: i64, uploaded_at: i64, is_web: bool, version: String, file_name: String, file: String }
    day "days" { project_id: i64, day: i64, passed: i64, failed: i64 }
    project "projects" { name: String }
    member "members" { user_id: i64, project_id: i64, role: String }
    session "sessions" { user_id: i64, token_hash: String, cookie_hash: String, created_at: i64 }
    setting "settings" { project_id: i64, user_id: Option<i64>, name: String, value: String }
    secret "secrets" { project_id: i64, user_id: i64, name: String, sealed: String, origins: String }
    conversation "conversations" { project_id: i64, user_id: i64, title: String, state: String, updated_at: i64 }
    event "events" { conversation_id: i64, seq: i64, at: i64, payload: String, words: String }
    share "shares" { conversation_id: i64, token: String, title: String, up_to: i64, expires_at: Option<i64>, signed_in_only: bool }
    test_case "test_cases" {
        project_id: i64, user_id: i64, version: i64, trashed: bool, updated_at: i64, last_result_id: Option<i64>,
        standing: String, history: String, flips: i64, milliseconds: i64, reuses: bool, priority: String, sort: String,
        title: String, title_key: String, path: String, place: String, areas: String, data: String, site: String,
        words: String
    }
    version "versions" { test_case_id: i64, version: i64, saved_at: i64, saved_by: String, content: String }
    record "records" {
        project_id: i64, user_id: i64, kind: String, trashed: bool, version: i64, updated_at: i64, name: String,
        name_key: String, milestones: String, about: String, words: String, content: String
    }
    link "links" { record_id: i64, test_case_id: i64, position: i64 }
    firing "firings" { record_id: i64, due: i64, at: i64 }
    object "objects" { project_id: i64, user_id: i64, page: String, target: String, words: String, content: String, picture: String }
    bug "bugs" { project_id: i64, conversation_id: Option<i64>, test_case_id: Option<i64>, content: String, found_at: i64, dismissed: bool }
    run "runs" { project_id: i64, user_id: i64, started_at: i64, is_open: bool, is_queued: bool, is_stopped: bool, name: String, environment: String, app: String, counts: String }
    result "results" {
        project_id: i64, run_id: i64, test_case_id: Option<i64>, title: String, verdict: String, milliseconds: i64, started_at: i64,
        evidence: String, attempts: i64, is_trimmed: bool
    }
    audit "audit" {
        project_id: i64, user_id: i64, conversation_id: Option<i64>, call: i64, at: i64, asked_by: String, through: String,
        tool: String, title: String, input: String, decision: String, decided_by: String, how: String, status: String,
        result: String, reversals: String, undone: bool
    }
}

/// How many rows go into one statement.
pub(crate) const BATCH: usize = 1000;

fn pattern(lead: &str, text: &str) -> LikeExpr {
    let escaped = text.to_lowercase().replace('!', "!!").replace('%', "!%").replace('_', "!_");
    LikeExpr::new(format!("{lead}{escaped}%")).escape('!')
}

/// A condition that a column holds `text`, in any letter case, with `%` and `_` taken literally.
pub(crate) fn holds(column: impl ColumnTrait, text: &str) -> Expr {
    Expr::expr(Func::lower(column.into_expr())).like(pattern("%", text))
}

/// The same, and quicker, for a column that is in lower case.
pub(crate) fn contains(column: impl ColumnTrait, text: &str) -> Expr {
    column.into_expr().like(pattern("%", text))
}

pub(crate) fn begins(column: impl ColumnTrait, text: &str) -> Expr {
    column.into_expr().like(pattern("", text))
}

pub(crate) fn contains_every_word(column: impl ColumnTrait, query: &str) -> Condition {
    query.split_whitespace().take(20).fold(Condition::all(), |all, word| all.add(contains(column, word)))
}

/// Each on a line of its own, so that one can be looked for whole.
pub(crate) fn as_lines<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
    items.into_iter().fold("\n".into(), |text, item| text + &item.trim().to_lowercase() + "\n")
}

/// For SQL that is written out, which holds numbers and constants and never a person's text.
pub(crate) fn listed(ids: &[i64]) -> String {
    ids.iter().map(i64::to_string).collect::<Vec<_>>().join(",")
}
