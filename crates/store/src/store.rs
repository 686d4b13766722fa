//! Opens the data folder.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use anyhow::{Context, Result, bail};
use sea_orm::sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions};
use sea_orm::{ConnectionTrait, DatabaseConnection, DatabaseTransaction, SqlxSqliteConnector, TransactionTrait};
use sea_orm_migration::MigratorTrait;
use signoff_protocol::{Id, Topic};
use tokio::sync::{Mutex, OwnedMutexGuard, broadcast};

use crate::Log;
use crate::keys::Keys;
use crate::migrations::Migrator;

#[derive(Clone)]
pub struct Store(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub database: DatabaseConnection,
    pub keys: Keys,
    pub files: PathBuf,
    /// SQLite has one writer. Queueing here is fair, where its own busy-waiting is not.
    writer: Arc<Mutex<()>>,
    /// One [`Log`] for each conversation in use, so that everyone sees the same one.
    pub logs: Mutex<HashMap<Id, Weak<Log>>>,
    /// Each project's secrets, which every append needs for redaction.
    pub secrets: parking_lot::Mutex<HashMap<Id, crate::vault::Unsealed>>,
    pub staged: parking_lot::Mutex<crate::staging::Staged>,
    changes: broadcast::Sender<(Id, Topic)>,
    /// The lease on every conversation in this database. The system ends it when the process ends.
    _lease: File,
}

/// A transaction that holds the right to write.
pub(crate) struct Writing {
    pub transaction: DatabaseTransaction,
    pub turn: OwnedMutexGuard<()>,
}

impl Writing {
    pub async fn execute(&self, sql: String) -> Result<()> {
        self.transaction.execute_unprepared(&sql).await?;
        Ok(())
    }

    pub async fn commit(self) -> Result<()> {
        Ok(self.transaction.commit().await?)
    }
}

impl Store {
    pub async fn open(folder: &Path) -> Result<Self> {
        let files = folder.join("files");
        let created = std::fs::DirBuilder::new().recursive(true).mode(0o700).create(&files);
        let lease = created.and_then(|()| File::create(folder.join("lock")));
        let lease = lease.with_context(|| {
            format!("the data folder {} cannot be written. Choose another with --data", folder.display())
        })?;
        match lease.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!(
                    "another Signoff is using {}, perhaps as `signoff mcp`. Stop it, or choose another folder with --data",
                    folder.display()
                )
            }
            other => other?,
        }
        let path = folder.join("signoff.sqlite");
        // Erased text must not linger in the file's free pages.
        let options = SqliteConnectOptions::new()
            .filename(&path)
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .pragma("secure_delete", "on");
        let pool = SqlitePoolOptions::new().max_connections(4).test_before_acquire(false).connect_with(options).await;
        let database = SqlxSqliteConnector::from_sqlx_sqlite_pool(
            pool.with_context(|| format!("the database {} cannot be opened", path.display()))?,
        );
        Migrator::up(&database, None).await.with_context(|| {
            format!(
                "the database {} cannot be brought up to date. Was it made by another version of Signoff?",
                path.display()
            )
        })?;
        let store = Self(Arc::new(Shared {
            database,
            keys: Keys::open(&folder.join("key"))?,
            files,
            writer: Arc::default(),
            logs: Mutex::default(),
            secrets: parking_lot::Mutex::default(),
            staged: parking_lot::Mutex::default(),
            changes: broadcast::Sender::new(256),
            _lease: lease,
        }));
        store.stop_unfinished_results().await?;
        Ok(store)
    }

    pub(crate) fn database(&self) -> &DatabaseConnection {
        &self.0.database
    }

    pub(crate) async fn write(&self) -> Result<Writing> {
        let turn = self.0.writer.clone().lock_owned().await;
        Ok(Writing { transaction: self.0.database.begin().await?, turn })
    }

    /// Waits until nobody is writing, and keeps it so.
    pub(crate) async fn pause_writes(&self) -> OwnedMutexGuard<()> {
        self.0.writer.clone().lock_owned().await
    }

    /// Hears what has changed, and in which project.
    pub fn changes(&self) -> broadcast::Receiver<(Id, Topic)> {
        self.0.changes.subscribe()
    }

    pub(crate) fn announce(&self, project: Id, topic: Topic) {
        // It fails only when nobody is listening.
        self.0.changes.send((project, topic)).ok();
    }
}
