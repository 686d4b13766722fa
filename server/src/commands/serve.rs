//! `signoff serve`: wires the parts together and listens.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use axum::serve::ListenerExt;
use signoff_agent::Agent;
use signoff_browser::Reach;
use signoff_store::{Account, Store, random_token};
use signoff_tools::Services;
use tokio::net::TcpListener;
use url::Url;

use crate::web::{self, Addresses, Server, Tabs};

#[derive(clap::Args)]
pub struct Arguments {
    /// The port to listen on. A browser keeps its sign-in and its always-approved tools for one port
    #[arg(long, value_name = "N", default_value_t = 7357)]
    port: u16,
    /// Where to keep the database and the screenshots [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The address to listen on. 0.0.0.0 lets other machines open shared links
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = listening_address)]
    host: IpAddr,
    /// The address by which others reach this server, for the links that it makes
    #[arg(long, value_name = "URL", value_parser = public_address)]
    public_url: Option<Url>,
    /// A {"mcpServers": …} file of outside servers. Only this can name a program to run
    #[arg(long, value_name = "FILE")]
    mcp_config: Option<PathBuf>,
}

pub(super) fn data_folder(given: Option<PathBuf>) -> Result<PathBuf> {
    let platform_folder = || Some(directories::ProjectDirs::from("", "", "signoff")?.data_dir().to_path_buf());
    given.or_else(platform_folder).context("this user has no home folder. Say where to keep the data with --data")
}

fn listening_address(text: &str) -> Result<IpAddr> {
    if text == "localhost" {
        Ok(Ipv4Addr::LOCALHOST.into())
    } else {
        text.parse().map_err(|_| anyhow!("give an IP address, such as 0.0.0.0"))
    }
}

fn public_address(text: &str) -> Result<Url> {
    let url = super::run::web_address(text)?;
    ensure!(url.path() == "/", "Signoff needs a host or a port of its own, so give an address with no path");
    Ok(url)
}

pub async fn run(arguments: Arguments) -> Result<ExitCode> {
    let default_model = signoff_models::from_environment()?;
    let configured = arguments.mcp_config.as_deref().map(signoff_mcp::read_config).transpose()?.unwrap_or_default();
    let wanted = SocketAddr::new(arguments.host, arguments.port);
    let listener = TcpListener::bind(wanted).await.map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "port {} is in use, perhaps by another Signoff. Stop that program, or choose another port with --port",
            wanted.port()
        ),
        _ => anyhow!("cannot listen on {wanted}: {error}. Choose another address with --host or --port"),
    })?;
    let addresses = Addresses { listening: listener.local_addr()?, public: arguments.public_url };
    let folder = data_folder(arguments.data)?;
    let store = Store::open(&folder).await?;
    let owner = store.owner().await?;

    let tabs = Arc::new(Tabs::default());
    let reach = Reach { own_port: Some(addresses.listening.port()) };
    let services = Arc::new(Services::new(reach, tabs.clone(), start_demo(&owner).await?, configured));
    services.hub(&owner).await?;
    let agent = Arc::new(Agent::new(services.clone(), default_model));
    agent.recover(&store).await?;
    let server = Arc::new(Server { store, owner, agent, services, tabs, addresses, sign_in_key: random_token() });
    tokio::spawn(server.agent.clone().keep_schedules(server.store.clone(), server.addresses.own_origin()));
    crate::mcp::listen_in(&folder, server.toolbox());

    println!(
        "Signoff is running. Open this link to sign in:\n\n  {}/sign-in#{}\n",
        server.addresses.own_origin(),
        server.sign_in_key
    );
    eprintln!("The data is in {}. Press Ctrl+C to stop.", folder.display());
    if let Err(problem) = signoff_browser::find_program() {
        eprintln!("{problem}");
    }
    let housekeeping = async {
        loop {
            tokio::time::sleep(Duration::from_secs(60)).await;
            server.agent.close_idle();
        }
    };
    let listener = listener.tap_io(|stream| {
        if let Err(error) = stream.set_nodelay(true) {
            tracing::debug!(%error, "a connection will batch its writes");
        }
    });
    // Everything acknowledged is in the database already, so there is nothing to wait for on the way out.
    tokio::select! {
        served = axum::serve(listener, web::router(server.clone())).into_future() => served?,
        () = super::termination() => {}
        () = housekeeping => {}
    }
    Ok(ExitCode::SUCCESS)
}

/// The shop has a port of its own, because the test browser may not reach Signoff's.
pub(super) async fn start_demo(owner: &Account) -> Result<String> {
    let remembered = owner.demo_port().await?;
    let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, remembered.unwrap_or(0))).await {
        Ok(listener) => listener,
        Err(error) => {
            tracing::warn!(
                "the demo shop's usual port is not free ({error}), so tests that were saved for it will fail for now"
            );
            TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.context("the demo shop has no port to listen on")?
        }
    };
    let address = listener.local_addr()?;
    if remembered.is_none() {
        owner.set_demo_port(address.port()).await?;
    }
    tokio::spawn(async {
        if let Err(error) = axum::serve(listener, signoff_demo::shop()).await {
            tracing::error!("the demo shop has stopped: {error}");
        }
    });
    Ok(format!("http://{address}"))
}
