//! Where an invitation's link leads.

use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use leptos_router::hooks::use_location;
use signoff_protocol::Offered;
use signoff_protocol::api::{AcceptInvitation, BeginSingleSignOn, GetOverview, Join, ReadInvitation};

use super::sign_in::{email_field, enter, go_to, password_field, refusal, single_sign_on_button};
use crate::api::{self, Submission};
use crate::ui::{Empty, ErrorText, icons, text_field};

#[component]
pub fn JoinScreen() -> impl IntoView {
    let hash = use_location().hash;
    let token = Signal::derive(move || hash.get().trim_start_matches('#').to_string());
    let offered = api::follow(&[], move || ReadInvitation { token: token.get() });
    move || {
        Some(match offered.get()? {
            Ok(offered) => view! { <Form offered token /> }.into_any(),
            Err(problem) => refusal("That link does not work", problem.message),
        })
    }
}

#[component]
fn Form(offered: Offered, token: Signal<String>) -> impl IntoView {
    let ([name, email, password], submission) =
        (std::array::from_fn(|_| RwSignal::new(String::new())), Submission::default());
    let join = move |event: SubmitEvent| {
        event.prevent_default();
        submission.send(
            untrack(|| Join { token: token.get(), name: name.get(), email: email.get(), password: password.get() }),
            enter,
        );
    };
    let overview = api::follow(&[], || GetOverview {});
    let accept = move |_| {
        submission
            .send(AcceptInvitation { token: token.get_untracked() }, |project| go_to(&format!("/?project={project}")))
    };
    let as_themselves = move || {
        let name = overview.get()?.ok()?.person.name;
        Some(view! { <button type="button" on:click=accept>{format!("Join as {name}")}</button> })
    };
    let (title, about, is_new) = match offered {
        Offered::Membership { project, role } => {
            ("You are invited", format!("Join {project} with the role {}.", role.word()), true)
        }
        Offered::NewPassword { email } => ("Choose a new password", format!("It is for {email}."), false),
    };
    view! {
        <main>
            <Empty icon=icons::LuUsers title>
                <p>{about}</p>
                <form class="entrance" on:submit=join>
                    {is_new.then(|| view! { {text_field("Name", "", name)}{email_field(email)} })}
                    {password_field("Password", "new-password", password)}
                    <p class="quiet">"At least 10 characters."{is_new.then_some(" If you have an account, give its email and password.")}</p>
                    <ErrorText error=submission.error />
                    <button class="primary" disabled=submission.is_busy>{if is_new { "Join" } else { "Save" }}</button>
                    {is_new.then(|| view! {
                        {single_sign_on_button("Join with single sign-on", BeginSingleSignOn { invitation: Some(token.get_untracked()), connects: false })}
                        {as_themselves}
                    })}
                </form>
            </Empty>
        </main>
    }
}
