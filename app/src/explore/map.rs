use std::collections::BTreeMap;

use leptos::prelude::*;
use signoff_protocol::{MappedPage, Seq};

use super::{Section, part};
use crate::chat::Chat;
use crate::ui::{Icon, counted, icons};

/// By a page's pattern: how many tests and how many bugs it has.
type Tally = BTreeMap<String, (usize, usize)>;

/// The pages that were reached, each under the one that led to it, and those that were not.
#[component]
pub fn CoverageMap(chat: Chat, call: Seq) -> impl IntoView {
    let reached =
        part(chat, call, |found| Vec::from_iter(found.pages.iter().filter(|page| page.obstacle.is_none()).cloned()));
    let unreached = part(chat, call, |found| {
        Vec::from_iter(found.pages.iter().filter_map(|page| Some((page.obstacle.clone()?, page.pattern.clone()))))
    });
    let tally = part(chat, call, |found| {
        let mut tally = Tally::new();
        found.tests.iter().for_each(|(_, page, _)| tally.entry(page.clone()).or_default().0 += 1);
        found.bugs.iter().for_each(|(_, page, _)| tally.entry(page.clone()).or_default().1 += 1);
        tally
    });
    let tree = move || {
        let pages = reached.read();
        // A page goes only under one that came before it, so the tree has no cycle.
        let parent_of = |(index, page): (usize, &MappedPage)| {
            pages[..index].iter().position(|other| Some(&other.pattern) == page.from.as_ref())
        };
        branch(&pages, &Vec::from_iter(pages.iter().enumerate().map(parent_of)), None, &tally.read())
    };
    let by_reason = move || {
        let mut groups: BTreeMap<String, Vec<String>> = BTreeMap::new();
        unreached.get().into_iter().for_each(|(reason, pattern)| groups.entry(reason).or_default().push(pattern));
        groups
            .into_iter()
            .map(|(reason, patterns)| view! { <li>{reason}<code class="below quiet">{patterns.join("  ")}</code></li> })
            .collect_view()
    };
    view! {
        <Section title="Coverage map" count=Signal::derive(move || reached.read().len()) open=true>
            <div class="map" role="group" aria-label="Coverage map" tabindex="0">{tree}</div>
        </Section>
        <Section title="Not reached" count=Signal::derive(move || unreached.read().len())><ul>{by_reason}</ul></Section>
    }
}

fn branch(pages: &[MappedPage], parents: &[Option<usize>], parent: Option<usize>, tally: &Tally) -> AnyView {
    let node = |index: usize| {
        let MappedPage { pattern, name, needs_login, .. } = pages[index].clone();
        let (tests, bugs) = tally.get(&pattern).copied().unwrap_or_default();
        view! {
            <li>
                <span class="node" class:tested={tests > 0} class:faulty={bugs > 0}>
                    {needs_login.then(|| view! { <span role="img" aria-label="Behind the login" title="Behind the login"><Icon icon=icons::LuLock /></span> })}
                    {name}<code class="quiet">{pattern}</code>
                    {(tests > 0).then(|| view! { <span class="badge passed">{counted(tests, "test")}</span> })}
                    {(bugs > 0).then(|| view! { <span class="badge failed">{counted(bugs, "bug")}</span> })}
                </span>
                {parents.contains(&Some(index)).then(|| branch(pages, parents, Some(index), tally))}
            </li>
        }
    };
    view! { <ul>{(0..pages.len()).filter(|index| parents[*index] == parent).map(node).collect_view()}</ul> }.into_any()
}
