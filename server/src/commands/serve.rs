//! `signoff serve`: wires the parts together and listens.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use axum::serve::ListenerExt;
use signoff_agent::Agent;
use signoff_browser::Reach;
use signoff_store::{Account, Location, Store};
use signoff_tools::{Services, Setup};
use tokio::net::TcpListener;
use url::Url;

use crate::web::{self, Addresses, Server, SingleSignOn, Tabs};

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
    /// With PostgreSQL, where the other servers and the workers reach this one [default: its address, or its host's name]
    #[arg(long, value_name = "URL", env = "SIGNOFF_PEER_URL", value_parser = public_address)]
    peer_url: Option<Url>,
    /// Print a link that signs in as the owner, although they have a password
    #[arg(long)]
    sign_in_link: bool,
    #[command(flatten)]
    work: super::worker::Capacity,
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
    let single_sign_on = SingleSignOn::from_environment()?;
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
    let store = Store::open(&Location::from_environment(&folder)).await?;
    let workers = arguments.work.workers().max(usize::from(!store.is_shared()));
    let peer_url =
        if store.is_shared() { peer_url(arguments.peer_url, addresses.listening)? } else { addresses.own_origin() };
    store.join(&peer_url, workers).await?;
    let owner = store.owner().await?;

    let (tabs, reach) = (Arc::new(Tabs::default()), Reach { own_port: Some(addresses.listening.port()) });
    let setup =
        Setup { reach, origin: addresses.own_origin(), configured, ..setup_with_a_demo(&owner, workers).await? };
    let services = Arc::new(Services::new(setup, tabs.clone()));
    let agent = Arc::new(Agent::new(services.clone(), default_model));
    let (homes, metrics, ending) = Default::default();
    let server = Arc::new(Server { store, agent, services, tabs, addresses, single_sign_on, homes, metrics, ending });
    if !server.store.is_shared() {
        server.services.hub(&owner).await?;
        server.agent.recover(&server.store, None).await?;
        crate::mcp::listen_in(&folder, server.toolbox(Some(owner.clone())));
        eprintln!("The data is in {}.", folder.display());
    }
    let schedules = server.agent.clone().keep_schedules(server.store.clone(), server.addresses.own_origin());
    tokio::spawn(server.ending.clone().run_until_cancelled_owned(schedules));
    tokio::spawn(server.clone().keep_house());
    super::worker::take_batches(&server.store, &server.services, &server.ending);

    // Where output goes to a shared log, the link would let all its readers in.
    let person = owner.person().await?;
    match arguments.sign_in_link || !person.has_a_password && !person.has_single_sign_on {
        true => println!(
            "Signoff is running. Open this link to sign in:\n\n  {}\n",
            server.sign_in_link(arguments.sign_in_link)?
        ),
        false => println!("Signoff is running at {}", server.addresses.own_origin()),
    }
    eprintln!("Press Ctrl+C to stop.");
    signoff_browser::browser_problem().iter().for_each(|problem| eprintln!("{problem}"));
    let listener = listener.tap_io(|stream| {
        if let Err(error) = stream.set_nodelay(true) {
            tracing::debug!(%error, "a connection will batch its writes");
        }
    });
    // Tabs stay connected meanwhile, and see their turns end.
    let ending = async {
        super::termination().await;
        server.ending.cancel();
        arguments.work.wind_down(&server.store, &server.services).await
    };
    tokio::select! {
        served = axum::serve(listener, web::router(server.clone())).into_future() => served?,
        ended = ending => ended?,
    }
    Ok(ExitCode::SUCCESS)
}

fn peer_url(given: Option<Url>, listening: SocketAddr) -> Result<String> {
    match (given, whoami::hostname()) {
        (Some(url), _) => Ok(url.origin().ascii_serialization()),
        _ if !listening.ip().is_unspecified() => Ok(format!("http://{listening}")),
        (_, Ok(host)) => Ok(format!("http://{host}:{}", listening.port())),
        _ => Err(anyhow!("say with --peer-url where the other servers reach this one")),
    }
}

/// The shop has a port of its own, because the test browser may not reach Signoff's.
pub(super) async fn setup_with_a_demo(owner: &Account, workers: usize) -> Result<Setup> {
    let remembered = owner.demo_port().await?;
    let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, remembered.unwrap_or(0))).await {
        Ok(listener) => listener,
        // The test browser is led from the usual port to this one.
        Err(_) => {
            TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.context("the demo shop has no port to listen on")?
        }
    };
    let own = listener.local_addr()?.port();
    let usual = owner.keep_demo_port(own).await?;
    tokio::spawn(async {
        if let Err(error) = axum::serve(listener, signoff_demo::shop()).await {
            tracing::error!("the demo shop has stopped: {error}");
        }
    });
    Ok(Setup { demo_url: format!("http://127.0.0.1:{usual}"), demo_ports: [usual, own], workers, ..Setup::default() })
}
