//! Settings, on three pages.

mod environment_form;
mod environments;
mod logins;
mod model;
mod prompts;
mod secrets;
mod server_form;
mod servers;
mod tokens;
mod tools;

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
    let path = leptos_router::hooks::use_location().pathname;
    let tab = |(label, address): (&'static str, &'static str)| view! { <a href=address aria-current=move || (path.get() == address).then_some("page")>{label}</a> };
    let tabs = [("General", "/settings"), ("MCP", "/settings/mcp"), ("Prompt Library", "/settings/prompts")].map(tab);
    view! { <Page title="Settings"><nav class="tabs" aria-label="Pages">{tabs}</nav>{sections}</Page> }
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
            "What the assistant can use. A tool that is not a read waits for your approval.",
            view! { <servers::Servers /> }.into_any(),
        ),
        section(
            "Signoff as a server",
            "Lets a coding agent write and run tests. Its writes wait for your approval too.",
            view! { <tokens::Tokens /> }.into_any(),
        ),
    ])
}
