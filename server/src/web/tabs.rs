//! The open tabs, to which questions about standing grants are put.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use parking_lot::Mutex;
use signoff_protocol::{Grant, GrantQuestion, Id};
use signoff_tools::GrantAsker;
use tokio::sync::{mpsc, oneshot};

/// A tab that the browser has put to sleep counts as away.
const ANSWER_TIMEOUT: Duration = Duration::from_millis(1500);

pub type Question = (GrantQuestion, oneshot::Sender<Option<Grant>>);

type Tab = mpsc::UnboundedSender<Question>;

#[derive(Default)]
pub struct Tabs {
    by_browser: Mutex<HashMap<(Id, String), Vec<Tab>>>,
    last_question: AtomicU64,
}

impl Tabs {
    pub fn count(&self) -> usize {
        self.by_browser.lock().values().flatten().filter(|tab| !tab.is_closed()).count()
    }

    /// The tab counts as open until the receiver is dropped.
    pub fn join(&self, user: Id, browser: String) -> mpsc::UnboundedReceiver<Question> {
        let (sender, receiver) = mpsc::unbounded_channel();
        let mut by_browser = self.by_browser.lock();
        by_browser.entry((user, browser)).or_default().push(sender);
        by_browser.retain(|_, tabs| {
            tabs.retain(|tab| !tab.is_closed());
            !tabs.is_empty()
        });
        receiver
    }
}

#[async_trait]
impl GrantAsker for Tabs {
    async fn ask(&self, user: Id, browser: &str, question: GrantQuestion) -> Option<Grant> {
        let question = GrantQuestion { question: self.last_question.fetch_add(1, Ordering::Relaxed), ..question };
        let tabs = self.by_browser.lock().get(&(user, browser.into())).filter(|_| !browser.is_empty())?.clone();
        let ask = |tab: &Tab| {
            let (answer, answered) = oneshot::channel();
            tab.send((question.clone(), answer)).ok().map(|()| answered)
        };
        let answers: FuturesUnordered<_> = tabs.iter().filter_map(ask).collect();
        let mut grants = answers.filter_map(|answer| std::future::ready(answer.ok().flatten()));
        tokio::time::timeout(ANSWER_TIMEOUT, grants.next()).await.ok().flatten()
    }
}
