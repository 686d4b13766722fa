use leptos::prelude::*;
use signoff_protocol::api::Undo;
use signoff_protocol::{Call, CallStatus, Decision, EXPLORE_TOOL, Seq};

use super::details::Fields;
use crate::api::Submission;
use crate::chat::{Chat, Links, Output, PlayedSteps};
use crate::explore::ExplorationView;
use crate::ui::{ErrorText, Icon, icons};

fn word_for(call: &Call) -> &'static str {
    match (call.decision, call.status()) {
        (Some(decision), _) => decision.word(),
        (None, Some(status)) => status.label(),
        (None, None) => "waiting",
    }
}

/// A card that has been decided: a line for each tool and decision, which opens to what was shown.
#[component]
pub fn CardRecord(calls: Vec<Call>, chat: Option<Chat>) -> impl IntoView {
    let submission = Submission::default();
    let undo_button = move |label: &'static str, calls: Vec<Seq>| {
        let conversation = chat.and_then(|chat| chat.id).filter(|_| !calls.is_empty())?;
        let undo = move |_| submission.send(Undo { conversation, calls: calls.clone() }, drop);
        Some(
            view! { <button type="button" class="subtle" disabled=submission.is_busy on:click=undo><Icon icon=icons::LuUndo2 />{label}</button> },
        )
    };
    let undoable: Vec<Seq> = calls.iter().filter(|call| call.can_undo()).map(|call| call.id).collect();
    let mut groups: Vec<Vec<Call>> = Vec::new();
    for call in calls {
        match groups
            .iter_mut()
            .find(|group| (&group[0].request.tool, word_for(&group[0])) == (&call.request.tool, word_for(&call)))
        {
            Some(group) => group.push(call),
            None => groups.push(vec![call]),
        }
    }
    let outcome = move |call: &Call| {
        let is_wrong = matches!(call.status(), Some(CallStatus::Failed | CallStatus::Unknown));
        let (summary, links) = call.outcome.clone().map(|outcome| (outcome.summary, outcome.links)).unwrap_or_default();
        let steps = (!call.steps.is_empty())
            .then(|| view! { <PlayedSteps steps=call.steps.clone() with_pictures=chat.is_none() /> });
        view! {
            <div class="outcome" class:failed=is_wrong>
                <span class:undone=call.undone>{summary}{call.note.as_ref().map(|note| format!(" Note: {note}"))}</span>
                {if call.undone { view! { <span class="tag">"Undone"</span> }.into_any() } else { view! { <Links links /> }.into_any() }}
                {undo_button("Undo", call.can_undo().then_some(call.id).into_iter().collect())}
            </div>
            {steps}
            {call.outcome.clone().map(|outcome| view! { <Output outcome /> })}
            {chat.filter(|_| call.request.tool == EXPLORE_TOOL && call.started).map(|chat| view! { <ExplorationView chat call=call.clone() /> })}
        }
    };
    let group = move |group: Vec<Call>| {
        let times = if group.len() > 1 { format!(" ×{}", group.len()) } else { String::new() };
        let icon = match group[0].decision {
            Some(Decision::Denied) => icons::LuShieldX,
            Some(_) => icons::LuShieldCheck,
            None => icons::LuShield,
        };
        view! {
            <details>
                <summary><Icon icon /><code>{format!("{} - {}{times}", group[0].request.tool, word_for(&group[0]))}</code></summary>
                {group.iter().map(as_it_was_shown).collect_view()}
            </details>
            {group.iter().map(outcome).collect_view()}
        }
    };
    view! {
        <div class="record">
            {groups.into_iter().map(group).collect_view()}
            {undo_button("Undo all", if undoable.len() > 1 { undoable } else { Vec::new() })}
            <ErrorText error=submission.error />
        </div>
    }
}

fn as_it_was_shown(call: &Call) -> AnyView {
    let edited = if call.edits.is_empty() { "" } else { ", after editing it" };
    let decision = call.decision.map(|decision| format!("{}: {}{edited}.", call.decided_by, decision.how()));
    view! {
        <div class="shown">
            <p><strong>{call.request.title.clone()}</strong>" "{call.preview.as_ref().map(|preview| preview.summary.clone())}</p>
            <Fields call=call.clone() edits=Default::default() />
            <p class="quiet">{decision}</p>
        </div>
    }
    .into_any()
}
