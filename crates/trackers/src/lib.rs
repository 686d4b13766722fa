//! Issue trackers, through their own web APIs, and webhooks.

mod azure;
mod http;
mod jira;
mod webhook;

use anyhow::{Context, Result, ensure};
pub use http::Unanswered;
use signoff_protocol::{Priority, TrackerInfo, TrackerKind};
pub use webhook::post_webhook;

/// How many tickets a search gives at a time.
const PAGE: usize = 50;

pub struct Tracker {
    pub info: TrackerInfo,
    token: String,
    client: reqwest::Client,
    /// The id of Jira's field for sprints, which differs between sites.
    sprint_field: tokio::sync::OnceCell<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Ticket {
    pub key: String,
    pub title: String,
    pub description: String,
    pub status: String,
    pub priority: String,
    pub sprint: String,
    pub release: String,
    pub url: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Wanted {
    #[default]
    Any,
    OpenBugs,
    Requirements,
}

/// An empty text is no condition.
#[derive(Default)]
pub struct Search {
    pub wanted: Wanted,
    pub words: String,
    pub sprint: String,
    pub release: String,
}

/// A heading, and plain text.
pub type Section = (String, String);

/// Calls the method of that name in the module for this tracker.
macro_rules! by_kind {
    ($tracker:ident.$method:ident($($argument:expr),*)) => {
        match $tracker.info.kind {
            TrackerKind::AzureDevOps => azure::$method($tracker, $($argument),*).await,
            TrackerKind::JiraCloud | TrackerKind::JiraDataCenter => jira::$method($tracker, $($argument),*).await,
        }
    };
}

impl Tracker {
    pub fn new(mut info: TrackerInfo, token: String) -> Result<Self> {
        let url = url::Url::parse(info.url.trim())
            .ok()
            .filter(|url| url.scheme().starts_with("http") && url.username().is_empty());
        info.url = url
            .context("Give the tracker's full address, such as https://example.atlassian.net.")?
            .as_str()
            .trim_end_matches('/')
            .into();
        (info.project, info.email) = (info.project.trim().into(), info.email.trim().into());
        ensure!(!info.project.is_empty() && !token.trim().is_empty(), "Give the project and a token.");
        ensure!(
            info.kind != TrackerKind::JiraCloud || !info.email.is_empty(),
            "Jira Cloud needs the email address that the token belongs to."
        );
        Ok(Self {
            client: http::client(info.timeout_seconds)?,
            token: token.trim().into(),
            info,
            sprint_field: Default::default(),
        })
    }

    /// A ticket's key, from that or from its address.
    pub fn key_in(&self, text: &str) -> Result<String> {
        let last = text
            .trim()
            .split('?')
            .next()
            .unwrap_or_default()
            .trim_end_matches('/')
            .rsplit(['/', '#'])
            .next()
            .unwrap_or_default();
        let is_a_number = |text: &str| text.parse::<u32>().is_ok() && !text.starts_with('+');
        let (is_one, example) = match self.info.kind {
            TrackerKind::AzureDevOps => (is_a_number(last), "12".into()),
            _ => (
                last.split_once('-').is_some_and(|(project, number)| {
                    project.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && is_a_number(number)
                }),
                format!("{}-12", self.info.project),
            ),
        };
        ensure!(is_one, "\"{text}\" is not a ticket's key, such as {example}.");
        Ok(last.to_uppercase())
    }

    pub fn url_of(&self, key: &str) -> String {
        let parts = match self.info.kind {
            TrackerKind::AzureDevOps => vec![&*self.info.project, "_workitems", "edit", key],
            _ => vec!["browse", key],
        };
        self.address(&parts).map(String::from).unwrap_or_default()
    }

    /// Fails unless the token works and the project is there.
    pub async fn check(&self) -> Result<()> {
        self.search(&Search::default(), None).await.map(drop)
    }

    /// The newest first, and what to pass as `after` for more.
    pub async fn search(&self, search: &Search, after: Option<&str>) -> Result<(Vec<Ticket>, Option<String>)> {
        by_kind!(self.search(search, after))
    }

    /// Refuses more than `most`, so that nobody takes a part for the whole.
    pub async fn all(&self, search: &Search, most: usize) -> Result<Vec<Ticket>> {
        let (mut all, mut after) = self.search(search, None).await?;
        while let Some(cursor) = after {
            ensure!(all.len() < most, "More than {most} tickets match, which is the limit. Narrow it down.");
            let (more, next) = self.search(search, Some(&cursor)).await?;
            after = next.filter(|next| *next != cursor);
            all.extend(more);
        }
        Ok(all)
    }

    /// With its latest comments.
    pub async fn read(&self, key: &str) -> Result<(Ticket, Vec<String>)> {
        by_kind!(self.read(&self.key_in(key)?))
    }

    /// Returns its key.
    pub async fn create_bug(&self, title: &str, sections: &[Section]) -> Result<String> {
        by_kind!(self.create_bug(title, sections))
    }

    pub async fn attach(&self, key: &str, name: &str, bytes: &[u8]) -> Result<()> {
        by_kind!(self.attach(&self.key_in(key)?, name, bytes))
    }

    pub async fn comment(&self, key: &str, text: &str) -> Result<()> {
        by_kind!(self.comment(&self.key_in(key)?, text))
    }

    pub async fn set_priority(&self, key: &str, priority: Priority) -> Result<()> {
        by_kind!(self.set_priority(&self.key_in(key)?, priority))
    }

    /// What the tracker calls it.
    pub fn priority_name(&self, priority: Priority) -> &'static str {
        let names = if self.info.kind == TrackerKind::AzureDevOps {
            ["4", "3", "2", "1"]
        } else {
            ["Low", "Medium", "High", "Highest"]
        };
        names[priority as usize]
    }
}

fn text_at(value: &serde_json::Value) -> String {
    signoff_protocol::input_as_text(value)
}
