//! The turn loop: from a prompt, through the model and the gate, to an answer.

mod agent;
mod answer;
mod clients;
mod commands;
mod compaction;
mod conversation;
mod credentials;
mod history;
mod looping;
mod plain_steps;
mod prompts;
mod schedules;
mod scope;
mod transfers;
mod turn;
mod uploads;
mod workflows;

pub use agent::{Agent, allow_model};
pub use clients::ClientCall;
pub use conversation::Conversation;
pub use prompts::{delete_prompt, override_instruction, prompt_library, save_prompt};
