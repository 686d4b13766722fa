//! Files that wait for their prompt. They stay in memory, so that a password in one never reaches the disk.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use parking_lot::Mutex;
use signoff_formats::Content;
use signoff_protocol::{Attached, Attachment, Id, LARGEST_UPLOAD, Pending, too_large};
use signoff_store::{Account, random_token};
use tokio::sync::Semaphore;

const KEPT_FOR: Duration = Duration::from_secs(12 * 60 * 60);
const MOST_FOR_A_USER: usize = 40;

pub(crate) struct Upload {
    id: String,
    user: Id,
    at: Instant,
    name: String,
    content: Content,
}

pub struct Uploads {
    waiting: Mutex<Vec<Arc<Upload>>>,
    /// Decoding a picture takes up to 256 MB.
    readers: Semaphore,
}

impl Default for Uploads {
    fn default() -> Self {
        Self { waiting: Mutex::default(), readers: Semaphore::new(2) }
    }
}

impl Uploads {
    pub async fn add(&self, account: &Account, name: &str, bytes: Vec<u8>) -> Result<Pending> {
        let name: String = name.chars().filter(|c| !c.is_control()).take(200).collect();
        ensure!(bytes.len() <= LARGEST_UPLOAD, too_large(&name));
        let _turn = self.readers.acquire().await?;
        let content = signoff_formats::read(bytes).await.map_err(|error| anyhow!("{name} cannot be used: {error}."))?;
        let thumbnail = match &content {
            Content::Picture(picture) => {
                Some(format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(&picture.thumbnail)))
            }
            Content::Text(_) => None,
        };
        let (id, mut waiting) = (random_token(), self.waiting.lock());
        let is_theirs = |upload: &Arc<Upload>| upload.user == account.user;
        if waiting.iter().filter(|upload| is_theirs(upload)).count() >= MOST_FOR_A_USER {
            waiting.iter().position(is_theirs).map(|oldest| waiting.remove(oldest));
        }
        waiting.push(Arc::new(Upload {
            id: id.clone(),
            user: account.user,
            at: Instant::now(),
            name: name.clone(),
            content,
        }));
        Ok(Pending { name, source: Attached::Upload(id), thumbnail })
    }

    pub(crate) fn get(&self, account: &Account, id: &str) -> Result<Arc<Upload>> {
        let found = self.waiting.lock().iter().find(|upload| upload.id == id && upload.user == account.user).cloned();
        found.context(
            "An attached file is no longer on the server, as after a restart. Remove the files, and attach them again.",
        )
    }

    /// Takes out a file's name and its text.
    pub fn take_text(&self, account: &Account, id: &str) -> Result<(String, String)> {
        let upload = self.get(account, id)?;
        self.forget(id);
        match &upload.content {
            Content::Text(text) => Ok((upload.name.clone(), text.clone())),
            Content::Picture(_) => bail!("{} is a picture, and a document needs text.", upload.name),
        }
    }

    pub(crate) fn forget(&self, id: &str) {
        self.waiting.lock().retain(|upload| upload.id != id);
    }

    pub(crate) fn forget_old_ones(&self) {
        self.waiting.lock().retain(|upload| upload.at.elapsed() < KEPT_FOR);
    }
}

impl Upload {
    /// Stores its pictures.
    pub async fn attachment(&self, account: &Account) -> Result<Attachment> {
        let (named, store) = (Attachment { name: self.name.clone(), ..Attachment::default() }, account.store());
        Ok(match &self.content {
            Content::Text(text) => Attachment { text: text.clone(), ..named },
            Content::Picture(picture) => Attachment {
                picture: Some(store.save_picture(&picture.fitted).await?),
                thumbnail: Some(store.save_picture(&picture.thumbnail).await?),
                ..named
            },
        })
    }
}
