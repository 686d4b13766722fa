//! Installs what a fresh machine lacks.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use signoff_system::install;
use xshell::{Shell, cmd};

pub const WASM: &str = "wasm32-unknown-unknown";

pub fn wasm_target(shell: &Shell) -> Result<()> {
    if Path::new(&cmd!(shell, "rustc --print target-libdir --target {WASM}").read()?).exists() {
        return Ok(());
    }
    eprintln!("Installing Rust's {WASM} target, for the front end.");
    cmd!(shell, "rustup target add {WASM}")
        .run()
        .with_context(|| format!("Install the {WASM} target the way that you installed Rust"))
}

pub fn node_packages(shell: &Shell, folder: &str) -> Result<()> {
    if which::which("npm").is_err() {
        eprintln!("Installing Node.js, for the end-to-end tests.");
        install(&[&["nodejs", "npm"]], &["node"])?;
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
pub fn mailpit(shell: &Shell, target: &Path) -> Result<Option<PathBuf>> {
    if which::which("mailpit").is_err() && which::which("micromamba").is_err() && which::which("brew").is_ok() {
        eprintln!("Installing Mailpit, for the mail tests.");
        cmd!(shell, "brew install mailpit").run()?;
    }
    from_conda(shell, target, "mailpit", "mailpit")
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

/// A program of conda-forge's for some of the tests. Without it, those are skipped.
pub fn from_conda(shell: &Shell, target: &Path, package: &str, program: &str) -> Result<Option<PathBuf>> {
    let folder = target.join(package);
    let find = || which::which(program).ok().or_else(|| which::which(folder.join("bin").join(program)).ok());
    if find().is_none() && which::which("micromamba").is_ok() {
        eprintln!("Installing {package}, for the tests.");
        cmd!(shell, "micromamba create --quiet --yes --prefix {folder} --channel conda-forge {package}").run()?;
    }
    Ok(find())
}

/// A program of the system's for some of the tests. Without it, those are skipped.
fn from_the_system(packages: &[&str], find: impl Fn() -> Option<PathBuf>) -> Option<PathBuf> {
    find().or_else(|| {
        eprintln!("Installing {}, for the tests.", packages[0]);
        let choices = Vec::from_iter(packages.iter().map(std::slice::from_ref));
        install(&choices, &packages[..1]).inspect_err(|error| eprintln!("{error:#}")).ok().and_then(|()| find())
    })
}

/// The folder of its programs, which Debian keeps off the path.
pub fn postgres(shell: &Shell) -> Option<PathBuf> {
    from_the_system(&["postgresql"], || {
        let versions = shell
            .read_dir("/usr/lib/postgresql")
            .unwrap_or_default()
            .into_iter()
            .map(|version| version.join("bin/initdb"));
        let program = versions.chain(which::which("initdb")).find(|program| program.exists())?;
        Some(program.canonicalize().ok()?.parent()?.into())
    })
}

pub fn chromedriver() -> Option<PathBuf> {
    from_the_system(&["chromium-driver", "chromedriver"], || which::which("chromedriver").ok())
}

/// `ip`, with which tests make networks of their own.
pub fn iproute() {
    if cfg!(target_os = "linux") {
        from_the_system(&["iproute2", "iproute"], || which::which("ip").ok());
    }
}
