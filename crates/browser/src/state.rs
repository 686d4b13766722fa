//! What is known of a session, kept up to date by the browser's events.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use parking_lot::{Mutex, MutexGuard};
use serde_json::Value;
use tokio::sync::watch;
use tokio::time::Instant;

use crate::network::Network;
use crate::traffic::Traffic;
use crate::{Element, Error, Profile, Result};

pub(crate) struct Shared {
    state: Mutex<State>,
    changes: watch::Sender<()>,
}

pub(crate) struct State {
    /// The current tab is the last.
    pub tabs: Vec<Tab>,
    /// In the order in which they appeared.
    pub frames: Vec<Frame>,
    /// The tab that each CDP session belongs to. A cross-site frame has a session of its own.
    pub tab_of_session: HashMap<String, String>,
    /// When a page last asked for a tab that has not appeared yet.
    pub tab_expected: Option<Instant>,
    pub network: Network,
    pub traffic: Traffic,
    pub profile: Profile,
    /// The requests that have been given the profile's basic login.
    pub challenged: HashSet<String>,
    /// It has had a second tab, a cross-site frame, a service worker or a download.
    pub has_branched_out: bool,
    pub holds_writes: bool,
    pub alterations: Vec<crate::alteration::Alteration>,
    /// Their CDP sessions.
    pub shared_workers: HashSet<String>,
    /// What screenshots must not show.
    pub secrets: Vec<String>,
    pub viewport: (u32, u32),
    pub open_dialog: Option<(String, Dialog)>,
    pub since_action: SinceAction,
    pub downloads: Vec<Download>,
    pub downloads_folder: PathBuf,
    /// Uncaught exceptions, and errors on the console.
    pub page_errors: Vec<String>,
    /// The elements that outlines have shown, by their number.
    pub refs: Vec<Element>,
    pub screen: Option<watch::Sender<String>>,
    pub is_watched: bool,
    pub browser_closed: bool,
}

#[derive(Default)]
pub(crate) struct SinceAction {
    pub flashes: Vec<Flash>,
    pub dialogs: Vec<Dialog>,
    pub click_landed: Option<bool>,
    /// The CDP session and the node of the file field whose chooser opened.
    pub file_chooser: Option<(String, Value)>,
    pub drag: Option<Value>,
}

pub(crate) struct Tab {
    /// Also the id of its main frame.
    pub id: String,
    pub session: String,
    pub opener: Option<String>,
    pub crashed: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Frame {
    pub id: String,
    pub tab: String,
    pub parent: Option<String>,
    pub url: String,
    /// The address that could not be loaded, while the browser shows its error page.
    pub unreachable: Option<String>,
    /// How many documents it has shown.
    pub documents: u32,
    pub world: Option<World>,
    pub navigation_requested: Option<Instant>,
    pub loading: bool,
    /// Set once the document that is loading can be read.
    pub parsed: bool,
    /// Set once loading has been waited for in vain.
    pub load_given_up: bool,
}

/// The isolated world in which the page scripts run, for one document.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct World {
    pub session: String,
    pub id: i64,
    /// Unlike `id`, this is never used again by another process.
    pub unique_id: String,
}

#[derive(Debug, Clone)]
pub struct Dialog {
    pub text: String,
    /// An alert needs no answer, and is closed at once.
    pub is_alert: bool,
    pub(crate) suggested_answer: String,
}

/// The lines that came and went between two frames of the page.
#[derive(Debug, Clone)]
pub struct Flash {
    pub added: String,
    pub removed: String,
    pub is_new_page: bool,
}

#[derive(Debug, Clone)]
pub struct Download {
    pub name: String,
    pub path: PathBuf,
    pub complete: bool,
}

impl Shared {
    pub fn new(downloads_folder: PathBuf, profile: Profile) -> Self {
        Self { state: Mutex::new(State::new(downloads_folder, profile)), changes: watch::Sender::new(()) }
    }

    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    pub fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock());
        self.changes.send_replace(());
    }

    pub fn changes(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }

    /// Waits until `look` finds something, or gives up at the deadline.
    pub async fn until<T>(&self, deadline: Instant, mut look: impl FnMut(&mut State) -> Option<T>) -> Option<T> {
        let mut changes = self.changes();
        loop {
            if let Some(found) = look(&mut self.lock()) {
                return Some(found);
            }
            tokio::time::timeout_at(deadline, changes.changed()).await.ok()?.ok()?;
        }
    }
}

impl State {
    fn new(downloads_folder: PathBuf, profile: Profile) -> Self {
        Self {
            tabs: Vec::new(),
            frames: Vec::new(),
            tab_of_session: HashMap::new(),
            tab_expected: None,
            network: Network::default(),
            traffic: Traffic::new(),
            viewport: profile.viewport,
            profile,
            challenged: HashSet::new(),
            has_branched_out: false,
            holds_writes: false,
            alterations: Vec::new(),
            shared_workers: HashSet::new(),
            secrets: Vec::new(),
            open_dialog: None,
            since_action: SinceAction::default(),
            downloads: Vec::new(),
            downloads_folder,
            page_errors: Vec::new(),
            refs: Vec::new(),
            screen: None,
            is_watched: false,
            browser_closed: false,
        }
    }

    /// Forgets all but the blank tab.
    pub fn start_afresh(&mut self) {
        let used = std::mem::replace(self, Self::new(self.downloads_folder.clone(), self.profile.clone()));
        (self.tabs, self.frames, self.tab_of_session, self.browser_closed) =
            (used.tabs, used.frames, used.tab_of_session, used.browser_closed);
    }

    pub fn tab(&self) -> Result<&Tab> {
        match self.tabs.last() {
            _ if self.browser_closed => Err(Error::Closed),
            Some(tab) if tab.crashed => Err(Error::Failed("the tab has crashed".into())),
            Some(tab) => Ok(tab),
            None => Err(Error::Failed("no tab is open. Start with an Open step".into())),
        }
    }

    pub fn frame(&self, id: &str) -> Option<&Frame> {
        self.frames.iter().find(|frame| frame.id == id)
    }

    pub fn frame_mut(&mut self, id: &str) -> Option<&mut Frame> {
        self.frames.iter_mut().find(|frame| frame.id == id)
    }

    pub fn main_frame(&self) -> Result<&Frame> {
        self.frame(&self.tab()?.id).ok_or(Error::PageChanged)
    }

    /// What keeps a command to the page from being answered, if anything does.
    pub fn obstacle(&self) -> Option<Error> {
        let dialog = self.open_dialog.as_ref().map(|(_, dialog)| Error::DialogOpen(dialog.text.clone()));
        let has_crashed = self.browser_closed || self.tabs.last().is_some_and(|tab| tab.crashed);
        dialog.or_else(|| self.tab().err().filter(|_| has_crashed))
    }

    pub fn bring_to_front(&mut self, tab: &str) {
        if let Some(index) = self.tabs.iter().position(|candidate| candidate.id == tab) {
            self.tabs[index..].rotate_left(1);
        }
    }

    /// Removes the frames below `id`, and with `itself` that frame too.
    pub fn remove_frames(&mut self, id: &str, itself: bool) {
        let children: Vec<String> = self
            .frames
            .iter()
            .filter(|frame| frame.parent.as_deref() == Some(id))
            .map(|frame| frame.id.clone())
            .collect();
        children.iter().for_each(|child| self.remove_frames(child, true));
        if itself {
            self.frames.retain(|frame| frame.id != id);
            self.network.forget_frame(id, None);
        }
    }
}
