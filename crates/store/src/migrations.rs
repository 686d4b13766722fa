//! The schema's history. A migration that has been released is never edited.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;

pub(crate) struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![Box::new(First), Box::new(BugLedger)]
    }
}

struct First;

impl MigrationName for First {
    fn name(&self) -> &str {
        "m0001_first"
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
        let conversation = ("conversation_id", "conversations");
        let tables = [
            table("users", &[], [text("name"), text("public_key")]),
            table("projects", &[], [text("name")]),
            table("members", &[user, project], [text("role")]),
            table("sessions", &[user], [text_uniq("token_hash"), text("cookie_hash"), big_integer("created_at")]),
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
            table("suites", &[project, user], [text("name")]),
            table(
                "test_cases",
                &[project, user, ("suite_id", "suites")],
                [
                    big_integer("version"),
                    text("title"),
                    text("content"),
                    text("words"),
                    big_integer("updated_at"),
                    boolean("trashed"),
                    big_integer_null("last_result_id"),
                ],
            ),
            table("objects", &[project, user], [text("page"), text("target"), text("signals")]),
            table("runs", &[project, user], [big_integer("started_at")]),
            table(
                "results",
                &[project, ("run_id", "runs"), ("test_case_id", "test_cases")],
                [
                    text("title"),
                    text("verdict"),
                    big_integer("milliseconds"),
                    big_integer("started_at"),
                    text("evidence"),
                ],
            ),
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
        let indexes: [(&str, &[&str], bool); 9] = [
            ("events", &["conversation_id", "seq"], true),
            ("shares", &["conversation_id"], true),
            ("secrets", &["project_id", "name"], true),
            ("objects", &["project_id", "page", "target"], true),
            ("conversations", &["user_id", "updated_at"], false),
            ("test_cases", &["project_id", "title"], false),
            ("results", &["run_id"], false),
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

struct BugLedger;

impl MigrationName for BugLedger {
    fn name(&self) -> &str {
        "m0002_bug_ledger"
    }
}

#[async_trait::async_trait]
impl MigrationTrait for BugLedger {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let columns = [
            big_integer_null("conversation_id"),
            big_integer_null("test_case_id"),
            text("content"),
            big_integer("found_at"),
            boolean("dismissed"),
        ];
        manager.create_table(table("bugs", &[("project_id", "projects")], columns)).await
    }
}
