//! A whole installation as one zip: each table as lines of JSON, the files, and the data folder's key. It fits either database.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use futures::TryStreamExt;
use object_store::{ObjectStore, ObjectStoreExt, WriteMultipart};
use sea_orm::{ActiveModelTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, IsolationLevel, TransactionTrait};
use serde::de::DeserializeOwned;
use signoff_protocol::Id;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::entities::*;
use crate::store::Writing;
use crate::{Location, Store, keys};

/// It holds the format's number and the key's fingerprint.
const MANIFEST: &str = "signoff-backup";
const FORMAT: u32 = 1;
const ROWS_AT_A_TIME: usize = 200;

/// Each after those that it refers to. What only a running server needs is left out.
macro_rules! each_table {
    ($do:ident $arguments:tt) => {
        each_table!($do $arguments: user project member session invitation setting secret conversation event share test_case
            version record link firing build object bug run result day audit)
    };
    ($do:ident $arguments:tt: $($table:ident)+) => { $($do::<$table::Entity> $arguments.await?;)+ };
}

fn entry(method: CompressionMethod) -> SimpleFileOptions {
    SimpleFileOptions::DEFAULT.compression_method(method).large_file(true)
}

async fn write_table<E: EntityTrait<Model: serde::Serialize>>(
    snapshot: &DatabaseTransaction,
    zip: &mut ZipWriter<impl Write + Seek>,
) -> Result<()> {
    zip.start_file(E::default().table_name(), entry(CompressionMethod::Deflated).compression_level(Some(1)))?;
    let mut rows = std::pin::pin!(E::find().stream(snapshot).await?);
    while let Some(row) = rows.try_next().await? {
        zip.write_all((serde_json::to_string(&row)? + "\n").as_bytes())?;
    }
    Ok(())
}

async fn read_table<E>(writing: &Writing, zip: &mut ZipArchive<File>, is_shared: bool) -> Result<()>
where
    E: EntityTrait<Model: DeserializeOwned + IntoActiveModel<E::ActiveModel>>,
{
    let name = E::default().table_name();
    let mut lines = BufReader::new(zip.by_name(name)?).lines().peekable();
    while lines.peek().is_some() {
        let row = |line: std::io::Result<String>| {
            Ok(serde_json::from_str::<E::Model>(&line?)?.into_active_model().reset_all())
        };
        let rows: Vec<E::ActiveModel> = lines.by_ref().take(ROWS_AT_A_TIME).map(row).collect::<Result<_>>()?;
        E::insert_many(rows).exec_without_returning(&writing.transaction).await?;
    }
    if is_shared {
        writing.execute(format!("SELECT setval(pg_get_serial_sequence('{name}', 'id'), MAX(id)) FROM {name}")).await?;
    }
    Ok(())
}

impl Store {
    /// Servers may be running meanwhile: the tables are read as of one moment, and the files after that.
    pub async fn back_up(location: &Location, file: impl Write + Seek) -> Result<()> {
        let none = || format!("there is no Signoff data in {}. Say where it is with --data", location.folder.display());
        let (store, mut zip) = (Self::inspect(location).await?.with_context(none)?, ZipWriter::new(file));
        zip.start_file(MANIFEST, entry(CompressionMethod::Stored))?;
        serde_json::to_writer(&mut zip, &(FORMAT, store.fingerprint()))?;
        if location.key.is_none() {
            zip.start_file("key", entry(CompressionMethod::Stored))?;
            zip.write_all(&std::fs::read(location.key_file())?)?;
        }
        let snapshot = store
            .database()
            .begin_with_config(store.is_shared().then_some(IsolationLevel::RepeatableRead), None)
            .await?;
        each_table!(write_table(&snapshot, &mut zip));
        snapshot.commit().await?;
        let mut files = store.0.files.list(None);
        while let Some(file) = files.try_next().await? {
            let mut pieces = match store.0.files.get(&file.location).await {
                Err(object_store::Error::NotFound { .. }) => continue,
                found => found?.into_stream(),
            };
            zip.start_file(format!("files/{}", file.location), entry(CompressionMethod::Stored))?;
            while let Some(piece) = pieces.try_next().await? {
                zip.write_all(&piece)?;
            }
        }
        Ok(zip.finish()?.flush()?)
    }

    /// Only into an installation that has never been used. The tables come last, and all or none.
    pub async fn restore(location: &Location, path: &Path) -> Result<()> {
        let not_one = || format!("{} is no backup of Signoff's", path.display());
        let mut zip = ZipArchive::new(File::open(path).with_context(|| format!("{} cannot be read", path.display()))?)
            .with_context(not_one)?;
        let (format, fingerprint): (u32, String) =
            serde_json::from_reader(zip.by_name(MANIFEST).with_context(not_one)?)?;
        ensure!(format == FORMAT, "that backup was made by a newer Signoff");
        if location.database_url.is_none() && location.key.is_none() && !location.key_file().exists() {
            let key = zip.by_name("key").context("that backup holds no key. Set SIGNOFF_KEY as it was")?;
            location.make_folder()?;
            keys::write(&location.key_file(), std::io::read_to_string(key)?.as_bytes())?;
        }
        ensure!(
            location.keys()?.fingerprint() == fingerprint,
            "that data was stored with another key. Give an empty data folder, or set SIGNOFF_KEY to its key, which may be the text of its file \"key\""
        );
        let store = Self::open(location).await?;
        let writing = store.write_at_length().await?;
        ensure!(
            writing.rows::<Id>("SELECT id FROM users LIMIT 1".into()).await?.is_empty(),
            "that installation is in use. Give an empty one"
        );
        for index in 0..zip.len() {
            let mut file = zip.by_index(index)?;
            if let Some(name) = file.name()?.strip_prefix("files/").map(String::from) {
                store.copy_in(&name, &mut file).await?;
            }
        }
        each_table!(read_table(&writing, &mut zip, store.is_shared()));
        // Neither its servers nor its queue are here.
        writing.execute("UPDATE users SET server_id = 0".into()).await?;
        writing.execute("UPDATE runs SET is_queued = FALSE".into()).await?;
        writing.commit().await?;
        store.stop_unfinished_results(None).await
    }

    async fn copy_in(&self, name: &str, file: &mut impl Read) -> Result<()> {
        const PIECE: usize = 8 << 20;
        let mut next = || {
            let mut piece = Vec::new();
            file.take(PIECE as u64).read_to_end(&mut piece).map(|_| piece)
        };
        let mut piece = next()?;
        if piece.len() < PIECE {
            return Ok(self.0.files.put(&name.into(), piece.into()).await.map(drop)?);
        }
        let mut upload = WriteMultipart::new(self.0.files.put_multipart(&name.into()).await?);
        while !piece.is_empty() {
            upload.wait_for_capacity(2).await?;
            upload.put(piece.into());
            piece = next()?;
        }
        Ok(upload.finish().await.map(drop)?)
    }
}
