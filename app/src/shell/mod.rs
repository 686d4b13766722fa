//! The frame around the screens: routes, signing in and the rail.

mod join;
mod later;
mod projects;
mod rail;
mod sign_in;
mod toast;

use later::{Screen, later};
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos_router::components::{Outlet, ParentRoute, Route, Router, Routes};
use leptos_router::path;
pub use rail::{Conversations, SECTIONS};
pub use sign_in::{go_to, password_field, single_sign_on_button};
use signoff_protocol::api::GetOverview;
use signoff_protocol::{Role, Topic};

use crate::state::app;
use crate::ui::{Empty, icons};
use crate::{api, chat, socket, storage};

#[component]
pub fn App() -> impl IntoView {
    let app = app();
    // Another tab has changed a list.
    let _lasts_for_ever = window_event_listener(leptos::ev::storage, move |_| app.grants_changed.notify());
    later::fetch_ahead();
    let not_found = || view! { <main><Empty icon=icons::LuSearch title="There is no such page"><a href="/">"Go to Chat"</a></Empty></main> };
    view! {
        <Router>
            <Routes fallback=not_found>
                <Route path=path!("/sign-in") view=sign_in::SigningIn />
                <Route path=path!("/join") view=|| later(Screen::Join) />
                <Route path=path!("/single-sign-on") view=sign_in::BackFromTheProvider />
                <Route path=path!("/s/:token") view=|| later(Screen::SharedPage) />
                <ParentRoute path=path!("") view=SignedIn>
                    <Route path=path!("") view=chat::NewChatScreen />
                    <Route path=path!("chat/:id") view=|| later::conversation_screen(()) />
                    <Route path=path!("tests") view=|| later(Screen::Tests) />
                    <Route path=path!("tests/:id") view=|| later(Screen::Test) />
                    <Route path=path!("objects") view=|| later(Screen::Objects) />
                    <Route path=path!("records/:kind") view=|| later(Screen::Records) />
                    <Route path=path!("records/:kind/:id") view=|| later(Screen::Record) />
                    <Route path=path!("dashboard") view=|| later(Screen::Dashboard) />
                    <Route path=path!("runs") view=|| later(Screen::Runs) />
                    <Route path=path!("runs/:id") view=|| later(Screen::Run) />
                    <Route path=path!("results/:id") view=|| later(Screen::Result) />
                    <Route path=path!("bugs") view=|| later(Screen::Ledger) />
                    <Route path=path!("bugs/:id") view=|| later(Screen::Bug) />
                    <Route path=path!("audit") view=|| later(Screen::Audit) />
                    <Route path=path!("docs") view=|| later(Screen::Docs) />
                    <Route path=path!("docs/:name") view=|| later(Screen::Page) />
                    <Route path=path!("settings") view=|| later(Screen::Settings) />
                    <Route path=path!("settings/team") view=|| later(Screen::Team) />
                    <Route path=path!("settings/account") view=|| later(Screen::Account) />
                    <Route path=path!("settings/mcp") view=|| later(Screen::Mcp) />
                    <Route path=path!("settings/prompts") view=|| later(Screen::Prompts) />
                    <Route path=path!("settings/signed-in") view=|| later(Screen::SignedIn) />
                </ParentRoute>
            </Routes>
        </Router>
        <toast::Toast />
    }
}

#[component]
fn SignedIn() -> impl IntoView {
    let app = app();
    let overview = api::follow(&[Topic::Settings], || GetOverview {});
    Effect::new(move || match overview.get() {
        // They have left the project, or somebody else has signed in to this browser.
        Some(Ok(now))
            if app
                .overview
                .read_untracked()
                .as_ref()
                .is_some_and(|known| (known.project, &known.user_key) != (now.project, &now.user_key)) =>
        {
            go_to(&format!("/?project={}", now.project));
        }
        Some(Ok(overview)) => {
            if storage::project() != overview.project {
                storage::set_project(overview.project);
            }
            app.overview.set(Some(overview));
        }
        Some(Err(problem)) if problem.is_signed_out => app.is_signed_out.set(true),
        Some(Err(problem)) => app.complain(problem.message),
        None => {}
    });
    Conversations::provide();
    let is_ready = Memo::new(move |_| app.overview.read().is_some());
    spawn_local(socket::stay_connected());
    move || {
        match (app.is_signed_out.get(), is_ready.get()) {
        (true, _) => view! { <sign_in::SignedOut /> }.into_any(),
        (_, false) => ().into_any(),
        _ => view! {
            <div class="shell">
                <rail::Rail />
                <main>
                    {move || app.is_offline.get().then(|| view! { <p class="offline" role="status">"The connection to Signoff was lost. Reconnecting…"</p> })}
                    {move || (!app.is_at_least(Role::Tester)).then(|| view! { <p class="read-only">"You are a viewer here: you can read and ask, and change nothing."</p> })}
                    <Outlet />
                </main>
            </div>
        }
        .into_any(),
    }
    }
}
