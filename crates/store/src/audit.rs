//! The record of every write that was asked for, which outlives its conversation.

use anyhow::{Context, Result};
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, Condition, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter,
    QueryOrder, QuerySelect, QueryTrait,
};
use signoff_protocol::api::{AuditEntry, AuditFilter};
use signoff_protocol::{Call, Caller, Effect, Entry, Event, Id, Outcome, Request, Transcript};

use crate::entities::{audit, holds};
use crate::undo::Reversal;
use crate::{Account, now};

const OWN_EDIT: &str = "own edit";

/// The path of a webhook's address is all that anyone needs to post to it.
fn without_keys_and_bytes(mut input: serde_json::Value) -> serde_json::Value {
    if let Some(origin) = input["webhook"].as_str().and_then(signoff_project::origin_of) {
        input["webhook"] = format!("{origin}/…").into();
    }
    input.get_mut("base64").into_iter().for_each(|bytes| *bytes = "…".into());
    input
}

impl Account {
    pub(crate) async fn audit_call(
        &self,
        transaction: &DatabaseTransaction,
        conversation: Option<Id>,
        call: &Call,
        outcome: &Outcome,
        reversals: &[Reversal],
    ) -> Result<()> {
        let (decision, how, decided_by) = match call.decision {
            Some(decision) if call.edits.is_empty() => (decision.word(), decision.how().to_string(), &*call.decided_by),
            Some(decision) => (decision.word(), format!("{}, with edits", decision.how()), &*call.decided_by),
            None if call.request.caller == Caller::Page => (OWN_EDIT, OWN_EDIT.into(), &*self.user_name),
            None if call.request.caller == Caller::Unattended => {
                (OWN_EDIT, "set up to run unattended".into(), &*self.user_name)
            }
            None => ("", "not decided".into(), ""),
        };
        let mut result = outcome.summary.replace('\0', "");
        signoff_protocol::hide_upload_keys(&mut result);
        let row = audit::ActiveModel {
            id: NotSet,
            project_id: Set(self.project),
            user_id: Set(self.user),
            conversation_id: Set(conversation),
            call: Set(call.id),
            at: Set(now()),
            asked_by: Set(self.user_name.clone()),
            through: Set(call.request.caller.label().into()),
            tool: Set(call.request.tool.clone()),
            title: Set(call.request.title.clone()),
            input: Set(without_keys_and_bytes(call.request.input.clone()).to_string()),
            decision: Set(decision.into()),
            decided_by: Set(decided_by.into()),
            how: Set(how),
            status: Set(outcome.status.label().into()),
            result: Set(result),
            reversals: Set(serde_json::to_string(reversals)?),
            undone: Set(false),
        };
        row.insert(transaction).await?;
        Ok(())
    }

    /// For an admin's change, which is no tool's.
    pub(crate) async fn audit_edit(&self, writing: &crate::store::Writing, summary: String) -> Result<()> {
        let request = Request {
            tool: "team".into(),
            title: "Manage the team".into(),
            effect: Effect::Write,
            input: serde_json::json!({}),
            caller: Caller::Page,
        };
        let transcript = Transcript::of(&[Entry { seq: 1, at: now(), event: Event::Called(request) }]);
        let call = transcript.call(1).context("the change was not noted")?;
        self.audit_call(&writing.transaction, None, call, &Outcome::done(summary), &[]).await
    }

    pub(crate) async fn audit_undo(&self, transaction: &DatabaseTransaction, undone: &audit::Model) -> Result<()> {
        let row = audit::Model {
            user_id: self.user,
            call: 0,
            at: now(),
            asked_by: self.user_name.clone(),
            through: Caller::Page.label().into(),
            title: format!("Undo: {}", undone.title),
            decision: OWN_EDIT.into(),
            decided_by: self.user_name.clone(),
            how: OWN_EDIT.into(),
            result: format!("Took back: {}", undone.result),
            reversals: "[]".into(),
            ..undone.clone()
        };
        audit::ActiveModel { id: NotSet, ..row.into_active_model().reset_all() }.insert(transaction).await?;
        Ok(())
    }

    /// The newest first.
    pub async fn audit(&self, filter: &AuditFilter, limit: Option<u64>) -> Result<Vec<AuditEntry>> {
        use audit::Column;
        let mut rows = audit::Entity::find()
            .filter(Column::ProjectId.eq(self.project))
            .apply_if(filter.before, |rows, before| rows.filter(Column::Id.lt(before)))
            .apply_if(Some(&filter.tool).filter(|tool| !tool.is_empty()), |rows, tool| {
                rows.filter(Column::Tool.eq(tool))
            })
            .apply_if(Some(&filter.decision).filter(|word| !word.is_empty()), |rows, word| {
                rows.filter(Column::Decision.eq(word))
            });
        for word in filter.text.split_whitespace().take(10) {
            let columns =
                [Column::Input, Column::Result, Column::Title, Column::AskedBy, Column::DecidedBy, Column::Status];
            rows = rows.filter(columns.into_iter().fold(Condition::any(), |any, column| any.add(holds(column, word))));
        }
        let entry = |row: audit::Model| {
            Ok(AuditEntry {
                id: row.id,
                at: row.at,
                conversation: row.conversation_id,
                input: serde_json::from_str(&row.input)?,
                asked_by: row.asked_by,
                through: row.through,
                tool: row.tool,
                title: row.title,
                decided_by: row.decided_by,
                how: row.how,
                status: row.status,
                result: row.result,
                undone: row.undone,
            })
        };
        rows.order_by_desc(Column::Id).limit(limit).all(self.store.database()).await?.into_iter().map(entry).collect()
    }

    pub async fn audit_csv(&self, filter: &AuditFilter) -> Result<String> {
        // The byte order mark makes Excel read it as UTF-8.
        let mut sheet =
            csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer("\u{feff}".as_bytes().to_vec());
        sheet.write_record([
            "Time",
            "Asked by",
            "Through",
            "Tool",
            "Action",
            "Input",
            "Decided by",
            "How",
            "Status",
            "Result",
            "Undone",
        ])?;
        for entry in self.audit(filter, None).await? {
            let (time, undone) =
                (jiff::Timestamp::from_millisecond(entry.at)?.to_string(), if entry.undone { "yes" } else { "no" });
            let AuditEntry { asked_by, through, tool, title, input, decided_by, how, status, result, .. } = entry;
            sheet.write_record(
                [
                    time,
                    asked_by,
                    through,
                    tool,
                    title,
                    input.to_string(),
                    decided_by,
                    how,
                    status,
                    result,
                    undone.into(),
                ]
                .map(|cell| signoff_project::as_a_text_cell(&cell)),
            )?;
        }
        Ok(String::from_utf8(sheet.into_inner()?)?)
    }
}
