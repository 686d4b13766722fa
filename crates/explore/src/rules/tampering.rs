//! The server keeps the limits that the page does. A form is sent again from the browser's session with one limit
//! broken in its request, and judged by what that changed.

use serde_json::Value as Json;
use signoff_browser::Field;
use signoff_steps::number::{self, Decimal};
use signoff_steps::{ElementState, Step, Subject, Target, Value};

use super::money::written_like;
use crate::data::unique;
use crate::forms::Sent;
use crate::ledger::Suspicion;
use crate::page::{Reading, about, is_a_quantity, takes_text};
use crate::script::{Script, expect, expect_in, template};
use crate::walk::Walk;
use crate::words::{self, Words};

static COUNTED: Words = Words::new("guests|people|attendees|seats|tickets|nights|days|hours|minutes|miles|age");
static SIGNED: Words = Words::new("adjust\\w*|change|balance|offset|difference|correction");
static RATING: Words = Words::new("rating|stars|score");
static PRICE: Words = Words::new("price|amount|total|cost|cents|pence|fee|rate");
const OUT_OF_RANGE: &str = "an out-of-range";
const MOST_LIMITS: usize = 12;
const LONGEST_TRIED: usize = 3000;

/// How to see whether a request has done what the form does.
pub(crate) struct Effect {
    pub look: Script,
    /// These hold if it has not.
    pub unchanged: Vec<Step>,
}

/// The names and the values that a form's request carried.
struct Carried(Vec<(String, String)>);

fn leaves_of(name: &str, json: &Json) -> Vec<(String, String)> {
    match json {
        Json::Object(fields) => fields.iter().flat_map(|(name, inner)| leaves_of(name, inner)).collect(),
        Json::Array(items) => items.iter().flat_map(|inner| leaves_of(name, inner)).collect(),
        leaf => vec![(name.into(), leaf.as_str().map_or_else(|| leaf.to_string(), String::from))],
    }
}

impl Carried {
    fn by(sent: &Sent) -> Option<Self> {
        let body = sent.request.as_ref()?.body.as_deref()?;
        Some(Self(match serde_json::from_str(body) {
            Ok(json) => leaves_of("", &json),
            Err(_) if body.starts_with("--") => sent.action.sent.clone(),
            Err(_) => url::form_urlencoded::parse(body.as_bytes()).into_owned().collect(),
        }))
    }

    fn name_of(&self, field: &Field) -> Option<&str> {
        let named = self.0.iter().find(|(name, _)| *name == field.name || *name == field.id);
        named
            .or(self.0.iter().find(|(_, value)| !field.value.is_empty() && *value == field.value))
            .map(|(name, _)| name.as_str())
    }
}

fn change(name: &str, value: Option<Value>) -> Step {
    Step::AlterRequest { field: Value::literal(name), value }
}

fn try_out(
    walk: &Walk<'_>,
    sent: &Sent,
    (rule, title): (&str, String),
    changes: Vec<Step>,
    look: &Script,
    checks: Vec<Step>,
) {
    if let Some((first, _)) = changes.first().zip(checks.first()) {
        // Two ways to break one limit are both tried, and the title lets only the first be filed.
        let subject = format!("{title} {first}");
        let steps = [changes, walk.steps.0[sent.key.clone()].to_vec(), look.steps(), checks].concat();
        let suspicion =
            Suspicion::seen(rule, &subject, title, "The server refuses it", steps).untried().with_its_lead();
        let url = sent.request.as_ref().map(|write| write.url.clone()).unwrap_or_default();
        walk.suspect_after(Script(walk.steps.0[..sent.key.start].to_vec()), Suspicion { url, ..suspicion });
    }
}

fn in_thousands(digits: &str) -> String {
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

fn not_held_by(field: &Target, value: Value) -> Step {
    let condition = Box::new(Step::ExpectState { target: field.clone(), state: ElementState::Visible });
    Step::If { condition, then: vec![expect_in(field.clone(), value, false)], otherwise: Vec::new() }
}

/// Each limit of a field: what breaking it is called, the value that does, and whether the value itself must be found.
/// A server may rightly cut a text short or bring a number into range, so a record with another value is no bug.
fn limits_of(field: &Field) -> Vec<(&'static str, Option<Value>, bool)> {
    let number = |text: &str| {
        text.parse::<f64>()
            .ok()
            .map(|number| number as i64)
            .filter(|_| field.r#type == "number" || field.r#type == "range")
    };
    let (mut limits, is_text) = (Vec::new(), takes_text(field));
    if field.required && (is_text || field.r#type == "checkbox") {
        limits.push(("no", is_text.then(Value::default), false));
    }
    if field.r#type == "email" {
        limits.push(("a malformed", Some(template(&unique(39))), true));
    }
    if !field.pattern.is_empty() && is_text {
        limits.push(("a malformed", Some(template(&format!("{} ?! ~", unique(39)))), true));
    }
    if field.minlength.parse().is_ok_and(|shortest: usize| shortest > 2) {
        limits.push(("too short a", Some(Value::literal("x7")), false));
    }
    if let Some(longest) =
        field.maxlength.parse::<usize>().ok().filter(|longest| {
            *longest < LONGEST_TRIED && is_text && field.r#type != "email" && field.pattern.is_empty()
        })
    {
        limits.push(("too long a", Some(template(&format!("{}{}", unique(39), "z".repeat(longest)))), true));
    }
    // Nobody means a price or a number of things to be negative, whether or not the page says so.
    let counts = [&PRICE, &words::QUANTITY, &COUNTED].iter().any(|words| words.are_in(&about(field)))
        && !SIGNED.are_in(&about(field));
    let options: Option<Vec<i64>> = field.options.iter().map(|option| option.parse().ok()).collect();
    let too_low = number(&field.min).or(number("0").filter(|_| counts)).map(|min| min.min(0) - 73);
    let too_high = number(&field.max).or(options.into_iter().flatten().max()).map(|max| max.saturating_add(673));
    limits.extend(
        too_low
            .into_iter()
            .chain(too_high)
            .map(|number| (OUT_OF_RANGE, Some(Value::literal(number.to_string())), true)),
    );
    limits
}

pub(crate) fn break_each_limit(walk: &Walk<'_>, sent: &Sent, effect: &Effect, subject: &str) {
    let Some(carried) = Carried::by(sent) else { return };
    let entry_for = |field: &Field| sent.entries.iter().find(|entry| entry.field.handle == field.handle);
    // On a given account, only what was typed is put back.
    let fields = sent.action.fields.iter().filter(|field| {
        entry_for(field).is_some() || walk.tidy.0.is_empty() && !words::CREDENTIAL.are_in(&about(field))
    });
    let mut limits: Vec<_> =
        fields.flat_map(|field| limits_of(field).into_iter().map(move |limit| (field, limit))).collect();
    limits.sort_by_key(|(_, (how, ..))| *how != OUT_OF_RANGE);
    for (field, (how, value, must_be_found)) in limits.into_iter().take(MOST_LIMITS) {
        let (Some(name), entry) = (carried.name_of(field), entry_for(field)) else { continue };
        let is_about_it = |check: &&Step| matches!(check, Step::ExpectText { text, .. } if Some(text) == entry.map(|entry| &entry.value));
        let is_in_a_form =
            effect.unchanged.iter().any(|check| matches!(check, Step::ExpectText { subject: Subject::Element(_), .. }));
        let checks: Vec<Step> = match value.clone().filter(|_| must_be_found) {
            // What signs somebody up is not shown anywhere, so only that it did can tell.
            Some(value) if field.r#type != "email" || effect.unchanged.iter().any(|check| is_about_it(&check)) => {
                // A page may write a number with two decimals, and its sign before the currency.
                let with_cents = (how == OUT_OF_RANGE)
                    .then(|| Value::literal(format!("{}.00", in_thousands(value.template().trim_start_matches('-')))));
                let shown =
                    with_cents.into_iter().chain([value.clone()]).filter(|text| !walk.page.shows(&text.template()));
                shown
                    .map(|text| expect(text, false))
                    .chain(entry.filter(|_| is_in_a_form).map(|entry| not_held_by(&entry.target, value.clone())))
                    .collect()
            }
            // A server that keeps an old value in place of a bad one, and saves the rest, has not accepted it.
            _ if is_in_a_form => {
                let had_a_value = entry.filter(|entry| !entry.field.value.is_empty() && takes_text(field));
                had_a_value
                    .map(|entry| expect_in(entry.target.clone(), walk.value(&entry.field.value), true))
                    .into_iter()
                    .collect()
            }
            _ => effect.unchanged.iter().filter(|check| !is_about_it(check)).take(1).cloned().collect(),
        };
        let twins =
            sent.action.fields.iter().filter(|other| {
                other.r#type == "password" && field.r#type == "password" && other.handle != field.handle
            });
        let changes = twins
            .filter_map(|twin| carried.name_of(twin))
            .chain([name])
            .map(|name| change(name, value.clone()))
            .collect();
        let title =
            format!("The server accepts {subject} with {how} \"{}\"", field.label.trim_end_matches([':', '*', ' ']));
        try_out(
            walk,
            sent,
            (if how == OUT_OF_RANGE { "out-of-range" } else { "server-validation" }, title),
            changes,
            &effect.look,
            checks,
        );
    }
    alter_prices(walk, sent, &carried, &effect.look);
    // Stars are often drawn by a script, so no field states their limit.
    let is_stated = |name: &str| {
        sent.action
            .fields
            .iter()
            .any(|field| field.name == name && matches!(field.r#type.as_str(), "number" | "range" | "select"))
    };
    for (name, _) in
        carried.0.iter().filter(|(name, value)| RATING.are_in(name) && value.parse::<u8>().is_ok() && !is_stated(name))
    {
        let (title, beyond) =
            (format!("The server accepts {subject} with {OUT_OF_RANGE} \"{name}\""), Value::literal("678"));
        try_out(
            walk,
            sent,
            ("out-of-range", title),
            vec![change(name, Some(beyond.clone()))],
            &effect.look,
            vec![expect(beyond, false)],
        );
    }
    let is_free = |field: &&Field| matches!(field.r#type.as_str(), "text" | "textarea") && entry_for(field).is_some();
    let names = sent
        .action
        .fields
        .iter()
        .filter(is_free)
        .filter(|field| field.pattern.is_empty())
        .filter_map(|field| carried.name_of(field));
    let awkward = names.map(|name| change(name, Some(template(&format!("{} O'Né 李%", unique(39)))))).collect();
    let title = format!("A script fails once {subject} has an apostrophe or an accent");
    try_out(walk, sent, ("uncaught-exception", title), awkward, &effect.look, vec![Step::ExpectNoErrors]);
}

/// For a request that puts something into a basket, which `view` shows.
pub(crate) fn break_the_amounts(walk: &Walk<'_>, sent: &Sent, view: &Script, price: Option<&str>) {
    let Some(carried) = Carried::by(sent) else { return };
    alter_prices(walk, sent, &carried, view);
    let field = sent.action.fields.iter().find(|field| is_a_quantity(field));
    let name = field.and_then(|field| carried.name_of(field)).or(carried
        .0
        .iter()
        .map(|(name, _)| name.as_str())
        .find(|name| words::QUANTITY.are_in(name)));
    let (Some(name), Some((unit, price))) = (name, price.and_then(|text| Some((number::read(text).ok()?, text))))
    else {
        return;
    };
    let too_many = field.and_then(|field| {
        field.max.parse::<i64>().ok().or(field.options.iter().filter_map(|option| option.parse().ok()).max())
    });
    let doing = if walk.segment.own.is_some() { "changed to" } else { "added with" };
    for (how, quantity) in [("a negative quantity", -3)]
        .into_iter()
        .chain(too_many.map(|most| ("more than the largest quantity", most.saturating_add(1))))
    {
        let written = Value::literal(quantity.to_string());
        let by_amount = written_like(unit * Decimal::from(quantity), price).filter(|amount| !walk.page.shows(amount));
        let by_field = sent
            .entries
            .first()
            .filter(|_| walk.segment.own.is_some())
            .map(|entry| not_held_by(&entry.target, written.clone()));
        let checks =
            by_field.into_iter().chain(by_amount.map(|amount| expect(Value::literal(amount), false))).collect();
        try_out(
            walk,
            sent,
            ("out-of-range", format!("A basket's line can be {doing} {how}")),
            vec![change(name, Some(written))],
            view,
            checks,
        );
    }
}

/// A price that the page sends along, and that nobody typed, is the server's to know.
fn alter_prices(walk: &Walk<'_>, sent: &Sent, carried: &Carried, look: &Script) {
    let is_hidden = |name: &str| sent.action.fields.iter().all(|field| carried.name_of(field) != Some(name));
    for (name, text) in
        carried.0.iter().filter(|(name, text)| PRICE.are_in(name) && is_hidden(name) && text.parse::<f64>().is_ok())
    {
        let (altered, shown) = if text.contains('.') { ("0.37", vec!["0.37"]) } else { ("37", vec!["0.37", "37.00"]) };
        let checks = shown
            .into_iter()
            .filter(|amount| !walk.page.shows(amount))
            .map(|amount| expect(Value::literal(amount), false))
            .collect();
        let title = format!("The server trusts the hidden field \"{name}\"");
        try_out(walk, sent, ("hidden-price", title), vec![change(name, Some(Value::literal(altered)))], look, checks);
    }
}
