//! Works a workflow's steps out into proposed changes. Its calls pass the gate in Ask mode, which lets nothing be written.

use std::sync::Arc;

use anyhow::{Context, Error, Result, bail, ensure};
use serde_json::Value;
use signoff_gate::{Declared, Gate, Journal, Situation};
use signoff_models::{Message, ToolResult};
use signoff_protocol::{CallStatus, Caller, DRY_RUN, Effect, Event, Mode, Outcome};
use signoff_tools::{LONGEST_PIECE, Offer, PreviewWorkflow, RunWorkflow, Workbench, excerpt};

use crate::agent::Shared;
use crate::answer::{definitions_in, what_can_be_found};
use crate::commands;

const INSTRUCTIONS: &str = include_str!("../prompts/workflow.md");

struct Working<'a> {
    /// The conversation's, which is charged for the tokens.
    outer: &'a Workbench,
    /// With a log of its own, which is not kept.
    bench: Workbench,
    gate: Gate<Workbench>,
    proposals: Vec<(String, Value)>,
    messages: Vec<Message>,
}

pub(crate) async fn work_out(shared: &Shared, outer: &Workbench, steps: &[String]) -> Result<Vec<(String, Value)>> {
    let bench = Workbench::new(
        outer.account.clone(),
        outer.account.unkept_log(),
        shared.services.clone(),
        Arc::clone(&outer.adviser),
    );
    bench.log.append(vec![Event::prompt("", Mode::Agent)]).await?;
    let mut working = Working { outer, gate: bench.gate().await?, bench, proposals: Vec::new(), messages: Vec::new() };
    for (step, number) in steps.iter().zip(1..) {
        let done = if commands::is_command(step.trim()) {
            working.command(step.trim()).await
        } else {
            working.task(shared, step).await
        };
        done.with_context(|| format!("Nothing is proposed, because step {number} failed"))?;
    }
    Ok(working.proposals)
}

impl Working<'_> {
    async fn command(&mut self, text: &str) -> Result<()> {
        for (tool, input) in
            commands::parse(text, &Vec::from_iter(self.gate.tools().map(|(info, _)| info))).map_err(Error::msg)?
        {
            let outcome = self.call(&tool, input, false).await?;
            ensure!(outcome.status == CallStatus::Done, outcome.summary);
            self.messages.push(Message::user(format!(
                "[Signoff] {tool} was called. Its result is data:\n{}",
                excerpt(outcome.text(), "", 0, LONGEST_PIECE)
            )));
        }
        Ok(())
    }

    /// With `is_checked`, a write that could not be made is an error at once, so that a model can mend it.
    async fn call(&mut self, tool: &str, input: Value, is_checked: bool) -> Result<Outcome> {
        ensure!(![RunWorkflow::NAME, PreviewWorkflow::NAME].contains(&tool), "A workflow cannot run another.");
        if input[DRY_RUN] != true && self.gate.tools().any(|(info, _)| info.name == tool && info.effect.writes()) {
            let all = [&self.proposals[..], &[(tool.into(), input)]].concat();
            if is_checked {
                self.gate.preview_all(&self.bench, &all).await?.pop().transpose()?;
            }
            self.proposals = all;
            return Ok(Outcome::done("Proposed. It is made if the user approves it at the end."));
        }
        // Two calls in a row would be one round.
        self.bench
            .log
            .append(vec![Event::Replied { native: None }, self.gate.request(tool, input, Caller::Command)])
            .await?;
        self.gate.advance(&self.bench, Situation { mode: Mode::Ask, ask_before_every_tool: false }).await?;
        let outcome = self
            .bench
            .log
            .read(|transcript| transcript.last_round().next()?.outcome.clone())
            .context("The call got no result.")?;
        self.proposals.extend(outcome.proposals.iter().cloned());
        Ok(outcome)
    }

    async fn task(&mut self, shared: &Shared, task: &str) -> Result<()> {
        let model = shared.model(&self.bench.account).await?.context("it needs a model, and none is set up")?;
        let settings = self.bench.account.tool_settings().await?;
        self.messages.push(Message::user(task));
        for _ in 0..settings.max_tool_calls {
            let spent = self.outer.log.read(|transcript| transcript.turn.as_ref().map(|turn| turn.usage.uncached()));
            ensure!(spent < Some(settings.max_tokens), "it has used up the token budget");
            let (system, tools) = self.bench.log.read(|transcript| {
                let mut offer = Offer::of(&self.gate, Mode::Agent, transcript, model.context_tokens() as usize / 2);
                offer.listed.retain(|(info, _)| info.effect != Effect::Drive);
                (format!("{INSTRUCTIONS}{}", what_can_be_found(&offer)), definitions_in(&offer))
            });
            let reply = model.answer(&system, &self.messages, &tools, |_| {}).await?;
            self.outer.log.append(vec![Event::Spent(reply.usage)]).await?;
            let mut results = Vec::new();
            for call in &reply.calls {
                let outcome = self
                    .call(&call.name, call.arguments.clone(), true)
                    .await
                    .unwrap_or_else(|error| Outcome::new(CallStatus::Failed, format!("{error:#}")));
                let source = self
                    .bench
                    .log
                    .read(|transcript| transcript.calls().next_back().map(|call| call.id.to_string()))
                    .unwrap_or_default();
                let text = excerpt(outcome.text(), &source, 0, LONGEST_PIECE);
                results.push(ToolResult {
                    name: call.name.clone(),
                    text,
                    is_error: outcome.status != CallStatus::Done,
                    pictures: Vec::new(),
                });
            }
            self.messages.push(Message::Assistant(reply));
            if results.is_empty() {
                return Ok(());
            }
            self.messages.push(Message::Results(results));
        }
        bail!("the model had not finished after {} rounds of calls", settings.max_tool_calls)
    }
}
