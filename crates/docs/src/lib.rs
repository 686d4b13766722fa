//! The documents that the assistant consults: Signoff's own manual, and those that a project has added.

mod crawl;
mod index;
mod library;
mod pages;

pub use index::{ranked, terms_of};
pub use library::Library;
pub use pages::manual;
