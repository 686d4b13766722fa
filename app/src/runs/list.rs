use leptos::prelude::*;
use signoff_protocol::api::ListRuns;
use signoff_protocol::{Run, Topic};

use crate::api;
use crate::ui::{Empty, Page, VerdictBadge, counted, icons, loaded, moment};

#[component]
pub fn RunsScreen() -> impl IntoView {
    let runs = api::follow(&[Topic::Runs], || ListRuns {});
    let row = |run: Run| {
        let (title, address) = match &run.results[..] {
            [only] => (only.title.clone(), format!("/results/{}", only.id)),
            several => (counted(several.len(), "test"), format!("/runs/{}", run.id)),
        };
        view! {
            <tr>
                <td class="quiet narrow">{run.id}</td>
                <td class="grow"><a href=address>{title}</a></td>
                <td class="quiet optional">{run.tally()}</td>
                <td class="optional">{moment(run.started_at)}</td>
                <td><VerdictBadge verdict=run.verdict() /></td>
            </tr>
        }
    };
    let content = move |runs: Vec<Run>| {
        match runs.is_empty() {
        true => view! {
            <Empty icon=icons::LuCirclePlay title="No runs yet">
                <p>"Run a saved test, and its steps, timings and screenshots appear here."</p>
                <a class="button" href="/tests">"Go to the tests"</a>
            </Empty>
        }
        .into_any(),
        false => view! { <section class="panel"><table aria-label="Runs"><tbody>{runs.into_iter().map(row).collect_view()}</tbody></table></section> }.into_any(),
    }
    };
    view! { <Page title="Runs">{loaded(runs, content)}</Page> }
}
