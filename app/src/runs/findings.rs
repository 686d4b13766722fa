use leptos::prelude::*;
use signoff_protocol::{Evidence, Exchange, Healing, Id};

use crate::chat::use_command;
use crate::ui::duration;

/// `acceptable` is the result's id, if the test went on to pass.
#[component]
pub fn Healings(healings: Vec<Healing>, acceptable: Option<Id>) -> impl IntoView {
    let command = use_command();
    let row = |(signal, old, new): (String, String, String)| view! { <tr class:differs=old != new><th scope="row">{signal}</th><td>{old.clone()}</td><td>{new.clone()}</td></tr> };
    let panel = move |healing: Healing| {
        view! {
            <section class="panel">
                <header>
                    <h2>"Healed: "{healing.old.target.clone()}</h2>
                    {acceptable.map(|id| view! { <button type="button" class="subtle" on:click=move |_| command.run(format!("/accept_healing {id}"))>"Review and keep"</button> })}
                </header>
                <table class="side-by-side" aria-label="Old and new">
                    <thead><tr><th>"Signal"</th><th>"Recorded"</th><th>"Found now"</th></tr></thead>
                    <tbody>{healing.side_by_side().into_iter().map(row).collect_view()}</tbody>
                </table>
            </section>
        }
    };
    healings.into_iter().map(panel).collect_view()
}

#[component]
pub fn Findings(evidence: Evidence) -> impl IntoView {
    let Evidence { values, seed, page_errors, requests, .. } = evidence;
    let value =
        |(token, value): (String, String)| view! { <dt><code>{token}</code></dt><dd class="value">{value}</dd> };
    let request = |request: Exchange| {
        view! {
            <tr class:wrong=request.went_wrong()>
                <td class="narrow">{request.answer()}</td>
                <td class="grow"><code>{request.method.clone()}" "{request.url.clone()}</code></td>
                <td class="quiet optional">{duration(request.milliseconds)}</td>
            </tr>
        }
    };
    view! {
        {(!page_errors.is_empty()).then(|| view! {
            <section class="panel">
                <header><h2>"Console errors"</h2></header>
                <ul class="objects">{page_errors.into_iter().map(|error| view! { <li><code>{error}</code></li> }).collect_view()}</ul>
            </section>
        })}
        {(!requests.is_empty()).then(|| view! {
            <section class="panel">
                <header><h2>"Requests"</h2><span class="quiet">"Up to the failure"</span></header>
                <table class="requests" aria-label="Requests"><tbody>{requests.into_iter().map(request).collect_view()}</tbody></table>
            </section>
        })}
        {(!values.is_empty()).then(|| view! {
            <section class="panel">
                <header><h2>"Values"</h2><span class="quiet">"Seed "{seed}</span></header>
                <dl class="fields">{values.into_iter().map(value).collect_view()}</dl>
            </section>
        })}
    }
}
