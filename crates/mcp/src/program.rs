//! Runs a server that speaks on standard input and output, and sees to it that it ends.

use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use parking_lot::Mutex;
use tokio::io::AsyncReadExt;
use tokio::process::{Child, ChildStdin, ChildStdout, Command};

use crate::config::Program;

/// All that a server gets of Signoff's own environment.
const INHERITED: [&str; 8] = ["PATH", "HOME", "USER", "LOGNAME", "SHELL", "TERM", "LANG", "TMPDIR"];
const KEPT_OF_ERRORS: usize = 1500;
/// Ends the process group once its own input closes, which the system does even if Signoff is killed.
const WATCHDOG: &str = r#"read -r line; kill -s TERM -- "-$0" && sleep 1 && kill -s KILL -- "-$0""#;

/// Dropping it ends the program, and whatever that has started.
pub(crate) struct Running {
    child: Child,
    errors: Arc<Mutex<Vec<u8>>>,
    _watchdog: Child,
}

pub(crate) fn start(program: &Program) -> Result<(Running, (ChildStdout, ChildStdin))> {
    let mut command = Command::new(&program.command);
    command.args(&program.arguments).env_clear();
    command
        .envs(INHERITED.iter().filter_map(|name| Some((name, std::env::var_os(name)?))))
        .envs(program.environment.clone());
    if let Some(folder) = &program.folder {
        anyhow::ensure!(std::path::Path::new(folder).is_dir(), "its cwd, {folder}, is not a folder");
        command.current_dir(folder);
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    let mut child = command.spawn().with_context(|| format!("{} cannot be started", program.command))?;
    let group = child.id().context("it ended at once")?.to_string();
    let mut watchdog = Command::new("/bin/sh");
    watchdog
        .args(["-c", WATCHDOG, &group])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0);
    let watchdog = watchdog.spawn().context("its watchdog cannot be started")?;

    let ((output, input), mut complaints) =
        child.stdout.take().zip(child.stdin.take()).zip(child.stderr.take()).context("it has no pipes")?;
    let errors = Arc::<Mutex<Vec<u8>>>::default();
    let kept = errors.clone();
    tokio::spawn(async move {
        let mut buffer = vec![0; 8192];
        while let Ok(length @ 1..) = complaints.read(&mut buffer).await {
            let mut kept = kept.lock();
            kept.extend(&buffer[..length]);
            let excess = kept.len().saturating_sub(KEPT_OF_ERRORS);
            kept.drain(..excess);
        }
    });
    Ok((Running { child, errors, _watchdog: watchdog }, (output, input)))
}

impl Running {
    /// `error` with how the program ended, and the last that it wrote to standard error.
    pub async fn explain(&mut self, error: &str) -> String {
        let ending = tokio::time::timeout(Duration::from_millis(300), self.child.wait()).await;
        let cause =
            ending.ok().and_then(Result::ok).map_or(error.into(), |status| format!("The program ended ({status})."));
        // Its last words may still be in the pipe.
        tokio::time::sleep(Duration::from_millis(20)).await;
        format!("{cause}\n{}", String::from_utf8_lossy(&self.errors.lock())).trim().into()
    }
}
