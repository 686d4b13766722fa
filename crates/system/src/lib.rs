//! Finds a browser, and installs what a machine lacks. It is small, because `xtask` is built before anything else.

mod browser;
mod packages;

pub use browser::{find_browser, install_browser};
pub use packages::install;
