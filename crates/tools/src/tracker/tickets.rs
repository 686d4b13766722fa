//! Searching, reading and changing a tracker's tickets.

use anyhow::{Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{ActionTool, Permit, ReadTool};
use signoff_protocol::{Field, Outcome, Preview, Seq};
use signoff_store::Draft;
use signoff_trackers::{Search, Ticket, Wanted};

use super::{failed_write, tracker_of, writing_to};
use crate::project::PriorityInput;
use crate::{Workbench, counted, declare};

fn in_a_line(Ticket { key, title, status, priority, sprint, release, .. }: &Ticket) -> String {
    let facts = [status, priority, sprint, release].into_iter().filter(|fact| !fact.is_empty()).cloned();
    format!("{key} {title} ({})", facts.collect::<Vec<_>>().join(", "))
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Only {
    OpenBugs,
    Requirements,
}

/// Search the tickets in Jira or Azure DevOps, the newest first.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SearchTickets {
    query: Option<String>,
    only: Option<Only>,
    /// For more, what the last answer gave.
    after: Option<String>,
}

declare!(SearchTickets, "search_tickets", "Search tickets", Read);

#[async_trait]
impl ReadTool<Workbench> for SearchTickets {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let wanted = match self.only {
            Some(Only::OpenBugs) => Wanted::OpenBugs,
            Some(Only::Requirements) => Wanted::Requirements,
            None => Wanted::Any,
        };
        let search = Search { wanted, words: self.query.unwrap_or_default(), ..Search::default() };
        let (tickets, next) = tracker_of(&bench.account).await?.search(&search, self.after.as_deref()).await?;
        let summary = format!(
            "Found {}.{}",
            counted(tickets.len(), "ticket"),
            next.map(|next| format!(" For more, after={next}")).unwrap_or_default()
        );
        let lines = tickets.iter().map(in_a_line).collect::<Vec<_>>().join("\n");
        Ok(Outcome {
            shown: Some(lines.clone()).filter(|lines| !lines.is_empty()),
            ..Outcome::done(&summary).with_detail(format!("{summary}\n{lines}"))
        })
    }
}

/// Read a ticket in Jira or Azure DevOps, such as a story or a bug, with its comments.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReadTicket {
    /// Such as SHOP-12, or its address.
    #[serde(deserialize_with = "crate::project::text_or_lines")]
    key: String,
}

declare!(ReadTicket, "read_ticket", "Read ticket", Read);

#[async_trait]
impl ReadTool<Workbench> for ReadTicket {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        let (ticket, comments) = tracker_of(&bench.account).await?.read(&self.key).await?;
        let text = comments.iter().fold(format!("{}\n{}", ticket.url, ticket.description), |text, comment| {
            format!("{text}\nComment by {comment}")
        });
        Ok(Outcome {
            shown: Some(text.clone()),
            ..Outcome::done(in_a_line(&ticket)).with_detail(format!("{}\n{text}", in_a_line(&ticket)))
        })
    }
}

/// Add a comment to a ticket in Jira or Azure DevOps.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CommentOnTicket {
    #[serde(deserialize_with = "crate::project::text_or_lines")]
    key: String,
    text: String,
}

declare!(CommentOnTicket, "comment_on_ticket", "Comment on ticket", Write);

#[async_trait]
impl ActionTool<Workbench> for CommentOnTicket {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        ensure!((1..=30_000).contains(&self.text.trim().len()), "A comment has from 1 to 30,000 bytes.");
        let tracker = tracker_of(project.account()).await?;
        Ok(writing_to(
            &tracker,
            format!("{}: {:.200}", tracker.key_in(&self.key)?, self.text),
            vec![Field::new("text", "Comment", &self.text)],
        ))
    }

    async fn act(self, bench: &Workbench, _: Seq, _: Permit) -> Result<Outcome> {
        let sent = tracker_of(&bench.account).await?.comment(&self.key, &self.text).await;
        sent.map_or_else(failed_write, |()| Ok(Outcome::done(format!("Commented on {}.", self.key))))
    }
}

/// Change the priority of a ticket in Jira or Azure DevOps.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SetTicketPriority {
    #[serde(deserialize_with = "crate::project::text_or_lines")]
    key: String,
    priority: PriorityInput,
    /// For the card. It is not sent.
    reason: Option<String>,
}

declare!(SetTicketPriority, "set_ticket_priority", "Set ticket priority", Write);

#[async_trait]
impl ActionTool<Workbench> for SetTicketPriority {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let tracker = tracker_of(project.account()).await?;
        let summary = format!("{} to priority {}", tracker.key_in(&self.key)?, tracker.priority_name(self.priority.0));
        Ok(writing_to(&tracker, summary, vec![Field::new("reason", "Why", self.reason.clone().unwrap_or_default())]))
    }

    async fn act(self, bench: &Workbench, _: Seq, _: Permit) -> Result<Outcome> {
        let sent = tracker_of(&bench.account).await?.set_priority(&self.key, self.priority.0).await;
        sent.map_or_else(failed_write, |()| Ok(Outcome::done(format!("Changed the priority of {}.", self.key))))
    }
}
