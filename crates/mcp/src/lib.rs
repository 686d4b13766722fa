//! Connections to outside MCP servers. Each is kept up by a task of its own, so that none can hold up a conversation.

mod answer;
mod call;
mod catalog;
mod config;
mod elicitation;
mod hub;
mod keys;
mod link;
mod oauth;
mod program;
mod schema;
mod session;

pub use call::Person;
pub use config::{Configured, read_config};
pub use elicitation::Elicitation;
pub use hub::Hub;
