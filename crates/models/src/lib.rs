//! Model providers behind one interface. The provider library's types stay inside this crate.

mod conversation;
mod failure;
mod model;

pub use conversation::{Message, Reply, ToolCall, ToolDefinition, ToolResult};
pub use failure::ModelError;
pub use model::{Model, from_environment};
