//! `browser_look`

use anyhow::{Context, Result};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::ReadTool;
use signoff_protocol::{Outcome, Seq};

use super::report;
use crate::{Workbench, declare};

/// Show the current page: its whole outline, the parts that hold some text, or a screenshot.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct BrowserLook {
    /// Show only the lines that hold this text, and those around them.
    search: Option<String>,
    /// Show the outline from this line on.
    from_line: Option<usize>,
    /// Add a picture of the window.
    screenshot: Option<bool>,
}

declare!(BrowserLook, "browser_look", "Look at the page", Drive);

#[async_trait]
impl ReadTool<Workbench> for BrowserLook {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let mut studio = bench.studio.lock().await;
        let studio = studio
            .as_mut()
            .filter(|studio| studio.player.open_session().is_some())
            .context("No page is open. Open one with browser_steps.")?;
        let outline = report::read(studio).await?;
        let text = match self.search.as_deref().map(str::trim).filter(|text| !text.is_empty()) {
            Some(text) => report::search(&outline, text),
            None => report::whole(studio, outline.clone(), self.from_line.unwrap_or(1)),
        };
        let session = studio.player.open_session().filter(|_| self.screenshot == Some(true));
        let images = Vec::from_iter(crate::runs::picture_of(session, &bench.account).await);
        Ok(Outcome { images, ..Outcome::done(format!("Looked at \"{}\".", outline.title)).with_detail(text) })
    }
}
