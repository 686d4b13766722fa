use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use signoff_protocol::api::{BeginSingleSignOn, SaveAccount, SignOut};

use super::{section, settings_page};
use crate::api::{self, Submission};
use crate::shell::{go_to, password_field, single_sign_on_button};
use crate::state::app;
use crate::ui::{Confirm, ErrorText, text_field};

#[component]
pub fn AccountScreen() -> impl IntoView {
    settings_page(vec![
        section(
            "You",
            "Your name stands beside what you change. A new password signs your other browsers out.",
            view! { <Profile /> }.into_any(),
        ),
        section("Sessions", "Tokens are not ended by this. Revoke those under MCP.", view! { <Sessions /> }.into_any()),
    ])
}

#[component]
fn Profile() -> impl IntoView {
    let (person, submission) =
        (Memo::new(|_| app().overview(|overview| overview.person.clone())), Submission::default());
    let known = person.get_untracked();
    let [name, email, password, current] = [known.name, known.email, String::new(), String::new()].map(RwSignal::new);
    let save = move |event: SubmitEvent| {
        event.prevent_default();
        let request = untrack(|| SaveAccount {
            name: name.get(),
            email: email.get(),
            password: password.get(),
            current_password: current.get(),
        });
        submission.send(request, move |()| {
            [password, current].iter().for_each(|field| field.set(String::new()));
            app().confirm("Saved");
        });
    };
    let provider = move || match person.read().has_single_sign_on {
        true => view! { <span class="quiet">"Single sign-on is connected."</span> }.into_any(),
        false => {
            single_sign_on_button("Connect single sign-on", BeginSingleSignOn { invitation: None, connects: true })
        }
    };
    view! {
        <form on:submit=save>
            <div class="pair">
                {text_field("Name", "", name)}
                {text_field("Email", "ada@example.com", email)}
                {password_field("New password", "new-password", password)}
                {move || person.read().has_a_password.then(|| password_field("Current password", "current-password", current))}
            </div>
            <ErrorText error=submission.error />
            <div class="buttons"><button disabled=submission.is_busy>"Save"</button>{provider}</div>
        </form>
    }
}

#[component]
fn Sessions() -> impl IntoView {
    let chosen = RwSignal::new(None);
    let confirmation = move |everywhere: bool| {
        let has_a_way_back =
            app().overview(|overview| overview.person.has_a_password || overview.person.has_single_sign_on);
        let text = if has_a_way_back {
            "Your conversations and your work stay."
        } else {
            "You have no password, so only the link that signoff serve prints lets you in again."
        };
        view! {
            <Confirm title=if everywhere { "Sign out everywhere?" } else { "Sign out?" } text action="Sign out"
                on_confirm=move || api::send(SignOut { everywhere }, |()| go_to("/")) on_close=move || chosen.set(None) />
        }
    };
    view! {
        <div class="stack"><div class="buttons">
            <button type="button" on:click=move |_| chosen.set(Some(false))>"Sign out"</button>
            <button type="button" on:click=move |_| chosen.set(Some(true))>"Sign out everywhere"</button>
        </div></div>
        {move || chosen.get().map(confirmation)}
    }
}
