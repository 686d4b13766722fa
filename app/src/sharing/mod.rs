//! Read-only links to a conversation, and the page that they open.

mod dialog;
mod file;
mod page;

pub use dialog::ShareDialog;
use leptos::prelude::*;
pub use page::SharedPage;
use signoff_protocol::api::SharedView;

/// The preview, the shared page and the saved file are all this.
#[component]
fn SharedRows(view: SharedView) -> impl IntoView {
    view! {
        <article class="rows shared">
            <h1>{view.title}</h1>
            {view.rows.into_iter().map(|row| crate::chat::row_view(Signal::stored(Some(row)), None)).collect_view()}
        </article>
    }
    .into_any()
}
