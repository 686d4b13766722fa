//! Pictures, and the signed addresses by which they are fetched.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::results::DAY_MS;
use crate::{Store, now, random_token};

pub fn media_type_of(name: &str) -> &'static str {
    if name.ends_with(".png") { "image/png" } else { "image/jpeg" }
}

impl Store {
    /// Keeps a JPEG or a PNG, and returns its name.
    pub async fn save_picture(&self, picture: &[u8]) -> Result<String> {
        let name = format!("{}.{}", random_token(), if picture.starts_with(b"\x89PNG") { "png" } else { "jpg" });
        tokio::fs::write(self.path_of(&name)?, picture).await.context("the picture cannot be stored")?;
        Ok(name)
    }

    /// A conversation's pictures are deleted with it, so it shares none with a record.
    pub async fn copy_picture(&self, name: Option<&str>) -> Result<Option<String>> {
        let Some(name) = name else { return Ok(None) };
        self.save_picture(&self.read_file(name).await?).await.map(Some)
    }

    pub async fn read_file(&self, name: &str) -> Result<Vec<u8>> {
        tokio::fs::read(self.path_of(name)?).await.context("That file does not exist any more.")
    }

    pub async fn delete_file(&self, name: &str) -> Result<()> {
        match tokio::fs::remove_file(self.path_of(name)?).await {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error).context("a screenshot cannot be deleted"),
            _ => Ok(()),
        }
    }

    fn path_of(&self, name: &str) -> Result<PathBuf> {
        let is_ours = name
            .strip_suffix(".jpg")
            .or(name.strip_suffix(".png"))
            .is_some_and(|stem| stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_'));
        ensure!(is_ours, "That is not the name of a stored file.");
        Ok(self.0.files.join(name))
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
