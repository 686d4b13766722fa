//! The messages on a tab's one WebSocket.

use serde::{Deserialize, Serialize};

use crate::{Entry, Gesture, Grant, Id, Seq};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FromTab {
    /// Comes first. `browser` is the same for every tab of one browser profile.
    Hello {
        token: String,
        browser: String,
    },
    /// Follows a conversation from the entry after `after`, in place of any other.
    Watch {
        conversation: Id,
        after: Seq,
    },
    Unwatch,
    /// For the watched conversation's browser, while the person has taken it over.
    Gesture(Gesture),
    GrantAnswer {
        question: u64,
        grant: Option<Grant>,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToTab {
    Welcome,
    SignedOut,
    /// With `from_start`, these replace what the tab had.
    Entries {
        conversation: Id,
        entries: Vec<Entry>,
        from_start: bool,
        /// More of the answer, which is not stored yet. The entry that stores it will leave out what has been sent.
        ahead: String,
    },
    NoSuchConversation(Id),
    /// The live browser, as a JPEG in base64. Empty when there is none.
    Screen {
        conversation: Id,
        jpeg: String,
        address: String,
    },
    GrantQuestion(GrantQuestion),
    Changed(Topic),
}

/// Asks the browser that sent a prompt whether its lists cover a call right now. It is never stored or replayed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GrantQuestion {
    pub question: u64,
    pub conversation: Id,
    pub cleared_at: Seq,
    pub tool: String,
    pub definition_hash: String,
    pub server: String,
}

/// What a screen may need to load again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Conversations,
    Project,
    Runs,
    Settings,
}

impl Topic {
    pub const ALL: [Self; 4] = [Self::Conversations, Self::Project, Self::Runs, Self::Settings];
}
