//! A loop that looks through elements for the first with some text, as one selector.

use signoff_steps::{ElementState, Locator, Value};

use super::expressions::joined;
use super::{Outcome, Run, Stop, Val, cannot};
use crate::groovy::{Form, Statement};
use crate::katalon::read::{Element, quoted};

/// The XPath of the element that is being looked at.
pub(super) const CANDIDATE: &str = ".";
pub(super) const OVER_ELEMENTS: &str = "a loop over what only a run knows";
const LETTERS: [&str; 2] = ["ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz"];

pub(super) fn removes_spaces(old: &Val, new: &Val) -> bool {
    ["\\s+", "\\s", " "].into_iter().any(|spaces| *old == Val::of_text(spaces)) && *new == Val::of_text("")
}

impl Run<'_> {
    /// `probe` is an XPath that says something of the candidate.
    pub(super) fn probe(&self, probe: &str, name: &str, arguments: &[Val]) -> Outcome {
        let given = arguments.iter().map(|argument| self.literal(argument).unwrap_or_default()).collect::<Vec<_>>();
        let test = |before: String, text: &Val, after: &str| match text {
            Val::Spaceless(text) => {
                Ok(Val::Filter(quoted(&format!("{before}translate("), text, &format!(", ' ', ''){after}"))))
            }
            other => Ok(Val::Filter(quoted(&before, &other.text()?, after))),
        };
        match (probe == CANDIDATE, name, arguments, &Vec::from_iter(given.iter().map(String::as_str))[..]) {
            (true, "getText", [], _) => Ok(Val::Probe("normalize-space(.)".into())),
            (true, "getAttribute", _, [attribute]) if !attribute.is_empty() => Ok(Val::Probe(format!("@{attribute}"))),
            (false, "trim" | "toString", [], _) => Ok(Val::Probe(format!("normalize-space({probe})"))),
            (false, "toLowerCase", [], _) => {
                Ok(Val::Probe(format!("translate({probe}, '{}', '{}')", LETTERS[0], LETTERS[1])))
            }
            (false, "replaceAll" | "replace", [old, new], _) if removes_spaces(old, new) => {
                Ok(Val::Probe(format!("translate({probe}, ' ', '')")))
            }
            (false, "equals", [text], _) => test(format!("{probe}="), text, ""),
            (false, "contains", [text], _) => test(format!("contains({probe}, "), text, ")"),
            (false, "startsWith", [text], _) => test(format!("starts-with({probe}, "), text, ")"),
            (false, "equalsIgnoreCase", _, [text]) if !text.is_empty() => test(
                format!("translate({probe}, '{}', '{}')=", LETTERS[0], LETTERS[1]),
                &Val::of_text(text.to_ascii_lowercase()),
                "",
            ),
            _ => cannot(OVER_ELEMENTS),
        }
    }

    pub(super) fn first_where(all: &Element, filter: Val) -> Outcome {
        let (Ok(Locator::XPath(path)), Val::Filter(filter)) = (all.locator(), filter) else {
            return cannot(OVER_ELEMENTS);
        };
        let whole =
            joined(&[Value::literal("("), path, Value::literal(")["), filter, Value::literal("]")].map(Val::Text))
                .text()?;
        Ok(Val::Element(
            Element { parent: all.parent.clone(), may_be_null: true, ..Element::found_by(Locator::XPath(whole)) }
                .into(),
        ))
    }

    /// The body is one `if` that leaves the loop, with nothing but logging around it.
    pub(super) fn look_through(&mut self, name: &str, all: &Element, body: &[Statement]) -> Outcome {
        let place = body.iter().position(|statement| matches!(statement.form, Form::If(..)));
        let Some((before, [Statement { form: Form::If(condition, then, otherwise), .. }])) =
            place.map(|place| body.split_at(place))
        else {
            return cannot(OVER_ELEMENTS);
        };
        let (earlier, known) = (self.steps.len(), self.frame().variables.clone());
        self.frame().variables.insert(name.into(), Val::Probe(CANDIDATE.into()));
        self.block(before)?;
        let found = Self::first_where(all, self.evaluate(condition)?)?;
        let carries_a_value =
            before.iter().flat_map(|statement| &statement.assigned).any(|name| known.contains_key(name));
        if self.steps.len() > earlier || !otherwise.is_empty() || carries_a_value {
            return cannot(OVER_ELEMENTS);
        }
        let is_there = self.is(&found, ElementState::Attached)?;
        self.frame().variables.insert(name.into(), found);
        let once = |run: &mut Self| match run.block(then) {
            Err(Stop::Break) => Ok(Val::Null),
            Ok(_) | Err(Stop::Continue) => cannot(OVER_ELEMENTS),
            other => other,
        };
        self.choose(is_there, &once, &|_| Ok(Val::Null))
    }
}
