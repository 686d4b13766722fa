//! Verdicts on small pages in a real browser. Each kind of page has steps that must pass and steps that must fail.

mod controls;
mod finding;
mod requests_and_reuse;
mod site;
mod timing;
mod windows;
