//! What an exploration may do, and where its findings go.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::Result;
use async_trait::async_trait;
use signoff_protocol::{Bug, Discovery, TestContent, TestObject};
use url::Url;

use crate::Progress;

#[derive(Debug, Clone)]
pub struct Scope {
    pub start: Url,
    /// The start's own origin, and those on which its people log in.
    pub origins: Vec<String>,
    pub accounts: Vec<Account>,
    pub budget: Duration,
    /// Words that narrow it. Empty for the whole site.
    pub focus: String,
    /// Payment details may be entered.
    pub is_test_shop: bool,
    /// Those of other sites' tests, which `Run the test` could not tell from this one's.
    pub taken_titles: Vec<String>,
}

impl Scope {
    /// In seconds.
    pub const BUDGETS: RangeInclusive<u64> = 5..=14_400;

    /// The same for two explorations of which one can go on from the other.
    pub fn key(&self) -> String {
        format!("{} {:?} {:?} {}", self.start, self.accounts, self.focus_words(), self.is_test_shop)
    }

    pub fn focus_words(&self) -> Vec<String> {
        crate::words_of_a_focus(&self.focus)
    }
}

#[derive(Debug, Clone)]
pub struct Account {
    pub user: String,
    /// The name of the secret that holds its password.
    pub secret: String,
}

impl std::str::FromStr for Account {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text
            .rsplit_once(':')
            .map(|(user, secret)| (user.trim(), secret.trim().trim_start_matches("{{secret.").trim_end_matches("}}")));
        let parts = parts.filter(|(user, secret)| !user.is_empty() && signoff_project::is_secret_name(secret));
        let (user, secret) = parts.ok_or(
            "an account is USER:SECRET_NAME, where the secret holds the password, as in ada@example.com:PASSWORD",
        )?;
        Ok(Self { user: user.into(), secret: secret.to_uppercase() })
    }
}

#[async_trait]
pub trait Host: Send + Sync {
    async fn tell(&self, discovery: Discovery) -> Result<()>;

    /// Saves a test, with the bug that it shows if it shows one, and returns its place.
    async fn save(&self, test: TestContent, objects: Vec<TestObject>, bug: Option<Bug>) -> Result<String>;

    /// Takes back a test that this exploration has saved.
    async fn withdraw(&self, place: &str) -> Result<()>;

    /// Returns what a result calls the picture.
    async fn keep_picture(&self, jpeg: Vec<u8>) -> Result<String>;

    /// From this, [`crate::explore`] can go on.
    async fn checkpoint(&self, progress: &Progress) -> Result<()>;

    fn has_a_model(&self) -> bool;

    /// The model's answer. It is asked only if there is one.
    async fn consult(&self, instructions: &str, question: &str) -> Result<String>;
}
