//! What exploring a site finds, and the fold of that into a report.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Discovery {
    /// It replaces what was known of the page with the same pattern.
    Page(MappedPage),
    Begun {
        journey: String,
        waiting: usize,
    },
    Ended {
        journey: String,
    },
    /// `place` is the test's path in a folder, or in a project the address of its page.
    Saved {
        title: String,
        page: String,
        place: String,
    },
    /// The saved test of this title has been taken back.
    Withdrawn(String),
    Skipped {
        title: String,
        reason: String,
    },
    Filed {
        title: String,
        page: String,
        place: String,
    },
    Created(String),
    Drafted(DraftTest),
    /// It has ended with journeys still to walk.
    Unfinished,
    /// The person has no use for the draft with this title.
    Dismissed(String),
}

/// All the pages that one template makes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct MappedPage {
    /// Its path, with `*` for what differs between its pages.
    pub pattern: String,
    pub name: String,
    /// The pattern of the page that led to it.
    pub from: Option<String>,
    pub needs_login: bool,
    /// Why it was not reached, if it was not.
    pub obstacle: Option<String>,
}

/// A test that has not been run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DraftTest {
    pub title: String,
    pub reason: String,
    /// It was not tried because only a person may allow it.
    pub needs_consent: bool,
    pub base_url: String,
    pub steps: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Exploration {
    pub pages: Vec<MappedPage>,
    pub under_way: Vec<String>,
    pub finished: usize,
    pub waiting: usize,
    pub is_unfinished: bool,
    /// Each with its title, its page's pattern and its place.
    pub tests: Vec<(String, String, String)>,
    pub bugs: Vec<(String, String, String)>,
    pub skips: Vec<(String, String)>,
    pub created: Vec<String>,
    pub drafts: Vec<DraftTest>,
}

impl Exploration {
    pub fn apply(&mut self, discovery: Discovery) {
        match discovery {
            Discovery::Page(page) => match self.pages.iter_mut().find(|known| known.pattern == page.pattern) {
                Some(known) if known.obstacle.is_some() => *known = page,
                Some(_) => {}
                None => self.pages.push(page),
            },
            Discovery::Begun { journey, waiting } => {
                self.under_way.push(journey);
                self.waiting = waiting;
            }
            Discovery::Ended { journey } => {
                self.under_way.iter().position(|own| *own == journey).map(|index| self.under_way.remove(index));
                self.finished += 1;
            }
            Discovery::Saved { title, page, place } => self.tests.push((title, page, place)),
            Discovery::Filed { title, page, place } => self.bugs.push((title, page, place)),
            Discovery::Skipped { title, reason } => self.skips.push((title, reason)),
            Discovery::Withdrawn(title) => self.tests.retain(|(saved, ..)| *saved != title),
            Discovery::Unfinished => self.is_unfinished = true,
            Discovery::Created(what) if self.created.contains(&what) => {}
            Discovery::Created(what) => self.created.push(what),
            Discovery::Drafted(draft) => self.drafts.push(draft),
            Discovery::Dismissed(title) => self.drafts.retain(|draft| draft.title != title),
        }
    }
}

impl Discovery {
    pub fn edit_texts(&mut self, change: &impl Fn(&mut String)) {
        let texts: Vec<&mut String> = match self {
            Self::Page(MappedPage { pattern, name, from, obstacle, .. }) => {
                [pattern, name].into_iter().chain(from).chain(obstacle).collect()
            }
            Self::Begun { journey: text, .. }
            | Self::Ended { journey: text }
            | Self::Created(text)
            | Self::Dismissed(text) => vec![text],
            Self::Saved { title, page: other, .. }
            | Self::Filed { title, page: other, .. }
            | Self::Skipped { title, reason: other } => vec![title, other],
            Self::Withdrawn(title) => vec![title],
            Self::Unfinished => Vec::new(),
            Self::Drafted(DraftTest { title, reason, steps, .. }) => [title, reason].into_iter().chain(steps).collect(),
        };
        texts.into_iter().for_each(change);
    }
}
