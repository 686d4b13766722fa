//! The built-in tools, a module to a family, and the [`Workbench`] that they work on.

mod browser;
mod project;
mod runs;
mod services;
mod workbench;

pub use browser::{AskPerson, BrowserSteps, RECORDED, RecordSteps, origins_in};
pub use project::CreateTestCase;
pub use services::{GrantAsker, Services};
use signoff_gate::Gate;
pub use workbench::Workbench;

/// Every built-in tool, each with the server that it belongs to.
pub fn built_in() -> Gate<Workbench> {
    Gate::default()
        .with_read::<browser::BrowserSteps>("browser")
        .with_read::<browser::BrowserLook>("browser")
        .with_read::<browser::AskPerson>("browser")
        .with_read::<browser::RecordSteps>("browser")
        .with_read::<project::FindTestCases>("project")
        .with_read::<project::ReadTestCase>("project")
        .with_write::<project::CreateTestCase>("project")
        .with_write::<project::UpdateTestCase>("project")
        .with_write::<project::DeleteTestCase>("project")
        .with_write::<project::RestoreTestCase>("project")
        .with_write::<project::CreateSuite>("project")
        .with_action::<runs::RunTests>("testops")
        .with_write::<runs::AcceptHealing>("testops")
}

/// Declares a tool's name, title and effect.
macro_rules! declare {
    ($tool:ident, $name:literal, $title:literal, $effect:ident) => {
        impl signoff_gate::Declared for $tool {
            const NAME: &str = $name;
            const TITLE: &str = $title;
            const EFFECT: signoff_protocol::Effect = signoff_protocol::Effect::$effect;
        }
    };
}
use declare;

/// "1 step", "2 steps".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
