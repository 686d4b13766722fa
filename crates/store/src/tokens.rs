//! The tokens with which programs act as a user. Only their hashes are kept.

use anyhow::{Result, ensure};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};
use signoff_protocol::{Id, TokenInfo};

use crate::entities::setting;
use crate::keys::hash;
use crate::{Account, Store, now, random_token};

pub(crate) const TOKEN: &str = "token:";

impl Store {
    /// Whose the token is, and what they called it.
    pub async fn holder_of(&self, token: &str) -> Result<Option<(Account, String)>> {
        let named = setting::Column::Name.eq(format!("{TOKEN}{}", hash(token)));
        let row = setting::Entity::find().filter(named).one(self.database()).await?;
        let Some((user, row)) = row.and_then(|row| Some((row.user_id?, row))) else { return Ok(None) };
        let (account, name) =
            (self.account(user, row.project_id).await?, serde_json::from_str::<TokenInfo>(&row.value)?.name);
        Ok(account.role.map(|_| (account, name)))
    }
}

impl Account {
    async fn token_settings(&self) -> Result<Vec<(String, TokenInfo)>> {
        let mut tokens = Vec::new();
        for key in self.setting_names(Some(self.user), TOKEN).await? {
            tokens.extend(self.setting(Some(self.user), &key).await?.map(|info| (key, info)));
        }
        Ok(tokens)
    }

    pub async fn tokens(&self) -> Result<Vec<TokenInfo>> {
        Ok(self.token_settings().await?.into_iter().map(|(_, info)| info).collect())
    }

    pub async fn create_token(&self, name: &str) -> Result<String> {
        let name = name.trim();
        ensure!((1..=60).contains(&name.chars().count()), "A token's name has from 1 to 60 characters.");
        ensure!(
            self.tokens().await?.iter().all(|known| known.name != name),
            "There is a token called \"{name}\" already."
        );
        let token = format!("signoff_{}", random_token());
        let info = TokenInfo { name: name.into(), created_at: now() };
        self.set_setting(Some(self.user), &format!("{TOKEN}{}", hash(&token)), &info).await.map(|()| token)
    }

    pub async fn revoke_token(&self, name: &str) -> Result<()> {
        for (key, _) in self.token_settings().await?.into_iter().filter(|(_, info)| info.name == name) {
            self.delete_setting(Some(self.user), &key).await?;
        }
        self.store.announce(crate::Change::Access { user: self.user });
        Ok(())
    }

    /// The conversation in which a program's calls are kept. It is made anew if it has been deleted.
    pub async fn conversation_of(&self, client: &str) -> Result<Id> {
        let (key, title) = (format!("client:{client}"), format!("MCP: {client}"));
        if let Some(id) = self.setting(Some(self.user), &key).await?
            && self.conversation_row(id).await.is_ok()
        {
            return Ok(id);
        }
        let id = self.create_conversation(&title, &[]).await?;
        self.set_setting(Some(self.user), &key, &id).await.map(|()| id)
    }
}
