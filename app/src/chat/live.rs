use leptos::html;
use leptos::prelude::*;

use super::{Chat, PlayedSteps};
use crate::ui::{Icon, icons};

#[component]
pub fn LiveBrowser(chat: Chat) -> impl IntoView {
    let list = NodeRef::<html::Div>::new();
    Effect::new(move || {
        chat.steps.track();
        request_animation_frame(move || {
            list.try_get_untracked().flatten().into_iter().for_each(|list| list.set_scroll_top(list.scroll_height()))
        });
    });
    let address = Memo::new(move |_| chat.screen.read().1.clone());
    view! {
        <section class="live" aria-label="Live browser">
            <div class="window">
                <div class="address">
                    <Icon icon=icons::LuGlobe />
                    <span>{address}</span>
                    {move || chat.is_working().then(|| view! { <span class="tag">"Live"</span> })}
                </div>
                <img src=move || format!("data:image/jpeg;base64,{}", chat.screen.read().0) alt="The page in the test browser" />
            </div>
            <h2>"Steps"</h2>
            <div class="step-list" node_ref=list tabindex="0">{move || view! { <PlayedSteps steps=chat.steps.get() with_pictures=false /> }}</div>
        </section>
    }
}
