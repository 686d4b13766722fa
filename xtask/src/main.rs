//! `cargo xtask start`, `test`, `lint`, `bench` and `dist`. Each first installs what is missing, and says so.

mod dist;
mod setup;

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

const USAGE: &str = "Usage:
  cargo xtask start [OPTIONS]   build Signoff and run it; OPTIONS go to `signoff serve`
  cargo xtask test              run every test
  cargo xtask lint              check formatting, lints and types
  cargo xtask bench [NAME...]   time a release build
  cargo xtask dist              make the release's archive";

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.split_first().map(|(task, rest)| (task.as_str(), rest)) {
        Some(("start", options)) => start(&shell, options),
        Some(("test", [])) => test(&shell),
        Some(("bench", names)) => bench(&shell, names),
        Some(("lint", [])) => lint(&shell),
        Some(("dist", [])) => dist::make(&shell),
        _ => bail!(USAGE),
    }
}

fn target_folder(shell: &Shell) -> std::path::PathBuf {
    shell.current_dir().join(shell.var("CARGO_TARGET_DIR").unwrap_or_else(|_| "target".into()))
}

fn build_release(shell: &Shell) -> Result<std::path::PathBuf> {
    cmd!(shell, "cargo build --locked --release --package signoff").run()?;
    Ok(target_folder(shell).join("release/signoff"))
}

fn start(shell: &Shell, options: &[String]) -> Result<()> {
    setup::wasm_target(shell)?;
    if let Err(error) = signoff_system::install_browser() {
        // Everything but the test browser works without one, and the first screen says what is missing.
        eprintln!("{error:#}");
    }
    eprintln!("Building Signoff. The first build takes some minutes.");
    let program = build_release(shell)?;
    // The server takes this process's place, so that a signal to either ends it.
    Err(std::os::unix::process::CommandExt::exec(std::process::Command::new(program).arg("serve").args(options)).into())
}

fn test(shell: &Shell) -> Result<()> {
    setup::wasm_target(shell)?;
    let browser = signoff_system::install_browser()?;
    setup::node_packages(shell, "end2end")?;
    // One selection for both, or the dependencies would be built twice with different features.
    let packages = ["--locked", "--workspace", "--exclude", "signoff-app", "--exclude", "xtask", "--all-targets"];
    cmd!(shell, "cargo build {packages...}").run()?;
    cmd!(shell, "cargo test {packages...}").run()?;
    let program = target_folder(shell).join("debug/signoff");
    let mailpit = setup::mailpit(shell, &target_folder(shell))?;
    let node = setup::recent_node(shell, &target_folder(shell).join("node"))?;
    let groovy = setup::from_conda(shell, &target_folder(shell), "groovy", "groovy")?;
    let weed = setup::from_conda(shell, &target_folder(shell), "seaweedfs", "weed")?;
    setup::iproute();
    let _folder = shell.push_dir("end2end");
    Ok(cmd!(shell, "npx playwright test")
        .env("SIGNOFF_PROGRAM", program)
        .env("SIGNOFF_BROWSER", browser)
        .envs(mailpit.map(|path| ("MAILPIT", path)))
        .envs(groovy.map(|path| ("GROOVY", path)))
        .envs(weed.map(|path| ("WEED", path)))
        .envs(setup::postgres(shell).map(|path| ("POSTGRES_BIN", path)))
        .envs(setup::chromedriver().map(|path| ("CHROMEDRIVER", path)))
        .envs(node.map(|path| ("RECENT_NODE", path)))
        .run()?)
}

fn lint(shell: &Shell) -> Result<()> {
    setup::wasm_target(shell)?;
    setup::node_packages(shell, "end2end")?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --exclude signoff-app --all-targets -- -D warnings").run()?;
    cmd!(
        shell,
        "cargo clippy --locked --package signoff-app --target wasm32-unknown-unknown --all-targets --all-features -- -D warnings"
    )
    .run()?;
    Ok(cmd!(shell, "npm --prefix end2end run lint").run()?)
}

fn bench(shell: &Shell, names: &[String]) -> Result<()> {
    const ALL: [&str; 12] = [
        "long-conversation",
        "replay",
        "model-tool",
        "flakes",
        "explore",
        "project",
        "transfer",
        "streams",
        "browsers",
        "start",
        "features",
        "soak",
    ];
    if let Some(unknown) = names.iter().find(|name| !ALL.contains(&name.as_str())) {
        bail!("There is no benchmark {unknown}. There are {}.", ALL.join(", "));
    }
    setup::node_packages(shell, "bench")?;
    setup::wasm_target(shell)?;
    let browser = signoff_system::install_browser()?;
    setup::node_packages(shell, "end2end")?;
    let program = build_release(shell)?;
    for benchmark in ALL.into_iter().filter(|name| names.is_empty() || names.iter().any(|wanted| wanted == name)) {
        cmd!(shell, "node bench/{benchmark}.js")
            .env("SIGNOFF_PROGRAM", &program)
            .env("SIGNOFF_BROWSER", &browser)
            .envs((benchmark == "streams").then(|| setup::postgres(shell)).flatten().map(|path| ("POSTGRES_BIN", path)))
            .run()?;
    }
    Ok(())
}
