//! Changing a record of the explorer's own, or a profile.

use signoff_browser::{Field, Purpose};
use signoff_steps::{ElementState, Step, Value, literal};

use crate::forms::{Entry, typing};
use crate::guard::Candidate;
use crate::ledger::Suspicion;
use crate::page::{Reading, about, field_key, fields_key, takes_text};
use crate::rules::tampering::{self, Effect};
use crate::script::{expect, opposite, template};
use crate::walk::{Walk, Walked};
use crate::words::{self, Words};

const MOST_EDITED: usize = 6;
const MOST_FIELDS_TO_CHOOSE_AMONG: usize = 10;
/// Another choice there changes how the site reads, what else is valid, or what somebody may do.
static UPSETTING: Words = Words::new(
    "language|locale|country|currency|role|admin\\w*|staff|superuser|active|visibility|sites?|delete|remove|clear",
);

pub(super) async fn edit(walk: &mut Walk<'_>, key: &str) -> Walked<Option<Candidate>> {
    let (action, start, mark) = (walk.action(key)?, walk.steps.0.len(), walk.mark());
    let is_a_profile = walk.segment.own.is_none();
    // A form that will not take its own present values could not be put back.
    if is_a_profile
        && walk.is_on_a_given_account
        && action.fields.iter().any(|field| field.required && field.value.is_empty())
    {
        return Err(crate::walk::Stumble::WouldWrite);
    }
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
    let renames =
        fields.is_empty() && !is_a_profile && action.fields.iter().all(|field| another_choice(field).is_none());
    fields.extend(action.fields.iter().filter(may_change).take(usize::from(renames)));
    let (mut entries, back) = (Vec::new(), walk.way_back());
    for (index, field) in fields.into_iter().enumerate() {
        let value = walk.made_up_for(field, (start + 40, start + 41 + index));
        let is_the_same = value.as_literal() == Some(&field.value);
        let value = if is_the_same { template(&format!("{{{{$randomInt:{}}}}}", start + 41 + index)) } else { value };
        entries.push(walk.enter(field, value).await?);
    }
    // A choice on a long form often shows or hides other fields, and a given account's is not the explorer's to try.
    if !renames && action.fields.len() <= MOST_FIELDS_TO_CHOOSE_AMONG && !(is_a_profile && walk.is_on_a_given_account) {
        for (field, value) in
            action.fields.iter().filter_map(|field| Some((field, another_choice(field)?))).take(MOST_EDITED)
        {
            if walk.lessons.is_empty() {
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
        let as_it_was = entries
            .iter()
            .map(|entry| Step::ExpectValue { target: entry.target.clone(), value: Value::literal(&entry.field.value) });
        walk.tidy = walk.tidy.then(back.steps()).then(as_it_was);
    }
    if entries.is_empty() {
        return Err(crate::walk::Stumble::WouldWrite);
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
