pub use icondata_lu as icons;
use leptos::prelude::*;

#[component]
pub fn Icon(icon: icondata_core::Icon) -> impl IntoView {
    // The shapes are constants of the icon set. No other text is ever set as HTML.
    view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true" inner_html=icon.data></svg> }.into_any()
}

#[component]
pub fn IconButton(
    icon: icondata_core::Icon,
    #[prop(into)] label: String,
    #[prop(into)] on_press: Callback<()>,
    #[prop(into, default = false.into())] disabled: Signal<bool>,
) -> impl IntoView {
    view! {
        <button type="button" class="icon-button" aria-label=label.clone() title=label disabled=disabled on:click=move |_| on_press.run(())>
            <Icon icon />
        </button>
    }
    .into_any()
}
