//! The schema's history. A migration that has been released is never edited.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;

pub(crate) struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![Box::new(First)]
    }
}

struct First;

impl MigrationName for First {
    fn name(&self) -> &str {
        "m0001_schema"
    }
}

/// A table with an id, and a column for each `(column, table)` that it belongs to.
fn table(
    name: &'static str,
    owners: &[(&'static str, &'static str)],
    columns: impl IntoIterator<Item = ColumnDef>,
) -> TableCreateStatement {
    let mut table = Table::create();
    table.table(name).col(big_integer("id").auto_increment().primary_key());
    for (column, owner) in owners {
        table.col(big_integer(*column)).foreign_key(
            ForeignKey::create().from(name, *column).to(*owner, "id").on_delete(ForeignKeyAction::Cascade),
        );
    }
    for column in columns {
        table.col(column);
    }
    table
}

#[async_trait::async_trait]
impl MigrationTrait for First {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let (user, project) = (("user_id", "users"), ("project_id", "projects"));
        let (conversation, case, record) =
            (("conversation_id", "conversations"), ("test_case_id", "test_cases"), ("record_id", "records"));
        let tables = [
            table(
                "installation",
                &[],
                [text("fingerprint"), big_integer("highest_of_test_cases"), big_integer("highest_of_records")],
            ),
            table("servers", &[], [text("address"), big_integer("browsers"), big_integer("seen_at")]),
            table(
                "users",
                &[],
                [text("name"), text("public_key"), big_integer("server_id")]
                    .into_iter()
                    .chain(["email", "password_hash", "subject"].map(text_null)),
            ),
            table("attempts", &[], [text("email_hash"), big_integer("at")]),
            table("projects", &[], [text("name")]),
            table("members", &[user, project], [text("role")]),
            table("sessions", &[user], [text("token_hash"), text_uniq("cookie_hash"), big_integer("created_at")]),
            table(
                "invitations",
                &[project, user],
                [text_uniq("token_hash"), text("role"), big_integer_null("resets"), big_integer("expires_at")],
            ),
            table("settings", &[project], [big_integer_null("user_id"), text("name"), text("value")]),
            table("secrets", &[project, user], [text("name"), text("sealed"), text("origins")]),
            table("conversations", &[project, user], [text("title"), text("state"), big_integer("updated_at")]),
            table("events", &[conversation], [big_integer("seq"), big_integer("at"), text("payload"), text("words")]),
            table(
                "shares",
                &[conversation],
                [
                    text_uniq("token"),
                    text("title"),
                    big_integer("up_to"),
                    big_integer_null("expires_at"),
                    boolean("signed_in_only"),
                ],
            ),
            table(
                "test_cases",
                &[project, user],
                [
                    big_integer("version"),
                    boolean("trashed"),
                    big_integer("updated_at"),
                    big_integer_null("last_result_id"),
                    text("standing"),
                    text("history"),
                    big_integer("flips"),
                    big_integer("milliseconds"),
                    boolean("reuses"),
                ]
                .into_iter()
                .chain(
                    ["priority", "sort", "title", "title_key", "path", "place", "areas", "data", "site", "words"]
                        .map(text),
                ),
            ),
            table(
                "versions",
                &[case],
                [big_integer("version"), big_integer("saved_at"), text("saved_by"), text("content")],
            ),
            table(
                "records",
                &[project, user],
                [text("kind"), boolean("trashed"), big_integer("version"), big_integer("updated_at")]
                    .into_iter()
                    .chain(["name", "name_key", "milestones", "about", "words", "content"].map(text)),
            ),
            table("links", &[record, case], [big_integer("position")]),
            table("firings", &[record], [big_integer("due"), big_integer("at")]),
            table(
                "builds",
                &[record],
                [big_integer("bytes"), big_integer("uploaded_at"), boolean("is_web")]
                    .into_iter()
                    .chain(["version", "file_name", "file"].map(text)),
            ),
            table("tunnel_ends", &[record], [big_integer("server_id")]),
            table("objects", &[project, user], ["page", "target", "words", "content", "picture"].map(text)),
            table(
                "bugs",
                &[project],
                [
                    big_integer_null("conversation_id"),
                    big_integer_null("test_case_id"),
                    text("content"),
                    big_integer("found_at"),
                    boolean("dismissed"),
                ],
            ),
            table(
                "runs",
                &[project, user],
                [
                    big_integer("started_at"),
                    boolean("is_open"),
                    boolean("is_queued"),
                    boolean("is_stopped"),
                    text("name"),
                    text("environment"),
                    text("app"),
                    text("counts"),
                ],
            ),
            table(
                "results",
                &[project, ("run_id", "runs")],
                [
                    big_integer_null("test_case_id"),
                    text("title"),
                    text("verdict"),
                    big_integer("milliseconds"),
                    big_integer("started_at"),
                    text("evidence"),
                    big_integer("attempts"),
                    boolean("is_trimmed"),
                ],
            ),
            table("days", &[project], ["day", "passed", "failed"].map(big_integer)),
            // The audit outlives its conversation, so that is no owner of it.
            table(
                "audit",
                &[project, user],
                [
                    big_integer_null("conversation_id"),
                    big_integer("call"),
                    big_integer("at"),
                    text("asked_by"),
                    text("through"),
                    text("tool"),
                    text("title"),
                    text("input"),
                    text("decision"),
                    text("decided_by"),
                    text("how"),
                    text("status"),
                    text("result"),
                    text("reversals"),
                    boolean("undone"),
                ],
            ),
        ];
        for table in tables {
            manager.create_table(table).await?;
        }
        let indexes: [(&str, &[&str], bool); _] = [
            ("users", &["email"], true),
            ("users", &["subject"], true),
            ("attempts", &["email_hash"], false),
            ("members", &["user_id", "project_id"], true),
            ("settings", &["name", "project_id"], false),
            ("builds", &["record_id", "version"], true),
            ("runs", &["is_open"], false),
            ("results", &["project_id", "is_trimmed", "started_at"], false),
            ("events", &["conversation_id", "seq"], true),
            ("shares", &["conversation_id"], true),
            ("secrets", &["project_id", "name"], true),
            ("objects", &["project_id", "page", "target"], true),
            ("conversations", &["user_id", "updated_at"], false),
            ("test_cases", &["project_id", "trashed"], false),
            ("test_cases", &["project_id", "trashed", "title_key"], false),
            ("test_cases", &["project_id", "trashed", "path"], false),
            ("test_cases", &["project_id", "trashed", "reuses"], false),
            ("test_cases", &["project_id", "trashed", "standing"], false),
            ("test_cases", &["project_id", "trashed", "flips"], false),
            ("test_cases", &["project_id", "trashed", "milliseconds"], false),
            ("versions", &["test_case_id", "version"], true),
            ("records", &["kind", "project_id", "trashed", "name_key"], false),
            ("links", &["record_id", "position", "test_case_id"], false),
            ("links", &["test_case_id", "record_id"], true),
            ("firings", &["record_id", "due"], true),
            ("days", &["project_id", "day"], true),
            ("runs", &["project_id"], false),
            ("results", &["run_id"], false),
            ("results", &["run_id", "verdict"], false),
            ("results", &["test_case_id"], false),
            ("audit", &["conversation_id", "call"], false),
        ];
        for (table, columns, unique) in indexes {
            let mut index = Index::create();
            index.name(format!("{table}_by_{}", columns.join("_"))).table(table);
            for column in columns {
                index.col(*column);
            }
            if unique {
                index.unique();
            }
            manager.create_index(index).await?;
        }
        Ok(())
    }
}
