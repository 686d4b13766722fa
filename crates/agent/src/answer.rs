//! Asks the model, and streams its answer into the log.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use signoff_gate::{Context, Gate, Journal};
use signoff_models::{Message, Model, ModelError, Remedy, Reply, ToolDefinition, tokens_in};
use signoff_protocol::{CallStatus, Caller, Event, NoticeKind, Outcome, Turn};
use signoff_tools::{LONGEST_PIECE, Offer, Workbench};

use crate::{Conversation, compaction, history};

/// Streamed text is shown at once, and gathers for so long before it is stored.
const BATCH_INTERVAL: Duration = Duration::from_secs(3);
const MOST_ATTEMPTS: u32 = 3;
const LONGEST_RETRY_WAIT: Duration = Duration::from_secs(60);
const MOST_SHORTENINGS: usize = 3;

struct Request {
    system: String,
    messages: Vec<Message>,
    tools: Vec<ToolDefinition>,
}

impl Request {
    fn tokens(&self) -> u64 {
        tokens_in(&self.system)
            + self
                .messages
                .iter()
                .map(Message::tokens)
                .chain(self.tools.iter().map(ToolDefinition::tokens))
                .sum::<u64>()
    }
}

impl Conversation {
    /// The events that complete the model's answer, of whose calls `allowance` may run. None if the turn was stopped.
    pub(crate) async fn ask_model(&self, model: &Model, turn: &Turn, allowance: usize) -> Result<Vec<Event>> {
        let gate = self.bench.gate().await?;
        let reply = tokio::select! {
            reply = self.answer_with_remedies(model, &gate, turn) => reply?,
            () = self.bench.stopped() => return Ok(Vec::new()),
        };
        let mut events = vec![Event::Replied { native: reply.native }, Event::Spent(reply.usage)];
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

    /// A request that fits into `window` tokens, if compacting the conversation can make it.
    async fn request(&self, model: &Model, gate: &Gate<Workbench>, turn: &Turn, window: u64) -> Result<Request> {
        let bench = &self.bench;
        bench.set_longest_piece(LONGEST_PIECE.min(window as usize / 2));
        let offer = bench.log.read(|transcript| Offer::of(gate, turn.mode, transcript, window as usize / 2));
        let system = format!(
            "{}\nA demo shop, which may be used freely, is at {}.{}",
            crate::prompts::system_prompt(&bench.account).await?,
            bench.services.setup.demo_url,
            what_can_be_found(&offer)
        );
        let mut request = Request { system, messages: Vec::new(), tools: definitions_in(&offer) };
        let room = (window * 7 / 10).saturating_sub(request.tokens());
        let mut said = history::of(bench);
        if said.iter().map(|(_, message)| message.tokens()).sum::<u64>() > room
            && let Some(cut) = compaction::cut_in(&said, room / 3, turn.prompt)
        {
            bench.log.append(compaction::summarised(model, &said[..cut], said[cut].0, window).await).await?;
            said = history::of(bench);
        }
        request.messages = said.into_iter().map(|(_, message)| message).collect();
        Ok(request)
    }

    async fn answer_with_remedies(&self, model: &Model, gate: &Gate<Workbench>, turn: &Turn) -> Result<Reply> {
        let (mut window, mut attempt, mut tried) = (model.context_tokens(), 1, Vec::new());
        loop {
            let mut request = self.request(model, gate, turn, window).await?;
            let has_pictures = !tried.contains(&Remedy::LeaveOutPictures)
                && history::read_pictures(&self.bench, &mut request.messages).await;
            let mut has_reasoning = false;
            for message in &mut request.messages {
                if let Message::Assistant(reply) = message {
                    reply.native.take_if(|_| tried.contains(&Remedy::LeaveOutReasoning));
                    has_reasoning |= reply.native.is_some();
                }
            }
            let error = match self.stream_answer(model, &request).await? {
                Ok(reply) => return Ok(reply),
                Err(error) => error,
            };
            let mut wait = Duration::ZERO;
            let notice = match error.remedy {
                Some(Remedy::Wait(asked))
                    if attempt < MOST_ATTEMPTS && asked.saturating_mul(attempt) <= LONGEST_RETRY_WAIT =>
                {
                    (wait, attempt) = (asked * attempt, attempt + 1);
                    format!(
                        "The provider is busy. Trying again in {:.0} s (attempt {attempt} of {MOST_ATTEMPTS}).",
                        wait.as_secs_f64()
                    )
                }
                Some(Remedy::Shorten)
                    if tried.iter().filter(|tried| **tried == Remedy::Shorten).count() < MOST_SHORTENINGS =>
                {
                    window = window.min(request.tokens()) * 7 / 10;
                    "That was more than the model takes. Trying again with less. Giving its context size in Settings avoids this.".into()
                }
                Some(Remedy::LeaveOutPictures) if has_pictures => {
                    "The model refused the pictures. Trying again without them.".into()
                }
                Some(Remedy::LeaveOutReasoning) if has_reasoning => {
                    "The provider refused the model's earlier reasoning. Trying again without it.".into()
                }
                _ => return Err(error.into()),
            };
            tried.extend(error.remedy);
            self.bench.log.append(vec![Event::notice(NoticeKind::Info, notice)]).await?;
            tokio::time::sleep(wait).await;
        }
    }

    async fn stream_answer(
        &self,
        model: &Model,
        Request { system, messages, tools }: &Request,
    ) -> Result<Result<Reply, ModelError>> {
        let log = &self.bench.log;
        let storing = async {
            loop {
                tokio::time::sleep(BATCH_INTERVAL).await;
                if log.entries_and_unstored(|_, unstored| !unstored.is_empty()) {
                    log.append(Vec::new()).await?;
                }
            }
        };
        tokio::select! {
            reply = model.answer(system, messages, tools, |text| log.stream(text)) => Ok(reply),
            failed = storing => failed,
        }
    }
}

pub(crate) fn definitions_in(offer: &Offer) -> Vec<ToolDefinition> {
    offer
        .listed
        .iter()
        .map(|(info, schema)| ToolDefinition {
            name: info.name.clone(),
            description: info.description.clone(),
            schema: (*schema).clone(),
        })
        .collect()
}

/// A model looks for a tool only if it knows that there may be one.
pub(crate) fn what_can_be_found(offer: &Offer) -> String {
    let (mut servers, mut built_in) = (BTreeMap::<&str, usize>::new(), Vec::new());
    for (info, _) in &offer.on_demand {
        match info.name.split_once("__") {
            Some((server, _)) => *servers.entry(server).or_default() += 1,
            None => built_in.push(info.name.clone()),
        }
    }
    let all: Vec<String> = built_in
        .into_iter()
        .chain(servers.iter().map(|(server, count)| format!("{count} tools of the server {server}")))
        .collect();
    if all.is_empty() { String::new() } else { format!("\nfind_tools can load: {}.", all.join(", ")) }
}
