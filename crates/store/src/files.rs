//! Pictures, and the signed addresses by which they are fetched.

use anyhow::{Context, Result};
use object_store::ObjectStoreExt;
use object_store::path::Path;

use crate::results::DAY_MS;
use crate::{Store, now, random_token};

pub fn media_type_of(name: &str) -> &'static str {
    if name.ends_with(".png") { "image/png" } else { "image/jpeg" }
}

impl Store {
    /// Keeps a JPEG or a PNG, and returns its name.
    pub async fn save_picture(&self, picture: &[u8]) -> Result<String> {
        let name = format!("{}.{}", random_token(), if picture.starts_with(b"\x89PNG") { "png" } else { "jpg" });
        self.0.files.put(&Path::from(&*name), picture.to_vec().into()).await.context("the picture cannot be stored")?;
        Ok(name)
    }

    /// A conversation's pictures are deleted with it, so it shares none with a record.
    pub async fn copy_picture(&self, name: Option<&str>) -> Result<Option<String>> {
        let Some(name) = name else { return Ok(None) };
        self.save_picture(&self.read_file(name).await?).await.map(Some)
    }

    pub async fn read_file(&self, name: &str) -> Result<Vec<u8>> {
        Ok(self.open_file(name).await?.bytes().await?.into())
    }

    pub(crate) async fn open_file(&self, name: &str) -> Result<object_store::GetResult> {
        match self.0.files.get(&Path::from(name)).await {
            Err(object_store::Error::NotFound { .. }) => anyhow::bail!("That file does not exist any more."),
            found => found.context("A stored file cannot be read"),
        }
    }

    pub async fn delete_file(&self, name: &str) -> Result<()> {
        match self.0.files.delete(&Path::from(name)).await {
            Err(object_store::Error::NotFound { .. }) => Ok(()),
            deleted => deleted.context("a stored file cannot be deleted"),
        }
    }

    /// An `<img>` cannot send the session's token, so the address itself is the proof. It is good for a day or two, and
    /// stays the same all day, so that the browser's cache works.
    pub fn signed_address(&self, name: &str) -> String {
        let expires = (now() / DAY_MS + 2) * DAY_MS;
        format!("/files/{name}?expires={expires}&signature={}", self.0.keys.sign(&format!("{name} {expires}")))
    }

    pub fn is_signed(&self, name: &str, expires: i64, signature: &str) -> bool {
        expires > now() && self.0.keys.is_signed(&format!("{name} {expires}"), signature)
    }
}
