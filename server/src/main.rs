//! The `signoff` program.

mod commands;
mod web;

use std::process::ExitCode;

use clap::Parser;
use tracing_subscriber::EnvFilter;

/// A QA assistant that writes, runs and manages web tests, and changes nothing until you sign off.
#[derive(Parser)]
#[command(name = "signoff", version)]
enum Command {
    /// Start the assistant, and print the link that signs you in
    Serve(commands::serve::Arguments),
    /// Run tests from files, with no server and no model
    Run(Box<commands::run::Arguments>),
    /// Explore a site: write tests of its journeys, and list its bugs
    Explore(Box<commands::explore::Arguments>),
    /// Serve the demo shop alone, with bugs to switch on
    Demo(commands::demo::Arguments),
}

/// The exit code for "nothing could be run", which clap also uses for bad arguments.
const COULD_NOT_RUN: u8 = 2;

#[tokio::main]
async fn main() -> ExitCode {
    let filter = EnvFilter::try_from_env("SIGNOFF_LOG").unwrap_or_else(|_| EnvFilter::new("error,signoff=warn"));
    tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr).init();
    let outcome = match Command::parse() {
        Command::Serve(arguments) => commands::serve::run(arguments).await,
        Command::Explore(arguments) => commands::explore::run(*arguments).await,
        Command::Demo(arguments) => commands::demo::run(arguments).await,
        Command::Run(arguments) => commands::run::run(*arguments).await,
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("signoff: {error:#}");
        ExitCode::from(COULD_NOT_RUN)
    })
}
