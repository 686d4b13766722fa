//! What the server and the front end say to each other, and the fold from a conversation's events to its transcript.
//!
//! This crate has no I/O.

pub mod api;
mod attachments;
mod bugs;
mod builds;
mod catalogue;
mod environment;
mod event;
mod exploration;
mod library;
mod models;
mod objects;
mod proof;
mod question;
mod records;
mod results;
mod servers;
mod sharing;
mod socket;
mod team;
mod tool;
mod transcript;
mod transfer;
mod words;

pub use attachments::*;
pub use bugs::*;
pub use builds::*;
pub use catalogue::*;
pub use environment::*;
pub use event::*;
pub use exploration::*;
pub use library::*;
pub use models::*;
pub use objects::*;
pub use proof::*;
pub use question::*;
pub use records::*;
pub use results::*;
pub use servers::*;
pub use sharing::*;
pub use socket::*;
pub use team::*;
pub use tool::*;
pub use transcript::*;
pub use transfer::*;
pub use words::*;

/// A record's number, which is unique among records of its kind.
pub type Id = i64;

/// Milliseconds since 1970.
pub type Timestamp = i64;
