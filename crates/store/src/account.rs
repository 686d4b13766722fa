//! Who is asking, and for which project.

use anyhow::{Context, Result};
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::{ActiveModelTrait, ColumnTrait, EntityTrait, QueryFilter, QueryOrder};
use signoff_protocol::{Id, Topic};

use crate::entities::{member, project, session, user};
use crate::keys::hash;
use crate::{Store, now, random_token};

/// A user in a project.
#[derive(Clone)]
pub struct Account {
    pub(crate) store: Store,
    pub user: Id,
    pub user_name: String,
    /// Names the user to their browser. Unlike the id, it differs between installations.
    pub user_key: String,
    pub project: Id,
    pub project_name: String,
}

/// A session needs both. Cookies ignore ports, so an application under test on the same host is sent ours; the token
/// lives in storage that only our origin can read.
pub struct Credentials {
    pub cookie: String,
    pub token: String,
}

impl Store {
    /// The person who runs the server. The first call makes them and their project.
    pub async fn owner(&self) -> Result<Account> {
        if let Some(first) = user::Entity::find().order_by_asc(user::Column::Id).one(self.database()).await? {
            return self.account_of(first.id).await;
        }
        let writing = self.write().await?;
        let user = user::ActiveModel { id: NotSet, name: Set("Owner".into()), public_key: Set(random_token()) }
            .insert(&writing.transaction)
            .await?;
        let project =
            project::ActiveModel { id: NotSet, name: Set("My project".into()) }.insert(&writing.transaction).await?;
        let member = member::ActiveModel {
            id: NotSet,
            user_id: Set(user.id),
            project_id: Set(project.id),
            role: Set("admin".into()),
        };
        member.insert(&writing.transaction).await?;
        writing.commit().await?;
        self.account_of(user.id).await
    }

    async fn account_of(&self, user: Id) -> Result<Account> {
        let member = member::Entity::find().filter(member::Column::UserId.eq(user)).one(self.database()).await?;
        self.account(user, member.context("This user belongs to no project.")?.project_id).await
    }

    pub(crate) async fn account(&self, user: Id, project: Id) -> Result<Account> {
        let user = user::Entity::find_by_id(user).one(self.database()).await?.context("That user no longer exists.")?;
        let project = project::Entity::find_by_id(project)
            .one(self.database())
            .await?
            .context("That project no longer exists.")?;
        let account = Account {
            store: self.clone(),
            user: user.id,
            user_name: user.name,
            user_key: user.public_key,
            project: project.id,
            project_name: project.name,
        };
        if !self.0.secrets.lock().contains_key(&account.project) {
            account.load_secrets().await?;
        }
        Ok(account)
    }

    pub async fn signed_in(&self, credentials: &Credentials) -> Result<Option<Account>> {
        let found = session::Entity::find()
            .filter(session::Column::TokenHash.eq(hash(&credentials.token)))
            .one(self.database())
            .await?;
        match found.filter(|session| session.cookie_hash == hash(&credentials.cookie)) {
            Some(session) => self.account_of(session.user_id).await.map(Some),
            None => Ok(None),
        }
    }
}

impl Account {
    pub fn store(&self) -> &Store {
        &self.store
    }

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

    pub fn announce(&self, topic: Topic) {
        self.store.announce(self.project, topic);
    }
}
