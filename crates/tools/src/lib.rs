//! The built-in tools, a module to a family, and the [`Workbench`] that they work on.

mod attachable;
mod browser;
mod bugs;
mod docs;
mod explore;
mod offer;
mod outside;
mod project;
mod reading;
mod runs;
mod services;
mod workbench;

pub use browser::{AskPerson, BrowserSteps, ProposePlan, RECORDED, RecordSteps, origins_in};
pub use docs::{SearchDocs, quoted};
pub use explore::ExploreSite;
pub use offer::{Offer, is_for_a_client};
pub use project::CreateTestCase;
pub use reading::{LONGEST_PIECE, ReadOn, excerpt};
pub use services::{Adviser, GrantAsker, Services};
use signoff_gate::Gate;
use signoff_protocol::ASSISTANT_SERVER;
pub use workbench::Workbench;

/// Every built-in tool, each with the server that it belongs to.
pub fn built_in() -> Gate<Workbench> {
    Gate::default()
        .with_read::<browser::BrowserSteps>("browser")
        .with_read::<browser::BrowserLook>("browser")
        .with_read::<browser::AskPerson>("browser")
        .with_read::<browser::RecordSteps>("browser")
        .with_action::<ProposePlan>("browser")
        .with_action::<ExploreSite>("browser")
        .with_read::<project::FindTestCases>("project")
        .with_read::<project::ReadTestCase>("project")
        .with_write::<project::CreateTestCase>("project")
        .with_write::<project::UpdateTestCase>("project")
        .with_write::<project::DeleteTestCase>("project")
        .with_write::<project::RestoreTestCase>("project")
        .with_write::<project::CreateSuite>("project")
        .with_action::<runs::RunTests>("testops")
        .with_write::<runs::AcceptHealing>("testops")
        .with_read::<bugs::FindBugs>("testops")
        .with_write::<bugs::SaveBugAsTest>("testops")
        .with_write::<bugs::MarkBugKnown>("testops")
        .with_write::<bugs::DismissBug>("testops")
        .with_read::<docs::SearchDocs>("docs")
        .with_read::<docs::ReadDocs>("docs")
        .with_read::<offer::FindTools>(ASSISTANT_SERVER)
        .with_read::<ReadOn>(ASSISTANT_SERVER)
}

/// Declares a tool's name, title and effect.
macro_rules! declare {
    ($tool:ident, $name:expr, $title:literal, $effect:ident) => {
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
