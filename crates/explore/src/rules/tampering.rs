//! The server keeps the limits that the page does. A form's own request is sent again from the browser's session with
//! one limit broken, and judged by what it changed.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value as Json;
use signoff_browser::Field;
use signoff_steps::number::{self, Decimal};
use signoff_steps::{Part, Step, Subject, Token, Value};

use super::money::written_like;
use crate::forms::Sent;
use crate::ledger::Suspicion;
use crate::page::{Reading, about, is_a_quantity, path_of, takes_text};
use crate::script::{Script, expect, expect_in, template};
use crate::walk::Walk;
use crate::words::{self, Words};

static CSRF: Words =
    Words::new("csrf\\w*|xsrf\\w*|authenticity token|^token|verification token|form (?:key|token)|nonce|wpnonce");
static COUNTED: Words = Words::new("guests|people|attendees|seats|tickets|nights|days|hours|minutes|miles|age");
static SIGNED: Words = Words::new("adjust\\w*|change|balance|offset|difference|correction");
static PRICE: Words = Words::new("price|amount|total|cost|cents|pence|fee|rate");
const OUT_OF_RANGE: &str = "an out-of-range";
const FORM_PAGE: &str = "form";
const MOST_LIMITS: usize = 12;
const LONGEST_TRIED: usize = 3000;

/// How to see whether a request has done what the form does.
pub(crate) struct Effect {
    pub look: Script,
    /// These hold if it has not.
    pub unchanged: Vec<Step>,
}

struct Request {
    method: String,
    url: Value,
    /// Its address goes on from that of the form's page.
    is_below_the_page: bool,
    /// JSON that is not a text keeps its own form.
    fields: Vec<(String, Json)>,
    is_json: bool,
}

impl Request {
    fn of(walk: &Walk<'_>, sent: &Sent) -> Option<Self> {
        let write = sent.request.as_ref()?;
        let json =
            write.body.as_deref().and_then(|body| serde_json::from_str::<serde_json::Map<String, Json>>(body).ok());
        let encoded = write
            .body
            .as_deref()
            .filter(|body| !body.starts_with("--"))
            .map(|body| url::form_urlencoded::parse(body.as_bytes()).into_owned().collect());
        let pairs = || {
            encoded
                .unwrap_or_else(|| sent.action.sent.clone())
                .into_iter()
                .map(|(name, value): (String, String)| (name, Json::from(value)))
                .collect()
        };
        let is_json = json.is_some();
        let mut fields: Vec<(String, Json)> = json.map_or_else(pairs, |json| json.into_iter().collect());
        fields.retain(|(name, _)| !CSRF.are_in(name));
        // A record that the lead makes has another id on each run, which only its page's address knows.
        let below = write
            .url
            .strip_prefix(&sent.page)
            .filter(|_| walk.segment.own.is_some() && path_of(&sent.page).contains(char::is_numeric));
        let url = match (below, walk.open(&write.url)) {
            (Some(rest), _) => {
                [Part::Token(Token::Variable(FORM_PAGE.into())), Part::Text(rest.into())].into_iter().collect()
            }
            (_, Step::Open(url)) => url,
            _ => return None,
        };
        Some(Self { method: write.method.clone(), url, is_below_the_page: below.is_some(), fields, is_json })
    }

    /// The name under which a field's value is sent.
    fn name_of(&self, field: &Field, typed: &str) -> Option<String> {
        let named = self.fields.iter().find(|(name, _)| *name == field.name || *name == field.id);
        named
            .or(self
                .fields
                .iter()
                .find(|(_, value)| !typed.is_empty() && (value == typed || *value.to_string() == *typed)))
            .map(|(name, _)| name.clone())
    }

    /// With `changed` in place of what it had. `None` leaves that field out.
    fn steps(&self, walk: &Walk<'_>, sent: &Sent, changed: &[(&str, Option<Value>)]) -> Vec<Step> {
        let mut parts = Vec::new();
        for (name, original) in &self.fields {
            let text = original.as_str().map_or_else(|| original.to_string(), String::from);
            let typed = sent
                .entries
                .iter()
                .find(|entry| entry.field.name == *name && entry.field.r#type == "password")
                .map(|entry| entry.value.clone());
            let Some(value) = changed
                .iter()
                .find(|(own, _)| own == name)
                .map_or(Some(typed.unwrap_or_else(|| walk.value(&text))), |(_, value)| value.clone())
            else {
                continue;
            };
            let is_quoted = self.is_json
                && (original.is_string() || original.is_number() && value.template().parse::<f64>().is_err());
            let escaped = |text: &str| match Json::from(text).to_string() {
                quoted if is_quoted => quoted[1..quoted.len() - 1].to_string(),
                _ if self.is_json => text.into(),
                _ => utf8_percent_encode(text, NON_ALPHANUMERIC)
                    .to_string()
                    .replace("%2D", "-")
                    .replace("%2E", ".")
                    .replace("%5F", "_"),
            };
            let quote = if is_quoted { "\"" } else { "" };
            let separator = match (parts.is_empty(), self.is_json) {
                (true, _) => "",
                (_, true) => ", ",
                _ => "&",
            };
            parts.push(Part::Text(if self.is_json {
                format!("{separator}{}: {quote}", Json::from(name.as_str()))
            } else {
                format!("{separator}{}=", escaped(name))
            }));
            parts.extend(
                value
                    .parts()
                    .iter()
                    .map(|part| if let Part::Text(text) = part { Part::Text(escaped(text)) } else { part.clone() }),
            );
            parts.push(Part::Text(quote.into()));
        }
        let brace = |brace: &str| self.is_json.then(|| Part::Text(brace.into()));
        let body: Value = brace("{").into_iter().chain(parts).chain(brace("}")).collect();
        let send = Step::Send {
            method: self.method.clone(),
            url: self.url.clone(),
            body: Some(body).filter(|body| !body.parts().is_empty()),
        };
        self.is_below_the_page.then(|| Step::RememberUrl(FORM_PAGE.into())).into_iter().chain([send]).collect()
    }
}

/// The form's own request, unchanged.
pub(crate) fn as_sent(walk: &Walk<'_>, sent: &Sent) -> Vec<Step> {
    Request::of(walk, sent).map(|request| request.steps(walk, sent, &[])).unwrap_or_default()
}

fn try_out(
    walk: &Walk<'_>,
    sent: &Sent,
    rule: &str,
    title: String,
    request: Vec<Step>,
    look: &Script,
    checks: Vec<Step>,
) {
    if !checks.is_empty() {
        // Two ways to break one limit are both tried, and the title lets only the first be filed.
        let subject = format!("{title} {}", checks.last().map(Step::to_string).unwrap_or_default());
        let steps = request.into_iter().chain(look.steps()).chain(checks).collect();
        let suspicion = Suspicion::seen(rule, &subject, title, "The server refuses it, as the page would", steps)
            .untried()
            .with_its_lead();
        let url = sent.request.as_ref().map(|write| write.url.clone()).unwrap_or_default();
        walk.suspect_after(Script(walk.steps.0[..sent.start].to_vec()), Suspicion { url, ..suspicion });
    }
}

/// Each limit of a field: what breaking it is called, the value that does, and whether the value itself must be found.
/// A server may rightly cut a text short or bring a number into range, so a record with another value is no bug.
fn limits_of(field: &Field, typed: &Value) -> Vec<(String, Option<Value>, bool)> {
    let number = |text: &str| {
        text.parse::<f64>()
            .ok()
            .map(|number| number as i64)
            .filter(|_| field.r#type == "number" || field.r#type == "range")
    };
    let mut limits = Vec::new();
    if field.required && (takes_text(field) || field.r#type == "checkbox") {
        limits.push(("no".into(), takes_text(field).then(Value::default), false));
    }
    if field.r#type == "email" {
        limits.push(("a malformed".into(), Some(template("{{$randomWord:39}}{{$randomInt:39}}")), false));
    }
    if !field.pattern.is_empty() && takes_text(field) {
        limits.push(("a malformed".into(), Some(Value::literal("?! ~")), false));
    }
    if field.minlength.parse().is_ok_and(|shortest: usize| shortest > 2) {
        limits.push(("too short a".into(), Some(Value::literal("x7")), false));
    }
    if let Some(longest) = field.maxlength.parse::<usize>().ok().filter(|longest| {
        *longest < LONGEST_TRIED && takes_text(field) && field.r#type != "email" && field.pattern.is_empty()
    }) {
        limits.push((
            "too long a".into(),
            Some(template(&format!(
                "{}{}",
                Some(typed.template()).filter(|text| text.contains("{{")).unwrap_or_else(|| crate::data::unique(39)),
                "z".repeat(longest)
            ))),
            true,
        ));
    }
    let options = field
        .options
        .iter()
        .filter_map(|option| number::read(option).ok()?.try_into().ok())
        .max()
        .filter(|_| field.options.iter().all(|option| number::read(option).is_ok()));
    // Nobody means a price or a number of things to be negative, whether or not the page says so.
    let counts = PRICE.are_in(&about(field)) || words::QUANTITY.are_in(&about(field)) || COUNTED.are_in(&about(field));
    limits.extend(
        number(&field.min)
            .or(number("0").filter(|_| counts && !SIGNED.are_in(&about(field))))
            .map(|min| (OUT_OF_RANGE.into(), Some(Value::literal((min.min(0) - 73).to_string())), true)),
    );
    limits.extend(
        number(&field.max)
            .or(options)
            .map(|max: i64| (OUT_OF_RANGE.into(), Some(Value::literal((max + 73).to_string())), true)),
    );
    limits
}

pub(crate) fn break_each_limit(walk: &mut Walk<'_>, sent: &Sent, effect: &Effect, subject: &str) {
    let Some(request) = Request::of(walk, sent) else { return };
    let mut tried = 0;
    for field in &sent.action.fields {
        let entry = sent.entries.iter().find(|entry| entry.field.handle == field.handle);
        // A given account's name and address are what it logs in with.
        let Some(name) = request
            .name_of(field, &field.value)
            .filter(|_| entry.is_some() || !words::CREDENTIAL.are_in(&about(field)))
        else {
            continue;
        };
        let typed = entry.map(|entry| entry.value.clone()).unwrap_or_default();
        for (how, value, must_be_found) in limits_of(field, &typed) {
            let is_about_it = |check: &&Step| matches!(check, Step::ExpectText { text, .. } if *text == typed);
            let checks: Vec<Step> = match (&value, effect.unchanged.iter().find(is_about_it)) {
                (Some(value), Some(Step::ExpectText { subject: Subject::Element(target), .. })) if must_be_found => {
                    vec![expect_in(target.clone(), value.clone(), false)]
                }
                // A page may write a number with two decimals, and its sign before the currency.
                (Some(value), _) if how == OUT_OF_RANGE => {
                    let with_cents = Value::literal(format!("{}.00", value.template().trim_start_matches('-')));
                    let in_the_field = entry
                        .filter(|_| walk.segment.own.is_some() || effect.look == walk.segment.lead)
                        .map(|entry| Step::If {
                            condition: Box::new(Step::ExpectState {
                                target: entry.target.clone(),
                                state: signoff_steps::ElementState::Visible,
                            }),
                            then: vec![expect_in(entry.target.clone(), value.clone(), false)],
                        });
                    let is_new = |text: &Value| !walk.page.shows(&text.template());
                    in_the_field
                        .into_iter()
                        .chain([with_cents, value.clone()].into_iter().filter(is_new).map(|text| expect(text, false)))
                        .collect()
                }
                (Some(value), _) if must_be_found => vec![expect(value.clone(), false)],
                (value, about_it) => {
                    let others = effect.unchanged.iter().filter(|check| !is_about_it(check)).take(1).cloned();
                    let itself = about_it
                        .zip(value.clone().filter(|value| value.tokens().next().is_some()))
                        .map(|(_, value)| expect(value, false));
                    others.chain(itself).collect()
                }
            };
            let twins = sent
                .action
                .fields
                .iter()
                .filter(|other| other.r#type == "password" && field.r#type == "password")
                .map(|other| other.name.as_str());
            let changed: Vec<(&str, Option<Value>)> =
                twins.chain([name.as_str()]).map(|name| (name, value.clone())).collect();
            let title = format!(
                "The server accepts {subject} with {how} \"{}\"",
                field.label.trim_end_matches([':', '*', ' '])
            );
            let rule = if how == OUT_OF_RANGE { "out-of-range" } else { "server-validation" };
            tried += 1;
            if tried <= MOST_LIMITS {
                try_out(walk, sent, rule, title, request.steps(walk, sent, &changed), &effect.look, checks);
            }
        }
    }
    alter_prices(walk, sent, &request, &effect.look, true);
    let free_texts = sent.entries.iter().filter(|entry| {
        matches!(entry.field.r#type.as_str(), "text" | "textarea") && entry.value.tokens().next().is_some()
    });
    let awkward = free_texts.filter_map(|entry| {
        Some((request.name_of(&entry.field, "")?, template(&format!("{} O'Né 李%", entry.value.template()))))
    });
    let awkward: Vec<(String, Value)> = awkward.collect();
    let changed: Vec<_> = awkward.iter().map(|(name, value)| (name.as_str(), Some(value.clone()))).collect();
    if !changed.is_empty() {
        let title = format!("A script fails once {subject} has an apostrophe or an accent");
        try_out(
            walk,
            sent,
            "uncaught-exception",
            title,
            request.steps(walk, sent, &changed),
            &effect.look,
            vec![Step::ExpectNoErrors],
        );
    }
}

/// For a request that puts something into a basket, which `view` shows.
pub(crate) fn break_the_amounts(walk: &Walk<'_>, sent: &Sent, view: &Script, price: Option<&str>) {
    let Some(request) = Request::of(walk, sent) else { return };
    alter_prices(walk, sent, &request, view, false);
    let field = sent.action.fields.iter().find(|field| is_a_quantity(field));
    let name = field
        .and_then(|field| request.name_of(field, &field.value))
        .or_else(|| request.fields.iter().map(|(name, _)| name.clone()).find(|name| words::QUANTITY.are_in(name)));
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
        .chain(too_many.map(|most| ("more than the largest quantity", most + 1)))
    {
        let by_amount =
            written_like(unit * Decimal::from(quantity), price).map(|amount| expect(Value::literal(amount), false));
        let by_field = sent.entries.first().filter(|_| walk.segment.own.is_some()).map(|entry| Step::If {
            condition: Box::new(Step::ExpectState {
                target: entry.target.clone(),
                state: signoff_steps::ElementState::Visible,
            }),
            then: vec![expect_in(entry.target.clone(), Value::literal(quantity.to_string()), false)],
        });
        let step = request.steps(walk, sent, &[(&name, Some(Value::literal(quantity.to_string())))]);
        try_out(
            walk,
            sent,
            "out-of-range",
            format!("A basket's line can be {doing} {how}"),
            step,
            view,
            by_amount.into_iter().chain(by_field).collect(),
        );
    }
}

/// A price that the page sends along, and that nobody typed, is the server's to know.
fn alter_prices(walk: &Walk<'_>, sent: &Sent, request: &Request, look: &Script, shows_in_the_answer: bool) {
    let is_hidden = |name: &str| sent.action.fields.iter().all(|field| field.name != name && field.id != name);
    for (name, value) in request.fields.iter().filter(|(name, _)| PRICE.are_in(name) && is_hidden(name)) {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        let altered = if text.contains('.') { "0.37" } else { "37" };
        let shown = if text.contains('.') || text.len() > 2 { "0.37" } else { "37.00" };
        let in_the_answer = shows_in_the_answer.then(|| Step::ExpectText {
            subject: Subject::Response,
            text: Value::literal(shown),
            present: false,
        });
        let look = Script(in_the_answer.into_iter().chain(look.steps()).collect());
        let step = request.steps(walk, sent, &[(name, Some(Value::literal(altered)))]);
        try_out(
            walk,
            sent,
            "hidden-price",
            format!("The server trusts the hidden field \"{name}\""),
            step,
            &look,
            vec![expect(Value::literal(shown), false)],
        );
    }
}
