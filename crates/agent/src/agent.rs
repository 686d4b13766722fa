//! The conversations that are in use on this server.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use signoff_gate::{Gate, Journal, Situation};
use signoff_models::Model;
use signoff_protocol::api::SendPrompt;
use signoff_protocol::{CallStatus, Caller, Event, Id, Mode, ModelChoice, Outcome, ToolInfo};
use signoff_store::{Account, Store};
use signoff_tools::{Adviser, Services, Workbench};

use crate::Conversation;
use crate::credentials::Keeper;

const LONGEST_PROMPT: usize = 100_000;
/// A conversation that nobody has open gives up its browser after this long.
const IDLE_LIMIT: Duration = Duration::from_secs(15 * 60);

pub struct Agent {
    pub(crate) shared: Arc<Shared>,
    open: parking_lot::Mutex<HashMap<Id, (Arc<Conversation>, Instant)>>,
}

pub(crate) struct Shared {
    pub gate: Gate<Workbench>,
    pub services: Arc<Services>,
    /// From the environment. One that is saved in Settings comes first.
    pub default_model: Option<(ModelChoice, String)>,
}

impl Shared {
    pub async fn model(&self, account: &Account) -> Result<Option<Model>> {
        account
            .model()
            .await?
            .or_else(|| self.default_model.clone())
            .map(|(choice, key)| Model::new(choice, key))
            .transpose()
    }
}

#[async_trait::async_trait]
impl Adviser for Shared {
    async fn has_a_model(&self, account: &Account) -> Result<bool> {
        Ok(self.model(account).await?.is_some())
    }

    async fn advise(&self, account: &Account, instructions: &str, question: &str) -> Result<String> {
        Ok(self.model(account).await?.context("there is no model")?.answer_once(instructions, question).await?)
    }
}

impl Agent {
    pub fn new(services: Arc<Services>, default_model: Option<(ModelChoice, String)>) -> Self {
        Self {
            shared: Arc::new(Shared { gate: signoff_tools::built_in(), services, default_model }),
            open: parking_lot::Mutex::default(),
        }
    }

    pub fn tools(&self) -> Vec<ToolInfo> {
        self.shared.gate.tools().map(|(info, _)| info.clone()).collect()
    }

    pub fn default_model(&self) -> Option<&(ModelChoice, String)> {
        self.shared.default_model.as_ref()
    }

    pub async fn conversation(&self, account: &Account, id: Id) -> Result<Arc<Conversation>> {
        // This is also the check that the conversation is the account's own.
        let log = account.log(id).await?;
        let mut open = self.open.lock();
        let (conversation, last_used) = open.entry(id).or_insert_with(|| {
            let bench = Workbench::new(account.clone(), log, self.shared.services.clone(), self.shared.clone());
            (Arc::new(Conversation::new(id, bench, self.shared.clone())), Instant::now())
        });
        *last_used = Instant::now();
        Ok(conversation.clone())
    }

    /// Lets go of conversations, and their browsers, that no turn and no tab has used for a while.
    pub fn close_idle(&self) {
        self.open.lock().retain(|_, (conversation, last_used)| {
            if Arc::strong_count(conversation) > 1 {
                *last_used = Instant::now();
            }
            last_used.elapsed() < IDLE_LIMIT
        });
    }

    /// Starts a turn, in a new conversation if the request names none.
    pub async fn send(&self, account: &Account, request: SendPrompt) -> Result<Id> {
        ensure!(!request.text.trim().is_empty(), "Write a message first.");
        ensure!(request.text.len() <= LONGEST_PROMPT, "A message is at most 100 KB. Send it in parts.");
        let known = match request.conversation {
            Some(id) => Some(self.conversation(account, id).await?),
            None => None,
        };
        let earlier_origins = known.as_ref().map(|conversation| conversation.bench.named_origins()).unwrap_or_default();
        let mut vault = Keeper::new(account, earlier_origins);
        let text = vault.hide(request.text.trim()).await?;
        let conversation = match known {
            Some(conversation) => {
                vault.erase_from(conversation.id).await?;
                conversation.withdraw_plan_for(&text).await?;
                conversation
            }
            None => {
                let title = crate::plain_steps::conversation_title(&text);
                let site = title.strip_prefix("Open ").filter(|_| request.mode == Mode::Explore);
                let title = site.map(|site| format!("Explore {site}")).unwrap_or(title);
                self.conversation(account, account.create_conversation(&title, &[]).await?).await?
            }
        };
        let rewind = request.replacing.map(|from| Event::Rewound { from });
        let prompt = Event::Prompt { text, mode: request.mode, browser: request.browser };
        conversation.clone().begin_turn(rewind.into_iter().chain([prompt]).chain(vault.notice()).collect()).await?;
        Ok(conversation.id)
    }

    /// A person's own edit on a page.
    pub async fn act(&self, account: &Account, tool: &str, mut input: Value) -> Result<Outcome> {
        let (gate, log) = (&self.shared.gate, account.unkept_log());
        ensure!(gate.tools().any(|(info, _)| info.name == tool && info.effect.writes()), "\"{tool}\" is not an edit.");
        let site = signoff_tools::origins_in(input["base_url"].as_str().unwrap_or_default());
        Keeper::new(account, site).hide_in_steps(input.get_mut("steps")).await?;
        let bench = Workbench::new(account.clone(), log.clone(), self.shared.services.clone(), self.shared.clone());
        let opening = Event::Prompt { text: String::new(), mode: Mode::Agent, browser: String::new() };
        log.append(vec![opening, gate.request(tool, input, Caller::Page)]).await?;
        gate.advance(&bench, Situation { mode: Mode::Agent, ask_before_every_tool: false }).await?;
        let outcome = log
            .read(|transcript| transcript.last_round().next()?.outcome.clone())
            .context("The edit got no result.")?;
        ensure!(outcome.status == CallStatus::Done, outcome.summary);
        Ok(outcome)
    }

    /// Ends the turns that were under way when the server last stopped. Cards that were waiting go on waiting.
    pub async fn recover(&self, store: &Store) -> Result<()> {
        for (account, id) in store.interrupted_conversations().await? {
            self.conversation(&account, id).await?.end_interrupted_turn().await?;
        }
        Ok(())
    }

    pub async fn delete(&self, account: &Account, id: Id) -> Result<()> {
        self.conversation(account, id).await?.clear().await?;
        self.open.lock().remove(&id);
        account.delete_conversation(id).await
    }
}
