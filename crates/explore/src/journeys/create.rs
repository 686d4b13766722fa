//! Making a record.

use signoff_browser::{Action, Survey};
use signoff_protocol::Discovery;
use signoff_steps::{ElementState, Kind, Step, Target, Value, literal};

use super::scout::{OWN_PAGE, scout};
use crate::forms::Entry;
use crate::guard::Candidate;
use crate::ledger::Suspicion;
use crate::page::{Reading, path_of, takes_text};
use crate::rules::tampering::{self, Effect};
use crate::script::{Script, expect, opposite, variable};
use crate::segment::{Own, Segment, Task};
use crate::walk::{Walk, Walked};
use crate::words::{self, Words, spaced};

static NOT_A_NOUN: Words = Words::new("add|new|create|post|write|submit|send|save|a|an|your|my|the|and|another");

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
            "The {noun}{} on {}, and one more for each test of it",
            texts.iter().take(1).map(|text| format!(" \"{text}\"")).collect::<String>(),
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
        let is_its_own_page =
            walk.page.url != before.url && walk.pattern().contains('*') && walk.pattern() != walk.segment.page;
        let look = if view.0 != [Step::Reload] {
            Some(view.clone())
        } else {
            (!is_its_own_page).then(|| Script(vec![walk.open(&walk.page.url)]))
        };
        let mut effect = Effect {
            look: Script(vec![Step::RememberUrl(OWN_PAGE.into()), Step::Open(variable(OWN_PAGE))]),
            unchanged: checks.iter().filter_map(opposite).collect(),
        };
        if let Some(look) = &look {
            // A list does not show all of a record, so its own page is looked at too.
            let link = Target::described(Some((*mark).clone()), Some(Kind::Link));
            let is_listed = Step::ExpectState { target: link.clone(), state: ElementState::Visible };
            effect.look = look.then([Step::If {
                condition: Box::new(is_listed),
                then: vec![Step::Click(link)],
                otherwise: Vec::new(),
            }]);
        }
        tampering::break_each_limit(walk, &sent, &effect, &format!("the {noun}"));
        if sent.entries.iter().any(|entry| entry.field.required)
            && sent.entries.iter().any(|entry| !entry.field.required)
        {
            let (title, task) =
                (format!("A new {noun} needs only its required fields"), Task::Create(key.into(), true));
            walk.explorer.enqueue(Segment {
                key: title.clone(),
                title,
                rank: task.rank(),
                task,
                ..walk.segment.clone()
            });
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
