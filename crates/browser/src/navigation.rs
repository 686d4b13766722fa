//! Moves between pages and tabs.

use serde_json::json;
use tokio::time::Instant;
use url::Url;

use crate::cdp::BROWSER;
use crate::error::unless_gone;
use crate::events::text;
use crate::reach::is_web_address;
use crate::state::State;
use crate::waiting::NAVIGATION_TIMEOUT;
use crate::{Error, Result, Session};

impl Session {
    /// Returns once the page has begun to arrive.
    pub async fn navigate(&self, url: &Url) -> Result<()> {
        if !is_web_address(url) {
            return Err(Error::Failed(format!(
                "{url} cannot be opened: the test browser opens only http and https addresses"
            )));
        }
        if self.shared.lock().tabs.is_empty() {
            self.open_blank_tab().await?;
        }
        let session = self.shared.lock().tabs.last_mut().map(|tab| {
            tab.crashed = false;
            tab.session.clone()
        });
        let documents = |state: &State| state.main_frame().map(|frame| frame.documents).ok();
        let before = documents(&self.shared.lock());
        let started =
            self.connection().call(&session.unwrap_or_default(), "Page.navigate", json!({ "url": url.as_str() }));
        let Ok(reply) = tokio::time::timeout(NAVIGATION_TIMEOUT, started).await else {
            self.stop_loading();
            return Err(Error::Failed(format!("{url} did not answer within {} s", NAVIGATION_TIMEOUT.as_secs())));
        };
        let reply = reply?;
        match text(&reply["errorText"]) {
            "" if reply.get("loaderId").is_some() => {
                // The blank page before it may only now report that it has loaded, which says nothing of this one.
                self.shared
                    .until(Instant::now() + NAVIGATION_TIMEOUT, |state| (documents(state) != before).then_some(()))
                    .await;
                Ok(())
            }
            // A download, or an error status with no body: both are answers.
            "" | "net::ERR_ABORTED" | "net::ERR_HTTP_RESPONSE_CODE_FAILURE" => Ok(()),
            code => Err(self.unreachable(url, code)),
        }
    }

    fn unreachable(&self, url: &Url, code: &str) -> Error {
        let code = code.trim_start_matches("net::");
        let from_proxy = self.browser.proxy().failure_for(url).filter(|_| code.is_empty() || code.contains("SOCKS"));
        let cause = from_proxy.unwrap_or_else(|| match code {
            "ERR_CONNECTION_REFUSED" => "nothing is listening there".into(),
            "ERR_SOCKS_CONNECTION_FAILED" => "it leads to an address that cannot or may not be reached".into(),
            "ERR_PROXY_CONNECTION_FAILED" => {
                "the browser cannot connect back to this machine, through which its requests go".into()
            }
            "ERR_UNSAFE_PORT" => "browsers refuse that port".into(),
            "" => "the browser got no page from it".into(),
            code if code.contains("CERT") => {
                format!("its certificate is not trusted ({code}). An environment can allow that")
            }
            "ERR_INVALID_AUTH_CREDENTIALS" => {
                "it asks for a user name and a password. Give the right ones as the environment's basic login".into()
            }
            code => code.into(),
        });
        Error::Failed(format!("{url} could not be opened: {cause}. Check the address, and that the site is running"))
    }

    /// Fails if the tab shows the browser's own error page, on which no check may pass.
    pub fn require_a_page(&self) -> Result<()> {
        let state = self.shared.lock();
        let frame = state.main_frame()?;
        match frame.unreachable.as_deref().map(Url::parse) {
            Some(Ok(url)) => Err(self.unreachable(&url, "")),
            _ if frame.url == "about:blank" && state.tab()?.opener.is_none() => {
                Err(Error::Failed("no page is open. Start with an Open step".into()))
            }
            _ => Ok(()),
        }
    }

    pub fn stop_loading(&self) {
        drop(self.tab_command("Page.stopLoading", json!({})));
    }

    /// Goes back or forward by `offset` pages.
    pub async fn travel(&self, offset: i64) -> Result<()> {
        let history = self.tab_command("Page.getNavigationHistory", json!({})).await?;
        let index = usize::try_from(history["currentIndex"].as_i64().unwrap_or_default() + offset).ok();
        let entry = index.and_then(|index| history["entries"].get(index)).filter(|entry| entry["url"] != "about:blank");
        let direction = if offset < 0 { "back" } else { "forward" };
        let entry = entry.ok_or_else(|| Error::Failed(format!("there is no page to go {direction} to")))?;
        self.start_navigation("Page.navigateToHistoryEntry", json!({ "entryId": entry["id"] })).await
    }

    pub async fn reload(&self) -> Result<()> {
        self.start_navigation("Page.reload", json!({})).await
    }

    /// These commands may be answered before the navigation is reported, so it is noted here.
    async fn start_navigation(&self, method: &'static str, params: serde_json::Value) -> Result<()> {
        {
            let mut state = self.shared.lock();
            let tab = state.tab()?.id.clone();
            state.frame_mut(&tab).into_iter().for_each(|frame| frame.navigation_requested = Some(Instant::now()));
        }
        unless_gone(self.tab_command(method, params).await).map(drop)
    }

    pub fn url(&self) -> Option<String> {
        self.shared.lock().main_frame().ok().map(|frame| frame.unreachable.as_ref().unwrap_or(&frame.url).clone())
    }

    /// The HTTP status with which the last page came.
    pub fn page_status(&self) -> Option<u16> {
        self.shared.lock().network.page_status
    }

    pub async fn title(&self) -> Result<String> {
        self.ask(&self.main_world()?, "title", json!([])).await
    }

    /// The id and title of each tab.
    pub async fn tabs(&self) -> Result<Vec<(String, String)>> {
        let state_of_tabs: Vec<_> = {
            let state = self.shared.lock();
            state.tabs.iter().filter_map(|tab| Some((tab.id.clone(), state.frame(&tab.id)?.world.clone()?))).collect()
        };
        let mut tabs = Vec::new();
        for (id, world) in state_of_tabs {
            tabs.push((id, self.ask(&world, "title", json!([])).await?));
        }
        Ok(tabs)
    }

    pub async fn switch_to(&self, tab: &str) -> Result<()> {
        self.shared.update(|state| {
            state.bring_to_front(tab);
            crate::view::follow_current_tab(state, self.connection());
        });
        self.tab_command("Page.bringToFront", json!({})).await.map(drop)
    }

    pub async fn close_tab(&self) -> Result<()> {
        let id = self.shared.lock().tab()?.id.clone();
        self.connection().call(BROWSER, "Target.closeTarget", json!({ "targetId": id })).await?;
        let closed = self.shared.until(Instant::now() + NAVIGATION_TIMEOUT, |state| {
            state.tabs.iter().all(|tab| tab.id != id).then_some(())
        });
        closed.await.ok_or_else(|| Error::Failed("the tab did not close".into()))
    }
}
