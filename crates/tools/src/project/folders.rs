//! Moving, renaming, copying and deleting a folder with all that is in it.

use anyhow::{Context, Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use signoff_gate::{Permit, WriteTool};
use signoff_project::{Folder, Schedule, Suite, tidy_path};
use signoff_protocol::{CaseFilter, Field, Kind, Outcome, Preview, Stored, TestCase, TestContent};
use signoff_store::Draft;

use super::bulk::copy_of;
use super::content::{cases_field, versions_of};
use crate::{Workbench, counted, declare};

struct Contents {
    path: String,
    cases: Vec<TestCase>,
    folders: Vec<Stored<Folder>>,
    suites: Vec<Stored<Suite>>,
    schedules: Vec<Stored<Schedule>>,
}

fn is_within(path: &str, folder: &str) -> bool {
    format!("{path}/").to_lowercase().starts_with(&format!("{folder}/").to_lowercase())
}

impl Contents {
    async fn of(folder: &str, project: &Draft) -> Result<Self> {
        let (records, wanted) = (project.records(), tidy_path(folder)?.to_lowercase());
        let path = records
            .folders()
            .await?
            .into_iter()
            .find(|path| path.to_lowercase() == wanted)
            .with_context(|| format!("There is no folder called \"{folder}\"."))?;
        Ok(Self {
            cases: records.all_test_cases(&CaseFilter { folder: path.clone(), ..CaseFilter::default() }).await?,
            folders: records
                .all::<Folder>()
                .await?
                .into_iter()
                .filter(|one| is_within(&one.content.path, &path))
                .collect(),
            suites: records
                .all::<Suite>()
                .await?
                .into_iter()
                .filter(|one| is_within(&one.content.path, &path))
                .collect(),
            schedules: records
                .all::<Schedule>()
                .await?
                .into_iter()
                .filter(|one| is_within(&one.content.folder, &path))
                .collect(),
            path,
        })
    }

    fn preview(&self, summary: String) -> Preview {
        let suites =
            Field::new("", "Suites", self.suites.iter().map(|suite| &*suite.name).collect::<Vec<_>>().join("\n"));
        let fields = [cases_field(&self.cases), suites].into_iter().filter(|field| !field.value.is_empty()).collect();
        Preview {
            summary: format!("{summary}, with {}", counted(self.cases.len(), "test case")),
            fields,
            versions: versions_of(&self.cases),
            ..Preview::default()
        }
    }

    /// The path that it would have, which nothing may have yet.
    async fn destination(&self, to: &str, project: &Draft) -> Result<String> {
        let to = tidy_path(to)?;
        let is_itself = to.to_lowercase() == self.path.to_lowercase();
        ensure!(!to.is_empty(), "Give the folder a name.");
        ensure!(is_itself || !is_within(&to, &self.path), "A folder cannot go into itself.");
        let is_taken = project.records().folders().await?.iter().any(|other| other.to_lowercase() == to.to_lowercase());
        ensure!(!is_taken || is_itself && to != self.path, "There is a folder called \"{to}\" already.");
        Ok(to)
    }

    fn under(&self, to: &str, path: &str) -> Result<String> {
        tidy_path(
            &[to].into_iter().chain(path.split('/').skip(self.path.split('/').count())).collect::<Vec<_>>().join("/"),
        )
    }

    async fn preview_move(&self, to: &str, project: &Draft) -> Result<Preview> {
        Ok(self.preview(format!("{} to {}", self.path, self.destination(to, project).await?)))
    }

    async fn move_to(&self, to: &str, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let to = self.destination(to, project).await?;
        for case in &self.cases {
            project
                .update_test_case(
                    case.id,
                    TestContent { path: self.under(&to, &case.content.path)?, ..case.content.clone() },
                    permit,
                )
                .await?;
        }
        let paths = self
            .folders
            .iter()
            .map(|one| (one.id, json!(one.content), "path", &one.content.path))
            .chain(self.suites.iter().map(|one| (one.id, json!(one.content), "path", &one.content.path)))
            .chain(self.schedules.iter().map(|one| (one.id, json!(one.content), "folder", &one.content.folder)));
        for (id, mut content, key, path) in Vec::from_iter(paths) {
            content[key] = self.under(&to, path)?.into();
            project.update_record(id, content, permit).await?;
        }
        Ok(Outcome::done(format!("{} is now {to}.", self.path)))
    }
}

/// Move a folder, with all that is in it, into another.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MoveFolder {
    path: String,
    /// Its new parent, or / for the top.
    into: String,
}

declare!(MoveFolder, "move_folder", "Move folder", Write);

impl MoveFolder {
    fn to(&self, contents: &Contents) -> String {
        format!("{}/{}", self.into, contents.path.rsplit('/').next().unwrap_or_default())
    }
}

/// Give a folder another name.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RenameFolder {
    path: String,
    name: String,
}

declare!(RenameFolder, "rename_folder", "Rename folder", Write);

impl RenameFolder {
    fn to(&self, contents: &Contents) -> String {
        format!("{}/{}", contents.path.rsplit_once('/').map_or("", |(parent, _)| parent), self.name)
    }
}

macro_rules! moves_a_folder {
    ($($tool:ident),+) => {$(
        #[async_trait]
        impl WriteTool<Workbench> for $tool {
            async fn preview(&self, project: &Draft) -> Result<Preview> {
                let contents = Contents::of(&self.path, project).await?;
                contents.preview_move(&self.to(&contents), project).await
            }

            async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
                let contents = Contents::of(&self.path, project).await?;
                contents.move_to(&self.to(&contents), project, permit).await
            }
        }
    )+};
}

moves_a_folder!(MoveFolder, RenameFolder);

/// Copy a folder with its test cases. Its suites are not copied.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DuplicateFolder {
    path: String,
    /// The path of the copy.
    to: Option<String>,
}

declare!(DuplicateFolder, "duplicate_folder", "Duplicate folder", Write);

impl DuplicateFolder {
    async fn plan(&self, project: &Draft) -> Result<(Contents, String)> {
        let contents = Contents { suites: Vec::new(), ..Contents::of(&self.path, project).await? };
        let to = contents.destination(&self.to.clone().unwrap_or(format!("{} (copy)", contents.path)), project).await?;
        ensure!(!is_within(&to, &contents.path), "Give the copy another name.");
        Ok((contents, to))
    }
}

#[async_trait]
impl WriteTool<Workbench> for DuplicateFolder {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        self.plan(project).await.map(|(contents, to)| contents.preview(format!("{} as {to}", contents.path)))
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let (contents, to) = self.plan(project).await?;
        for folder in &contents.folders {
            project
                .create_record(
                    Kind::Folder,
                    json!({ "path": contents.under(&to, &folder.content.path)? }),
                    false,
                    permit,
                )
                .await?;
        }
        for case in &contents.cases {
            let copy = copy_of(case.content.clone(), None, &project.records()).await?;
            project.create_test_case(TestContent { path: contents.under(&to, &copy.path)?, ..copy }, permit).await?;
        }
        Ok(Outcome::done(format!("Created {to}, with {}.", counted(contents.cases.len(), "test case"))))
    }
}

/// Move a folder to the trash, with its test cases and suites.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DeleteFolder {
    path: String,
}

declare!(DeleteFolder, "delete_folder", "Delete folder", Destructive);

#[async_trait]
impl WriteTool<Workbench> for DeleteFolder {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let contents = Contents::of(&self.path, project).await?;
        let titles: std::collections::HashSet<String> =
            contents.cases.iter().map(|case| case.content.title.to_lowercase()).collect();
        let mut users = project.records().reusing_tests().await?;
        users.retain(|user| {
            !is_within(&user.content.path, &contents.path)
                && signoff_project::Test::stored(user.content.clone())
                    .titles_run()
                    .iter()
                    .any(|title| titles.contains(&title.to_lowercase()))
        });
        let users = users
            .iter()
            .take(5)
            .map(|user| format!("\"{}\" runs one of its tests, and would fail without it.", user.content.title));
        let schedules =
            contents.schedules.iter().map(|schedule| format!("The schedule \"{}\" runs it.", schedule.name));
        Ok(Preview { warnings: users.chain(schedules).collect(), ..contents.preview(contents.path.clone()) })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let Contents { path, cases, folders, suites, .. } = Contents::of(&self.path, project).await?;
        for case in &cases {
            project.set_trashed(case.id, true, permit).await?;
        }
        for id in Vec::from_iter(folders.iter().map(|folder| folder.id).chain(suites.iter().map(|suite| suite.id))) {
            project.set_record_trashed(id, true, permit).await?;
        }
        Ok(Outcome::done(format!("Moved {path} to the trash, with {}.", counted(cases.len(), "test case"))))
    }
}
