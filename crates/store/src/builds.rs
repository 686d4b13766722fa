//! The uploaded builds of apps, and the addresses by which they come and go.

use anyhow::{Context, Result, bail, ensure};
use futures::Stream;
use object_store::buffered::BufWriter;
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::{ActiveModelTrait, ColumnTrait, EntityTrait, QueryFilter, QueryOrder};
use signoff_gate::Permit;
use signoff_project::{App, DynamicApp};
use signoff_protocol::{BUILD_UPLOAD_PATH, BUILDS_DOMAIN, Build, Hosting, Id, Kind, Role, Timestamp, Topic};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio_util::bytes::Bytes;

use crate::entities::{build, record};
use crate::{Account, Records, Store, is_same_token, now, random_token};

pub const LARGEST_BUILD: u64 = 2 << 30;
const MOST_LISTED: usize = 200;

impl Records<'_> {
    /// The app's name, and the builds that an app or a dynamic app stands for, the newest first.
    async fn builds_behind(&self, id: Id) -> Result<(String, Vec<build::Model>)> {
        let (app, rule) = match self.record_anywhere(id).await?.0.kind {
            Kind::DynamicApp => {
                let rule = self.get::<DynamicApp>(id).await?.content;
                (self.existing::<App>(&rule.app).await?, Some(rule))
            }
            _ => (self.get::<App>(id).await?, None),
        };
        let own = build::Entity::find().filter(build::Column::RecordId.eq(app.id)).order_by_desc(build::Column::Id);
        let mut builds = own.all(&self.database).await?;
        builds.retain(|build| rule.as_ref().is_none_or(|rule| rule.follows(&build.version)));
        Ok((app.name, builds))
    }
}

impl Store {
    /// `label` is `a` and a record's id, or `b` and a build's. Only members are told the signature.
    fn origin_for(&self, label: String) -> String {
        format!("http://{label}-{}{BUILDS_DOMAIN}", self.0.keys.label(&label))
    }

    fn described(&self, app: &str, row: build::Model) -> Build {
        Build {
            id: row.id,
            app: app.into(),
            origin: row.is_web.then(|| self.origin_for(format!("b{}", row.id))),
            download: self.signed_address(&row.file),
            version: row.version,
            file_name: row.file_name,
            bytes: row.bytes as u64,
            uploaded_at: row.uploaded_at,
        }
    }

    /// The stored file of the web build that a host name stands for now.
    pub async fn web_build_at(&self, host: &str) -> Result<String> {
        const GONE: &str = "There is no such build, or it has been deleted.";
        let label = host
            .split('-')
            .next()
            .filter(|label| is_same_token(&format!("http://{host}"), &self.origin_for((*label).into())));
        let (sort, id) = label.and_then(|label| label.split_at_checked(1)).context(GONE)?;
        let (id, database): (Id, _) = (id.parse()?, self.database());
        let fixed =
            if sort == "b" { Some(build::Entity::find_by_id(id).one(database).await?.context(GONE)?) } else { None };
        let record =
            record::Entity::find_by_id(fixed.as_ref().map_or(id, |build| build.record_id)).one(database).await?;
        let record = record.filter(|record| !record.trashed).context(GONE)?;
        let records = Records { database: database.into(), project: record.project_id };
        let build = match fixed {
            Some(build) => build,
            None => records.builds_behind(id).await?.1.into_iter().next().context("It has no build yet.")?,
        };
        ensure!(build.is_web, "Its newest build, {}, is no web build.", build.version);
        Ok(build.file)
    }

    /// What a stored file was called when it was uploaded, if it is a build; and its size and its bytes.
    pub async fn download(
        &self,
        file: &str,
    ) -> Result<Option<(String, u64, impl Stream<Item = object_store::Result<Bytes>> + use<>)>> {
        let Some(row) = build::Entity::find().filter(build::Column::File.eq(file)).one(self.database()).await? else {
            return Ok(None);
        };
        Ok(Some((row.file_name, row.bytes as u64, self.open_file(file).await?.into_stream())))
    }

    /// Who had the address made, and for which app.
    pub async fn uploader(&self, key: &str) -> Result<(Account, Id)> {
        let key = key
            .strip_prefix(BUILD_UPLOAD_PATH.trim_start_matches("/upload/"))
            .and_then(|key| self.unseal("upload", key));
        let (user, project, app, expires): (Id, Id, Id, Timestamp) =
            key.context("That is no upload address of this Signoff.")?;
        ensure!(expires > now(), "This upload address has expired. Get a new one on the app's page.");
        let account = self.account(user, project).await?;
        account.require(Role::Tester).await.map(|()| (account, app))
    }

    pub(crate) async fn delete_build(&self, id: Id) -> Result<()> {
        let Some(row) = build::Entity::find_by_id(id).one(self.database()).await? else { return Ok(()) };
        self.change(format!("DELETE FROM builds WHERE id = {id}")).await?;
        self.delete_file(&row.file).await
    }

    /// Gives its size. Nothing is left of one that fails.
    pub(crate) async fn store_file(&self, name: &str, content: impl AsyncRead + Unpin) -> Result<u64> {
        let mut writer = BufWriter::new(self.0.files.clone(), name.into()).with_max_concurrency(2);
        match tokio::io::copy(&mut content.take(LARGEST_BUILD + 1), &mut writer).await {
            Ok(bytes @ 1..=LARGEST_BUILD) => Ok(writer.shutdown().await.map(|()| bytes)?),
            outcome => {
                writer.abort().await?;
                bail!("{}", if outcome? == 0 { "That file is empty." } else { "A build is at most 2 GB." })
            }
        }
    }
}

impl Account {
    pub fn upload_path(&self, app: Id, expires: Timestamp, _: &Permit) -> Result<String> {
        Ok(format!("{BUILD_UPLOAD_PATH}{}", self.store.seal("upload", &(self.user, self.project, app, expires))?))
    }

    pub async fn hosting(&self, id: Id) -> Result<Hosting> {
        if self.records().record_anywhere(id).await?.0.kind == Kind::Tunnel {
            return Ok(Hosting { is_connected: self.tunnel_end(id).await?.is_some(), ..Hosting::default() });
        }
        let (app, builds) = self.records().builds_behind(id).await?;
        let builds = builds.into_iter().take(MOST_LISTED).map(|row| self.store.described(&app, row)).collect();
        Ok(Hosting { origin: self.store.origin_for(format!("a{id}")), builds, is_connected: false })
    }

    /// `name` is a dynamic app's or an app's, for its newest build, or `APP@VERSION`.
    pub async fn build_named(&self, name: &str) -> Result<Build> {
        let (records, (name, version)) =
            (self.records(), name.split_once('@').map_or((name, None), |(name, version)| (name, Some(version.trim()))));
        let id = match records.named::<DynamicApp>(name).await? {
            Some(dynamic) => dynamic.id,
            None => records.existing::<App>(name).await?.id,
        };
        let (app, builds) = records.builds_behind(id).await?;
        let found = builds.into_iter().find(|build| version.is_none_or(|version| build.version == version));
        Ok(self
            .store
            .described(&app, found.with_context(|| format!("\"{name}\" has no build {}.", version.unwrap_or("yet")))?))
    }

    pub async fn delete_build(&self, name: &str, _: &Permit) -> Result<()> {
        self.store.delete_build(self.build_named(name).await?.id).await.map(|()| self.announce(Topic::Project))
    }

    /// The card for its upload address was the approval. A version never changes, so that a result can name it.
    pub async fn add_build(
        &self,
        app: Id,
        version: &str,
        file_name: &str,
        is_web: bool,
        content: impl AsyncRead + Unpin,
    ) -> Result<Build> {
        for (what, text) in [("version", version), ("file's name", file_name)] {
            ensure!(
                (1..=200).contains(&text.trim().len()) && !text.contains(char::is_control),
                "A {what} has from 1 to 200 characters."
            );
        }
        let is_new = async |records: Records<'_>| {
            let (name, builds) = records.builds_behind(app).await?;
            ensure!(
                builds.iter().all(|build| build.version != version),
                "{name} has a version {version} already. Give another, or delete that one."
            );
            Ok(name)
        };
        is_new(self.records()).await?;
        let file = format!("{}.build", random_token());
        let bytes = self.store.store_file(&file, content).await?;
        let noted = async {
            let writing = self.store.write().await?;
            let name = is_new(self.records()).await?;
            let row = build::ActiveModel {
                id: NotSet,
                record_id: Set(app),
                bytes: Set(bytes.try_into()?),
                uploaded_at: Set(now()),
                is_web: Set(is_web),
                version: Set(version.into()),
                file_name: Set(file_name.into()),
                file: Set(file.clone()),
            };
            let row = row.insert(&writing.transaction).await?;
            writing.commit().await.map(|()| self.store.described(&name, row))
        };
        let noted = noted.await;
        if noted.is_err() {
            self.store.delete_file(&file).await?;
        }
        noted.inspect(|_| self.announce(Topic::Project))
    }
}
