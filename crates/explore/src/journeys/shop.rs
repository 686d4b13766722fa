//! A basket, and the way from it to a placed order.

use signoff_browser::{Action, Handle, Purpose, Query, Survey};
use signoff_protocol::Discovery;
use signoff_steps::{Kind, Locator, Ordinal, Step, Target, Value, literal, number};

use crate::forms::Sent;
use crate::guard::Candidate;
use crate::ledger::Suspicion;
use crate::page::{Reading, about, is_login, key_of};
use crate::planning::plan_for_own;
use crate::rules::money::{self, Summary};
use crate::rules::tampering::{self, Effect};
use crate::script::{Script, expect, expect_equal, expect_in, template, value_of, variable};
use crate::segment::{Own, Task, Who};
use crate::walk::{Stumble, Walk, Walked};
use crate::words;

static HISTORY: words::Words = words::Words::new("orders|purchases|bookings|reservations|rentals|history");
const MOST_CHECKOUT_PAGES: usize = 8;

fn own<'a>(walk: &Walk<'a>) -> Walked<&'a Own> {
    Ok(walk.segment.own.as_ref().ok_or("nothing has been put into it")?)
}

async fn confirm_total(walk: &mut Walk<'_>) {
    if let Some(total) = Summary::of(&walk.page).map(|summary| summary.total) {
        let amount = Value::literal(&total.text);
        // Where the label does not lead to the amount, the amount alone has to do.
        let _ = walk.confirm(expect_in(value_of(&total.label), amount.clone(), true)).await
            || walk.confirm(expect(amount, true)).await;
    }
}

pub(super) async fn collect(walk: &mut Walk<'_>, key: &str) -> Walked<Option<Candidate>> {
    let (action, before) = (walk.action(key)?, walk.page.clone());
    let record = before.record(action.record);
    let title = record.map_or(&before.heading, |record| &record.title).clone();
    let price = record
        .and_then(|record| record.amounts.first().cloned())
        .or_else(|| money::first_amount_after(&before, &title));
    let noun = words::COLLECTION
        .first_in(&action.name)
        .or(words::COLLECTION.first_in(&action.address))
        .ok_or("it does not say what it adds to")?;
    let sent = walk.fill_and_send(&action).await?;
    let names_it = |text: &str| {
        words::spaced(text).replace(' ', "").contains(&noun.replace(' ', ""))
            || words::BASKET.are_in(&noun) && words::BASKET.are_in(text)
    };
    let ways = walk.page.links.iter().chain(&before.links).filter(|link| {
        names_it(&format!("{} {}", link.name, crate::page::path_of(&link.address)))
            && !words::ACTS.are_in(&link.address)
            && !words::ADD.are_in(&link.name)
    });
    let way = ways.min_by_key(|link| link.address.len()).map(|link| link.address.clone());
    let can_be_reopened = walk.reopening().await?.is_some();
    let view = Script(vec![walk.open(if names_it(&walk.page.heading) && can_be_reopened {
        &walk.page.url
    } else {
        way.as_ref().ok_or("nothing leads to where it was added")?
    })]);
    walk.go_through(&view).await?;
    if walk.page.asks_to_log_in() {
        return Err(Stumble::NeedsLogin);
    }
    let listed = expect(Value::literal(&title), true);
    if !walk.page.keeps(&title) {
        if sent.request.is_some() && walk.page.lines.iter().any(|line| words::NOTHING_FOUND.are_in(line)) {
            walk.suspect(
                Suspicion::seen(
                    "not-saved",
                    &noun,
                    format!("What is added to the {noun} is not in it"),
                    "It is listed there",
                    vec![listed],
                )
                .with_its_lead(),
            );
            return Ok(None);
        }
        return Err(Stumble::Because(format!("\"{title}\" was not to be seen in the {noun}")));
    }
    if walk.is_on_a_given_account {
        let in_its_row = |action: &&Action| {
            words::REMOVE.are_in(&action.name)
                && walk.page.record(action.record).is_some_and(|record| literal::contains(&record.text, &title))
        };
        let removal = walk
            .page
            .actions
            .iter()
            .find(in_its_row)
            .and_then(|action| action.button)
            .ok_or("it could not have been taken out of the given account again")?;
        let then = vec![Step::Click(walk.target(removal, Purpose::Click).await?)];
        walk.tidy = view.then([Step::If { condition: Box::new(listed.clone()), then }]);
    }
    let own = Own {
        noun: noun.clone(),
        mark: Value::literal(&title).template(),
        view: view.clone(),
        tidy: walk.tidy.clone(),
        is_basket: true,
    };
    plan_for_own(walk, &own, true);
    if words::BASKET.are_in(&noun) {
        tampering::break_the_amounts(walk, &sent, &view, price.as_deref());
        if walk.segment.who == Who::Guest {
            walk.follow_up_as(
                Who::Newcomer,
                "check out, logged in".into(),
                "Checking out places an order, logged in".into(),
                Task::CheckOut,
                Some(own),
            );
        }
        // A sum that is right for one line may be wrong for two.
        if let Some(other) = before
            .actions
            .iter()
            .filter(|other| key_of(other) == key && other.record.is_some() && walk.tidy.0.is_empty())
            .nth(1)
            .and_then(|other| before.record(other.record))
        {
            second_line(walk, key, other.title.clone(), &view).await?;
        }
    }
    walk.steps.0.truncate(sent.key.end + view.0.len());
    let candidate = walk.steps.then([listed]);
    walk.steps = candidate;
    if words::BASKET.are_in(&noun)
        && let Some(price) = price.filter(|price| walk.page.shows(price))
    {
        walk.confirm(expect(Value::literal(price), true)).await;
    }
    Ok(walk.candidate(sent.key))
}

async fn second_line(walk: &mut Walk<'_>, key: &str, title: String, view: &Script) -> Walked {
    walk.go_through(&walk.segment.lead).await?;
    let is_its_own = |action: &&Action| {
        key_of(action) == key && walk.page.record(action.record).is_some_and(|record| record.title == title)
    };
    if let Some(action) = walk.page.actions.iter().find(is_its_own).cloned() {
        walk.fill_and_send(&action).await?;
    }
    walk.go_through(view).await
}

pub(super) async fn quantity(walk: &mut Walk<'_>, key: &str) -> Walked<Option<Candidate>> {
    let (action, start, own) = (walk.action(key)?, walk.steps.0.len(), own(walk)?);
    let field = action.fields.iter().find(|field| words::QUANTITY.are_in(&about(field))).ok_or("it has no quantity")?;
    let more = (field.value.parse::<u32>().unwrap_or(1) + 1).to_string();
    let price = walk.page.record(action.record).and_then(|record| record.amounts.first().cloned());
    let entry = walk.enter(field, Value::literal(&more)).await?;
    let check = Step::ExpectValue { target: entry.target.clone(), value: entry.value.clone() };
    let sent = walk.send(&action, vec![entry], start).await?;
    walk.go_through(&own.view).await?;
    tampering::break_the_amounts(walk, &sent, &own.view, price.as_deref());
    if !walk.confirm(check.clone()).await {
        if sent.request.is_some() && walk.page.messages.is_empty() {
            walk.suspect(
                Suspicion::seen(
                    "not-saved",
                    "quantity",
                    "A changed quantity is not kept".into(),
                    "The new quantity is there after a reload",
                    vec![check],
                )
                .with_its_lead(),
            );
        }
        return Ok(None);
    }
    crate::deduction::draft_boundaries(walk, &sent, &own.view.0);
    confirm_total(walk).await;
    Ok(walk.candidate(start..sent.key.end))
}

pub(super) async fn coupon(walk: &mut Walk<'_>, key: &str) -> Walked<Option<Candidate>> {
    let (action, start, own, before) =
        (walk.action(key)?, walk.steps.0.len(), own(walk)?, Summary::of(&walk.page).ok_or("it shows no total")?);
    let field =
        action.fields.iter().find(|field| words::COUPON.are_in(&about(field))).ok_or("it has no field for a code")?;
    let (into, button) = (walk.target(field.handle, Purpose::Type).await?, action.button.ok_or("it has no button")?);
    let nonsense = vec![
        Step::Type { value: template("X{{$randomInt}}"), into },
        Step::Click(walk.target(button, Purpose::Click).await?),
        Step::ExpectNoErrors,
    ];
    walk.suspect(
        Suspicion::seen(
            "uncaught-exception",
            "coupon",
            "A script fails on a code that is not valid".into(),
            "The code is refused",
            nonsense,
        )
        .untried()
        .with_its_lead(),
    );
    let codes = walk.explorer.progress.lock().codes.clone();
    let (code, advert) =
        codes.iter().max_by_key(|(_, advert)| advert.contains('%')).ok_or("the site advertises no code")?;
    let entry = walk.enter(field, Value::literal(code)).await?;
    let sent = walk.send(&action, vec![entry], start).await?;
    walk.go_through(&own.view).await?;
    let after = Summary::of(&walk.page).ok_or("it shows no total")?;
    money::judge_discount(walk, &before, &after, advert);
    if after.total.amount >= before.total.amount {
        return Err("the code did not lower the total".into());
    }
    let remember = |name: &str| Step::Remember { target: value_of(&after.total.label), name: name.into() };
    if let Some(again) = tampering::as_sent(walk, &sent) {
        let steps = [remember("once"), again]
            .into_iter()
            .chain(own.view.steps())
            .chain([remember("twice"), expect_equal("twice", signoff_steps::Sum::Value(variable("once")))]);
        walk.suspect(
            Suspicion::seen(
                "works-twice",
                "coupon",
                format!("The code {code} can be applied twice"),
                "The total stays as it is",
                steps.collect(),
            )
            .untried()
            .with_its_lead(),
        );
    }
    confirm_total(walk).await;
    Ok(walk.candidate(sent.key))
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

pub(super) async fn check_out(walk: &mut Walk<'_>) -> Walked<Option<Candidate>> {
    let own = own(walk)?;
    let (basket, product) = (walk.page.url.clone(), template(&own.mark));
    if walk.is_on_a_given_account && walk.page.records.iter().filter(|record| record.quantity.is_some()).count() > 1 {
        return Err("the given account's basket holds things of its own".into());
    }
    let (mut taken, mut last): (Vec<String>, Option<(Sent, Survey)>) = (Vec::new(), None);
    while let Some((action, handle, way)) =
        way_on(&walk.page, taken.is_empty(), &taken).filter(|_| taken.len() < MOST_CHECKOUT_PAGES)
    {
        taken.push(way);
        let before = walk.page.clone();
        match action {
            Some(action) => last = Some((walk.fill_and_send(&action).await?, before)),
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
    money::judge_charge(walk, &preview, sent.start, &confirmation);
    let first_new = walk.new_lines(&preview).into_iter().find(|line| words::ORDERED.are_in(&line.template()));
    let charged =
        Summary::of(&confirmation).map(|summary| summary.total.text).filter(|text| number::read(text).is_ok());
    for text in first_new.into_iter().chain(charged.map(Value::literal)) {
        walk.confirm(expect(text, true)).await;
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
    let Some(order) = walk.page.main_list().into_iter().find(|record| record.link.is_some()).cloned() else {
        walk.steps.0.truncate(before);
        return Ok(None);
    };
    if let Some(amount) = total.or(order.amounts.last().cloned()) {
        walk.confirm(expect(Value::literal(amount), true)).await;
    }
    // Its number is another on each run, so it is found by where its link leads.
    let folder = walk
        .page
        .links
        .iter()
        .find(|link| Some(link.handle) == order.link)
        .map(|link| crate::page::path_of(&link.address))
        .unwrap_or_default();
    let folder = folder.split(char::is_numeric).next().unwrap_or_default().replace(['"', '\\'], "");
    let words: Vec<&str> = order.title.split(' ').take_while(|word| !word.contains(char::is_numeric)).collect();
    let by_words = Target::described(Some(Value::literal(words.join(" "))), Some(Kind::Link));
    let by_address =
        Target::from(Locator::Css(Value::literal(format!("a[href^=\"{folder}\"]:not([href=\"{folder}\"])"))));
    let in_the_row = Target {
        within: Some(Box::new(Target { ordinal: Some(Ordinal::Last), ..Target::described(None, Some(Kind::Row)) })),
        ..by_words
    };
    let session = walk.session().await?;
    let wanted = session.surveyed(order.link.ok_or("the order has no link")?)?;
    for target in [in_the_row, Target { ordinal: Some(Ordinal::Nth(1)), ..by_address }]
        .into_iter()
        .skip(usize::from(words.is_empty()))
    {
        let query = Query::new(&target, &mut |value| Ok::<_, Stumble>(value.template()))?;
        if session.search(&query, Purpose::Click, false).await?.first().is_some_and(|found| found.element == wanted) {
            walk.go(Step::Click(target.clone())).await?;
            walk.confirm(expect(template(&own(walk)?.mark), true)).await;
            return Ok(Some(vec![opening, Step::Click(target)]));
        }
    }
    Ok(None)
}
