//! Puts an outside server's question to the person.

use anyhow::{Result, anyhow};
use async_trait::async_trait;
use serde_json::Value;
use signoff_gate::Journal;
use signoff_mcp::{Elicitation, Person};
use signoff_protocol::{Event, Reply};

use crate::Workbench;
use crate::browser::{FromPerson, LONGEST_SILENCE, acknowledge};

#[async_trait]
impl Person for Workbench {
    /// What they typed goes to the server alone, and is not kept.
    async fn answer(&self, asked: &Elicitation) -> Result<Option<Value>> {
        let (hands, mut inbox) = tokio::sync::mpsc::channel(8);
        *self.hands.lock() = Some(hands);
        self.log.append(vec![Event::Asked(asked.question.clone())]).await?;
        let server = asked.question.form.as_ref().map_or("", |form| &form.server);
        let (answer, words) = loop {
            let (reply, taken) = match tokio::time::timeout(LONGEST_SILENCE, inbox.recv()).await {
                Ok(Some(FromPerson::Reply(reply, taken))) => (reply, taken),
                Ok(Some(FromPerson::Gesture(_))) => continue,
                _ => break (None, format!("The question from {server} went unanswered for 30 minutes.")),
            };
            let read = match reply {
                Reply::Form(typed) => asked.read(&typed).map(|answer| (Some(answer), "answered")),
                Reply::Skip => Ok((None, "declined")),
                _ => Err(anyhow!("That does not answer this question.")),
            };
            if let Some((answer, verb)) = acknowledge(taken, read) {
                break (answer, format!("You {verb} the question from {server}."));
            }
        };
        self.log.append(vec![Event::Answered(words)]).await.map(|()| answer)
    }
}
