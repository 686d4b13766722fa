use leptos::html;
use leptos::prelude::*;

use signoff_protocol::Mode;

use super::hands::{Highlights, Surface};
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
    let take_over = move |_| {
        chat.set_mode(Mode::Agent);
        chat.send("/record_steps".into(), None);
    };
    view! {
        <section class="live" aria-label="Live browser">
            <div class="window">
                <div class="address">
                    <Icon icon=icons::LuGlobe />
                    <span>{address}</span>
                    {move || chat.is_working().then(|| view! { <span class="tag">"Live"</span> })}
                    {move || (!chat.status.read().is_in_a_turn).then(|| view! { <button type="button" on:click=take_over><Icon icon=icons::LuHand />"Take over"</button> })}
                </div>
                <div class="picture">
                    <img src=move || format!("data:image/jpeg;base64,{}", chat.screen.read().0) alt="The page in the test browser" />
                    <Highlights chat />
                    <Show when=move || chat.is_in_hand.get()><Surface chat /></Show>
                </div>
            </div>
            <h2>"Steps"</h2>
            <div class="step-list" node_ref=list tabindex="0">{move || view! { <PlayedSteps steps=chat.steps.get() with_pictures=false /> }}</div>
        </section>
    }
}
