use leptos::prelude::*;
use signoff_protocol::api::{GetQueue, ListRuns};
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
    view! { <Page title="Runs" with_tabs=true><QueueLine />{loaded(runs, content)}</Page> }
}

/// Other projects' runs change it too, and send this tab no word.
#[component]
pub(super) fn QueueLine() -> impl IntoView {
    let tick = Trigger::new();
    let timer = set_interval_with_handle(move || tick.notify(), std::time::Duration::from_secs(5));
    on_cleanup(move || timer.into_iter().for_each(|timer| timer.clear()));
    let queue = api::follow(&[Topic::Runs], move || {
        tick.track();
        GetQueue {}
    });
    move || {
        let queue = queue.get()?.ok().filter(|queue| queue.waiting + queue.running > 0)?;
        let words = match queue.browsers {
            0 => format!("{} waiting, and no worker is running.", queue.waiting),
            browsers => format!("{} running and {} waiting, {browsers} at a time.", queue.running, queue.waiting),
        };
        Some(view! { <p class="quiet" role="status">"Queue: "{words}</p> })
    }
}
