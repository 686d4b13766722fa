//! What a site keeps in the browser: saved as a login, put back, and wiped.

use std::time::Duration;

use futures::future::try_join_all;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::time::Instant;
use url::Url;

use crate::cdp::BROWSER;
use crate::error::unless_gone;
use crate::state::State;
use crate::{Browser, Error, Patience, Profile, Result, Session};

/// A new session takes about this long to make, so a wipe that takes longer is not worth waiting for.
const WIPE_TIMEOUT: Duration = Duration::from_millis(500);
const CLIPBOARD_ATTEMPTS: usize = 40;

/// All cookies, and the storage of the page that was open. It is as secret as the password that led to it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Login {
    pub url: String,
    cookies: Value,
    /// The entries of local storage, and of session storage.
    storage: Value,
}

impl Session {
    pub async fn save_login(&self) -> Result<Login> {
        let context = json!({ "browserContextId": self.context });
        let mut jar = self.connection().call(BROWSER, "Storage.getCookies", context).await?;
        let storage = self.ask(&self.main_world()?, "storedEntries", json!([])).await?;
        Ok(Login { url: self.url().unwrap_or_default(), cookies: jar["cookies"].take(), storage })
    }

    /// Opens the page on which the login was saved, with what the site had stored by then.
    pub async fn restore_login(&self, login: &Login) -> Result<()> {
        let url = Url::parse(&login.url).map_err(|error| Error::Failed(format!("{}: {error}", login.url)))?;
        let cookies = json!({ "browserContextId": self.context, "cookies": login.cookies });
        self.connection().call(BROWSER, "Storage.setCookies", cookies).await?;
        let given = json!([url.origin().ascii_serialization(), login.storage]);
        let source = format!("{}\nrestoreEntries(...{given});", include_str!("../page/restore.js"));
        let seeding = json!({ "source": source, "worldName": "signoff-login" });
        let script = self.tab_command("Page.addScriptToEvaluateOnNewDocument", seeding).await?;
        self.navigate(&url).await?;
        // Were it left in place, it would undo a logout on every page after it.
        self.tab_command("Page.removeScriptToEvaluateOnNewDocument", script).await?;
        self.settle(Patience::Navigation, Instant::now()).await.map(drop)
    }

    /// Makes the session as good as new, but for its process and the site's unchanged files. `None` where something
    /// may be left that cannot be wiped.
    pub async fn wiped(self) -> Option<Self> {
        let can_be_wiped = {
            let state = self.shared.lock();
            state.traffic.can_be_wiped() && !state.has_branched_out && state.obstacle().is_none()
        };
        if !can_be_wiped || self.require_a_page().is_err() {
            return None;
        }
        let outcome = tokio::time::timeout(WIPE_TIMEOUT, self.wipe()).await;
        tracing::debug!(?outcome, "a session was wiped");
        matches!(outcome, Ok(Ok(true))).then_some(self)
    }

    async fn wipe(&self) -> Result<bool> {
        // With its scripts off, the page cannot store or send anything as it goes.
        let scripts_off = self.tab_command("Emulation.setScriptExecutionDisabled", json!({ "value": true }));
        let away = json!({ "type": "mouseMoved", "x": -1, "y": -1 });
        drop(self.tab_command("Input.dispatchMouseEvent", away));
        scripts_off.await?;
        unless_gone(self.ask::<()>(&self.main_world()?, "forgetTab", json!([])).await)?;
        let is_over = |state: &mut State| {
            (state.shared_workers.is_empty()
                && state.main_frame().is_ok_and(|frame| !frame.loading && frame.url == "about:blank"))
            .then_some(())
        };
        self.shared.until(Instant::now() + WIPE_TIMEOUT, is_over).await.ok_or(Error::PageChanged)?;

        let (origin, clears_cache, viewport) = {
            let state = self.shared.lock();
            if !state.traffic.can_be_wiped() || state.has_branched_out {
                return Ok(false);
            }
            (state.traffic.origins.first().cloned(), state.traffic.has_cached_personal_data, state.profile.viewport)
        };
        let commands = [
            ("Storage.clearDataForOrigin", json!({ "origin": origin, "storageTypes": "all" })),
            ("Network.clearBrowserCookies", json!({})),
            ("Page.resetNavigationHistory", json!({})),
            ("Emulation.setDeviceMetricsOverride", crate::view::metrics(viewport)),
            ("Emulation.setScriptExecutionDisabled", json!({ "value": false })),
        ];
        let cache = clears_cache.then(|| ("Network.clearBrowserCache", json!({})));
        try_join_all(commands.into_iter().chain(cache).map(|(method, params)| self.tab_command(method, params)))
            .await?;
        self.shared.update(State::start_afresh);
        Ok(true)
    }
}

impl Browser {
    /// Only a page can write to it, by copying. A copy is handed over in the background and is lost if the page closes
    /// first, so the page also pastes, to see that it has arrived.
    pub async fn clear_clipboard(&self) -> Result<()> {
        let copy_nothing =
            "document.oncopy = (event) => { event.clipboardData.setData('signoff/nothing', '-'); event.preventDefault() };
            document.onpaste = (event) => { globalThis.pasted = event.clipboardData.types.join() };
            document.execCommand('copy')";
        let session = self.new_session(Profile::default()).await?;
        for _ in 0..CLIPBOARD_ATTEMPTS {
            session.tab_command("Runtime.evaluate", json!({ "expression": copy_nothing, "userGesture": true })).await?;
            session
                .tab_command("Input.dispatchKeyEvent", json!({ "type": "rawKeyDown", "commands": ["paste"] }))
                .await?;
            let pasted = session.tab_command("Runtime.evaluate", json!({ "expression": "globalThis.pasted" })).await?;
            if pasted["result"]["value"] == "signoff/nothing" {
                return Ok(());
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        Err(Error::Failed("the browser's clipboard could not be emptied".into()))
    }
}
