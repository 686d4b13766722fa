//! Opens the database, and takes turns at writing to it.

use std::collections::HashMap;
use std::fs::File;
use std::sync::{Arc, OnceLock, Weak};

use anyhow::{Context, Result, ensure};
use object_store::ObjectStore;
use sea_orm::sqlx::PgPool;
use sea_orm::{
    ConnectionTrait, DatabaseConnection, DatabaseTransaction, DbBackend, DbErr, RuntimeErr, SqliteTransactionMode,
    Statement, TransactionOptions, TransactionTrait, TryGetableMany,
};
use sea_orm_migration::MigratorTrait;
use signoff_protocol::Id;
use tokio::sync::{Mutex, OwnedMutexGuard};

use crate::changes::Changes;
use crate::keys::Keys;
use crate::migrations::Migrator;
use crate::{Location, Log};

/// PostgreSQL's advisory lock that stands for the right to write.
const TAKE_THE_TURN: &str = "SELECT pg_advisory_xact_lock(7357)";

#[derive(Clone)]
pub struct Store(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub database: DatabaseConnection,
    pub keys: Keys,
    pub files: Arc<dyn ObjectStore>,
    /// There is one writer at a time. Queueing here is fair, where SQLite's own busy-waiting is not.
    writer: Arc<Mutex<()>>,
    /// One [`Log`] for each conversation in use, so that everyone sees the same one.
    pub logs: Mutex<HashMap<Id, Weak<Log>>>,
    /// Each project's secrets, which every append needs for redaction.
    pub secrets: parking_lot::Mutex<HashMap<Id, crate::vault::Unsealed>>,
    pub changes: Changes,
    /// This process's row in `servers`.
    pub server: OnceLock<Id>,
    pub pulse: parking_lot::Mutex<crate::servers::Pulse>,
    _lease: Option<File>,
}

/// A transaction that may write.
pub(crate) struct Writing {
    pub transaction: DatabaseTransaction,
    pub turn: Option<OwnedMutexGuard<()>>,
}

impl Writing {
    /// Gives the number of rows that it changed.
    pub async fn change(&self, sql: String) -> Result<u64> {
        Ok(self.transaction.execute_unprepared(&sql).await?.rows_affected())
    }

    pub async fn execute(&self, sql: String) -> Result<()> {
        self.change(sql).await.map(drop)
    }

    pub async fn rows<T: TryGetableMany>(&self, sql: String) -> Result<Vec<T>> {
        rows(&self.transaction, sql).await
    }

    pub async fn commit(self) -> Result<()> {
        Ok(self.transaction.commit().await?)
    }
}

/// Whether the database could not be reached or could not write, which says nothing of what was asked of it.
pub fn is_unavailable(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| match cause.downcast_ref() {
        Some(DbErr::ConnectionAcquire(_) | DbErr::Conn(_)) => true,
        Some(DbErr::Exec(RuntimeErr::SqlxError(inner)) | DbErr::Query(RuntimeErr::SqlxError(inner))) => {
            match &**inner {
                // PostgreSQL's codes for a shutdown and a full disk, and SQLite's for a full disk.
                sqlx::Error::Database(inner) => {
                    inner.code().is_some_and(|code| code.starts_with("57P") || code == "53100" || code == "13")
                }
                other => matches!(other, sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut),
            }
        }
        _ => false,
    })
}

pub(crate) async fn rows<T: TryGetableMany>(database: &impl ConnectionTrait, sql: String) -> Result<Vec<T>> {
    let rows = database.query_all_raw(Statement::from_string(database.get_database_backend(), sql)).await?;
    Ok(rows.iter().map(|row| row.try_get_many_by_index()).collect::<Result<_, _>>()?)
}

impl Store {
    pub async fn open(location: &Location) -> Result<Self> {
        let store = Self::open_with(location, location.lock()?).await?;
        store
            .migrate()
            .await
            .context("the database cannot be brought up to date. Was it made by another version of Signoff?")?;
        store.check_the_key().await?;
        Ok(store)
    }

    /// Beside a server that may be running, and without changing the schema. `None` if nothing has been stored yet.
    pub async fn inspect(location: &Location) -> Result<Option<Self>> {
        if location.database_url.is_none() && !location.sqlite_file().exists() {
            return Ok(None);
        }
        let store = Self::open_with(location, None).await?;
        let schema = sea_orm_migration::SchemaManager::new(store.database());
        if !schema.has_table("installation").await? {
            return Ok(None);
        }
        store.check_the_key().await.map(|()| Some(store))
    }

    pub async fn check_health(&self) -> Result<()> {
        if !self.is_shared() {
            let faults: Vec<String> = self.rows("PRAGMA quick_check(3)".into()).await?;
            ensure!(faults == ["ok"], "it is damaged, so restore a backup: {}", faults.join("; "));
        }
        self.delete_file(&self.save_picture(b"A trial").await?).await
    }

    /// Until then, it still holds text that was erased.
    pub(crate) async fn empty_the_write_ahead_log(&self) -> Result<()> {
        if !self.is_shared() {
            let _paused = self.pause_writes().await;
            self.database().execute_unprepared("PRAGMA wal_checkpoint(TRUNCATE)").await?;
        }
        Ok(())
    }

    async fn open_with(location: &Location, lease: Option<File>) -> Result<Self> {
        let (writer, logs, secrets, changes, server, pulse) = Default::default();
        let (keys, files) = (location.keys()?, location.files()?);
        let database = location.connect().await?;
        Ok(Self(Arc::new(Shared {
            database,
            keys,
            files,
            writer,
            logs,
            secrets,
            changes,
            server,
            pulse,
            _lease: lease,
        })))
    }

    /// Several servers may start at once.
    async fn migrate(&self) -> Result<()> {
        let turn = if self.is_shared() { Some(self.write_at_length().await?) } else { None };
        Migrator::up(self.database(), None).await?;
        if let (Some(turn), Some(pool)) = (turn, self.postgres()) {
            apalis_postgres::PostgresStorage::setup(pool).await?;
            turn.commit().await?;
        }
        Ok(())
    }

    /// With another key, what this process seals could be opened by no other.
    async fn check_the_key(&self) -> Result<()> {
        let (writing, own) = (self.write().await?, self.0.keys.fingerprint());
        let known: Vec<String> = writing.rows("SELECT fingerprint FROM installation".into()).await?;
        ensure!(
            known.iter().all(|known| *known == own),
            "this is not the key that the data was stored with. Put back SIGNOFF_KEY, or the file \"key\" in the data folder"
        );
        if known.is_empty() {
            writing.execute(format!("INSERT INTO installation (fingerprint, highest_of_test_cases, highest_of_records) VALUES ('{own}', 0, 0)")).await?;
        }
        writing.commit().await
    }

    /// The same on every server of an installation, and on no other.
    pub fn fingerprint(&self) -> String {
        self.0.keys.fingerprint()
    }

    /// Whether other processes use the database too.
    pub fn is_shared(&self) -> bool {
        self.0.database.get_database_backend() == DbBackend::Postgres
    }

    pub fn postgres(&self) -> Option<&PgPool> {
        self.is_shared().then(|| self.0.database.get_postgres_connection_pool())
    }

    pub async fn ping(&self) -> Result<()> {
        self.rows::<Id>("SELECT id FROM installation".into()).await.map(drop)
    }

    pub(crate) fn database(&self) -> &DatabaseConnection {
        &self.0.database
    }

    pub(crate) async fn rows<T: TryGetableMany>(&self, sql: String) -> Result<Vec<T>> {
        rows(self.database(), sql).await
    }

    /// Nobody else is in such a transaction meanwhile, so what it reads stays true until it commits.
    pub(crate) async fn write(&self) -> Result<Writing> {
        let turn = Some(self.pause_writes().await);
        // A dropped transaction is rolled back only after its turn has ended. SQLite waits for that at the start of
        // another, but refuses at once one that has begun by reading.
        let options = TransactionOptions {
            sqlite_transaction_mode: Some(SqliteTransactionMode::Immediate),
            ..Default::default()
        };
        let writing = Writing { transaction: self.0.database.begin_with_options(options).await?, turn };
        if self.is_shared() {
            writing.execute(TAKE_THE_TURN.into()).await?;
        }
        Ok(writing)
    }

    /// For one that is idle while other work goes on.
    pub(crate) async fn write_at_length(&self) -> Result<Writing> {
        let writing = self.write().await?;
        if self.is_shared() {
            writing.execute("SET LOCAL idle_in_transaction_session_timeout = 0".into()).await?;
        }
        Ok(writing)
    }

    /// For a write that depends on no rows but those that it locks. On PostgreSQL, it waits for no turn.
    pub(crate) async fn write_aside(&self) -> Result<Writing> {
        if self.is_shared() {
            Ok(Writing { transaction: self.0.database.begin().await?, turn: None })
        } else {
            self.write().await
        }
    }

    /// One statement, in a transaction of its own.
    pub(crate) async fn change(&self, sql: String) -> Result<u64> {
        let writing = self.write_aside().await?;
        let changed = writing.change(sql).await?;
        writing.commit().await.map(|()| changed)
    }

    /// Waits until nobody in this process is writing, and keeps it so.
    pub(crate) async fn pause_writes(&self) -> OwnedMutexGuard<()> {
        self.0.writer.clone().lock_owned().await
    }

    /// For what a browser or another server is to bring back unread and unchanged.
    pub fn seal(&self, purpose: &str, value: &impl serde::Serialize) -> Result<String> {
        self.0.keys.seal(&serde_json::to_string(&(purpose, value))?)
    }

    pub fn unseal<T: serde::de::DeserializeOwned>(&self, purpose: &str, sealed: &str) -> Option<T> {
        let (own, value): (String, T) = serde_json::from_str(&self.0.keys.unseal(sealed).ok()?).ok()?;
        (own == purpose).then_some(value)
    }
}
