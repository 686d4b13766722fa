//! The pages of Settings.

mod account;
mod environment_form;
mod environments;
mod logins;
mod members;
mod model;
mod prompts;
mod rules;
mod secrets;
mod server_form;
mod servers;
mod tokens;
mod tools;
mod tracker;

pub use account::AccountScreen;
use leptos::prelude::*;
pub use model::ModelForm;
pub use prompts::PromptsScreen;
pub use server_form::SignedInScreen;

use crate::ui::Page;

fn section(title: &'static str, about: &'static str, content: AnyView) -> AnyView {
    view! {
        <section class="setting" aria-label=title>
            <div><h2>{title}</h2><p class="quiet">{about}</p></div>
            <div class="panel">{content}</div>
        </section>
    }
    .into_any()
}

fn settings_page(sections: Vec<AnyView>) -> impl IntoView {
    view! { <Page title="Settings" with_tabs=true>{sections}</Page> }
}

#[component]
pub fn SettingsScreen() -> impl IntoView {
    settings_page(vec![
        section(
            "Model",
            "Turns a goal in your own words into steps. Plain steps and saved tests never need one.",
            view! { <ModelForm /> }.into_any(),
        ),
        section("Tools", "When the assistant stops to ask you.", view! { <tools::ToolUse /> }.into_any()),
        section(
            "Environments",
            "Where tests run. A test uses the one whose base URL is on its site, unless a run names another.",
            view! { <environments::Environments /> }.into_any(),
        ),
        section(
            "Secrets",
            "Stored encrypted, written as {{secret.NAME}}, and typed only on their own sites.",
            view! { <secrets::Secrets /> }.into_any(),
        ),
        section(
            "Tracker",
            "Where requirements come from and defects go. The connection is your own, and its token is stored encrypted.",
            view! { <tracker::TrackerForm /> }.into_any(),
        ),
        section(
            "Kept logins",
            "Sessions that were logged in to by hand, stored encrypted. A step that names the role starts from one.",
            view! { <logins::KeptLogins /> }.into_any(),
        ),
    ])
}

#[component]
pub fn McpScreen() -> impl IntoView {
    settings_page(vec![
        section(
            "Servers and tools",
            "What the assistant can use. Reads and the test browser need no approval. Every other tool waits for it.",
            view! { <servers::Servers /> }.into_any(),
        ),
        section(
            "Signoff as a server",
            "Lets a coding agent write and run tests. Its writes wait for your approval too. A token also lets CI report its runs.",
            view! { <tokens::Tokens /> }.into_any(),
        ),
    ])
}

#[component]
pub fn TeamScreen() -> impl IntoView {
    let team = crate::api::follow(&[signoff_protocol::Topic::Settings], || signoff_protocol::api::GetTeam {});
    let team = Memo::new(move |_| team.get().and_then(Result::ok));
    settings_page(vec![
        section(
            "Members",
            "A viewer reads and asks. A tester also writes and runs tests. An admin also decides what is on this page, and the project's model.",
            view! { <members::Members team /> }.into_any(),
        ),
        section(
            "Rules",
            "For everyone in this project, whatever they have approved.",
            view! { <rules::RulesForm team /> }.into_any(),
        ),
    ])
}
