//! Signoff's front end, a folder to a screen.

mod api;
mod audit;
mod bugs;
mod card;
mod chat;
mod dashboard;
mod docs;
mod explore;
mod grants;
mod objects;
mod records;
mod runs;
mod settings;
mod sharing;
mod shell;
mod socket;
mod state;
mod storage;
mod test_cases;
mod transfer;
mod ui;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
pub fn start() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(shell::App);
}
