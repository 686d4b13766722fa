//! Maps the site by its links, as a guest and logged in.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use signoff_browser::{Link, Purpose, Survey};
use signoff_protocol::{Discovery, MappedPage};
use signoff_steps::{Step, Value};
use tokio::time::Instant;

use crate::ledger::Suspicion;
use crate::map::{objection_to, pattern_of, patterns_of, shape_of};
use crate::page::{Reading, key_of, looks_made_up, path_of};
use crate::rules::money::amounts_in;
use crate::script::{Script, expect, expect_success};
use crate::segment::{Segment, Task, Who};
use crate::walk::{Stumble, Walk, Walked};
use crate::words::{self, Words};

/// Of the whole budget, for each crawl.
const SHARE_OF_TIME: f64 = 0.17;
const MOST_PAGES: usize = 150;
const MOST_SWEPT: usize = 120;
const MOST_PUBLIC_TEXT: usize = 300_000;
static PROMISING: Words = Words::new(
    "add|new|create|log ?in|sign ?(?:in|up)|register|account|profile|settings|orders?|products?|shop|catalog\\w*|search",
);

pub(crate) fn segment_for(who: Who) -> Segment {
    let title = if who == Who::Guest { "Map the site" } else { "Map the site, logged in" };
    Segment {
        key: title.into(),
        title: title.into(),
        page: String::new(),
        rank: Task::Crawl.rank(),
        who,
        lead: Script::default(),
        task: Task::Crawl,
        own: None,
        takes_turns: false,
    }
}

struct Lead {
    address: String,
    pattern: String,
    name: String,
    /// The pattern and the address of the page that links to it.
    from: Option<(String, String)>,
    depth: usize,
    /// Lower comes first.
    cost: usize,
}

pub(crate) async fn crawl(walk: &mut Walk<'_>) -> Walked {
    let (explorer, is_guest) = (walk.explorer, walk.segment.who == Who::Guest);
    let deadline = Instant::now() + explorer.scope.budget.mul_f64(SHARE_OF_TIME);
    let landing = if is_guest { None } else { walk.session().await?.url() };
    let starts = [explorer.scope.start.clone()].into_iter().chain(landing.and_then(|address| address.parse().ok()));
    let mut frontier: Vec<Lead> = starts
        .map(|url| Lead {
            pattern: pattern_of(&url),
            address: url.into(),
            name: String::new(),
            from: None,
            depth: 0,
            cost: 0,
        })
        .collect();
    let mut patterns: HashSet<String> = frontier.iter().map(|lead| lead.pattern.clone()).collect();
    let (mut shapes, mut seen, mut swept) =
        (HashMap::<(String, usize), String>::new(), Vec::<(String, Survey)>::new(), BTreeMap::new());
    while let Some(index) = (0..frontier.len())
        .min_by_key(|index| frontier[*index].cost)
        .filter(|_| seen.is_empty() || Instant::now() < deadline && seen.len() < MOST_PAGES)
    {
        let lead = frontier.remove(index);
        let mut mapped = MappedPage {
            pattern: lead.pattern.clone(),
            name: lead.name.clone(),
            from: lead.from.clone().map(|(pattern, _)| pattern),
            needs_login: !is_guest,
            obstacle: None,
        };
        match visit(walk, &lead.address, lead.from.as_ref().map(|(_, address)| address.as_str())).await {
            Err(Stumble::Because(reason)) if lead.from.is_some() || !is_guest => mapped.obstacle = Some(reason),
            other => other?,
        }
        let has_moved = path_of(&walk.page.url) != path_of(&lead.address);
        if mapped.obstacle.is_none() && has_moved && walk.page.asks_to_log_in() {
            mapped.obstacle = Some("It needs a login".into());
        }
        let has_a_page = mapped.obstacle.as_ref().is_none_or(|obstacle| obstacle == "It needs a login");
        // Pages under one folder that are built alike are one template, whatever their addresses.
        let folder = format!("{} {}", lead.pattern.split('/').nth(1).unwrap_or_default(), shape_of(&walk.page));
        let twin = shapes.entry((folder, lead.pattern.matches('/').count())).or_insert(lead.pattern.clone()).clone();
        let is_a_twin = twin != lead.pattern
            && has_a_page
            && !has_moved
            && !walk.page.main_list().is_empty()
            && lead.pattern.matches('/').count() > 1;
        if mapped.obstacle.is_none() {
            mapped.name = walk.page.name();
        }
        if !is_a_twin {
            explorer.tell(Discovery::Page(mapped)).await?;
        }
        if !has_a_page {
            continue;
        }
        crate::planning::plan_from(walk).await?;
        let page = walk.page.clone();
        if is_guest {
            let pattern = walk.pattern();
            let mut progress = explorer.progress.lock();
            progress.public_pages.extend([pattern, lead.pattern.clone()]);
            if progress.public_text.len() < MOST_PUBLIC_TEXT {
                let new: Vec<&str> =
                    page.lines.iter().map(String::as_str).filter(|line| !progress.public_text.contains(line)).collect();
                progress.public_text.push_str(&(new.join("\n") + "\n"));
            }
        }
        let links = patterns_of(&page);
        {
            let mut progress = explorer.progress.lock();
            let named = links.iter().filter(|(_, url, pattern)| pattern_of(url) != *pattern);
            progress.slugs.extend(named.map(|(_, url, _)| url.path().trim_end_matches('/').to_string()));
            let shows_a_balance = page
                .lines
                .windows(2)
                .any(|pair| words::BALANCE.are_in(&pair[0]) && amounts_in(&pair.concat()).next().is_some());
            if !is_guest
                && shows_a_balance
                && !lead.pattern.contains(['*', '?'])
                && progress.balances.len() < 2
                && !progress.public_pages.contains(&lead.pattern)
            {
                progress.balances.insert(page.url.clone());
            }
        }
        for (link, url, _) in links {
            let pattern = explorer.pattern_of(&url);
            let is_ruled_out = crate::focus::rules_out(&format!("{} {}", link.name, url.path()), &explorer.scope.focus);
            let objection =
                objection_to(link, &url, &explorer.scope.origins).or(is_ruled_out.then_some("The scope leaves it out"));
            let pattern =
                if explorer.is_in_scope(&link.address) { pattern } else { url.origin().ascii_serialization() };
            if !patterns.insert(pattern.clone()) {
                if objection.is_none()
                    && url.query().is_none()
                    && !looks_made_up(&link.address)
                    && swept.len() < MOST_SWEPT
                {
                    swept.entry(url[..url::Position::AfterQuery].to_string()).or_insert(page.url.clone());
                }
            } else if let Some(objection) = objection {
                let unreached = MappedPage {
                    pattern,
                    name: link.name.clone(),
                    from: Some(lead.pattern.clone()),
                    needs_login: !is_guest,
                    obstacle: Some(objection.into()),
                };
                explorer.tell(Discovery::Page(unreached)).await?;
            } else {
                let about = format!("{} {}", link.name, url.path());
                let is_known = !is_guest && explorer.progress.lock().public_pages.contains(&pattern);
                let cost = 3 * lead.depth
                    + 2 * usize::from(!PROMISING.are_in(&about))
                    + 5 * usize::from(url.query().is_some())
                    + 4 * usize::from(is_a_twin)
                    + 3 * usize::from(words::CAUTION.are_in(&about))
                    + 6 * usize::from(looks_made_up(&about))
                    + usize::from(is_known)
                    + 4 * usize::from(!crate::focus::mentions(&about, &explorer.scope.focus));
                let from = Some((if is_a_twin { twin.clone() } else { lead.pattern.clone() }, page.url.clone()));
                frontier.push(Lead {
                    address: link.address.clone(),
                    pattern,
                    name: link.name.clone(),
                    from,
                    depth: lead.depth + 1,
                    cost,
                });
            }
        }
        seen.push((lead.pattern, page));
    }
    for Lead { pattern, name, from, .. } in frontier.into_iter().take(MOST_PAGES) {
        let obstacle = Some("The time for mapping ran out".into());
        explorer
            .tell(Discovery::Page(MappedPage {
                pattern,
                name,
                from: from.map(|(pattern, _)| pattern),
                needs_login: !is_guest,
                obstacle,
            }))
            .await?;
    }
    if !is_guest {
        crate::rules::privacy::of_the_map(walk, &seen);
    }
    swept.retain(|address, _| {
        seen.iter().all(|(_, page)| page.url != *address) && explorer.is_new(format!("sweep {address}"))
    });
    walk.steps = Script::default();
    walk.follow_up(
        format!("sweep {is_guest}"),
        "Look over the other pages".into(),
        Task::Sweep(swept.into_iter().collect()),
        None,
    );
    Ok(())
}

/// Two pages of one template may link to different things, so their own links are followed too.
pub(crate) async fn sweep(walk: &mut Walk<'_>, pages: &[(String, String)]) -> Walked {
    let mut waiting = VecDeque::from(pages.to_vec());
    for _ in 0..2 * MOST_SWEPT {
        let Some((address, from)) = waiting.pop_front() else { break };
        match visit(walk, &address, Some(&from)).await {
            Err(Stumble::Because(reason)) => tracing::debug!(address, reason),
            Ok(()) => {
                let is_worth_it = |link: &&Link| {
                    let is_harmless = link.address.parse().is_ok_and(|url: url::Url| {
                        url.query().is_none() && objection_to(link, &url, &walk.explorer.scope.origins).is_none()
                    });
                    link.is_shown
                        && !link.is_chrome
                        && is_harmless
                        && !crate::focus::rules_out(&link.address, &walk.explorer.scope.focus)
                        && !looks_made_up(&link.address)
                        && walk.explorer.is_new(format!("sweep {}", link.address))
                };
                waiting.extend(
                    walk.page
                        .links
                        .iter()
                        .filter(is_worth_it)
                        .take(5)
                        .map(|link| (link.address.clone(), address.clone())),
                );
                press_what_is_harmless(walk).await?;
            }
            other => other?,
        }
    }
    Ok(())
}

/// A button that only shows something on one page of a template may fail on another.
async fn press_what_is_harmless(walk: &mut Walk<'_>) -> Walked {
    let is_harmless = |key: &String| walk.explorer.progress.lock().known.contains(&format!("harmless {key}"));
    let keys: Vec<String> =
        walk.page.actions.iter().filter(|action| !action.is_chrome).map(key_of).filter(is_harmless).take(3).collect();
    for key in keys {
        let Some(button) = walk.action(&key).ok().and_then(|action| action.button) else { continue };
        match walk.click(button).await {
            Err(Stumble::Because(_)) => break,
            other => other?,
        }
    }
    Ok(())
}

/// Each page is opened by its address, so what is found there needs that one step.
async fn visit(walk: &mut Walk<'_>, address: &str, from: Option<&str>) -> Walked {
    walk.steps = Script::default();
    let opening: Step = walk.open(address);
    walk.page = Survey { url: address.into(), ..Survey::default() };
    walk.go(opening).await?;
    // A site that routes in the browser answers 200 to any address.
    let says_so = words::MISSING_PAGE.are_in(&walk.page.heading);
    match walk.session().await?.page_status().map(|status| if says_so && status == 200 { 404 } else { status }) {
        Some(404 | 410) if let Some(from) = from => {
            suspect_the_link(walk, address, from).await.and(Err("The link is dead".into()))
        }
        Some(status @ 400..) => Err(Stumble::Because(format!("It answered {status}"))),
        _ if !walk.page.is_html => Err("It is not a page".into()),
        _ => Ok(()),
    }
}

/// Its test follows the link, since either end of it may be what gets fixed. One that nobody can see is no bug.
async fn suspect_the_link(walk: &mut Walk<'_>, address: &str, from: &str) -> Walked {
    let title = format!("The link to {} is dead", path_of(address));
    let apology = Some(walk.page.heading.clone())
        .filter(|heading| !heading.is_empty())
        .map(|heading| expect(Value::literal(heading), false));
    walk.steps = Script::default();
    walk.go(walk.open(from)).await?;
    let leads_there = |link: &&Link| link.is_shown && link.address.split('#').next() == address.split('#').next();
    if let Some(link) = walk.page.links.iter().find(leads_there).cloned() {
        // A template that is wrong makes the same dead link for each record.
        let subject = format!("{} {}", link.build, path_of(address).split('/').nth(1).unwrap_or_default());
        let subject = if walk.pattern().contains('*') { subject } else { address.into() };
        let is_its_own =
            |check: &Step| matches!(check, Step::ExpectText { text, .. } if !walk.page.shows(&text.template()));
        let apology = apology.filter(is_its_own);
        let steps = [Step::Click(walk.target(link.handle, Purpose::Click).await?), expect_success()]
            .into_iter()
            .chain(apology)
            .collect();
        walk.suspect(
            Suspicion::seen("dead-link", &subject, title, "The page that the site links to", steps).with_its_lead(),
        );
    }
    Ok(())
}
