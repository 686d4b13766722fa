//! Calls from MCP clients. Each is a turn in that client's own conversation, where its card can be decided.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::Value;
use signoff_gate::Journal;
use signoff_protocol::api::Choice;
use signoff_protocol::{Call, Caller, Decision, Effect, Event, Mode, Outcome, Seq, ToolInfo, Transcript};
use signoff_store::Account;

use crate::credentials::Keeper;
use crate::{Agent, Conversation};

/// A client that asks its own user may drop the question, and its card must not then block it for good.
const ABANDONED_AFTER: Duration = Duration::from_secs(120);

/// A call whose result its client has not had yet. The same call made again waits for that, and is not run twice.
pub(crate) struct Unreported {
    asked: (String, Value),
    call: Seq,
    last_asked: Instant,
}

pub struct ClientCall {
    conversation: Arc<Conversation>,
    id: Seq,
    /// It had ended before this request for it came.
    pub is_from_earlier: bool,
}

impl Agent {
    /// The outcome of a read that needs neither a card nor a conversation. `None` for any other call.
    pub async fn read_for_client(&self, account: &Account, tool: &ToolInfo, input: &Value) -> Result<Option<Outcome>> {
        if tool.effect != Effect::Read
            || account.rules().await?.always_ask.contains(&tool.name)
            || account.tool_settings().await?.ask_before_every_tool
        {
            return Ok(None);
        }
        self.call_at_once(account, &tool.name, input.clone(), Caller::Outside, Mode::Ask).await.map(Some)
    }

    /// Waits until the client's earlier call has ended. `asks_its_user` says that its cards are decided in the client.
    pub async fn call_for_client(
        &self,
        account: &Account,
        client: &str,
        tool: &ToolInfo,
        mut input: Value,
        asks_its_user: bool,
    ) -> Result<ClientCall> {
        let id = {
            let _one_at_a_time = self.opening_for_a_client.lock().await;
            account.conversation_of(client).await?
        };
        let conversation = self.conversation(account, id).await?;
        let (log, asked) = (conversation.bench.log.clone(), (tool.name.clone(), input.clone()));
        let mut growth = log.growth();
        let mut unreported = loop {
            let mut unreported = conversation.unreported.lock().await;
            if let Some(same) = unreported.as_mut().filter(|earlier| earlier.asked == asked) {
                same.last_asked = Instant::now();
                let is_from_earlier =
                    log.read(|transcript| transcript.call(same.call).is_some_and(|call| call.outcome.is_some()));
                return Ok(ClientCall { conversation: conversation.clone(), id: same.call, is_from_earlier });
            }
            let is_its_card = log.read(|transcript| {
                transcript.last_round().any(|call| call.is_waiting() && call.request.caller == Caller::Outside)
            });
            if is_its_card
                && asks_its_user
                && unreported.as_ref().is_none_or(|earlier| earlier.last_asked.elapsed() > ABANDONED_AFTER)
            {
                conversation.stop().await?;
            }
            if !log.read(Transcript::is_in_a_turn) {
                break unreported;
            }
            drop(unreported);
            growth.changed().await?;
        };
        let sites =
            [signoff_tools::origins_in(&input.to_string()), signoff_tools::origins_in(&conversation.bench.address())]
                .concat();
        Keeper::new(account, sites).hide_in_steps(input.get_mut("steps")).await?;
        let request = conversation.bench.gate().await?.request(&tool.name, input, Caller::Outside);
        conversation
            .clone()
            .begin_turn(vec![Event::prompt(format!("Over MCP: {}", tool.title), Mode::Agent), request])
            .await?;
        let id = log
            .read(|transcript| Some(transcript.calls().rfind(|call| call.request.caller == Caller::Outside)?.id))
            .context("The call was lost.")?;
        *unreported = Some(Unreported { asked, call: id, last_asked: Instant::now() });
        Ok(ClientCall { conversation: conversation.clone(), id, is_from_earlier: false })
    }
}

impl ClientCall {
    /// Of its conversation.
    pub fn path(&self) -> String {
        self.conversation.bench.account.path_to(&format!("/chat/{}", self.conversation.id))
    }

    /// The call as it stands, once `is_wanted` or it has its result.
    pub async fn until(&self, is_wanted: impl Fn(&Call) -> bool) -> Result<Call> {
        let log = &self.conversation.bench.log;
        let mut growth = log.growth();
        loop {
            let call = log.read(|transcript| transcript.call(self.id).cloned());
            if call.as_ref().is_none_or(|call| call.outcome.is_some()) {
                self.conversation.unreported.lock().await.take_if(|unreported| unreported.call == self.id);
            }
            match call.context("The conversation that held this call has been cleared.")? {
                call if call.outcome.is_some() || is_wanted(&call) => return Ok(call),
                _ => growth.changed().await?,
            }
        }
    }

    pub async fn decide(&self, card: Seq, decision: Decision) -> Result<()> {
        self.conversation
            .clone()
            .decide(card, &[Choice { call: self.id, decision, edits: Default::default(), note: None }])
            .await
    }

    /// Takes its card away, or stops it.
    pub async fn withdraw(&self) -> Result<()> {
        let is_open = |transcript: &Transcript| transcript.call(self.id).is_some_and(|call| call.outcome.is_none());
        if self.conversation.bench.log.read(is_open) {
            self.conversation.stop().await?;
        }
        self.until(|_| true).await.map(drop)
    }
}
