//! Searching, sorting, filtering and opening what a list holds.

use signoff_browser::{Action, Field, Purpose, Record, Survey};
use signoff_steps::{Kind, Locator, Ordinal, Step, Target, Value, literal};

use crate::guard::Candidate;
use crate::ledger::Suspicion;
use crate::page::{Reading, about, field_key, looks_made_up, takes_text};
use crate::planning::NEXT_PAGE;
use crate::rules::lists;
use crate::script::{expect, expect_in, template};
use crate::walk::{Walk, Walked};
use crate::words;

const GROWING: &str = "other tests add to this list, so what it shows first would change";

/// Those that were there before any test, and will be after.
fn lasting(page: &Survey) -> Vec<Record> {
    page.main_list()
        .into_iter()
        .filter(|record| !looks_made_up(&record.title) && record.title.len() > 2)
        .cloned()
        .collect()
}

fn same_list(page: &Survey, before: &Survey) -> Vec<Record> {
    let build = before.main_list().first().map(|record| record.list.clone());
    let same: Vec<Record> =
        page.records.iter().filter(|record| Some(&record.list) == build.as_ref()).cloned().collect();
    if same.is_empty() { page.main_list().into_iter().cloned().collect() } else { same }
}

/// Checks that something is listed, and that something else no longer is.
async fn confirm_narrowing(walk: &mut Walk<'_>, before: &Survey) {
    let (old, now) = (lasting(before), same_list(&walk.page, before));
    let listed = now
        .iter()
        .filter(|record| !looks_made_up(&record.title) && record.title.len() > 2)
        .min_by_key(|record| before.shows(&record.title));
    let gone = old.iter().find(|record| !walk.page.shows(&record.title));
    if let Some(listed) = listed {
        walk.confirm(expect(Value::literal(&listed.title), true)).await;
    }
    if let Some(gone) = gone.filter(|_| listed.is_some()) {
        walk.confirm(expect(Value::literal(&gone.title), false)).await;
    }
}

/// A form that says that it searches may send what it likes. Anything else may be a setting.
async fn guard_a_guess(walk: &mut Walk<'_>, action: &Action) -> Walked {
    let says_so = words::SEARCH.are_in(&action.name)
        || action.fields.iter().any(|field| takes_text(field) && words::SEARCH.are_in(&about(field)));
    if says_so { Ok(()) } else { walk.hold_writes().await }
}

pub(super) async fn search(walk: &mut Walk<'_>, key: &str) -> Walked<Option<Candidate>> {
    let (before, start, name) = (walk.page.clone(), walk.steps.0.len(), walk.page.name());
    let search_for = async |walk: &mut Walk<'_>, text: Value| {
        let action = walk.action(key)?;
        guard_a_guess(walk, &action).await?;
        let entry = walk
            .enter(action.fields.iter().find(|field| takes_text(field)).ok_or("it has no search field")?, text)
            .await?;
        walk.send(&action, vec![entry], start).await
    };
    // What a search for nonsense takes off the page is the list that it searches.
    let sent = search_for(walk, template("{{$uuid}}")).await?;
    let mut list: Vec<Record> = before
        .records
        .iter()
        .filter(|record| !looks_made_up(&record.title) && record.title.len() > 2)
        .cloned()
        .collect();
    list.retain(|record| !walk.page.shows(&record.title));
    if list.is_empty() {
        let is_unchanged = before.lines.iter().all(|line| walk.page.lines.contains(line))
            && !walk.page.lines.iter().any(|line| words::NOTHING_FOUND.are_in(line));
        let listed = lasting(&before).into_iter().filter(|record| record.link.is_some()).nth(2);
        let stray = listed
            .filter(|_| is_unchanged && walk.page.url != before.url)
            .ok_or("a search took nothing off the page")?;
        let (title, checks) = (
            format!("Search on \"{name}\" ignores what is searched for"),
            vec![expect(Value::literal(&stray.title), false)],
        );
        walk.suspect(
            Suspicion::seen("filter", &format!("search {name}"), title, "A search for nonsense finds nothing", checks)
                .with_its_lead(),
        );
        return Ok(None);
    }
    // What people do search for, and what a careless query or template chokes on.
    let mut awkward = walk.steps.clone();
    awkward.0.splice(
        start..=start,
        sent.entries
            .iter()
            .map(|entry| Step::Type { value: template("it's 50% (new [a *+ \"é\""), into: entry.target.clone() }),
    );
    let title = format!("A script fails when \"{name}\" is searched for punctuation");
    walk.suspect_after(
        awkward,
        Suspicion::seen("uncaught-exception", &format!("search {name}"), title, "No error", vec![Step::ExpectNoErrors])
            .untried()
            .with_its_lead(),
    );

    // The longest word of a title that the fewest other records have.
    let holders =
        |word: &str| list.iter().filter(|other| other.text.to_lowercase().contains(&word.to_lowercase())).count();
    let words_of = |record: &Record| {
        Vec::from_iter(
            record
                .title
                .split([' ', '/'])
                .filter(|word| word.len() > 3 && word.chars().all(char::is_alphabetic))
                .map(String::from),
        )
    };
    let choices = list
        .iter()
        .skip(1)
        .chain(list.first())
        .flat_map(|record| words_of(record).into_iter().map(move |word| (record, word)));
    let (wanted, word) = choices.min_by_key(|(_, word)| holders(word)).ok_or("no record has a word to search for")?;
    walk.steps.0.clear();
    walk.go_through(&walk.segment.lead).await?;
    let sent = search_for(walk, Value::literal(&word)).await?;
    if walk.confirm(expect(Value::literal(&wanted.title), true)).await
        && let Some(gone) = list.iter().find(|record| !walk.page.shows(&record.title))
    {
        walk.confirm(expect(Value::literal(&gone.title), false)).await;
    }
    Ok(walk.candidate(start..sent.key.end))
}

pub(super) async fn narrow(walk: &mut Walk<'_>, key: &str, field: &str, choice: &str) -> Walked<Option<Candidate>> {
    let (action, before, start) = (walk.action(key)?, walk.page.clone(), walk.steps.0.len());
    let field = action.fields.iter().find(|own| field_key(own) == field).ok_or("its field was no longer there")?;
    if !action.is_get && field.r#type == "checkbox" {
        walk.hold_writes().await?;
    }
    guard_a_guess(walk, &action).await?;
    let entry = walk.enter(field, Value::literal(choice)).await?;
    let target = entry.target.clone();
    walk.player.await_reaction_to_hands().await?;
    // Many a list is sent as soon as something is chosen.
    if walk.session().await?.url().as_ref() == Some(&before.url) {
        drop(walk.send(&action, vec![entry], start).await?)
    } else {
        walk.look().await?
    }
    let candidate = judge_list(walk, &before, start, choice, Some(field)).await;
    let link = walk.page.links.iter().find(|link| {
        link.is_shown && link.record.is_none() && NEXT_PAGE.are_in(&link.name) && link.address.contains('?')
    });
    let button = walk
        .page
        .actions
        .iter()
        .find(|action| action.record.is_none() && action.fields.is_empty() && NEXT_PAGE.are_in(&action.name));
    let Some(next) = link.map(|link| link.handle).or(button.and_then(|action| action.button)) else { return candidate };
    let kept = Step::ExpectValue { target, value: Value::literal(choice) };
    let was_kept = field.r#type == "select" && walk.confirm(kept.clone()).await;
    let was_clean = lists::stray_among(&same_list(&walk.page, &before), field, choice).is_none();
    let (first_page, lead, order) = (same_list(&walk.page, &before), walk.steps.clone(), lists::order_meant_by(choice));
    let first_place =
        if order.is_some() && first_page.len() > 1 { place_of(walk, &first_page, 0).await.ok() } else { None };
    if walk.click(next).await.is_ok() {
        // Each page may be in order by itself.
        let both = [first_page, same_list(&walk.page, &before)].concat();
        if let (Some(order), Some(place)) = (order, first_place)
            && both.iter().all(|record| !record.amounts.is_empty())
            && let Some((0, belongs)) = lists::first_out_of_order(&both, order)
        {
            walk.suspect_after(lead, wrong_order(&before.name(), choice, order, place, &both[0], belongs));
        }
        let stray = lists::stray_among(&same_list(&walk.page, &before), field, choice)
            .filter(|_| was_clean)
            .map(|stray| expect(Value::literal(&stray.title), false));
        if let Some(check) = if was_kept && !walk.confirm(kept.clone()).await { Some(kept) } else { stray } {
            let title = format!("The next page of \"{}\" loses the choice of \"{}\"", before.name(), field.label);
            walk.suspect(
                Suspicion::seen("filter", &title.clone(), title, "The choice holds on every page", vec![check])
                    .with_its_lead(),
            );
        }
    }
    candidate
}

pub(super) async fn follow(walk: &mut Walk<'_>, address: &str) -> Walked<Option<Candidate>> {
    let (before, start) = (walk.page.clone(), walk.steps.0.len());
    let link = before
        .links
        .iter()
        .find(|link| link.address == address && link.is_shown && !link.name.is_empty())
        .ok_or("its link was no longer there")?;
    walk.click(link.handle).await?;
    let siblings = before.links.iter().filter(|other| other.build == link.build).map(|other| other.name.clone());
    let as_a_field = Field { r#type: "select".into(), options: siblings.collect(), ..Field::default() };
    judge_list(walk, &before, start, &link.name, Some(&as_a_field)).await
}

/// What belongs in the place may be on a later page, but the record that is there does not.
fn wrong_order(
    page: &str,
    choice: &str,
    order: lists::Order,
    place: Target,
    there: &Record,
    belongs: &Record,
) -> Suspicion {
    let (title, expected) = (
        format!("Sorting \"{page}\" by \"{choice}\" gives the wrong order"),
        format!("\"{}\" comes before \"{}\"", belongs.title, there.title),
    );
    let check = expect_in(place, Value::literal(&there.title), false);
    Suspicion::seen("sort", &format!("{page} {}", order.name()), title, &expected, vec![check]).with_its_lead()
}

async fn judge_list(
    walk: &mut Walk<'_>,
    before: &Survey,
    start: usize,
    choice: &str,
    field: Option<&Field>,
) -> Walked<Option<Candidate>> {
    let (key, now, name) = (start..walk.steps.0.len(), same_list(&walk.page, before), before.name());
    if let Some(order) =
        lists::order_meant_by(choice).filter(|_| now.len() > 1 && now.iter().all(|record| !record.amounts.is_empty()))
    {
        if let Some((place, belongs)) = lists::first_out_of_order(&now, order) {
            let target = place_of(walk, &now, place).await?;
            walk.suspect(wrong_order(&name, choice, order, target, &now[place], belongs));
            return Ok(None);
        }
        if before.grows() {
            return Err(GROWING.into());
        }
        let check = expect_in(place_of(walk, &now, 0).await?, Value::literal(&now[0].title), true);
        // The first place may be the same in any order, so the first that this order changes is checked too.
        walk.confirm(check).await;
        let old = same_list(before, before);
        if let Some(place) = (0..now.len())
            .find(|place| old.get(*place).is_none_or(|old| old.title != now[*place].title))
            .filter(|place| *place > 0)
        {
            let target = place_of(walk, &now, place).await?;
            walk.confirm(expect_in(target, Value::literal(&now[place].title), true)).await;
        }
    } else if let Some(stray) = field.and_then(|field| lists::stray_among(&now, field, choice)) {
        let label = field.map_or("", |field| &field.label);
        let title = format!(
            "The filter \"{}\" on \"{name}\" lets other records through",
            if label.is_empty() { choice } else { label }
        );
        walk.suspect(
            Suspicion::seen(
                "filter",
                &format!("{name} {label}"),
                title,
                &format!("\"{}\" is left out", stray.title),
                vec![expect(Value::literal(&stray.title), false)],
            )
            .with_its_lead(),
        );
        return Ok(None);
    } else if walk.page.grows() {
        return Err(GROWING.into());
    } else {
        confirm_narrowing(walk, before).await;
    }
    Ok(walk.candidate(key))
}

/// `the second card`, or failing that whatever finds the element in that place.
async fn place_of(walk: &mut Walk<'_>, list: &[Record], place: usize) -> Walked<Target> {
    let by_class = list[place]
        .list
        .split('<')
        .next()
        .map(|build| Locator::Css(Value::literal(build.trim_end_matches('.'))).into());
    for any in
        [Kind::Card, Kind::Row, Kind::Item].map(|kind| Target::described(None, Some(kind))).into_iter().chain(by_class)
    {
        let target = Target { ordinal: Some(Ordinal::Nth(place as u32 + 1)), ..any };
        let holds = async |walk: &mut Walk<'_>, record: &Record| {
            walk.player
                .holds_now(&expect_in(target.clone(), Value::literal(&record.title), true))
                .await
                .unwrap_or(false)
        };
        let other = &list[(place + 1) % list.len()];
        if holds(walk, &list[place]).await
            && (literal::contains(&list[place].text, &other.title) || !holds(walk, other).await)
        {
            return Ok(target);
        }
    }
    let session = walk.session().await?;
    let signals = session.signals_of(&session.surveyed(list[place].handle)?, false).await?;
    let selector = signals.into_iter().next().map(|signals| signals.selector).unwrap_or_default();
    Ok(Locator::Css(Value::literal(selector)).into())
}

pub(super) async fn detail(walk: &mut Walk<'_>) -> Walked<Option<Candidate>> {
    let (before, start) = (walk.page.clone(), walk.steps.0.len());
    let is_safe = |record: &Record| {
        before.links.iter().any(|link| {
            Some(link.handle) == record.link
                && link
                    .address
                    .parse()
                    .is_ok_and(|url| crate::map::objection_to(link, &url, &walk.explorer.scope.origins).is_none())
        })
    };
    if before.grows() {
        return Err(GROWING.into());
    }
    let record = lasting(&before).into_iter().find(is_safe).ok_or("no record has a page of its own")?;
    let target = walk.target(record.link.ok_or("it has no link")?, Purpose::Click).await?;
    walk.go(Step::Click(target)).await?;
    let key = start..walk.steps.0.len();
    if walk.confirm(expect(Value::literal(&record.title), true)).await {
        let price = record.amounts.first().filter(|price| walk.page.shows(price)).map(Value::literal);
        let longest = walk.new_lines(&before).into_iter().take(15).max_by_key(|line| line.template().len());
        for text in price.into_iter().chain(longest) {
            walk.confirm(expect(text, true)).await;
        }
    }
    Ok(walk.candidate(key))
}
