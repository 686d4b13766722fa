//! The journeys that a record of the explorer's own offers.

use signoff_browser::Action;
use signoff_steps::literal;

use super::{creates, quoted};
use crate::page::{Reading, about, fields_key, is_a_quantity, key_of, passwords, path_of, takes_text};
use crate::segment::{Own, Task, Who};
use crate::walk::Walk;
use crate::words::{self, Words, spaced};

static BULK: Words = Words::new("all|every\\w*|selected");
/// What a name such as "Delete this one" says besides its verb.
static BARE: Words = Words::new(
    "remove|delete|destroy|trash|discard|this|the|my|it|item|line|entry|one|from|permanently|icon|svg|btn|button|fa|bi",
);
static MORE: Words = Words::new("increase|increment|plus|add one|one more");
static MOVES_ON: Words =
    Words::new("cancel \\w+|submit|approve|mark|archive|complete|withdraw|close \\w+|refund|return");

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
