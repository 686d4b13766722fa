//! The tools for apps and their builds.

use anyhow::{Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{ActionTool, Permit};
use signoff_project::{App, DynamicApp};
use signoff_protocol::{Field, Kind, Outcome, Preview, Record, Seq, Stored};
use signoff_store::{Account, Draft, Records, now};

use crate::catalogue::{Managed, tools};
use crate::{Workbench, counted, declare};

#[async_trait]
impl Managed for App {
    tools!("app", "app");

    async fn warnings(&self, old: Option<&Self>, project: &Draft) -> Result<Vec<String>> {
        project.records().ensure_the_name_is_free(Kind::DynamicApp, &self.name, None).await?;
        if let Some(old) = old.filter(|old| old.name.to_lowercase() != self.name.to_lowercase()) {
            let users = old.users(&project.records()).await?;
            ensure!(users.is_empty(), "It cannot be renamed while {} follows it.", users.join(" and "));
        }
        Ok(Vec::new())
    }

    async fn users(&self, records: &Records<'_>) -> Result<Vec<String>> {
        let all = records.all::<DynamicApp>().await?.into_iter();
        let own = all.filter(|dynamic| dynamic.content.app.to_lowercase() == self.name.to_lowercase());
        Ok(own.map(|dynamic| format!("the dynamic app \"{}\"", dynamic.name)).collect())
    }
}

#[async_trait]
impl Managed for DynamicApp {
    tools!("dynamic_app", "dynamic app");

    async fn warnings(&self, _: Option<&Self>, project: &Draft) -> Result<Vec<String>> {
        project.records().ensure_the_name_is_free(Kind::App, &self.name, None).await?;
        project.records().existing::<App>(&self.app).await.map(|_| Vec::new())
    }
}

/// What `read_record` says besides the record itself.
pub(crate) async fn described(account: &Account, record: &Stored) -> Result<String> {
    if !matches!(record.kind, Kind::App | Kind::DynamicApp | Kind::Tunnel) {
        return Ok(String::new());
    }
    let hosting = account.hosting(record.id).await?;
    if record.kind == Kind::Tunnel {
        return Ok(format!("\nIt is {}connected.", if hosting.is_connected { "" } else { "not " }));
    }
    let builds = hosting
        .builds
        .iter()
        .take(20)
        .map(|build| format!("\nVersion {}: {}, {} bytes", build.version, build.file_name, build.bytes));
    Ok(format!("\nThe test browser finds its newest web build at {}.{}", hosting.origin, String::from_iter(builds)))
}

/// Get a signed, expiring address to which builds of an app can be uploaded, as by curl in CI.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GetAppUploadUrl {
    /// The app's name.
    app: String,
    /// How long it works. By default 60, and at most a year.
    minutes: Option<u32>,
}

declare!(GetAppUploadUrl, "get_app_upload_url", "Get an app upload URL", Write);

impl GetAppUploadUrl {
    fn minutes(&self) -> Result<u32> {
        let minutes = self.minutes.unwrap_or(60);
        ensure!(
            (1..=366 * 24 * 60).contains(&minutes),
            "An upload address works for at least a minute, and at most a year."
        );
        Ok(minutes)
    }
}

#[async_trait]
impl ActionTool<Workbench> for GetAppUploadUrl {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let app = project.records().existing::<App>(&self.app).await?;
        Ok(Preview {
            summary: format!("\"{}\"", app.name),
            fields: vec![
                Field::new("app", "App", &app.name),
                Field::new("minutes", "Minutes", self.minutes()?.to_string()),
            ],
            warnings: vec!["Until it expires, whoever has the address can add builds, with no card.".into()],
            ..Preview::default()
        })
    }

    async fn act(self, bench: &Workbench, _: Seq, permit: Permit) -> Result<Outcome> {
        let (app, minutes) = (bench.account.records().existing::<App>(&self.app).await?, self.minutes()?);
        let path = bench.account.upload_path(app.id, now() + i64::from(minutes) * 60_000, &permit)?;
        let summary = format!(
            "For {}, this adds a build to \"{}\":\ncurl --fail-with-body -T FILE {}{path}/VERSION/",
            counted(minutes as usize, "minute"),
            app.name,
            bench.services.setup.origin
        );
        Ok(Outcome::done(summary).with_link("Open", Record::Stored(Kind::App, app.id)))
    }
}

/// Delete one build of an app, for good.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DeleteBuild {
    /// The app's name.
    app: String,
    version: String,
}

declare!(DeleteBuild, "delete_build", "Delete build", Destructive);

#[async_trait]
impl ActionTool<Workbench> for DeleteBuild {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let build = project.account().build_named(&format!("{}@{}", self.app, self.version)).await?;
        Ok(Preview {
            summary: format!("{} {}", build.app, build.version),
            fields: vec![Field::new("", "File", build.file_name)],
            warnings: vec!["This cannot be undone.".into()],
            versions: vec![(0, build.id)],
            ..Preview::default()
        })
    }

    async fn act(self, bench: &Workbench, _: Seq, permit: Permit) -> Result<Outcome> {
        bench.account.delete_build(&format!("{}@{}", self.app, self.version), &permit).await?;
        Ok(Outcome::done(format!("Deleted version {} of \"{}\".", self.version, self.app)))
    }
}
