//! What the gate needs from the world around it.

use anyhow::Result;
use async_trait::async_trait;
use serde_json::Value;
use signoff_protocol::{Call, Event, Grant, Outcome, Preview, Seq, ToolInfo, Transcript};

use crate::{Authority, Clearance, Permit};

/// A conversation's log, and the project that its writes change.
#[async_trait]
pub trait Journal: Send + Sync {
    /// The project inside a transaction. Dropping it discards its changes.
    type Draft: Send + Sync;

    fn read<T>(&self, look: impl FnOnce(&Transcript) -> T) -> T;

    /// Appends all of the events or none.
    async fn append(&self, events: Vec<Event>) -> Result<()>;

    async fn begin(&self) -> Result<Self::Draft>;

    /// Commits a call's changes together with its result.
    async fn commit(&self, draft: Self::Draft, call: Seq, outcome: Outcome) -> Result<()>;

    /// The preview as the log would keep it, which is without secrets.
    fn as_stored(&self, preview: Preview) -> Preview;
}

/// Where a turn takes place. Tools get it as their view of the world.
#[async_trait]
pub trait Context: Send + Sync + 'static {
    type Journal: Journal;

    fn journal(&self) -> &Self::Journal;

    /// The name of the person on whose behalf the turn runs.
    fn person(&self) -> &str;

    /// What that person may do at this moment.
    async fn authority(&self) -> Result<Authority>;

    /// Asks the browser that sent the prompt whether a standing grant covers the tool at this moment.
    async fn grant_for(&self, tool: &ToolInfo) -> Option<Grant>;

    /// Passes a call on to the outside server that has the tool. A write comes with its permit.
    async fn call_outside(&self, tool: &ToolInfo, input: &Value, permit: Option<Permit>) -> Result<Outcome>;

    fn clearance(&self, call: &Call) -> Clearance;

    fn is_stopped(&self) -> bool;

    /// Resolves when the person presses Stop.
    async fn stopped(&self);
}

pub type Draft<C> = <<C as Context>::Journal as Journal>::Draft;
