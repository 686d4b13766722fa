use leptos::html;
use leptos::prelude::*;
use signoff_protocol::api::{GetShare, RevokeShare, SaveShare, Share, ShareDraft};
use signoff_protocol::{Id, Timestamp};

use super::SharedRows;
use crate::api::{self, Submission};
use crate::ui::{ErrorText, Icon, Modal, copy, date_time, icons, loaded};

const HOUR_MS: i64 = 60 * 60 * 1000;
const LIFETIMES: [(&str, i64); 4] = [
    ("In 1 hour", HOUR_MS),
    ("In 1 day", 24 * HOUR_MS),
    ("In 7 days", 7 * 24 * HOUR_MS),
    ("In 30 days", 30 * 24 * HOUR_MS),
];

#[component]
pub fn ShareDialog(conversation: Id, #[prop(into)] on_close: Callback<()>) -> impl IntoView {
    // Fetched once: the link is for what this preview shows, not for what is said while it is open.
    let draft = api::follow(&[], move || GetShare { conversation });
    view! { <Modal title="Share this conversation" on_close wide=true>{loaded(draft, move |draft| view! { <Sharing conversation draft /> }.into_any())}</Modal> }
}

#[component]
fn Sharing(conversation: Id, draft: ShareDraft) -> impl IntoView {
    let ShareDraft { view, up_to, existing, loopback_only } = draft;
    let expires_at = RwSignal::new(existing.as_ref().and_then(|share| share.expires_at));
    let signed_in_only = RwSignal::new(existing.as_ref().is_some_and(|share| share.signed_in_only));
    let (share, submission, preview) = (RwSignal::new(existing), Submission::default(), NodeRef::<html::Div>::new());
    let save = move |up_to| {
        let request = SaveShare {
            conversation,
            up_to,
            expires_at: expires_at.get_untracked(),
            signed_in_only: signed_in_only.get_untracked(),
        };
        submission.send(request, move |saved| share.set(Some(saved)));
    };
    // A link that exists takes a new limit at once, and still shows what it showed.
    let apply_limits = move || share.get_untracked().into_iter().for_each(|share| save(share.up_to));
    let choose_expiry = move |choice: String| {
        let now = js_sys::Date::now() as Timestamp;
        expires_at.set(
            LIFETIMES
                .iter()
                .find(|(label, _)| *label == choice)
                .map(|(_, lifetime)| now + lifetime)
                .or(choice.parse().ok()),
        );
        apply_limits();
    };
    let title = view.title.clone();
    let save_file = move |_| {
        preview.get_untracked().into_iter().for_each(|preview| super::file::save(title.clone(), preview.into()))
    };
    let link = move |Share { url, up_to: shared_up_to, .. }: Share| {
        view! {
            <div class="buttons link">
                <input readonly aria-label="Link" value=url.clone() />
                <button type="button" class="primary" on:click=move |_| copy(&url)><Icon icon=icons::LuCopy />"Copy link"</button>
            </div>
            {(shared_up_to < up_to).then(|| view! {
                <p class="buttons"><span class="quiet">"The link shows less than the preview above."</span><button type="button" on:click=move |_| save(up_to)>"Update link"</button></p>
            })}
        }
    };
    view! {
        <p class="quiet">"Whoever has the link can read exactly this, screenshots included. Secrets and later messages are never in it."</p>
        <div class="share-preview" node_ref=preview tabindex="0" role="region" aria-label="Preview"><SharedRows view /></div>
        {loopback_only.then(|| view! {
            <p class="warning">"This server can be reached only from this machine, so a link will not work for anyone else. Send the HTML file instead, or start Signoff with --host and --public-url."</p>
        })}
        <fieldset class="buttons" disabled=submission.is_busy>
            <label class="inline">
                "Expires"
                <select on:change:target=move |event| choose_expiry(event.target().value())>
                    {expires_at.get_untracked().map(|at| view! { <option value=at.to_string()>{date_time(at)}</option> })}
                    <option>"Never"</option>
                    {LIFETIMES.map(|(label, _)| view! { <option>{label}</option> })}
                </select>
            </label>
            <label class="inline">
                <input type="checkbox" prop:checked=signed_in_only on:change:target=move |event| { signed_in_only.set(event.target().checked()); apply_limits(); } />
                "Signed-in users only"
            </label>
        </fieldset>
        {move || share.get().map(link)}
        <ErrorText error=submission.error />
        <footer>
            <button type="button" on:click=save_file><Icon icon=icons::LuDownload />"Download as HTML"</button>
            {move || match share.read().is_some() {
                true => view! { <button type="button" on:click=move |_| submission.send(RevokeShare { conversation }, move |()| share.set(None))>"Revoke link"</button> }.into_any(),
                false => view! { <button type="button" class="primary" on:click=move |_| save(up_to)>"Create link"</button> }.into_any(),
            }}
        </footer>
    }
}
