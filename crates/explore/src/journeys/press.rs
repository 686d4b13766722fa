//! Buttons and small forms: those that show something, and those that change what is the explorer's own.

use signoff_browser::{Action, Link, Survey, Write};
use signoff_steps::{Step, Value, literal};

use crate::forms::Sent;
use crate::guard::Candidate;
use crate::ledger::Suspicion;
use crate::page::{Reading, about, key_of, takes_text};
use crate::planning::{plan_action, plan_for_own};
use crate::rules::money::amounts_in;
use crate::rules::tampering::{self, Effect};
use crate::script::{Script, expect, template};
use crate::segment::Own;
use crate::walk::{Stumble, Walk, Walked};
use crate::words::{self, Words, spaced};

static ONCE_ONLY: Words = Words::new("cancel|refund|redeem|claim|withdraw|approve|confirm|return|pay");

pub(super) async fn reveal(walk: &mut Walk<'_>, key: &str) -> Walked<Option<Candidate>> {
    let (action, before, start) = (walk.action(key)?, walk.page.clone(), walk.steps.0.len());
    walk.hold_writes().await?;
    walk.click(action.button.ok_or("it has no button")?).await?;
    let page = walk.page.clone();
    if page.url == before.url && !page.actions.iter().any(|action| action.is_in_dialog) {
        walk.explorer.is_new(format!("harmless {key}"));
    }
    let forms: Vec<&Action> =
        page.actions.iter().filter(|now| before.actions.iter().all(|old| key_of(old) != key_of(now))).collect();
    match &walk.segment.own {
        Some(own) => plan_for_own(walk, own, true),
        None => forms.iter().for_each(|action| _ = plan_action(walk, &page, action)),
    }
    // A form gets a test of what it does. A text has only this one.
    // A word or two, such as "Copied", is a message or a button's new name.
    let text = walk
        .new_lines(&before)
        .into_iter()
        .filter(|line| line.template().split(' ').count() > 2)
        .take(5)
        .max_by_key(|line| line.template().len());
    let Some(text) = text.filter(|_| forms.iter().all(|form| form.fields.is_empty()) && page.url == before.url) else {
        return Ok(None);
    };
    let key = start..walk.steps.0.len();
    walk.confirm(expect(text, true)).await;
    Ok(walk.candidate(key))
}

/// `key` names an action, or else a link. With no record of its own, the walk is on a new account's own page.
pub(super) async fn press(walk: &mut Walk<'_>, key: &str) -> Walked<Option<Candidate>> {
    if walk.segment.own.is_none() && walk.is_on_a_given_account {
        return Err(Stumble::WouldWrite);
    }
    let (mut before, start, mark, mut back) =
        (walk.page.clone(), walk.steps.0.len(), walk.mark().unwrap_or_default(), walk.way_back());
    // What a dialog changes shows on the page behind it.
    if walk.action(key).is_ok_and(|action| action.is_in_dialog)
        && let Some(opening) = back.0.pop_if(|step| matches!(step, Step::Click(_)))
    {
        walk.go_through(&back).await?;
        before = walk.page.clone();
        walk.go(opening).await?;
        walk.steps.0.truncate(start);
    }
    let sent = match walk.action(key) {
        Ok(action) if words::REMOVE.are_in(&action.name) => Some(walk.send(&action, Vec::new(), start).await?),
        Ok(action) => Some(walk.fill_and_send(&action).await?),
        Err(_) => {
            let named: Vec<&Link> = before.links.iter().filter(|link| link.name == key && link.is_shown).collect();
            let in_its_row = named
                .iter()
                .find(|link| before.record(link.record).is_some_and(|record| literal::contains(&record.text, &mark)));
            let link =
                in_its_row.or(named.first().filter(|_| named.len() == 1)).ok_or("its link was no longer there")?;
            walk.click(link.handle).await.map(|()| None)?
        }
    };
    let name = &sent.as_ref().map_or(key.into(), |sent| sent.action.name.clone());
    let confirmed = answer_its_question(walk, &before, name).await?;
    let sent = sent.map(|sent| Sent {
        request: confirmed.or(sent.request.clone()),
        key: sent.key.start..walk.steps.0.len(),
        ..sent
    });
    let key = sent.as_ref().map_or(start, |sent| sent.key.start)..walk.steps.0.len();
    if let Some(own) = walk.segment.own.as_ref().filter(|_| words::REMOVE.are_in(name)) {
        return Ok(is_removed(walk, own, name).await?.then(|| walk.candidate(key)).flatten());
    }
    walk.go_through(&back).await?;
    confirm_the_change(walk, &before).await;
    let candidate = walk.candidate(key);
    if let Some(own) = &walk.segment.own {
        // What it has led to may be changed in turn: a new state's buttons, and a line that it has added.
        plan_for_own(walk, own, is_about_it(&before, own, &mark));
        let added = walk.page.records.iter().find(|record| {
            !record.title.is_empty() && !before.shows(&record.title) && !record.title.contains(char::is_numeric)
        });
        if let Some(line) = added.map(|record| Own {
            noun: format!("line of the {}", own.noun),
            mark: Value::literal(&record.title).template(),
            ..own.clone()
        }) {
            plan_for_own(walk, &line, false);
        }
    }
    if let Some(sent) = sent {
        tampering::break_each_limit(
            walk,
            &sent,
            &Effect { look: back.clone(), unchanged: Vec::new() },
            &format!("\"{}\"", sent.action.name),
        );
        press_again(walk, &sent, &before, &back).await?;
    }
    Ok(candidate)
}

/// Whether the page is the record's own, and not a list that has it among other people's.
fn is_about_it(page: &Survey, own: &Own, mark: &str) -> bool {
    own.view.0 == [Step::Open(crate::script::variable(super::scout::OWN_PAGE))]
        || literal::contains(&page.heading, mark)
}

/// Returns the request that the answer sent.
async fn answer_its_question(walk: &mut Walk<'_>, before: &Survey, name: &str) -> Walked<Option<Write>> {
    let is_on_a_new_page = walk.page.url != before.url && walk.mark().is_some_and(|mark| walk.page.keeps(&mark));
    let asks = |action: &&Action| {
        (words::CONFIRM.are_in(&action.name) || spaced(&action.name) == spaced(name))
            && !action.is_chrome
            && !words::RETREAT
                .are_in(&action.name.to_lowercase().replace(&name.to_lowercase(), "").replace("yes, cancel", ""))
            && (action.is_in_dialog || action.record.is_none() && is_on_a_new_page && words::REMOVE.are_in(name))
    };
    if let Some(question) = walk.page.actions.iter().find(asks).cloned() {
        let (asked, mut entries) = (walk.steps.0.len(), Vec::new());
        // Some sites want the record's name typed out.
        for (field, own) in
            question.fields.iter().filter(|field| takes_text(field) && field.required).zip(&walk.segment.own)
        {
            entries.push(walk.enter(field, template(&own.mark)).await?);
        }
        return Ok(walk.send(&question, entries, asked).await?.request);
    }
    Ok(None)
}

async fn is_removed(walk: &mut Walk<'_>, own: &Own, name: &str) -> Walked<bool> {
    let (wrote, mark, gone) =
        (!walk.session().await?.writes().is_empty(), walk.resolve(&own.mark), expect(template(&own.mark), false));
    walk.go_through(&own.view).await?;
    let still_offers_it = walk
        .page
        .records
        .iter()
        .any(|record| literal::contains(&record.text, &mark) && literal::contains(&record.text, name));
    if walk.confirm(gone.clone()).await || !wrote || !still_offers_it {
        return Ok(true);
    }
    let title = format!("\"{name}\" does not remove it from the {}", own.noun);
    walk.suspect(
        Suspicion::seen("not-saved", &format!("{} removal", own.noun), title, "It is gone after a reload", vec![gone])
            .with_its_lead(),
    );
    Ok(false)
}

/// Checks the shortest new text, and the last new amount, which is most often a total.
pub(super) async fn confirm_the_change(walk: &mut Walk<'_>, before: &Survey) {
    let (priced, plain): (Vec<Value>, Vec<Value>) =
        walk.new_lines(before).into_iter().partition(|line| amounts_in(&line.template()).next().is_some());
    for text in
        plain.into_iter().min_by_key(|line| line.template().len()).into_iter().chain(priced.into_iter().next_back())
    {
        walk.confirm(expect(text, true)).await;
    }
}

/// What can be done only once must not move any more money when its request comes again. Anything else is done a
/// second time for the rules that only look: a sum that is right for one line may be wrong for two.
async fn press_again(walk: &mut Walk<'_>, sent: &Sent, before: &Survey, back: &Script) -> Walked {
    let is_withdrawn =
        sent.action.fields.is_empty() && walk.page.actions.iter().all(|now| key_of(now) != key_of(&sent.action));
    let is_once_only = ONCE_ONLY.are_in(&sent.action.name)
        || sent.entries.iter().any(|entry| words::COUPON.are_in(&about(&entry.field)));
    if sent.request.is_none() {
        return Ok(());
    }
    if !is_once_only && !is_withdrawn {
        return if sent.action.fields.is_empty() {
            Ok(())
        } else {
            walk.go_through(&Script(vec![Step::RepeatRequest]).then(back.steps())).await
        };
    }
    // Others move a given account's balance meanwhile.
    let balances = walk.explorer.progress.lock().balances.clone();
    let elsewhere =
        balances.iter().filter(|_| !walk.is_on_a_given_account).map(|address| Script(vec![walk.open(address)]));
    for view in [back.clone()].into_iter().chain(elsewhere).collect::<Vec<_>>() {
        walk.go_through(&view).await?;
        let (once, lead, again) =
            (walk.page.clone(), walk.steps.clone(), Script(vec![Step::RepeatRequest]).then(view.steps()));
        if walk.go_through(&again).await.is_err() {
            break;
        }
        let amounts =
            walk.page.lines.iter().filter(|line| !walk.page.messages.contains(line)).flat_map(|line| amounts_in(line));
        if let Some(amount) = amounts.into_iter().find(|amount| !once.shows(amount) && !before.shows(amount)) {
            let title = format!("\"{}\" works twice", sent.action.name);
            let steps = again.then([expect(Value::literal(amount), false)]).0;
            walk.suspect_after(
                lead,
                Suspicion::seen("works-twice", &title.clone(), title, "The second request changes nothing", steps)
                    .with_its_lead(),
            );
            break;
        }
    }
    Ok(())
}
