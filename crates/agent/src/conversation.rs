//! What a person can do to one conversation.

use std::sync::Arc;

use anyhow::{Result, ensure};
use signoff_gate::{Journal, Progress, Situation};
use signoff_protocol::api::Choice;
use signoff_protocol::{Attachment, Call, Decision, Discovery, Ending, Event, Exploration, Id, NoticeKind, Reply, Seq};
use signoff_tools::Workbench;
use tokio::sync::{Mutex, OwnedMutexGuard};

use crate::agent::Shared;
use crate::credentials::Keeper;

pub struct Conversation {
    pub id: Id,
    pub bench: Workbench,
    pub(crate) shared: Arc<Shared>,
    /// Held by whatever is moving the conversation on. A turn that waits on a card does not hold it.
    wheel: Arc<Mutex<()>>,
    pub(crate) unreported: Mutex<Option<crate::clients::Unreported>>,
}

impl Conversation {
    pub(crate) fn new(id: Id, bench: Workbench, shared: Arc<Shared>) -> Self {
        Self { id, bench, shared, wheel: Arc::default(), unreported: Mutex::default() }
    }

    pub(crate) fn attachments_of(&self, prompt: Seq) -> Vec<Attachment> {
        self.bench.log.entries(|entries| {
            match entries.iter().find(|entry| entry.seq == prompt).map(|entry| &entry.event) {
                Some(Event::Prompt { attachments, .. }) => attachments.clone(),
                _ => Vec::new(),
            }
        })
    }

    /// The wheel, once no turn is under way.
    async fn between_turns(&self) -> Result<OwnedMutexGuard<()>> {
        let refusal = || match self.bench.log.read(|transcript| (transcript.waiting_card(), transcript.is_in_a_turn()))
        {
            (Some(_), _) => Err(anyhow::anyhow!("Review the approval above to continue.")),
            (_, true) => Err(anyhow::anyhow!("The assistant is still working. Wait for it, or press Stop.")),
            _ => Ok(()),
        };
        refusal()?;
        let wheel = self.wheel.clone().lock_owned().await;
        refusal().map(|()| wheel)
    }

    pub(crate) async fn begin_turn(self: Arc<Self>, opening: Vec<Event>) -> Result<()> {
        let wheel = self.between_turns().await?;
        if let Some(Event::Rewound { from }) = opening.first() {
            ensure!(
                self.bench.log.read(|transcript| transcript.prompts().any(|(seq, _)| seq == *from)),
                "That message is no longer in the conversation."
            );
            // What the withdrawn prompts did in the browser must not end up in a test.
            self.bench.close_browser().await;
        }
        self.bench.renew_stop_signal();
        self.drive_after(wheel, opening).await
    }

    /// Carries on after the limit on tool calls or on tokens.
    pub async fn continue_turn(self: Arc<Self>, browser: String) -> Result<()> {
        let ending = self.bench.log.read(|transcript| transcript.turn.as_ref()?.ending);
        ensure!(ending.is_some_and(Ending::can_continue), "There is nothing to continue.");
        self.begin_turn(vec![Event::Continued { browser }]).await
    }

    async fn drive_after(self: Arc<Self>, wheel: OwnedMutexGuard<()>, events: Vec<Event>) -> Result<()> {
        self.bench.log.append(events).await?;
        self.drive(wheel);
        Ok(())
    }

    fn drive(self: Arc<Self>, wheel: OwnedMutexGuard<()>) {
        let own = self.clone();
        self.carry_on(wheel, async move { own.take_turn().await });
    }

    /// The work is a task of its own, so it goes on when the tab closes.
    fn carry_on(self: Arc<Self>, wheel: OwnedMutexGuard<()>, work: impl Future<Output = Result<()>> + Send + 'static) {
        self.shared.services.work.clone().spawn(async move {
            if let Err(error) = work.await {
                // The turn would show as working for ever, so its end waits for the database to come back.
                while let Err(worse) = self.end(Ending::Failed, Some(format!("{error:#}"))).await {
                    tracing::error!("conversation {} could not be written to: {worse:#}, after: {error:#}", self.id);
                    if !signoff_store::is_unavailable(&worse) {
                        break;
                    }
                    tokio::time::sleep(std::time::Duration::from_secs(2)).await;
                }
            }
            drop(wheel);
        });
    }

    /// Deciding a card twice, by a double click or in two tabs, does nothing the second time.
    pub async fn decide(self: Arc<Self>, card: Seq, choices: &[Choice]) -> Result<()> {
        if self.bench.log.read(|transcript| transcript.waiting_card()) != Some(card) {
            return Ok(());
        }
        let wheel = self.wheel.clone().lock_owned().await;
        let (mut choices, mut vault) = (choices.to_vec(), Keeper::new(&self.bench.account, self.bench.named_origins()));
        for choice in &mut choices {
            if let Some(note) = &mut choice.note {
                *note = vault.hide(note).await?;
            }
            vault.hide_in_steps(choice.edits.get_mut("steps")).await?;
        }
        if self.bench.gate().await?.decide(&self.bench, card, &choices).await? {
            self.bench.stop_verifying();
            self.drive(wheel);
        }
        Ok(())
    }

    /// A reply to a waiting plan takes its place: the next turn drafts the new version.
    pub(crate) async fn withdraw_plan_for(&self, reply: &str) -> Result<()> {
        let waiting =
            self.bench.log.read(|transcript| transcript.waiting_plan().and_then(|plan| Some((plan.card?, plan.id))));
        let Some((card, call)) = waiting else { return Ok(()) };
        let plain = self.plain_steps(reply).await?;
        ensure!(
            plain.is_whole && plain.has_steps || self.shared.model(&self.bench.account).await?.is_some(),
            "Adjusting a plan in words needs a model. Edit it on the card, or send all of its steps."
        );
        let _wheel = self.wheel.lock().await;
        let denial = Choice {
            call,
            decision: Decision::Denied,
            edits: Default::default(),
            note: Some("Replaced by the next message.".into()),
        };
        if self.bench.gate().await?.decide(&self.bench, card, &[denial]).await? {
            self.end(Ending::Done, None).await
        } else {
            Ok(())
        }
    }

    pub async fn dismiss_draft(&self, call: Seq, title: String) -> Result<()> {
        let lists_it = |found: &Exploration| found.drafts.iter().any(|draft| draft.title == title);
        if self.bench.log.read(|transcript| transcript.explorations.get(&call).is_some_and(lists_it)) {
            self.bench.log.append(vec![Event::Discovered { call, discovery: Discovery::Dismissed(title) }]).await?;
        }
        Ok(())
    }

    pub async fn reply(&self, question: Seq, mut reply: Reply) -> Result<()> {
        if let Reply::Step(text) | Reply::Verdict { note: text, .. } | Reply::Value { text, is_secret: false } =
            &mut reply
            && self.bench.log.read(|transcript| transcript.question.as_ref().is_some_and(|(_, open)| !open.is_secret))
        {
            *text = Keeper::new(&self.bench.account, self.bench.named_origins()).hide(text).await?;
        }
        self.bench.reply(question, reply).await
    }

    pub async fn verify(&self, call: Seq, steps: &[String]) -> Result<()> {
        let steps = Keeper::new(&self.bench.account, self.bench.named_origins()).hide(&steps.join("\n")).await?;
        self.bench.verify(call, steps.lines().map(String::from).collect()).await
    }

    pub async fn stop(&self) -> Result<()> {
        self.bench.stop_signal().cancel();
        let _wheel = self.wheel.lock().await;
        if self.bench.log.read(|transcript| transcript.is_in_a_turn()) {
            self.end(Ending::Stopped, None).await
        } else {
            Ok(())
        }
    }

    pub async fn undo(&self, calls: &[Seq]) -> Result<()> {
        self.bench.log.undo(calls, self.bench.services.built_in.permit_to_undo(&self.bench, calls).await?).await
    }

    pub async fn clear(&self) -> Result<()> {
        self.stop().await?;
        let _wheel = self.between_turns().await?;
        self.bench.close_browser().await;
        self.bench.account.clear_conversation(self.id).await
    }

    pub async fn mark_secret(&self, name: &str, value: &str) -> Result<()> {
        let account = &self.bench.account;
        ensure!(
            account.secrets().get(name).is_none_or(|known| known.value == value),
            "There is a secret called {name} already. Choose another name."
        );
        account.declare_secret(name, value, &self.bench.named_origins()).await?;
        // A common word is left in the project's records, but the person means it here.
        account.erase(name, Some(self.id)).await?;
        // The address above the live view may hold it too.
        self.bench.screen.send_modify(|_| {});
        Ok(())
    }

    pub(crate) async fn end(&self, ending: Ending, error: Option<String>) -> Result<()> {
        self.bench.end_typing().await?;
        self.bench
            .services
            .built_in
            .abandon(
                &self.bench,
                if ending == Ending::Stopped { "The turn was stopped." } else { "The turn could not go on." },
            )
            .await?;
        let notice = error.map(|error| Event::notice(NoticeKind::Error, error));
        self.bench.log.append(notice.into_iter().chain([Event::Ended(ending)]).collect()).await
    }

    /// An approval that was acknowledged is still honoured; nothing else is taken up again by itself.
    pub(crate) async fn end_interrupted_turn(self: Arc<Self>) -> Result<()> {
        const RESTARTED: &str =
            "Signoff was restarted during this turn, and its test browser was lost. Send the message again to go on.";
        let wheel = self.wheel.clone().lock_owned().await;
        let is_approved =
            |call: &Call| call.outcome.is_none() && call.decision.is_some_and(|decision| decision != Decision::Denied);
        let mode = self.bench.log.read(|transcript| {
            Some(transcript.turn.as_ref().filter(|_| transcript.last_round().any(is_approved))?.mode)
        });
        let Some(mode) = mode else { return self.end(Ending::Failed, Some(RESTARTED.into())).await };
        // What was approved may take minutes, and the server must answer meanwhile.
        self.clone().carry_on(wheel, async move {
            // With every tool asking, whatever was not approved before the restart waits on a card.
            let situation = Situation { mode, ask_before_every_tool: true };
            match self.bench.gate().await?.advance(&self.bench, situation).await? {
                Progress::Waiting => Ok(()),
                Progress::Finished => self.end(Ending::Failed, Some(RESTARTED.into())).await,
            }
        });
        Ok(())
    }
}
