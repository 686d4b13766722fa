//! Decides which journeys a page offers, and which of them are the explorer's to take.

mod lists;
mod own;

pub(crate) use lists::NEXT_PAGE;
use lists::{plan_filters, plan_links};
pub(crate) use own::{adds_one, plan_for_own, removes};
use signoff_browser::{Action, Field, Survey};
use signoff_steps::literal;

use crate::page::{
    Reading, about, fields_key, is_a_quantity, is_login, key_of, looks_made_up, passwords, path_of, takes_text,
};
use crate::segment::{Task, Who};
use crate::walk::{Walk, Walked};
use crate::words::{self, Words};

static COLLECTS: Words = Words::new("add|save|put|keep");
static SETTINGS: Words = Words::new("settings|preferences|edit|change");
static FILTERS: Words = Words::new("sort|refine|show|apply filters?");
static NARROWS: Words = Words::new("sort|filter|order by");
/// Words that say that a page is for making something, and that are no noun for it.
static MAKING: Words =
    Words::new("add|new|create|compose|write|submit|reserve|^(?:book|post|request|send|schedule|log|report) an?");
static CHANGING: Words = Words::new("edit|change|update|modify");
static ADDRESSES: Words = Words::new("address\\w*");
const MOST_REVEALED: usize = 5;

fn quoted(action: &Action) -> String {
    let name =
        if action.name.is_empty() { action.fields.first().map_or("", |field| &field.label) } else { &action.name };
    format!("\"{}\"", crate::page::without_made_up(name).trim_end_matches([':', '*', ' ']))
}

/// Queues what a page of the map offers.
pub(crate) async fn plan_from(walk: &mut Walk<'_>) -> Walked {
    let page = walk.page.clone();
    for action in &page.actions {
        if let Some(reason) = plan_action(walk, &page, action) {
            crate::deduction::ask_about(walk, action, reason).await?;
        }
    }
    let is_logged_in = walk.segment.who != Who::Guest;
    if is_logged_in
        && (page.links.iter().any(|link| link.is_shown && words::LOG_OUT.are_in(&link.name))
            || page.actions.iter().any(|action| words::LOG_OUT.are_in(&action.name)))
    {
        walk.follow_up("log out".into(), "Logging out ends the session".into(), Task::LogOut, None);
    }
    plan_links(walk, &page);
    Ok(())
}

/// Returns why a person must allow the action first, if it is worth asking.
pub(crate) fn plan_action(walk: &Walk<'_>, page: &Survey, action: &Action) -> Option<&'static str> {
    let (key, path, name, is_guest) = (key_of(action), path_of(&page.url), page.name(), walk.segment.who == Who::Guest);
    let path = path.split('?').next().unwrap_or_default();
    let around = format!("{} {path} {}", action.name, path_of(&action.address).split('?').next().unwrap_or_default());
    let texts: Vec<&Field> = action.fields.iter().filter(|field| takes_text(field)).collect();
    let searches = |field: &Field| {
        field.r#type == "search" || words::SEARCH.are_in(&format!("{} {}", about(field), field.placeholder))
    };
    let is_a_filter = !action.fields.is_empty()
        && passwords(action) == 0
        && action.record.is_none()
        && (action.is_get
            || !action.is_submit
                && texts.iter().all(|field| searches(field))
                && (action.button.is_none() || words::SEARCH.are_in(&action.name))
            || words::SEARCH.are_in(&action.name)
            || (FILTERS.are_in(&action.name)
                || action.fields.iter().any(|field| field.r#type == "select" && NARROWS.are_in(&about(field)))
                    && !words::SAVE.are_in(&action.name.to_lowercase().replace("apply", ""))
                    && !words::ADD.are_in(&action.name))
                && texts.iter().all(|field| searches(field)));
    let gathers = COLLECTS.are_in(&action.name)
        && words::COLLECTION.are_in(&around)
        && texts.iter().all(|field| is_a_quantity(field));
    let pattern = walk.pattern();
    let is_a_fixed_page = !pattern.contains('*') && !path.contains("admin");
    let is_private = !is_guest && !walk.explorer.progress.lock().public_pages.contains(&pattern);
    if is_guest && is_login(action) {
        walk.explorer.progress.lock().way_in.get_or_insert(walk.steps.clone());
        for (account, given) in walk.explorer.scope.accounts.iter().enumerate() {
            walk.follow_up(
                format!("log in {account}"),
                format!("Log in as {}", given.user),
                Task::LogIn { action: key.clone(), account },
                None,
            );
        }
        walk.follow_up(
            "wrong password".into(),
            "A wrong password does not log in".into(),
            Task::WrongPassword(key),
            None,
        );
    } else if is_guest && passwords(action) > 0 && words::SIGN_UP.are_in(&format!("{around} {name}")) {
        walk.follow_up("sign up".into(), "Sign up".into(), Task::SignUp(key), None);
    } else if is_private && is_a_fixed_page && passwords(action) > 1 && texts.is_empty() {
        walk.follow_up_as(
            Who::Newcomer,
            "change password".into(),
            "A changed password logs in".into(),
            Task::ChangePassword(key),
            None,
        );
    } else if words::LOG_OUT.are_in(&action.name)
        || words::RETREAT.are_in(&action.name) && !gathers
        || looks_made_up(path)
    {
    } else if gathers
        || words::COLLECTION.are_in(&action.name)
            && action.is_submit
            && texts.is_empty()
            && !words::REMOVE.are_in(&action.name)
            && COLLECTS.are_in(&around)
    {
        let noun = words::COLLECTION.first_in(&action.name).or(words::COLLECTION.first_in(&around)).unwrap_or_default();
        let (place, who) = (
            if action.record.is_some() { "from a list" } else { "from its own page" },
            if is_guest { Who::Guest } else { Who::Newcomer },
        );
        walk.follow_up_as(
            who,
            format!("collect {noun} {place}"),
            format!("Add to the {noun} {place}"),
            Task::Collect(key),
            None,
        );
    } else if is_a_filter {
        plan_filters(walk, page, action, &searches);
    } else if words::CAUTION.are_in(&around)
        || (is_private || !pattern.contains('*')) && !action.is_chrome && words::CAUTION.are_in(&name)
        || !is_guest && !texts.is_empty() && texts.iter().all(|field| words::CREDENTIAL.are_in(&about(field)))
        || action.fields.iter().any(|field| words::PAYMENT.are_in(&about(field)))
    {
        return (action.is_submit && !action.is_chrome)
            .then_some("It may reach other people, or touch credentials, payments or the site's own settings");
    } else if !is_guest && is_a_profile(path, &name, action) {
        let who = if walk.pattern().contains('*') { Who::Member } else { Who::Newcomer };
        walk.follow_up_as(
            who,
            format!("edit profile {}", fields_key(action)),
            format!("{} on \"{name}\" keeps changes", quoted(action)),
            Task::Edit(key),
            None,
        );
    } else if matches!(walk.steps.0.last(), Some(signoff_steps::Step::Click(opener)) if CHANGING.are_in(&opener.to_string()))
    {
    } else if creates(path, &name, action) && path.contains("settings") && !ADDRESSES.are_in(path) {
        return Some("It may reach other people, or touch credentials, payments or the site's own settings");
    } else if creates(path, &name, action)
        && is_private
        && pattern.contains('*')
        && !words::ADD.are_in(&format!("{name} {}", path.trim_end_matches('/').rsplit('/').next().unwrap_or_default()))
    {
        return Some("It would add to a record that Explore did not make");
    } else if creates(path, &name, action) {
        let title = if words::ADD.are_in(&name) || action.name.is_empty() {
            format!("{name} makes a record that stays")
        } else {
            format!("{} on \"{}\" makes a record that stays", quoted(action), subject(walk, &name))
        };
        walk.follow_up(format!("create {}", fields_key(action)), title, Task::Create(key, false), None);
    } else if !action.is_submit && action.fields.is_empty() && !action.is_nameless && walk.steps.0.len() == 1 {
        if !words::ACTS.are_in(&action.name)
            && (action.record.is_none() && !action.is_chrome
                || words::ADD.are_in(&action.name)
                || words::LOG_IN.are_in(&action.name)
                || words::SIGN_UP.are_in(&action.name)
                || page.main_list().first().map(|first| first.handle) == action.record && action.record.is_some())
        {
            // A page's first few say as much as all of them would.
            let place = page
                .actions
                .iter()
                .filter(|other| !other.is_submit && !other.is_chrome && other.fields.is_empty())
                .position(|other| other.button == action.button);
            if place.is_some_and(|place| place >= MOST_REVEALED) && !MAKING.are_in(&action.name) {
                return None;
            }
            walk.follow_up(
                format!("reveal {key} {}", is_guest && MAKING.are_in(&action.name)),
                format!("{} on \"{}\" shows more", quoted(action), subject(walk, &name)),
                Task::Reveal(key),
                None,
            );
        }
    } else if is_private
        && is_a_fixed_page
        && !action.is_chrome
        && action.record.is_none()
        && action.button.is_some()
        && (1..=3).contains(&action.fields.len())
        && action
            .fields
            .iter()
            .all(|field| is_a_quantity(field) || field.r#type == "select" || words::COUPON.are_in(&about(field)))
        && !words::REMOVE.are_in(&action.name)
        && !path.contains("settings")
        && action.fields.iter().any(|field| field.r#type != "select")
    {
        walk.follow_up_as(
            Who::Newcomer,
            format!("press {key}"),
            format!("{} on \"{name}\" has an effect that stays", quoted(action)),
            Task::Press(key),
            None,
        );
    } else if action.is_submit
        && !action.is_chrome
        && !action.is_get
        && !action.name.is_empty()
        && passwords(action) == 0
    {
        return Some("It would change a record that Explore did not make");
    }
    None
}

/// A page that stands for many is not named after the one that was visited.
fn subject(walk: &Walk<'_>, name: &str) -> String {
    let pattern = walk.pattern();
    if pattern.contains('*') { pattern } else { name.into() }
}

fn is_a_profile(path: &str, name: &str, action: &Action) -> bool {
    let ends_there = path
        .trim_end_matches('/')
        .rsplit('/')
        .take(2)
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
        .collect::<Vec<_>>()
        .join(" ");
    words::PROFILE.are_in(&format!("{ends_there} {name}"))
        && !path.contains("admin")
        && !path.contains(|c: char| c.is_ascii_digit())
        && passwords(action) == 0
        && words::SAVE.are_in(&action.name)
        && !words::ADD.are_in(&format!("{} {path}", action.name))
        && action.fields.iter().any(|field| {
            (takes_text(field) || matches!(field.r#type.as_str(), "select" | "checkbox"))
                && !words::CREDENTIAL.are_in(&about(field))
        })
        && action.fields.iter().any(|field| takes_text(field) && !field.value.is_empty() || !field.required)
}

fn creates(path: &str, name: &str, action: &Action) -> bool {
    let mut texts = action
        .fields
        .iter()
        .filter(|field| takes_text(field) && !action.is_chrome && !words::COUPON.are_in(&about(field)))
        .peekable();
    let (has_text, is_blank) = (texts.peek().is_some(), texts.all(|field| field.value.is_empty()));
    let last_parts = path.trim_end_matches('/').rsplit('/').take(2).collect::<Vec<_>>().join(" ");
    let page_says_so = MAKING.are_in(name) || MAKING.are_in(&last_parts);
    // A record's own page may have any title, and its button may say "Submit".
    let holds_a_record = action.fields.iter().find(|field| takes_text(field)).is_some_and(|first| {
        !first.value.is_empty()
            && (literal::contains(name, &first.value)
                || path.trim_end_matches('/').ends_with(char::is_numeric) && !page_says_so)
    });
    let is_for_changing = SETTINGS.are_in(path) && !page_says_so
        || CHANGING.are_in(&last_parts)
        || CHANGING.are_in(name.split(' ').next().unwrap_or_default())
        || words::EDIT.are_in(&action.name)
        || words::REMOVE.are_in(&action.name)
        || holds_a_record;
    has_text
        && !is_for_changing
        && (action.is_submit
            || action.button.is_none()
            || words::ADD.are_in(&action.name)
            || words::SAVE.are_in(&action.name))
        && (page_says_so
            || passwords(action) == 0
                && (words::ADD.are_in(&action.name)
                    || is_blank && (action.button.is_none() || words::SAVE.are_in(&action.name))))
}
