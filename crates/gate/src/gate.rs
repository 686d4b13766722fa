//! Works through a turn's calls in order.

use std::marker::PhantomData;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use futures::future::{Either, select};
use serde_json::Value;
use signoff_protocol::{
    Call, CallStatus, Caller, DRY_RUN, Decision, Effect, Event, Field, Outcome, Preview, Request, Seq, ToolInfo,
    ToolSettings,
};

use crate::tool::{Behaviour, Definition, Registered, Typed};
use crate::{
    ActionTool, Authority, Context, Declared, Journal, Outside, Permit, ReadTool, Ruling, Situation, WriteTool, rule,
};

/// The tools, and the only way to call them.
///
/// For one conversation, only one of `advance`, `decide` and `abandon` may run at a time.
pub struct Gate<C: Context> {
    tools: Vec<Arc<Registered<C>>>,
    switched_off: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// Every call has its result.
    Finished,
    /// A card waits for a decision.
    Waiting,
}

impl<C: Context> Default for Gate<C> {
    fn default() -> Self {
        Self { tools: Vec::new(), switched_off: Vec::new() }
    }
}

impl<C: Context> Gate<C> {
    pub fn with_read<T: ReadTool<C>>(self, server: &str) -> Self {
        const { assert!(matches!(T::EFFECT, Effect::Read | Effect::Drive)) };
        self.with::<T>(server, Behaviour::Read(Box::new(Typed::<T>(PhantomData))))
    }

    pub fn with_write<T: WriteTool<C>>(self, server: &str) -> Self {
        const { assert!(matches!(T::EFFECT, Effect::Write | Effect::Destructive)) };
        self.with::<T>(server, Behaviour::Write(Box::new(Typed::<T>(PhantomData))))
    }

    pub fn with_action<T: ActionTool<C>>(self, server: &str) -> Self {
        const { assert!(matches!(T::EFFECT, Effect::Write | Effect::Destructive)) };
        self.with::<T>(server, Behaviour::Action(Box::new(Typed::<T>(PhantomData))))
    }

    fn with<T: Declared>(mut self, server: &str, behaviour: Behaviour<C>) -> Self {
        self.tools.push(Arc::new(Registered { definition: Arc::new(Definition::of::<T>(server)), behaviour }));
        self
    }

    /// These tools and one person's `outside` ones, less what that person has switched off.
    pub fn for_person(&self, outside: Vec<Arc<Outside>>, settings: &ToolSettings) -> Self {
        let all = self.tools.iter().cloned().chain(outside.into_iter().map(|tool| Arc::new(tool.registered())));
        let (tools, off): (Vec<_>, Vec<_>) = all.partition(|tool| settings.is_on(&tool.info));
        Self { tools, switched_off: off.iter().map(|tool| tool.info.name.clone()).collect() }
    }

    pub fn has(&self, name: &str) -> bool {
        self.tools.iter().any(|tool| tool.info.name == name)
    }

    /// Each tool with its JSON Schema.
    pub fn tools(&self) -> impl Iterator<Item = (&ToolInfo, &Value)> {
        self.tools.iter().map(|tool| (&tool.info, &tool.schema))
    }

    pub(crate) fn tool(&self, name: &str) -> Result<&Registered<C>> {
        const MOST_NAMED: usize = 40;
        self.tools.iter().find(|tool| tool.info.name == name).map(Arc::as_ref).ok_or_else(|| {
            if self.switched_off.iter().any(|off| off == name) {
                return anyhow!("The tool {name} is switched off in Settings.");
            }
            let names: Vec<&str> = self.tools.iter().take(MOST_NAMED).map(|tool| tool.info.name.as_str()).collect();
            let more = if self.tools.len() > MOST_NAMED { ", and more that find_tools finds" } else { "" };
            anyhow!("There is no tool called \"{name}\". The tools are {}{more}.", names.join(", "))
        })
    }

    /// The event that asks for a call. Nothing runs until [`Self::advance`] gets to it.
    pub fn request(&self, tool: &str, input: Value, caller: Caller) -> Event {
        let (title, effect) =
            self.tool(tool).map_or((tool, Effect::Write), |known| (&known.info.title, known.info.effect));
        let effect = if effect.writes() && input[DRY_RUN] == true { Effect::Read } else { effect };
        Event::Called(Request { tool: tool.into(), title: title.into(), effect, input, caller })
    }

    /// Runs the calls that have no result yet, until all have one or a card is needed.
    pub async fn advance(&self, context: &C, situation: Situation) -> Result<Progress> {
        loop {
            let round: Vec<Call> = context.journal().read(|transcript| transcript.last_round().cloned().collect());
            let Some(position) = round.iter().position(|call| call.outcome.is_none()) else {
                return Ok(Progress::Finished);
            };
            let (earlier, call) = (&round[..position], &round[position]);
            if context.is_stopped() {
                self.abandon(context, "The turn was stopped.").await?;
                continue;
            }
            if round.iter().any(Call::is_waiting) {
                return Ok(Progress::Waiting);
            }
            let authority = context.authority().await?;
            let step = match (self.tool(&call.request.tool), call.decision) {
                (Err(unknown), _) => Err(unknown),
                _ if call.started => Ok(Some(cut_off(call, "Signoff was restarted."))),
                (_, Some(Decision::Denied)) => Ok(Some(denial(call))),
                (_, None) if earlier.iter().any(|call| call.decision == Some(Decision::Denied)) => {
                    Ok(Some(Outcome::new(CallStatus::Skipped, "Not run, because an earlier action was denied.")))
                }
                (Ok(tool), _) if let Err(refusal) = authority.allows(&tool.info.name, tool.info.effect) => Err(refusal),
                (Ok(tool), decision) => match ruling_on(call, context, situation, &authority) {
                    Ruling::Refuse(reason) => Err(anyhow!(reason)),
                    Ruling::Ask | Ruling::Pause(_) if decision.is_none() => {
                        self.ask(context, &round[position..], situation, &authority).await.map(|()| None)
                    }
                    Ruling::Ask | Ruling::Pause(_) | Ruling::Run => self.run(context, tool, call, earlier).await,
                },
            };
            let outcome = step.unwrap_or_else(|error| Some(Outcome::new(CallStatus::Failed, format!("{error:#}"))));
            // A commit that reported an error may still have gone through.
            let is_open = context
                .journal()
                .read(|transcript| transcript.call(call.id).is_some_and(|call| call.outcome.is_none()));
            if let Some(outcome) = outcome.filter(|_| is_open) {
                context.journal().append(vec![Event::Finished { call: call.id, outcome }]).await?;
            }
        }
    }

    /// Returns the call's result, unless that is already in the log or the call went back onto a card.
    async fn run(&self, context: &C, tool: &Registered<C>, call: &Call, earlier: &[Call]) -> Result<Option<Outcome>> {
        let (journal, input) = (context.journal(), &call.request.input);
        let start = || journal.append(vec![Event::Started { call: call.id }]);
        if let Behaviour::Read(read) = &tool.behaviour {
            start().await?;
            return match select(read.run(context, call.id, input), context.stopped()).await {
                Either::Left((outcome, _)) => outcome.map(Some),
                Either::Right(_) => Ok(Some(Outcome::new(CallStatus::Skipped, "The turn was stopped."))),
            };
        }
        let input = &if call.preview.is_some() { input.clone() } else { tool.complete(context, input).await? };
        let mut draft = journal.begin().await?;
        // No role can change while the draft is open.
        context.authority().await?.allows(&call.request.tool, call.request.effect)?;
        let current = tool.preview(&draft, input).await.map(|preview| journal.as_stored(preview));
        if !call.request.effect.writes() {
            return Ok(Some(dry_run(current?)));
        }
        if call.preview.is_some() && current.as_ref().ok() != call.preview.as_ref() {
            drop(draft);
            // It depends on another write if it is impossible without it, or would have to do that one's work itself.
            let would_write_more = |other: &Call| {
                other.request.tool != call.request.tool
                    && current.as_ref().ok().map(|now| &now.fields) != call.preview.as_ref().map(|shown| &shown.fields)
            };
            let mut fell_through = earlier
                .iter()
                .filter(|other| other.request.effect.writes() && other.status() != Some(CallStatus::Done));
            if fell_through.any(|other| current.is_err() || would_write_more(other)) {
                return Ok(Some(Outcome::new(
                    CallStatus::Skipped,
                    "Not run, because it depends on an action that did not happen.",
                )));
            }
            let previewed = Event::Previewed {
                call: call.id,
                input: input.clone(),
                preview: current?,
                guessed: call.guessed.clone(),
            };
            return journal
                .append(vec![previewed, Event::Held { calls: vec![call.id], afresh: true }])
                .await
                .map(|()| None);
        }
        current?;
        match &tool.behaviour {
            Behaviour::Write(write) => {
                let outcome = write.apply(&mut draft, input, &Permit(())).await?;
                journal.commit(draft, call.id, outcome).await.map(|()| None)
            }
            Behaviour::Action(action) => {
                drop(draft);
                start().await?;
                action.act(context, call.id, input, Permit(())).await.map(Some)
            }
            Behaviour::Read(_) => Ok(None),
        }
    }

    /// Gives every open call its result without running it.
    pub async fn abandon(&self, context: &C, reason: &str) -> Result<()> {
        let finish = |call: &Call| {
            let outcome = if call.decision == Some(Decision::Denied) { denial(call) } else { cut_off(call, reason) };
            Event::Finished { call: call.id, outcome }
        };
        let events = context
            .journal()
            .read(|transcript| transcript.last_round().filter(|call| call.outcome.is_none()).map(finish).collect());
        context.journal().append(events).await
    }

    /// A person taking back their own approved writes needs no card.
    pub async fn permit_to_undo(&self, context: &C, calls: &[Seq]) -> Result<Permit> {
        context.authority().await?.allows("", Effect::Write)?;
        let can_undo = |id: &Seq| context.journal().read(|transcript| transcript.call(*id).is_some_and(Call::can_undo));
        if !calls.is_empty() && calls.iter().all(can_undo) {
            Ok(Permit(()))
        } else {
            Err(anyhow!("That has been undone already, or cannot be undone."))
        }
    }
}

pub(crate) fn ruling_on(call: &Call, context: &impl Context, situation: Situation, authority: &Authority) -> Ruling {
    authority
        .over(&call.request, rule(Some(call.request.effect), &call.request.caller, context.clearance(call), situation))
}

fn dry_run(Preview { summary, fields, warnings, .. }: Preview) -> Outcome {
    let lines = [format!("Dry run, nothing was written: {summary}")]
        .into_iter()
        .chain(fields.iter().map(Field::in_words))
        .chain(warnings);
    Outcome::done(lines.collect::<Vec<_>>().join("\n"))
}

fn denial(call: &Call) -> Outcome {
    let detail = match &call.note {
        Some(note) => format!("The user denied this, and nothing was written. Their note: {note}"),
        None => "The user denied this, and nothing was written. Do not try it again unless they ask.".into(),
    };
    Outcome::new(CallStatus::Denied, "Nothing was written.").with_detail(detail)
}

fn cut_off(call: &Call, reason: &str) -> Outcome {
    if call.started && call.request.effect.writes() {
        unknown(reason)
    } else {
        Outcome::new(CallStatus::Skipped, reason)
    }
}

/// For a write that had begun to act outside the project.
pub fn unknown(reason: &str) -> Outcome {
    Outcome::new(
        CallStatus::Unknown,
        format!("{reason} This had begun, so its outcome is unknown. It will not be repeated by itself."),
    )
}
