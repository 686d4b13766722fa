//! The browsers that are signed in. Only hashes are kept.

use anyhow::Result;
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::{ActiveModelTrait, ColumnTrait, EntityTrait, QueryFilter};
use signoff_protocol::Id;

use crate::entities::session;
use crate::keys::hash;
use crate::{Account, Change, Store, now, random_token};

/// A session needs both. Cookies ignore ports, so an application under test on the same host is sent ours; the token
/// lives in storage that only our origin can read.
pub struct Credentials {
    pub cookie: String,
    pub token: String,
}

impl Store {
    async fn session_with(&self, cookie: &str) -> Result<Option<session::Model>> {
        Ok(session::Entity::find().filter(session::Column::CookieHash.eq(hash(cookie))).one(self.database()).await?)
    }

    /// Enough to send a request to their server, and for nothing else.
    pub async fn user_with_cookie(&self, cookie: &str) -> Result<Option<Id>> {
        Ok(self.session_with(cookie).await?.map(|session| session.user_id))
    }

    pub async fn signed_in(&self, credentials: &Credentials, project: Option<Id>) -> Result<Option<Account>> {
        match self
            .session_with(&credentials.cookie)
            .await?
            .filter(|session| session.token_hash == hash(&credentials.token))
        {
            Some(session) => self.membership_of(session.user_id, project).await,
            None => Ok(None),
        }
    }
}

impl Account {
    pub async fn start_session(&self) -> Result<Credentials> {
        let credentials = Credentials { cookie: random_token(), token: random_token() };
        let writing = self.store.write().await?;
        let session = session::ActiveModel {
            id: NotSet,
            user_id: Set(self.user),
            token_hash: Set(hash(&credentials.token)),
            cookie_hash: Set(hash(&credentials.cookie)),
            created_at: Set(now()),
        };
        session.insert(&writing.transaction).await?;
        writing.commit().await.map(|()| credentials)
    }

    pub async fn end_session(&self, cookie: &str) -> Result<()> {
        self.end_sessions(&format!("= '{}'", hash(cookie))).await
    }

    pub async fn end_sessions_but(&self, cookie: &str) -> Result<()> {
        self.end_sessions(&format!("<> '{}'", hash(cookie))).await
    }

    async fn end_sessions(&self, cookie_hash: &str) -> Result<()> {
        self.store
            .change(format!("DELETE FROM sessions WHERE user_id = {} AND cookie_hash {cookie_hash}", self.user))
            .await?;
        self.store.announce(Change::Access { user: self.user });
        Ok(())
    }
}
