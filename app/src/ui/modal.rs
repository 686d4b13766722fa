use leptos::html;
use leptos::prelude::*;

use super::{IconButton, icons};

/// Open for as long as it is rendered. The browser's own dialog keeps the focus inside, and closes on Escape.
#[component]
pub fn Modal(
    #[prop(into)] title: String,
    #[prop(into)] on_close: Callback<()>,
    #[prop(optional)] wide: bool,
    children: Children,
) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    Effect::new(move || {
        if let Some(Err(error)) = dialog.get().map(|dialog| dialog.show_modal()) {
            leptos::logging::error!("a dialog could not be opened: {error:?}");
        }
    });
    let is_edited = StoredValue::new(false);
    let hold_once = move |event: leptos::ev::Event| {
        let has_a_form =
            dialog.get_untracked().is_some_and(|dialog| matches!(dialog.query_selector("form"), Ok(Some(_))));
        if has_a_form && is_edited.get_value() {
            event.prevent_default();
            is_edited.set_value(false);
            crate::state::app().confirm("Press Escape again to close without saving.");
        }
    };
    let close = move || dialog.get_untracked().into_iter().for_each(|dialog| dialog.close());
    view! {
        <dialog node_ref=dialog class:wide=wide aria-label=title.clone() on:input=move |_| is_edited.set_value(true) on:cancel=hold_once on:close=move |_| on_close.run(())>
            <header>
                <h2>{title.clone()}</h2>
                <IconButton icon=icons::LuX label="Close" on_press=close />
            </header>
            {children()}
        </dialog>
    }
    .into_any()
}

/// Asks before something that is hard to take back. The focus starts on Close, where a stray Enter is harmless.
#[component]
pub fn Confirm(
    #[prop(into)] title: String,
    #[prop(into)] text: String,
    action: &'static str,
    #[prop(into)] on_confirm: Callback<()>,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let confirm = move |_| {
        on_confirm.run(());
        on_close.try_run(());
    };
    view! {
        <Modal title on_close>
            <p>{text}</p>
            <footer>
                <button type="button" on:click=move |_| on_close.run(())>"Cancel"</button>
                <button type="button" class="danger" on:click=confirm>{action}</button>
            </footer>
        </Modal>
    }
}
