use leptos::prelude::*;
use signoff_protocol::ToolSettings;
use signoff_protocol::api::SaveToolSettings;

use crate::api::Submission;
use crate::grants::{self, List};
use crate::state::app;
use crate::ui::counted;

/// The settings as the person has just left them, which the server may not have heard of yet.
#[derive(Clone, Copy)]
pub(super) struct LiveSettings(RwSignal<ToolSettings>);

impl LiveSettings {
    pub fn new() -> Self {
        Self(RwSignal::new(untrack(|| app().overview(|overview| overview.tool_settings.clone()))))
    }

    pub fn get(self) -> ToolSettings {
        self.0.get()
    }

    pub fn change(self, edit: impl FnOnce(&mut ToolSettings)) {
        let before = self.0.get_untracked();
        self.0.update(edit);
        // A submission of its own for each change, so that a quick second one is not dropped.
        Submission::default().send_or(
            SaveToolSettings { settings: self.0.get_untracked() },
            move |()| app().confirm("Saved"),
            move |reason| {
                self.0.try_set(before);
                app().complain(reason);
            },
        );
    }
}

#[component]
pub fn ToolUse() -> impl IntoView {
    let settings = LiveSettings::new();
    let behaviour = move |ask_before_every_tool: bool, label: &'static str| {
        view! {
            <label class="inline">
                <input type="radio" name="behaviour" prop:checked=move || settings.get().ask_before_every_tool == ask_before_every_tool
                    on:change=move |_| settings.change(|settings| settings.ask_before_every_tool = ask_before_every_tool) />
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
                        on:change:target=move |event| settings.change(|settings| settings.max_tool_calls = event.target().value().parse().unwrap_or(0)) />
                </label>
                <label>
                    "Token budget for a prompt"
                    <input type="number" min="1000" prop:value=move || settings.get().max_tokens.to_string()
                        on:change:target=move |event| settings.change(|settings| settings.max_tokens = event.target().value().parse().unwrap_or(0)) />
                </label>
            </div>
            <div class="buttons">
                <button type="button" on:click=reset>"Reset tool approval"</button>
                <span class="quiet">{move || format!("{} always approved in this browser", counted(List::Always.read().len(), "tool"))}</span>
            </div>
        </div>
    }
}
