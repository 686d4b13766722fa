//! What comes into a project as files: a folder, a document, a table, or the results of CI.

use anyhow::{Result, ensure};
use serde_json::json;
use signoff_gate::Declared;
use signoff_project::{Snapshot, Table};
use signoff_protocol::{CallStatus, Caller, Event, Id, Mode, Record, Report};
use signoff_store::Account;
use signoff_tools::{ImportProject, RecordRun};

use crate::Agent;
use crate::credentials::Keeper;

impl Agent {
    /// Returns the conversation in which its card waits.
    pub async fn import(&self, account: &Account, snapshot: Snapshot) -> Result<Id> {
        let request = self.shared.services.built_in.request(
            ImportProject::NAME,
            json!({ "files": account.stage(&snapshot).await? }),
            Caller::Command,
        );
        let conversation = self.conversation(account, account.create_conversation("Import", &[]).await?).await?;
        conversation.clone().begin_turn(vec![Event::prompt("Import these files.", Mode::Agent), request]).await?;
        Ok(conversation.id)
    }

    /// Returns the run's id.
    pub async fn record_run(&self, account: &Account, report: Report) -> Result<Id> {
        let key = account.stage(&report).await?;
        let outcome = self
            .call_at_once(account, RecordRun::NAME, json!({ "report": key }), Caller::Unattended, Mode::Agent)
            .await;
        account.unstage(&key).await?;
        let outcome = outcome?;
        ensure!(outcome.status == CallStatus::Done, outcome.summary);
        Ok(outcome
            .links
            .iter()
            .find_map(|link| if let Record::Run(id) = link.record { Some(id) } else { None })
            .unwrap_or_default())
    }

    pub async fn add_document(&self, account: &Account, upload: &str) -> Result<String> {
        let (name, text) = self.uploads.take_text(account, upload)?;
        let text = Keeper::new(account, Vec::new()).hide_in_a_file(&text, "").await?;
        self.shared.services.library.add_file(account, &name, text).await
    }

    pub fn read_table(&self, account: &Account, upload: &str) -> Result<Table> {
        let (name, text) = self.uploads.take_text(account, upload)?;
        signoff_formats::table_in(&text).map_err(|error| anyhow::anyhow!("{name} cannot be used: {error}"))
    }
}
