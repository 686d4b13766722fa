//! The built-in tools, a module to a family, and the [`Workbench`] that they work on.

mod attachable;
mod browser;
mod bugs;
mod catalogue;
mod docs;
mod explore;
mod hosting;
mod listing;
mod offer;
mod outside;
mod project;
mod reading;
mod runs;
mod services;
mod tracker;
mod workbench;
mod workflows;

pub use browser::{AskPerson, BrowserSteps, ProposePlan, RECORDED, RecordSteps, origins_in};
use catalogue::with_kind;
pub use docs::{SearchDocs, quoted};
pub use explore::ExploreSite;
pub use hosting::{DIAL_PATH, Dial, Tunnels, is_a_web_build};
use listing::{counted, found, page_index, some_of};
pub use offer::{Offer, is_for_a_client};
pub use project::{CreateTestCase, ImportProject};
pub use reading::{LONGEST_PIECE, ReadOn, excerpt};
pub use runs::{RecordRun, RunTests, likely_cause};
pub use services::{Adviser, GrantAsker, Services, Setup};
use signoff_gate::Gate;
use signoff_project::{
    App, DynamicApp, Folder, Keyword, Milestone, Requirement, Schedule, Suite, Table, Tunnel, Workflow,
};
use signoff_protocol::ASSISTANT_SERVER;
pub use tracker::{save_tracker, tracker_info};
pub use workbench::Workbench;
pub use workflows::{PreviewWorkflow, RunWorkflow, puts_forward};

/// Every built-in tool, each with the server that it belongs to.
pub fn built_in() -> Gate<Workbench> {
    let gate = Gate::default()
        .with_read::<browser::BrowserSteps>("browser")
        .with_read::<browser::BrowserLook>("browser")
        .with_read::<browser::AskPerson>("browser")
        .with_read::<browser::RecordSteps>("browser")
        .with_read::<browser::CaptureObjects>("browser")
        .with_action::<ProposePlan>("browser")
        .with_action::<ExploreSite>("browser")
        .with_action::<browser::StartManualSession>("browser")
        .with_read::<project::FindTestCases>("project")
        .with_read::<project::ReadTestCase>("project")
        .with_read::<project::FindObjects>("project")
        .with_write::<project::CreateTestCase>("project")
        .with_write::<project::UpdateTestCase>("project")
        .with_write::<project::UpdateTestCases>("project")
        .with_write::<project::DuplicateTestCase>("project")
        .with_write::<project::MoveTestCases>("project")
        .with_write::<project::DeleteTestCase>("project")
        .with_write::<project::RestoreTestCase>("project")
        .with_write::<project::ReplaceStepsWithCall>("project")
        .with_write::<project::CreateFeature>("project")
        .with_write::<project::UpdateFeature>("project")
        .with_write::<project::BindTestData>("project")
        .with_write::<project::UpdateObject>("project")
        .with_write::<project::DeleteObject>("project")
        .with_write::<project::SaveObjects>("project")
        .with_write::<catalogue::Create<Folder>>("project")
        .with_write::<project::RenameFolder>("project")
        .with_write::<project::MoveFolder>("project")
        .with_write::<project::DuplicateFolder>("project")
        .with_write::<project::DeleteFolder>("project")
        .with_write::<project::ImportProject>("project")
        .with_read::<catalogue::FindRecords>("project")
        .with_read::<catalogue::ReadRecord>("project")
        .with_write::<catalogue::RestoreRecord>("project")
        .with_write::<catalogue::AddToSuite>("project")
        .with_write::<catalogue::RemoveFromSuite>("project")
        .with_write::<catalogue::OrderSuite>("project")
        .with_write::<catalogue::DuplicateSuite>("project")
        .with_action::<runs::RunTests>("testops")
        .with_action::<runs::RerunTests>("testops")
        .with_action::<runs::CancelRun>("testops")
        .with_action::<runs::RecordRun>("testops")
        .with_read::<runs::FindRuns>("testops")
        .with_read::<runs::ReadRun>("testops")
        .with_read::<runs::ReadResult>("testops")
        .with_read::<runs::ReportQuality>("testops")
        .with_write::<runs::AcceptHealing>("testops")
        .with_read::<bugs::FindBugs>("testops")
        .with_write::<bugs::SaveBugAsTest>("testops")
        .with_write::<bugs::MarkBugKnown>("testops")
        .with_write::<bugs::DismissBug>("testops")
        .with_write::<catalogue::LinkRequirement>("testops")
        .with_write::<catalogue::UnlinkRequirement>("testops")
        .with_read::<PreviewWorkflow>("testops")
        .with_read::<RunWorkflow>("testops")
        .with_read::<tracker::SearchTickets>("tracker")
        .with_read::<tracker::ReadTicket>("tracker")
        .with_read::<tracker::TriageBugs>("tracker")
        .with_action::<tracker::CreateDefect>("tracker")
        .with_action::<tracker::CommentOnTicket>("tracker")
        .with_action::<tracker::SetTicketPriority>("tracker")
        .with_write::<tracker::LinkDefect>("tracker")
        .with_write::<tracker::ImportRequirements>("tracker")
        .with_write::<catalogue::Delete<signoff_project::Defect>>("tracker")
        .with_action::<hosting::GetAppUploadUrl>("cloud")
        .with_action::<hosting::DeleteBuild>("cloud")
        .with_read::<docs::SearchDocs>("docs")
        .with_read::<docs::ReadDocs>("docs")
        .with_read::<offer::FindTools>(ASSISTANT_SERVER)
        .with_read::<ReadOn>(ASSISTANT_SERVER);
    let gate = [with_kind::<Suite>, with_kind::<Table>, with_kind::<signoff_project::TestFile>, with_kind::<Keyword>]
        .iter()
        .fold(gate, |gate, with| with(gate, "project"));
    let gate = [with_kind::<App>, with_kind::<DynamicApp>, with_kind::<Tunnel>]
        .iter()
        .fold(gate, |gate, with| with(gate, "cloud"));
    [with_kind::<Requirement>, with_kind::<Milestone>, with_kind::<Schedule>, with_kind::<Workflow>]
        .iter()
        .fold(gate, |gate, with| with(gate, "testops"))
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
