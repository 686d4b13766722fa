//! Who is asking, and for which project.

use anyhow::{Context, Result, ensure};
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::{ActiveModelTrait, ColumnTrait, EntityTrait, QueryFilter, QueryOrder};
use signoff_protocol::{Id, Topic};

use crate::entities::{member, project, session, user};
use crate::keys::hash;
use crate::store::Writing;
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

async fn insert_project(writing: &Writing, admin: Id, name: &str) -> Result<Id> {
    let project = project::ActiveModel { id: NotSet, name: Set(name.into()) }.insert(&writing.transaction).await?.id;
    member::ActiveModel { id: NotSet, user_id: Set(admin), project_id: Set(project), role: Set("admin".into()) }
        .insert(&writing.transaction)
        .await?;
    Ok(project)
}

impl Store {
    /// The person who runs the server. The first call makes them and their project.
    pub async fn owner(&self) -> Result<Account> {
        if let Some(first) = user::Entity::find().order_by_asc(user::Column::Id).one(self.database()).await? {
            return self.account_of(first.id, None).await;
        }
        let writing = self.write().await?;
        let user = user::ActiveModel { id: NotSet, name: Set("Owner".into()), public_key: Set(random_token()) }
            .insert(&writing.transaction)
            .await?;
        insert_project(&writing, user.id, "My project").await?;
        writing.commit().await?;
        self.account_of(user.id, None).await
    }

    /// In `project` if they are a member of it, and else in their first.
    async fn account_of(&self, user: Id, project: Option<Id>) -> Result<Account> {
        let all = member::Entity::find()
            .filter(member::Column::UserId.eq(user))
            .order_by_asc(member::Column::Id)
            .all(self.database())
            .await?;
        let member = all.iter().find(|member| Some(member.project_id) == project).or(all.first());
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

    pub async fn signed_in(&self, credentials: &Credentials, project: Option<Id>) -> Result<Option<Account>> {
        let found = session::Entity::find()
            .filter(session::Column::TokenHash.eq(hash(&credentials.token)))
            .one(self.database())
            .await?;
        match found.filter(|session| session.cookie_hash == hash(&credentials.cookie)) {
            Some(session) => self.account_of(session.user_id, project).await.map(Some),
            None => Ok(None),
        }
    }
}

impl Account {
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// For a link that is opened from outside, where no project is chosen yet.
    pub fn path_to(&self, path: &str) -> String {
        format!("{path}?project={}", self.project)
    }

    pub async fn projects(&self) -> Result<Vec<(Id, String)>> {
        self.records().rows(format!("SELECT p.id, p.name FROM projects p JOIN members m ON m.project_id = p.id WHERE m.user_id = {} ORDER BY LOWER(p.name)", self.user)).await
    }

    /// Renames one, or with no `id` makes one, which starts with this one's models and nothing else.
    pub async fn save_project(&self, id: Option<Id>, name: &str) -> Result<Id> {
        let (name, all) = (name.trim(), self.projects().await?);
        ensure!((1..=60).contains(&name.chars().count()), "A project's name has from 1 to 60 characters.");
        ensure!(
            all.iter().all(|(other, known)| Some(*other) == id || known.to_lowercase() != name.to_lowercase()),
            "There is a project called \"{name}\" already."
        );
        ensure!(id.is_none_or(|id| all.iter().any(|(own, _)| *own == id)), "You are not a member of that project.");
        let writing = self.store.write().await?;
        let saved = match id {
            Some(id) => {
                project::ActiveModel { id: Set(id), name: Set(name.into()) }.update(&writing.transaction).await?.id
            }
            None => insert_project(&writing, self.user, name).await?,
        };
        writing.commit().await?;
        for (owner, choice, key) in self.models().await?.into_iter().filter(|_| id.is_none()) {
            self.store.account(self.user, saved).await?.set_model(owner, Some((choice, key))).await?;
        }
        all.iter().for_each(|(project, _)| self.store.announce(*project, Topic::Settings));
        Ok(saved)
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
