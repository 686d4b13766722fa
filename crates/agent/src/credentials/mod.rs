//! Moves passwords and keys out of what a person writes, before it is stored, titled or sent anywhere.

mod finder;

use anyhow::Result;
use serde_json::Value;
use signoff_project::{Secret, Secrets, is_common_word};
use signoff_protocol::{Event, Id, NoticeKind, input_as_text};
use signoff_store::Account;
use signoff_tools::origins_in;

pub(crate) struct Keeper<'a> {
    account: &'a Account,
    /// The sites that a secret is for, if its own text names none.
    origins: Vec<String>,
    kept: Vec<String>,
}

impl<'a> Keeper<'a> {
    pub fn new(account: &'a Account, origins: Vec<String>) -> Self {
        Self { account, origins, kept: Vec::new() }
    }

    /// `text` with references in place of its credentials, which are then in the vault.
    pub async fn hide(&mut self, text: &str) -> Result<String> {
        let origins = self.origins_for(text);
        let mut hidden = text.to_string();
        for (label, value) in finder::find(text) {
            let name = self.account.keep_secret(label, &value, &origins).await?;
            if is_common_word(&value) {
                hidden = hide_where_labelled(&hidden, &name, &value);
            }
            if !self.kept.contains(&name) {
                self.kept.push(name);
            }
        }
        let hidden = self.account.redactor().redact(&hidden);
        // A secret that was given before any site was named is for the first site that is.
        for secret in
            self.account.secret_list().iter().filter(|secret| secret.origins.is_empty() && !origins.is_empty())
        {
            if hidden.contains(&format!("secret.{}}}", secret.name)) {
                self.account.save_secret(&secret.name, None, &origins).await?;
            }
        }
        Ok(hidden)
    }

    /// The sites that a file names count for nothing, since the person may not have written it. Nor does a plain word
    /// after "password", which in a document is most often prose.
    pub async fn hide_in_a_file(&mut self, text: &str, prompt: &str) -> Result<String> {
        const MOST_SECRETS: usize = 50;
        let mut found = finder::find_in_a_file(text);
        found.retain(|(_, value)| {
            !is_common_word(value)
                && !value.chars().all(|c| c.is_lowercase() || c == ' ')
                && self.account.secrets().iter().all(|(_, known)| known.value != *value)
        });
        found.sort();
        found.dedup();
        anyhow::ensure!(
            found.len() <= MOST_SECRETS,
            "An attached file holds more than {MOST_SECRETS} passwords or keys. Take them out, and attach it again."
        );
        for (label, value) in found {
            let name = self.account.keep_secret(label, &value, &self.origins_for(prompt)).await?;
            self.kept.push(name);
        }
        Ok(self.account.redactor().redact(text))
    }

    fn origins_for(&self, text: &str) -> Vec<String> {
        Some(origins_in(text)).filter(|named| !named.is_empty()).unwrap_or_else(|| self.origins.clone())
    }

    /// For the `steps` input of a tool.
    pub async fn hide_in_steps(&mut self, steps: Option<&mut Value>) -> Result<()> {
        if let Some(steps) = steps.filter(|steps| !steps.is_null()) {
            let hidden = self.hide(&input_as_text(steps)).await?;
            *steps = if steps.is_array() { hidden.lines().collect() } else { hidden.into() };
        }
        Ok(())
    }

    /// The value may have been written earlier with no label.
    pub async fn erase_from(&self, conversation: Id) -> Result<()> {
        for name in self.kept.iter().filter(|name| self.account.redactor().get(name).is_some()) {
            self.account.erase(name, Some(conversation)).await?;
        }
        Ok(())
    }

    pub fn notice(&self) -> Option<Event> {
        let references: Vec<String> = self.kept.iter().map(|name| format!("{{{{secret.{name}}}}}")).collect();
        let text = format!("Kept out of the conversation and stored encrypted: {}.", references.join(", "));
        (!references.is_empty()).then(|| Event::notice(NoticeKind::Secret, text))
    }
}

/// Of the places where a common word stands, replaces those that make it a credential: not the user name, nor a path.
fn hide_where_labelled(text: &str, name: &str, value: &str) -> String {
    let count = |text: &str| finder::find(text).iter().filter(|(_, found)| found == value).count();
    let redactor = Secrets::from_iter([(name.to_string(), Secret { value: value.into(), origins: None })]);
    let mut hidden = text.to_string();
    // From the end, so that the places still to be tried do not move.
    for (at, _) in text.rmatch_indices(value).take(50) {
        let candidate = format!("{}{}{}", &hidden[..at], redactor.redact(value), &hidden[at + value.len()..]);
        if count(&candidate) < count(&hidden) {
            hidden = candidate;
        }
    }
    if count(&hidden) == 0 { hidden } else { redactor.redact(&hidden) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_common_word_is_hidden_only_where_it_is_the_password() {
        for (text, hidden) in [
            (
                "Open /admin/\nType admin into User\nType admin into Password\nExpect 'admin'",
                "Open /admin/\nType admin into User\nType {{secret.P}} into Password\nExpect 'admin'",
            ),
            (
                "log in as admin / admin and open the admin page",
                "log in as admin / {{secret.P}} and open the admin page",
            ),
        ] {
            assert_eq!(super::hide_where_labelled(text, "P", "admin"), hidden);
        }
    }
}
