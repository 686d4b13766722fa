//! Steps as Groovy.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail};
use heck::{ToLowerCamelCase, ToShoutySnakeCase};
use signoff_steps::{
    Comparison, ElementState, Fact, Fresh, Key, Kind, Locator, Part, Step, Subject, Sum, Target, Token, Value, number,
};

use super::Writer;
use crate::indented;

pub(super) const IMPORTS: &str = "\
import static com.kms.katalon.core.testcase.TestCaseFactory.findTestCase
import static com.kms.katalon.core.testobject.ObjectRepository.findTestObject
import com.kms.katalon.core.annotation.Keyword
import com.kms.katalon.core.configuration.RunConfiguration
import com.kms.katalon.core.cucumber.keyword.CucumberBuiltinKeywords as CucumberKW
import com.kms.katalon.core.model.FailureHandling
import com.kms.katalon.core.util.KeywordUtil
import com.kms.katalon.core.webui.driver.DriverFactory
import com.kms.katalon.core.webui.keyword.WebUiBuiltInKeywords as WebUI
import internal.GlobalVariable
import org.apache.commons.lang3.RandomStringUtils
import org.openqa.selenium.Keys
";
const RESERVED: &str = "abstract as assert boolean break byte case catch char class const continue def default do double else enum extends false final finally float for goto if \
    implements import in instanceof int interface it long native new null package private protected public return short static strictfp super switch synchronized this threadsafe throw \
    throws trait transient true try var void volatile while binding number out WebUI GlobalVariable Keys KeywordUtil FailureHandling System UUID java";
const QUOTE: &str = "java.util.regex.Pattern.quote";
/// The last separator is the decimal mark, unless three digits follow it.
const NUMBER: &str = r#"def number = { String text -> new BigDecimal(text.replaceAll(/[^\d.,-]/, '').replaceAll(/[.,](?=\d{3}(\D|$))/, '').replace(',', '.')) }"#;

pub(super) fn string(text: &str) -> String {
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'").replace('\n', "\\n").replace('\r', "\\r"))
}

/// As Groovy can spell it.
pub(super) fn name_of(variable: &str) -> String {
    let name = variable.replace([' ', '-'], "_");
    if RESERVED.split_whitespace().any(|word| word == name) { format!("{name}_") } else { name }
}

fn fresh(kind: Fresh) -> String {
    let (letters, digits) = (
        |count| format!("RandomStringUtils.randomAlphabetic({count}).toLowerCase()"),
        |count| format!("RandomStringUtils.randomNumeric({count})"),
    );
    let name = format!("'A' + {}", letters(7));
    match kind {
        Fresh::Uuid => "UUID.randomUUID().toString()".into(),
        Fresh::Email => format!("{} + '@example.com'", letters(16)),
        Fresh::FirstName | Fresh::LastName | Fresh::City => name,
        Fresh::FullName => format!("{name} + ' ' + {name}"),
        Fresh::Address => format!("'1' + {} + ' ' + {name} + ' Street'", digits(2)),
        Fresh::Phone => format!("'20255501' + {}", digits(2)),
        Fresh::Zip => format!("'1' + {}", digits(4)),
        Fresh::Int => format!("'1' + {}", digits(3)),
        Fresh::Word => letters(8),
        Fresh::Date => "java.time.LocalDate.now().plusWeeks(2).with(java.time.DayOfWeek.WEDNESDAY).toString()".into(),
        Fresh::Letters(count) => letters(count),
        Fresh::Digits(count) => digits(count),
    }
}

/// `getText` gives nothing for a field, and all the options of a list.
fn held_by(object: &str) -> String {
    const SCRIPT: &str = "const [own] = arguments; return own.selectedOptions?.[0]?.label ?? (own.matches('input, textarea') ? own.value : own.innerText)";
    format!("WebUI.executeJavaScript({}, [WebUI.findWebElement({object}, 5)])", string(SCRIPT))
}

fn keys(Key { modifiers, name }: &Key) -> String {
    let held =
        [(modifiers.control, "CONTROL"), (modifiers.alt, "ALT"), (modifiers.shift, "SHIFT"), (modifiers.meta, "META")];
    let key = match name.as_str() {
        "Backspace" => "Keys.BACK_SPACE".into(),
        "Plus" | "Comma" | "Period" | "Quote" => {
            string(&name.replace("Plus", "+").replace("Comma", ",").replace("Period", ".").replace("Quote", "'"))
        }
        one if one.len() == 1 => string(one),
        named => format!("Keys.{}", named.to_shouty_snake_case()),
    };
    format!(
        "Keys.chord({}{key})",
        held.iter().filter(|(is_held, _)| *is_held).map(|(_, name)| format!("Keys.{name}, ")).collect::<String>()
    )
}

/// The code of one script, one keyword or one class of step definitions.
pub(super) struct Script<'a, 'b> {
    pub writer: &'a mut Writer<'b>,
    pub site: String,
    /// By their names in lower case.
    variables: BTreeMap<String, String>,
    pub declarations: BTreeSet<String>,
    /// Whether one is open. `None` where that depends on its caller.
    pub browser: Option<bool>,
}

impl<'a, 'b> Script<'a, 'b> {
    pub fn new(writer: &'a mut Writer<'b>, site: &str, parameters: &[String], is_called: bool) -> Self {
        let variables = parameters.iter().map(|name| (name.to_lowercase(), name_of(name))).collect();
        Self {
            writer,
            site: site.into(),
            variables,
            declarations: BTreeSet::new(),
            browser: (!is_called).then_some(false),
        }
    }

    fn token(&mut self, token: &Token) -> Result<String> {
        Ok(match token {
            Token::Variable(name) => match self.variables.get(&name.to_lowercase()) {
                Some(own) => own.clone(),
                None => self.writer.global(name).with_context(|| format!("{token} would have no value there"))?,
            },
            Token::Secret(name) => {
                format!("System.getenv({})", string(&format!("SIGNOFF_SECRET_{}", name.to_uppercase())))
            }
            Token::Totp(_) => bail!("Katalon has no keyword for a one-time code"),
            Token::Today { offset_days } => format!("java.time.LocalDate.now().plusDays({offset_days}).toString()"),
            Token::Fresh { kind, nth } => {
                let name = format!("fresh {} {nth}", kind.name()).to_lower_camel_case();
                self.declarations.insert(format!("def {name} = {}", fresh(*kind)));
                name
            }
        })
    }

    pub fn value(&mut self, value: &Value) -> Result<String> {
        let pieces = value.parts().iter().map(|part| match part {
            Part::Text(text) => Ok(string(text)),
            Part::Token(token) => self.token(token),
        });
        Ok(match &pieces.collect::<Result<Vec<_>>>()?[..] {
            [] => "''".into(),
            [only] => only.clone(),
            several => format!("({})", several.join(" + ")),
        })
    }

    fn sum(&mut self, sum: &Sum) -> Result<String> {
        self.declarations.insert(NUMBER.into());
        Ok(match sum {
            Sum::Value(own) if let Some(number) = own.as_literal().and_then(|text| number::read(text).ok()) => {
                format!("({number} as BigDecimal)")
            }
            Sum::Value(own) => format!("number.call({})", self.value(own)?),
            Sum::Operation(left, operator, right) => {
                format!("({} {} {})", self.sum(left)?, operator.symbol(), self.sum(right)?)
            }
        })
    }

    fn object(&mut self, target: &Target, step: &Step) -> Result<String> {
        let mut given = Vec::new();
        let id = string(&self.writer.object(target, step, &mut given)?);
        let given: Vec<String> = given
            .iter()
            .zip(1..)
            .map(|(value, number)| Ok(format!("('v{number}') : {}", self.value(value)?)))
            .collect::<Result<_>>()?;
        Ok(if given.is_empty() {
            format!("findTestObject({id})")
        } else {
            format!("findTestObject({id}, [{}])", given.join(", "))
        })
    }

    fn text_of(&mut self, target: &Target, step: &Step) -> Result<String> {
        let is_a_field = matches!(target.kind(), Some(Kind::Field | Kind::TextField | Kind::TextArea | Kind::Dropdown))
            || self
                .writer
                .selection
                .objects_for(target)
                .iter()
                .any(|object| ["field", "dropdown"].contains(&object.signals.kind.as_str()));
        self.object(target, step)
            .map(|object| if is_a_field { held_by(&object) } else { format!("WebUI.getText({object})") })
    }

    fn subject(&mut self, subject: &Subject, step: &Step) -> Result<String> {
        Ok(match subject {
            Subject::Element(target) => self.text_of(target, step)?,
            Subject::Url => "WebUI.getUrl()".into(),
            Subject::Title => "WebUI.getWindowTitle()".into(),
            Subject::Variable(name) => self.token(&Token::Variable(name.clone()))?,
            _ => bail!("Katalon has no equivalent"),
        })
    }

    /// A boolean expression that does not fail by itself.
    fn claim(&mut self, step: &Step) -> Result<String> {
        Ok(match step {
            Step::ExpectText { subject: Subject::Page, text, present: true } => {
                format!("WebUI.verifyTextPresent({}, false, FailureHandling.OPTIONAL)", self.value(text)?)
            }
            // Katalon minds letter case, which would let this pass on a page that shows the text.
            Step::ExpectText { subject: Subject::Page, text, present: false } => {
                format!(
                    "WebUI.verifyTextNotPresent('(?is).*' + {QUOTE}({}) + '.*', true, FailureHandling.OPTIONAL)",
                    self.value(text)?
                )
            }
            Step::ExpectMatch { subject, pattern, present } => {
                let piece = |part: &Part| match part {
                    Part::Text(text) => Ok(string(text)),
                    Part::Token(token) => self.token(token).map(|text| format!("{QUOTE}({text})")),
                };
                let pattern = pattern.parts().iter().map(piece).collect::<Result<Vec<_>>>()?.join(" + ");
                format!("{}({} =~ ({pattern})).find()", if *present { "" } else { "!" }, self.subject(subject, step)?)
            }
            Step::ExpectText { subject, text, present } => {
                let actual = self.subject(subject, step)?;
                format!(
                    "{}{actual}.toLowerCase().contains({}.toLowerCase())",
                    if *present { "" } else { "!" },
                    self.value(text)?
                )
            }
            Step::ExpectState { target, state: ElementState::Hidden } => {
                format!("!WebUI.waitForElementVisible({}, 1)", self.object(target, step)?)
            }
            Step::ExpectState { target, state } => {
                let (keyword, wait) = match state {
                    ElementState::Attached => ("verifyElementPresent", ", 5"),
                    ElementState::Detached => ("verifyElementNotPresent", ", 5"),
                    ElementState::Enabled => ("verifyElementClickable", ""),
                    ElementState::Disabled => ("verifyElementNotClickable", ""),
                    ElementState::Checked => ("verifyElementChecked", ", 5"),
                    ElementState::Unchecked => ("verifyElementNotChecked", ", 5"),
                    _ => ("verifyElementVisible", ""),
                };
                format!("WebUI.{keyword}({}{wait}, FailureHandling.OPTIONAL)", self.object(target, step)?)
            }
            Step::ExpectValue { target, value } => {
                let (object, value) = (self.object(target, step)?, self.value(value)?);
                match target.locator {
                    Locator::Object(_) => {
                        format!("WebUI.verifyElementText({object}, {value}, FailureHandling.OPTIONAL)")
                    }
                    _ => format!("{}.trim().equalsIgnoreCase({value})", held_by(&object)),
                }
            }
            Step::ExpectCount { comparison, count, target } => {
                format!(
                    "WebUI.findWebElements({}, 5).count {{ it.displayed }} {} {count}",
                    self.object(target, step)?,
                    comparison.symbol()
                )
            }
            Step::ExpectDialog(text) => format!("WebUI.getAlertText().contains({})", self.value(text)?),
            Step::Compare {
                actual,
                comparison: comparison @ (Comparison::Equal | Comparison::NotEqual),
                expected: Sum::Value(other),
            } if !other.as_literal().is_some_and(number::is_amount) => {
                format!(
                    "{}{}.equalsIgnoreCase({})",
                    if *comparison == Comparison::Equal { "" } else { "!" },
                    self.value(actual)?,
                    self.value(other)?
                )
            }
            Step::Compare { actual, comparison, expected } => {
                let [actual, expected] = [&Sum::Value(actual.clone()), expected].map(|side| self.sum(side));
                format!(
                    "{0}.setScale(2, {3}) {1} {2}.setScale(2, {3})",
                    actual?,
                    comparison.symbol(),
                    expected?,
                    "java.math.RoundingMode.HALF_UP"
                )
            }
            _ => bail!("Katalon has no equivalent"),
        })
    }

    pub fn statements(&mut self, steps: &[&Step]) -> Result<Vec<String>> {
        if let Some(at) = steps.iter().position(|step| **step == Step::Afterwards) {
            let (main, clean_up) = (self.statements(&steps[..at])?, self.statements(&steps[at + 1..])?);
            return Ok(vec![format!(
                "try {{\n{}}} finally {{\n{}}}",
                indented(main, "    "),
                indented(clean_up, "    ")
            )]);
        }
        steps
            .iter()
            .map(|step| {
                self.statement(step)
                    .with_context(|| format!("\"{:.100}\"", step.to_string().lines().next().unwrap_or_default()))
            })
            .collect()
    }

    /// With its declarations above it.
    pub fn whole(&mut self, steps: &[&Step]) -> Result<Vec<String>> {
        let statements = self.statements(steps)?;
        Ok(self.declarations.iter().cloned().chain(statements).collect())
    }

    fn remember(&mut self, name: &str, code: String) -> String {
        if !self.variables.contains_key(&name.to_lowercase()) {
            self.declarations.insert(format!("def {} = ''", name_of(name)));
        }
        format!("{} = {code}", self.variables.entry(name.to_lowercase()).or_insert(name_of(name)))
    }

    fn opening(&mut self, code: String) -> String {
        const UNLESS_OPEN: &str =
            "try { DriverFactory.getWebDriver() } catch (Exception noBrowser) { WebUI.openBrowser('') }";
        match self.browser.replace(true) {
            Some(true) => code,
            Some(false) => format!("WebUI.openBrowser('')\n{code}"),
            None => format!("{UNLESS_OPEN}\n{code}"),
        }
    }

    fn statement(&mut self, step: &Step) -> Result<String> {
        let on = |script: &mut Self, keyword: &str, target, more: &str| {
            Ok::<_, anyhow::Error>(format!("WebUI.{keyword}({}{more})", script.object(target, step)?))
        };
        let with = |script: &mut Self, keyword, target, value, more: &str| {
            script.value(value).and_then(|value| on(script, keyword, target, &format!(", {value}{more}")))
        };
        Ok(match step {
            _ if step.is_check() => {
                // A scope that is not there would let a check of an absence pass.
                let guard = match step.target_that_may_be_absent().and_then(|target| target.within.as_ref()) {
                    Some(scope) => on(self, "verifyElementPresent", scope, ", 5")? + "\n",
                    None => String::new(),
                };
                let claim = self.claim(step)?;
                guard
                    + &claim
                        .strip_suffix(", FailureHandling.OPTIONAL)")
                        .map_or(format!("assert {claim}"), |call| format!("{call})"))
            }
            Step::Open(address) => {
                let is_relative = matches!(address.parts().first(), Some(Part::Text(start)) if !start.contains("://"));
                let slash = if address.template().starts_with('/') { "" } else { "'/' + " };
                let site =
                    if is_relative { format!("{} + {slash}", self.writer.site(&self.site)) } else { String::new() };
                let code = format!("WebUI.navigateToUrl({site}{})", self.value(address)?);
                self.opening(code)
            }
            Step::CloseBrowser => {
                self.browser = Some(false);
                "WebUI.closeBrowser()".into()
            }
            Step::GoBack => "WebUI.back()".into(),
            Step::GoForward => "WebUI.forward()".into(),
            Step::Scroll(how) => {
                format!("WebUI.executeJavaScript('window.scrollBy(0, window.innerHeight * {})', null)", how.screens())
            }
            Step::Reload => "WebUI.refresh()".into(),
            Step::CloseTab => "WebUI.closeWindowIndex(WebUI.getWindowIndex())\nWebUI.switchToWindowIndex(0)".into(),
            Step::SwitchTab(title) => format!("WebUI.switchToWindowTitle({})", self.value(title)?),
            Step::SetViewport { width, height } => self.opening(format!("WebUI.setViewPortSize({width}, {height})")),
            Step::Click(target) => on(self, "click", target, "")?,
            Step::DoubleClick(target) => on(self, "doubleClick", target, "")?,
            Step::RightClick(target) => on(self, "rightClick", target, "")?,
            Step::Hover(target) => on(self, "mouseOver", target, "")?,
            Step::ScrollTo(target) => on(self, "scrollToElement", target, ", 5")?,
            Step::Clear(target) => on(self, "clearText", target, "")?,
            Step::Check(target) => on(self, "check", target, "")?,
            Step::Uncheck(target) => on(self, "uncheck", target, "")?,
            Step::Type { value, into } => with(self, "setText", into, value, "")?,
            Step::Append { value, to } => with(self, "sendKeys", to, value, "")?,
            Step::Select { option, from } => with(self, "selectOptionByLabel", from, option, ", false")?,
            Step::Drag { from, to } => {
                format!("WebUI.dragAndDropToObject({}, {})", self.object(from, step)?, self.object(to, step)?)
            }
            Step::Upload { file, to } => {
                self.writer.export.notes.extend(self.writer.selection.note_on_missing(file, "Include/resources"));
                format!(
                    "WebUI.uploadFile({}, RunConfiguration.getProjectDir() + '/Include/resources/' + {})",
                    self.object(to, step)?,
                    self.value(file)?
                )
            }
            Step::Press { key, within } => {
                let focused = Locator::Css(Value::literal(":focus, body:not(:focus-within)")).into();
                format!("WebUI.sendKeys({}, {})", self.object(within.as_ref().unwrap_or(&focused), step)?, keys(key))
            }
            Step::AcceptDialog(None) => "WebUI.acceptAlert()".into(),
            Step::AcceptDialog(Some(text)) => format!("WebUI.setAlertText({})\nWebUI.acceptAlert()", self.value(text)?),
            Step::DismissDialog => "WebUI.dismissAlert()".into(),
            Step::Remember { target, name } => self.text_of(target, step).map(|code| self.remember(name, code))?,
            Step::RememberUrl(name) => self.remember(name, "WebUI.getUrl()".into()),
            Step::RememberFact { fact, name } => {
                let code = match fact {
                    Fact::Title => "WebUI.getWindowTitle()".into(),
                    Fact::Count(target) => on(self, "findWebElements", target, ", 5")? + ".size().toString()",
                    Fact::Attribute(attribute, target) => with(self, "getAttribute", target, attribute, "")?,
                };
                self.remember(name, code)
            }
            Step::RunTest { title, arguments } => {
                let id = self.writer.id_of_a_callee(title.as_literal().context("its title is known only to a run")?)?;
                let given: Vec<String> = arguments
                    .iter()
                    .map(|(name, value)| Ok(format!("({}) : {}", string(&name_of(name)), self.value(value)?)))
                    .collect::<Result<_>>()?;
                self.browser = self.browser.filter(|is_open| *is_open);
                format!(
                    "WebUI.callTestCase(findTestCase({}), [{}], FailureHandling.STOP_ON_FAILURE)",
                    string(&id),
                    if given.is_empty() { ":".into() } else { given.join(", ") }
                )
            }
            Step::Keyword { phrase, arguments, .. } => {
                let (class, method, parameters) = self.writer.keyword(phrase)?;
                let given: Vec<String> = arguments
                    .iter()
                    .zip(parameters)
                    .map(|((_, value), cast)| Ok(self.value(value)? + &cast))
                    .collect::<Result<_>>()?;
                self.browser = self.browser.filter(|is_open| *is_open);
                format!("new {class}().{method}({})", given.join(", "))
            }
            Step::If { condition, then, otherwise } => {
                let condition = self.claim(condition)?;
                let [then, otherwise] = [then, otherwise]
                    .map(|steps| self.statements(&Vec::from_iter(steps)).map(|lines| indented(lines, "    ")));
                let otherwise =
                    Some(otherwise?).filter(|code| !code.is_empty()).map(|code| format!(" else {{\n{code}}}"));
                format!("if ({condition}) {{\n{}}}{}", then?, otherwise.unwrap_or_default())
            }
            Step::Wait(time) => format!("WebUI.delay({})", time.as_secs_f64()),
            Step::RunScript(script) => {
                let given: Vec<&String> =
                    self.variables.values().filter(|name| script.contains(&format!("args.{name}"))).collect();
                let entries = given
                    .iter()
                    .enumerate()
                    .map(|(index, name)| format!("{name}: arguments[{index}]"))
                    .collect::<Vec<_>>()
                    .join(", ");
                let whole = format!("return (async (args) => {{\n{script}\n}})({{ {entries} }})");
                format!(
                    "assert WebUI.executeJavaScript({}, [{}]) != false",
                    string(&whole),
                    given.into_iter().cloned().collect::<Vec<_>>().join(", ")
                )
            }
            _ => bail!("Katalon has no equivalent"),
        })
    }
}
