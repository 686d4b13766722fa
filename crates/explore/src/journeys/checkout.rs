//! From a basket to a placed order.

use signoff_browser::{Action, Field, Handle, Link, Purpose, Survey};
use signoff_protocol::Discovery;
use signoff_steps::{Kind, Locator, Ordinal, Step, Target, Value, number};

use super::shop::own;
use crate::forms::Sent;
use crate::guard::Candidate;
use crate::page::{Reading, is_login};
use crate::planning::plan_for_own;
use crate::rules::money::{self, Summary};
use crate::rules::tampering::{self, Effect};
use crate::script::{Script, expect, template, variable};
use crate::segment::{Own, Segment, Task, Who};
use crate::walk::{Stumble, Walk, Walked};
use crate::words::{self, Words};

static HISTORY: Words = Words::new("orders|purchases|bookings|reservations|rentals|history");
const MOST_CHECKOUT_PAGES: usize = 8;

/// A choice with a price in its name, such as faster delivery, that is not the one which is made already.
fn priced_choice(action: &Action) -> Option<(&Field, Value)> {
    let has_a_price = |text: &str| money::amounts_in(text).next().is_some();
    action.fields.iter().rev().find_map(|field| match field.r#type.as_str() {
        "radio" | "checkbox" => (!field.ticked && has_a_price(&field.label)).then(|| (field, Value::default())),
        _ => field
            .options
            .iter()
            .rfind(|option| **option != field.value && has_a_price(option))
            .map(|option| (field, Value::literal(option))),
    })
}

/// The form or the link that leads on, the most final first.
fn way_on(page: &Survey, is_first: bool, taken: &[String]) -> Option<(Option<Action>, Handle, String)> {
    let fits = |name: &str| {
        (words::CHECK_OUT.are_in(name) || !is_first && words::ONWARD.are_in(name))
            && !words::RETREAT.are_in(name)
            && !words::REMOVE.are_in(name)
    };
    let actions = page
        .actions
        .iter()
        .filter(|action| !action.is_chrome && fits(&action.name) && !is_login(action))
        .filter_map(|action| Some((Some(action.clone()), action.button?, &action.name)));
    let links = page
        .links
        .iter()
        .filter(|link| link.is_shown && (is_first || !link.is_chrome) && fits(&link.name))
        .map(|link| (None, link.handle, &link.name));
    let ways = actions.chain(links).map(|(action, handle, name)| (action, handle, format!("{} {name}", page.url)));
    ways.filter(|(.., way)| !taken.contains(way))
        .min_by_key(|(action, ..)| action.as_ref().map_or(2, |action| usize::from(action.fields.is_empty())))
}

pub(super) async fn check_out(walk: &mut Walk<'_>, chooses: bool) -> Walked<Option<Candidate>> {
    let own = own(walk)?;
    let (basket, product) = (walk.page.url.clone(), template(&own.mark));
    if walk.is_on_a_given_account && walk.page.records.iter().filter(|record| record.quantity.is_some()).count() > 1 {
        return Err("the given account's basket holds things of its own".into());
    }
    let (mut taken, mut last): (Vec<String>, Option<(Sent, Survey)>) = (Vec::new(), None);
    let mut choice = None;
    while let Some((action, handle, way)) =
        way_on(&walk.page, taken.is_empty(), &taken).filter(|_| taken.len() < MOST_CHECKOUT_PAGES)
    {
        taken.push(way);
        let before = walk.page.clone();
        if walk.is_on_a_given_account
            && !walk.explorer.scope.is_test_shop
            && before.lines.iter().any(|line| words::STORED_PAYMENT.are_in(line))
        {
            let last_step = Step::Click(walk.target(handle, Purpose::Click).await?);
            walk.explorer
                .ask_consent(
                    walk,
                    "It would pay with the account's stored details, and the scope does not declare a test shop",
                    vec![last_step],
                )
                .await?;
            return Ok(None);
        }
        match action {
            Some(action) => {
                let start = walk.steps.0.len();
                let mut entries = walk.fill(&action, start + 2).await?;
                match priced_choice(&action).filter(|_| choice.is_none()) {
                    Some((field, value)) if chooses => {
                        choice = Some(walk.steps.0.len()..walk.steps.0.len() + 1);
                        entries.push(walk.enter(field, value).await?);
                    }
                    Some(_) => {
                        let (key, title) = (
                            "check out with a choice".into(),
                            "A choice at the checkout changes what an order costs".into(),
                        );
                        walk.explorer.enqueue(Segment {
                            key,
                            title,
                            task: Task::CheckOut(true),
                            ..walk.segment.clone()
                        })
                    }
                    None => {}
                }
                last = Some((walk.send(&action, entries, start).await?, before))
            }
            None => walk.click(handle).await?,
        }
        let says_so =
            [&walk.page.heading].into_iter().chain(&walk.page.messages).any(|line| words::ORDERED.are_in(line));
        if last.as_ref().is_some_and(|(sent, _)| sent.request.is_some() && sent.key.end == walk.steps.0.len())
            && says_so
            && !walk.page.actions.iter().any(|action| !action.is_chrome && words::CHECK_OUT.are_in(&action.name))
        {
            break;
        }
    }
    if walk.page.asks_to_log_in() {
        return Err(Stumble::NeedsLogin);
    }
    let (sent, preview) = last.filter(|(sent, _)| sent.request.is_some()).ok_or("no way led on to an order")?;
    let (confirmation, placed, has_a_page) =
        (walk.page.clone(), walk.steps.clone(), !walk.session().await?.page_came_by_post());
    if !chooses {
        money::judge_charge(walk, &preview, sent.start, &confirmation);
    }
    let first_new = walk.new_lines(&preview).into_iter().find(|line| words::ORDERED.are_in(&line.template()));
    let charged =
        Summary::of(&confirmation).map(|summary| summary.total.text).filter(|text| number::read(text).is_ok());
    for text in first_new.into_iter().chain(charged.map(Value::literal)) {
        walk.confirm(expect(text, true)).await;
    }
    if let Some(choice) = choice {
        return Ok(walk.candidate(choice));
    }
    walk.go(walk.open(&basket)).await?;
    if !walk.confirm(expect(product.clone(), false)).await {
        return Err("the basket was not emptied, so no order seems to have been placed".into());
    }
    walk.explorer
        .tell(Discovery::Created(format!("An order for {product}, and one more for each test that checks out")))
        .await?;
    tampering::break_each_limit(
        walk,
        &sent,
        &Effect { look: own.view.clone(), unchanged: vec![expect(product, true)] },
        "the order",
    );
    crate::deduction::draft_boundaries(walk, &sent, &[]);
    let mut candidate = walk.candidate(sent.key.clone());
    if walk.segment.who == Who::Guest {
        return Ok(candidate);
    }
    // The order is the explorer's own, so it may be looked at and cancelled.
    let listed = in_the_history(walk, &confirmation).await?;
    if listed.is_some() {
        candidate = walk.candidate(sent.key.clone());
    }
    let has_an_id = has_a_page && crate::page::path_of(&confirmation.url).contains(char::is_numeric);
    let arriving = match listed {
        _ if has_an_id => walk.go(walk.open(&confirmation.url)).await.map(|()| Vec::new())?,
        Some(steps) => steps,
        None => return Ok(candidate),
    };
    walk.steps = placed.then(arriving).then([Step::RememberUrl("page".into())]);
    let typed = sent.entries.iter().map(|entry| entry.value.template()).filter(|text| text.contains("{{"));
    let mark = typed.collect::<Vec<_>>().into_iter().find(|text| {
        let text = walk.resolve(text);
        walk.page.keeps(&text)
    });
    // A given account has other orders, which only what was typed tells from this one.
    if mark.is_some() || !walk.is_on_a_given_account {
        let view = Script(vec![Step::Open(variable("page"))]);
        let order = Own {
            noun: "order".into(),
            mark: mark.clone().unwrap_or(own.mark.clone()),
            view,
            tidy: own.tidy.clone(),
            is_basket: false,
        };
        plan_for_own(walk, &order, true);
        mark.iter().for_each(|_| crate::rules::privacy::of_own_page(walk, &order));
    }
    Ok(candidate)
}

/// Checks that a new account's list of orders has the one that was just placed, and opens it. Returns the way there.
async fn in_the_history(walk: &mut Walk<'_>, confirmation: &Survey) -> Walked<Option<Vec<Step>>> {
    let mapped = walk
        .explorer
        .progress
        .lock()
        .map
        .iter()
        .filter(|page| page.needs_login && page.obstacle.is_none())
        .map(|page| page.pattern.clone())
        .collect::<Vec<_>>();
    let history =
        mapped.into_iter().filter(|path| HISTORY.are_in(path) && !path.contains(['*', '?'])).min_by_key(String::len);
    let Some(history) = history.filter(|_| !walk.is_on_a_given_account) else { return Ok(None) };
    let (opening, before) = (walk.open(&history), walk.steps.0.len());
    walk.go(opening.clone()).await?;
    let total = Summary::of(confirmation).map(|summary| summary.total.text);
    let is_about_one = |link: &&Link| {
        link.record.is_some()
            && link.is_shown
            && crate::page::path_of(&link.address).contains(char::is_numeric)
            && !words::ACTS.are_in(&link.name)
    };
    let Some((link, order)) = walk
        .page
        .links
        .iter()
        .find(is_about_one)
        .and_then(|link| Some((link.clone(), walk.page.record(link.record)?.clone())))
    else {
        walk.steps.0.truncate(before);
        return Ok(None);
    };
    if let Some(amount) = total.or(order.amounts.last().cloned()) {
        walk.confirm(expect(Value::literal(amount), true)).await;
    }
    // Its number is another on each run, so it is found by where its link leads.
    let folder = crate::page::path_of(&link.address);
    let folder = folder.split(char::is_numeric).next().unwrap_or_default().replace(['"', '\\'], "");
    let words: Vec<&str> = link.name.split(' ').take_while(|word| !word.contains(char::is_numeric)).collect();
    let by_words = Target::described(Some(Value::literal(words.join(" "))), Some(Kind::Link));
    let by_address =
        Target::from(Locator::Css(Value::literal(format!("a[href^=\"{folder}\"]:not([href=\"{folder}\"])"))));
    let in_the_row = Target {
        within: Some(Box::new(Target { ordinal: Some(Ordinal::Last), ..Target::described(None, Some(Kind::Row)) })),
        ..by_words
    };
    let session = walk.session().await?;
    let wanted = session.surveyed(link.handle)?;
    for target in [in_the_row, Target { ordinal: Some(Ordinal::Nth(1)), ..by_address }]
        .into_iter()
        .skip(usize::from(words.is_empty()))
    {
        if walk.finds(&target, &wanted, Purpose::Click).await? {
            walk.go(Step::Click(target.clone())).await?;
            walk.confirm(expect(template(&own(walk)?.mark), true)).await;
            return Ok(Some(vec![opening, Step::Click(target)]));
        }
    }
    Ok(None)
}
