use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos_router::NavigateOptions;
use leptos_router::hooks::{use_location, use_navigate};
use signoff_protocol::api::{GetOverview, SignIn};

use crate::state::app;
use crate::ui::{Empty, icons};
use crate::{api, storage};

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
                Err(_) => api::call(&SignIn { key }).await.map(storage::set_token),
            };
            match signed_in {
                Ok(()) => {
                    app().is_signed_out.set(false);
                    navigate("/", NavigateOptions { replace: true, ..NavigateOptions::default() });
                }
                Err(refusal) => drop(problem.try_set(Some(refusal.message))),
            }
        });
    });
    move || {
        problem.get().map(|reason: String| view! { <main><Empty icon=icons::LuLock title="That link did not sign you in"><p>{reason}</p></Empty></main> })
    }
}

#[component]
pub fn SignedOut() -> impl IntoView {
    view! {
        <main>
            <Empty icon=icons::LuLock title="Sign in to Signoff">
                <p>"Open the link that "<code>"signoff serve"</code>" printed when it started. It signs this browser in for good."</p>
            </Empty>
        </main>
    }
}
