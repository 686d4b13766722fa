//! The turn loop: from a prompt, through the model and the gate, to an answer.

mod agent;
mod answer;
mod commands;
mod conversation;
mod credentials;
mod history;
mod looping;
mod plain_steps;
mod scope;
mod turn;

pub use agent::Agent;
pub use conversation::Conversation;
