//! What is too large for a call's input, and waits among the files for the call that will store it.
//!
//! It is sealed, because nothing has taken the credentials out of it yet.

use anyhow::{Context, Result};
use futures::TryStreamExt;
use object_store::ObjectStoreExt;
use object_store::path::Path;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::results::DAY_MS;
use crate::{Account, Store, now, random_token};

const FOLDER: &str = "staged";
const DAYS_KEPT: i64 = 7;

impl Account {
    fn staged_name(&self, key: &str) -> String {
        format!("{FOLDER}/{}-{key}", self.project)
    }

    /// Returns its key.
    pub async fn stage(&self, value: &(impl Serialize + Sync)) -> Result<String> {
        let (key, sealed) = (random_token(), self.store.0.keys.seal(&serde_json::to_string(value)?)?);
        let stored = self.store.0.files.put(&self.staged_name(&key).into(), sealed.into()).await;
        stored.map(|_| key).context("Those files cannot be stored")
    }

    pub async fn staged<T: DeserializeOwned>(&self, key: &str) -> Result<T> {
        let gone = || format!("Files wait {DAYS_KEPT} days for their card. Send them again");
        let sealed = String::from_utf8(self.store.read_file(&self.staged_name(key)).await.with_context(gone)?)?;
        Ok(serde_json::from_str(&self.store.0.keys.unseal(&sealed)?)?)
    }

    pub async fn unstage(&self, key: &str) -> Result<()> {
        self.store.delete_file(&self.staged_name(key)).await
    }
}

impl Store {
    pub(crate) async fn drop_what_was_staged_long_ago(&self) -> Result<()> {
        let mut files = self.0.files.list(Some(&Path::from(FOLDER)));
        while let Some(file) = files.try_next().await? {
            if file.last_modified.timestamp_millis() < now() - DAYS_KEPT * DAY_MS {
                self.delete_file(file.location.as_ref()).await?;
            }
        }
        Ok(())
    }
}
