//! What the tab looks like: its size, screenshots and the live view.

use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::cdp::Connection;
use crate::events::text;
use crate::state::State;
use crate::{Error, Result, Session};

const WATCHER_INTERVAL: Duration = Duration::from_millis(50);

pub(crate) fn metrics((width, height): (u32, u32)) -> Value {
    json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false })
}

/// Points the live view, if there is one, at the current tab.
pub(crate) fn follow_current_tab(state: &State, connection: &Connection) {
    let Some((current, others)) = state.tabs.split_last().filter(|_| state.is_watched) else { return };
    for tab in others {
        connection.notify(&tab.session, "Page.stopScreencast", json!({}));
    }
    connection.notify(
        &current.session,
        "Page.startScreencast",
        json!({ "format": "jpeg", "quality": 70, "maxWidth": 1280, "maxHeight": 1280 }),
    );
}

fn follow_watchers(state: &mut State, connection: &Connection) {
    let is_watched = state.screen.as_ref().is_some_and(|screen| screen.receiver_count() > 0);
    if std::mem::replace(&mut state.is_watched, is_watched) == is_watched {
        return;
    }
    follow_current_tab(state, connection);
    state
        .tabs
        .iter()
        .filter(|_| !is_watched)
        .for_each(|tab| connection.notify(&tab.session, "Page.stopScreencast", json!({})));
}

impl Session {
    pub async fn set_viewport(&self, width: u32, height: u32) -> Result<()> {
        self.shared.lock().viewport = (width, height);
        self.tab_command("Emulation.setDeviceMetricsOverride", metrics((width, height))).await.map(drop)
    }

    /// False with no page, and while a dialog blocks it.
    pub fn can_be_pictured(&self) -> bool {
        self.open_dialog().is_none() && self.require_a_page().is_ok()
    }

    /// Screenshots paint over these wherever the page shows them.
    pub fn conceal(&self, secrets: Vec<String>) {
        self.shared.lock().secrets = secrets;
    }

    async fn mask_secrets(&self) -> Result<()> {
        let secrets = self.shared.lock().secrets.clone();
        for world in self.worlds().iter().filter(|_| !secrets.is_empty()) {
            let text: String = self.ask(world, "everyText", json!([])).await?;
            let shown: Vec<&String> = secrets.iter().filter(|secret| text.contains(*secret)).collect();
            if !shown.is_empty() {
                self.ask::<()>(world, "mask", json!([shown])).await?;
            }
        }
        Ok(())
    }

    /// A JPEG of the current tab's window.
    pub async fn screenshot(&self) -> Result<Vec<u8>> {
        self.mask_secrets().await?;
        let options = json!({ "format": "jpeg", "quality": 70, "optimizeForSpeed": true });
        let shot = self.tab_command("Page.captureScreenshot", options).await?;
        BASE64_STANDARD
            .decode(text(&shot["data"]))
            .map_err(|error| Error::Failed(format!("the screenshot could not be read: {error}")))
    }

    /// Sends each new picture of the current tab to `screen`, as a JPEG in base64.
    pub fn show_on(&self, screen: watch::Sender<String>) {
        if self.shared.lock().screen.replace(screen).is_some() {
            return follow_current_tab(&self.shared.lock(), self.connection());
        }
        // Encoding each frame takes time from the page, so it is done only while somebody looks.
        let (shared, connection) = (Arc::downgrade(&self.shared), self.connection().clone());
        tokio::spawn(async move {
            while let Some(()) = shared.upgrade().map(|shared| follow_watchers(&mut shared.lock(), &connection)) {
                tokio::time::sleep(WATCHER_INTERVAL).await;
            }
        });
    }
}
