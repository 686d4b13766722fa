use leptos::prelude::*;
use leptos_router::hooks::use_params_map;
use signoff_protocol::Id;

use super::Icon;
use crate::api::Loading;

/// A screen with a heading, and controls beside that.
#[component]
pub fn Page(
    #[prop(into)] title: String,
    #[prop(optional, into)] controls: ViewFn,
    #[prop(optional)] back: Option<(String, String)>,
    #[prop(optional)] with_tabs: bool,
    children: Children,
) -> impl IntoView {
    view! {
        <div class="page">
            {with_tabs.then(|| view! { <super::Tabs /> })}
            {back.map(|(label, path)| view! { <a class="back" href=path><Icon icon=super::icons::LuChevronLeft />{label}</a> })}
            <header>
                <h1>{title}</h1>
                <div class="controls">{controls.run()}</div>
            </header>
            {children()}
        </div>
    }
    .into_any()
}

/// Says what to do next, where there is nothing to show.
#[component]
pub fn Empty(icon: icondata_core::Icon, title: &'static str, children: Children) -> impl IntoView {
    view! { <div class="empty"><Icon icon /><h2>{title}</h2>{children()}</div> }.into_any()
}

#[component]
pub fn ErrorText(#[prop(into)] error: Signal<Option<String>>) -> impl IntoView {
    move || error.get().map(|error| view! { <p class="error" role="alert">{error}</p> })
}

pub fn loaded<T: Clone + Send + Sync + 'static>(
    answer: Loading<T>,
    show: impl Fn(T) -> AnyView + Send + 'static,
) -> impl IntoView {
    move || match answer.get() {
        None => view! { <p class="loading">"Loading…"</p> }.into_any(),
        Some(Err(problem)) => view! { <p class="error alone" role="alert">{problem.message}</p> }.into_any(),
        Some(Ok(value)) => show(value),
    }
}

/// The record that the address names. No record has the id 0.
pub fn route_id() -> Memo<Id> {
    let parameters = use_params_map();
    Memo::new(move |_| parameters.read().get_str("id").and_then(|id| id.parse().ok()).unwrap_or(0))
}
