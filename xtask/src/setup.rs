//! Installs what a fresh machine lacks.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

const WASM: &str = "wasm32-unknown-unknown";

pub fn wasm_target(shell: &Shell) -> Result<()> {
    if Path::new(&cmd!(shell, "rustc --print target-libdir --target {WASM}").read()?).exists() {
        return Ok(());
    }
    eprintln!("Installing Rust's {WASM} target, for the front end.");
    cmd!(shell, "rustup target add {WASM}")
        .run()
        .with_context(|| format!("Install the {WASM} target the way that you installed Rust"))
}

pub fn browser(shell: &Shell) -> Result<PathBuf> {
    match signoff_browser::find_program() {
        Ok(program) => return Ok(program),
        Err(error) if shell.var_os("SIGNOFF_BROWSER").is_some() => return Err(error.into()),
        Err(_) => eprintln!("Installing Chromium, for the test browser."),
    }
    install(shell, &[&["chromium-headless-shell", "fonts-liberation"], &["chromium"]], &["--cask", "google-chrome"])?;
    Ok(signoff_browser::find_program()?)
}

pub fn node_packages(shell: &Shell, folder: &str) -> Result<()> {
    if which::which("npm").is_err() {
        eprintln!("Installing Node.js, for the end-to-end tests.");
        install(shell, &[&["nodejs", "npm"]], &["node"])?;
    }
    let changed =
        |path: &str| shell.current_dir().join(folder).join(path).metadata().and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        eprintln!("Installing the Node.js packages of {folder}/.");
        cmd!(shell, "npm --prefix {folder} ci --no-audit --no-fund").run()?;
    }
    Ok(())
}

/// A real mail server for the mail tests. Linux distributions do not have it, so without it those tests are skipped.
pub fn mailpit(shell: &Shell, folder: &Path) -> Result<Option<PathBuf>> {
    let find = || which::which("mailpit").ok().or_else(|| which::which(folder.join("bin/mailpit")).ok());
    if find().is_none() && which::which("micromamba").is_ok() {
        eprintln!("Installing Mailpit, for the mail tests.");
        cmd!(shell, "micromamba create --quiet --yes --prefix {folder} --channel conda-forge mailpit").run()?;
    } else if find().is_none() && which::which("brew").is_ok() {
        eprintln!("Installing Mailpit, for the mail tests.");
        cmd!(shell, "brew install mailpit").run()?;
    }
    Ok(find())
}

/// The MCP conformance suite needs Node.js 22, which is newer than many distributions have. Without it, it is skipped.
pub fn recent_node(shell: &Shell, folder: &Path) -> Result<Option<PathBuf>> {
    let major: u32 =
        cmd!(shell, "node --print parseInt(process.versions.node)").env("NO_COLOR", "1").read()?.parse()?;
    if major >= 22 {
        return Ok(which::which("node").ok());
    }
    let find = || which::which(folder.join("bin/node")).ok();
    if find().is_none() && which::which("micromamba").is_ok() {
        eprintln!("Installing Node.js 22, for the MCP conformance suite.");
        cmd!(shell, "micromamba create --quiet --yes --prefix {folder} --channel conda-forge nodejs=22").run()?;
    }
    Ok(find())
}

/// A real parser for the Groovy that an export writes. Without it, that check is skipped.
pub fn groovy(shell: &Shell, folder: &Path) -> Result<Option<PathBuf>> {
    let find = || which::which("groovy").ok().or_else(|| which::which(folder.join("bin/groovy")).ok());
    if find().is_none() && which::which("micromamba").is_ok() {
        eprintln!("Installing Groovy, to check exported scripts.");
        cmd!(shell, "micromamba create --quiet --yes --prefix {folder} --channel conda-forge groovy").run()?;
    }
    Ok(find())
}

/// Installs the first set of `packages` that the system's package manager has.
fn install(shell: &Shell, packages: &[&[&str]], with_homebrew: &[&str]) -> Result<()> {
    let has = |program| which::which(program).is_ok();
    if has("brew") && cfg!(target_os = "macos") {
        return Ok(cmd!(shell, "brew install {with_homebrew...}").run()?);
    }
    let lead: &[&str] = if cmd!(shell, "id -u").read()? == "0" { &[] } else { &["sudo"] };
    let as_root = |command: &[&str], packages: &[&str]| {
        cmd!(shell, "env {lead...} {command...} {packages...}").env("DEBIAN_FRONTEND", "noninteractive").run()
    };
    let manager: &[&str] = match () {
        () if has("apt-get") => {
            as_root(&["apt-get", "update", "-qq"], &[]).map(|()| &["apt-get", "install", "-y", "-qq"])?
        }
        () if has("dnf") => &["dnf", "install", "-y"],
        () if has("pacman") => &["pacman", "-S", "--noconfirm"],
        () => &[],
    };
    if !manager.is_empty() && packages.iter().any(|packages| as_root(manager, packages).is_ok()) {
        return Ok(());
    }
    bail!(
        "Install {} with this system's package manager, then try again.",
        packages.last().map(|names| names.join(" and ")).unwrap_or_default()
    )
}
