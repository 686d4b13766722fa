//! Fills a form in and sends it, and learns from what the site then says.

use std::collections::HashMap;
use std::ops::Range;

use signoff_browser::{Action, Field, Purpose, Write};
use signoff_steps::{Key, Step, Target, Value};

use crate::data::{Lesson, generate_fake_data, has_a_meaning};
use crate::page::{Reading, about, field_key, fields_key, passwords, takes_text};
use crate::script::template;
use crate::segment::Task;
use crate::walk::{Stumble, Walk, Walked};
use crate::words::{self, Words, spaced};

/// By [`field_key`]. They outlast one attempt at a segment.
pub(crate) type Lessons = HashMap<String, Lesson>;

static AGREEMENT: Words = Words::new("terms|agree|accept|consent|conditions|privacy");
/// An optional one of these is more likely to be refused, or to do harm, than to add anything.
static BETTER_LEFT: Words = Words::new(
    "phone|tel|mobile|url|website|code|coupon|voucher|search|filter|line [23]|state|county|slug|template|branch",
);
const MOST_OPTIONAL: usize = 3;
static HASTE: Words = Words::new("too (?:quick|fast|soon)\\w*");
/// The key of the lesson that a form refuses whoever fills it in faster than a person could.
const PAUSE: &str = "(pause)";

#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub field: Field,
    pub target: Target,
    /// What was typed or chosen. Empty for a tick.
    pub value: Value,
}

/// A form that has been sent.
pub(crate) struct Sent {
    pub action: Action,
    pub entries: Vec<Entry>,
    /// Where its filling began among the steps, and the steps that sent it.
    pub start: usize,
    pub key: Range<usize>,
    pub request: Option<Write>,
}

impl Walk<'_> {
    pub async fn enter(&mut self, field: &Field, value: Value) -> Walked<Entry> {
        let purpose = match field.r#type.as_str() {
            "select" => Purpose::Select,
            "checkbox" | "radio" => Purpose::Check,
            _ => Purpose::Type,
        };
        let target = self.target(field.handle, purpose).await?;
        self.play(if field.r#type == "checkbox" && field.ticked {
            Step::Uncheck(target.clone())
        } else {
            typing(purpose, &target, &value)
        })
        .await?;
        Ok(Entry { field: field.clone(), target, value })
    }

    pub fn made_up_for(&mut self, field: &Field, numbers: (usize, usize)) -> Value {
        let lesson = self.lessons.get(&field_key(field)).cloned().unwrap_or_default();
        let lesson = Lesson { refusals: lesson.refusals.saturating_sub(1), ..lesson };
        template(&generate_fake_data(field, numbers, &lesson, |text| self.resolve(text)))
    }

    /// With the line that advertises it. One that gives a share can be checked, so it comes first.
    pub fn advertised_code(&self) -> Option<(String, String)> {
        let codes = self.explorer.progress.lock().codes.clone();
        codes.into_iter().max_by_key(|(code, advert)| (self.page.shows(code), advert.contains('%')))
    }

    /// Fills what is required, what has been complained of, and a little more. `first` numbers its tokens.
    pub async fn fill(&mut self, action: &Action, first: usize) -> Walked<Vec<Entry>> {
        if !self.explorer.scope.is_test_shop && action.fields.iter().any(|field| words::PAYMENT.are_in(&about(field))) {
            self.explorer
                .ask_consent(
                    self,
                    "It asks for payment details, and the scope does not declare a test shop",
                    Vec::new(),
                )
                .await?;
            return Err("it asks for payment details".into());
        }
        let is_bare = matches!(self.segment.task, Task::Create(_, true));
        let says_what_it_needs = action.fields.iter().any(|field| field.required);
        let (mut entries, mut optional) = (Vec::<Entry>::new(), 0);
        for (index, field) in action.fields.iter().enumerate() {
            let refusals = self.lessons.get(&field_key(field)).map_or(0, |lesson| lesson.refusals);
            let is_needed = field.required || refusals > 0;
            let is_set = |other: &Field| other.name == field.name && other.ticked;
            let value = match field.r#type.as_str() {
                "file" | "search" => continue,
                _ if self.lessons.get(&field_key(field)).is_some_and(|lesson| lesson.is_better_left) => continue,
                _ if field.is_picker && !is_needed => continue,
                "checkbox" if !field.ticked && (is_needed || AGREEMENT.are_in(&about(field))) => Value::default(),
                "radio"
                    if !action.fields.iter().any(is_set)
                        && entries.iter().all(|entry| entry.field.name != field.name) =>
                {
                    Value::default()
                }
                "checkbox" | "radio" => continue,
                "select" if field.value.is_empty() && (is_needed || !says_what_it_needs) || refusals > 0 => {
                    let usual = field
                        .options
                        .iter()
                        .find(|option| option.starts_with("United States"))
                        .filter(|_| refusals <= 1);
                    let Some(option) = usual
                        .or(field.options.get(refusals.saturating_sub(1) % field.options.len().max(1)))
                        .filter(|_| field.r#type == "select")
                    else {
                        let value = self.made_up_for(field, (first, first + 1 + index));
                        entries.extend(if field.r#type == "select" {
                            None
                        } else {
                            Some(self.enter(field, value).await?)
                        });
                        continue;
                    };
                    Value::literal(option)
                }
                "select" => continue,
                _ if field.value.is_empty()
                    && action.fields.len() == 1
                    && words::COUPON.are_in(&about(field))
                    && let Some(code) = self.advertised_code() =>
                {
                    Value::literal(code.0)
                }
                _ if !field.value.is_empty() => continue,
                // A checkout may offer to make an account on the way.
                "password"
                    if !is_needed
                        && passwords(action) == 1
                        && action.fields.iter().any(|other| other.r#type == "radio") =>
                {
                    continue;
                }
                _ if is_needed
                    || field.r#type == "password"
                    || !says_what_it_needs && !BETTER_LEFT.are_in(&about(field)) =>
                {
                    self.made_up_for(field, (first, first + 1 + index))
                }
                _ if takes_text(field)
                    && !is_bare
                    && !BETTER_LEFT.are_in(&about(field))
                    && (has_a_meaning(field) || optional < MOST_OPTIONAL) =>
                {
                    optional += 1;
                    self.made_up_for(field, (first, first + 1 + index))
                }
                _ => continue,
            };
            entries.push(self.enter(field, value).await?);
        }
        Ok(entries)
    }

    pub async fn fill_and_send(&mut self, action: &Action) -> Walked<Sent> {
        let start = self.steps.0.len();
        let entries = self.fill(action, start + 2).await?;
        self.send(action, entries, start).await
    }

    /// Presses the action's button, or Enter where it has none. It stumbles if the site refuses the form.
    pub async fn send(&mut self, action: &Action, entries: Vec<Entry>, start: usize) -> Walked<Sent> {
        if self.lessons.contains_key(PAUSE) {
            self.play(Step::Wait(std::time::Duration::from_secs(5))).await?;
        }
        let (session, before) = (self.session().await?, self.page.clone());
        // The form is read again as it will be sent. Filling it in may also have redrawn its button.
        let filled = if entries.is_empty() {
            None
        } else {
            session
                .survey()
                .await?
                .actions
                .into_iter()
                .find(|now| now.button == action.button && fields_key(now) == fields_key(action))
        };
        let (writes, key) = (session.write_count(), self.steps.0.len());
        match (action.button, entries.last()) {
            (Some(button), _) => self.click(button).await?,
            (None, Some(last)) if last.field.r#type != "select" && !last.value.parts().is_empty() => {
                self.go(Step::Press { key: Key::parse("Enter").ok_or("Enter is not a key")?, within: None }).await?
            }
            (None, _) => {
                self.player.await_reaction_to_hands().await?;
                self.look().await?
            }
        }
        let key = if key == self.steps.0.len() { start..key } else { key..self.steps.0.len() };
        let mut new_writes = session.writes().into_iter().rev().take(session.write_count() - writes);
        let request = new_writes.rfind(|write| self.explorer.is_in_scope(&write.url));
        if self.page.asks_to_log_in()
            && !before.asks_to_log_in()
            && passwords(action) == 0
            && self.segment.who == crate::segment::Who::Guest
        {
            return Err(Stumble::NeedsLogin);
        }
        // A button that only opens a question has been refused nothing, however red that is.
        if request.is_some() || !action.fields.is_empty() {
            self.learn(action, &before, &entries)?;
        }
        Ok(Sent { action: filled.unwrap_or_else(|| action.clone()), entries, start, key, request })
    }

    fn learn(&mut self, action: &Action, before: &signoff_browser::Survey, entries: &[Entry]) -> Walked {
        let made_up = entries.iter().filter(|entry| entry.value.tokens().next().is_some());
        let made_up = Vec::from_iter(made_up.map(|entry| (entry.field.handle, self.resolve(&entry.value.template()))));
        let is_new = |line: &&String| !before.lines.contains(line) && !before.complaints.contains(line);
        let refusing = self.page.messages.iter().filter(|line| words::REFUSAL.are_in(line));
        let complaints: Vec<&String> = self.page.complaints.iter().chain(refusing).filter(is_new).collect();
        let again =
            self.page.actions.iter().find(|now| fields_key(now) == fields_key(action) && !action.fields.is_empty());
        let mut faulted: Vec<(&Field, &str)> = again
            .iter()
            .flat_map(|again| &again.fields)
            .filter(|field| !field.complaint.is_empty())
            .map(|field| (field, field.complaint.as_str()))
            .collect();
        let Some(first) = faulted
            .first()
            .map(|(_, complaint)| complaint.to_string())
            .or(complaints.first().map(|line| line.to_string()))
        else {
            return Ok(());
        };
        if HASTE.are_in(&first) && self.lessons.insert(PAUSE.into(), Lesson::default()).is_none() {
            return Err(Stumble::Refused(first));
        }
        let is_quoted = |entry: &&Entry| {
            let is_optional = !entry.field.required && !self.lessons.contains_key(&field_key(&entry.field));
            let mut values = made_up.iter().filter(|(handle, _)| *handle == entry.field.handle);
            is_optional && values.any(|(_, value)| first.contains(value))
        };
        if let Some(entry) = entries.iter().filter(|_| faulted.is_empty() && entries.len() > 1).find(is_quoted) {
            self.lessons.insert(field_key(&entry.field), Lesson { is_better_left: true, ..Lesson::default() });
            return Err(Stumble::Refused(first));
        }
        if faulted.is_empty() {
            let names = |field: &Field, complaint: &str| {
                spaced(&format!("{} {}", field.label, field.name))
                    .split(' ')
                    .any(|word| word.len() > 3 && spaced(complaint).contains(word))
            };
            faulted.extend(
                action
                    .fields
                    .iter()
                    .filter_map(|field| Some((field, complaints.iter().find(|line| names(field, line))?.as_str()))),
            );
        }
        if faulted.is_empty() {
            // It does not say what it wants, so it gets whatever was left out.
            let left_out = action.fields.iter().filter(|field| {
                field.value.is_empty() && entries.iter().all(|entry| entry.field.handle != field.handle)
            });
            faulted.extend(
                left_out.filter(|field| !self.lessons.contains_key(&field_key(field))).map(|field| (field, "")),
            );
        }
        if faulted.is_empty() {
            return Err(Stumble::Because(format!("the site refused it: \"{first}\"")));
        }
        for (field, complaint) in faulted {
            let lesson = self.lessons.entry(field_key(field)).or_default();
            // The first refusal of a field that was left out says only that it is needed.
            let was_filled = entries.iter().any(|entry| field_key(&entry.field) == field_key(field));
            // Where the form does not say what it needs, the field gets a second value before it is left out.
            let tries = if action.fields.iter().any(|other| other.required) { 0 } else { 2 };
            lesson.is_better_left = was_filled && lesson.refusals == tries && !field.required && !has_a_meaning(field);
            (lesson.refusals, lesson.complaint) = (lesson.refusals.max(usize::from(was_filled)) + 1, complaint.into());
        }
        Err(Stumble::Refused(first))
    }
}

pub(crate) fn typing(purpose: Purpose, target: &Target, value: &Value) -> Step {
    match purpose {
        Purpose::Select => Step::Select { option: value.clone(), from: target.clone() },
        Purpose::Check => Step::Check(target.clone()),
        _ if value.parts().is_empty() => Step::Clear(target.clone()),
        _ => Step::Type { value: value.clone(), into: target.clone() },
    }
}
