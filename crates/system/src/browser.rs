use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::packages::{command_for, install};

/// The headless shell comes first: it starts in a third of the time.
const PROGRAMS: &[&str] = &[
    "chromium-headless-shell",
    "chrome-headless-shell",
    "headless_shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
];

const PACKAGES: &[&[&str]] = &[&["chromium-headless-shell", "fonts-liberation"], &["chromium"]];
const WITH_HOMEBREW: &[&str] = &["--cask", "google-chrome"];

/// The program that `SIGNOFF_BROWSER` names, or the first one that is installed. The headless shell cannot show a window.
pub fn find_browser(has_window: bool) -> Result<PathBuf> {
    let is_suitable = |name: &str| !has_window || !name.contains("headless");
    if let Some(name) =
        std::env::var_os("SIGNOFF_BROWSER").filter(|name| !name.is_empty() && is_suitable(&name.to_string_lossy()))
    {
        return which::which(&name).ok().with_context(|| {
            format!("SIGNOFF_BROWSER names {}, which is not a program here. Point it at Chromium, Chrome or Edge, or unset it.", name.display())
        });
    }
    PROGRAMS.iter().filter(|name| is_suitable(name)).find_map(|name| which::which(name).ok()).with_context(|| {
        let by_hand = command_for(&["chromium"], WITH_HOMEBREW).map_or("install Chromium, Chrome or Edge".into(), |words| words.join(" "));
        match has_window {
            true => format!("No browser with a window was found. To get one: {by_hand}"),
            false => format!("No browser was found. Run signoff install-browser, or {by_hand}, or set SIGNOFF_BROWSER to the program's path."),
        }
    })
}

/// Unless there is one.
pub fn install_browser() -> Result<PathBuf> {
    match find_browser(false) {
        Err(_) if std::env::var_os("SIGNOFF_BROWSER").is_none_or(|name| name.is_empty()) => {
            eprintln!("Installing Chromium, for the test browser.")
        }
        found => return found,
    }
    install(PACKAGES, WITH_HOMEBREW).and_then(|()| find_browser(false))
}
