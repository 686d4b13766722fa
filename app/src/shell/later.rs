//! The screens other than the chat. Their code is a file of its own, which is fetched when the first of them is opened.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::join;
use crate::{audit, bugs, dashboard, docs, objects, records, runs, settings, sharing, test_cases};

macro_rules! screens {
    ($($name:ident $component:path),+) => {
        #[derive(Clone, Copy)]
        pub enum Screen { $($name),+ }

        fn draw(screen: Screen) -> AnyView {
            match screen { $(Screen::$name => $component().into_any()),+ }
        }
    };
}

screens! {
    Join join::JoinScreen,
    SharedPage sharing::SharedPage,
    Tests test_cases::TestsScreen,
    Test test_cases::TestScreen,
    Objects objects::ObjectsScreen,
    Records records::RecordsScreen,
    Record records::RecordScreen,
    Dashboard dashboard::DashboardScreen,
    Runs runs::RunsScreen,
    Run runs::RunScreen,
    Result runs::ResultScreen,
    Ledger bugs::LedgerScreen,
    Bug bugs::BugScreen,
    Audit audit::AuditScreen,
    Docs docs::DocsScreen,
    Page docs::PageScreen,
    Settings settings::SettingsScreen,
    Team settings::TeamScreen,
    Account settings::AccountScreen,
    Mcp settings::McpScreen,
    Prompts settings::PromptsScreen,
    SignedIn settings::SignedInScreen
}

type Draw = fn(Screen) -> AnyView;

thread_local! {
    static FETCHED: ArcRwSignal<Option<Draw>> = ArcRwSignal::new(None);
}

#[cfg(feature = "split")]
#[wasm_split_helpers::wasm_split(screens, fallible)]
fn fetch() -> Result<Draw, wasm_split_helpers::SplitLoaderError> {
    Ok(draw)
}

#[cfg(not(feature = "split"))]
async fn fetch() -> Result<Draw, ()> {
    Ok(draw)
}

pub fn later(screen: Screen) -> AnyView {
    let fetched = FETCHED.with(Clone::clone);
    if let Some(draw) = fetched.get_untracked() {
        return draw(screen);
    }
    spawn_local(async {
        match fetch().await {
            Ok(draw) => FETCHED.with(|fetched| fetched.maybe_update(|known| known.replace(draw).is_none())),
            Err(_) => crate::state::app().complain("This screen cannot be loaded. Reload the page."),
        }
    });
    (move || fetched.get().map(|draw| untrack(|| draw(screen)))).into_any()
}
