use leptos::prelude::*;
use serde_json::json;
use signoff_protocol::api::{Act, DismissDraft};
use signoff_protocol::{DraftTest, Mode, Seq};

use super::{Section, part};
use crate::api::{self, Submission};
use crate::chat::{Chat, use_prompt};
use crate::state::app;
use crate::ui::{ErrorText, StepTexts};

/// The tests that were not walked: edge cases, and what only a person may allow.
#[component]
pub fn Drafts(chat: Chat, call: Seq, suite: String) -> impl IntoView {
    let (drafts, suite) = (part(chat, call, |found| found.drafts.clone()), StoredValue::new(suite));
    let section = move |title, needs_consent: bool| {
        let own = Memo::new(move |_| {
            Vec::from_iter(drafts.get().into_iter().filter(|draft| draft.needs_consent == needs_consent))
        });
        view! {
            <Section title count=Signal::derive(move || own.read().len())>
                <ul><For each=move || own.get() key=|draft| draft.title.clone() children=move |draft| view! { <Draft chat call draft suite /> } /></ul>
            </Section>
        }
    };
    view! { {section("Recommended tests", false)}{section("Needs your consent", true)} }
}

#[component]
fn Draft(chat: Chat, call: Seq, draft: DraftTest, suite: StoredValue<String>) -> impl IntoView {
    let (DraftTest { title, reason, steps, needs_consent, .. }, draft) = (draft.clone(), StoredValue::new(draft));
    let (submission, prompt) =
        (Submission::default(), use_prompt(if needs_consent { Mode::Plan } else { Mode::Agent }));
    let dismiss = move || {
        chat.id.into_iter().for_each(|conversation| {
            api::send(DismissDraft { conversation, call, title: draft.get_value().title }, drop)
        })
    };
    let accept = move |_| {
        let DraftTest { title, steps, base_url, .. } = draft.get_value();
        let input = json!({ "title": title, "steps": steps, "base_url": base_url, "suite": suite.get_value(), "areas": ["Explore"] });
        submission.send(Act { tool: "create_test_case".into(), input }, move |outcome| {
            app().confirm(outcome.summary);
            dismiss();
        });
    };
    let run = move |_| {
        let DraftTest { title, steps, base_url, .. } = draft.get_value();
        prompt.run(format!("# {title}\nOpen {base_url}\n{}", steps.join("\n")));
    };
    view! {
        <li class="draft" aria-label=title.clone()>
            <details><summary>{title.clone()}<span class="below quiet">{reason}"."</span></summary><StepTexts steps /></details>
            <div class="buttons">
                <button type="button" class="subtle" disabled=submission.is_busy on:click=accept>"Accept"</button>
                <button type="button" class="subtle" on:click=run>"Run"</button>
                <button type="button" class="subtle" on:click=move |_| dismiss()>"Dismiss"</button>
            </div>
            <ErrorText error=submission.error />
        </li>
    }
}
