//! Making a record, changing it and removing it.

use signoff_browser::{Action, Field, Link, Purpose, Survey};
use signoff_protocol::Discovery;
use signoff_steps::{ElementState, Kind, Step, Target, Value, literal};

use crate::forms::{Entry, Sent, typing};
use crate::guard::Candidate;
use crate::ledger::Suspicion;
use crate::page::{Reading, about, field_key, fields_key, key_of, path_of, takes_text};
use crate::planning::{plan_action, plan_for_own, removes};
use crate::rules::tampering::{self, Effect};
use crate::script::{Script, expect, opposite, template, variable};
use crate::segment::{Own, Task};
use crate::walk::{Stumble, Walk, Walked};
use crate::words::{self, Words, spaced};

/// The variable that holds the address of the explorer's own record.
const OWN_PAGE: &str = "page";
const MOST_EDITED: usize = 6;
const MOST_FIELDS_TO_CHOOSE_AMONG: usize = 10;
const MOST_SCOUTED: usize = 4;
static MANAGES: Words = Words::new("edit|change|delete|remove|settings|view|details|manage|cancel");
/// Another choice there changes how the site reads, what else is valid, or what somebody may do.
static UPSETTING: Words = Words::new(
    "language|locale|country|currency|role|admin\\w*|staff|superuser|active|visibility|sites?|delete|remove|clear",
);
static NOT_A_NOUN: Words = Words::new("add|new|create|post|write|submit|send|save|a|an|your|my|the|and|another");

pub(super) async fn reveal(walk: &mut Walk<'_>, key: &str) -> Walked<Option<Candidate>> {
    let (action, before, start) = (walk.action(key)?, walk.page.clone(), walk.steps.0.len());
    walk.hold_writes().await?;
    walk.click(action.button.ok_or("it has no button")?).await?;
    let page = walk.page.clone();
    let forms: Vec<&Action> =
        page.actions.iter().filter(|now| before.actions.iter().all(|old| key_of(old) != key_of(now))).collect();
    match &walk.segment.own {
        Some(own) => plan_for_own(walk, own, true),
        None => forms.iter().for_each(|action| _ = plan_action(walk, &page, action)),
    }
    // A form gets a test of what it does. A text has only this one.
    let text = walk.new_lines(&before).into_iter().take(5).max_by_key(|line| line.template().len());
    let Some(text) = text.filter(|_| forms.iter().all(|form| form.fields.is_empty()) && page.url == before.url) else {
        return Ok(None);
    };
    let key = start..walk.steps.0.len();
    walk.confirm(expect(text, true)).await;
    Ok(walk.candidate(key))
}

/// What was typed, those values first that nothing else on the site can have.
fn marks(entries: &[Entry]) -> Vec<Value> {
    let mut typed: Vec<&Entry> =
        entries.iter().filter(|entry| takes_text(&entry.field) && entry.value.tokens().next().is_some()).collect();
    typed.sort_by_key(|entry| {
        !entry.value.template().contains("randomWord") && !entry.value.template().contains("Email")
    });
    typed.into_iter().map(|entry| entry.value.clone()).collect()
}

fn noun_for(page: &Survey, action: &Action) -> String {
    let last_folder = path_of(&page.url)
        .split('?')
        .next()
        .unwrap_or_default()
        .rsplit('/')
        .find(|part| part.len() > 3 && part.chars().all(char::is_alphabetic) && !NOT_A_NOUN.are_in(part))
        .map(String::from);
    let named = [
        action.name.clone(),
        if words::ADD.are_in(&page.name()) { page.name() } else { String::new() },
        last_folder.unwrap_or_default(),
    ];
    let without_verbs =
        |text: String| spaced(&text).split(' ').filter(|word| !NOT_A_NOUN.are_in(word)).collect::<Vec<_>>().join(" ");
    named.into_iter().map(without_verbs).find(|noun| !noun.is_empty()).unwrap_or_else(|| "record".into())
}

pub(super) async fn create(walk: &mut Walk<'_>, key: &str) -> Walked<Option<Candidate>> {
    let (action, before) = (walk.action(key)?, walk.page.clone());
    let sent = walk.fill_and_send(&action).await?;
    if sent.request.is_none() && walk.page.lines == before.lines {
        return Err("nothing came of it".into());
    }
    let (marks, noun, answer) = (marks(&sent.entries), noun_for(&before, &action), walk.page.clone());
    let texts: Vec<String> = marks.iter().map(|mark| walk.resolve(&mark.template())).collect();
    walk.explorer
        .tell(Discovery::Created(format!(
            "The {noun} \"{}\" on {}, and one more for each test of it",
            texts.first().map_or("", String::as_str),
            path_of(&before.url)
        )))
        .await?;
    let parent = before
        .url
        .split('?')
        .next()
        .and_then(|address| address.trim_end_matches('/').rsplit_once('/'))
        .map(|(parent, _)| parent.to_string());
    let listing = before
        .links
        .iter()
        .find(|link| Some(link.address.trim_end_matches('/')) == parent.as_deref())
        .map(|link| walk.open(&link.address));
    let form_page =
        walk.segment.own.as_ref().map_or_else(|| Script(vec![walk.open(&before.url)]), |own| own.view.clone());
    let views = walk
        .reopening()
        .await?
        .map(|step| Script(vec![step]))
        .into_iter()
        .chain([form_page])
        .chain(listing.map(|step| Script(vec![step])));
    for view in views.collect::<Vec<_>>() {
        walk.steps.0.truncate(sent.key.end);
        walk.go_through(&view).await?;
        let shown: Vec<&Value> = marks
            .iter()
            .zip(&texts)
            .filter(|(_, text)| walk.page.keeps(text) && !before.shows(text))
            .map(|(mark, _)| mark)
            .collect();
        let Some(mark) = shown.first() else { continue };
        let checks: Vec<Step> = shown.iter().take(3).map(|mark| expect((*mark).clone(), true)).collect();
        let candidate = Candidate {
            steps: walk.steps.then(checks.clone()),
            tidy: walk.tidy.clone(),
            key: sent.key.clone(),
            role: None,
        };
        // After a request of the explorer's own, the browser has not followed the site to where the record is shown.
        let is_its_own_page =
            walk.page.url != before.url && walk.pattern().contains('*') && walk.pattern() != walk.segment.page;
        let look = if view.0 != [Step::Reload] {
            Some(view.clone())
        } else {
            (!is_its_own_page).then(|| Script(vec![walk.open(&walk.page.url)]))
        };
        let listed = before
            .links
            .iter()
            .find(|link| Some(link.address.trim_end_matches('/')) == parent.as_deref())
            .map(|link| Script(vec![walk.open(&link.address)]));
        if let Some(mut look) = look.clone().or(listed) {
            // A list does not show all of a record, so its own page is looked at too.
            let link = Target::described(Some((*mark).clone()), Some(Kind::Link));
            let is_listed = Step::ExpectState { target: link.clone(), state: ElementState::Visible };
            look.0.push(Step::If { condition: Box::new(is_listed), then: vec![Step::Click(link)] });
            tampering::break_each_limit(
                walk,
                &sent,
                &Effect { look, unchanged: checks.iter().filter_map(opposite).collect() },
                &format!("the {noun}"),
            );
        }
        crate::deduction::draft_boundaries(walk, &sent, &[&view.0[..], &checks[..1]].concat());
        if walk.segment.own.is_none() {
            walk.steps.0.truncate(sent.key.end);
            match &look {
                Some(look) => walk.steps.0.extend(look.steps()),
                None => walk.play(Step::RememberUrl(OWN_PAGE.into())).await?,
            }
            let view = look.unwrap_or_else(|| Script(vec![Step::Open(variable(OWN_PAGE))]));
            scout(walk, &Own { noun, mark: mark.template(), view, ..Own::default() }).await?;
        }
        return Ok(Some(candidate));
    }
    // It showed the record as one of a list, and then the list had lost it.
    let was_listed = marks.iter().zip(&texts).find(|(_, text)| {
        answer.records.iter().any(|record| literal::contains(&record.text, text)) && answer.keeps(text)
    });
    walk.steps.0.truncate(sent.key.end);
    if let Some((mark, _)) = was_listed.filter(|_| sent.request.is_some() && answer.url == before.url) {
        let checks = vec![walk.open(&before.url), expect(mark.clone(), true)];
        walk.suspect(
            Suspicion::seen(
                "not-saved",
                &noun,
                format!("A new {noun} is gone after a reload"),
                "It is still there",
                checks,
            )
            .with_its_lead(),
        );
        return Ok(None);
    }
    Ok(walk.candidate(sent.key))
}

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

/// The steps from a record's view to where a segment's lead has ended.
fn way_back(walk: &Walk<'_>) -> Script {
    let lead = &walk.segment.lead.0;
    match &walk.segment.own {
        Some(own) => own.view.then(
            lead[lead
                .iter()
                .rposition(|step| matches!(step, Step::Open(_) | Step::RememberUrl(_)))
                .map_or(lead.len(), |index| index + 1)..]
                .to_vec(),
        ),
        None => walk.segment.lead.clone(),
    }
}

pub(super) async fn edit(walk: &mut Walk<'_>, key: &str) -> Walked<Option<Candidate>> {
    let (action, start, mark) = (walk.action(key)?, walk.steps.0.len(), walk.mark());
    let is_a_profile = walk.segment.own.is_none();
    let is_the_mark = |field: &Field| mark.as_ref().is_some_and(|mark| literal::contains(&field.value, mark));
    let may_change = |field: &&Field| {
        takes_text(field)
            && !(is_a_profile && words::CREDENTIAL.are_in(&about(field)))
            && walk.lessons.get(&field_key(field)).is_none_or(|lesson| lesson.refusals < 3 || field.required)
    };
    let mut fields: Vec<&Field> = action
        .fields
        .iter()
        .filter(may_change)
        .filter(|field| !is_the_mark(field) && !words::SEARCH.are_in(&about(field)))
        .take(MOST_EDITED)
        .collect();
    // The record is found by its mark, so that is changed only where there is nothing else.
    let renames = fields.is_empty();
    fields.extend(action.fields.iter().filter(may_change).take(usize::from(renames)));
    let (mut entries, back) = (Vec::new(), way_back(walk));
    for (index, field) in fields.into_iter().enumerate() {
        let value = walk.made_up_for(field, (start + 40, start + 41 + index));
        entries.push(walk.enter(field, value).await?);
    }
    // A choice on a long form often shows or hides other fields, and a given account's is not the explorer's to try.
    if !renames && action.fields.len() <= MOST_FIELDS_TO_CHOOSE_AMONG && !(is_a_profile && walk.is_on_a_given_account) {
        for (field, value) in
            action.fields.iter().filter_map(|field| Some((field, another_choice(field)?))).take(MOST_EDITED)
        {
            if walk.lessons.get(&field_key(field)).is_none() {
                entries.push(walk.enter(field, Value::literal(value)).await?);
            }
        }
    }
    if is_a_profile
        && walk.is_on_a_given_account
        && let Some(button) = action.button
    {
        let restoring =
            entries.iter().map(|entry| typing(Purpose::Type, &entry.target, &Value::literal(&entry.field.value)));
        walk.tidy =
            back.then(restoring.collect::<Vec<_>>()).then([Step::Click(walk.target(button, Purpose::Click).await?)]);
    }
    let sent = walk.send(&action, entries, start).await?;
    let noun = walk.segment.own.as_ref().map_or("profile", |own| &own.noun);
    if renames && let (Some(own), Some(entry)) = (&walk.segment.own, sent.entries.first()) {
        walk.go_through(&own.view).await?;
        let renamed = expect(entry.value.clone(), true);
        if !walk.confirm(renamed.clone()).await
            && sent.request.is_some()
            && mark.is_some_and(|mark| walk.page.keeps(&mark))
        {
            return not_kept(walk, noun, entry, renamed);
        }
        return Ok(walk.candidate(sent.key));
    }
    walk.go_through(&back).await?;
    let again = walk
        .page
        .actions
        .iter()
        .find(|now| fields_key(now) == fields_key(&action))
        .cloned()
        .ok_or("its form could not be opened again")?;
    let mut checks = Vec::new();
    for entry in &sent.entries {
        let (target, was) = (entry.target.clone(), &entry.field);
        let check = match was.r#type.as_str() {
            "checkbox" => Step::ExpectState {
                target,
                state: if was.ticked { ElementState::Unchecked } else { ElementState::Checked },
            },
            _ => Step::ExpectValue { target, value: entry.value.clone() },
        };
        let is_as_it_was = again
            .fields
            .iter()
            .any(|now| field_key(now) == field_key(was) && (&now.value, now.ticked) == (&was.value, was.ticked));
        if walk.confirm(check.clone()).await {
            checks.push(check);
        } else if is_as_it_was && sent.request.is_some() {
            not_kept(walk, noun, entry, check)?;
        }
    }
    if walk.tidy.0.is_empty() || is_a_profile {
        tampering::break_each_limit(
            walk,
            &sent,
            &Effect { look: back, unchanged: checks.iter().filter_map(opposite).collect() },
            &format!("the {noun}"),
        );
    }
    Ok(walk.candidate(sent.key))
}

/// What else a list, a number or a tick box could hold. For a tick box it is empty.
fn another_choice(field: &Field) -> Option<String> {
    match field.r#type.as_str() {
        _ if UPSETTING.are_in(&about(field)) || words::CAUTION.are_in(&about(field)) => None,
        "select" => {
            field.options.iter().find(|option| **option != field.value).cloned().filter(|_| !field.value.is_empty())
        }
        "checkbox" => (!field.required).then(String::new),
        "number" => {
            let (now, most) = (field.value.parse::<f64>().ok()?, field.max.parse().unwrap_or(f64::MAX));
            Some(if now + 1.0 <= most { now + 1.0 } else { now - 1.0 })
                .filter(|next| next.fract() == 0.0 && !field.value.contains('.'))
                .map(|next| next.to_string())
        }
        _ => None,
    }
}

fn not_kept(walk: &Walk<'_>, noun: &str, entry: &Entry, check: Step) -> Walked<Option<Candidate>> {
    let label = entry.field.label.trim_end_matches([':', '*', ' ']);
    let title = format!("A change to the {noun}'s \"{label}\" is not kept");
    walk.suspect(
        Suspicion::seen(
            "not-saved",
            &format!("{noun} {label}"),
            title,
            "The new value is there after a reload",
            vec![check],
        )
        .with_its_lead(),
    );
    Ok(None)
}

/// `key` names an action, or else a link.
pub(super) async fn press(walk: &mut Walk<'_>, key: &str) -> Walked<Option<Candidate>> {
    let own = walk.segment.own.as_ref().ok_or("it is not the explorer's to change")?;
    let (before, start, mark) = (walk.page.clone(), walk.steps.0.len(), walk.resolve(&own.mark));
    let mut pressed = None;
    let name = match walk.action(key) {
        Ok(action) => pressed.insert(walk.send(&action, Vec::new(), start).await?).action.name.clone(),
        Err(_) => {
            let named: Vec<&Link> = before.links.iter().filter(|link| link.name == key && link.is_shown).collect();
            let in_its_row = named
                .iter()
                .find(|link| before.record(link.record).is_some_and(|record| literal::contains(&record.text, &mark)));
            walk.click(
                in_its_row.or(named.first().filter(|_| named.len() == 1)).ok_or("its link was no longer there")?.handle,
            )
            .await
            .map(|()| key.to_string())?
        }
    };
    let asks = |action: &&Action| {
        (words::CONFIRM.are_in(&action.name) || spaced(&action.name) == spaced(&name))
            && !action.is_chrome
            && !words::RETREAT.are_in(action.name.trim_start_matches(&name))
            && (action.is_in_dialog || action.record.is_none() && walk.page.url != before.url && walk.page.keeps(&mark))
    };
    if let Some(question) = walk.page.actions.iter().find(asks).cloned() {
        let asked = walk.steps.0.len();
        // Some sites want the record's name typed out.
        let mut entries = Vec::new();
        for field in question.fields.iter().filter(|field| takes_text(field) && field.required) {
            entries.push(walk.enter(field, template(&own.mark)).await?);
        }
        walk.send(&question, entries, asked).await?;
    }
    let (key, wrote) = (start..walk.steps.0.len(), !walk.session().await?.writes().is_empty());
    let removes = words::REMOVE.are_in(&name);
    walk.go_through(&if removes { own.view.clone() } else { way_back(walk) }).await?;
    if removes {
        let gone = expect(template(&own.mark), false);
        let still_offers_it = walk
            .page
            .records
            .iter()
            .any(|record| literal::contains(&record.text, &mark) && literal::contains(&record.text, &name));
        if !walk.confirm(gone.clone()).await && wrote && still_offers_it {
            walk.suspect(
                Suspicion::seen(
                    "not-saved",
                    &format!("{} removal", own.noun),
                    format!("\"{name}\" does not remove it from the {}", own.noun),
                    "It is gone after a reload",
                    vec![gone],
                )
                .with_its_lead(),
            );
            return Ok(None);
        }
    } else if let Some(text) = walk.new_lines(&before).into_iter().min_by_key(|line| line.template().len()) {
        walk.confirm(expect(text, true)).await;
    }
    let candidate = walk.candidate(key);
    if let Some(sent) =
        pressed.filter(|sent| !removes && walk.page.actions.iter().all(|now| key_of(now) != key_of(&sent.action)))
    {
        press_again(walk, &sent, own).await?;
    }
    Ok(candidate)
}

/// The page no longer offers it, so its request must not move any more money.
async fn press_again(walk: &mut Walk<'_>, sent: &Sent, own: &Own) -> Walked {
    let (once, lead) = (walk.page.clone(), walk.steps.clone());
    let again = Script(tampering::as_sent(walk, sent)).then(way_back(walk).0);
    if sent.page != once.url || walk.go_through(&again).await.is_err() {
        return Ok(());
    }
    let amounts = walk
        .page
        .lines
        .iter()
        .filter(|line| !walk.page.messages.contains(line))
        .flat_map(|line| crate::rules::money::amounts_in(line));
    if let Some(amount) = amounts.into_iter().find(|amount| !once.shows(amount)) {
        let title = format!("\"{}\" works twice on one {}", sent.action.name, own.noun);
        let steps = again.then([expect(Value::literal(amount), false)]).0;
        walk.suspect_after(
            lead,
            Suspicion::seen("works-twice", &title.clone(), title, "The second request changes nothing", steps)
                .with_its_lead(),
        );
    }
    Ok(())
}
