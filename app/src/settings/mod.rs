//! Settings: the model, tool use, environments, secrets and kept logins.

mod environment_form;
mod environments;
mod logins;
mod model;
mod secrets;
mod tools;

use leptos::prelude::*;
pub use model::ModelForm;

use crate::ui::Page;

#[component]
pub fn SettingsScreen() -> impl IntoView {
    let section = |title: &'static str, about: &'static str, content: AnyView| {
        view! {
            <section class="setting" aria-label=title>
                <div><h2>{title}</h2><p class="quiet">{about}</p></div>
                <div class="panel">{content}</div>
            </section>
        }
    };
    view! {
        <Page title="Settings">
            {section("Model", "Turns a goal in your own words into steps. Plain steps and saved tests never need one.", view! { <ModelForm /> }.into_any())}
            {section("Tools", "When the assistant stops to ask you.", view! { <tools::ToolUse /> }.into_any())}
            {section("Environments", "Where tests run. A test uses the one whose base URL is on its site, unless a run names another.", view! { <environments::Environments /> }.into_any())}
            {section("Secrets", "Stored encrypted, written as {{secret.NAME}}, and typed only on their own sites.", view! { <secrets::Secrets /> }.into_any())}
            {section("Kept logins", "Sessions that were logged in to by hand, stored encrypted. A step that names the role starts from one.", view! { <logins::KeptLogins /> }.into_any())}
        </Page>
    }
}
