//! The approval card, and the record that it collapses to.

mod approval;
mod decisions;
mod details;
mod form;
mod plan;
mod proof;
mod record;
mod review;
mod save_to_suite;

pub use approval::ApprovalCard;
pub use details::diff;
pub use record::CardRecord;
