//! The journeys that a list offers: its filters, its search and its links.

use signoff_browser::{Action, Field, Survey};

use crate::page::{Reading, about, field_key, key_of, looks_made_up, price_of, takes_text};
use crate::segment::Task;
use crate::walk::Walk;
use crate::words::{Words, spaced};

pub(crate) static NEXT_PAGE: Words = Words::new("^(?:next|older|more|2)");
const MOST_OPTIONS: usize = 4;

pub(super) fn plan_filters(walk: &Walk<'_>, page: &Survey, action: &Action, searches: &dyn Fn(&Field) -> bool) {
    let list = page.main_list();
    if list.iter().filter(|record| !looks_made_up(&record.title)).count() < 2 {
        return;
    }
    // The same controls over the same kind of list do the same on any page.
    let (place, name) = (list.first().map_or("", |record| &record.list), page.name());
    let place = if list.iter().all(|record| !record.amounts.is_empty()) {
        place
    } else {
        &format!("{place} {}", walk.pattern().split('?').next().unwrap_or_default())
    };
    for field in &action.fields {
        let (key, label) = (format!("{place} {}", field_key(field)), field.label.trim_end_matches([':', ' ']));
        let narrow = |choice: &str, title: String| {
            walk.follow_up(
                format!("narrow {key} {choice}"),
                title,
                Task::Narrow(key_of(action), field_key(field), choice.into()),
                None,
            )
        };
        match field.r#type.as_str() {
            "select" => {
                let others = field.options.iter().filter(|option| **option != field.value);
                let is_a_sort = spaced(&about(field)).contains("sort") || spaced(&about(field)).contains("order");
                others
                    .take(if is_a_sort { MOST_OPTIONS } else { 3 })
                    .for_each(|option| narrow(option, format!("{label} \"{option}\" on \"{name}\"")));
            }
            "checkbox" if !field.ticked => narrow("", format!("\"{label}\" narrows \"{name}\"")),
            _ if crate::rules::lists::price_bound(field).is_some() => {
                let mut prices: Vec<_> = list.iter().filter_map(|record| price_of(record)).collect();
                prices.sort();
                prices
                    .get(prices.len() / 2)
                    .into_iter()
                    .for_each(|middle| narrow(&middle.ceil().to_string(), format!("\"{label}\" narrows \"{name}\"")));
            }
            _ if takes_text(field) && (searches(field) || action.fields.len() == 1) => walk.follow_up(
                format!("search {key}"),
                format!("Search on \"{name}\" finds what matches"),
                Task::Search(key_of(action)),
                None,
            ),
            _ => {}
        }
    }
}

pub(super) fn plan_links(walk: &Walk<'_>, page: &Survey) {
    let (list, name, own) = (page.main_list(), page.name(), walk.pattern());
    if list.iter().filter(|record| !looks_made_up(&record.title)).count() < 2 || own.contains('?') {
        return;
    }
    let is_priced = list.iter().all(|record| !record.amounts.is_empty());
    let build = list.first().map(|record| record.list.clone()).unwrap_or_default();
    if list.iter().all(|record| record.link.is_some()) {
        walk.follow_up(
            format!("detail {build}"),
            format!("A record on \"{name}\" opens its own page"),
            Task::Detail,
            None,
        );
    }
    let on_this_page = |address: &str| address.split('?').next() == page.url.split('?').next();
    for (link, url, pattern) in crate::map::patterns_of(page)
        .into_iter()
        .filter(|(link, ..)| link.is_shown && link.record.is_none() && !link.name.is_empty())
    {
        let is_a_category = is_priced && spaced(url.path()).split(' ').any(|word| word.starts_with("categor"));
        if (on_this_page(&link.address) && url.query().is_some() || is_a_category)
            && crate::map::objection_to(link, &url, &walk.explorer.scope.origins).is_none()
        {
            // What stands on a later page, or first, changes as a list grows. A catalogue does not grow by being tested.
            let is_sorting = crate::rules::lists::order_meant_by(&link.name).is_some();
            if is_priced || !NEXT_PAGE.are_in(&link.name) && !is_sorting && !pattern.contains("page") {
                let key = format!(
                    "follow {} {}",
                    pattern.rsplit('/').next().unwrap_or_default(),
                    if is_sorting {
                        &link.name
                    } else if is_priced {
                        &build
                    } else {
                        &own
                    }
                );
                walk.follow_up(
                    key,
                    format!("\"{}\" on \"{name}\" changes the list", name_of_a_choice(&link.name, &url)),
                    Task::Follow(link.address.clone()),
                    None,
                );
            }
        }
    }
}

/// Without its count. "Yes" says nothing until it has the name of what it is the answer to.
fn name_of_a_choice(name: &str, url: &url::Url) -> String {
    let words: Vec<&str> = name.split(' ').filter(|word| !word.contains(|c: char| c.is_numeric())).collect();
    match url.query_pairs().last() {
        Some((parameter, _)) if name.len() < 4 && parameter.len() > 2 => format!("{}: {name}", spaced(&parameter)),
        _ if words.is_empty() => name.into(),
        _ => words.join(" "),
    }
}
