//! The database, the files beside it and the secret vault.
//!
//! A [`Store`] alone can only sign people in and open shared links. Everything else goes through an [`Account`], whose
//! queries are all confined to its user and project.

mod account;
mod audit;
mod bugs;
mod catalogue;
mod conversations;
mod dashboard;
mod draft;
mod entities;
mod environments;
mod erasure;
mod files;
mod keys;
mod library;
mod log;
mod migrations;
mod objects;
mod project;
mod results;
mod runs;
mod schedules;
mod settings;
mod shares;
mod source;
mod staging;
mod store;
mod tokens;
mod undo;
mod users;
mod vault;

pub use account::{Account, Credentials};
pub use draft::Draft;
pub use environments::without_credentials;
pub use files::media_type_of;
pub use keys::{is_same_token, random_token};
pub use library::OwnPrompts;
pub use log::Log;
pub use project::Records;
pub use shares::StoredShare;
pub use store::Store;

pub fn now() -> signoff_protocol::Timestamp {
    jiff::Timestamp::now().as_millisecond()
}
