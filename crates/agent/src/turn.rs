//! Decides what a turn does next. It goes only by the log, so it can take up a turn after a card or a restart.

use anyhow::Result;
use serde_json::json;
use signoff_gate::{Context, Declared, Gate, Journal, Progress, Situation};
use signoff_models::Model;
use signoff_protocol::{
    Call, CallStatus, Caller, Decision, Ending, Event, Mode, Notice, NoticeKind, Stage, ToolSettings, Turn, Verdict,
};
use signoff_steps::Document;
use signoff_tools::{
    AskPerson, BrowserSteps, CreateTestCase, ExploreSite, ProposePlan, RecordSteps, Workbench, puts_forward,
};

use crate::Conversation;
use crate::plain_steps::PlainSteps;

/// A model that takes longer than this to answer leaves time for a screenshot.
const PAUSE_FOR_A_PICTURE: std::time::Duration = std::time::Duration::from_millis(200);

enum Move {
    Append(Vec<Event>),
    AskModel,
    OfferToSave,
    End,
}

impl Conversation {
    /// Returns when the turn has ended, or waits on a card.
    pub(crate) async fn take_turn(&self) -> Result<()> {
        let bench = &self.bench;
        while let Some(turn) = bench.log.read(|transcript| transcript.turn.clone().filter(|turn| turn.ending.is_none()))
        {
            let (settings, gate) = (bench.account.tool_settings().await?, bench.gate().await?);
            let situation = Situation { mode: turn.mode, ask_before_every_tool: settings.ask_before_every_tool };
            if gate.advance(bench, situation).await? == Progress::Waiting {
                bench.picture_last_step().await?;
                // The card stands whether or not its test can be replayed, and has a button to try that again.
                if let Err(error) = bench.verify_unasked().await {
                    tracing::warn!("a test could not be verified: {error:#}");
                }
                return Ok(());
            }
            if bench.is_stopped() {
                return self.end(Ending::Stopped, None).await;
            }
            let model = self.shared.model(&bench.account).await?;
            let calls: Vec<Call> = bench.log.read(|transcript| transcript.calls_among(&turn.calls).cloned().collect());
            let next = self.next_move(&gate, &turn, model.is_some()).await?;
            if !matches!(next, Move::AskModel) {
                bench.picture_last_step().await?;
            }
            if matches!(next, Move::End | Move::OfferToSave) {
                bench.file_failures().await?;
            }
            let events = match (next, model) {
                (Move::Append(events), _) => events,
                (Move::AskModel, Some(model)) => self.model_events(&model, &turn, &calls, &settings).await?,
                (Move::AskModel, None) if turn.mode == Mode::Ask => {
                    self.consult(&turn, true).await?.into_iter().chain(needs_model()).collect()
                }
                (Move::AskModel, None) => needs_model(),
                (Move::OfferToSave, _) if !gate.has(CreateTestCase::NAME) => vec![Event::Ended(Ending::Done)],
                (Move::OfferToSave, _) => self.offer_to_save(&turn, &calls).await?,
                (Move::End, _) => vec![Event::Ended(Ending::Done)],
            };
            bench.log.append(events).await?;
        }
        Ok(())
    }

    async fn next_move(&self, gate: &Gate<Workbench>, turn: &Turn, has_model: bool) -> Result<Move> {
        let round: Vec<Call> = self.bench.log.read(|transcript| transcript.last_round().cloned().collect());
        let Some(first) = round.first() else {
            return if turn.stage == Stage::Prompted {
                self.first_move(gate, turn, has_model).await
            } else {
                Ok(Move::OfferToSave)
            };
        };
        let proposed = proposals_of(&round, gate, turn.mode);
        if !proposed.is_empty() {
            return Ok(Move::Append(proposed));
        }
        let denials: Vec<&Call> = round.iter().filter(|call| call.decision == Some(Decision::Denied)).collect();
        if !denials.is_empty() {
            let has_a_note = denials.iter().any(|call| call.note.is_some() && call.request.caller != Caller::Outside);
            return Ok(if has_a_note { Move::AskModel } else { Move::End });
        }
        Ok(match first.request.caller {
            Caller::Model(_) => Move::AskModel,
            Caller::Command if first.request.tool == RecordSteps::NAME => Move::OfferToSave,
            Caller::Signoff if [BrowserSteps::NAME, ProposePlan::NAME].contains(&first.request.tool.as_str()) => {
                match first.status() {
                    Some(CallStatus::Done) if self.plain_steps(&turn.text).await?.is_whole => Move::OfferToSave,
                    Some(CallStatus::Done) => Move::AskModel,
                    // A model may find what a step's wording missed. A check that fails is a finding, not a wording.
                    _ if has_model && failed_to_act(first) => Move::AskModel,
                    _ => Move::End,
                }
            }
            _ => Move::End,
        })
    }

    pub(crate) async fn plain_steps(&self, prompt: &str) -> Result<PlainSteps> {
        Ok(PlainSteps::with_keywords(prompt, &self.bench.account.records().keywords().await?.phrases))
    }

    async fn first_move(&self, gate: &Gate<Workbench>, turn: &Turn, has_model: bool) -> Result<Move> {
        if crate::commands::is_command(&turn.text) {
            let tools: Vec<_> = gate.tools().map(|(info, _)| info).collect();
            return Ok(Move::Append(match crate::commands::parse(&turn.text, &tools) {
                Ok(calls) => {
                    calls.into_iter().map(|(tool, input)| gate.request(&tool, input, Caller::Command)).collect()
                }
                Err(error) => vec![Event::notice(NoticeKind::Error, error), Event::Ended(Ending::Failed)],
            }));
        }
        if turn.mode == Mode::Explore {
            return Ok(Move::Append(self.first_move_to_explore(&turn.text)));
        }
        let plain = self.plain_steps(&turn.text).await?;
        let can_start = plain.opens_a_page() || plain.begins_with_a_call || self.bench.has_a_page_open().await;
        let not_steps = |text: &str| {
            Event::Notice(Notice { kind: NoticeKind::NotSteps, text: text.into(), lines: plain.not_steps.clone() })
        };
        let run_after = |notice: &str| {
            let notice = (!plain.not_steps.is_empty()).then(|| not_steps(notice));
            let steps = plain.steps.join("\n");
            let run = match turn.mode {
                Mode::Plan => gate.request(
                    ProposePlan::NAME,
                    json!({ "goal": plain.title.as_deref().unwrap_or_default(), "steps": steps }),
                    Caller::Signoff,
                ),
                _ => gate.request(BrowserSteps::NAME, json!({ "steps": steps }), Caller::Signoff),
            };
            Move::Append(notice.into_iter().chain([run]).collect())
        };
        let end_with = |event| Move::Append(vec![event, Event::Ended(Ending::Done)]);
        Ok(match (turn.mode, has_model) {
            (Mode::Plan, true) if !plain.is_whole => Move::AskModel,
            (Mode::Agent | Mode::Plan, true) if plain.steps.is_empty() || !can_start || plain.is_meant_for_later => {
                Move::AskModel
            }
            (Mode::Ask, true) => Move::AskModel,
            (Mode::Agent, true) if !plain.is_whole => {
                run_after("These lines are not steps, so the model takes over at the first of them.")
            }
            (Mode::Ask, false) if plain.has_steps => end_with(Event::notice(
                NoticeKind::NeedsAgent,
                "These are steps. Ask mode does not use the browser, so nothing was run.",
            )),
            (Mode::Agent | Mode::Plan, _) if plain.is_whole && plain.has_steps => {
                run_after("These lines are not steps, and are not run.")
            }
            (Mode::Agent | Mode::Plan, false) if plain.has_steps => end_with(not_steps(
                "Nothing was run, because these lines are not steps. Reword them, or set up a model to work them out.",
            )),
            // A longer sentence is a goal, for which the nearest step is no help.
            (Mode::Agent | Mode::Plan, false)
                if turn.text.split_whitespace().count() <= 3 || plain.not_steps.len() > 1 =>
            {
                Move::Append([not_steps("No line of this is a step.")].into_iter().chain(needs_model()).collect())
            }
            _ => Move::AskModel,
        })
    }

    /// A prompt with no address goes on with the conversation's last exploration.
    fn first_move_to_explore(&self, prompt: &str) -> Vec<Event> {
        let earlier = self.bench.log.read(|transcript| {
            let last = transcript.calls().rfind(|call| call.request.tool == ExploreSite::NAME)?;
            serde_json::from_value(last.request.input.clone()).ok()
        });
        match crate::scope::read(prompt, earlier, self.bench.named_origins().pop()) {
            Some(scope) => vec![self.bench.services.built_in.request(ExploreSite::NAME, json!(scope), Caller::Signoff)],
            None => vec![
                Event::notice(NoticeKind::Info, "Give the address of the site to explore."),
                Event::Ended(Ending::Done),
            ],
        }
    }

    async fn model_events(
        &self,
        model: &Model,
        turn: &Turn,
        calls: &[Call],
        settings: &ToolSettings,
    ) -> Result<Vec<Event>> {
        if turn.usage.uncached() >= settings.max_tokens {
            return Ok(vec![Event::Ended(Ending::BudgetSpent)]);
        }
        if turn.stage == Stage::Prompted
            && let Some(passages) = self.consult(turn, false).await?
        {
            self.bench.log.append(vec![passages]).await?;
        }
        if let Some(sign) = crate::looping::loop_in(calls) {
            let text = format!(
                "The model was going round in circles, so it was stopped: {sign}. Say what it should do differently, or take the browser over."
            );
            return Ok(vec![Event::notice(NoticeKind::Error, text), Event::Ended(Ending::Failed)]);
        }
        let used = calls.iter().filter(|call| matches!(call.request.caller, Caller::Model(_))).count();
        match (settings.max_tool_calls as usize).checked_sub(used) {
            Some(allowance @ 1..) => {
                let meanwhile = async {
                    tokio::time::sleep(PAUSE_FOR_A_PICTURE).await;
                    self.bench.picture_last_step().await?;
                    std::future::pending().await
                };
                tokio::select! { events = self.ask_model(model, turn, allowance) => events, failed = meanwhile => failed }
            }
            _ => Ok(vec![Event::Ended(Ending::LimitReached)]),
        }
    }

    /// What the docs say about the prompt, unless they have been switched off.
    async fn consult(&self, turn: &Turn, is_the_answer: bool) -> Result<Option<Event>> {
        if !self.bench.gate().await?.has(signoff_tools::SearchDocs::NAME) {
            return Ok(None);
        }
        let most = if turn.mode == Mode::Ask { 4 } else { 2 };
        let passages = self.bench.services.library.search(&self.bench.account, &turn.text, most, true).await?;
        Ok((!passages.is_empty()).then_some(Event::Consulted { passages, is_the_answer }))
    }

    /// A flow that went well is offered for saving, unless that has been done already.
    async fn offer_to_save(&self, turn: &Turn, calls: &[Call]) -> Result<Vec<Event>> {
        let is_among = |call: &Call, tools: &[&str]| tools.contains(&call.request.tool.as_str());
        let recorders = [BrowserSteps::NAME, ProposePlan::NAME, RecordSteps::NAME, AskPerson::NAME];
        let last_relevant =
            calls.iter().rfind(|call| is_among(call, &recorders) || is_among(call, &[CreateTestCase::NAME]));
        let went_well =
            last_relevant.is_some_and(|call| is_among(call, &recorders) && call.status() == Some(CallStatus::Done));
        let offer =
            if went_well { self.bench.unsaved_recording(PlainSteps::read(&turn.text).title).await? } else { None };
        Ok(vec![offer.map_or(Event::Ended(Ending::Done), |(tool, input)| {
            self.bench.services.built_in.request(tool, input, Caller::Signoff)
        })])
    }
}

fn proposals_of(round: &[Call], gate: &Gate<Workbench>, mode: Mode) -> Vec<Event> {
    let outcomes =
        round.iter().filter(|call| puts_forward(call) && mode != Mode::Ask).filter_map(|call| call.outcome.as_ref());
    outcomes
        .flat_map(|outcome| &outcome.proposals)
        .map(|(tool, input)| gate.request(tool, input.clone(), Caller::Signoff))
        .collect()
}

fn needs_model() -> Vec<Event> {
    let text = "This needs a model, and none is set up. Without one, Signoff runs plain steps in Agent mode, and slash commands.";
    vec![Event::notice(NoticeKind::NeedsModel, text), Event::Ended(Ending::Done)]
}

fn failed_to_act(call: &Call) -> bool {
    let failed = call.steps.iter().find(|(step, _)| step.verdict == Verdict::Failed);
    failed.is_some_and(|(step, _)| {
        Document::parse(&step.text).steps().any(|(_, step)| !step.is_check() && !step.targets().is_empty())
    })
}
