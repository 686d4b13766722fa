//! `signoff mcp`: the built-in tools, on standard input and output.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use signoff_agent::Agent;
use signoff_store::{Location, Store};
use signoff_tools::Services;

use super::serve::{data_folder, setup_with_a_demo};
use crate::mcp::{self, Toolbox};
use crate::web::Tabs;

#[derive(clap::Args)]
pub struct Arguments {
    /// The data folder. If a server is using it, calls go through that server [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

pub async fn run(arguments: Arguments) -> Result<ExitCode> {
    let folder = data_folder(arguments.data)?;
    if !mcp::bridge_to_a_running_server(&folder).await? {
        let location = Location::from_environment(&folder);
        anyhow::ensure!(
            location.database_url.is_none(),
            "with PostgreSQL, a client connects to a server's /mcp, with a token from Settings"
        );
        let (store, workers) = (Store::open(&location).await?, signoff_runner::default_workers());
        store.join("", workers).await?;
        let owner = store.owner().await?;
        let setup = setup_with_a_demo(&owner, workers).await?;
        let services = Arc::new(Services::new(setup, Arc::new(Tabs::default())));
        let agent = Arc::new(Agent::new(services.clone(), signoff_models::from_environment()?));
        agent.recover(&store, None).await?;
        let toolbox = Toolbox { agent, services, owner: Some(owner), web: None };
        mcp::listen_in(&folder, toolbox.clone());
        tokio::select! {
            served = toolbox.serve_on(rmcp::transport::stdio()) => served?,
            () = super::termination() => {}
        }
    }
    Ok(ExitCode::SUCCESS)
}
