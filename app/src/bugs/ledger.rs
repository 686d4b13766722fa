use leptos::prelude::*;
use signoff_protocol::api::ListBugs;
use signoff_protocol::{Id, LedgerEntry, Record, Topic};

use super::status_badge;
use crate::api;
use crate::test_cases::{EnvironmentPicker, use_runner};
use crate::ui::{Empty, Icon, Page, icons, loaded, moment};

#[component]
pub fn LedgerScreen() -> impl IntoView {
    let (entries, run) = (api::follow(&[Topic::Project, Topic::Runs], || ListBugs {}), use_runner());
    let tests = Memo::new(move |_| {
        entries
            .get()
            .and_then(Result::ok)
            .into_iter()
            .flatten()
            .filter_map(|entry| entry.test_case)
            .collect::<Vec<Id>>()
    });
    let row = |entry: LedgerEntry| {
        view! {
            <tr>
                <td class="quiet narrow">{entry.id}</td>
                <td class="grow"><a href=Record::Bug(entry.id).path()>{entry.bug.title}</a></td>
                <td class="optional"><span class="tag">{entry.bug.rule}</span></td>
                <td class="optional">{moment(entry.found_at)}</td>
                <td>{status_badge(entry.status)}</td>
            </tr>
        }
    };
    let content = move |entries: Vec<LedgerEntry>| {
        match entries.is_empty() {
        true => view! {
            <Empty icon=icons::LuBug title="No bugs yet">
                <p>"Give Explore an address, and what it finds appears here. So do the checks that fail in a conversation."</p>
                <a class="button" href="/">"Go to Chat"</a>
            </Empty>
        }
        .into_any(),
        false => view! { <section class="panel"><table aria-label="Bugs"><tbody>{entries.into_iter().map(row).collect_view()}</tbody></table></section> }.into_any(),
    }
    };
    let controls = move || {
        view! {
            <Show when=move || !tests.read().is_empty()>
                <EnvironmentPicker />
                <button type="button" on:click=move |_| run.run(serde_json::json!({ "ids": tests.get_untracked() }))><Icon icon=icons::LuPlay />"Run their tests"</button>
            </Show>
        }
    };
    view! { <Page title="Bug Ledger" controls=controls with_tabs=true>{loaded(entries, content)}</Page> }
}
