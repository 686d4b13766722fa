//! Groups addresses and pages into the templates that make them. No I/O.

use std::collections::{BTreeSet, HashMap};

use signoff_browser::{Link, Survey};
use url::Url;

use crate::page::{fields_key, looks_made_up};
use crate::words;

/// This many links in one list that differ in one part of their path are the same page for different records.
const FEWEST_SIBLINGS: usize = 3;
/// With a number after it, each of these is another page, and not another record.
const NUMBERED: [&str; 6] = ["step", "page", "part", "stage", "form", "oauth"];

/// The path with `*` for ids, dates and made-up names, and the names in its query.
pub(crate) fn pattern_of(url: &Url) -> String {
    // A page that routes in the browser keeps its path after the `#`.
    let route = url
        .fragment()
        .filter(|fragment| fragment.starts_with(['/', '!']))
        .map(|route| format!("#{route}"))
        .unwrap_or_default();
    let varies = |part: &str| {
        let digits = part.chars().filter(char::is_ascii_digit).count();
        digits > 0
            && (digits * 2 >= part.len()
                || digits >= 4
                || part.rsplit(['_', '-']).next().is_some_and(|end| end.parse::<u64>().is_ok()))
            || looks_made_up(part)
    };
    let path = format!("{}{route}", url.path());
    let starred = |part: &str| match part.trim_end_matches(|c: char| c.is_ascii_digit()) {
        // `issue15`, but not `v2` or `step2`.
        noun if noun != part
            && noun.len() > 3
            && noun.chars().all(char::is_lowercase)
            && !NUMBERED.contains(&noun)
            && part.len() < noun.len() + 4 =>
        {
            format!("{noun}*")
        }
        _ if varies(part) => "*".into(),
        _ => part.into(),
    };
    let path: Vec<String> = path.split('/').map(starred).collect();
    let names: BTreeSet<String> = url
        .query_pairs()
        .map(|(name, _)| name.into_owned())
        .filter(|name| !["next", "redirect_to", "return_to"].contains(&name.as_str()) && !name.starts_with('_'))
        .collect();
    let query = if names.is_empty() { String::new() } else { format!("?{}", Vec::from_iter(names).join("&")) };
    format!("{}{query}", path.join("/"))
}

/// Each link with its pattern, in which the names of a list's records are `*` too.
pub(crate) fn patterns_of(page: &Survey) -> Vec<(&Link, Url, String)> {
    let mut links: Vec<(&Link, Url, String)> = page
        .links
        .iter()
        .filter_map(|link| Some((link, Url::parse(&link.address).ok()?)))
        .map(|(link, url)| {
            let pattern = pattern_of(&url);
            (link, url, pattern)
        })
        .collect();
    let starred = |pattern: &str| {
        pattern
            .trim_end_matches('/')
            .rsplit_once('/')
            .filter(|(folder, _)| !folder.is_empty())
            .map(|(folder, _)| format!("{folder}/*"))
    };
    // A menu's rows lead to different things, and have nothing in them but links.
    let is_a_thing = |link: &Link| {
        page.records.iter().any(|record| {
            Some(link.handle) == record.link
                && (!record.amounts.is_empty() || record.text.len() > record.title.len() + 25)
        })
    };
    let mut siblings: HashMap<(String, String), BTreeSet<String>> = HashMap::new();
    for (link, _, pattern) in links.iter().filter(|(link, ..)| is_a_thing(link)) {
        if let Some(starred) = starred(pattern) {
            siblings.entry((link.build.clone(), starred)).or_default().insert(pattern.clone());
        }
    }
    let groups: HashMap<String, String> = siblings
        .into_iter()
        .filter(|(_, members)| members.len() >= FEWEST_SIBLINGS)
        .flat_map(|((_, starred), members)| members.into_iter().map(move |member| (member, starred.clone())))
        .collect();
    links
        .iter_mut()
        .for_each(|(_, _, pattern)| groups.get(pattern).into_iter().for_each(|group| pattern.clone_from(group)));
    links
}

/// With `*` for a name that a list has shown to be one record's, and for others like it in the same folder.
pub(crate) fn without_slugs(pattern: &str, slugs: &BTreeSet<String>) -> String {
    let (path, query) = pattern.split_at(pattern.find('?').unwrap_or(pattern.len()));
    let mut folder = String::new();
    let parts = path.split('/').map(|part| {
        let has_siblings = part.contains('-')
            && slugs.iter().any(|slug| slug.strip_prefix(&folder).is_some_and(|name| !name.contains('/')));
        folder.push_str(part);
        let is_a_slug = has_siblings || slugs.contains(&folder);
        folder.push('/');
        if is_a_slug { "*" } else { part }
    });
    format!("{}{query}", parts.collect::<Vec<_>>().join("/"))
}

/// What a page is built of, whatever it says.
pub(crate) fn shape_of(page: &Survey) -> String {
    let forms = page.actions.iter().filter(|action| !action.is_chrome && action.is_submit).map(fields_key);
    let lists = page.records.iter().map(|record| record.list.clone());
    let links = page.links.iter().filter(|link| !link.is_chrome).map(|link| link.build.clone());
    Vec::from_iter(forms.chain(lists).chain(links).collect::<BTreeSet<_>>()).join(" ")
}

/// Why a link is not to be opened, if it is not.
pub(crate) fn objection_to(link: &Link, url: &Url, origins: &[String]) -> Option<&'static str> {
    let tail = &url[url::Position::BeforePath..];
    let ending =
        url.path().rsplit('/').next().and_then(|last| last.rsplit_once('.')).map(|(_, ending)| ending.to_lowercase());
    // `/tasks/7/snooze` in a task's row, whatever the verb.
    let is_a_rows_verb = link.record.is_some()
        && pattern_of(url)
            .trim_end_matches('/')
            .rsplit_once("/*/")
            .is_some_and(|(_, end)| end.chars().all(char::is_alphabetic) && !words::VIEWING.are_in(end));
    let is_a_file = ending.is_some_and(|ending| {
        [
            "pdf", "zip", "gz", "png", "jpg", "jpeg", "gif", "svg", "csv", "xlsx", "json", "xml", "txt", "ics",
            "bundle", "diff", "patch",
        ]
        .contains(&ending.as_str())
    });
    match () {
        () if !origins.contains(&url.origin().ascii_serialization()) => Some("It is on another site"),
        () if words::ACTS.are_in(tail) && link.record.is_none_or(|_| link.name.split(' ').count() <= 3)
            || link.name.split(' ').count() <= 3 && words::ACTS.are_in(&link.name) =>
        {
            Some("Opening it may change something")
        }
        () if is_a_rows_verb => Some("Opening it may change something"),
        () if link.is_a_helper => Some("It is a window that works only beside its form"),
        () if is_a_file || words::TECHNICAL.are_in(tail) => Some("It is not a page"),
        () => None,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn ids_dates_and_query_values_make_no_new_page() {
        for (address, pattern) in [
            ("/catalogue/the-handbook_209/", "/catalogue/*/"),
            ("/calendar/2027-01/day/2?view=week&t=1", "/calendar/*/day/*?t&view"),
            ("/orders/550e8400-e29b-41d4-a716-446655440000", "/orders/*"),
            ("/login?next=/a", "/login"),
            ("/app#/users/7", "/app#/users/*"),
            ("/demo/issue15", "/demo/issue*"),
            ("/oauth2/step1#top", "/oauth2/step1"),
        ] {
            assert_eq!(super::pattern_of(&format!("http://a.test{address}").parse().unwrap()), pattern);
        }
    }
}
