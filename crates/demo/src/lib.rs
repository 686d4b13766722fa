//! A small shop to try Signoff on. Each visitor has a cart of their own, in memory.

mod catalogue;
mod pages;
mod routes;
mod visit;

pub use routes::shop;
