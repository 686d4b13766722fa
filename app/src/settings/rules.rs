use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use signoff_protocol::api::SaveRules;
use signoff_protocol::{Role, Rules, Team};

use crate::api::Submission;
use crate::state::app;
use crate::ui::{ErrorText, IconButton, icons};

#[component]
pub fn RulesForm(team: Memo<Option<Team>>) -> impl IntoView {
    // What is half typed stays while members come and go.
    let known = Memo::new(move |_| team.get().map(|team| team.rules));
    let remark = Signal::derive(move || match team.read().as_ref().is_some_and(|team| team.has_several_users) {
        true => "The test browser, MCP servers, personal models, trackers and webhooks reach only these. * allows all.",
        false => {
            "The list applies once there is a second user. The first invitation adds the sites that your tests use."
        }
    });
    move || known.get().map(|rules| view! { <Fields rules remark /> })
}

fn tool_list(label: &'static str, chosen: RwSignal<Vec<String>>) -> AnyView {
    let item = move |name: String| {
        let (title, name) = (app().tool(&name).map_or(name.clone(), |tool| tool.title), StoredValue::new(name));
        view! {
            <li>
                <span>{title.clone()}</span>
                <IconButton icon=icons::LuX label=format!("Take {title} off the list") on_press=move || chosen.write().retain(|other| *other != name.get_value()) />
            </li>
        }
    };
    let options = move || {
        let mut tools = app().overview(|overview| overview.tools.clone());
        tools.retain(|tool| !chosen.read().contains(&tool.name));
        tools.sort_by(|one, other| one.title.cmp(&other.title));
        tools.into_iter().map(|tool| view! { <option value=tool.name>{tool.title}</option> }).collect_view()
    };
    let add = move |select: web_sys::HtmlSelectElement| {
        chosen.write().extend(Some(select.value()).filter(|name| !name.is_empty()));
        select.set_value("");
    };
    view! {
        <div>
            <label>{label}<select on:change:target=move |event| add(event.target())><option value="">"Add a tool"</option>{options}</select></label>
            <ul class="approved">{move || chosen.get().into_iter().map(item).collect_view()}</ul>
        </div>
    }
    .into_any()
}

#[component]
fn Fields(rules: Rules, remark: Signal<&'static str>) -> impl IntoView {
    let [always_ask, forbidden] = [rules.always_ask, rules.forbidden].map(RwSignal::new);
    let ([hosts, days], submission) =
        ([rules.hosts.join("\n"), rules.evidence_days.to_string()].map(RwSignal::new), Submission::default());
    let save = move |event: SubmitEvent| {
        event.prevent_default();
        let rules = untrack(|| Rules {
            always_ask: always_ask.get(),
            forbidden: forbidden.get(),
            hosts: vec![hosts.get()],
            evidence_days: days.get().parse().unwrap_or(0),
        });
        submission.send(SaveRules { rules }, |()| app().confirm("Saved"));
    };
    view! {
        <form on:submit=save>
            <fieldset class="stack" disabled=move || !app().is_at_least(Role::Admin)>
                <div class="pair">{tool_list("Always ask", always_ask)}{tool_list("Forbidden", forbidden)}</div>
                <label>"Allowed hosts"<textarea rows="4" spellcheck="false" placeholder="staging.example.com\n*.example.org\n10.0.0.7:8080" bind:value=hosts></textarea></label>
                <p class="quiet">{remark}</p>
                <label>"Days to keep screenshots and requests, or 0 for good"<input type="number" min="0" max="3650" bind:value=days /></label>
                <ErrorText error=submission.error />
                <div class="buttons"><button disabled=submission.is_busy>"Save rules"</button></div>
            </fieldset>
        </form>
    }
}
