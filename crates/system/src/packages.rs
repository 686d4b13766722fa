use anyhow::{Result, bail};
use xshell::{Shell, cmd};

const MANAGERS: [&[&str]; 5] = [
    &["apt-get", "install", "-y"],
    &["dnf", "install", "-y"],
    &["pacman", "-S", "--noconfirm"],
    &["zypper", "install", "-y"],
    &["apk", "add"],
];

/// With this system's package manager, if it has one that is known.
pub(crate) fn command_for<'a>(packages: &[&'a str], with_homebrew: &[&'a str]) -> Option<Vec<&'a str>> {
    let command = match cfg!(target_os = "macos") {
        true => vec![[&["brew", "install"], with_homebrew].concat()],
        false => MANAGERS.map(|manager| [manager, packages].concat()).into(),
    };
    command.into_iter().find(|words| which::which(words[0]).is_ok())
}

/// Installs the first of `choices` that the system has.
pub fn install(choices: &[&[&str]], with_homebrew: &[&str]) -> Result<()> {
    let shell = Shell::new()?;
    let lead: &[&str] = if cfg!(target_os = "macos") || cmd!(shell, "id -u").read()? == "0" { &[] } else { &["sudo"] };
    let run = |words: &[&str]| cmd!(shell, "env DEBIAN_FRONTEND=noninteractive {lead...} {words...}").run();
    let commands = Vec::from_iter(choices.iter().filter_map(|packages| command_for(packages, with_homebrew)));
    if commands.first().is_some_and(|words| words[0] == "apt-get") {
        run(&["apt-get", "update", "-qq"])?;
    }
    if commands.iter().any(|words| run(words).is_ok()) {
        return Ok(());
    }
    bail!(
        "Install {} with this system's package manager, then try again.",
        choices.last().map(|names| names.join(" and ")).unwrap_or_default()
    )
}
