use leptos::prelude::*;
use signoff_protocol::api::ListRuns;
use signoff_protocol::{Paged, Run, Topic};

use crate::api;
use crate::ui::{Empty, Page, Pager, VerdictBadge, icons, loaded, moment};

#[component]
pub fn RunsScreen() -> impl IntoView {
    let page = RwSignal::new(0);
    let runs = api::follow(&[Topic::Runs], move || ListRuns { page: page.get() });
    let row = |run: Run| {
        view! {
            <tr>
                <td class="quiet narrow">{run.id}</td>
                <td class="grow"><a href=format!("/runs/{}", run.id)>{run.name.clone()}</a>" "{(!run.environment.is_empty()).then(|| view! { <span class="tag">{run.environment.clone()}</span> })}</td>
                <td class="quiet optional">{run.tally()}</td>
                <td class="optional">{moment(run.started_at)}</td>
                <td><VerdictBadge verdict=run.verdict() /></td>
            </tr>
        }
    };
    let content = move |Paged { items: runs, has_more }: Paged<Run>| {
        match runs.is_empty() {
        true => view! {
            <Empty icon=icons::LuCirclePlay title="No runs yet">
                <p>"Run a saved test, and its steps, timings and screenshots appear here."</p>
                <a class="button" href="/tests">"Go to the tests"</a>
            </Empty>
        }
        .into_any(),
        false => view! { <section class="panel"><table aria-label="Runs"><tbody>{runs.into_iter().map(row).collect_view()}</tbody></table></section><Pager page has_more /> }.into_any(),
    }
    };
    view! { <Page title="Runs" with_tabs=true>{loaded(runs, content)}</Page> }
}
