//! Gives PostgreSQL the numbering that SQLite has.
//!
//! A card is previewed by a rehearsal that is rolled back, and its later actions may name what its earlier ones make. So
//! the real thing must get the same ids, which a sequence by itself does not give back. An id that was undone stays used.

use anyhow::Result;

use crate::Draft;

const TABLES: [&str; 2] = ["test_cases", "records"];

fn highest(table: &str) -> String {
    format!("GREATEST(highest_of_{table}, (SELECT MAX(id) FROM {table}))")
}

impl Draft {
    pub(crate) async fn take_back_unused_ids(&self) -> Result<()> {
        let resets = TABLES.map(|table| format!("setval('{table}_id_seq', {} + 1, FALSE)", highest(table)));
        self.on_postgres(format!("SELECT {} FROM installation", resets.join(", "))).await
    }

    /// Before rows are deleted.
    pub(crate) async fn keep_ids_used(&self) -> Result<()> {
        let marks = TABLES.map(|table| format!("highest_of_{table} = {}", highest(table)));
        self.on_postgres(format!("UPDATE installation SET {}", marks.join(", "))).await
    }

    async fn on_postgres(&self, sql: String) -> Result<()> {
        if self.account.store.is_shared() { self.writing.execute(sql).await } else { Ok(()) }
    }
}
