//! Settings of the project and of the user.

use anyhow::Result;
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::{ActiveModelTrait, ColumnTrait, Condition, EntityTrait, QueryFilter, QueryOrder, QuerySelect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use signoff_protocol::{Id, ModelChoice, ModelOwner, ToolSettings, Topic};

use crate::Account;
use crate::entities::setting;
use crate::keys::hash;
use crate::store::Writing;

pub(crate) const CHECKPOINT: &str = "exploration ";

impl Account {
    /// The person's own model and then the project's, each with its key.
    pub async fn models(&self) -> Result<Vec<(ModelOwner, ModelChoice, String)>> {
        let mut models = Vec::new();
        for (owner, user) in [(ModelOwner::Person, Some(self.user)), (ModelOwner::Project, None)] {
            if let Some((choice, sealed)) =
                self.setting::<Option<(ModelChoice, String)>>(user, "model").await?.flatten()
            {
                models.push((owner, choice, self.store.0.keys.unseal(&sealed)?));
            }
        }
        Ok(models)
    }

    pub async fn set_model(&self, owner: ModelOwner, model: Option<(ModelChoice, String)>) -> Result<()> {
        let sealed =
            model.map(|(choice, key)| self.store.0.keys.seal(&key).map(|sealed| (choice, sealed))).transpose()?;
        self.set_setting((owner == ModelOwner::Person).then_some(self.user), "model", &sealed).await
    }

    /// Something of the user's own that is kept encrypted, such as a connection to another application.
    pub async fn sealed<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let sealed: Option<String> = self.setting(Some(self.user), name).await?;
        sealed.map(|sealed| Ok(serde_json::from_str(&self.store.0.keys.unseal(&sealed)?)?)).transpose()
    }

    pub async fn set_sealed(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.set_setting(Some(self.user), name, &self.store.0.keys.seal(&serde_json::to_string(value)?)?).await
    }

    pub async fn delete_sealed(&self, name: &str) -> Result<()> {
        self.delete_setting(Some(self.user), name).await
    }

    pub async fn sealed_names(&self, prefix: &str) -> Result<Vec<String>> {
        self.setting_names(Some(self.user), prefix).await
    }

    /// In the order in which they were last written.
    pub(crate) async fn setting_names(&self, user: Option<Id>, prefix: &str) -> Result<Vec<String>> {
        let rows =
            setting::Entity::find().filter(self.settings_of(user)).filter(setting::Column::Name.starts_with(prefix));
        let names = rows.order_by_asc(setting::Column::Id).select_only().column(setting::Column::Name);
        Ok(names.into_tuple().all(self.store.database()).await?)
    }

    pub async fn tool_settings(&self) -> Result<ToolSettings> {
        Ok(self.setting(Some(self.user), "tools").await?.unwrap_or_default())
    }

    pub async fn set_tool_settings(&self, settings: ToolSettings) -> Result<()> {
        anyhow::ensure!((1..=500).contains(&settings.max_tool_calls), "Max tool calls must be from 1 to 500.");
        anyhow::ensure!(settings.max_tokens >= 1000, "The token budget must be at least 1,000.");
        self.set_setting(Some(self.user), "tools", &settings).await
    }

    /// The demo shop keeps its port, since saved tests point at it.
    pub async fn demo_port(&self) -> Result<Option<u16>> {
        self.setting(None, "demo_port").await
    }

    /// Gives the one that has been kept, which is `port` if none had.
    pub async fn keep_demo_port(&self, port: u16) -> Result<u16> {
        let writing = self.store.write().await?;
        if let Some(kept) = self.demo_port().await? {
            return Ok(kept);
        }
        self.write_setting(&writing, None, "demo_port", Some(&port)).await?;
        writing.commit().await.map(|()| port)
    }

    /// Where the exploration of this scope has got to, if it is unfinished.
    pub async fn checkpoint<T: DeserializeOwned>(&self, scope: &str) -> Result<Option<T>> {
        Ok(self.setting(None, &format!("{CHECKPOINT}{}", hash(scope))).await?.flatten())
    }

    pub async fn set_checkpoint(&self, scope: &str, progress: Option<&impl Serialize>) -> Result<()> {
        self.store_setting(None, &format!("{CHECKPOINT}{}", hash(scope)), &self.without_secrets(&progress)?).await
    }

    pub(crate) fn without_secrets(&self, value: &impl Serialize) -> Result<serde_json::Value> {
        let (mut stored, secrets) = (serde_json::to_value(value)?, self.redactor());
        signoff_protocol::edit_json_texts(&mut stored, &|text| secrets.redact_in_place(text));
        Ok(stored)
    }

    fn setting_named(&self, user: Option<Id>, name: &str) -> Condition {
        self.settings_of(user).add(setting::Column::Name.eq(name))
    }

    fn settings_of(&self, user: Option<Id>) -> Condition {
        let owner = user.map_or(setting::Column::UserId.is_null(), |user| setting::Column::UserId.eq(user));
        Condition::all().add(setting::Column::ProjectId.eq(self.project)).add(owner)
    }

    /// The project's settings whose names start with `prefix`, in the order of their names.
    pub(crate) async fn settings_under<T: DeserializeOwned>(&self, prefix: &str) -> Result<Vec<T>> {
        let rows = setting::Entity::find()
            .filter(setting::Column::ProjectId.eq(self.project))
            .filter(setting::Column::Name.starts_with(prefix));
        let rows = rows.order_by_asc(setting::Column::Name).all(self.store.database()).await?;
        rows.iter().map(|row| Ok(serde_json::from_str(&row.value)?)).collect()
    }

    pub(crate) async fn delete_setting(&self, user: Option<Id>, name: &str) -> Result<()> {
        let writing = self.store.write().await?;
        self.write_setting(&writing, user, name, None::<&()>).await?;
        writing.commit().await?;
        self.announce(Topic::Settings);
        Ok(())
    }

    pub(crate) async fn setting<T: DeserializeOwned>(&self, user: Option<Id>, name: &str) -> Result<Option<T>> {
        let row = setting::Entity::find().filter(self.setting_named(user, name)).one(self.store.database()).await?;
        Ok(row.map(|row| serde_json::from_str(&row.value)).transpose()?)
    }

    pub(crate) async fn set_setting(&self, user: Option<Id>, name: &str, value: &impl Serialize) -> Result<()> {
        self.store_setting(user, name, value).await.map(|()| self.announce(Topic::Settings))
    }

    async fn store_setting(&self, user: Option<Id>, name: &str, value: &impl Serialize) -> Result<()> {
        let writing = self.store.write().await?;
        self.write_setting(&writing, user, name, Some(value)).await?;
        writing.commit().await
    }

    pub(crate) async fn write_setting(
        &self,
        writing: &Writing,
        user: Option<Id>,
        name: &str,
        value: Option<&impl Serialize>,
    ) -> Result<()> {
        let value = value.map(serde_json::to_string).transpose()?;
        setting::Entity::delete_many().filter(self.setting_named(user, name)).exec(&writing.transaction).await?;
        if let Some(value) = value {
            let row = setting::ActiveModel {
                id: NotSet,
                project_id: Set(self.project),
                user_id: Set(user),
                name: Set(name.into()),
                value: Set(value),
            };
            row.insert(&writing.transaction).await?;
        }
        Ok(())
    }
}
