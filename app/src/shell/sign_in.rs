use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos_router::NavigateOptions;
use leptos_router::hooks::{use_location, use_navigate};
use signoff_protocol::api::{
    BeginSingleSignOn, FinishSingleSignOn, GetOverview, GetWaysIn, Session, SignIn, SignInWithPassword,
};

use crate::api::{self, Submission};
use crate::state::app;
use crate::storage::{self, Shelf};
use crate::ui::{Empty, ErrorText, icons};

const KEPT: &str = "signoff.single-sign-on";

/// Where the printed link leads. Its key is after the `#`, which no log or proxy sees.
#[component]
pub fn SigningIn() -> impl IntoView {
    let (navigate, hash, problem) = (use_navigate(), use_location().hash, RwSignal::new(None));
    Effect::new(move || {
        let (key, navigate) = (hash.get().trim_start_matches('#').to_string(), navigate.clone());
        spawn_local(async move {
            // A browser that is signed in stays so, which also keeps its other tabs working.
            let signed_in = match api::call(&GetOverview {}).await {
                Ok(_) => Ok(()),
                Err(_) => api::call(&SignIn { key }).await.map(|(token, _)| storage::set_token(token)),
            };
            match signed_in {
                Ok(()) => {
                    app().is_signed_out.set(false);
                    navigate("/", NavigateOptions { replace: true, ..NavigateOptions::default() });
                }
                Err(refused) => drop(problem.try_set(Some(refused.message))),
            }
        });
    });
    move || problem.get().map(|reason| refusal("That link did not sign you in", reason))
}

pub(super) fn refusal(title: &'static str, reason: String) -> AnyView {
    view! { <main><Empty icon=icons::LuLock title><p>{reason}</p><a href="/" rel="external">"Go to Signoff"</a></Empty></main> }.into_any()
}

/// It loads the page anew, so that nothing of another user or project is left in it.
pub fn go_to(address: &str) {
    if location().set_href(address).is_err() {
        app().complain("The browser did not allow that.");
    }
}

pub(super) fn enter((token, project): Session) {
    storage::set_token(token);
    go_to(&format!("/?project={project}"));
}

/// `purpose` tells a password manager what it is for.
pub fn password_field(label: &'static str, purpose: &'static str, value: RwSignal<String>) -> AnyView {
    view! { <label>{label}<input type="password" autocomplete=purpose bind:value=value /></label> }.into_any()
}

pub(super) fn email_field(value: RwSignal<String>) -> AnyView {
    view! { <label>"Email"<input type="email" required autocomplete="username" bind:value=value /></label> }.into_any()
}

/// It is shown only if the server has a provider.
pub fn single_sign_on_button(label: &'static str, request: BeginSingleSignOn) -> AnyView {
    let (is_offered, request) = (api::follow(&[], || GetWaysIn {}), StoredValue::new(request));
    let begin = move |_| {
        api::send(request.get_value(), |(address, kept)| match Shelf::Tab.set(KEPT, &kept) {
            true => go_to(&address),
            false => app().complain("Single sign-on needs this browser's storage, which is switched off."),
        })
    };
    (move || {
        (is_offered.get() == Some(Ok(true))).then(|| view! { <button type="button" on:click=begin>{label}</button> })
    })
    .into_any()
}

#[component]
pub fn BackFromTheProvider() -> impl IntoView {
    let (kept, submission) = (Shelf::Tab.get(KEPT).unwrap_or_default(), Submission::default());
    Shelf::Tab.remove(KEPT);
    submission.send(FinishSingleSignOn { address: location().href().unwrap_or_default(), kept }, enter);
    move || submission.error.get().map(|reason| refusal("You were not signed in", reason))
}

#[component]
pub fn SignedOut() -> impl IntoView {
    let ([email, password], submission) =
        (std::array::from_fn(|_| RwSignal::new(String::new())), Submission::default());
    let sign_in = move |event: SubmitEvent| {
        event.prevent_default();
        submission.send(
            SignInWithPassword { email: email.get_untracked(), password: password.get_untracked() },
            |(token, _)| {
                storage::set_token(token);
                go_to(&format!(
                    "{}{}",
                    location().pathname().unwrap_or_default(),
                    location().search().unwrap_or_default()
                ));
            },
        );
    };
    view! {
        <main>
            <Empty icon=icons::LuLock title="Sign in to Signoff">
                <form class="entrance" on:submit=sign_in>
                    {email_field(email)}
                    {password_field("Password", "current-password", password)}
                    <ErrorText error=submission.error />
                    <button class="primary" disabled=submission.is_busy>"Sign in"</button>
                    {single_sign_on_button("Use single sign-on", BeginSingleSignOn { invitation: None, connects: false })}
                </form>
                <p>"No account yet? Open your invitation, or the link that "<code>"signoff serve"</code>" printed when it started."</p>
            </Empty>
        </main>
    }
}
