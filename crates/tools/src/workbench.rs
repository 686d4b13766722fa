//! A conversation's view of the world: its log, its project and its browser.

use std::sync::Arc;

use anyhow::Result;
use async_trait::async_trait;
use parking_lot::Mutex;
use signoff_gate::{Authority, Clearance, Context, Gate, Journal, Permit};
use signoff_protocol::{Call, Caller, Environment, Grant, GrantQuestion, Outcome, Seq, ToolInfo};
use signoff_store::{Account, Log};
use tokio::sync::{mpsc, watch};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::browser::{FromPerson, Studio, origins_in};
use crate::{Adviser, Services};

pub struct Workbench {
    pub account: Account,
    pub log: Arc<Log>,
    pub services: Arc<Services>,
    pub adviser: Arc<dyn Adviser>,
    /// The live view, as a JPEG in base64. It is empty while no browser is open.
    pub screen: watch::Sender<String>,
    pub(crate) address: Mutex<String>,
    pub(crate) studio: tokio::sync::Mutex<Option<Studio>>,
    /// Leads to the call that has asked the person something.
    pub(crate) hands: Mutex<Option<mpsc::Sender<FromPerson>>>,
    pub(crate) verifying: Mutex<Option<DropGuard>>,
    stop: Mutex<CancellationToken>,
    longest_piece: Mutex<usize>,
}

impl Workbench {
    pub fn new(account: Account, log: Arc<Log>, services: Arc<Services>, adviser: Arc<dyn Adviser>) -> Self {
        let (address, studio, hands, verifying, stop) = Default::default();
        Self {
            account,
            log,
            services,
            adviser,
            screen: watch::Sender::default(),
            address,
            studio,
            hands,
            verifying,
            stop,
            longest_piece: crate::LONGEST_PIECE.into(),
        }
    }

    pub async fn gate(&self) -> Result<Gate<Self>> {
        self.services.gate(&self.account).await
    }

    /// How many bytes of one result the model that is in use is sent at a time.
    pub fn longest_piece(&self) -> usize {
        *self.longest_piece.lock()
    }

    pub fn set_longest_piece(&self, bytes: usize) {
        *self.longest_piece.lock() = bytes;
    }

    pub fn stop_signal(&self) -> CancellationToken {
        self.stop.lock().clone()
    }

    pub fn renew_stop_signal(&self) {
        *self.stop.lock() = CancellationToken::new();
    }

    /// The address of the page in the live view.
    pub fn address(&self) -> String {
        self.account.redactor().redact(&self.address.lock())
    }

    /// The origins that the person has named in this conversation, oldest first.
    pub fn named_origins(&self) -> Vec<String> {
        self.log.read(|transcript| transcript.prompts().flat_map(|(_, text)| origins_in(text)).collect())
    }

    /// The project's, and then the demo shop's.
    pub(crate) async fn environments(&self) -> Result<Vec<Environment>> {
        let demo =
            Environment { base_url: self.services.setup.demo_url.clone(), disposable: true, ..Environment::default() };
        Ok(self.account.environments().await?.into_iter().chain([demo]).collect())
    }

    pub(crate) fn caller_of(&self, call: Seq) -> Option<Caller> {
        self.log.read(|transcript| Some(transcript.call(call)?.request.caller.clone()))
    }

    pub async fn close_browser(&self) {
        self.stop_verifying();
        *self.studio.lock().await = None;
        self.address.lock().clear();
        self.screen.send_replace(String::new());
    }
}

#[async_trait]
impl Context for Workbench {
    type Journal = Log;

    fn journal(&self) -> &Log {
        &self.log
    }

    fn person(&self) -> &str {
        &self.account.user_name
    }

    async fn authority(&self) -> Result<Authority> {
        Ok(Authority { role: self.account.current_role().await?, rules: self.account.rules().await? })
    }

    async fn grant_for(&self, tool: &ToolInfo) -> Option<Grant> {
        let (browser, cleared_at) =
            self.log.read(|transcript| Some((transcript.turn.as_ref()?.browser.clone(), transcript.cleared_at)))?;
        let question = GrantQuestion {
            question: 0,
            conversation: self.log.conversation()?,
            cleared_at,
            tool: tool.name.clone(),
            definition_hash: tool.definition_hash.clone(),
            server: tool.server.clone(),
        };
        self.services.grants.ask(self.account.user, &browser, question).await
    }

    async fn call_outside(
        &self,
        tool: &ToolInfo,
        input: &serde_json::Value,
        permit: Option<Permit>,
    ) -> Result<Outcome> {
        self.services.hub(&self.account).await?.call(tool, input, permit, self).await
    }

    fn clearance(&self, call: &Call) -> Clearance {
        self.log.read(|transcript| crate::browser::clearance(call, transcript))
    }

    fn is_stopped(&self) -> bool {
        self.stop.lock().is_cancelled()
    }

    async fn stopped(&self) {
        self.stop_signal().cancelled().await;
    }
}
