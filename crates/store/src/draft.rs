//! Changes a project's records. Each change asks for a permit, and notes how to reverse itself.

use anyhow::Result;
use sea_orm::ActiveModelTrait;
use sea_orm::ActiveValue::{NotSet, Set};
use signoff_gate::Permit;
use signoff_protocol::{Id, Suite, TestContent};

use crate::entities::{suite, test_case};
use crate::store::Writing;
use crate::undo::Reversal;
use crate::{Account, Records, now};

/// A project inside a transaction. Dropping it discards its changes.
pub struct Draft {
    pub(crate) account: Account,
    pub(crate) writing: Writing,
    pub(crate) reversals: Vec<Reversal>,
}

pub(crate) fn content_columns(content: &TestContent) -> Result<test_case::ActiveModel> {
    let texts = [&content.title, &content.description, &content.precondition]
        .into_iter()
        .chain(&content.areas)
        .chain(&content.steps);
    Ok(test_case::ActiveModel {
        title: Set(content.title.clone()),
        content: Set(serde_json::to_string(content)?),
        words: Set(texts.map(|text| text.to_lowercase()).collect::<Vec<_>>().join("\n")),
        ..Default::default()
    })
}

impl Draft {
    pub fn records(&self) -> Records<'_> {
        Records { database: (&self.writing.transaction).into(), project: self.account.project }
    }

    /// For what no write changes, such as settings and secrets.
    pub fn account(&self) -> &Account {
        &self.account
    }

    pub fn project_name(&self) -> &str {
        &self.account.project_name
    }

    /// A page's own edit reaches the store without passing through the log, which is where others are redacted.
    fn without_secrets(&self, mut content: TestContent) -> TestContent {
        let secrets = self.account.redactor();
        content.edit_texts(&|text| secrets.redact_in_place(text));
        content
    }

    /// `was_asked_for` is false for a suite that is made only because a test case needs one.
    pub async fn create_suite(&mut self, name: &str, was_asked_for: bool, _: &Permit) -> Result<Suite> {
        let row = suite::ActiveModel {
            id: NotSet,
            project_id: Set(self.account.project),
            user_id: Set(self.account.user),
            name: Set(name.into()),
        };
        let row = row.insert(&self.writing.transaction).await?;
        self.reversals.push(Reversal::RemoveSuite { id: row.id, was_asked_for });
        Ok(Suite { id: row.id, name: row.name })
    }

    pub async fn create_test_case(&mut self, suite: Id, content: TestContent, _: &Permit) -> Result<Id> {
        let row = test_case::ActiveModel {
            project_id: Set(self.account.project),
            user_id: Set(self.account.user),
            suite_id: Set(suite),
            version: Set(1),
            updated_at: Set(now()),
            trashed: Set(false),
            last_result_id: Set(None),
            ..content_columns(&self.without_secrets(content))?
        };
        let id = row.insert(&self.writing.transaction).await?.id;
        self.reversals.push(Reversal::RemoveTestCase { id });
        Ok(id)
    }

    pub async fn update_test_case(&mut self, id: Id, suite: Id, content: TestContent, _: &Permit) -> Result<()> {
        self.revise(
            id,
            test_case::ActiveModel { suite_id: Set(suite), ..content_columns(&self.without_secrets(content))? },
        )
        .await
    }

    pub async fn set_trashed(&mut self, id: Id, trashed: bool, _: &Permit) -> Result<()> {
        self.revise(id, test_case::ActiveModel { trashed: Set(trashed), ..Default::default() }).await
    }

    async fn revise(&mut self, id: Id, changes: test_case::ActiveModel) -> Result<()> {
        let before = self.records().case_row(id).await?;
        let row =
            test_case::ActiveModel { id: Set(id), version: Set(before.version + 1), updated_at: Set(now()), ..changes };
        row.update(&self.writing.transaction).await?;
        let content = serde_json::from_str(&before.content)?;
        self.reversals.push(Reversal::RestoreTestCase {
            id,
            version: before.version,
            suite: before.suite_id,
            trashed: before.trashed,
            content,
        });
        Ok(())
    }
}
