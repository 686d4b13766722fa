//! The `signoff` program.

mod commands;
mod mcp;
mod web;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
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
    /// Turn a Katalon Studio project, or a sheet of test cases, into a folder of tests
    Import(commands::import::Arguments),
    /// Write tests as a Playwright project, a Katalon Studio project or a sheet
    Export(commands::export::Arguments),
    /// Write a server's project to a folder, for git
    Pull(commands::remote::Pull),
    /// Send a folder to a server, where a card shows what it would change
    Push(commands::remote::Arguments),
    /// Run the tests that the servers of a PostgreSQL installation have queued
    Worker(commands::worker::Capacity),
    /// Let a project's test browsers reach some hosts of this network
    Tunnel(commands::tunnel::Arguments),
    /// Write the database, the files and the key to one zip
    Backup(commands::backup::Arguments),
    /// Fill an empty installation from a backup
    Restore(commands::backup::Arguments),
    /// Copy a data folder to SIGNOFF_DATABASE_URL and SIGNOFF_FILES_URL
    MoveToPostgres(commands::backup::Data),
    /// Serve the demo shop alone, with bugs to switch on
    Demo(commands::demo::Arguments),
    /// Offer the built-in tools to an MCP client, on standard input and output
    Mcp(commands::mcp::Arguments),
    /// Check the browser, the model and the database
    Doctor(commands::backup::Data),
    /// Install Chromium with the system's package manager, unless there is a browser
    InstallBrowser,
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print docs/reference.md
    #[command(hide = true)]
    Reference,
    #[command(name = signoff_formats::PDF_COMMAND, hide = true)]
    ReadPdf,
}

/// The exit code for "nothing could be run", which clap also uses for bad arguments.
const COULD_NOT_RUN: u8 = 2;

/// Whoever wants JSON has a collector, and wants each request in it.
fn start_logging() {
    let is_json = std::env::var("SIGNOFF_LOG_FORMAT").is_ok_and(|format| format.eq_ignore_ascii_case("json"));
    let usual = if is_json { "error,signoff=info" } else { "error,signoff=warn" };
    let filter = EnvFilter::try_from_env("SIGNOFF_LOG").unwrap_or_else(|_| EnvFilter::new(usual));
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr);
    if is_json { logs.json().flatten_event(true).init() } else { logs.init() }
}

fn main() -> ExitCode {
    start_logging();
    let outcome = tokio::runtime::Runtime::new().map_err(Into::into).and_then(|runtime| {
        let outcome = runtime.block_on(run(Command::parse()));
        // A read of standard input cannot be cancelled, and would hold the program up.
        runtime.shutdown_timeout(std::time::Duration::from_millis(500));
        outcome
    });
    outcome.unwrap_or_else(|error| {
        eprintln!("signoff: {error:#}");
        ExitCode::from(COULD_NOT_RUN)
    })
}

fn print(text: &[u8]) -> anyhow::Result<ExitCode> {
    Ok(std::io::Write::write_all(&mut std::io::stdout(), text).map(|()| ExitCode::SUCCESS)?)
}

async fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Serve(arguments) => commands::serve::run(arguments).await,
        Command::Explore(arguments) => commands::explore::run(*arguments).await,
        Command::Import(arguments) => commands::import::run(arguments),
        Command::Export(arguments) => commands::export::run(arguments).await,
        Command::Pull(arguments) => commands::remote::pull(arguments).await,
        Command::Push(arguments) => commands::remote::push(arguments).await,
        Command::Worker(arguments) => commands::worker::run(arguments).await,
        Command::Tunnel(arguments) => commands::tunnel::run(arguments).await,
        Command::Backup(arguments) => commands::backup::back_up(arguments).await,
        Command::Restore(arguments) => commands::backup::restore(arguments).await,
        Command::MoveToPostgres(arguments) => commands::backup::move_to_postgres(arguments).await,
        Command::Demo(arguments) => commands::demo::run(arguments).await,
        Command::Run(arguments) => commands::run::run(*arguments).await,
        Command::Mcp(arguments) => commands::mcp::run(arguments).await,
        Command::Doctor(arguments) => commands::doctor::run(arguments).await,
        Command::InstallBrowser => {
            print(format!("The browser is {}.\n", signoff_system::install_browser()?.display()).as_bytes())
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "signoff", &mut script);
            print(&script)
        }
        Command::Reference => print(commands::reference::page().as_bytes()),
        Command::ReadPdf => signoff_formats::print_text_of_pdf().map(|()| ExitCode::SUCCESS),
    }
}
