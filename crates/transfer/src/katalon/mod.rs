//! Katalon Studio projects.

mod ciphers;
mod definitions;
mod import;
mod read;
mod report;
mod translate;
mod write;

pub use import::import;
pub use read::{ENDINGS, is_a_project};
pub use write::{diff, export};

/// Scripts are read and translated by recursion, as deep as their limits allow.
fn with_a_deep_stack<T: Send>(work: impl FnOnce() -> anyhow::Result<T> + Send) -> anyhow::Result<T> {
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(512 << 20).spawn_scoped(scope, work)?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
