//! The conversations that are in use on this server.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use signoff_gate::{Journal, Situation};
use signoff_models::Model;
use signoff_protocol::api::SendPrompt;
use signoff_protocol::{
    Attached, Attachment, CallStatus, Caller, Event, Id, MOST_ATTACHMENTS, Mode, ModelChoice, ModelOwner, Outcome,
};
use signoff_store::{Account, Store};
use signoff_tools::{Adviser, Services, Workbench};

use crate::Conversation;
use crate::credentials::Keeper;
use crate::uploads::Uploads;

const LONGEST_PROMPT: usize = 100_000;
/// A conversation that nobody has open gives up its browser after this long.
const IDLE_LIMIT: Duration = Duration::from_secs(15 * 60);

pub struct Agent {
    pub(crate) shared: Arc<Shared>,
    open: parking_lot::Mutex<HashMap<Id, (Arc<Conversation>, Instant)>>,
    pub uploads: Uploads,
    pub(crate) opening_for_a_client: tokio::sync::Mutex<()>,
}

type Chosen = (ModelChoice, String);

pub(crate) struct Shared {
    pub services: Arc<Services>,
    /// From the environment. One that is saved in Settings comes first.
    default_model: Option<Chosen>,
    /// The latest, with their open connections.
    in_use: parking_lot::Mutex<Vec<(Chosen, Arc<Model>)>>,
}

impl Shared {
    async fn models(&self, account: &Account) -> Result<Vec<(ModelOwner, ModelChoice, String)>> {
        let default = self.default_model.clone().map(|(choice, key)| (ModelOwner::Environment, choice, key));
        Ok(account.models().await?.into_iter().chain(default).collect())
    }

    pub async fn model(&self, account: &Account) -> Result<Option<Arc<Model>>> {
        const MOST_IN_USE: usize = 200;
        let Some((owner, choice, key)) = self.models(account).await?.into_iter().next() else { return Ok(None) };
        let chosen = (choice.clone(), key.clone());
        let model = {
            let mut in_use = self.in_use.lock();
            let surplus = in_use.len().saturating_sub(MOST_IN_USE);
            in_use.drain(..surplus);
            match in_use.iter().find(|(known, _)| *known == chosen) {
                Some((_, model)) => model.clone(),
                None => in_use.push_mut((chosen, Arc::new(Model::new(choice, key)?))).1.clone(),
            }
        };
        allow_model(account, owner, &model).await.map(|()| Some(model))
    }
}

/// The project's model is an admin's choice already, and the environment's the operator's.
pub async fn allow_model(account: &Account, owner: ModelOwner, model: &Model) -> Result<()> {
    if owner == ModelOwner::Person { account.require_address(model.address()).await } else { Ok(()) }
}

#[async_trait::async_trait]
impl Adviser for Shared {
    async fn has_a_model(&self, account: &Account) -> Result<bool> {
        Ok(self.model(account).await?.is_some())
    }

    async fn advise(&self, account: &Account, instructions: &str, question: &str) -> Result<String> {
        Ok(self.model(account).await?.context("there is no model")?.answer_once(instructions, question).await?.text)
    }

    async fn work_out(&self, bench: &Workbench, steps: &[String]) -> Result<Vec<(String, Value)>> {
        crate::workflows::work_out(self, bench, steps).await
    }
}

impl Agent {
    pub fn new(services: Arc<Services>, default_model: Option<Chosen>) -> Self {
        let (in_use, open, uploads, opening_for_a_client) = Default::default();
        Self { shared: Arc::new(Shared { services, default_model, in_use }), open, uploads, opening_for_a_client }
    }

    /// Each with its key. The first is the one that is used.
    pub async fn models(&self, account: &Account) -> Result<Vec<(ModelOwner, ModelChoice, String)>> {
        self.shared.models(account).await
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
        self.uploads.forget_old_ones();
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
        ensure!(request.text.len() <= LONGEST_PROMPT, "A message is at most 100 KB. Attach it as a file.");
        ensure!(
            request.attachments.len() <= MOST_ATTACHMENTS,
            "A message takes at most {MOST_ATTACHMENTS} attachments."
        );
        let known = match request.conversation {
            Some(id) => Some(self.conversation(account, id).await?),
            None => None,
        };
        let earlier_origins = known.as_ref().map(|conversation| conversation.bench.named_origins()).unwrap_or_default();
        let mut attachments = self.attachments(account, &request.attachments).await?;
        let mut vault = Keeper::new(account, earlier_origins);
        let text = vault.hide(request.text.trim()).await?;
        for attachment in attachments.iter_mut().filter(|attachment| attachment.record.is_none()) {
            attachment.text = vault.hide_in_a_file(&attachment.text, &text).await?;
        }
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
        attachments.extend(request.replacing.into_iter().flat_map(|prompt| conversation.attachments_of(prompt)));
        let prompt = Event::Prompt { text, mode: request.mode, browser: request.browser, attachments };
        conversation.clone().begin_turn(rewind.into_iter().chain([prompt]).chain(vault.notice()).collect()).await?;
        for attached in &request.attachments {
            if let Attached::Upload(id) = attached {
                self.uploads.forget(id);
            }
        }
        Ok(conversation.id)
    }

    /// A person's own edit on a page.
    pub async fn act(&self, account: &Account, tool: &str, mut input: Value) -> Result<Outcome> {
        let mut tools = self.shared.services.built_in.tools();
        ensure!(tools.any(|(info, _)| info.name == tool && info.effect.writes()), "\"{tool}\" is not an edit.");
        let site = signoff_tools::origins_in(input["base_url"].as_str().unwrap_or_default());
        let mut vault = Keeper::new(account, site);
        vault.hide_in_steps(input.get_mut("steps")).await?;
        vault.hide_in_steps(input.get_mut("gherkin")).await?;
        let outcome = self.call_at_once(account, tool, input, Caller::Page, Mode::Agent).await?;
        ensure!(outcome.status == CallStatus::Done, outcome.summary);
        Ok(outcome)
    }

    /// Passes a built-in tool's call through the gate, outside any conversation.
    pub(crate) async fn call_at_once(
        &self,
        account: &Account,
        tool: &str,
        input: Value,
        caller: Caller,
        mode: Mode,
    ) -> Result<Outcome> {
        let (gate, log) = (&self.shared.services.built_in, account.unkept_log());
        let bench = Workbench::new(account.clone(), log.clone(), self.shared.services.clone(), self.shared.clone());
        log.append(vec![Event::prompt("", mode), gate.request(tool, input, caller)]).await?;
        gate.advance(&bench, Situation { mode, ask_before_every_tool: false }).await?;
        log.read(|transcript| transcript.last_round().next()?.outcome.clone()).context("The call got no result.")
    }

    async fn attachments(&self, account: &Account, attached: &[Attached]) -> Result<Vec<Attachment>> {
        let mut attachments = Vec::new();
        for one in attached {
            attachments.push(match one {
                Attached::Upload(id) => self.uploads.get(account, id)?.attachment(account).await?,
                Attached::Record(record) => self.shared.services.attachment_of(account, record.clone()).await?,
            });
        }
        Ok(attachments)
    }

    pub fn has_work_of(&self, user: Id) -> bool {
        self.open.lock().values().any(|(conversation, _)| conversation.bench.account.user == user)
    }

    /// Their server is, or was in between, another.
    pub async fn forget(&self, user: Id) {
        let theirs =
            Vec::from_iter(self.open.lock().extract_if(|_, (conversation, _)| conversation.bench.account.user == user));
        theirs.iter().for_each(|(_, (conversation, _))| conversation.bench.stop_signal().cancel());
        self.shared.services.forget(user).await;
    }

    /// Ends the turns of a user, or of all, that were under way when their server stopped. Cards go on waiting.
    pub async fn recover(&self, store: &Store, user: Option<Id>) -> Result<()> {
        store.stop_unfinished_results(user).await?;
        for (account, id) in store.interrupted_conversations(user).await? {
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
