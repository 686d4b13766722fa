use leptos::prelude::*;
use signoff_protocol::api::GetTest;
use signoff_protocol::{Call, CallStatus, Id, Record, Seq, Topic, Transcript};

use super::Chat;
use crate::api;
use crate::ui::{CodeBlock, IconButton, StepTexts, icons};

/// The test that the latest turn has written last, with the call that did.
pub fn written_last(transcript: &Transcript) -> Option<(Seq, Id)> {
    let has_written =
        |call: &&Call| call.request.effect.writes() && call.status() == Some(CallStatus::Done) && !call.undone;
    let test_of = |call: &Call| {
        call.outcome
            .as_ref()?
            .links
            .iter()
            .find_map(|link| if let Record::TestCase(id) = link.record { Some((call.id, id)) } else { None })
    };
    transcript.calls_among(&transcript.turn.as_ref()?.calls).filter(has_written).filter_map(test_of).last()
}

#[component]
pub fn OpenedTest(chat: Chat, id: Id) -> impl IntoView {
    let page = api::follow(&[Topic::Project], move || GetTest { id });
    move || {
        let case = page.get()?.ok()?.case;
        Some(view! {
            <section class="opened-test panel" aria-label="Saved test">
                <header>
                    <h2><a href=Record::TestCase(id).path()>{case.content.title.clone()}</a></h2>
                    <span class="quiet">{case.suite_names().join(", ")}</span>
                    <IconButton icon=icons::LuX label="Close the test" on_press=move || chat.closed_test.set(chat.written_test.get_untracked()) />
                </header>
                {(!case.content.gherkin.is_empty()).then(|| view! { <CodeBlock code=case.content.gherkin language="code".into() read_only=true /> })}
                <StepTexts steps=case.content.steps />
            </section>
        })
    }
}
