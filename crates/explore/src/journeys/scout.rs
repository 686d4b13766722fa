//! Finds what can be done to a record that the explorer has made.

use signoff_browser::{Field, Link, Purpose};
use signoff_steps::{Step, literal};

use crate::page::Reading;
use crate::planning::{plan_for_own, removes};
use crate::script::{Script, variable};
use crate::segment::{Own, Task};
use crate::walk::{Stumble, Walk, Walked};
use crate::words::{self, Words, spaced};

/// The variable that holds the address of the explorer's own record.
pub(super) const OWN_PAGE: &str = "page";
const MOST_SCOUTED: usize = 4;
static MANAGES: Words = Words::new("edit|change|delete|remove|settings|view|details|manage|cancel");

/// Queues what can be done to the explorer's own record: where it is shown, and on the pages that manage it.
pub(super) async fn scout(walk: &mut Walk<'_>, own: &Own) -> Walked {
    let (mark, start) = (walk.resolve(&own.mark), walk.steps.0.len());
    walk.own = Some(own.clone());
    let mut trails: Vec<Vec<Step>> = vec![Vec::new()];
    let mut visited = vec![walk.page.url.clone()];
    for scouted in 0..=MOST_SCOUTED {
        let Some(trail) = trails.get(scouted).cloned() else { break };
        if !trail.is_empty() {
            walk.play_all(&own.view.0).await?;
            walk.steps.0.truncate(start);
            match walk.go_through(&Script(trail.clone())).await {
                Err(Stumble::Because(_)) => continue,
                other => other?,
            }
        }
        let page = walk.page.clone();
        let holds_it = |field: &Field| literal::contains(&field.value, &mark);
        let is_all_its_own = literal::contains(&format!("{} {}", page.heading, page.title), &mark)
            || page.actions.iter().flat_map(|action| &action.fields).any(holds_it)
            || !trail.is_empty() && page.keeps(&mark) && page.main_list().len() < 2
            || trail.is_empty() && own.view.0 == [Step::Open(variable(OWN_PAGE))];
        plan_for_own(walk, own, is_all_its_own);
        if is_all_its_own {
            crate::rules::privacy::of_own_page(walk, own);
        }
        let in_its_row =
            |link: &Link| page.record(link.record).is_some_and(|record| literal::contains(&record.text, &mark));
        // What a record's page links to is its own only under an address that has its id.
        let own_folder =
            page.url.split('?').next().unwrap_or_default().trim_end_matches('/').trim_end_matches(char::is_alphabetic);
        let is_under_it = |link: &Link| {
            is_all_its_own
                && (literal::contains(&link.address, &mark)
                    || own_folder.contains(char::is_numeric)
                        && link.address.starts_with(own_folder)
                        && walk.pattern().contains('*'))
        };
        let leads: Vec<&Link> = page
            .links
            .iter()
            .filter(|link| {
                let manages = MANAGES.are_in(&link.name) && !words::CAUTION.are_in(&link.address);
                link.is_shown
                    && walk.explorer.is_in_scope(&link.address)
                    && (literal::contains(&link.name, &mark) && !is_all_its_own
                        || manages && (in_its_row(link) || is_under_it(link)))
            })
            .collect();
        for link in leads {
            if visited.contains(&link.address) {
                continue;
            }
            visited.push(link.address.clone());
            if words::REMOVE.are_in(&link.name) && !in_its_row(link) && !removes(&link.name, &own.noun, &mark) {
                continue;
            }
            if words::ACTS.are_in(&link.name) {
                let title = format!(
                    "\"{}\" {} the {}",
                    link.name,
                    if words::REMOVE.are_in(&link.name) { "removes" } else { "changes" },
                    own.noun
                );
                let kind = if words::REMOVE.are_in(&link.name) {
                    "remove".into()
                } else {
                    format!("press {}", spaced(&link.name))
                };
                walk.follow_up(
                    format!("{}: {kind}", own.noun),
                    title,
                    Task::Press(link.name.clone()),
                    Some(own.clone()),
                );
            } else if let Ok(target) = walk.target(link.handle, Purpose::Click).await {
                trails.push([&trail[..], &[Step::Click(target)]].concat());
            }
        }
    }
    Ok(())
}
