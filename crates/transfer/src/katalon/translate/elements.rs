//! Test objects as targets, and what Katalon's keywords and Selenium both do with them.

use std::rc::Rc;

use signoff_steps::{ElementState, Fact, Key, Locator, Ordinal, Step, Sum, Target, Token, Value};

use super::expressions::joined;
use super::{Outcome, Run, Translator, Val, cannot};
use crate::katalon::read::{Element, key_of, quoted};

fn selector_of(element: &Element) -> Result<Target, &'static str> {
    let within = element.parent.as_deref().map(selector_of).transpose()?.map(Box::new);
    Ok(Target { ordinal: None, locator: element.locator()?, within })
}

/// WebDriver takes the first of several, where a step would ask which.
pub fn first_of(element: &Element) -> Result<Target, &'static str> {
    Ok(Target { ordinal: Some(Ordinal::Nth(1)), ..selector_of(element)? })
}

impl Translator<'_> {
    /// With the frames around it.
    pub fn object(&self, id: &str) -> Option<Element> {
        let find = |id: &str| self.project.objects.get(&key_of(id, "Object Repository")).cloned();
        let chain: Vec<Element> =
            std::iter::successors(find(id), |inner| find(inner.parent_id.as_ref()?)).take(10).collect();
        chain.into_iter().rev().reduce(|parent, inner| Element { parent: Some(parent.into()), ..inner })
    }
}

impl Run<'_> {
    pub(super) fn find_test_object(&mut self, arguments: &[Val]) -> Outcome {
        let id = self.literal(arguments.first().unwrap_or(&Val::Null))?;
        let Some(element) = self.translator.object(&id) else {
            return Ok(Val::Opaque("an object that the project does not have".into()));
        };
        let entries = if let Some(Val::Map(entries)) = arguments.get(1) { &entries[..] } else { &[] };
        let values: Vec<_> =
            entries.iter().map(|(name, value)| Ok((self.literal(name)?, value.text()?))).collect::<Outcome<_>>()?;
        Ok(Val::Element(element.given(&values).into()))
    }

    pub(super) fn with_property(&mut self, element: &Element, method: &str, arguments: &[Val]) -> Outcome {
        let mut element = Element { id: None, ..element.clone() };
        match (method, arguments) {
            ("setSelectorMethod", _) => {}
            ("setSelectorValue", [kind, value]) if kind.constant_of("SelectorMethod") == Some("CSS") => {
                element.selector = Some(Locator::Css(value.text()?))
            }
            ("setSelectorValue", [_, value]) => element.selector = Some(Locator::XPath(value.text()?)),
            (_, [name, condition, value, rest @ ..]) => {
                let name = self.literal(name)?;
                let condition = condition
                    .constant_of("ConditionType")
                    .map_or_else(|| self.literal(condition), |name| Ok(name.into()))?;
                element.properties.retain(|(own, ..)| *own != name);
                element.properties.extend((rest.first() != Some(&Val::Bool(false))).then_some((
                    name,
                    condition.to_lowercase(),
                    value.text()?,
                )));
            }
            _ => return cannot("such a property of an object"),
        }
        Ok(Val::Element(element.into()))
    }

    pub(super) fn element(value: &Val) -> Outcome<&Rc<Element>> {
        match value {
            Val::Element(element) | Val::Elements(element) | Val::Select(element) => Ok(element),
            other => cannot(other.in_words()),
        }
    }

    pub(super) fn target(&self, value: &Val) -> Outcome<Target> {
        let element = Self::element(value)?;
        let target = first_of(element).or_else(cannot)?;
        Ok(element.id.as_ref().map_or(target, |id| Locator::Object(Value::literal(id)).into()))
    }

    pub(super) fn is(&self, element: &Val, state: ElementState) -> Outcome {
        Ok(Val::Truth(vec![Step::ExpectState { target: self.target(element)?, state }], Some(self.epoch)))
    }

    pub(super) fn text_of(&mut self, element: &Val) -> Outcome {
        let target = self.target(element)?;
        self.remember("text", |name| Step::Remember { target, name }).map(Val::Text)
    }

    pub(super) fn attribute_of(&mut self, element: &Val, attribute: &Val) -> Outcome {
        let fact = Fact::Attribute(attribute.text()?, self.target(element)?);
        let value = self.remember("attribute", |name| Step::RememberFact { fact, name })?;
        self.attributes.extend(
            value
                .tokens()
                .filter_map(|token| if let Token::Variable(name) = token { Some(name.clone()) } else { None }),
        );
        Ok(Val::Text(value))
    }

    pub(super) fn count_of(&mut self, all: &Element) -> Outcome {
        let fact = Fact::Count(selector_of(all).or_else(cannot)?);
        self.remember("count", |name| Step::RememberFact { fact, name }).map(|count| Val::Sum(Sum::Value(count)))
    }

    pub(super) fn inner(outer: &Element, path: Value) -> Rc<Element> {
        Rc::new(Element { parent: Some(outer.clone().into()), ..Element::found_by(Locator::XPath(path)) })
    }

    /// `by` is `Label`, `Value` or `Index`.
    pub(super) fn option(&mut self, list: &Val, by: &str, which: &Val) -> Outcome {
        let path = match (by, self.as_number(which)) {
            ("Label", _) => quoted(".//option[normalize-space(.)=", &which.text()?, "]"),
            ("Value", _) => quoted(".//option[@value=", &which.text()?, "]"),
            (_, Val::Number(index)) => Value::literal(format!("(.//option)[{}]", index + 1.0)),
            (_, other) => return cannot(other.in_words()),
        };
        Ok(Val::Element(Self::inner(Self::element(list)?, path)))
    }

    pub(super) fn select(&mut self, list: &Val, by: &str, which: &Val) -> Outcome {
        // A value or a place may be another option's label, so the label is looked up.
        let option = match by {
            "Label" => which.clone(),
            _ => self.option(list, by, which).and_then(|option| self.attribute_of(&option, &Val::of_text("text")))?,
        };
        let from = self.target(list)?;
        self.emit(Step::Select { option: option.text()?, from })
    }

    pub(super) fn fill(&mut self, field: &Val, value: Value) -> Outcome {
        let into = self.target(field)?;
        // A step replaces what a field holds, so clearing it first adds nothing.
        self.steps.pop_if(|last| *last == Step::Clear(into.clone()));
        self.emit(if value == Value::default() {
            Step::Clear(into.clone())
        } else {
            Step::Type { value: value.clone(), into: into.clone() }
        })?;
        self.state.typed.insert(into.to_string(), value);
        Ok(Val::Null)
    }

    pub(super) fn send_keys(&mut self, field: &Val, keys: &[Val]) -> Outcome {
        let target = self.target(field)?;
        let mut held = String::new();
        for key in keys {
            let name = match (key, key.constant_of("Keys")) {
                (Val::Keys(chord), _) => {
                    self.send_keys(field, chord)?;
                    continue;
                }
                (_, Some(modifier @ ("CONTROL" | "SHIFT" | "ALT" | "COMMAND" | "META"))) => {
                    held += &format!("{modifier}+");
                    continue;
                }
                (_, Some(name)) => name.replace('_', ""),
                _ if !held.is_empty() => self.literal(key)?,
                _ => {
                    let earlier = self.state.typed.get(&target.to_string()).cloned();
                    let whole =
                        joined(&[Val::Text(earlier.clone().unwrap_or_default()), Val::Text(key.text()?)]).text()?;
                    if whole.as_literal().is_some_and(|text| text.contains('\n')) {
                        return cannot("a line break among keys");
                    }
                    match earlier {
                        Some(_) => self.fill(field, whole)?,
                        None => self.emit(Step::Append { value: whole, to: target.clone() })?,
                    };
                    continue;
                }
            };
            let Some(key) = Key::parse(&format!("{held}{name}")) else { return cannot("such a key") };
            self.emit(Step::Press { key, within: Some(target.clone()) })?;
        }
        Ok(Val::Null)
    }

    /// A script that only clicks or scrolls is that step. Any other keeps its elements as `arguments`.
    pub(super) fn run_script(&mut self, script: &Val, arguments: &[Val]) -> Outcome {
        let script = self.literal(script)?;
        let call = script.trim().trim_end_matches(';').strip_prefix("arguments[0].").filter(|call| !call.contains(';'));
        if script.trim().trim_end_matches(';') == "return document.readyState" {
            return Ok(Val::of_text("complete"));
        }
        let step = match (call, arguments) {
            (Some("click()"), [element]) => Step::Click(self.target(element)?),
            (Some(call), [element]) if call.starts_with("scrollIntoView") => Step::ScrollTo(self.target(element)?),
            _ => {
                let argument = |value: &Val| {
                    let quoted = |value: Value| {
                        self.literal(&Val::Text(value)).map(|text| serde_json::Value::from(text).to_string())
                    };
                    match value {
                        Val::Element(element) if element.parent.is_none() => match element.locator().or_else(cannot)? {
                            Locator::Css(selector) => Ok(format!("document.querySelector({})", quoted(selector)?)),
                            Locator::XPath(path) => {
                                Ok(format!("document.evaluate({}, document).iterateNext()", quoted(path)?))
                            }
                            _ => cannot(value.in_words()),
                        },
                        Val::Number(_) | Val::Bool(_) => self.literal(value),
                        other => quoted(other.text()?),
                    }
                };
                let given: Vec<String> = arguments.iter().map(argument).collect::<Outcome<_>>()?;
                Step::RunScript(format!("(function () {{\n{}\n}})({});", script.trim(), given.join(", ")))
            }
        };
        self.emit(step).map(|_| Val::Opaque("the result of a script".into()))
    }
}
