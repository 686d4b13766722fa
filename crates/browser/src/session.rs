//! An isolated profile with its tabs.

use std::sync::Arc;
use std::time::Duration;

use futures::future::try_join_all;
use serde_json::{Value, json};
use signoff_protocol::Exchange;
use tokio::time::Instant;

use crate::cdp::{BROWSER, Connection};
use crate::error::unless_gone;
use crate::state::{Dialog, Download, Flash, Shared, SinceAction};
use crate::{Browser, Error, Profile, Result, ServerError};

/// How long a page may leave a command unanswered before it counts as hung.
const HANG_TIMEOUT: Duration = Duration::from_secs(15);

/// Dropping it closes its tabs and discards its cookies and storage.
pub struct Session {
    pub(crate) browser: Browser,
    pub(crate) context: String,
    pub(crate) shared: Arc<Shared>,
}

impl Session {
    pub(crate) fn new(browser: Browser, context: String, shared: Arc<Shared>) -> Self {
        Self { browser, context, shared }
    }

    pub(crate) fn connection(&self) -> &Connection {
        self.browser.connection()
    }

    pub(crate) async fn open_blank_tab(&self) -> Result<()> {
        let options = json!({ "url": "about:blank", "browserContextId": self.context });
        let created = self.connection().call(BROWSER, "Target.createTarget", options).await?;
        let is_attached =
            |state: &mut crate::state::State| state.tabs.iter().any(|tab| tab.id == created["targetId"]).then_some(());
        self.shared
            .until(Instant::now() + HANG_TIMEOUT, is_attached)
            .await
            .ok_or_else(|| Error::Failed("the browser opened no tab".into()))?;
        // A navigation would overtake the tab's set-up, and its first events would be missed.
        self.tab_command("Page.getFrameTree", json!({})).await.map(drop)
    }

    /// Sends a command to the current tab. See [`Self::command`].
    pub(crate) fn tab_command(
        &self,
        method: &'static str,
        params: Value,
    ) -> impl Future<Output = Result<Value>> + use<'_> {
        let session = self.shared.lock().tab().map(|tab| tab.session.clone());
        let sent = session.map(|session| self.command(&session, method, params));
        async { sent?.await }
    }

    /// Sends at once. The answer is awaited until a dialog, a crash or a hang shows that none is coming.
    pub(crate) fn command(
        &self,
        session: &str,
        method: &'static str,
        params: Value,
    ) -> impl Future<Output = Result<Value>> + use<'_> {
        let answer = self.connection().call(session, method, params);
        async move {
            tokio::select! {
                biased;
                answer = answer => answer,
                obstacle = self.shared.until(Instant::now() + HANG_TIMEOUT, |state| state.obstacle()) => {
                    let is_loading = self.shared.lock().main_frame().is_ok_and(|frame| frame.loading && !frame.parsed);
                    let hang = || Error::Failed(format!("the page has not responded for {} s", HANG_TIMEOUT.as_secs()));
                    Err(obstacle.unwrap_or_else(|| if is_loading { Error::PageChanged } else { hang() }))
                }
            }
        }
    }

    /// Marks the moment from which requests, dialogs and new text are an action's doing.
    ///
    /// `cause` comes back in a [`ServerError`]. Watching for text that flashes up has a cost, so it is asked for.
    pub async fn begin_action(&self, cause: usize, watch_text: bool) -> Result<()> {
        if self.open_dialog().is_none() {
            let worlds = self.worlds();
            let marks = worlds
                .iter()
                .map(|world| async { unless_gone(self.ask::<()>(world, "beginAction", json!([watch_text])).await) });
            try_join_all(marks).await?;
        }
        let mut state = self.shared.lock();
        state.since_action = SinceAction::default();
        state.network.begin_action(cause);
        Ok(())
    }

    pub fn is_alive(&self) -> bool {
        self.browser.is_running()
    }

    pub fn flashes(&self) -> Vec<Flash> {
        self.shared.lock().since_action.flashes.clone()
    }

    pub fn take_server_errors(&self) -> Vec<ServerError> {
        self.shared.lock().network.take_server_errors()
    }

    /// The pages' uncaught exceptions, and their errors on the console.
    pub fn page_errors(&self) -> Vec<String> {
        self.shared.lock().page_errors.clone()
    }

    pub fn uncaught_errors(&self) -> Vec<String> {
        self.page_errors().into_iter().filter(|error| error.starts_with("Uncaught ")).collect()
    }

    /// The latest requests for pages and data, and the assets that did not load.
    pub fn exchanges(&self) -> Vec<Exchange> {
        self.shared.lock().traffic.exchanges()
    }

    /// How many requests so far were of a kind that changes something on the server.
    pub fn write_count(&self) -> usize {
        self.shared.lock().traffic.writes
    }

    pub fn has_profile(&self, profile: &Profile) -> bool {
        self.shared.lock().profile == *profile
    }

    pub fn downloads(&self) -> Vec<Download> {
        self.shared.lock().downloads.clone()
    }

    /// Every dialog since the last action, closed or not.
    pub fn dialogs(&self) -> Vec<Dialog> {
        self.shared.lock().since_action.dialogs.clone()
    }

    pub fn open_dialog(&self) -> Option<Dialog> {
        self.shared.lock().open_dialog.as_ref().map(|(_, dialog)| dialog.clone())
    }

    pub async fn answer_dialog(&self, accept: bool, answer: Option<&str>) -> Result<()> {
        let Some((session, dialog)) = self.shared.lock().open_dialog.take() else { return Ok(()) };
        let params = json!({ "accept": accept, "promptText": answer.unwrap_or(&dialog.suggested_answer) });
        unless_gone(self.connection().call(&session, "Page.handleJavaScriptDialog", params).await).map(drop)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.browser.dispose(&self.context);
    }
}
