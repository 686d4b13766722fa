use leptos::html;
use leptos::prelude::*;
use web_sys::{File, FileList};

pub fn text_field(label: &'static str, example: &'static str, value: RwSignal<String>) -> AnyView {
    view! { <label>{label}<input autocomplete="off" placeholder=example bind:value=value /></label> }.into_any()
}

pub fn files_in(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect()
}

#[component]
pub fn FileButton(label: &'static str, on_files: impl Fn(Vec<File>) + 'static) -> impl IntoView {
    let input = NodeRef::<html::Input>::new();
    let take = move |_| {
        if let Some(input) = input.get_untracked() {
            on_files(files_in(input.files()));
            // So that choosing the same file again is a change too.
            input.set_value("");
        }
    };
    view! {
        <button type="button" on:click=move |_| input.get_untracked().iter().for_each(|input| input.click())>{label}</button>
        <input type="file" multiple hidden node_ref=input on:change=take />
    }
}
