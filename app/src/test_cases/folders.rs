use leptos::prelude::*;
use serde_json::json;
use signoff_protocol::Topic;
use signoff_protocol::api::ListFolders;

use crate::api;
use crate::ui::{Edit, Icon, IconButton, ToolForm, icons};

/// Only the folders on the way to the chosen one are opened.
#[component]
pub fn FolderTree(chosen: RwSignal<String>) -> impl IntoView {
    let (all, edit) = (api::follow(&[Topic::Project], || ListFolders {}), RwSignal::new(None));
    let items = move || {
        let (folders, open) = (all.get().and_then(Result::ok).unwrap_or_default(), format!("{}/", chosen.get()));
        let is_shown =
            |path: &String| path.rsplit_once('/').is_none_or(|(parent, _)| open.starts_with(&format!("{parent}/")));
        let item = |path: String| {
            let (name, depth) = (path.rsplit('/').next().unwrap_or_default().to_string(), path.matches('/').count());
            let (is_chosen, icon) = (
                path == *chosen.read(),
                if open.starts_with(&format!("{path}/")) { icons::LuFolderOpen } else { icons::LuFolder },
            );
            view! { <button type="button" class="subtle" style:margin-left=format!("{}px", depth * 12) aria-pressed=is_chosen.to_string() on:click=move |_| chosen.set(path.clone())><Icon icon /><span>{name}</span></button> }
        };
        folders.into_iter().filter(is_shown).map(item).collect_view()
    };
    let button = move |icon, label: &'static str, tool: &'static str, asked: &'static str| {
        let open = move || {
            let path = chosen.get_untracked();
            edit.set(Some(Edit::new(
                tool,
                json!({ "path": if tool == "create_folder" && !path.is_empty() { path + "/" } else { path } }),
                asked,
            )));
        };
        view! { <IconButton icon label on_press=open disabled=Signal::derive(move || tool != "create_folder" && chosen.read().is_empty()) /> }
    };
    view! {
        <nav class="folders" aria-label="Folders">
            <div>
                {button(icons::LuFolderPlus, "New folder", "create_folder", "path")}
                {button(icons::LuPencil, "Rename folder", "rename_folder", "name")}
                {button(icons::LuFolderInput, "Move folder", "move_folder", "into")}
                {button(icons::LuCopy, "Duplicate folder", "duplicate_folder", "to")}
                {button(icons::LuTrash2, "Delete folder", "delete_folder", "")}
            </div>
            <button type="button" class="subtle" aria-pressed=move || chosen.read().is_empty().to_string() on:click=move |_| chosen.set(String::new())><Icon icon=icons::LuLayers />"Everything"</button>
            {items}
        </nav>
        <ToolForm edit on_done=move |(tool, _): (String, _)| if !["create_folder", "duplicate_folder"].contains(&&*tool) { chosen.set(String::new()) } />
    }
}
