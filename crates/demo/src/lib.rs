//! A small shop to try Signoff on, all in memory, with faults that can be switched on to measure an explorer.

mod cart;
mod catalogue;
mod context;
mod fault;
mod field;
mod layout;
mod pages;
mod records;
mod routes;
mod visit;

pub use fault::Fault;
pub use routes::{shop, shop_with};
