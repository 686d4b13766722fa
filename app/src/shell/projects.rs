use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use signoff_protocol::Id;
use signoff_protocol::api::SaveProject;

use crate::api::Submission;
use crate::state::app;
use crate::ui::{ErrorText, Icon, Modal, icons, text_field};

/// The page is loaded anew, so that nothing of one project is left showing in another.
fn open(project: Id) {
    super::go_to(&format!("/?project={project}"));
}

#[component]
pub fn ProjectSwitcher() -> impl IntoView {
    let (all, is_open) =
        (Memo::new(|_| app().overview(|overview| (overview.project, overview.projects.clone()))), RwSignal::new(false));
    let current = move || {
        all.with(|(current, projects)| {
            projects.iter().find(|(id, _)| id == current).map(|(_, name)| name.clone()).unwrap_or_default()
        })
    };
    let dialog = move || {
        let ((own, projects), name, submission) = (all.get(), RwSignal::new(String::new()), Submission::default());
        let item = move |(id, name): (Id, String)| view! { <li><button type="button" on:click=move |_| open(id)>{name}<span class="quiet">{(id == own).then_some("Open now")}</span></button></li> };
        let create = move |event: SubmitEvent| {
            event.prevent_default();
            submission.send(SaveProject { id: None, name: name.get_untracked() }, open);
        };
        let rename = move |_| {
            submission.send(SaveProject { id: Some(own), name: name.get_untracked() }, move |_| is_open.set(false))
        };
        view! {
            <Modal title="Projects" on_close=move || is_open.set(false)>
                <ul class="picks">{projects.into_iter().map(item).collect_view()}</ul>
                <form on:submit=create hidden=!app().is_at_least(signoff_protocol::Role::Admin)>
                    {text_field("Name", "", name)}
                    <ErrorText error=submission.error />
                    <footer><button type="button" on:click=rename>"Rename this project"</button><button class="primary">"New project"</button></footer>
                </form>
            </Modal>
        }
    };
    view! {
        <button type="button" class="project" title="Switch project" on:click=move |_| is_open.set(true)><span>{current}</span><Icon icon=icons::LuChevronsUpDown /></button>
        {move || is_open.get().then(dialog)}
    }
}
