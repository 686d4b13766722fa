//! Links that work once: to join a project, or to choose a new password.

use anyhow::{Context, Result, ensure};
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::{ActiveModelTrait, ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder};
use signoff_protocol::{Id, Invitation, Offered, Role, Topic};

use crate::account::new_user;
use crate::entities::{invitation, user};
use crate::keys::hash;
use crate::members::admit;
use crate::passwords::{checked_name, free_email, hash_of_a_new};
use crate::results::DAY_MS;
use crate::store::Writing;
use crate::{Account, Store, now, random_token};

const LIFE_MS: i64 = 7 * DAY_MS;
const GONE: &str = "This link has been used, has expired or was revoked. Ask for a new one.";

async fn open_invitation(database: &impl ConnectionTrait, token: &str) -> Result<invitation::Model> {
    let found = invitation::Entity::find().filter(invitation::Column::TokenHash.eq(hash(token))).one(database).await?;
    found.filter(|row| row.expires_at > now()).context(GONE)
}

fn role_in(row: &invitation::Model) -> Result<Role> {
    Role::named(&row.role).filter(|_| row.resets.is_none()).context("This link is for choosing a new password.")
}

impl Store {
    pub async fn offered_by(&self, token: &str) -> Result<Offered> {
        let row = open_invitation(self.database(), token).await?;
        Ok(match row.resets {
            Some(user) => {
                Offered::NewPassword { email: self.account(user, row.project_id).await?.person().await?.email }
            }
            None => Offered::Membership {
                role: role_in(&row)?,
                project: self.account(row.user_id, row.project_id).await?.project_name,
            },
        })
    }

    async fn use_up(&self, writing: Writing, row: invitation::Model, user: Id) -> Result<Account> {
        if row.resets.is_none() {
            admit(&writing, user, row.project_id, role_in(&row)?).await?;
        }
        invitation::Entity::delete_by_id(row.id).exec(&writing.transaction).await?;
        writing.commit().await?;
        self.account_of(user, Some(row.project_id)).await.inspect(|account| account.announce(Topic::Settings))
    }

    async fn admit_by(&self, token: &str, user: Id) -> Result<Account> {
        let writing = self.write().await?;
        let row = open_invitation(&writing.transaction, token).await?;
        role_in(&row)?;
        self.use_up(writing, row, user).await
    }

    pub async fn join_with_password(&self, token: &str, name: &str, email: &str, password: &str) -> Result<Account> {
        if open_invitation(self.database(), token).await?.resets.is_none()
            && self.user_with_email(email).await?.is_some()
        {
            let user = self
                .user_with_password(email, password)
                .await
                .context("That address has an account, so give its password")?;
            return self.admit_by(token, user).await;
        }
        let password_hash = Set(Some(hash_of_a_new(password).await?));
        let writing = self.write().await?;
        let row = open_invitation(&writing.transaction, token).await?;
        let user = match row.resets {
            Some(id) => {
                user::ActiveModel { id: Set(id), password_hash, ..Default::default() }
                    .update(&writing.transaction)
                    .await?
            }
            None => {
                let email = Set(Some(free_email(&writing, email, None).await?));
                user::ActiveModel { email, password_hash, ..new_user(&checked_name(name)?) }
                    .insert(&writing.transaction)
                    .await?
            }
        };
        let account = self.use_up(writing, row, user.id).await?;
        self.forget_attempts(&user.email.unwrap_or_default()).await?;
        account.end_sessions_but("").await.map(|()| account)
    }

    /// Nobody is matched by their email address: anyone could have given it here, since no mail confirms it.
    pub async fn account_known_as(
        &self,
        subject: &str,
        name: &str,
        email: &str,
        token: Option<&str>,
    ) -> Result<Account> {
        let known = self.user_known_as(subject).await?;
        let Some(token) = token else {
            return self
                .account_of(known.context("You have no account here yet. Ask an admin for an invitation.")?, None)
                .await;
        };
        let writing = self.write().await?;
        let row = open_invitation(&writing.transaction, token).await?;
        role_in(&row)?;
        let user = match known {
            Some(user) => user,
            None => {
                let email = Set(free_email(&writing, email, None).await.ok());
                let new = user::ActiveModel {
                    email,
                    subject: Set(Some(subject.into())),
                    ..new_user(&checked_name(&format!("{name:.60}"))?)
                };
                new.insert(&writing.transaction).await?.id
            }
        };
        self.use_up(writing, row, user).await
    }
}

impl Account {
    async fn make_link(&self, role: Role, resets: Option<Id>) -> Result<String> {
        let (token, writing) = (random_token(), self.store.write().await?);
        writing
            .execute(format!(
                "DELETE FROM invitations WHERE expires_at < {} OR resets = {}",
                now(),
                resets.unwrap_or(0)
            ))
            .await?;
        let row = invitation::ActiveModel {
            id: NotSet,
            project_id: Set(self.project),
            user_id: Set(self.user),
            token_hash: Set(hash(&token)),
            role: Set(role.word().into()),
            resets: Set(resets),
            expires_at: Set(now() + LIFE_MS),
        };
        row.insert(&writing.transaction).await?;
        self.audit_edit(
            &writing,
            resets.map_or(format!("Invited {}", signoff_protocol::with_article(role.word())), |user| {
                format!("Made a link for user {user} to choose a password")
            }),
        )
        .await?;
        writing.commit().await?;
        self.announce(Topic::Settings);
        Ok(token)
    }

    pub async fn invite(&self, role: Role) -> Result<String> {
        self.list_the_hosts_in_use().await?;
        self.make_link(role, None).await
    }

    /// An account may belong to other projects too, so this is not for a project's admin.
    pub async fn password_link_for(&self, user: Id) -> Result<String> {
        ensure!(self.person().await?.is_the_owner, "Only the installation's owner can do that.");
        let member = self.members().await?.into_iter().find(|member| member.user == user);
        ensure!(
            !member.context("They are not a member of this project.")?.email.is_empty(),
            "They have no email address to sign in with."
        );
        self.make_link(Role::Viewer, Some(user)).await
    }

    pub async fn accept_invitation(&self, token: &str) -> Result<Id> {
        Ok(self.store.admit_by(token, self.user).await?.project)
    }

    pub async fn invitations(&self) -> Result<Vec<Invitation>> {
        let rows = invitation::Entity::find()
            .filter(invitation::Column::ProjectId.eq(self.project))
            .filter(invitation::Column::ExpiresAt.gt(now()));
        let rows = rows.order_by_asc(invitation::Column::Id).all(self.store.database()).await?;
        Ok(rows
            .iter()
            .filter_map(|row| Some(Invitation { id: row.id, role: role_in(row).ok()?, expires_at: row.expires_at }))
            .collect())
    }

    pub async fn revoke_invitation(&self, id: Id) -> Result<()> {
        self.store.change(format!("DELETE FROM invitations WHERE id = {id} AND project_id = {}", self.project)).await?;
        self.announce(Topic::Settings);
        Ok(())
    }
}
