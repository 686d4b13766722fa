//! Verdicts on small pages in a real browser. Each kind of page has steps that must pass and steps that must fail.

mod controls;
mod environments;
mod finding;
mod healing;
mod isolation;
mod logins;
mod proof;
mod requests_and_reuse;
mod site;
mod timing;
mod windows;
