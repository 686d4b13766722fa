//! Knows when the page has finished reacting.

use std::time::Duration;

use futures::future::try_join_all;
use serde_json::json;
use tokio::time::Instant;

use crate::state::{Frame, State};
use crate::{Error, Result, Session};

/// How long a server may take to send a page.
pub(crate) const NAVIGATION_TIMEOUT: Duration = Duration::from_secs(30);
/// A navigation or a tab that was asked for and has not begun by then was cancelled.
const START_GRACE: Duration = Duration::from_secs(1);
/// Some things change with no event to say so, such as a timer ending or a stream falling silent.
const TICK: Duration = Duration::from_millis(25);

/// How much of the page's reaction to wait for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Patience {
    /// Until a page that is on its way has loaded.
    Navigation,
    /// Also until the requests that the last action caused are answered.
    Requests,
    /// Also until its timers under a second and its animations are over.
    Everything,
}

impl Session {
    /// Waits for the page to settle. If it has not by the deadline, says what is still outstanding.
    pub async fn settle(&self, patience: Patience, mut deadline: Instant) -> Result<Option<String>> {
        let started = Instant::now();
        let allowance = deadline.saturating_duration_since(started);
        loop {
            let mut changes = self.shared.changes();
            changes.mark_unchanged();
            let Some(outstanding) = self.outstanding(patience).await? else { return Ok(None) };
            if self.shared.lock().main_frame().is_ok_and(is_on_its_way) {
                if started.elapsed() > NAVIGATION_TIMEOUT {
                    return Err(Error::Failed(format!(
                        "the page did not load within {} s",
                        NAVIGATION_TIMEOUT.as_secs()
                    )));
                }
                deadline = Instant::now() + allowance.max(TICK);
            } else if Instant::now() >= deadline {
                let mut state = self.shared.lock();
                state.frames.iter_mut().for_each(|frame| frame.load_given_up = true);
                state.network.give_up();
                tracing::debug!(outstanding, "the page did not settle");
                return Ok(state.network.unanswered(true));
            }
            tokio::time::timeout(TICK, changes.changed()).await.ok();
        }
    }

    pub async fn is_settled(&self, patience: Patience) -> Result<bool> {
        Ok(self.outstanding(patience).await?.is_none())
    }

    async fn outstanding(&self, patience: Patience) -> Result<Option<String>> {
        if let Some(known) = known_outstanding(&self.shared.lock(), patience)? {
            return Ok(Some(known));
        }
        // The answer comes after the events of whatever the page had queued, so those are known by then.
        let worlds = self.worlds();
        let asked =
            worlds.iter().map(|world| self.ask::<bool>(world, "isReacting", json!([patience == Patience::Everything])));
        match try_join_all(asked).await {
            Ok(reacting) if reacting.contains(&true) && patience > Patience::Navigation => Ok(Some("a timer".into())),
            Ok(_) => known_outstanding(&self.shared.lock(), patience),
            Err(Error::PageChanged) => Ok(Some("the page".into())),
            Err(error) => Err(error),
        }
    }

    /// Waits until something on the page changes, or for a short while.
    pub async fn next_change(&self) {
        let mut changes = self.shared.changes();
        changes.mark_unchanged();
        // The pause keeps a page that changes all the time from being asked all the time.
        tokio::time::sleep(Duration::from_millis(4)).await;
        tokio::time::timeout(2 * TICK, changes.changed()).await.ok();
    }
}

fn is_on_its_way(frame: &Frame) -> bool {
    frame.loading && !frame.parsed
}

fn known_outstanding(state: &State, patience: Patience) -> Result<Option<String>> {
    if let Some(obstacle) = state.obstacle() {
        return Err(obstacle);
    }
    let is_fresh = |asked: Option<Instant>| asked.is_some_and(|at| at.elapsed() < START_GRACE);
    let Some(tab) = state.tabs.last() else { return Ok(None) };
    let mut frames = state.frames.iter().filter(|frame| frame.tab == tab.id);
    let is_navigating = frames.any(|frame| {
        let is_main = frame.parent.is_none();
        let is_loading = frame.loading && !frame.load_given_up || is_main && is_on_its_way(frame);
        (is_loading || is_fresh(frame.navigation_requested)) && (is_main || patience > Patience::Navigation)
    });
    Ok(match patience {
        _ if is_navigating || is_fresh(state.tab_expected) => Some("the page".into()),
        Patience::Navigation => None,
        _ => state.network.unanswered(patience == Patience::Everything),
    })
}
