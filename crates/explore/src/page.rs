//! Questions about a surveyed page. No I/O.

use std::sync::LazyLock;

use regex::Regex;
use signoff_browser::{Action, Field, Handle, Record, Survey};
use signoff_steps::literal;
use signoff_steps::number::{self, Decimal};
use url::Url;

use crate::words::{self, spaced};

/// What [`crate::data`] makes up, so an earlier exploration's or test's leftovers.
static MADE_UP: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"[a-z]{5,}\d{3,4}\b|[0-9a-f]{8}-[0-9a-f]{4}|\.[0-9a-f]{12}@").ok());

pub(crate) fn looks_made_up(text: &str) -> bool {
    MADE_UP.iter().any(|pattern| pattern.is_match(text))
}

pub(crate) fn without_made_up(text: &str) -> String {
    text.split(' ').filter(|word| !looks_made_up(word)).collect::<Vec<_>>().join(" ")
}

/// The path with its query, as an `Open` step has it.
pub(crate) fn path_of(address: &str) -> String {
    Url::parse(address).map(|url| url[url::Position::BeforePath..].to_string()).unwrap_or_default()
}

fn without_digits(text: &str) -> String {
    spaced(&without_made_up(text))
        .split(' ')
        .filter(|word| !word.starts_with(|c: char| c.is_numeric()))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The same on every visit, and for the same field of another row.
pub(crate) fn field_key(field: &Field) -> String {
    let given = [&field.name, &field.label, &field.placeholder, &field.id].into_iter().find(|text| !text.is_empty());
    // `line1` and `line2` are two fields, but `form-0-quantity` and `form-1-quantity` are one.
    given
        .map_or("", String::as_str)
        .split(['-', '_', '[', ']', '.'])
        .filter(|part| part.parse::<u64>().is_err())
        .collect::<Vec<_>>()
        .join("_")
}

pub(crate) fn fields_key(action: &Action) -> String {
    let mut keys: Vec<String> = action.fields.iter().map(field_key).collect();
    keys.dedup();
    keys.join(",")
}

pub(crate) fn key_of(action: &Action) -> String {
    let name = if action.name.contains(char::is_alphabetic) {
        without_digits(&action.name)
    } else {
        action.name.replace(char::is_numeric, "")
    };
    format!("{name}|{}", fields_key(action))
}

/// All that says what a field is for.
pub(crate) fn about(field: &Field) -> String {
    format!("{} {} {} {}", field.label, field.name, field.id, field.autocomplete)
}

pub(crate) fn takes_text(field: &Field) -> bool {
    matches!(field.r#type.as_str(), "text" | "textarea" | "email" | "tel" | "url" | "search")
}

/// In a basket, or beside a button that adds to one, a number is a quantity whatever it is called.
pub(crate) fn is_a_quantity(field: &Field) -> bool {
    let lists_numbers = !field.options.is_empty() && field.options.iter().all(|option| option.parse::<u32>().is_ok());
    field.r#type == "number" || lists_numbers || words::QUANTITY.are_in(&about(field)) && field.r#type != "checkbox"
}

pub(crate) fn passwords(action: &Action) -> usize {
    action.fields.iter().filter(|field| field.r#type == "password").count()
}

pub(crate) fn is_login(action: &Action) -> bool {
    let others = action.fields.iter().filter(|field| takes_text(field)).count();
    let has_a_choice = action.fields.iter().any(|field| field.r#type == "radio");
    passwords(action) == 1
        && others == 1
        && !has_a_choice
        && !words::SIGN_UP.are_in(&action.name)
        && action.button.is_some()
}

pub(crate) fn price_of(record: &Record) -> Option<Decimal> {
    number::read(record.amounts.first()?).ok()
}

pub(crate) trait Reading {
    fn shows(&self, text: &str) -> bool;
    /// It shows the text elsewhere than in a message, which would be gone after a reload.
    fn keeps(&self, text: &str) -> bool;
    fn record(&self, handle: Option<Handle>) -> Option<&Record>;
    /// The list that the page is about.
    fn main_list(&self) -> Vec<&Record>;
    /// Tests add to its main list, so what stands where in it changes from run to run.
    fn grows(&self) -> bool;
    fn asks_to_log_in(&self) -> bool;
    /// The same for all the pages of one template.
    fn name(&self) -> String;
}

impl Reading for Survey {
    fn shows(&self, text: &str) -> bool {
        literal::contains(&self.lines.join("\n"), text)
    }

    fn keeps(&self, text: &str) -> bool {
        self.lines.iter().any(|line| !self.messages.contains(line) && literal::contains(line, text))
    }

    fn record(&self, handle: Option<Handle>) -> Option<&Record> {
        self.records.iter().find(|record| Some(record.handle) == handle)
    }

    fn main_list(&self) -> Vec<&Record> {
        let of = |list: &str| {
            self.records.iter().filter(|record| record.list == list && !record.title.is_empty()).collect::<Vec<_>>()
        };
        let worth = |list: &Vec<&Record>| {
            list.iter()
                .map(|record| 1 + 3 * usize::from(!record.amounts.is_empty()) + usize::from(record.link.is_some()))
                .sum::<usize>()
        };
        let lists: std::collections::BTreeSet<&str> = self.records.iter().map(|record| record.list.as_str()).collect();
        lists.into_iter().map(of).max_by_key(worth).unwrap_or_default()
    }

    fn grows(&self) -> bool {
        self.main_list().iter().any(|record| looks_made_up(&record.title))
    }

    fn asks_to_log_in(&self) -> bool {
        self.actions.iter().any(|action| is_login(action) && !action.is_chrome)
    }

    fn name(&self) -> String {
        let title =
            self.title.split(['|', '·', '–', '—']).next().unwrap_or_default().split(" - ").next().unwrap_or_default();
        let name = if self.heading.is_empty() || self.heading.len() > 60 { title } else { &self.heading };
        name.split_whitespace()
            .filter(|word| !looks_made_up(word) && !word.contains(|c: char| c.is_numeric()))
            .take(8)
            .collect::<Vec<_>>()
            .join(" ")
    }
}
