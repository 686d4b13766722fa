//! Where the database, the files and the key are.

use std::fs::{File, TryLockError};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use object_store::aws::AmazonS3Builder;
use object_store::local::LocalFileSystem;
use object_store::prefix::PrefixStore;
use object_store::{ObjectStore, RetryConfig};
use sea_orm::sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sea_orm::sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions};
use sea_orm::{DatabaseConnection, SqlxPostgresConnector, SqlxSqliteConnector};

use crate::keys::{self, Keys};

const SHORTEST_KEY: usize = 32;

#[derive(Clone, Default)]
pub struct Location {
    pub folder: PathBuf,
    /// Of PostgreSQL. Without it, the database is a file in the folder.
    pub database_url: Option<String>,
    /// `s3://BUCKET/PREFIX`, or a folder.
    pub files_url: Option<String>,
    pub key: Option<String>,
}

impl Location {
    pub fn in_folder(folder: &Path) -> Self {
        Self { folder: folder.into(), ..Self::default() }
    }

    pub fn from_environment(folder: &Path) -> Self {
        let [database_url, files_url, key] = ["SIGNOFF_DATABASE_URL", "SIGNOFF_FILES_URL", "SIGNOFF_KEY"].map(|name| {
            std::env::var(name).ok().map(|value| value.trim().to_string()).filter(|value| !value.is_empty())
        });
        Self { folder: folder.into(), database_url, files_url, key }
    }

    pub(crate) fn sqlite_file(&self) -> PathBuf {
        self.folder.join("signoff.sqlite")
    }

    pub fn key_file(&self) -> PathBuf {
        self.folder.join("key")
    }

    pub(crate) fn make_folder(&self) -> Result<()> {
        std::fs::DirBuilder::new().recursive(true).mode(0o700).create(&self.folder).with_context(|| self.unwritable())
    }

    fn unwritable(&self) -> String {
        format!("the data folder {} cannot be written. Choose another with --data", self.folder.display())
    }

    /// The lease on all of an SQLite database. The system ends it when the process ends.
    pub fn lock(&self) -> Result<Option<File>> {
        if self.database_url.is_some() {
            return Ok(None);
        }
        self.make_folder()?;
        let lease = File::create(self.folder.join("lock")).with_context(|| self.unwritable())?;
        match lease.try_lock() {
            Err(TryLockError::WouldBlock) => bail!(
                "another Signoff is using {}, perhaps as `signoff mcp`. Stop it, or choose another folder with --data",
                self.folder.display()
            ),
            other => Ok(other.map(|()| Some(lease))?),
        }
    }

    pub(crate) async fn connect(&self) -> Result<DatabaseConnection> {
        if let Some(url) = &self.database_url {
            ensure!(
                url.starts_with("postgres"),
                "SIGNOFF_DATABASE_URL must be like postgres://USER:PASSWORD@HOST/DATABASE"
            );
            // A server that freezes in the middle of a write must not hold up the others for good.
            let options = url
                .parse::<PgConnectOptions>()
                .context("SIGNOFF_DATABASE_URL cannot be read")?
                .options([("idle_in_transaction_session_timeout", "30s")]);
            let pool = PgPoolOptions::new()
                .max_connections(12)
                .acquire_timeout(Duration::from_secs(15))
                .connect_with(options)
                .await;
            let pool = pool.context("the database in SIGNOFF_DATABASE_URL cannot be reached")?;
            return Ok(SqlxPostgresConnector::from_sqlx_postgres_pool(pool));
        }
        let path = self.sqlite_file();
        // Erased text must not linger in the file's free pages.
        let options = SqliteConnectOptions::new()
            .filename(&path)
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .pragma("secure_delete", "on");
        let pool = SqlitePoolOptions::new().max_connections(4).test_before_acquire(false).connect_with(options).await;
        let pool = pool.with_context(|| format!("the database {} cannot be opened", path.display()))?;
        Ok(SqlxSqliteConnector::from_sqlx_sqlite_pool(pool))
    }

    pub(crate) fn files(&self) -> Result<Arc<dyn ObjectStore>> {
        let folder = match &self.files_url {
            Some(url) if let Some(place) = url.strip_prefix("s3://") => {
                let (bucket, prefix) = place.split_once('/').unwrap_or((place, ""));
                let retries = RetryConfig { max_retries: 3, ..RetryConfig::default() };
                let bucket = AmazonS3Builder::from_env().with_bucket_name(bucket).with_retry(retries).build();
                return Ok(Arc::new(PrefixStore::new(bucket.context("SIGNOFF_FILES_URL cannot be used")?, prefix)));
            }
            Some(path) if path.starts_with('/') => path.into(),
            None if self.database_url.is_none() => self.folder.join("files"),
            _ => bail!("set SIGNOFF_FILES_URL to s3://BUCKET, or to the whole path of a folder that every server has"),
        };
        let made = std::fs::DirBuilder::new().recursive(true).mode(0o700).create(&folder);
        made.with_context(|| format!("the folder {} cannot be written", folder.display()))?;
        Ok(Arc::new(LocalFileSystem::new_with_prefix(folder)?))
    }

    pub(crate) fn keys(&self) -> Result<Keys> {
        match &self.key {
            Some(key) if key.len() >= SHORTEST_KEY => Keys::new(key.as_bytes()),
            None if self.database_url.is_none() => {
                let has_data = self.sqlite_file().exists();
                ensure!(
                    !has_data || self.key_file().exists(),
                    "{} is missing, and the data needs it. Put it back, or set SIGNOFF_KEY",
                    self.key_file().display()
                );
                Keys::new(&keys::read_or_make(&self.key_file())?)
            }
            _ => bail!(
                "set SIGNOFF_KEY to at least {SHORTEST_KEY} random characters, the same for every server and worker"
            ),
        }
    }
}
