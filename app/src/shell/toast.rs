use std::time::Duration;

use leptos::prelude::*;

use crate::state::app;
use crate::ui::{IconButton, icons};

/// A confirmation goes by itself; an error stays until it is dismissed.
#[component]
pub fn Toast() -> impl IntoView {
    let toast = app().toast;
    Effect::new(move || {
        if let Some(shown @ (_, false)) = toast.get() {
            set_timeout(
                move || toast.update(|toast| drop(toast.take_if(|current| *current == shown))),
                Duration::from_secs(2),
            );
        }
    });
    move || {
        toast.get().map(|(message, is_error)| view! {
            <div class="toast" class:failed=is_error role=if is_error { "alert" } else { "status" }>
                <span>{message}</span>
                {is_error.then(|| view! { <IconButton icon=icons::LuX label="Dismiss" on_press=move || toast.set(None) /> })}
            </div>
        })
    }
}
