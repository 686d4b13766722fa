//! The fold from events to what a conversation looks like. The screen, the gate and a shared link all read it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Attachment, CallStatus, Decision, Ending, Entry, Event, Exploration, Mode, Notice, NoticeKind, Outcome, PLAN_TOOL,
    Passage, Preview, Proof, Question, Request, Seq, StepOrigin, StepResult, Usage, Verdict,
};

#[derive(Debug, Clone, Default)]
pub struct Transcript {
    /// Each with the place of the event that made it. A withdrawn item leaves a gap, so that indices last.
    items: Vec<(Seq, Option<Item>)>,
    calls: BTreeMap<Seq, Call>,
    item_of_call: BTreeMap<Seq, usize>,
    /// The latest turn, ended or not.
    pub turn: Option<Turn>,
    /// The question that waits for an answer, and its place.
    pub question: Option<(Seq, Question)>,
    /// By the call that would save the test.
    pub proofs: BTreeMap<Seq, Proof>,
    pub explorations: BTreeMap<Seq, Exploration>,
    /// Of every turn, also of those that were withdrawn.
    pub usage: Usage,
    pub last_seq: Seq,
    /// Where it was last cleared. Grants for the conversation do not outlive this.
    pub cleared_at: Seq,
    is_streaming: bool,
    is_listing_calls: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Turn {
    pub prompt: Seq,
    pub text: String,
    pub mode: Mode,
    pub browser: String,
    /// Every call since the prompt or the last "Continue".
    pub calls: Vec<Seq>,
    pub stage: Stage,
    pub ending: Option<Ending>,
    pub usage: Usage,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Stage {
    Prompted,
    /// The model answered in words alone.
    Answered,
    /// These calls were made together, last.
    Called(Vec<Seq>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub id: Seq,
    pub request: Request,
    pub preview: Option<Preview>,
    pub guessed: Vec<String>,
    /// The card that holds it.
    pub card: Option<Seq>,
    pub decision: Option<Decision>,
    pub decided_by: String,
    pub note: Option<String>,
    pub edits: Vec<String>,
    pub started: bool,
    pub steps: Vec<(StepResult, StepOrigin)>,
    pub outcome: Option<Outcome>,
    pub undone: bool,
    /// It has committed a write before its end.
    pub has_written: bool,
}

impl Call {
    pub fn is_waiting(&self) -> bool {
        self.card.is_some() && self.decision.is_none() && self.outcome.is_none()
    }

    pub fn status(&self) -> Option<CallStatus> {
        self.outcome.as_ref().map(|outcome| outcome.status)
    }

    pub fn can_undo(&self) -> bool {
        !self.undone && self.outcome.as_ref().is_some_and(|outcome| outcome.can_undo || self.has_written)
    }
}

/// One thing on the screen. The transcript holds calls by id, and hands them out whole.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Item<C = Seq> {
    Prompt {
        text: String,
        mode: Mode,
        /// Without their texts.
        attachments: Vec<Attachment>,
    },
    Consulted {
        passages: Vec<Passage>,
        is_the_answer: bool,
    },
    /// What a turn used.
    Spent(Usage),
    Answer {
        text: String,
    },
    /// A call that needed no decision.
    Call(C),
    /// Calls that wait for a decision, or have had one.
    Card {
        calls: Vec<C>,
        afresh: bool,
    },
    Notice(Notice),
    Ended(Ending),
}

pub type Row = Item<Call>;

impl Transcript {
    pub fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let mut transcript = Self::default();
        for entry in entries {
            transcript.apply(entry);
        }
        transcript
    }
    /// Shows text that has no entry yet.
    pub fn stream(&mut self, text: String) -> Vec<usize> {
        let last_seq = self.last_seq;
        let changed = self.apply(&Entry { seq: last_seq + 1, at: 0, event: Event::Text(text) });
        self.last_seq = last_seq;
        changed
    }

    /// The entry after which to ask for more. What was streamed may be lost, so then all is read again.
    pub fn resumes_after(&self) -> Seq {
        if self.is_streaming { 0 } else { self.last_seq }
    }

    /// Returns the indices of the rows that were added or changed. An entry that was applied before changes nothing.
    pub fn apply(&mut self, Entry { seq, event, .. }: &Entry) -> Vec<usize> {
        let seq = *seq;
        if seq <= self.last_seq {
            return Vec::new();
        }
        self.last_seq = seq;
        let was_streaming = std::mem::replace(&mut self.is_streaming, matches!(event, Event::Text(_)));
        self.follow_turn(seq, event);
        self.question.take_if(|_| {
            matches!(event, Event::Answered(_) | Event::Finished { .. } | Event::Ended(_) | Event::Cleared)
        });
        match event {
            Event::Asked(question) => {
                self.question = Some((seq, question.clone()));
                Vec::new()
            }
            Event::Answered(text) => self.inform(seq, text),
            Event::Proved { call, proof } => {
                self.proofs.insert(*call, proof.clone());
                Vec::new()
            }
            Event::Discovered { call, discovery } => {
                self.explorations.entry(*call).or_default().apply(discovery.clone());
                Vec::new()
            }
            Event::Prompt { text, mode, attachments, .. } => {
                let attachments =
                    attachments.iter().map(|one| Attachment { text: String::new(), ..one.clone() }).collect();
                self.push(seq, Item::Prompt { text: text.clone(), mode: *mode, attachments })
            }
            Event::Consulted { passages, is_the_answer } => {
                self.push(seq, Item::Consulted { passages: passages.clone(), is_the_answer: *is_the_answer })
            }
            Event::Spent(usage) => {
                self.usage += *usage;
                Vec::new()
            }
            Event::Compacted { .. } => self
                .inform(seq, "The conversation has grown long, so the model now gets a summary of its earlier part."),
            Event::Text(delta) => match self.items.last_mut() {
                Some((_, Some(Item::Answer { text }))) if was_streaming => {
                    text.push_str(delta);
                    vec![self.items.len() - 1]
                }
                _ => self.push(seq, Item::Answer { text: delta.clone() }),
            },
            Event::Notice(notice) => self.push(seq, Item::Notice(notice.clone())),
            Event::Ended(ending) => {
                let spent =
                    self.turn.as_ref().map(|turn| turn.usage).filter(|usage| usage.total() > 0).map(Item::Spent);
                let ended = (*ending == Ending::Stopped || ending.can_continue()).then_some(Item::Ended(*ending));
                spent.into_iter().chain(ended).flat_map(|item| self.push(seq, item)).collect()
            }
            Event::Called(request) => {
                self.calls.insert(seq, new_call(seq, request));
                Vec::new()
            }
            Event::Held { calls, afresh } => self.hold(seq, calls, *afresh),
            Event::Undone { calls } => {
                calls.iter().flat_map(|id| self.change_call(seq, *id, |call| call.undone = true)).collect()
            }
            Event::Rewound { from } => self.withdraw(*from, true),
            Event::Cleared => {
                (self.cleared_at, self.usage) = (seq, Usage::default());
                self.withdraw(0, false)
            }
            _ => self.apply_to_call(seq, event),
        }
    }

    fn apply_to_call(&mut self, seq: Seq, event: &Event) -> Vec<usize> {
        match event.clone() {
            Event::Previewed { call, input, preview, guessed } => {
                if let Some(call) = self.calls.get_mut(&call) {
                    (call.request.input, call.preview, call.guessed) = (input, Some(preview), guessed);
                }
                self.item_of_call.get(&call).copied().into_iter().collect()
            }
            Event::Decided { call, decision, by, note, edits } => self.change_call(seq, call, |call| {
                (call.decision, call.decided_by, call.note) = (Some(decision), by, note);
                call.edits.extend(edits);
            }),
            // It shows only once the call has ended, so its row is left as it is.
            Event::Wrote { call, .. } => {
                self.calls.entry(call).and_modify(|call| call.has_written = true);
                Vec::new()
            }
            Event::Started { call } => self.change_call(seq, call, |call| call.started = true),
            Event::Step { call, number, step, origin } => {
                self.change_call(seq, call, |call| match call.steps.get_mut(number) {
                    Some(known) => *known = (step, origin),
                    None => call.steps.push((step, origin)),
                })
            }
            Event::Finished { call, outcome } => self.change_call(seq, call, |call| {
                call.outcome = Some(outcome);
                call.steps
                    .iter_mut()
                    .filter(|(step, _)| !step.verdict.is_final())
                    .for_each(|(step, _)| step.verdict = Verdict::Stopped);
            }),
            _ => Vec::new(),
        }
    }

    fn follow_turn(&mut self, seq: Seq, event: &Event) {
        let was_listing_calls = std::mem::replace(&mut self.is_listing_calls, matches!(event, Event::Called(_)));
        match (event, &mut self.turn) {
            (Event::Prompt { text, mode, browser, .. }, turn) => {
                let (text, browser) = (text.clone(), browser.clone());
                *turn = Some(Turn {
                    prompt: seq,
                    text,
                    mode: *mode,
                    browser,
                    calls: Vec::new(),
                    stage: Stage::Prompted,
                    ending: None,
                    usage: Usage::default(),
                });
            }
            (Event::Continued { browser }, Some(turn)) => {
                (turn.browser, turn.calls, turn.ending, turn.usage) =
                    (browser.clone(), Vec::new(), None, Usage::default())
            }
            (Event::Spent(usage), Some(turn)) => turn.usage += *usage,
            (Event::Replied { .. }, Some(turn)) => turn.stage = Stage::Answered,
            (Event::Called(_), Some(turn)) => {
                turn.calls.push(seq);
                match &mut turn.stage {
                    Stage::Called(round) if was_listing_calls => round.push(seq),
                    stage => *stage = Stage::Called(vec![seq]),
                }
            }
            (Event::Ended(ending), Some(turn)) => turn.ending = Some(*ending),
            (Event::Cleared | Event::Rewound { .. }, turn) => *turn = None,
            _ => {}
        }
    }

    fn inform(&mut self, seq: Seq, text: &str) -> Vec<usize> {
        self.push(seq, Item::Notice(Notice { kind: NoticeKind::Info, text: text.into(), lines: Vec::new() }))
    }

    fn push(&mut self, seq: Seq, item: Item) -> Vec<usize> {
        self.items.push((seq, Some(item)));
        vec![self.items.len() - 1]
    }

    /// A call shows from the moment that something happens to it.
    fn change_call(&mut self, seq: Seq, id: Seq, change: impl FnOnce(&mut Call)) -> Vec<usize> {
        let Some(call) = self.calls.get_mut(&id) else { return Vec::new() };
        change(call);
        if let Some(index) = self.item_of_call.get(&id) {
            return vec![*index];
        }
        let item = if call.decision.is_some() { Item::Card { calls: vec![id], afresh: false } } else { Item::Call(id) };
        self.item_of_call.insert(id, self.items.len());
        self.push(seq, item)
    }

    fn hold(&mut self, seq: Seq, ids: &[Seq], afresh: bool) -> Vec<usize> {
        let mut changed = Vec::new();
        for id in ids {
            self.calls.entry(*id).and_modify(|call| (call.card, call.decision) = (Some(seq), None));
            let Some(earlier) = self.item_of_call.insert(*id, self.items.len()) else { continue };
            self.items[earlier].1.take_if(|item| match item {
                Item::Card { calls, .. } => {
                    calls.retain(|call| call != id);
                    calls.is_empty()
                }
                _ => true,
            });
            changed.push(earlier);
        }
        changed.extend(self.push(seq, Item::Card { calls: ids.to_vec(), afresh }));
        changed
    }

    fn withdraw(&mut self, from: Seq, keep_writes: bool) -> Vec<usize> {
        let calls = &self.calls;
        let wrote = |id: &Seq| {
            calls.get(id).is_some_and(|call| {
                call.request.effect.writes() && matches!(call.status(), Some(CallStatus::Done | CallStatus::Unknown))
            })
        };
        let stays = |item: &Item| keep_writes && matches!(item, Item::Card { calls, .. } if calls.iter().any(wrote));
        let later = self.items.iter_mut().enumerate().filter(|(_, (seq, _))| *seq >= from);
        later.filter_map(|(index, (_, item))| item.take_if(|item| !stays(item)).map(|_| index)).collect()
    }

    pub fn row_count(&self) -> usize {
        self.items.len()
    }

    /// The row and the place of the event that made it, unless it was withdrawn.
    pub fn row(&self, index: usize) -> Option<(Seq, Row)> {
        let (seq, item) = self.items.get(index)?;
        let row = match item.clone()? {
            Item::Prompt { text, mode, attachments } => Item::Prompt { text, mode, attachments },
            Item::Consulted { passages, is_the_answer } => Item::Consulted { passages, is_the_answer },
            Item::Spent(usage) => Item::Spent(usage),
            Item::Answer { text } => Item::Answer { text },
            Item::Call(id) => Item::Call(self.call(id)?.clone()),
            Item::Card { calls, afresh } => Item::Card { calls: self.calls_among(&calls).cloned().collect(), afresh },
            Item::Notice(notice) => Item::Notice(notice),
            Item::Ended(ending) => Item::Ended(ending),
        };
        Some((*seq, row))
    }

    pub fn rows(&self) -> impl Iterator<Item = (Seq, Row)> {
        (0..self.row_count()).filter_map(|index| self.row(index))
    }

    /// What the person has written, oldest first, with its place.
    pub fn prompts(&self) -> impl DoubleEndedIterator<Item = (Seq, &str)> {
        self.items.iter().filter_map(|(seq, item)| match item {
            Some(Item::Prompt { text, .. }) => Some((*seq, text.as_str())),
            _ => None,
        })
    }

    /// The place of the latest turn's last answer, or 0.
    pub fn last_answer(&self) -> Seq {
        let since_the_prompt =
            self.items.iter().rev().take_while(|(_, item)| !matches!(item, Some(Item::Prompt { .. })));
        since_the_prompt
            .filter(|(_, item)| matches!(item, Some(Item::Answer { .. })))
            .map(|(seq, _)| *seq)
            .next()
            .unwrap_or(0)
    }

    /// The mode of the prompt that led to the event at `seq`.
    pub fn mode_at(&self, seq: Seq) -> Option<Mode> {
        self.items[..self.items.partition_point(|(own, _)| *own <= seq)].iter().rev().find_map(|(_, item)| match item {
            Some(Item::Prompt { mode, .. }) => Some(*mode),
            _ => None,
        })
    }

    pub fn call(&self, id: Seq) -> Option<&Call> {
        self.calls.get(&id)
    }

    pub fn calls(&self) -> impl DoubleEndedIterator<Item = &Call> {
        self.calls.values()
    }

    pub fn calls_among<'a>(&'a self, ids: &'a [Seq]) -> impl Iterator<Item = &'a Call> {
        ids.iter().filter_map(|id| self.call(*id))
    }

    /// The calls that were made together last.
    pub fn last_round(&self) -> impl Iterator<Item = &Call> {
        self.calls_among(match self.turn.as_ref().map(|turn| &turn.stage) {
            Some(Stage::Called(round)) => round,
            _ => &[],
        })
    }

    pub fn is_in_a_turn(&self) -> bool {
        self.turn.as_ref().is_some_and(|turn| turn.ending.is_none())
    }

    /// The latest plan of this turn, if it has been approved, and then the calls since.
    pub fn since_approved_plan(&self) -> Option<Vec<&Call>> {
        let prompt = self.turn.as_ref()?.prompt;
        let is_a_plan = |call: &&Call| call.request.tool == PLAN_TOOL && call.decision.is_some();
        let plan = self.calls.range(prompt..).map(|(_, call)| call).rfind(is_a_plan)?;
        (plan.decision != Some(Decision::Denied)).then(|| self.calls.range(plan.id..).map(|(_, call)| call).collect())
    }

    /// A plan on the card, which a reply replaces.
    pub fn waiting_plan(&self) -> Option<&Call> {
        self.last_round().find(|call| call.is_waiting() && call.request.tool == PLAN_TOOL)
    }

    /// The card that waits for a decision.
    pub fn waiting_card(&self) -> Option<Seq> {
        self.last_round().find(|call| call.is_waiting())?.card
    }
}

fn new_call(id: Seq, request: &Request) -> Call {
    Call {
        id,
        request: request.clone(),
        preview: None,
        guessed: Vec::new(),
        card: None,
        decision: None,
        decided_by: String::new(),
        note: None,
        edits: Vec::new(),
        started: false,
        steps: Vec::new(),
        outcome: None,
        undone: false,
        has_written: false,
    }
}
