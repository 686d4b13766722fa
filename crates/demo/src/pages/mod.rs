//! A file for each part of the shop: its pages, and what its forms do.

pub(crate) mod account;
pub(crate) mod addresses;
pub(crate) mod cart;
pub(crate) mod checkout;
pub(crate) mod help;
pub(crate) mod listing;
pub(crate) mod orders;
pub(crate) mod product;
pub(crate) mod wishes;
