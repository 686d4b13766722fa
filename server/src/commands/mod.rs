pub mod backup;
pub mod demo;
pub mod doctor;
pub mod explore;
pub mod export;
pub mod import;
pub mod mcp;
pub mod reference;
pub mod remote;
pub mod run;
mod selection;
pub mod serve;
mod terminal;
pub mod tunnel;
pub mod worker;

use tokio::signal::unix::{SignalKind, signal};

/// Resolves on Ctrl+C or on the signal that `kill` and service managers send.
async fn termination() {
    match (signal(SignalKind::interrupt()), signal(SignalKind::terminate())) {
        (Ok(mut interrupt), Ok(mut terminate)) => tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        },
        _ => std::future::pending().await,
    }
}

/// The first signal stops the tests and lets their clean-up steps run; the second ends the program.
async fn stop_on_signal(stop: tokio_util::sync::CancellationToken) {
    termination().await;
    stop.cancel();
    termination().await;
    std::process::exit(130);
}
