//! Asks the model, and streams its answer into the log.

use std::time::Duration;

use anyhow::Result;
use signoff_gate::{Context, Journal};
use signoff_models::{Message, Model, ModelError, Reply, ToolDefinition};
use signoff_protocol::{CallStatus, Caller, Event, Mode, NoticeKind, Outcome};

use crate::Conversation;

const SYSTEM_PROMPT: &str = include_str!("../prompts/system.md");
/// How long streamed text gathers before it is stored and shown.
const BATCH_INTERVAL: Duration = Duration::from_millis(40);
const MOST_ATTEMPTS: u32 = 3;
const LONGEST_RETRY_WAIT: Duration = Duration::from_secs(60);

impl Conversation {
    /// The events that complete the model's answer, of whose calls `allowance` may run. None if the turn was stopped.
    pub(crate) async fn ask_model(&self, model: &Model, mode: Mode, allowance: usize) -> Result<Vec<Event>> {
        let gate = &self.shared.gate;
        let offered = gate.tools().filter(|(info, _)| signoff_tools::is_offered(info, mode));
        let tools: Vec<ToolDefinition> = offered
            .map(|(info, schema)| ToolDefinition {
                name: info.name.clone(),
                description: info.description.clone(),
                schema: schema.clone(),
            })
            .collect();
        let messages = crate::history::messages(&self.bench).await;
        let reply = tokio::select! {
            reply = self.answer_with_retries(model, &messages, &tools) => reply?,
            () = self.bench.stopped() => return Ok(Vec::new()),
        };

        let mut events = vec![Event::Replied { native: reply.native }];
        if reply.is_cut_short {
            events.push(Event::notice(NoticeKind::Info, "The model ran out of room, so its answer is cut short."));
        }
        let over_the_limit = reply.calls.len().saturating_sub(allowance);
        events.extend(
            reply.calls.into_iter().map(|call| gate.request(&call.name, call.arguments, Caller::Model(call.id))),
        );
        if over_the_limit == 0 {
            return Ok(events);
        }
        self.bench.log.append(events).await?;
        let skip = |call| Event::Finished {
            call,
            outcome: Outcome::new(CallStatus::Skipped, "Not run: this prompt has used up its tool calls."),
        };
        Ok(self
            .bench
            .log
            .read(|transcript| transcript.last_round().skip(allowance).map(|call| skip(call.id)).collect()))
    }

    async fn answer_with_retries(
        &self,
        model: &Model,
        messages: &[Message],
        tools: &[ToolDefinition],
    ) -> Result<Reply> {
        let system =
            format!("{SYSTEM_PROMPT}\nA demo shop, which may be used freely, is at {}.", self.bench.services.demo_url);
        let mut attempt = 1;
        loop {
            let error = match self.stream_answer(model, &system, messages, tools).await? {
                Ok(reply) => return Ok(reply),
                Err(error) => error,
            };
            let wait = error
                .retry_after
                .map(|wait| wait * attempt)
                .filter(|wait| attempt < MOST_ATTEMPTS && *wait <= LONGEST_RETRY_WAIT);
            let Some(wait) = wait else { return Err(error.into()) };
            attempt += 1;
            let notice = format!(
                "The provider is busy. Trying again in {:.0} s (attempt {attempt} of {MOST_ATTEMPTS}).",
                wait.as_secs_f64()
            );
            self.bench.log.append(vec![Event::notice(NoticeKind::Info, notice)]).await?;
            tokio::time::sleep(wait).await;
        }
    }

    async fn stream_answer(
        &self,
        model: &Model,
        system: &str,
        messages: &[Message],
        tools: &[ToolDefinition],
    ) -> Result<Result<Reply, ModelError>> {
        let gathered = parking_lot::Mutex::new(String::new());

        let mut answer = std::pin::pin!(model.answer(system, messages, tools, |text| gathered.lock().push_str(text)));
        loop {
            let finished = tokio::time::timeout(BATCH_INTERVAL, &mut answer).await;
            let text = std::mem::take(&mut *gathered.lock());
            if !text.is_empty() {
                self.bench.log.append(vec![Event::Text(text)]).await?;
            }
            if let Ok(reply) = finished {
                return Ok(reply);
            }
        }
    }
}
