//! Tells everyone what has changed: in this process at once, and in the others by LISTEN and NOTIFY.

use std::sync::{OnceLock, Weak};
use std::time::Duration;

use anyhow::Result;
use sea_orm::sqlx::postgres::PgListener;
use sea_orm::sqlx::{self, PgPool};
use serde::{Deserialize, Serialize};
use signoff_protocol::{Id, Topic};
use tokio::sync::{broadcast, mpsc};

use crate::Store;

const CHANNEL: &str = "signoff";
/// A notice holds at most 8,000 bytes.
const MOST_IN_A_NOTICE: usize = 80;
const GATHERING: Duration = Duration::from_millis(20);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// With `user`, it concerns nobody else.
    Topic {
        project: Id,
        user: Option<Id>,
        topic: Topic,
    },
    /// Their sessions, their roles or their server.
    Access {
        user: Id,
    },
    Revised {
        conversation: Id,
    },
    /// Some may have been missed.
    Anything,
}

pub(crate) struct Changes {
    here: broadcast::Sender<Change>,
    elsewhere: OnceLock<mpsc::UnboundedSender<Change>>,
}

impl Default for Changes {
    fn default() -> Self {
        Self { here: broadcast::Sender::new(1024), elsewhere: OnceLock::new() }
    }
}

impl Store {
    pub fn changes(&self) -> broadcast::Receiver<Change> {
        self.0.changes.here.subscribe()
    }

    pub(crate) fn announce(&self, change: Change) {
        // These fail only when nobody is listening.
        self.0.changes.here.send(change).ok();
        self.0.changes.elsewhere.get().and_then(|others| others.send(change).ok());
    }

    pub(crate) async fn exchange_changes(&self, pool: PgPool, own: Id) -> Result<()> {
        let (mut listener, (sender, outgoing)) = (PgListener::connect_with(&pool).await?, mpsc::unbounded_channel());
        listener.listen(CHANNEL).await?;
        self.0.changes.elsewhere.get_or_init(|| sender);
        tokio::spawn(notify(pool, own, outgoing));
        let store = self.clone();
        tokio::spawn(async move {
            loop {
                if let Err(error) = store.hear(&mut listener, own).await {
                    tracing::warn!("the other servers' changes cannot be heard: {error:#}");
                    tokio::time::sleep(Duration::from_secs(1)).await;
                    store.0.changes.here.send(Change::Anything).ok();
                }
            }
        });
        Ok(())
    }

    async fn hear(&self, listener: &mut PgListener, own: Id) -> Result<()> {
        let (from, changes) = match listener.try_recv().await? {
            Some(notice) => serde_json::from_str(notice.payload())?,
            None => (0, vec![Change::Anything]),
        };
        for change in changes.into_iter().filter(|_| from != own) {
            let is_affected = |project: &Id| match change {
                Change::Topic { project: changed, topic: Topic::Settings, .. } => changed == *project,
                other => other == Change::Anything,
            };
            let projects = Vec::from_iter(self.0.secrets.lock().keys().copied().filter(is_affected));
            for project in projects {
                self.load_secrets(project).await?;
            }
            if let Change::Revised { conversation } = change {
                let log = self.0.logs.lock().await.get(&conversation).and_then(Weak::upgrade);
                if let Some(log) = log {
                    log.refresh().await?;
                }
            }
            self.0.changes.here.send(change).ok();
        }
        Ok(())
    }
}

async fn notify(pool: PgPool, own: Id, mut outgoing: mpsc::UnboundedReceiver<Change>) {
    let mut gathered = Vec::new();
    while outgoing.recv_many(&mut gathered, MOST_IN_A_NOTICE).await > 0 {
        let mut distinct = Vec::new();
        for change in gathered.drain(..) {
            distinct.extend(Some(change).filter(|change| !distinct.contains(change)));
        }
        let notice =
            sqlx::query("SELECT pg_notify($1, $2)").bind(CHANNEL).bind(serde_json::json!([own, distinct]).to_string());
        if let Err(error) = notice.execute(&pool).await {
            tracing::warn!("the other servers cannot be told of a change: {error}");
        }
        tokio::time::sleep(GATHERING).await;
    }
}
