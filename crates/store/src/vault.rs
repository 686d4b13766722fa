//! A project's secrets, encrypted at rest.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::{ActiveModelTrait, ColumnTrait, EntityTrait, QueryFilter};
use signoff_project::{Secret, Secrets, is_common_word, is_secret_name, origin_of};
use signoff_protocol::{Id, Role, SecretInfo, Topic};

use crate::entities::secret;
use crate::store::Writing;
use crate::{Account, Store};

const LONGEST_SECRET: usize = 8000;

#[derive(Clone, Default)]
pub(crate) struct Unsealed {
    all: Arc<Secrets>,
    distinctive: Arc<Secrets>,
}

impl Store {
    /// They are kept in memory, and read again when they change.
    pub async fn load_secrets(&self, project: Id) -> Result<()> {
        let mut secrets = Secrets::from_environment(None);
        for row in secret::Entity::find().filter(secret::Column::ProjectId.eq(project)).all(self.database()).await? {
            let secret =
                Secret { value: self.0.keys.unseal(&row.sealed)?, origins: Some(serde_json::from_str(&row.origins)?) };
            secrets.extend([(row.name, secret)]);
        }
        self.0
            .secrets
            .lock()
            .insert(project, Unsealed { distinctive: Arc::new(secrets.distinctive()), all: Arc::new(secrets) });
        Ok(())
    }
}

impl Account {
    fn unsealed(&self) -> Unsealed {
        self.store.0.secrets.lock().get(&self.project).cloned().unwrap_or_default()
    }

    /// Every secret. Those from the environment have no origins of their own.
    pub fn secrets(&self) -> Arc<Secrets> {
        self.unsealed().all
    }

    /// The secrets that are taken out of whatever is stored.
    pub fn redactor(&self) -> Arc<Secrets> {
        self.unsealed().distinctive
    }

    /// The secrets for typing. Those from the environment may go to `origins`.
    pub fn secrets_for(&self, origins: &[String]) -> Secrets {
        let confined = |secret: &Secret| Secret {
            origins: secret.origins.clone().or_else(|| Some(origins.to_vec())),
            ..secret.clone()
        };
        self.secrets().iter().map(|(name, secret)| (name.to_string(), confined(secret))).collect()
    }

    pub fn secret_list(&self) -> Vec<SecretInfo> {
        let stored =
            |(name, secret): (&str, &Secret)| Some(SecretInfo { name: name.into(), origins: secret.origins.clone()? });
        self.secrets().iter().filter_map(stored).collect()
    }

    /// Stores a value that a person has declared a secret, and erases it from everything in the project.
    pub async fn declare_secret(&self, name: &str, value: &str, origins: &[String]) -> Result<()> {
        self.save_secret(name, Some(value), origins).await?;
        if is_common_word(value) { Ok(()) } else { self.erase(name, None).await }
    }

    /// With no `value`, only the origins change.
    pub async fn save_secret(&self, name: &str, value: Option<&str>, origins: &[String]) -> Result<()> {
        ensure!(
            is_secret_name(name),
            "A secret's name is a letter followed by letters, digits or _, such as PASSWORD."
        );
        let name = name.to_uppercase();
        let origin = |address: &String| {
            origin_of(address)
                .with_context(|| format!("\"{address}\" is not a site's address, such as https://shop.example.com."))
        };
        let mut origins: Vec<String> = origins.iter().map(origin).collect::<Result<_>>()?;
        origins.sort();
        origins.dedup();
        let known = self.secrets().get(&name).map(|secret| secret.value.clone());
        let value =
            value.or(known.as_deref()).filter(|value| !value.trim().is_empty()).context("A secret needs a value.")?;
        ensure!(value.len() <= LONGEST_SECRET, "A secret is at most {LONGEST_SECRET} bytes long.");
        let writing = self.without_secret(&name).await?;
        let row = secret::ActiveModel {
            id: NotSet,
            project_id: Set(self.project),
            user_id: Set(self.user),
            name: Set(name.clone()),
            sealed: Set(self.store.0.keys.seal(value)?),
            origins: Set(serde_json::to_string(&origins)?),
        };
        row.insert(&writing.transaction).await?;
        self.publish_secrets(writing).await
    }

    /// Keeps a value that turned up in a conversation, under `name` or the first free name like it.
    pub async fn keep_secret(&self, name: &str, value: &str, origins: &[String]) -> Result<String> {
        self.require(Role::Tester).await.context("A password in a message is stored as a secret, so leave it out")?;
        let secrets = self.secrets();
        if let Some((name, known)) = secrets.iter().find(|(_, secret)| secret.value == value) {
            if let Some(own) = known.origins.as_ref().filter(|own| origins.iter().any(|origin| !own.contains(origin))) {
                self.save_secret(name, None, &[own.as_slice(), origins].concat()).await?;
            }
            return Ok(name.into());
        }
        let names =
            [name.to_uppercase()].into_iter().chain((2..).map(|number| format!("{}_{number}", name.to_uppercase())));
        let name = names.into_iter().find(|name| secrets.get(name).is_none()).unwrap_or_default();
        self.save_secret(&name, Some(value), origins).await.map(|()| name)
    }

    pub async fn delete_secret(&self, name: &str) -> Result<()> {
        self.publish_secrets(self.without_secret(name).await?).await
    }

    async fn without_secret(&self, name: &str) -> Result<Writing> {
        let writing = self.store.write().await?;
        let named = secret::Entity::delete_many()
            .filter(secret::Column::ProjectId.eq(self.project))
            .filter(secret::Column::Name.eq(name));
        named.exec(&writing.transaction).await?;
        Ok(writing)
    }

    async fn publish_secrets(&self, Writing { transaction, turn }: Writing) -> Result<()> {
        transaction.commit().await?;
        self.store.load_secrets(self.project).await?;
        drop(turn);
        self.announce(Topic::Settings);
        Ok(())
    }
}
