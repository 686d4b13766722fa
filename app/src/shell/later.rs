//! The screens other than the first. Their code is in files of its own, each fetched when it is first needed.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::join;
use crate::{audit, bugs, chat, dashboard, docs, objects, records, runs, settings, sharing, test_cases};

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

/// `$name` shows what `$draw` draws, once the file `$part` has been fetched.
macro_rules! in_a_file_of_its_own {
    ($part:ident: $name:ident($argument:ty) = $draw:expr) => {
        #[cfg(feature = "split")]
        #[wasm_split_helpers::wasm_split($part, fallible)]
        fn $part() -> Result<Draw<$argument>, wasm_split_helpers::SplitLoaderError> {
            Ok($draw)
        }

        #[cfg(not(feature = "split"))]
        async fn $part() -> Result<Draw<$argument>, ()> {
            Ok($draw)
        }

        pub fn $name(argument: $argument) -> AnyView {
            thread_local! {
                static FETCHED: ArcRwSignal<Option<Draw<$argument>>> = ArcRwSignal::new(None);
            }
            once_fetched(FETCHED.with(Clone::clone), async { $part().await.ok() }, argument)
        }
    };
}

in_a_file_of_its_own!(screens: later(Screen) = draw);
in_a_file_of_its_own!(conversation: conversation_screen(()) = |()| chat::ChatScreen().into_any());

/// Somebody who has begun to point or type is about to open a conversation.
pub fn fetch_ahead() {
    let has_begun = std::rc::Rc::new(std::cell::Cell::new(false));
    for (event, has_begun) in [("pointermove", has_begun.clone()), ("keydown", has_begun)] {
        let _lasts_for_ever = window_event_listener_untyped(event, move |_| {
            if !has_begun.replace(true) {
                // A failure is reported when the screen itself is opened.
                spawn_local(async { _ = conversation().await });
            }
        });
    }
}

type Draw<T> = fn(T) -> AnyView;

fn once_fetched<T: Copy + Send + 'static>(
    fetched: ArcRwSignal<Option<Draw<T>>>,
    fetch: impl Future<Output = Option<Draw<T>>> + 'static,
    argument: T,
) -> AnyView {
    if let Some(draw) = fetched.get_untracked() {
        return draw(argument);
    }
    let known = fetched.clone();
    spawn_local(async move {
        match fetch.await {
            Some(draw) => known.maybe_update(|known| known.replace(draw).is_none()),
            None => crate::state::app().complain("This screen cannot be loaded. Reload the page."),
        }
    });
    (move || fetched.get().map(|draw| untrack(|| draw(argument)))).into_any()
}
