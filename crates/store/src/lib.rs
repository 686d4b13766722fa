//! The database, the files beside it and the secret vault.
//!
//! A [`Store`] alone can only sign people in and open shared links. Everything else goes through an [`Account`], whose
//! queries are all confined to its user and project.

mod account;
mod audit;
mod backup;
mod bugs;
mod builds;
mod catalogue;
mod changes;
mod conversations;
mod dashboard;
mod draft;
mod entities;
mod environments;
mod erasure;
mod files;
mod invitations;
mod keys;
mod library;
mod location;
mod log;
mod members;
mod migrations;
mod numbering;
mod objects;
mod passwords;
mod project;
mod queue;
mod results;
mod retention;
mod rules;
mod runs;
mod schedules;
mod servers;
mod sessions;
mod settings;
mod shares;
mod source;
mod staging;
mod store;
mod tokens;
mod undo;
mod users;
mod vault;

pub use account::Account;
pub use builds::LARGEST_BUILD;
pub use changes::Change;
pub use draft::Draft;
pub use environments::without_credentials;
pub use files::media_type_of;
pub use keys::{is_same_token, random_token};
pub use library::OwnPrompts;
pub use location::Location;
pub use log::Log;
pub use project::Records;
pub use queue::{Batch, QUEUE, Queued};
pub use results::Attempt;
pub use servers::Home;
pub use sessions::Credentials;
pub use shares::StoredShare;
pub use store::{Store, is_unavailable};

pub fn now() -> signoff_protocol::Timestamp {
    jiff::Timestamp::now().as_millisecond()
}
