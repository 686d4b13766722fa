//! A project's environments, and the logins that people have kept.

use anyhow::{Context, Result, ensure};
use signoff_gate::Permit;
use signoff_project::{checked_environment, origin_of};
use signoff_protocol::Environment;

use crate::undo::Reversal;
use crate::{Account, Draft};

const ENVIRONMENT: &str = "environment:";
const LOGIN: &str = "login:";
/// A header or a variable whose name has one of these holds a credential.
const SECRET_WORDS: [&str; 9] = ["auth", "token", "secret", "key", "cookie", "password", "passwd", "bypass", "session"];

fn key(kind: &str, name: &str) -> String {
    format!("{kind}{}", name.trim().to_lowercase())
}

/// Each credential that is written out: a name for it, where it starts, and the text that it ends.
fn credentials_in(
    Environment { variables, headers, basic_login, inbox_login, .. }: &mut Environment,
) -> Vec<(String, usize, &mut String)> {
    let named = variables.iter_mut().chain(headers).filter(|(name, _)| {
        name.to_lowercase()
            .split(['-', '_', '.'])
            .any(|word| word == "authorization" || SECRET_WORDS.iter().any(|secret| word.ends_with(secret)))
    });
    let mut credentials: Vec<(String, usize, &mut String)> =
        named.map(|(name, value)| (name.clone(), 0, value)).collect();
    for (name, login) in [("BASIC_PASSWORD", basic_login), ("INBOX_PASSWORD", inbox_login)] {
        credentials.extend(login.find(':').map(|colon| (name.into(), colon + 1, login)));
    }
    credentials.retain(|(_, start, text)| !text[*start..].trim().is_empty() && !text[*start..].contains("{{"));
    credentials
}

fn secret_name_for(label: &str) -> String {
    Some(label.replace(|c: char| !c.is_ascii_alphanumeric(), "_"))
        .filter(|name| signoff_project::is_secret_name(name))
        .unwrap_or("SECRET".into())
}

/// For an import: puts a reference in place of each credential that is written out, and returns the secrets to set.
pub fn without_credentials(environment: &mut Environment) -> Vec<String> {
    let replace = |(label, start, text): (String, usize, &mut String)| {
        let name = secret_name_for(&label).to_uppercase();
        text.replace_range(start.., &format!("{{{{secret.{name}}}}}"));
        name
    };
    credentials_in(environment).into_iter().map(replace).collect()
}

impl Draft {
    pub async fn put_environment(&mut self, environment: &Environment, _: &Permit) -> Result<()> {
        let before = self.account.setting(None, &key(ENVIRONMENT, &environment.name)).await?;
        self.reversals.push(Reversal::RestoreEnvironment { name: environment.name.clone(), before });
        self.set_environment(&environment.name, Some(environment)).await
    }

    pub(crate) async fn set_environment(&self, name: &str, environment: Option<&Environment>) -> Result<()> {
        self.account.write_setting(&self.writing, None, &key(ENVIRONMENT, name), environment).await
    }
}

impl Account {
    pub async fn environments(&self) -> Result<Vec<Environment>> {
        self.settings_under(ENVIRONMENT).await
    }

    pub async fn environment(&self, name: &str) -> Result<Environment> {
        let found = self.setting(None, &key(ENVIRONMENT, name)).await?;
        found.with_context(|| format!("There is no environment called \"{name}\". Settings has the list."))
    }

    /// A credential that is written out goes to the vault, and its reference is stored.
    pub async fn save_environment(&self, environment: Environment, replacing: Option<&str>) -> Result<()> {
        let mut environment = checked_environment(environment).map_err(|error| anyhow::anyhow!("{error}."))?;
        let (new, old) = (key(ENVIRONMENT, &environment.name), replacing.map(|name| key(ENVIRONMENT, name)));
        ensure!(
            Some(&new) == old.as_ref() || self.setting::<Environment>(None, &new).await?.is_none(),
            "There is an environment called \"{}\" already.",
            environment.name
        );
        let site = origin_of(&environment.base_url).context("An environment needs a base URL.")?;
        for (name, start, text) in credentials_in(&mut environment) {
            let name = self.keep_secret(&secret_name_for(&name), &text[start..], std::slice::from_ref(&site)).await?;
            text.replace_range(start.., &format!("{{{{secret.{name}}}}}"));
        }
        self.set_setting(None, &new, &environment).await?;
        match old.filter(|old| *old != new) {
            Some(old) => self.delete_setting(None, &old).await,
            None => Ok(()),
        }
    }

    pub async fn delete_environment(&self, name: &str) -> Result<()> {
        self.delete_setting(None, &key(ENVIRONMENT, name)).await
    }

    /// Each role, with its site.
    pub async fn kept_logins(&self) -> Result<Vec<(String, String)>> {
        let stored: Vec<(String, String, String)> = self.settings_under(LOGIN).await?;
        Ok(stored.into_iter().map(|(role, site, _)| (role, site)).collect())
    }

    pub async fn keep_login(&self, role: &str, site: &str, login: &str) -> Result<()> {
        ensure!((1..=60).contains(&role.chars().count()), "A role's name has from 1 to 60 characters.");
        self.set_setting(None, &key(LOGIN, role), &(role, site, self.store.0.keys.seal(login)?)).await
    }

    pub(crate) async fn unsealed_login(&self, role: &str) -> Result<Option<String>> {
        let stored: Option<(String, String, String)> = self.setting(None, &key(LOGIN, role)).await?;
        stored.map(|(.., sealed)| self.store.0.keys.unseal(&sealed)).transpose()
    }

    pub async fn delete_login(&self, role: &str) -> Result<()> {
        self.delete_setting(None, &key(LOGIN, role)).await
    }
}
