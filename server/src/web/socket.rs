//! A tab's WebSocket: the conversation that it watches, the live browser, and questions about grants.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::extract::ws::{Message, WebSocket};
use axum::extract::{State, WebSocketUpgrade};
use axum::http::HeaderMap;
use axum::response::Response;
use signoff_agent::Conversation;
use signoff_protocol::{Entry, Event, FromTab, Role, Seq, ToTab, Topic};
use signoff_store::Change;
use tokio::sync::watch;
use tokio::time::Instant;

use super::Server;

const HELLO_TIMEOUT: Duration = Duration::from_secs(10);
/// The largest is text that is pasted into the live browser.
const LARGEST_MESSAGE: usize = 1 << 17;
/// The live view is for watching, and must not slow down what it shows.
const SCREEN_INTERVAL: Duration = Duration::from_millis(70);
/// A tab draws an answer anew for each piece of it.
const TEXT_INTERVAL: Duration = Duration::from_millis(12);
/// Proxies close a socket that is silent for a minute.
const PING_INTERVAL: Duration = Duration::from_secs(25);

pub async fn open(State(server): State<Arc<Server>>, headers: HeaderMap, upgrade: WebSocketUpgrade) -> Response {
    upgrade.max_message_size(LARGEST_MESSAGE).read_buffer_size(4096).on_upgrade(async move |socket| {
        if let Err(error) = serve(&server, &headers, Tab(socket)).await {
            tracing::debug!("a tab's socket ended: {error:#}");
        }
    })
}

struct Tab(WebSocket);

impl Tab {
    async fn send(&mut self, message: &ToTab) -> Result<()> {
        Ok(self.0.send(Message::text(serde_json::to_string(message)?)).await?)
    }

    async fn receive(&mut self) -> Result<FromTab> {
        loop {
            if let Message::Text(text) = self.0.recv().await.context("closed")?? {
                return Ok(serde_json::from_str(&text)?);
            }
        }
    }
}

async fn serve(server: &Server, headers: &HeaderMap, mut tab: Tab) -> Result<()> {
    let FromTab::Hello { token, browser } = tokio::time::timeout(HELLO_TIMEOUT, tab.receive()).await?? else {
        return tab.send(&ToTab::SignedOut).await;
    };
    let mut changes = server.store.changes();
    let Some(mut account) = server.account_for(headers, &token).await? else {
        return tab.send(&ToTab::SignedOut).await;
    };
    let mut questions = server.tabs.join(account.user, browser);
    let mut unanswered = HashMap::new();
    let mut watched: Option<Watched> = None;
    let mut pings = tokio::time::interval(PING_INTERVAL);
    tab.send(&ToTab::Welcome).await?;
    loop {
        tokio::select! {
            message = tab.receive() => match message? {
                FromTab::Watch { conversation, after } => {
                    watched = server.agent.conversation(&account, conversation).await.ok().map(|found| Watched::new(found, after));
                    if watched.is_none() {
                        tab.send(&ToTab::NoSuchConversation(conversation)).await?;
                    }
                }
                FromTab::GrantAnswer { question, grant } => {
                    // An answer that comes too late finds nobody waiting, and the card stands.
                    unanswered.remove(&question).and_then(|answer: tokio::sync::oneshot::Sender<_>| answer.send(grant).ok());
                }
                FromTab::Gesture(gesture) => {
                    watched.iter().filter(|_| account.role >= Some(Role::Tester)).for_each(|watched| watched.conversation.bench.gesture(gesture.clone()));
                }
                FromTab::Unwatch | FromTab::Hello { .. } => watched = None,
            },
            Some((question, answer)) = questions.recv() => {
                unanswered.retain(|_, answer| !answer.is_closed());
                unanswered.insert(question.question, answer);
                tab.send(&ToTab::GrantQuestion(question)).await?;
            }
            change = changes.recv() => match change.unwrap_or(Change::Anything) {
                Change::Topic { project, user, topic } if project == account.project && user.is_none_or(|user| user == account.user) => {
                    tab.send(&ToTab::Changed(topic)).await?;
                }
                change if change == Change::Anything || change == (Change::Access { user: account.user }) => {
                    let Some(now) = server.account_for(headers, &token).await? else { return tab.send(&ToTab::SignedOut).await };
                    // The tab connects again by itself.
                    ensure!(now.project == account.project && server.other_home_of(now.user).await?.is_none(), "they have moved");
                    account = now;
                    for topic in Topic::ALL {
                        tab.send(&ToTab::Changed(topic)).await?;
                    }
                }
                _ => {}
            },
            Some(news) = async { watched.as_mut()?.next(server).await } => tab.send(&news).await?,
            _ = pings.tick() => {
                ensure!(server.other_home_of(account.user).await?.is_none(), "they have moved");
                tab.0.send(Message::Ping(Default::default())).await?;
            }
        }
    }
}

struct Watched {
    conversation: Arc<Conversation>,
    sent: Seq,
    /// The text that the tab has been sent beyond that entry.
    ahead: String,
    next_text: Instant,
    growth: watch::Receiver<Seq>,
    screen: watch::Receiver<String>,
    next_screen: Instant,
}

impl Watched {
    fn new(conversation: Arc<Conversation>, after: Seq) -> Self {
        let (mut growth, mut screen) = (conversation.bench.log.growth(), conversation.bench.screen.subscribe());
        growth.mark_changed();
        screen.mark_changed();
        Self {
            conversation,
            sent: after,
            ahead: String::new(),
            next_text: Instant::now(),
            growth,
            screen,
            next_screen: Instant::now(),
        }
    }

    /// It reads from the log rather than from a queue, so a slow tab falls behind but never misses anything.
    async fn next(&mut self, server: &Server) -> Option<ToTab> {
        let (bench, conversation) = (&self.conversation.bench, self.conversation.id);
        let screen_changed = async {
            tokio::time::sleep_until(self.next_screen).await;
            self.screen.changed().await
        };
        let grown = async {
            if self.next_text > Instant::now() {
                tokio::time::sleep_until(self.next_text).await;
            }
            self.growth.changed().await
        };
        tokio::select! {
            biased;
            grown = grown => {
                grown.ok()?;
                let secrets = bench.account.redactor();
                let (from_start, mut entries, ahead) = bench.log.entries_and_unstored(|all, unstored| {
                    let unstored = secrets.redact(unstored);
                    let news = news_in(all, &unstored, self.sent, &self.ahead);
                    let news = news.map_or_else(|| (true, all.to_vec(), unstored.clone()), |(entries, ahead)| (false, entries, ahead));
                    (self.sent, self.ahead) = (all.last().map_or(0, |last| last.seq), unstored);
                    news
                });
                self.next_text = Instant::now() + if ahead.is_empty() { Duration::ZERO } else { TEXT_INTERVAL };
                entries.iter_mut().for_each(|entry| for_the_screen(entry, server));
                Some(ToTab::Entries { conversation, entries, from_start, ahead })
            }
            changed = screen_changed => {
                changed.ok()?;
                self.next_screen = Instant::now() + SCREEN_INTERVAL;
                Some(ToTab::Screen { conversation, jpeg: self.screen.borrow_and_update().clone(), address: bench.address() })
            }
        }
    }
}

/// The entries after `sent` and the unstored text, less the text that is `shown`. `None` if the tab must start again.
fn news_in(all: &[Entry], unstored: &str, sent: Seq, mut shown: &str) -> Option<(Vec<Entry>, String)> {
    if sent == 0 || all.last()?.seq < sent {
        return None;
    }
    let mut entries = all[all.partition_point(|entry| entry.seq <= sent)..].to_vec();
    for entry in &mut entries {
        match &mut entry.event {
            Event::Revised | Event::Cleared => return None,
            Event::Text(text) => match shown.strip_prefix(text.as_str()) {
                Some(rest) => (shown, *text) = (rest, String::new()),
                None => *text = text.strip_prefix(std::mem::take(&mut shown))?.into(),
            },
            _ if !shown.is_empty() => return None,
            _ => {}
        }
    }
    Some((entries, unstored.strip_prefix(shown)?.into()))
}

/// Leaves out what only a model reads, and gives pictures an address.
fn for_the_screen(entry: &mut Entry, server: &Server) {
    match &mut entry.event {
        Event::Replied { native } => *native = None,
        Event::Finished { outcome, .. } => outcome.detail = None,
        Event::Prompt { attachments, .. } => attachments.iter_mut().for_each(|one| one.text.clear()),
        Event::Compacted { summary, .. } => summary.clear(),
        _ => {}
    }
    entry.event.files_mut().into_iter().for_each(|name| *name = server.store.signed_address(name));
}
