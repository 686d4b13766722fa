//! The tables' rows. JSON is kept as text, and `words` columns hold lower-case text for searching.

macro_rules! entities {
    ($($module:ident $table:tt { $($field:ident: $type:ty),+ })+) => {$(
        pub(crate) mod $module {
            use sea_orm::entity::prelude::*;

            #[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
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
    user "users" { name: String, public_key: String }
    project "projects" { name: String }
    member "members" { user_id: i64, project_id: i64, role: String }
    session "sessions" { user_id: i64, token_hash: String, cookie_hash: String, created_at: i64 }
    setting "settings" { project_id: i64, user_id: Option<i64>, name: String, value: String }
    secret "secrets" { project_id: i64, user_id: i64, name: String, sealed: String, origins: String }
    conversation "conversations" { project_id: i64, user_id: i64, title: String, state: String, updated_at: i64 }
    event "events" { conversation_id: i64, seq: i64, at: i64, payload: String, words: String }
    share "shares" { conversation_id: i64, token: String, title: String, up_to: i64, expires_at: Option<i64>, signed_in_only: bool }
    suite "suites" { project_id: i64, user_id: i64, name: String }
    test_case "test_cases" {
        project_id: i64, user_id: i64, suite_id: i64, version: i64, title: String, content: String, words: String,
        updated_at: i64, trashed: bool, last_result_id: Option<i64>
    }
    object "objects" { project_id: i64, user_id: i64, page: String, target: String, signals: String }
    bug "bugs" { project_id: i64, conversation_id: Option<i64>, test_case_id: Option<i64>, content: String, found_at: i64, dismissed: bool }
    run "runs" { project_id: i64, user_id: i64, started_at: i64 }
    result "results" {
        project_id: i64, run_id: i64, test_case_id: i64, title: String, verdict: String, milliseconds: i64, started_at: i64,
        evidence: String
    }
    audit "audit" {
        project_id: i64, user_id: i64, conversation_id: Option<i64>, call: i64, at: i64, asked_by: String, through: String,
        tool: String, title: String, input: String, decision: String, decided_by: String, how: String, status: String,
        result: String, reversals: String, undone: bool
    }
}

/// A condition that a column holds `text`, in any letter case, with `%` and `_` taken literally.
pub(crate) fn holds(column: impl sea_orm::ColumnTrait, text: &str) -> sea_orm::sea_query::Expr {
    use sea_orm::sea_query::{Expr, ExprTrait, Func, LikeExpr};
    let escaped = text.to_lowercase().replace('!', "!!").replace('%', "!%").replace('_', "!_");
    Expr::expr(Func::lower(column.into_expr())).like(LikeExpr::new(format!("%{escaped}%")).escape('!'))
}
