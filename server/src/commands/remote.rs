//! `signoff pull` and `signoff push`, and the way to a server from the command line.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use reqwest::StatusCode;
use signoff_project::{Replacing, Snapshot, files_in, unzipped, write_project, zipped};
use signoff_protocol::api::{Endpoint, ExportProject, ImportProject};
use url::Url;

pub(super) struct Remote {
    origin: String,
    pub token: String,
}

impl Remote {
    pub fn at(url: Url) -> Result<Self> {
        let token = std::env::var("SIGNOFF_TOKEN")
            .context("set SIGNOFF_TOKEN to a token from that server's Settings, under MCP")?;
        Ok(Self { origin: url.origin().ascii_serialization(), token: token.trim().into() })
    }

    pub fn link(&self, path: &str) -> String {
        format!("{}{path}", self.origin)
    }

    pub async fn call<E: Endpoint>(&self, request: &E) -> Result<E::Response> {
        let sent = reqwest::Client::new()
            .post(self.link(E::PATH))
            .bearer_auth(&self.token)
            .timeout(Duration::from_secs(300))
            .json(request)
            .send()
            .await;
        let response = sent.with_context(|| format!("{} cannot be reached", self.origin))?;
        match response.status() {
            StatusCode::OK => response.json().await.with_context(|| format!("{} is not a Signoff server", self.origin)),
            StatusCode::UNAUTHORIZED => bail!("{} does not know the token in SIGNOFF_TOKEN", self.origin),
            status => bail!("{status}: {:.1000}", response.text().await?),
        }
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The server. The token in SIGNOFF_TOKEN says which of its projects
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:7357", value_parser = super::run::web_address)]
    server: Url,
}

#[derive(clap::Args)]
pub struct Pull {
    #[command(flatten)]
    arguments: Arguments,
    /// Replace files that were changed in the folder, too
    #[arg(long)]
    overwrite: bool,
}

pub async fn pull(Pull { arguments, overwrite }: Pull) -> Result<ExitCode> {
    let files = unzipped(&BASE64_STANDARD.decode(Remote::at(arguments.server)?.call(&ExportProject {}).await?)?)?;
    let count = files.len();
    let (written, removed) = write_project(&arguments.folder, files, Replacing { edits: overwrite, everything: true })?;
    println!("{count} files: {written} written, {removed} removed.");
    Ok(ExitCode::SUCCESS)
}

pub async fn push(arguments: Arguments) -> Result<ExitCode> {
    let (remote, files) = (Remote::at(arguments.server)?, files_in(&arguments.folder, &Snapshot::ENDINGS)?);
    let conversation = remote.call(&ImportProject { zip: BASE64_STANDARD.encode(zipped(&files)?) }).await?;
    println!("Nothing is imported until it is approved, at {}", remote.link(&conversation));
    Ok(ExitCode::SUCCESS)
}
