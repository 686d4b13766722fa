//! What every screen shares.

use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

use leptos::prelude::*;
use signoff_protocol::api::Overview;
use signoff_protocol::{Id, Role, ToolInfo, Topic};

#[derive(Clone, Copy, Default)]
pub struct App {
    /// `None` until the user is known to be signed in.
    pub overview: RwSignal<Option<Overview>>,
    pub is_signed_out: RwSignal<bool>,
    pub is_offline: RwSignal<bool>,
    /// A message, and whether it is an error.
    pub toast: RwSignal<Option<(String, bool)>>,
    /// The conversation that Chat returns to.
    pub last_conversation: RwSignal<Option<Id>>,
    /// Tracks this browser's standing grants.
    pub grants_changed: Trigger,
    changes: [Trigger; 4],
}

thread_local! {
    // Leptos's context cannot be reached from an event handler or after an `await`, and this is needed in both.
    static APP: OnceCell<App> = const { OnceCell::new() };
}

thread_local! {
    static UNFINISHED: RefCell<HashMap<String, Box<dyn Any>>> = RefCell::default();
}

/// A signal for something half typed, which is as it was when its screen is opened again.
pub fn kept_across_screens<T: Default + Send + Sync + 'static>(key: String) -> RwSignal<T> {
    let kept = UNFINISHED.with_borrow_mut(|all| {
        all.entry(key).or_insert_with(|| Box::new(ArcRwSignal::<T>::default())).downcast_ref().cloned()
    });
    ArcRwSignal::<T>::into(kept.unwrap_or_default())
}

/// The first call must come from the root component, which then owns it.
pub fn app() -> App {
    APP.with(|app| *app.get_or_init(App::default))
}

impl App {
    pub fn track(self, topic: Topic) {
        self.changes[topic as usize].track();
    }

    pub fn changed(self, topic: Topic) {
        self.changes[topic as usize].notify();
    }

    pub fn complain(self, message: impl Into<String>) {
        self.toast.set(Some((message.into(), true)));
    }

    pub fn confirm(self, message: impl Into<String>) {
        self.toast.set(Some((message.into(), false)));
    }

    pub fn overview<T: Default>(self, look: impl FnOnce(&Overview) -> T) -> T {
        self.overview.with(|overview| overview.as_ref().map(look).unwrap_or_default())
    }

    pub fn is_at_least(self, role: Role) -> bool {
        self.overview(|overview| overview.role) >= role
    }

    pub fn tool(self, name: &str) -> Option<ToolInfo> {
        untrack(|| self.overview(|overview| overview.tools.iter().find(|tool| tool.name == name).cloned()))
    }
}
