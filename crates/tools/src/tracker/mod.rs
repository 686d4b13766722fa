//! The tools that reach a person's issue tracker.

mod defects;
mod requirements;
mod tickets;
mod triage;

use anyhow::{Context, Result};
pub(crate) use defects::{CreateDefect, LinkDefect};
pub(crate) use requirements::ImportRequirements;
use signoff_protocol::{Field, Outcome, Preview, TrackerInfo};
use signoff_store::Account;
use signoff_trackers::{Tracker, Unanswered};
pub(crate) use tickets::{CommentOnTicket, ReadTicket, SearchTickets, SetTicketPriority};
pub(crate) use triage::TriageBugs;

const SETTING: &str = "tracker";

async fn stored(account: &Account) -> Result<Option<(TrackerInfo, String)>> {
    account.sealed(SETTING).await
}

pub async fn tracker_info(account: &Account) -> Result<Option<TrackerInfo>> {
    Ok(stored(account).await?.map(|(info, _)| info))
}

/// It is tried first. A stored token goes only to the address that it was given for.
pub async fn save_tracker(account: &Account, info: Option<TrackerInfo>, token: Option<String>) -> Result<()> {
    let Some(info) = info else { return account.delete_sealed(SETTING).await };
    let known = stored(account).await?.filter(|(known, _)| known.url == info.url.trim().trim_end_matches('/'));
    let token = token.or(known.map(|(_, token)| token)).unwrap_or_default();
    let tracker = Tracker::new(info, token.clone())?;
    account.require_address(&tracker.info.url).await?;
    tracker.check().await?;
    account.set_sealed(SETTING, &(tracker.info, token)).await
}

async fn tracker_of(account: &Account) -> Result<Tracker> {
    let (info, token) =
        stored(account).await?.context("No tracker is connected. Connect Jira or Azure DevOps in Settings.")?;
    account.require_address(&info.url).await?;
    Tracker::new(info, token)
}

fn writing_to(tracker: &Tracker, summary: String, mut fields: Vec<Field>) -> Preview {
    let TrackerInfo { kind, url, project, .. } = &tracker.info;
    fields.insert(0, Field::new("", "Tracker", format!("{project} on {url}")));
    fields.retain(|field| !field.value.is_empty());
    Preview {
        summary,
        fields,
        warnings: vec![format!("This is written to {}, and Signoff cannot undo it.", kind.label())],
        ..Preview::default()
    }
}

/// A write that got no answer may have happened.
fn failed_write(error: anyhow::Error) -> Result<Outcome> {
    if error.is::<Unanswered>() { Ok(signoff_gate::unknown(&error.to_string())) } else { Err(error) }
}
