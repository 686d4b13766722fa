//! Model providers behind one interface. The provider library's types stay inside this crate.

mod conversation;
mod environment;
mod failure;
mod model;
mod providers;

pub use conversation::{Message, Picture, Reply, ToolCall, ToolDefinition, ToolResult, tokens_in};
pub use environment::from_environment;
pub use failure::{ModelError, Remedy};
pub use model::Model;
