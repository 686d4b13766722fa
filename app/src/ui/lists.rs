//! The pieces of list pages.

use leptos::prelude::*;
use leptos_router::hooks::use_location;
use signoff_protocol::Standing;

use crate::shell::SECTIONS;

/// The pages of the section that is open.
#[component]
pub fn Tabs() -> impl IntoView {
    let path = use_location().pathname.get_untracked();
    let pages = SECTIONS
        .iter()
        .map(|section| section.pages)
        .find(|pages| pages.iter().any(|(_, address)| *address == path))
        .unwrap_or_default();
    let tab = |(label, address): &(&'static str, &'static str)| view! { <a href=*address aria-current=(path == *address).then_some("page")>{*label}</a> };
    view! { <nav class="tabs" aria-label="Pages">{pages.iter().map(tab).collect_view()}</nav> }.into_any()
}

#[component]
pub fn Pager(page: RwSignal<usize>, has_more: bool) -> impl IntoView {
    let now = page.get_untracked();
    (has_more || now > 0).then(|| view! {
        <nav class="pager" aria-label="More">
            <button type="button" disabled=now == 0 on:click=move |_| page.set(now.saturating_sub(1))>"Previous"</button>
            <span class="quiet">"Page "{now + 1}</span>
            <button type="button" disabled=!has_more on:click=move |_| page.set(now + 1)>"Next"</button>
        </nav>
    }).into_any()
}

/// Each option is a value and its label. The empty value is shown as `label`.
pub fn choice(label: &'static str, options: Vec<(String, String)>, chosen: RwSignal<String>) -> AnyView {
    let option = |(value, label): (String, String)| view! { <option selected=value == chosen.get_untracked() value=value.clone()>{label}</option> };
    view! {
        <select aria-label=label on:change:target=move |event| chosen.set(event.target().value())>
            <option value="">{label}</option>
            {options.into_iter().map(option).collect_view()}
        </select>
    }
    .into_any()
}

pub fn panel(title: impl Into<String>, content: impl IntoView + 'static) -> AnyView {
    let title = title.into();
    view! { <section class="panel" aria-label=title.clone()><header><h2>{title.clone()}</h2></header>{content.into_any()}</section> }.into_any()
}

/// Those that have no value are left out.
pub fn facts(all: Vec<(String, String)>) -> AnyView {
    let fact = |(label, value): (String, String)| view! { <dt>{label}</dt><dd class="value">{value}</dd> };
    view! { <dl class="fields">{all.into_iter().filter(|(_, value)| !value.is_empty()).map(fact).collect_view()}</dl> }
        .into_any()
}

/// `rest` is drawn as nothing at all.
pub fn standing_bar(tests: Standing, rest: u64, words: String) -> AnyView {
    let part =
        |(class, count): (&'static str, u64)| view! { <span class=class style:flex-grow=count.to_string()></span> };
    let parts =
        [("passed", tests.passed), ("failed", tests.failed), ("not-run", tests.not_run), ("rest", rest)].map(part);
    view! { <span class="bar" role="img" aria-label=words.clone() title=words.clone()>{parts}</span> }.into_any()
}
