use leptos::prelude::*;
use signoff_protocol::api::Verify;
use signoff_protocol::{Finding, Proof};

use super::decisions::Action;
use crate::api::Submission;
use crate::chat::Chat;
use crate::ui::{ErrorText, Icon, icons};

/// Whether the test on a card passes, and can fail.
#[component]
pub fn ProofLine(action: Action, chat: Chat) -> impl IntoView {
    let (call, submission) = (action.call.read_value().id, Submission::default());
    let steps = move || action.input("steps").trim().lines().map(String::from).collect::<Vec<_>>();
    // What was shown of other steps says nothing of these.
    let proof = Memo::new(move |_| chat.proofs.read().get(&call).filter(|proof| proof.steps == steps()).cloned());
    let verify = move |_| {
        chat.id
            .into_iter()
            .for_each(|conversation| submission.send(Verify { conversation, call, steps: untrack(steps) }, drop))
    };
    let finding = move || {
        let Some(Proof { finding, headline, detail, .. }) = proof.get() else {
            return view! { <p class="quiet">"Verify replays it, then again without its key action. That repeats what it does on the site."</p> }.into_any();
        };
        let (class, icon) = match finding {
            Finding::UnderWay => ("running", icons::LuLoaderCircle),
            Finding::Proven => ("passed", icons::LuBadgeCheck),
            Finding::FailsOnReplay | Finding::ChecksNothing => ("failed", icons::LuCircleAlert),
            Finding::Inconclusive => ("unsure", icons::LuInfo),
        };
        view! { <p class=class><Icon icon /><span><strong>{headline}</strong><span class="below quiet">{detail}</span></span></p> }.into_any()
    };
    view! {
        <div class="proof">
            <div role="status">{finding}</div>
            <button type="button" disabled=submission.is_busy on:click=verify>"Verify"</button>
        </div>
        <ErrorText error=submission.error />
    }
}
