//! Decides which journeys a page offers, and which of them are the explorer's to take.

use signoff_browser::{Action, Field, Survey};
use signoff_steps::literal;

use crate::page::{
    Reading, about, field_key, fields_key, is_a_quantity, is_login, key_of, looks_made_up, passwords, path_of,
    price_of, takes_text,
};
use crate::segment::{Own, Task, Who};
use crate::walk::{Walk, Walked};
use crate::words::{self, Words, spaced};

static COLLECTS: Words = Words::new("add|save|put|keep");
static SETTINGS: Words = Words::new("settings|preferences|edit|change");
static FILTERS: Words = Words::new("sort|refine|show|apply filters?");
static NARROWS: Words = Words::new("sort|filter|order by");
/// Words that say that a page is for making something, and that are no noun for it.
static MAKING: Words =
    Words::new("add|new|create|compose|write|submit|reserve|^(?:book|post|request|send|schedule|log|report) an?");
static CHANGING: Words = Words::new("edit|change|update|modify");
static BULK: Words = Words::new("all|every\\w*|selected");
static ADDRESSES: Words = Words::new("address\\w*");
/// What a name such as "Delete this one" says besides its verb.
static BARE: Words = Words::new(
    "remove|delete|destroy|trash|discard|this|the|my|it|item|line|entry|one|from|permanently|icon|svg|btn|button|fa|bi",
);
static MORE: Words = Words::new("increase|increment|plus|add one|one more");
static MOVES_ON: Words =
    Words::new("cancel \\w+|submit|approve|mark|archive|complete|withdraw|close \\w+|refund|return");
pub(crate) static NEXT_PAGE: Words = Words::new("^(?:next|older|more|2)");
const MOST_REVEALED: usize = 5;
const MOST_OPTIONS: usize = 4;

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

fn plan_filters(walk: &Walk<'_>, page: &Survey, action: &Action, searches: &dyn Fn(&Field) -> bool) {
    let list = page.main_list();
    if list.iter().filter(|record| !looks_made_up(&record.title)).count() < 2 {
        return;
    }
    // The same controls over the same kind of list do the same on any page.
    let (place, name) = (list.first().map_or("", |record| &record.list), page.name());
    let place = if list.iter().all(|record| !record.amounts.is_empty()) {
        place
    } else {
        &format!("{place} {}", walk.pattern().split('?').next().unwrap_or_default())
    };
    for field in &action.fields {
        let (key, label) = (format!("{place} {}", field_key(field)), field.label.trim_end_matches([':', ' ']));
        let narrow = |choice: &str, title: String| {
            walk.follow_up(
                format!("narrow {key} {choice}"),
                title,
                Task::Narrow(key_of(action), field_key(field), choice.into()),
                None,
            )
        };
        match field.r#type.as_str() {
            "select" => {
                let others = field.options.iter().filter(|option| **option != field.value);
                let is_a_sort = spaced(&about(field)).contains("sort") || spaced(&about(field)).contains("order");
                others
                    .take(if is_a_sort { MOST_OPTIONS } else { 3 })
                    .for_each(|option| narrow(option, format!("{label} \"{option}\" on \"{name}\"")));
            }
            "checkbox" if !field.ticked => narrow("", format!("\"{label}\" narrows \"{name}\"")),
            _ if crate::rules::lists::price_bound(field).is_some() => {
                let mut prices: Vec<_> = list.iter().filter_map(|record| price_of(record)).collect();
                prices.sort();
                prices
                    .get(prices.len() / 2)
                    .into_iter()
                    .for_each(|middle| narrow(&middle.ceil().to_string(), format!("\"{label}\" narrows \"{name}\"")));
            }
            _ if takes_text(field) && (searches(field) || action.fields.len() == 1) => walk.follow_up(
                format!("search {key}"),
                format!("Search on \"{name}\" finds what matches"),
                Task::Search(key_of(action)),
                None,
            ),
            _ => {}
        }
    }
}

fn plan_links(walk: &Walk<'_>, page: &Survey) {
    let (list, name, own) = (page.main_list(), page.name(), walk.pattern());
    if list.iter().filter(|record| !looks_made_up(&record.title)).count() < 2 || own.contains('?') {
        return;
    }
    let is_priced = list.iter().all(|record| !record.amounts.is_empty());
    let build = list.first().map(|record| record.list.clone()).unwrap_or_default();
    if list.iter().all(|record| record.link.is_some()) {
        walk.follow_up(
            format!("detail {build}"),
            format!("A record on \"{name}\" opens its own page"),
            Task::Detail,
            None,
        );
    }
    let on_this_page = |address: &str| address.split('?').next() == page.url.split('?').next();
    for (link, url, pattern) in crate::map::patterns_of(page)
        .into_iter()
        .filter(|(link, ..)| link.is_shown && link.record.is_none() && !link.name.is_empty())
    {
        let is_a_category = is_priced && spaced(url.path()).split(' ').any(|word| word.starts_with("categor"));
        if (on_this_page(&link.address) && url.query().is_some() || is_a_category)
            && crate::map::objection_to(link, &url, &walk.explorer.scope.origins).is_none()
        {
            // What stands on a later page, or first, changes as a list grows. A catalogue does not grow by being tested.
            let is_sorting = crate::rules::lists::order_meant_by(&link.name).is_some();
            if is_priced || !NEXT_PAGE.are_in(&link.name) && !is_sorting && !pattern.contains("page") {
                let key = format!(
                    "follow {} {}",
                    pattern.rsplit('/').next().unwrap_or_default(),
                    if is_sorting {
                        &link.name
                    } else if is_priced {
                        &build
                    } else {
                        &own
                    }
                );
                walk.follow_up(
                    key,
                    format!("\"{}\" on \"{name}\" changes the list", name_of_a_choice(&link.name, &url)),
                    Task::Follow(link.address.clone()),
                    None,
                );
            }
        }
    }
}

/// Without its count. "Yes" says nothing until it has the name of what it is the answer to.
fn name_of_a_choice(name: &str, url: &url::Url) -> String {
    let words: Vec<&str> = name.split(' ').filter(|word| !word.contains(|c: char| c.is_numeric())).collect();
    match url.query_pairs().last() {
        Some((parameter, _)) if name.len() < 4 && parameter.len() > 2 => format!("{}: {name}", spaced(&parameter)),
        _ if words.is_empty() => name.into(),
        _ => words.join(" "),
    }
}

pub(crate) fn adds_one(action: &Action) -> bool {
    action.name == "+" || MORE.are_in(&action.name)
}

/// Whether a control removes the record itself, and not something of it such as its picture.
pub(crate) fn removes(name: &str, noun: &str, mark: &str) -> bool {
    let known = spaced(&format!("{noun} {noun}s {mark}"));
    let words = spaced(name);
    words::REMOVE.are_in(name)
        && (literal::contains(name, noun)
            || words.split(' ').all(|word| BARE.are_in(word) || known.split(' ').any(|own| own == word)))
}

/// Queues what can be done to a record of the explorer's own, on the page that is open. `is_all_its_own` says that the
/// whole page is about that record, and not only a row.
pub(crate) fn plan_for_own(walk: &mut Walk<'_>, own: &Own, is_all_its_own: bool) {
    let (page, mark, noun) = (walk.page.clone(), walk.resolve(&own.mark), &own.noun);
    let is_its_row =
        |action: &Action| page.record(action.record).is_some_and(|record| literal::contains(&record.text, &mark));
    let suffix = if own.is_basket && walk.segment.who != Who::Guest { ", logged in" } else { "" };
    // A record's page also has the controls of what it belongs to. Its own forms name it.
    let path = path_of(&page.url);
    let id = path.split(['/', '?', '=', '&', '#']).rfind(|part| part.contains(char::is_numeric));
    let names_it = |action: &Action| {
        let address = path_of(&action.address);
        own.is_basket
            || address.is_empty()
            || id.is_none_or(|id| {
                address.split(['/', '?', '=', '&', '#']).any(|part| part == id)
                    || action.sent.iter().any(|(_, value)| value == id)
            })
    };
    let mut pressed = 0;
    for action in page.actions.iter().filter(|action| {
        !action.is_chrome
            && !action.is_get
            && (is_its_row(action)
                || is_all_its_own
                    && names_it(action)
                    && !BULK.are_in(&action.name)
                    && (action.record.is_none() || !action.fields.is_empty() && !own.is_basket))
    }) {
        let (key, around) = (key_of(action), format!("{} {}", action.name, path_of(&action.address)));
        let field =
            |words: &Words| action.fields.iter().any(|field| words.are_in(&about(field)) && field.r#type != "checkbox");
        let is_filled = action.fields.iter().any(|field| takes_text(field) && !field.value.is_empty());
        let (kind, title, task) = match () {
            () if words::CAUTION.are_in(&around) || passwords(action) > 0 || words::SEARCH.are_in(&action.name) => {
                continue;
            }
            () if action.fields.iter().any(|field| field.r#type == "file") && !is_filled => continue,
            () if removes(&action.name, noun, &mark) || words::REMOVE.are_in(&action.name) && is_its_row(action) => {
                ("remove".into(), format!("{} takes it out of the {noun}", quoted(action)), Task::Press(key))
            }
            () if own.is_basket && action.fields.iter().all(is_a_quantity) && adds_one(action) => {
                ("more".into(), format!("Adding one more changes the {noun}"), Task::Quantity(key))
            }
            () if own.is_basket
                && action.fields.iter().any(is_a_quantity)
                && !matches!(action.name.as_str(), "-" | "−")
                && !words::REMOVE.are_in(&action.name) =>
            {
                ("quantity".into(), format!("Changing a quantity changes the {noun}"), Task::Quantity(key))
            }
            () if own.is_basket && field(&words::COUPON) => {
                ("coupon".into(), format!("An advertised code lowers the {noun}'s total"), Task::Coupon(key))
            }
            () if own.is_basket || words::REMOVE.are_in(&action.name) => continue,
            () if is_its_row(action)
                && action.button.is_none()
                && action.fields.iter().all(|field| {
                    field.r#type == "checkbox"
                        && !BULK.are_in(&about(field))
                        && !about(field).to_lowercase().contains("select")
                }) =>
            {
                ("tick".into(), format!("Ticking the {noun} is kept"), Task::Edit(key))
            }
            () if is_filled && (words::SAVE.are_in(&action.name) || action.button.is_none()) => (
                format!("edit {}", fields_key(action)),
                format!("{} keeps changes to the {noun}", quoted(action)),
                Task::Edit(key),
            ),
            () if !action.is_submit
                && action.fields.is_empty()
                && (words::EDIT.are_in(&action.name)
                    || words::ADD.are_in(&action.name) && !MOVES_ON.are_in(&action.name)) =>
            {
                (format!("reveal {key}"), format!("{} on the {noun} shows more", quoted(action)), Task::Reveal(key))
            }
            () if creates("", "", action) => (
                format!("create {}", fields_key(action)),
                format!("{} adds to the {noun}", quoted(action)),
                Task::Create(key, false),
            ),
            () if (action.is_submit
                || is_its_row(action)
                || words::ADD.are_in(&action.name) && !action.fields.is_empty()
                || MOVES_ON.are_in(&action.name))
                && !action.name.is_empty()
                && !action.is_nameless
                && !is_filled
                && pressed < 4 =>
            {
                pressed += 1;
                (format!("press {key}"), format!("{} changes the {noun}", quoted(action)), Task::Press(key))
            }
            () => continue,
        };
        let title = if kind == "remove" && !words::COLLECTION.are_in(noun) {
            format!("{} removes the {noun}", quoted(action))
        } else {
            title
        };
        walk.follow_up(format!("{noun}: {kind}"), title, task, Some(own.clone()));
    }
    if own.is_basket && words::BASKET.are_in(noun) {
        walk.follow_up(
            format!("check out{suffix}"),
            format!("Checking out places an order{suffix}"),
            Task::CheckOut(false),
            Some(own.clone()),
        );
    }
}
