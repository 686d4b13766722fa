//! Starts a browser on this machine.

use std::io;
use std::path::Path;
use std::process::Stdio;

use command_fds::{CommandFdExt, FdMapping};
use tempfile::TempDir;
use tokio::net::unix::pipe;
use tokio::process::{Child, Command};

use crate::transport::Pipe;

pub(crate) const FLAGS: &[&str] = &[
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-breakpad",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-ipc-flooding-protection",
    "--disable-hang-monitor",
    "--disable-popup-blocking",
    "--disable-smooth-scrolling",
    "--disable-field-trial-config",
    "--allow-pre-commit-input",
    "--hide-scrollbars",
    "--mute-audio",
    "--password-store=basic",
    "--use-mock-keychain",
    "--force-color-profile=srgb",
    // One process fewer for every request to pass through.
    "--enable-features=NetworkServiceInProcess2",
    // With no real mouse, Chromium would tell pages that nothing can hover.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
    "--disable-features=RenderDocument,DeferRendererTasksAfterInput,BackForwardCache,PaintHolding,Translate,OptimizationHints,MediaRouter,HttpsUpgrades,AutofillServerCommunication",
];

/// A running browser. Dropping it ends the browser and its helpers, and removes its files.
pub(crate) struct Process {
    child: Child,
    folder: TempDir,
}

impl Process {
    pub fn start(program: &Path, has_window: bool) -> io::Result<(Self, Pipe)> {
        let folder = tempfile::Builder::new().prefix("signoff-browser-").tempdir()?;
        let (to_browser, browser_reads) = pipe::pipe()?;
        let (browser_writes, from_browser) = pipe::pipe()?;
        let mut command = Command::new(program);
        command
            .args(["--remote-debugging-pipe", "--no-startup-window"])
            .args(FLAGS)
            .args((!has_window).then_some("--headless"))
            .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
            .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"))
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(std::fs::File::create(folder.path().join("log"))?)
            .process_group(0)
            .fd_mappings(vec![
                FdMapping { parent_fd: browser_reads.into_blocking_fd()?, child_fd: 3 },
                FdMapping { parent_fd: browser_writes.into_blocking_fd()?, child_fd: 4 },
            ])
            .map_err(io::Error::other)?;
        Ok((Self { child: command.spawn()?, folder }, Pipe { from_browser, to_browser }))
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The end of what the browser printed, which says why it did not start.
    pub fn last_words(&self) -> String {
        let log = std::fs::read_to_string(self.folder().join("log")).unwrap_or_default();
        let lines: Vec<&str> = log.lines().collect();
        lines[lines.len().saturating_sub(3)..].join(" ")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let group = self.child.id().and_then(|id| rustix::process::Pid::from_raw(id.try_into().ok()?));
        if let Some(group) = group
            && let Err(error) = rustix::process::kill_process_group(group, rustix::process::Signal::KILL)
        {
            tracing::debug!(%error, "the browser had already ended");
        }
    }
}
