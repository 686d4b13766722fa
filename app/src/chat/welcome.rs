use leptos::prelude::*;
use signoff_protocol::Mode;

use super::Chat;
use crate::state::app;
use crate::ui::{Icon, StepTexts, icons};

#[component]
pub fn Welcome(chat: Chat) -> impl IntoView {
    let app = app();
    let steps = move || {
        let opening = format!("Open {}", app.overview(|overview| overview.demo_url.clone()));
        let rest = [
            "Click \"Add to cart\" in the \"Desk lamp\" card",
            "Click Cart",
            "Type \"SAVE10\" into Coupon and press Enter",
            "Expect the \"Total\" value to contain \"$30.60\"",
        ];
        [opening].into_iter().chain(rest.map(String::from)).collect::<Vec<_>>()
    };
    let run = move |_| {
        chat.set_mode(Mode::Agent);
        chat.send(format!("# A coupon lowers the total\n{}", untrack(steps).join("\n")), None);
    };
    let explore = move |_| {
        chat.set_mode(Mode::Explore);
        chat.send(untrack(|| app.overview(|overview| overview.demo_url.clone())), None);
    };
    let without_model = view! { "Plain steps need no model. To describe a goal in your own words, "<a href="/settings">"set up a model"</a>"." };
    let has_model = untrack(|| app.overview(|overview| !overview.models.is_empty()));
    view! {
        <div class="welcome">
            <h1>"What should we test?"</h1>
            <p>"Give an address and say what to do. A real browser does it while you watch, and nothing is saved until you approve it."</p>
            {move || app.overview(|overview| overview.browser_problem.clone()).map(|problem| view! { <p class="error" role="alert">{problem}</p> })}
            <div class="example">
                <h2>"A first test, on the built-in demo shop"</h2>
                {move || view! { <StepTexts steps=steps() /> }}
                <div class="buttons">
                    <button type="button" class="primary" disabled=chat.sending.is_busy on:click=run><Icon icon=icons::LuPlay />"Try it on the demo shop"</button>
                    <button type="button" disabled=chat.sending.is_busy on:click=explore><Icon icon=icons::LuCompass />"Explore the demo shop"</button>
                </div>
            </div>
            <p class="quiet">{(!has_model).then_some(without_model)}" Type "<kbd>"/"</kbd>" for commands."</p>
        </div>
    }
}
