use leptos::prelude::*;
use leptos::{ev, html};
use signoff_protocol::{Call, Caller, Decision, PLAN_TOOL, Seq};

use super::decisions::{Action, Decisions};
use super::details::Fields;
use super::form::InputForm;
use super::save_to_suite::SaveToSuite;
use crate::chat::Chat;
use crate::grants::List;
use crate::ui::{Confirm, ErrorText, Icon, IconButton, counted, icons};

fn destroys(action: &Action) -> bool {
    action.call.read_value().request.effect == signoff_protocol::Effect::Destructive
}

/// The second half of a double click, or a key that is held down, would decide whatever has come next.
fn only_first_click(event: ev::MouseEvent) {
    if event.detail() > 1 {
        event.stop_propagation();
    }
}

fn no_repeats(event: ev::KeyboardEvent) {
    if event.repeat() && event.key() == "Enter" {
        event.prevent_default();
    }
}

#[component]
pub fn ApprovalCard(chat: Chat, card: Seq, calls: Vec<Call>, afresh: bool) -> impl IntoView {
    let decisions = Decisions::new(chat, card, calls);
    let (is_editing, has_note, details_open) = (RwSignal::new(false), RwSignal::new(false), RwSignal::new(false));
    let is_batch = decisions.count() > 1;
    let first = untrack(|| decisions.current()).call.get_value();
    let (is_a_plan, takes_grants) = (
        first.request.tool == PLAN_TOOL,
        first.preview.is_none_or(|preview| !preview.is_always_asked) && first.request.caller != Caller::Outside,
    );
    let decide_all = move |decision| decisions.decide(untrack(|| decisions.undecided()), decision);

    // The focus goes to the card and not to a button, so that an Enter meant for the message box decides nothing.
    let frame = NodeRef::<html::Section>::new();
    frame.on_load(|frame| request_animation_frame(move || frame.focus().unwrap_or_default()));
    let shortcuts = window_event_listener(ev::keydown, move |event| {
        let is_for_the_card = event.alt_key()
            && event.shift_key()
            && !event.repeat()
            && matches!(document().query_selector("dialog[open]"), Ok(None));
        let decision = match event.code().as_str() {
            "KeyA" if is_for_the_card => Decision::Allowed,
            "KeyD" if is_for_the_card => Decision::Denied,
            _ => return,
        };
        event.prevent_default();
        decisions.decide(vec![untrack(|| decisions.current())], decision);
    });
    on_cleanup(move || shortcuts.remove());

    let bulk_label = move |verb: &str| {
        if is_batch { format!("{verb} ({})", decisions.undecided().len().max(1)) } else { verb.into() }
    };
    view! {
        <section class="card" class:destroys=move || destroys(&decisions.current()) node_ref=frame tabindex="-1" aria-label="Approval needed">
            <header>
                <Icon icon=if is_a_plan { icons::LuListTodo } else { icons::LuShieldAlert } />
                <h2>{move || format!("{}{}", if is_a_plan { "" } else { "Approval needed · " }, decisions.current().call.read_value().request.title)}</h2>
                {move || destroys(&decisions.current()).then(|| view! { <span class="badge failed">"Destructive"</span> })}
            </header>
            {is_batch.then(|| view! { <Stepper decisions /> })}
            {afresh.then(|| view! { <p class="warning">"The record changed, or an edit led to something that was not shown, so nothing was written. Review it again."</p> })}
            {move || view! { <ActionBody action=decisions.current() chat is_editing details_open /> }}
            <Show when=move || has_note.get()>
                <label class="note">"Note to the assistant"<textarea rows="2" placeholder="What to do instead. It is sent if you deny." bind:value=decisions.note></textarea></label>
            </Show>
            <ErrorText error=decisions.submission.error />
            <fieldset class="choices" on:click:capture=only_first_click on:keydown=no_repeats disabled=decisions.submission.is_busy>
                <div class="main">
                    <button type="button" class=move || if decisions.undecided().iter().any(destroys) { "danger" } else { "primary" }
                        title=(!is_batch).then_some("Alt+Shift+A") on:click=move |_| decide_all(Decision::Allowed)>{move || bulk_label(if is_a_plan { "Approve Plan" } else { "Allow" })}</button>
                    <button type="button" title=(!is_batch).then_some("Alt+Shift+D") on:click=move |_| decide_all(Decision::Denied)>{move || bulk_label("Deny")}</button>
                    <button type="button" class="subtle" hidden=is_a_plan aria-pressed=move || is_editing.get().to_string() on:click=move |_| is_editing.update(|on| *on = !*on)>"Edit"</button>
                    <button type="button" class="subtle" hidden=is_a_plan aria-pressed=move || has_note.get().to_string() on:click=move |_| has_note.update(|on| *on = !*on)>"Add a note"</button>
                </div>
                {takes_grants.then(|| view! { <StandingChoices decisions /> })}
            </fieldset>
        </section>
    }
}

#[component]
fn ActionBody(action: Action, chat: Chat, is_editing: RwSignal<bool>, details_open: RwSignal<bool>) -> impl IntoView {
    let call = action.call.get_value();
    let preview = call.preview.clone().unwrap_or_default();
    let lists = [Some(List::Always), untrack(|| chat.grants())].into_iter().flatten();
    let lapse = lists
        .flat_map(|list| untrack(|| list.read()))
        .find(|approved| approved.tool == call.request.tool)
        .and_then(|approved| approved.lapse());
    let saves_a_test = call.request.tool == "create_test_case";
    let (is_a_plan, review) =
        (call.request.tool == PLAN_TOOL, chat.read(|transcript| super::review::review(transcript, call.id)));
    // The other cards say in their summary or on their face all that most people want to know.
    let is_in_the_details = !["create_test_case", "delete_test_case", "restore_test_case", "create_suite", "run_tests"]
        .contains(&&*call.request.tool);
    let fields = move || view! { <Fields call=action.call.get_value() edits=action.edits.get() /> };
    view! {
        <p class="summary">{preview.summary}</p>
        {review.filter(|_| saves_a_test)}
        {move || match () {
            () if is_a_plan => view! { <super::plan::PlanSteps action chat /> }.into_any(),
            () if preview.is_always_asked && !is_editing.get() => fields().into_any(),
            () if is_editing.get() => view! { <InputForm action /> }.into_any(),
            () if saves_a_test => view! { <SaveToSuite action chat /> }.into_any(),
            () => ().into_any(),
        }}
        {preview.warnings.into_iter().map(|warning| view! { <p class="warning">{warning}</p> }).collect_view()}
        {lapse.map(|reason| view! { <p class="warning">"Your standing approval of this tool has lapsed, because "{reason}"."</p> })}
        <details hidden=preview.is_always_asked open=is_in_the_details || details_open.get_untracked() on:toggle=move |event| details_open.set(event_target::<web_sys::Element>(&event).has_attribute("open"))>
            <summary>"Details"</summary>
            {(!preview.is_always_asked).then_some(fields)}
        </details>
    }
}

/// Goes through a batch one action at a time.
#[component]
fn Stepper(decisions: Decisions) -> impl IntoView {
    let (shown, count) = (decisions.shown, decisions.count());
    let decide = move |decision| move || decisions.decide(vec![untrack(|| decisions.current())], decision);
    let destructive = decisions.actions.read_value().iter().filter(|action| destroys(action)).count();
    let segment = |(index, action): (usize, Action)| {
        let state = move || {
            action
                .decision
                .get()
                .map_or("", |decision| if decision == Decision::Denied { "denied" } else { "approved" })
        };
        view! { <span data-decision=state class:destroys=destroys(&action) class:current=move || shown.get() == index></span> }
    };
    view! {
        <div class="segments" role="progressbar" aria-label="Actions" aria-valuemin="1" aria-valuemax=count aria-valuenow=move || shown.get() + 1>
            {decisions.actions.get_value().into_iter().enumerate().map(segment).collect_view()}
        </div>
        <div class="stepper">
            <IconButton icon=icons::LuChevronLeft label="Previous action" disabled=Signal::derive(move || shown.get() == 0) on_press=move || shown.update(|index| *index = index.saturating_sub(1)) />
            <span>{move || format!("{} of {count}", shown.get() + 1)}</span>
            <IconButton icon=icons::LuChevronRight label="Next action" disabled=Signal::derive(move || shown.get() + 1 == count) on_press=move || shown.update(|index| *index = (*index + 1).min(count - 1)) />
            <span class="remark">{(destructive > 0).then(|| format!("Includes {}", counted(destructive, "destructive action")))}</span>
            {move || decisions.current().decision.get().map(|decision| view! { <span class="tag">"To be "{decision.word()}</span> })}
            <span class="buttons" on:click:capture=only_first_click on:keydown=no_repeats>
                <IconButton icon=icons::LuX label="Deny this action" on_press=decide(Decision::Denied) />
                <IconButton icon=icons::LuCheck label="Approve this action" on_press=decide(Decision::Allowed) />
            </span>
        </div>
    }
}

/// The choices that also cover later calls of the tool that is shown.
#[component]
fn StandingChoices(decisions: Decisions) -> impl IntoView {
    let is_confirming = RwSignal::new(false);
    let title = move || untrack(|| decisions.current()).call.read_value().request.title.clone();
    let grant = move |decision| {
        let (current, mut actions) = untrack(|| (decisions.current(), decisions.undecided()));
        actions.retain(|action| action.call.read_value().request.tool == current.call.read_value().request.tool);
        actions.push(current);
        decisions.decide(actions, decision);
    };
    let always = move |_| {
        if destroys(&untrack(|| decisions.current())) {
            is_confirming.set(true)
        } else {
            grant(Decision::AllowedAlways)
        }
    };
    let warning = move || {
        format!(
            "\"{}\" destroys things. From now on it would run in this browser with no card, on any record.",
            title()
        )
    };
    view! {
        <div class="standing">
            <button type="button" class="subtle" on:click=move |_| grant(Decision::AllowedForConversation)>"Allow this conversation"</button>
            <button type="button" class="subtle" on:click=always>"Always allow this tool"</button>
        </div>
        <Show when=move || is_confirming.get()>
            <Confirm title="Always allow a destructive tool?" text=warning() action="Yes, always allow"
                on_confirm=move || grant(Decision::AllowedAlways) on_close=move || is_confirming.set(false) />
        </Show>
    }
}
