//! Chromium over the DevTools protocol (CDP).
//!
//! A [`Browser`] is a process; a [`Session`] is an isolated profile in it, with its tabs and their frames. Each method
//! makes one attempt and fails with [`Error::NotReady`] where a later one may succeed: the runner owns the retrying.

mod alteration;
mod browser;
mod cdp;
mod controls;
mod error;
mod events;
mod files;
mod frames;
mod keyboard;
mod launch;
mod mouse;
mod navigation;
mod network;
mod outline;
mod pointing;
mod profile;
mod proxy;
mod query;
mod reach;
mod remote;
mod requests;
mod search;
mod session;
mod shadows;
mod state;
mod storage;
mod survey;
mod traffic;
mod transport;
mod view;
mod waiting;
pub mod websocket;

pub use browser::Browser;
pub use error::{Error, Result};
pub use mouse::Click;
pub use network::ServerError;
pub use outline::{Outline, Prominent};
pub use pointing::{Nature, Sort};
pub use profile::{Profile, is_same_site};
pub use proxy::{Io, Route, Router, connect};
pub use query::{Element, Facts, Match, Purpose, Query};
pub use reach::Reach;
pub use remote::browser_problem;
pub use requests::Response;
pub use session::Session;
pub use state::{Dialog, Download, Flash};
pub use storage::Login;
pub use survey::{Action, Field, Handle, Link, Record, Survey, Write};
pub use waiting::Patience;
