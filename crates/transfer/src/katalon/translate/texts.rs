//! The methods of texts, lists, maps and data.

use std::rc::Rc;

use signoff_steps::{Step, Subject, Token};

use super::expressions::joined;
use super::search::removes_spaces;
use super::{Outcome, Run, Val, cannot, variable};
use crate::katalon::read::Data;

/// A number that counts from the start, or if it is negative from the end.
fn item<T>(items: &[T], index: f64) -> Option<&T> {
    items.get(if index < 0.0 { items.len().checked_sub(-index as usize)? } else { index as usize })
}

fn of_a_known_text(text: &str, name: &str, arguments: &[Val]) -> Option<Val> {
    let given: Vec<&str> =
        arguments.iter().filter_map(|one| if let Val::Text(text) = one { text.as_literal() } else { None }).collect();
    let pattern = |source: &str| regex::RegexBuilder::new(source).size_limit(1 << 20).build().ok();
    let characters = |from: f64, to: f64| text.chars().take(to as usize).skip(from as usize).collect::<String>();
    // Each match could grow into the whole replacement.
    let is_small = |new: &str| new.len() * text.len() < 10_000_000;
    Some(match (name, arguments, &given[..]) {
        ("toUpperCase", [], _) => Val::of_text(text.to_uppercase()),
        ("toLowerCase", [], _) => Val::of_text(text.to_lowercase()),
        ("trim" | "strip", [], _) => Val::of_text(text.trim()),
        ("length" | "size", [], _) => Val::Number(text.chars().count() as f64),
        ("equalsIgnoreCase", [_], [other]) => Val::Bool(text.to_lowercase() == other.to_lowercase()),
        ("startsWith", [_], [start]) => Val::Bool(text.starts_with(start)),
        ("endsWith", [_], [end]) => Val::Bool(text.ends_with(end)),
        ("replace", [_, _], [old, new]) if is_small(new) => Val::of_text(text.replace(old, new)),
        ("replaceAll", [_, _], [old, new]) if is_small(new) => Val::of_text(pattern(old)?.replace_all(text, *new)),
        ("split", [_], [separator]) => Val::list(pattern(separator)?.split(text).map(Val::of_text)),
        ("substring", [Val::Number(from)], _) => Val::of_text(characters(*from, f64::MAX)),
        ("substring", [Val::Number(from), Val::Number(to)], _) => Val::of_text(characters(*from, *to)),
        ("take", [Val::Number(count)], _) => Val::of_text(characters(0.0, *count)),
        _ => return None,
    })
}

impl Run<'_> {
    pub(super) fn contains(&self, whole: &Val, part: &Val) -> Val {
        let (whole, part) = (&whole.compared(), &part.compared());
        match (self.literal(whole), self.literal(part), whole, part.text()) {
            (Ok(whole), Ok(part), ..) => Val::Bool(whole.contains(&part)),
            (_, Ok(part), ..) if part.is_empty() => Val::Bool(true),
            (.., Val::Text(whole), Ok(text)) if let Some(Token::Variable(name)) = whole.as_token() => Val::Truth(
                vec![Step::ExpectText { subject: Subject::Variable(name.clone()), text, present: true }],
                None,
            ),
            _ => Val::Opaque("such a comparison".into()),
        }
    }

    fn cell(&mut self, data: &Rc<Data>, column: &Val, row: &Val) -> Outcome {
        let index = match column {
            Val::Number(number) => (*number as usize).checked_sub(1).filter(|index| *index < data.columns.len()),
            name => self.literal(name).map(|name| data.columns.iter().position(|own| own == name.trim()))?,
        };
        let found = index.and_then(|index| match self.as_number(row) {
            Val::Number(row) => Some(Val::of_text(&data.rows.get((row as usize).checked_sub(1)?)?[index])),
            Val::Row
                if self.translation.data.get_or_insert(data.clone()) == data
                    && !self.names.contains(&data.columns[index].to_lowercase()) =>
            {
                variable(&data.columns[index]).map(Val::Text)
            }
            _ => None,
        });
        Ok(found.unwrap_or(Val::Opaque("a cell that the data does not have".into())))
    }

    pub(super) fn method_of_a_value(&mut self, receiver: Val, name: &str, arguments: Vec<Val>) -> Outcome {
        if let Val::Text(text) = self.settled(&receiver)
            && let Some(value) = text.as_literal().and_then(|text| {
                of_a_known_text(text, name, &Vec::from_iter(arguments.iter().map(|one| self.settled(one))))
            })
        {
            return Ok(value);
        }
        Ok(match (&receiver, name, &arguments[..]) {
            (Val::Data(data), "getValue" | "getObjectValue", [column, row]) => self.cell(data, column, row)?,
            (Val::Data(data), "getRowNumbers", []) => Val::Number(data.rows.len() as f64),
            (Val::Data(data), "getColumnNumbers", []) => Val::Number(data.columns.len() as f64),
            (Val::Data(data), "getAllData", []) => {
                Val::list(data.rows.iter().map(|row| Val::list(row.iter().map(Val::of_text))))
            }
            (Val::List(items), "each" | "eachWithIndex" | "collect", [Val::Closure(closure)]) => {
                let given = |(index, item): (usize, &Val)| vec![item.clone(), Val::Number(index as f64)];
                Val::list(
                    items.iter().enumerate().map(|one| self.apply(closure, given(one))).collect::<Outcome<Vec<_>>>()?,
                )
            }
            (Val::Map(entries), "each", [Val::Closure(closure)]) if closure.0.parameters.len() == 2 => {
                entries
                    .iter()
                    .try_fold(Val::Null, |_, (key, value)| self.apply(closure, vec![key.clone(), value.clone()]))?
            }
            (Val::Number(count), "times", [Val::Closure(closure)]) => (0..*count as u32)
                .try_fold(Val::Null, |_, round| self.apply(closure, vec![Val::Number(round.into())]))?,
            (.., [.., Val::Closure(_)]) => return cannot(format!("Groovy's {name}")),
            (Val::List(items), "size" | "length", []) => Val::Number(items.len() as f64),
            (Val::List(items), "get", [Val::Number(index)]) => item(items, *index).cloned().unwrap_or(Val::Null),
            (Val::List(items), "contains", [wanted]) if receiver.is_known() && wanted.is_known() => {
                Val::Bool(items.contains(wanted))
            }
            (Val::List(items), "join", [separator]) => {
                joined(&Vec::from_iter(items.iter().flat_map(|item| [separator.clone(), item.clone()]).skip(1)))
            }
            (Val::Map(entries), "containsKey", [key]) if key.is_known() || matches!(key, Val::Symbol(_)) => {
                Val::Bool(entries.iter().any(|(own, _)| own == key))
            }
            (Val::Map(entries), "get", [key]) if self.settled(key).is_known() || matches!(key, Val::Symbol(_)) => {
                entries.iter().find(|(own, _)| *own == self.settled(key)).map_or(Val::Null, |(_, value)| value.clone())
            }
            (Val::List(_) | Val::Map(_) | Val::Text(_), "isEmpty", []) => self.truth_of(receiver).negated(),
            (Val::List(_) | Val::Map(_), "put" | "remove" | "clear" | "addAll" | "set" | "sort" | "add", _) => {
                return cannot("a change to an item of a list or a map");
            }
            (Val::Text(text), "toLowerCase", [])
                if matches!(text.as_token(), Some(Token::Fresh { kind: signoff_steps::Fresh::Letters(_), .. })) =>
            {
                receiver
            }
            (Val::Text(text), "toLowerCase" | "toUpperCase", []) => Val::Caseless(text.clone()),
            (Val::Caseless(_), "trim", []) => receiver,
            (_, "equals" | "equalsIgnoreCase", [other]) => self.equal(&receiver, other),
            (Val::Text(_) | Val::Caseless(_), "contains", [part]) => self.contains(&receiver, part),
            (Val::Text(_), "matches", [pattern]) => self.matches(&receiver, pattern)?,
            (Val::Text(_), "concat", [more]) => joined(&[receiver.clone(), more.clone()]),
            // What is remembered has no spaces around it.
            (Val::Text(_), "trim" | "strip", []) => receiver,
            (Val::Text(text), "replaceAll" | "replace", [old, new]) if removes_spaces(old, new) => {
                Val::Spaceless(text.clone())
            }
            (Val::Text(_) | Val::Number(_) | Val::Sum(_) | Val::Bool(_), "toString", []) => joined(&[receiver]),
            (Val::Text(_) | Val::Number(_), "toInteger" | "toDouble" | "toFloat" | "toLong" | "toBigDecimal", []) => {
                self.as_number(&receiver)
            }
            (Val::Opaque(_), ..) if !["click", "sendKeys", "clear", "submit"].contains(&name) => receiver,
            (Val::Text(_), ..) => Val::Opaque(format!("{name} on a text that only a run knows")),
            (Val::Number(_) | Val::Sum(_) | Val::List(_) | Val::Map(_), ..) => Val::Opaque(format!("Groovy's {name}")),
            _ => return cannot(receiver.in_words()),
        })
    }
}
