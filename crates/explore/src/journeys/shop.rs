//! A basket: adding to it, its quantities and its codes.

use signoff_browser::{Action, Link, Purpose, Survey};
use signoff_steps::{Step, Value, literal};

use crate::guard::Candidate;
use crate::ledger::Suspicion;
use crate::page::{Reading, about, is_a_quantity, key_of};
use crate::planning::plan_for_own;
use crate::rules::money::{self, Summary};
use crate::rules::tampering;
use crate::script::{Script, expect, expect_equal, expect_in, template, value_of, variable};
use crate::segment::{Own, Task, Who};
use crate::walk::{Stumble, Walk, Walked};
use crate::words;

pub(super) fn own<'a>(walk: &Walk<'a>) -> Walked<&'a Own> {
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
    let names_it = |text: &str| {
        words::spaced(text).replace(' ', "").contains(&noun.replace(' ', ""))
            || words::BASKET.are_in(&noun) && words::BASKET.are_in(text)
    };
    let way_from = |page: &Survey| {
        let leads_there = |link: &&Link| {
            names_it(&format!("{} {}", link.name, crate::page::path_of(&link.address)))
                && !words::ACTS.are_in(&link.address)
                && !words::ADD.are_in(&link.name)
        };
        page.links.iter().filter(leads_there).min_by_key(|link| link.address.len()).map(|link| link.address.clone())
    };
    if walk.is_on_a_given_account {
        walk.go(walk.open(&way_from(&before).ok_or("what the given account has there already could not be seen")?))
            .await?;
        if walk.page.keeps(&title) {
            return Err(Stumble::Because(format!("the given account has \"{title}\" there already")));
        }
        walk.steps.0.clear();
        walk.go_through(&walk.segment.lead).await?;
    }
    let action = walk.action(key)?;
    let sent = walk.fill_and_send(&action).await?;
    let way = way_from(&walk.page).or(way_from(&before));
    let can_be_reopened = walk.reopening().await?.is_some();
    // With no page that lists them, the button itself shows that it has been pressed.
    if way.is_none() && !names_it(&walk.page.heading) && !walk.is_on_a_given_account {
        walk.go_through(&walk.segment.lead).await?;
        super::press::confirm_the_change(walk, &before).await;
        return Ok(walk.candidate(sent.key));
    }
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
        walk.tidy = view.then([Step::If { condition: Box::new(listed.clone()), then, otherwise: Vec::new() }]);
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
                Task::CheckOut(false),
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
    if let Some(action) = walk.page.actions.iter().find(is_its_own).cloned()
        && walk.fill_and_send(&action).await?.request.is_some()
    {
        walk.play(Step::RepeatRequest).await?;
    }
    walk.go_through(view).await
}

/// `key` names a form with a quantity, or a button that adds one.
pub(super) async fn quantity(walk: &mut Walk<'_>, key: &str) -> Walked<Option<Candidate>> {
    let (action, start, own) = (walk.action(key)?, walk.steps.0.len(), own(walk)?);
    let price = walk.page.record(action.record).and_then(|record| record.amounts.first().cloned());
    let mut entries = Vec::new();
    if let Some(field) = action.fields.iter().find(|field| is_a_quantity(field) && !crate::planning::adds_one(&action))
    {
        entries
            .push(walk.enter(field, Value::literal((field.value.parse::<u32>().unwrap_or(1) + 1).to_string())).await?);
    }
    let sent = walk.send(&action, entries, start).await?;
    walk.go_through(&own.view).await?;
    tampering::break_the_amounts(walk, &sent, &own.view, price.as_deref());
    for entry in &sent.entries {
        let check = Step::ExpectValue { target: entry.target.clone(), value: entry.value.clone() };
        if !walk.confirm(check.clone()).await {
            if sent.request.is_some() && walk.page.messages.is_empty() {
                let suspicion = Suspicion::seen(
                    "not-saved",
                    "quantity",
                    "A changed quantity is not kept".into(),
                    "The new quantity is there after a reload",
                    vec![check],
                );
                walk.suspect(suspicion.with_its_lead());
            }
            return Ok(None);
        }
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

    let (code, advert) = &walk.advertised_code().ok_or("the site advertises no code")?;
    let entry = walk.enter(field, Value::literal(code)).await?;
    let sent = walk.send(&action, vec![entry], start).await?;
    walk.go_through(&own.view).await?;
    let after = Summary::of(&walk.page).ok_or("it shows no total")?;
    money::judge_discount(walk, &before, &after, advert);
    if after.total.amount >= before.total.amount {
        return Err("the code did not lower the total".into());
    }
    let remember = |name: &str| Step::Remember { target: value_of(&after.total.label), name: name.into() };
    if sent.request.is_some() {
        let steps = [remember("once"), Step::RepeatRequest]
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
