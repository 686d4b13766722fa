//! Changes a project's test cases. Each change asks for a permit, and notes how to reverse itself.

use anyhow::{Context, Result};
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::{ActiveModelTrait, EntityTrait};
use signoff_gate::Permit;
use signoff_protocol::{Id, Mark, TestContent, Topic};

use crate::entities::{BATCH, as_lines, test_case, version};
use crate::store::Writing;
use crate::undo::Reversal;
use crate::{Account, Records, now};

/// A project inside a transaction. Dropping it discards its changes.
pub struct Draft {
    pub(crate) account: Account,
    pub(crate) writing: Writing,
    pub(crate) reversals: Vec<Reversal>,
}

pub(crate) fn content_columns(content: &TestContent) -> test_case::ActiveModel {
    let texts = [&content.title, &content.description, &content.precondition, &content.gherkin, &content.reference]
        .into_iter()
        .chain(&content.areas)
        .chain(&content.steps);
    let words = texts.map(|text| text.to_lowercase()).collect::<Vec<_>>().join("\n");
    let sort = match () {
        () if content.marks.contains(&Mark::NeedsAttention) => "needs_attention",
        () if !content.gherkin.is_empty() => "feature",
        () if content.marks.contains(&Mark::Manual) => "manual",
        () => "automated",
    };
    test_case::ActiveModel {
        title: Set(content.title.clone()),
        title_key: Set(content.title.to_lowercase()),
        path: Set(content.path.clone()),
        place: Set(crate::project::place_of(&content.path)),
        priority: Set(content.priority.label().into()),
        areas: Set(as_lines(content.areas.iter().map(String::as_str))),
        data: Set(content.data.to_lowercase()),
        site: Set(signoff_project::origin_of(&content.base_url).unwrap_or_default()),
        sort: Set(sort.into()),
        reuses: Set(words.contains("run the test")),
        words: Set(words),
        updated_at: Set(now()),
        ..Default::default()
    }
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

    /// For the project's note of something that was done outside it, which no undo could take back.
    pub async fn commit_for_good(self) -> Result<()> {
        self.writing.commit().await.map(|()| self.account.announce(Topic::Project))
    }

    /// An import reaches the store without passing through the log, which is where others are redacted.
    fn without_secrets(&self, mut content: TestContent) -> TestContent {
        let secrets = self.account.redactor();
        content.edit_texts(&|text| secrets.redact_in_place(text));
        content
    }

    fn version_row(&self, id: Id, version: i64, content: &TestContent) -> Result<version::ActiveModel> {
        let (saved_by, content) = (Set(self.account.user_name.clone()), Set(serde_json::to_string(content)?));
        Ok(version::ActiveModel {
            id: NotSet,
            test_case_id: Set(id),
            version: Set(version),
            saved_at: Set(now()),
            saved_by,
            content,
        })
    }

    pub async fn create_test_case(&mut self, content: TestContent, permit: &Permit) -> Result<Id> {
        self.create_test_cases(vec![content], permit).await?.pop().context("the test case got no id")
    }

    /// Returns their ids, in their order.
    pub async fn create_test_cases(&mut self, all: Vec<TestContent>, _: &Permit) -> Result<Vec<Id>> {
        let all: Vec<TestContent> = all.into_iter().map(|content| self.without_secrets(content)).collect();
        let row = |content| test_case::ActiveModel {
            project_id: Set(self.account.project),
            user_id: Set(self.account.user),
            version: Set(1),
            trashed: Set(false),
            standing: Set("not_run".into()),
            history: Set(String::new()),
            flips: Set(0),
            milliseconds: Set(0),
            ..content_columns(content)
        };
        let (transaction, mut ids) = (&self.writing.transaction, Vec::new());
        for batch in all.chunks(BATCH) {
            // They are numbered in their order, but need not be returned in it.
            let mut new: Vec<Id> =
                test_case::Entity::insert_many(batch.iter().map(row)).exec_with_returning_keys(transaction).await?;
            new.sort_unstable();
            let versions: Vec<_> =
                new.iter().zip(batch).map(|(id, content)| self.version_row(*id, 1, content)).collect::<Result<_>>()?;
            version::Entity::insert_many(versions).exec_without_returning(transaction).await?;
            ids.extend(new);
        }
        self.reversals.extend((!ids.is_empty()).then(|| Reversal::RemoveTestCases { ids: ids.clone() }));
        Ok(ids)
    }

    pub async fn update_test_case(&mut self, id: Id, content: TestContent, _: &Permit) -> Result<()> {
        let (version, content) = (self.records().case_row(id).await?.version + 1, self.without_secrets(content));
        test_case::ActiveModel { id: Set(id), version: Set(version), ..content_columns(&content) }
            .update(&self.writing.transaction)
            .await?;
        self.version_row(id, version, &content)?.insert(&self.writing.transaction).await?;
        self.reversals.push(Reversal::RemoveVersion { id, version });
        Ok(())
    }

    pub async fn set_trashed(&mut self, id: Id, trashed: bool, _: &Permit) -> Result<()> {
        self.flip_trashed(id, trashed)
            .await
            .map(|()| self.reversals.push(Reversal::SetTrashed { id, trashed: !trashed }))
    }

    pub(crate) async fn flip_trashed(&self, id: Id, trashed: bool) -> Result<()> {
        let row = self.records().case_row(id).await?;
        anyhow::ensure!(row.trashed != trashed, "\"{}\" has been changed since.", row.title);
        test_case::ActiveModel { id: Set(id), trashed: Set(trashed), ..Default::default() }
            .update(&self.writing.transaction)
            .await?;
        Ok(())
    }
}
