//! The plain uses of Selenium that custom keywords make.

use std::rc::Rc;

use signoff_steps::{ElementState, Locator, Step, Subject, Value};

use super::expressions::joined;
use super::search::CANDIDATE;
use super::{Outcome, Run, Val, cannot};
use crate::katalon::read::{Element, quoted};

/// The symbols that stand for Selenium's helpers.
pub(super) const DRIVER: &str = "WebDriver";
pub(super) const WAIT: &str = "WebDriverWait";

/// What Katalon Recorder exports its commands to.
pub(super) const RECORDER: &str = "Selenium";

pub(super) fn by(method: &str, text: Value) -> Outcome {
    let locator = match method {
        "xpath" => Locator::XPath(text),
        "cssSelector" | "tagName" => Locator::Css(text),
        "className" => Locator::Css(joined(&[Val::of_text("."), Val::Text(text)]).text()?),
        "id" | "name" => Locator::XPath(quoted(&format!(".//*[@{method}="), &text, "]")),
        "linkText" => Locator::XPath(quoted(".//a[normalize-space(.)=", &text, "]")),
        "partialLinkText" => Locator::XPath(quoted(".//a[contains(., ", &text, ")]")),
        _ => return cannot(format!("By.{method}")),
    };
    Ok(Val::Element(Element::found_by(locator).into()))
}

impl Run<'_> {
    fn search(&mut self, outer: Option<&Element>, by: &Val, is_one: bool) -> Outcome {
        let inner = Self::element(by)?;
        // An XPath that starts at the top finds what lies outside its element too.
        let is_absolute = matches!(inner.locator(), Ok(Locator::XPath(path)) if path.template().trim_start_matches('(').starts_with('/'));
        let found = match outer.filter(|_| !is_absolute) {
            Some(outer) => Rc::new(Element { parent: Some(outer.clone().into()), ..Element::clone(inner) }),
            None => inner.clone(),
        };
        Ok(if is_one { Val::Element(found) } else { Val::Elements(found) })
    }

    pub(super) fn driver(&mut self, name: &str, arguments: Vec<Val>) -> Outcome {
        match (name, &arguments[..]) {
            ("findElement" | "findElements", [by]) => self.search(None, by, name == "findElement"),
            ("executeScript", [script, given @ ..]) => self.run_script(script, given),
            ("get" | "to", [_]) => self.webui("navigateToUrl", arguments),
            ("refresh" | "back" | "forward", []) => self.webui(name, arguments),
            ("getCurrentUrl", []) => self.webui("getUrl", arguments),
            ("getTitle", []) => self.webui("getWindowTitle", arguments),
            ("quit", []) => self.webui("closeBrowser", arguments),
            ("accept" | "dismiss", []) => self.webui(&format!("{name}Alert"), arguments),
            (
                "manage" | "timeouts" | "implicitlyWait" | "pageLoadTimeout" | "navigate" | "switchTo" | "frame"
                | "defaultContent" | "alert" | "maximize",
                _,
            )
            | ("window", []) => Ok(Val::Symbol(DRIVER.into())),
            _ => cannot(format!("WebDriver.{name}")),
        }
    }

    pub(super) fn recorded(&mut self, name: &str, arguments: &[Val]) -> Outcome {
        let element = |run: &Self| {
            let locator = run.literal(arguments.first().unwrap_or(&Val::Null))?;
            match locator.split_once('=').filter(|_| !locator.starts_with(['/', '('])) {
                Some(("link", text)) => by("linkText", Value::literal(text)),
                Some(("css", selector)) => by("cssSelector", Value::literal(selector)),
                Some((method, text)) => by(method, Value::literal(text)),
                None => by(if locator.starts_with(['/', '(']) { "xpath" } else { "id" }, Value::literal(&locator)),
            }
        };
        let on_its_element =
            |run: &mut Self, keyword| run.webui(keyword, [vec![element(run)?], arguments[1..].to_vec()].concat());
        match (name, arguments) {
            ("open", [_]) => self.webui("navigateToUrl", arguments.to_vec()),
            ("click" | "doubleClick" | "check" | "uncheck" | "mouseOver" | "sendKeys" | "getText", _) => {
                on_its_element(self, name)
            }
            ("type", _) => on_its_element(self, "setText"),
            ("getValue", [_]) => self.attribute_of(&element(self)?, &Val::of_text("value")),
            ("isElementPresent", [_]) => self.is(&element(self)?, ElementState::Attached),
            ("isVisible", [_]) => self.is(&element(self)?, ElementState::Visible),
            ("isTextPresent", [text]) => self.webui("waitForTextPresent", vec![text.clone()]),
            ("select", [_, option]) => match self.literal(option)?.split_once('=') {
                Some((by @ ("label" | "value"), which)) => {
                    self.select(&element(self)?, if by == "label" { "Label" } else { "Value" }, &Val::of_text(which))
                }
                Some(_) => cannot("Selenium.select"),
                None => self.select(&element(self)?, "Label", option),
            },
            ("getTitle", []) => self.webui("getWindowTitle", Vec::new()),
            ("waitForPageToLoad", _) => Ok(Val::Null),
            _ => cannot(format!("Selenium.{name}")),
        }
    }

    /// What `WebDriverWait.until` is given: a claim, and what it returns.
    pub(super) fn expected_condition(&mut self, name: &str, arguments: &[Val]) -> Outcome {
        let contains = |subject, text: &Val, epoch| {
            Ok(Val::Truth(vec![Step::ExpectText { subject, text: text.text()?, present: true }], Some(epoch)))
        };
        let claim = match (name, arguments) {
            ("visibilityOf" | "visibilityOfElementLocated", [element]) => self.is(element, ElementState::Visible)?,
            ("presenceOfElementLocated", [element]) => self.is(element, ElementState::Attached)?,
            ("elementToBeClickable", [element]) => self.is(element, ElementState::Enabled)?,
            ("invisibilityOf" | "invisibilityOfElementLocated", [element]) => self.is(element, ElementState::Hidden)?,
            ("urlContains", [text]) => contains(Subject::Url, text, self.epoch)?,
            ("titleContains", [text]) => contains(Subject::Title, text, self.epoch)?,
            ("alertIsPresent", []) => Val::Bool(true),
            _ => return cannot(format!("ExpectedConditions.{name}")),
        };
        Ok(Val::list([claim, arguments.first().cloned().unwrap_or(Val::Symbol(DRIVER.into()))]))
    }

    pub(super) fn selenium(&mut self, receiver: Val, name: &str, arguments: Vec<Val>) -> Outcome {
        let own = vec![receiver.clone()];
        match (&receiver, name, &arguments[..]) {
            (Val::Element(_), "findPropertyValue", [property, ..])
                if let Ok(element) = Self::element(&receiver)
                    && let Ok(wanted) = self.literal(property) =>
            {
                let found = element.properties.iter().find(|(name, ..)| name.eq_ignore_ascii_case(&wanted));
                Ok(found.map_or(Val::Opaque("a property that is not selected".into()), |(.., value)| {
                    Val::Text(value.clone())
                }))
            }
            (Val::Elements(all), "find", [Val::Closure(test)]) => {
                let wanted = self.apply(test, vec![Val::Probe(CANDIDATE.into())])?;
                Self::first_where(all, wanted)
            }
            (Val::Element(_), "click", []) => self.webui("click", own),
            (Val::Element(_), "clear", []) => self.webui("clearText", own),
            (Val::Element(_), "sendKeys", keys) => self.send_keys(&receiver, keys),
            (Val::Element(_), "getText", []) => self.text_of(&receiver),
            (Val::Element(_), "getAttribute", [attribute]) => self.attribute_of(&receiver, attribute),
            (Val::Element(_), "isDisplayed", []) => self.is(&receiver, ElementState::Visible),
            (Val::Element(_), "isEnabled", []) => self.is(&receiver, ElementState::Enabled),
            (Val::Element(_), "isSelected", []) => self.is(&receiver, ElementState::Checked),
            (Val::Element(outer), "findElement" | "findElements", [by]) => {
                self.search(Some(outer), by, name == "findElement")
            }
            (Val::Element(_), "getObjectId" | "toString", []) => Ok(Val::Opaque(receiver.in_words())),
            (Val::Elements(all), "size", []) => self.count_of(all),
            (Val::Elements(all), "isEmpty", []) => self.is(&Val::Element(all.clone()), ElementState::Detached),
            (Val::Elements(all), "first", []) | (Val::Elements(all), "get", [Val::Number(0.0)]) => {
                Ok(Val::Element(all.clone()))
            }
            (Val::Elements(all), "get", [Val::Number(index @ 1.0..)])
                if let Ok(Locator::XPath(path)) = all.locator() =>
            {
                let nth = joined(&[Val::of_text("("), Val::Text(path), Val::of_text(format!(")[{}]", index + 1.0))])
                    .text()?;
                Ok(Val::Element(
                    Element { parent: all.parent.clone(), ..Element::found_by(Locator::XPath(nth)) }.into(),
                ))
            }
            (Val::Elements(_), ..) => cannot("a loop over what only a run knows"),
            (Val::Select(_), _, [which]) if let Some(by) = name.strip_prefix("selectBy") => {
                self.select(&receiver, &by.replace("VisibleText", "Label"), which)
            }
            (Val::Actions(_), "build", []) => Ok(receiver),
            (Val::Actions(steps), "perform", []) => steps.iter().try_fold(Val::Null, |_, step| self.emit(step.clone())),
            (Val::Actions(steps), "moveToElement" | "click" | "doubleClick" | "contextClick", [] | [_]) => {
                let mut steps = steps.clone();
                let target = match (arguments.first(), steps.last().cloned()) {
                    (Some(element), _) => self.target(element)?,
                    (None, Some(Step::Hover(target))) => steps.pop().map_or(target.clone(), |_| target),
                    _ => return cannot("a click wherever the mouse is"),
                };
                steps.push(match name {
                    "click" => Step::Click(target),
                    "doubleClick" => Step::DoubleClick(target),
                    "contextClick" => Step::RightClick(target),
                    _ => Step::Hover(target),
                });
                Ok(Val::Actions(steps))
            }
            _ => cannot(format!("Selenium's {name}")),
        }
    }
}
