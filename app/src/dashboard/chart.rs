use leptos::prelude::*;
use signoff_protocol::Timestamp;

const DAY_MS: i64 = 24 * 60 * 60 * 1000;

/// A column for each of the last `span` days, in UTC. One with no results stays empty.
pub fn pass_rate(days: &[(Timestamp, u64, u64)], span: u32) -> AnyView {
    let today = js_sys::Date::now() as i64 / DAY_MS;
    let date =
        |day: i64| String::from(js_sys::Date::new(&((day * DAY_MS) as f64).into()).to_iso_string())[..10].to_string();
    let column = |day: i64| {
        let Some((_, passed, failed)) = days.iter().find(|(start, ..)| start / DAY_MS == day) else {
            return view! { <span></span> }.into_any();
        };
        let words = format!("{}: {passed} passed, {failed} failed", date(day));
        view! {
            <span role="img" aria-label=words.clone() title=words.clone()>
                <span class="failed" style:flex-grow=failed.to_string()></span><span class="passed" style:flex-grow=passed.to_string()></span>
            </span>
        }.into_any()
    };
    let first = today + 1 - i64::from(span);
    view! {
        <figure class="chart">
            <div class="axis"><span>"100%"</span><span>"50%"</span><span>"0%"</span></div>
            <div class="days" class:dense={span > 90}>{(first..=today).map(column).collect_view()}</div>
            <figcaption><span>{date(first)}</span><span>{date(today)}</span></figcaption>
        </figure>
    }
    .into_any()
}
