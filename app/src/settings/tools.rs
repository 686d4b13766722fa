use leptos::prelude::*;
use signoff_protocol::ToolSettings;
use signoff_protocol::api::SaveToolSettings;

use crate::api::Submission;
use crate::grants::{self, List};
use crate::state::app;
use crate::ui::counted;

#[component]
pub fn ToolUse() -> impl IntoView {
    let settings = RwSignal::new(untrack(|| app().overview(|overview| overview.tool_settings)));
    let save = move |changed: ToolSettings| {
        let before = settings.get_untracked();
        settings.set(changed);
        // A submission of its own for each change, so that a quick second one is not dropped.
        let submission = Submission::default();
        submission.send_or(
            SaveToolSettings { settings: changed },
            move |()| app().confirm("Saved"),
            move |reason| {
                settings.try_set(before);
                app().complain(reason);
            },
        );
    };
    let behaviour = move |ask_before_every_tool: bool, label: &'static str| {
        view! {
            <label class="inline">
                <input type="radio" name="behaviour" prop:checked=move || settings.get().ask_before_every_tool == ask_before_every_tool
                    on:change=move |_| save(ToolSettings { ask_before_every_tool, ..settings.get_untracked() }) />
                {label}
            </label>
        }
    };
    let reset = |_| {
        grants::end_all();
        app().confirm("Every tool asks again");
    };
    view! {
        <div class="stack">
            <fieldset class="stack">
                <legend>"Tool use behaviour"</legend>
                {behaviour(false, "Ask before writes")}
                {behaviour(true, "Ask before every tool")}
            </fieldset>
            <div class="pair">
                <label>
                    "Max tool calls"
                    <input type="number" min="1" max="500" prop:value=move || settings.get().max_tool_calls
                        on:change:target=move |event| save(ToolSettings { max_tool_calls: event.target().value().parse().unwrap_or(0), ..settings.get_untracked() }) />
                </label>
            </div>
            <div class="buttons">
                <button type="button" on:click=reset>"Reset tool approval"</button>
                <span class="quiet">{move || format!("{} always approved in this browser", counted(List::Always.read().len(), "tool"))}</span>
            </div>
        </div>
    }
}
