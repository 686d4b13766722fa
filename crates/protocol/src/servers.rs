//! Outside MCP servers, and the tokens with which outside clients reach Signoff's own.

use serde::{Deserialize, Serialize};

use crate::Timestamp;

/// Where an authorisation server sends the browser back to.
pub const SIGNED_IN_PATH: &str = "/settings/signed-in";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OutsideServer {
    pub name: String,
    /// As [`crate::ToolInfo::server`] has it.
    pub identity: String,
    /// Without any part that may hold a key.
    pub address: String,
    /// It comes from the operator's file, and cannot be removed here.
    pub is_configured: bool,
    pub state: ServerState,
    /// The tools that the server calls read-only.
    pub marked_read_only: Vec<String>,
    /// The tools that were reads until their definition changed.
    pub changed: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ServerState {
    Connecting,
    Connected,
    NeedsSignIn,
    Failed(String),
    Disconnected,
}

/// It has no `Debug`, since it holds keys.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ServerAddress {
    pub url: String,
    pub headers: Vec<(String, String)>,
    /// For an authorisation server that takes no new clients.
    pub client_id: String,
    pub client_secret: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ServerAction {
    Refresh,
    Disconnect,
    Remove,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TokenInfo {
    pub name: String,
    pub created_at: Timestamp,
}
