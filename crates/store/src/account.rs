//! Who is asking, and for which project.

use anyhow::{Context, Result, ensure};
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::{ActiveModelTrait, EntityTrait, QueryOrder};
use signoff_protocol::{Id, ModelOwner, Role, Topic};

use crate::entities::{project, user};
use crate::members::admit;
use crate::store::Writing;
use crate::{Change, Store, random_token};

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
    /// As it was when this was made. `None` for somebody who has left the project.
    pub role: Option<Role>,
}

async fn insert_project(writing: &Writing, admin: Id, name: &str) -> Result<Id> {
    let project = project::ActiveModel { id: NotSet, name: Set(name.into()) }.insert(&writing.transaction).await?.id;
    admit(writing, admin, project, Role::Admin).await.map(|()| project)
}

/// They have no way to sign in yet.
pub(crate) fn new_user(name: &str) -> user::ActiveModel {
    user::ActiveModel {
        name: Set(name.into()),
        public_key: Set(random_token()),
        server_id: Set(0),
        ..Default::default()
    }
}

impl Store {
    /// The person who runs the server. The first call makes them and their project.
    pub async fn owner(&self) -> Result<Account> {
        let writing = self.write().await?;
        let owner = match user::Entity::find().order_by_asc(user::Column::Id).one(&writing.transaction).await? {
            Some(first) => first.id,
            None => {
                let owner = new_user("Owner").insert(&writing.transaction).await?.id;
                insert_project(&writing, owner, "My project").await.map(|_| owner)?
            }
        };
        writing.commit().await?;
        self.account_of(owner, None).await
    }

    pub(crate) async fn owners_id(&self) -> Result<Id> {
        self.rows("SELECT id FROM users ORDER BY id LIMIT 1".into()).await?.pop().context("there is no user")
    }

    /// In `project` if they are a member of it, and else in their first.
    pub(crate) async fn membership_of(&self, user: Id, project: Option<Id>) -> Result<Option<Account>> {
        let all: Vec<Id> =
            self.rows(format!("SELECT project_id FROM members WHERE user_id = {user} ORDER BY id")).await?;
        match project.filter(|project| all.contains(project)).or(all.first().copied()) {
            Some(project) => self.account(user, project).await.map(Some),
            None => Ok(None),
        }
    }

    pub(crate) async fn account_of(&self, user: Id, project: Option<Id>) -> Result<Account> {
        self.membership_of(user, project)
            .await?
            .context("You belong to no project any more. Ask an admin for an invitation.")
    }

    /// For work that somebody set going earlier. Whether they may still do it is for the gate to say.
    pub async fn account(&self, user: Id, project: Id) -> Result<Account> {
        let found = format!(
            "SELECT u.name, u.public_key, p.name, m.role FROM users u CROSS JOIN projects p \
             LEFT JOIN members m ON m.user_id = u.id AND m.project_id = p.id WHERE u.id = {user} AND p.id = {project}"
        );
        let found: Option<(String, String, String, Option<String>)> = self.rows(found).await?.pop();
        let (user_name, user_key, project_name, role) = found.context("That user or project no longer exists.")?;
        if !self.0.secrets.lock().contains_key(&project) {
            self.load_secrets(project).await?;
        }
        let role = role.as_deref().and_then(Role::named);
        Ok(Account { store: self.clone(), user, user_name, user_key, project, project_name, role })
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

    /// Renames one, or with no `id` makes one, of which the owner is an admin too. It starts with the maker's own model,
    /// and for the owner with this project's.
    pub async fn save_project(&self, id: Option<Id>, name: &str) -> Result<Id> {
        let (name, all) = (name.trim(), self.projects().await?);
        ensure!((1..=60).contains(&name.chars().count()), "A project's name has from 1 to 60 characters.");
        ensure!(
            all.iter().all(|(other, known)| Some(*other) == id || known.to_lowercase() != name.to_lowercase()),
            "There is a project called \"{name}\" already."
        );
        ensure!(id.is_none_or(|id| id == self.project), "Open a project to rename it.");
        let (owner, writing) = (self.store.owners_id().await?, self.store.write().await?);
        let saved = match id {
            Some(id) => {
                project::ActiveModel { id: Set(id), name: Set(name.into()) }.update(&writing.transaction).await?.id
            }
            None => {
                let project = insert_project(&writing, owner, name).await?;
                if owner != self.user {
                    admit(&writing, self.user, project, Role::Admin).await?;
                }
                project
            }
        };
        writing.commit().await?;
        let may_be_copied =
            |(whose, ..): &(ModelOwner, _, _)| id.is_none() && (*whose == ModelOwner::Person || owner == self.user);
        for (owner, choice, key) in self.models().await?.into_iter().filter(may_be_copied) {
            self.store.account(self.user, saved).await?.set_model(owner, Some((choice, key))).await?;
        }
        all.iter().for_each(|(project, _)| {
            self.store.announce(Change::Topic { project: *project, user: None, topic: Topic::Settings })
        });
        Ok(saved)
    }

    pub fn announce(&self, topic: Topic) {
        let user = (topic == Topic::Conversations).then_some(self.user);
        self.store.announce(Change::Topic { project: self.project, user, topic });
    }
}
