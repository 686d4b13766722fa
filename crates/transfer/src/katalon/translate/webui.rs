//! The `WebUI` keywords.

use std::time::Duration;

use signoff_steps::{Comparison, ElementState, Fact, Step, Subject, Token, Value};

use super::value::ALERT_TEXT;
use super::{Outcome, Run, Val, cannot};

/// A step waits for itself, finds its frame and follows a new tab, and a result has its pictures.
const NEEDLESS: [&str; 19] = [
    "comment",
    "maximizeWindow",
    "waitForPageLoad",
    "waitForAngularLoad",
    "waitForJQueryLoad",
    "waitForAlert",
    "enableSmartWait",
    "disableSmartWait",
    "switchToFrame",
    "switchToDefaultContent",
    "takeScreenshot",
    "takeFullPageScreenshot",
    "takeElementScreenshot",
    "takeAreaScreenshot",
    "scrollToPosition",
    "focus",
    "waitForImagePresent",
    "setDefaultTimeout",
    "printLog",
];

fn state_in(words: &str) -> Option<ElementState> {
    Some(match words {
        "Present" => ElementState::Attached,
        "NotPresent" => ElementState::Detached,
        "Visible" | "InViewport" | "VisibleInViewport" => ElementState::Visible,
        "NotVisible" => ElementState::Hidden,
        "Clickable" => ElementState::Enabled,
        "NotClickable" => ElementState::Disabled,
        "Checked" => ElementState::Checked,
        "NotChecked" => ElementState::Unchecked,
        _ => return None,
    })
}

impl Run<'_> {
    pub(super) fn webui(&mut self, name: &str, mut arguments: Vec<Val>) -> Outcome {
        let handling = arguments.pop_if(|last| last.constant_of("FailureHandling").is_some());
        let is_optional = handling.is_some_and(|handling| handling.constant_of("FailureHandling") == Some("OPTIONAL"));
        if NEEDLESS.contains(&name) {
            return Ok(Val::Opaque(format!("the result of WebUI.{name}")));
        }
        // In Katalon, a wait that runs out fails nothing.
        if let Some(claim) = name.strip_prefix("waitFor") {
            let earlier = self.steps.len();
            let truth = self.claim(claim, &arguments);
            let is_plain = self.steps.split_off(earlier).is_empty();
            return Ok(truth.ok().filter(|_| is_plain).unwrap_or(Val::Opaque(format!("the result of WebUI.{name}"))));
        }
        if let Some(claim) = name.strip_prefix("verify") {
            if claim == "ElementNotVisible" && !is_optional {
                self.claim("ElementPresent", &arguments).and_then(|is_there| self.require(is_there))?;
            }
            let truth = self.claim(claim, &arguments)?;
            return if is_optional { Ok(truth) } else { self.require(truth) };
        }
        let (earlier, typed) = (self.steps.len(), self.state.typed.clone());
        let value = self.action(name, &arguments)?;
        if is_optional && value == Val::Null && self.steps.len() > earlier {
            let steps = self.steps.split_off(earlier);
            self.state.typed = typed;
            self.emit_if_possible(steps)?;
        }
        Ok(value)
    }

    fn claim(&mut self, claim: &str, arguments: &[Val]) -> Outcome {
        let on_the_page = |step, epoch| Val::Truth(vec![step], Some(epoch));
        Ok(match (claim, arguments) {
            (_, [element, ..]) if let Some(state) = claim.strip_prefix("Element").and_then(state_in) => {
                self.is(element, state)?
            }
            ("TextPresent" | "TextNotPresent", [text, rest @ ..]) => {
                let text = match self.plain(text, rest.first()) {
                    Ok(plain) => plain.text()?,
                    Err(_) if claim == "TextPresent" => return self.page_matches(text),
                    Err(_) => return Ok(self.page_matches(text)?.negated()),
                };
                match text.as_literal().is_some_and(|text| text.trim().is_empty()) {
                    true => Val::Bool(claim == "TextPresent"),
                    false => on_the_page(
                        Step::ExpectText { subject: Subject::Page, text, present: claim == "TextPresent" },
                        self.epoch,
                    ),
                }
            }
            // A field has no text, whatever it holds, and nor has what is hidden.
            ("ElementText", [element, text]) if *text == Val::of_text("") => {
                let shown = self.attribute_of(element, &Val::of_text("innerText"))?;
                self.equal(&shown, text)
            }
            ("ElementText", [element, text]) => {
                on_the_page(Step::ExpectValue { target: self.target(element)?, value: text.text()? }, self.epoch)
            }
            ("ElementAttributeValue", [element, attribute, value, ..]) => {
                let actual = self.attribute_of(element, attribute)?;
                self.equal(&actual, value)
            }
            ("ElementHasAttribute" | "ElementNotHasAttribute", [element, attribute, ..]) => {
                let path = Value::literal(format!("self::*[@{}]", self.literal(attribute)?));
                let state = if claim.contains("Not") { ElementState::Detached } else { ElementState::Attached };
                self.is(&Val::Element(Self::inner(Self::element(element)?, path)), state)?
            }
            ("Equal" | "Match", [actual, expected, ..]) => self.matching(actual, expected, arguments.get(2))?,
            ("NotEqual" | "NotMatch", [actual, expected, ..]) => {
                self.matching(actual, expected, arguments.get(2))?.negated()
            }
            ("GreaterThan" | "GreaterThanOrEqual" | "LessThan" | "LessThanOrEqual", [actual, expected]) => {
                let comparison = match claim {
                    "GreaterThan" => Comparison::Greater,
                    "LessThan" => Comparison::Less,
                    "LessThanOrEqual" => Comparison::AtMost,
                    _ => Comparison::AtLeast,
                };
                self.compare(&self.as_number(actual), comparison, &self.as_number(expected))
            }
            ("OptionsPresent", [list, Val::List(labels), ..]) => {
                let mut checks = Vec::new();
                for label in labels.iter() {
                    let option = self.option(list, "Label", label)?;
                    checks.push(Step::ExpectState { target: self.target(&option)?, state: ElementState::Attached });
                }
                Val::Truth(checks, Some(self.epoch))
            }
            (_, [list, which, rest @ ..])
                if let Some((state, by)) = claim.strip_prefix("Option").and_then(|rest| rest.split_once("By")) =>
            {
                let which = self.plain(which, rest.first())?;
                let option = self.option(list, by, &which)?;
                match state_in(state) {
                    Some(state) => self.is(&option, state)?,
                    None => {
                        let flag = self.attribute_of(&option, &Val::of_text("selected"))?;
                        let is_selected = self.equal(&flag, &Val::of_text("true"));
                        if state == "Selected" { is_selected } else { is_selected.negated() }
                    }
                }
            }
            _ => return cannot(format!("WebUI.verify{claim}")),
        })
    }

    fn matching(&mut self, actual: &Val, expected: &Val, is_a_pattern: Option<&Val>) -> Outcome {
        match is_a_pattern {
            Some(Val::Bool(true)) => self.matches(actual, expected),
            // Katalon compares a number with its text.
            _ if matches!(actual, Val::Number(_)) || matches!(expected, Val::Number(_)) => {
                Ok(self.equal(&self.as_number(actual), &self.as_number(expected)))
            }
            _ => Ok(self.equal(actual, expected)),
        }
    }

    /// A browser that is opened anew has no cookies.
    pub(super) fn open_a_browser(&mut self) -> Outcome {
        let effects = &mut self.translation.effects;
        effects.opens_a_browser = true;
        if std::mem::replace(&mut effects.leaves_it_open, true) { self.emit(Step::CloseBrowser) } else { Ok(Val::Null) }
    }

    pub(super) fn wait(&mut self, time: &Val, unit_in_seconds: f64) -> Outcome {
        match self.as_number(time) {
            Val::Number(count) if count <= 0.0 => Ok(Val::Null),
            Val::Number(count) => {
                self.emit(Step::Wait(Duration::from_millis((count * unit_in_seconds * 1000.0) as u64)))
            }
            // It differs between profiles, and the first is as good a guess as any.
            Val::Sum(sum)
                if let Some(global) = self
                    .project
                    .profiles
                    .iter()
                    .flat_map(|(_, all)| all)
                    .find(|global| sum.to_string() == Token::Variable(global.name.clone()).to_string()) =>
            {
                let time = self.evaluate(&global.value)?;
                if time.is_known() { self.wait(&time, unit_in_seconds) } else { cannot(time.in_words()) }
            }
            other => cannot(other.in_words()),
        }
    }

    /// The secret that stands for an encrypted text. Where that is in a profile or a table, it is replaced there.
    pub(super) fn decrypted(&mut self, text: Value, words: &str) -> Outcome<Value> {
        let is_global =
            |name: &str| self.project.profiles.iter().flat_map(|(_, all)| all).any(|global| global.name == name);
        Ok(match (text.as_token(), text.as_literal()) {
            (Some(Token::Secret(_)), _) | (_, Some("")) => text,
            (Some(Token::Variable(name)), _) if is_global(name) && !self.state.frames[0].parameters.contains(name) => {
                let values =
                    self.project.profiles.iter().flat_map(|(_, all)| all).filter(|global| global.name == *name);
                for cipher in values.filter_map(|global| self.translator.text_of(&global.value)) {
                    self.translator.shared.borrow_mut().secret_for(cipher.as_literal().unwrap_or_default(), name);
                }
                text
            }
            (_, Some(cipher)) => self.translator.shared.borrow_mut().secret_for(cipher, words),
            (Some(Token::Variable(name)), _) if !self.translation.effects.remembered.contains(&name.to_lowercase()) => {
                self.translation.encrypted.insert(name.clone());
                text
            }
            _ => return cannot("an encrypted text that only a run knows"),
        })
    }

    fn action(&mut self, name: &str, arguments: &[Val]) -> Outcome {
        let step = match (name, arguments) {
            ("openBrowser", [address]) => {
                self.open_a_browser()?;
                let is_blank =
                    *address == Val::Null || self.literal(address).is_ok_and(|address| address.trim().is_empty());
                return if is_blank { Ok(Val::Null) } else { self.action("navigateToUrl", arguments) };
            }
            ("navigateToUrl", [address]) => Step::Open(match address.text()?.as_literal().map(str::trim) {
                Some(bare) if !bare.contains(':') || bare.starts_with("localhost") => {
                    Value::literal(format!("http://{bare}"))
                }
                Some(whole) => Value::literal(whole),
                None => address.text()?,
            }),
            ("closeBrowser", []) => {
                self.translation.effects.leaves_it_open = false;
                Step::CloseBrowser
            }
            ("refresh", []) => Step::Reload,
            ("back", []) => Step::GoBack,
            ("forward", []) => Step::GoForward,
            ("delay", [seconds]) => return self.wait(seconds, 1.0),
            ("setViewPortSize", [Val::Number(width), Val::Number(height)]) => {
                Step::SetViewport { width: *width as u32, height: *height as u32 }
            }
            ("click" | "enhancedClick", [element]) => Step::Click(self.target(element)?),
            ("doubleClick", [element]) => Step::DoubleClick(self.target(element)?),
            ("rightClick", [element]) => Step::RightClick(self.target(element)?),
            ("mouseOver", [element]) => Step::Hover(self.target(element)?),
            ("scrollToElement", [element, ..]) => Step::ScrollTo(self.target(element)?),
            ("check", [element]) => Step::Check(self.target(element)?),
            ("uncheck", [element]) => Step::Uncheck(self.target(element)?),
            ("dragAndDropToObject", [from, to]) => Step::Drag { from: self.target(from)?, to: self.target(to)? },
            ("setText" | "setMaskedText", [field, text]) if !matches!(text, Val::Keys(_)) => {
                return self.fill(field, text.text()?);
            }
            ("clearText", [field]) => return self.fill(field, Value::default()),
            ("setEncryptedText", [field, cipher]) => {
                let id = Self::element(field)?.id.clone().unwrap_or_default().to_lowercase();
                let words = if id.is_empty() || id.contains("pass") {
                    "password"
                } else {
                    id.rsplit('/').next().unwrap_or_default()
                };
                return self.decrypted(cipher.text()?, words).and_then(|secret| self.fill(field, secret));
            }
            ("sendKeys" | "setText", [field, keys @ ..]) => return self.send_keys(field, keys),
            (_, [list, which, rest @ ..]) if let Some(by) = name.strip_prefix("selectOptionBy") => {
                return self.plain(which, rest.first()).and_then(|which| self.select(list, by, &which));
            }
            ("uploadFile", [field, path]) => {
                let file = self.literal(path)?.rsplit(['/', '\\']).next().unwrap_or_default().to_string();
                self.project.remark(format!(
                    "A test uploads {file}. Add that file under Tests → Files, or put it beside the test."
                ));
                Step::Upload { file: Value::literal(file), to: self.target(field)? }
            }
            ("acceptAlert", []) => Step::AcceptDialog(self.state.answer.take()),
            ("dismissAlert", []) => Step::DismissDialog,
            ("setAlertText", [text]) => {
                self.state.answer = Some(text.text()?);
                return Ok(Val::Null);
            }
            ("getAlertText", []) => return Ok(Val::Symbol(ALERT_TEXT.into())),
            ("switchToWindowTitle", [title]) => Step::SwitchTab(title.text()?),
            // A tab that a step opens becomes the current one, and closing it leads back.
            ("switchToWindowIndex", [Val::Number(index)])
                if *index == f64::from(self.state.tab + 1) || *index == f64::from(self.state.tab) =>
            {
                self.state.tab = *index as u32;
                return Ok(Val::Null);
            }
            ("closeWindowIndex", [Val::Number(index)]) if *index >= 1.0 && *index >= f64::from(self.state.tab) => {
                self.state.tab = *index as u32 - 1;
                Step::CloseTab
            }
            ("getText", [element]) => return self.text_of(element),
            ("getAttribute", [element, attribute]) => return self.attribute_of(element, attribute),
            ("getUrl", []) => return self.remember("url", Step::RememberUrl).map(Val::Text),
            ("getWindowTitle", []) => {
                return self.remember("title", |name| Step::RememberFact { fact: Fact::Title, name }).map(Val::Text);
            }
            ("getNumberOfTotalOption", [list]) => {
                return self.count_of(&Self::inner(Self::element(list)?, Value::literal(".//option")));
            }
            ("findWebElement", [element, ..]) => return Ok(element.clone()),
            ("findWebElements", [element, ..]) => return Ok(Val::Elements(Self::element(element)?.clone())),
            ("modifyObjectProperty" | "addObjectProperty", [element, property @ ..]) => {
                return self.with_property(Self::element(element)?, "addProperty", property);
            }
            ("executeJavaScript", [script, Val::List(given)]) => return self.run_script(script, given),
            ("executeJavaScript", [script, Val::Null]) => return self.run_script(script, &[]),
            ("concatenate", [Val::List(pieces)]) => return Ok(super::expressions::joined(pieces)),
            _ => return cannot(format!("WebUI.{name}")),
        };
        self.emit(step)
    }
}
