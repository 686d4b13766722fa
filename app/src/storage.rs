//! What this browser remembers. Storage may be switched off, full or corrupt; then nothing is remembered.

use std::cell::{Cell, RefCell};

use gloo_storage::{LocalStorage, SessionStorage, Storage};
use leptos::prelude::window;
use serde::Serialize;
use serde::de::DeserializeOwned;
use signoff_protocol::Id;

#[derive(Clone, Copy)]
pub enum Shelf {
    /// Local storage: every tab of this browser, for good.
    Browser,
    /// Session storage: this tab, through reloads, until it is closed.
    Tab,
}

impl Shelf {
    /// gloo-storage throws where storage is switched off.
    fn is_available(self) -> bool {
        matches!(
            match self {
                Self::Browser => window().local_storage(),
                Self::Tab => window().session_storage(),
            },
            Ok(Some(_))
        )
    }

    pub fn get<T: DeserializeOwned>(self, key: &str) -> Option<T> {
        self.is_available().then(|| match self {
            Self::Browser => LocalStorage::get(key).ok(),
            Self::Tab => SessionStorage::get(key).ok(),
        })?
    }

    /// False if it could not be stored.
    #[must_use]
    pub fn set(self, key: &str, value: &impl Serialize) -> bool {
        self.is_available()
            && match self {
                Self::Browser => LocalStorage::set(key, value).is_ok(),
                Self::Tab => SessionStorage::set(key, value).is_ok(),
            }
    }

    pub fn remove(self, key: &str) {
        match self {
            _ if !self.is_available() => {}
            Self::Browser => LocalStorage::delete(key),
            Self::Tab => SessionStorage::delete(key),
        }
    }

    /// For a preference, whose loss needs no message.
    pub fn prefer(self, key: &str, value: &impl Serialize) {
        if !self.set(key, value) {
            leptos::logging::warn!("{key} could not be stored");
        }
    }
}

const TOKEN: &str = "signoff.token";
const PROJECT: &str = "signoff.project";
const BROWSER: &str = "signoff.browser";

thread_local! {
    /// Lets a tab work until it is closed, even if nothing can be stored.
    static TOKEN_IN_MEMORY: RefCell<String> = RefCell::default();
    static PROJECT_ID: Cell<Id> = project_to_open().into();
    static BROWSER_ID: String = Shelf::Browser.get(BROWSER).unwrap_or_else(|| {
        let id = format!("{:x}{:x}", js_sys::Math::random().to_bits(), js_sys::Math::random().to_bits());
        Shelf::Browser.prefer(BROWSER, &id);
        id
    });
}

/// With the project that this tab has open.
pub fn token() -> String {
    let token: String = Shelf::Browser.get(TOKEN).unwrap_or_else(|| TOKEN_IN_MEMORY.with_borrow(String::clone));
    format!("{token}@{}", project())
}

/// 0 for the user's first.
pub fn project() -> Id {
    PROJECT_ID.get()
}

/// For a tab that has only just learnt who its user is. It then shows nothing of any project yet.
pub fn set_project(id: Id) {
    PROJECT_ID.set(id);
    [Shelf::Tab, Shelf::Browser].into_iter().for_each(|shelf| shelf.prefer(PROJECT, &id));
}

/// A tab stays in its project whatever others switch to, and a new one opens the project that was opened last.
fn project_to_open() -> Id {
    let linked = window().location().search().ok().and_then(|query| query.strip_prefix("?project=")?.parse().ok());
    let id = linked.or(Shelf::Tab.get(PROJECT)).or(Shelf::Browser.get(PROJECT)).unwrap_or(0);
    [Shelf::Tab, Shelf::Browser].into_iter().filter(|_| id != 0).for_each(|shelf| shelf.prefer(PROJECT, &id));
    id
}

pub fn set_token(token: String) {
    Shelf::Browser.remove(TOKEN);
    Shelf::Browser.prefer(TOKEN, &token);
    TOKEN_IN_MEMORY.set(token);
}

/// Tells this browser from the same user's others. It is no credential.
pub fn browser_id() -> String {
    BROWSER_ID.with(String::clone)
}
