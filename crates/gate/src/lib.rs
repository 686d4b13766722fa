//! The one gate that every tool call passes, whoever asked.
//!
//! The gate keeps no state of its own: it reads what to do next from the conversation's log, and writes down each
//! thing that it does. That is why a card survives a restart, and why no write runs twice.

mod approval;
mod gate;
mod journal;
mod outside;
mod policy;
mod schema;
mod tool;

pub use gate::{Gate, Progress, unknown};
pub use journal::{Context, Draft, Journal};
pub use outside::{Outside, check_against};
pub use policy::{Authority, Clearance, Ruling, Situation, rule};
pub use schema::parameters_of;
pub use tool::{ActionTool, Declared, Definition, ReadTool, WriteTool, hash_of};

/// Proof that the gate let a write through. Every function that changes a project asks for one.
#[derive(Debug)]
pub struct Permit(());
