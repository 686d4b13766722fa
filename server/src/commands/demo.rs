//! `signoff demo`: the demo shop alone, with faults to find.

use std::net::Ipv4Addr;
use std::process::ExitCode;

use anyhow::{Context, Result};
use signoff_demo::Fault;

#[derive(clap::Args)]
pub struct Arguments {
    /// The port to listen on, on this machine only
    #[arg(long, value_name = "N", default_value_t = 7358)]
    port: u16,
    /// A bug or a quiet breakage to switch on; may be given several times
    #[arg(long = "fault", value_name = "NAME")]
    faults: Vec<Fault>,
    /// List the faults
    #[arg(long)]
    list: bool,
}

pub async fn run(arguments: Arguments) -> Result<ExitCode> {
    if arguments.list {
        Fault::ALL.iter().for_each(|fault| {
            println!("{} {}: {}", if fault.is_bug() { "bug" } else { "breakage" }, fault.name(), fault.about())
        });
        return Ok(ExitCode::SUCCESS);
    }
    let listener = tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, arguments.port))
        .await
        .with_context(|| format!("port {} cannot be used", arguments.port))?;
    println!("The demo shop is at http://{}", listener.local_addr()?);
    tokio::select! {
        served = axum::serve(listener, signoff_demo::shop_with(&arguments.faults)).into_future() => served?,
        () = super::termination() => {}
    }
    Ok(ExitCode::SUCCESS)
}
