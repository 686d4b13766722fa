use leptos::prelude::*;

use super::Chat;
use crate::grants::{Approved, List};
use crate::ui::{IconButton, Modal, icons};

#[component]
pub fn ApprovedTools(chat: Chat, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    let lists = move || [Some(List::Always), chat.grants()].into_iter().flatten();
    let is_empty = move || lists().all(|list| list.read().is_empty());
    let section = move |list: List| {
        let tools = list.read();
        let item = move |approved: Approved| {
            let (label, lapse) = (format!("Remove {}", approved.title), approved.lapse());
            view! {
                <li>
                    <span>{approved.title}{lapse.map(|reason| view! { <span class="remark">"Lapsed: "{reason}"."</span> })}</span>
                    <IconButton icon=icons::LuTrash2 label on_press=move || list.remove(&approved.tool) />
                </li>
            }
        };
        let heading = if list == List::Always { "In this browser" } else { "In this conversation" };
        (!tools.is_empty()).then(|| view! { <h3>{heading}</h3><ul class="approved" aria-label=heading>{tools.into_iter().map(item).collect_view()}</ul> })
    };
    view! {
        <Modal title="Always-approved tools" on_close>
            {move || match is_empty() {
                true => view! { <p class="quiet">"No tools are auto-approved yet."</p> }.into_any(),
                false => view! {
                    <p class="quiet">"These run without a card. Removing one holds its very next write."</p>
                    {lists().map(section).collect_view()}
                    <footer><button type="button" on:click=move |_| untrack(lists).for_each(|list| list.write(&[]))>"Remove all"</button></footer>
                }
                .into_any(),
            }}
        </Modal>
    }
}
