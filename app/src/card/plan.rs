use leptos::prelude::*;
use signoff_protocol::{Call, Decision, PLAN_TOOL, Transcript, input_as_text};
use signoff_steps::{Document, Step, risk_of};

use super::decisions::Action;
use super::details::diff;
use crate::chat::Chat;
use crate::ui::{Icon, IconButton, highlighted, icons};

/// Each has a key that stays with it, so that a button keeps the focus when its step moves.
type KeyedSteps = Vec<(usize, String)>;

/// A plan's steps, one to an item, as they will be played.
pub fn planned_steps(call: &Call) -> Vec<String> {
    Document::parse(&input_as_text(&call.request.input["steps"])).steps().map(|(_, step)| step.to_string()).collect()
}

/// The plan that this one is a new version of: one that was turned down, or that this turn has tried already.
fn earlier_version(transcript: &Transcript, call: &Call) -> Option<Vec<String>> {
    let earlier = transcript
        .calls()
        .rfind(|other| other.id < call.id && other.request.tool == PLAN_TOOL && other.decision.is_some())?;
    let prompts_since = transcript.prompts().filter(|(seq, _)| *seq > earlier.id).count();
    (prompts_since <= usize::from(earlier.decision == Some(Decision::Denied))).then(|| planned_steps(earlier))
}

/// What a step is for, and a warning if it is risky or is no step.
fn remarks_on(text: &str) -> (&'static str, Option<String>) {
    let document = Document::parse(text);
    if let Some((_, error)) = document.unread().next() {
        return ("", Some(error.to_string()));
    }
    let purpose = document.steps().next().map_or("", |(_, step)| match step {
        Step::Open(_) | Step::GoBack | Step::Reload => "Go",
        Step::Type { .. }
        | Step::Append { .. }
        | Step::Select { .. }
        | Step::Check(_)
        | Step::Uncheck(_)
        | Step::Clear(_)
        | Step::Upload { .. } => "Input",
        _ if step.is_check() => "Check",
        _ => "Do",
    });
    (purpose, document.steps().find_map(|(_, step)| risk_of(step)).map(|risk| format!("Risky: {risk}")))
}

/// The face of a Strategic Plan card. Its steps can be edited, moved and removed.
#[component]
pub fn PlanSteps(action: Action, chat: Chat) -> impl IntoView {
    let call = action.call.get_value();
    let earlier = chat.read(|transcript| earlier_version(transcript, &call));
    let edited =
        action.edits.read_untracked().get("steps").map(|text| text.lines().map(String::from).collect::<Vec<_>>());
    let steps = RwSignal::new(Vec::from_iter(edited.unwrap_or_else(|| planned_steps(&call)).into_iter().enumerate()));
    let editing = RwSignal::new(None::<usize>);
    let whole = move || {
        steps.read().iter().map(|(_, text)| text.trim()).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
    };
    let change = move |change: &dyn Fn(&mut KeyedSteps)| {
        steps.update(|steps| change(steps));
        action.edit("steps", untrack(whole));
    };
    let row = move |(key, _): (usize, String)| {
        let place = move || steps.read().iter().position(|(own, _)| *own == key).unwrap_or(0);
        let text = Memo::new(move |_| {
            steps.read().iter().find(|(own, _)| *own == key).map(|(_, text)| text.clone()).unwrap_or_default()
        });
        let remarks = Memo::new(move |_| remarks_on(&text.read()));
        let shift = move |by: isize| {
            let from = untrack(place);
            change(&|steps| {
                from.checked_add_signed(by).filter(|to| *to < steps.len()).map_or((), |to| steps.swap(from, to))
            })
        };
        let write = move |new: String| {
            change(&|steps| steps.iter_mut().filter(|(own, _)| *own == key).for_each(|(_, text)| text.clone_from(&new)))
        };
        let field = NodeRef::<leptos::html::Input>::new();
        Effect::new(move || field.get().and_then(|field| field.focus().ok()).unwrap_or_default());
        let is_open = Memo::new(move |_| editing.get() == Some(key));
        let content = move || {
            match is_open.get() {
            true => view! {
                <input aria-label="Step" node_ref=field prop:value=text.get_untracked() on:input:target=move |event| write(event.target().value())
                    on:keydown=move |event| if matches!(event.key().as_str(), "Enter" | "Escape") && !event.is_composing() { editing.set(None) } />
            }
            .into_any(),
            false => view! { <span class="text">{move || highlighted(&text.read(), true)}</span> }.into_any(),
        }
        };
        view! {
            <li class:risky=move || remarks.read().1.is_some()>
                <span class="purpose">{move || remarks.read().0}</span>
                <div>{content}{move || remarks.get().1.map(|warning| view! { <span class="remark">{warning}</span> })}</div>
                <span class="tools">
                    <IconButton icon=icons::LuPencil label="Edit step" on_press=move || editing.set((!is_open.get_untracked()).then_some(key)) />
                    <IconButton icon=icons::LuArrowUp label="Move up" on_press=move || shift(-1) />
                    <IconButton icon=icons::LuArrowDown label="Move down" on_press=move || shift(1) />
                    <IconButton icon=icons::LuX label="Remove step" on_press=move || change(&|steps| steps.retain(|(own, _)| *own != key)) />
                </span>
            </li>
        }
    };
    let add = move |_| {
        let key = steps.read_untracked().iter().map(|(key, _)| key + 1).max().unwrap_or(0);
        change(&|steps| steps.push((key, String::new())));
        editing.set(Some(key));
    };
    let (before, since) = match earlier {
        Some(earlier) => (earlier.join("\n"), "Changes from the last version"),
        None => (planned_steps(&call).join("\n"), "Your changes"),
    };
    let changes = move || {
        (whole() != before)
            .then(|| view! { <section aria-label=since><h3>{since}</h3>{diff(&before, &whole())}</section> })
    };
    view! {
        <div class="plan">
            <ol aria-label="Planned steps"><For each=move || steps.get() key=|(key, _)| *key children=row /></ol>
            <button type="button" class="subtle" on:click=add><Icon icon=icons::LuPlus />"Add a step"</button>
            {changes}
        </div>
    }
}
