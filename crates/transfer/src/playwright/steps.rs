//! Steps as statements.

use anyhow::{Context, Result, bail};
use signoff_project::Test;
use signoff_steps::{Comparison, ElementState, Fact, Part, Status, Step, Subject, Sum, Target, Token, Value, number};

use super::Writer;
use super::locators::Use;
use super::text::{string, sum, value};
use crate::indented;

/// A check that could pass by being early, or a value that is read once, first waits for the page's requests.
const SETTLE: &str = "await session.settle();";

fn concerns_a_dialog(step: &Step) -> bool {
    matches!(step, Step::ExpectDialog(_) | Step::AcceptDialog(_) | Step::DismissDialog)
}

/// A boolean expression.
fn comparing(actual: &Value, comparison: Comparison, expected: &Sum) -> String {
    let sign = comparison.symbol().replace("==", "===").replace("!=", "!==");
    match (expected, comparison) {
        (Sum::Value(other), Comparison::Equal | Comparison::NotEqual) => {
            let is_wording = other.as_literal().is_some_and(|text| !number::is_amount(text));
            let holds = if is_wording {
                format!("phrase({}, {{ whole: true }}).test({})", value(other), value(actual))
            } else {
                format!("same({}, {})", value(actual), value(other))
            };
            if comparison == Comparison::Equal { holds } else { format!("!{holds}") }
        }
        _ => format!("Math.round(numberIn({}) * 100) {sign} Math.round(({}) * 100)", value(actual), sum(expected)),
    }
}

fn expression(pattern: &Value) -> String {
    let piece = |part: &Part| match part {
        Part::Text(text) => string(text),
        Part::Token(token) => format!("escaped({})", value(&token.clone().into())),
    };
    format!("regex({})", Vec::from_iter(pattern.parts().iter().map(piece)).join(" + "))
}

impl Writer<'_> {
    /// A scope that is not there would let a check of an absence pass.
    fn guard_of(&mut self, target: &Target) -> Result<String> {
        let scope = target.within.as_deref().filter(|scope| scope.kind() != Some(signoff_steps::Kind::Frame));
        let scope = scope.map(|scope| self.locator(scope, Use::Other)).transpose()?;
        Ok(scope.map(|scope| format!("await expect({scope}.first()).toBeVisible();\n")).unwrap_or_default())
    }

    pub(super) fn statements(&mut self, steps: &[&Step]) -> Result<Vec<String>> {
        if let Some(at) = steps.iter().position(|step| **step == Step::Afterwards) {
            let (main, clean_up) = (self.statements(&steps[..at])?, self.statements(&steps[at + 1..])?);
            return Ok(vec![format!("try {{\n{}}} finally {{\n{}}}", indented(main, "  "), indented(clean_up, "  "))]);
        }
        let mut lines = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            // Playwright must know the answer before the action that asks.
            let mut answers =
                steps[index + 1..].iter().take_while(|next| concerns_a_dialog(next) && !concerns_a_dialog(step));
            lines.extend(answers.find_map(|answer| match answer {
                Step::AcceptDialog(text) => {
                    Some(format!("session.willAcceptDialog({});", text.iter().map(value).collect::<String>()))
                }
                Step::DismissDialog => Some("session.willDismissDialog();".into()),
                _ => None,
            }));
            let code = self
                .statement(step)
                .with_context(|| format!("\"{:.100}\"", step.to_string().lines().next().unwrap_or_default()))?;
            let is_settled = index > 0
                && !steps[index - 1].is_action()
                && lines.iter().rev().take(2).any(|line| line.starts_with(SETTLE));
            lines.push(if is_settled { code.trim_start_matches(SETTLE).trim_start().into() } else { code });
        }
        Ok(lines)
    }

    /// The text of a subject, as it is now.
    fn text_of(&mut self, subject: &Subject) -> Result<String> {
        Ok(match subject {
            Subject::Page => "await session.text()".into(),
            Subject::Element(target) => format!("await textOf({})", self.locator(target, Use::Other)?),
            Subject::Url => "session.address()".into(),
            Subject::Title => "await page.title()".into(),
            Subject::Response => "await session.response.text()".into(),
            Subject::Variable(name) => value(&Token::Variable(name.clone()).into()),
        })
    }

    fn condition(&mut self, condition: &Step) -> Result<String> {
        let (holds, is_wanted) = match condition {
            Step::ExpectText { subject, text, present } => {
                (format!("phrase({}).test({})", value(text), self.text_of(subject)?), *present)
            }
            Step::ExpectMatch { subject, pattern, present } => {
                (format!("{}.test({})", expression(pattern), self.text_of(subject)?), *present)
            }
            Step::Compare { actual, comparison, expected } => (comparing(actual, *comparison, expected), true),
            Step::ExpectState { target, state } => {
                let (purpose, question) = match state {
                    ElementState::Visible | ElementState::Hidden => (Use::All, "count()"),
                    ElementState::Attached | ElementState::Detached => (Use::Dom, "count()"),
                    ElementState::Enabled | ElementState::Disabled => (Use::Click, "isEnabled()"),
                    ElementState::Checked | ElementState::Unchecked => (Use::Tick, "isChecked()"),
                };
                let is_wanted = matches!(
                    state,
                    ElementState::Visible | ElementState::Attached | ElementState::Enabled | ElementState::Checked
                );
                (format!("(await {}.{question})", self.locator(target, purpose)?), is_wanted)
            }
            _ => bail!("that is no condition"),
        };
        Ok(if is_wanted { holds } else { format!("!{holds}") })
    }

    fn call(&mut self, test: &Test, arguments: &[(String, Value)]) -> Result<String> {
        let given =
            Vec::from_iter(arguments.iter().map(|(name, own)| format!("{}: {}", string(name), value(own)))).join(", ");
        Ok(format!("await {}({{ page, session, values: values.given({{ {given} }}) }});", self.flow(test)?)
            .replace("{  }", "{}"))
    }

    fn check(&mut self, step: &Step) -> Result<String> {
        Ok(match step {
            Step::ExpectText { subject: Subject::Page, text, present: true } => {
                format!("await expect(session).toShow({});", value(text))
            }
            Step::ExpectText { subject: Subject::Page, text, present: false } => {
                format!("{SETTLE}\nawait expect(session).not.toShow({});", value(text))
            }
            Step::ExpectText { subject, text, present } => {
                format!(
                    "{SETTLE}\nawait expect.poll(async () => {}).{}toMatch(phrase({}));",
                    self.text_of(subject)?,
                    if *present { "" } else { "not." },
                    value(text)
                )
            }
            Step::ExpectState { target, state } => {
                let (purpose, claim) = match state {
                    ElementState::Visible => (Use::Other, ".first()).toBeVisible()"),
                    ElementState::Hidden => (Use::All, ").toHaveCount(0)"),
                    ElementState::Attached => (Use::Dom, ").not.toHaveCount(0)"),
                    ElementState::Detached => (Use::Dom, ").toHaveCount(0)"),
                    ElementState::Enabled => (Use::Click, ").toBeEnabled()"),
                    ElementState::Disabled => (Use::Click, ").toBeDisabled()"),
                    ElementState::Checked => (Use::Tick, ").toBeChecked()"),
                    ElementState::Unchecked => (Use::Tick, ").not.toBeChecked()"),
                };
                let scope = if *state == ElementState::Hidden { self.guard_of(target)? } else { String::new() };
                let settle = if matches!(state, ElementState::Visible | ElementState::Disabled) {
                    String::new()
                } else {
                    format!("{SETTLE}\n")
                };
                format!("{settle}{scope}await expect({}{claim};", self.locator(target, purpose)?)
            }
            Step::ExpectMatch { subject, pattern, present } => {
                let (text, not) = (self.text_of(subject)?, if *present { "" } else { "not." });
                format!("{SETTLE}\nawait expect.poll(async () => {text}).{not}toMatch({});", expression(pattern))
            }
            Step::ExpectValue { target, value: own } => {
                format!(
                    "{SETTLE}\nawait expect.poll(() => textOf({})).toMatch(phrase({}, {{ whole: true }}));",
                    self.locator(target, Use::Fill)?,
                    value(own)
                )
            }
            Step::ExpectCount { comparison, count, target } => {
                let scope = step.target_that_may_be_absent().map(|target| self.guard_of(target)).transpose()?;
                let (scope, all) = (scope.unwrap_or_default(), self.locator(target, Use::All)?);
                let matcher = match comparison {
                    Comparison::Equal => {
                        return Ok(format!("{SETTLE}\n{scope}await expect({all}).toHaveCount({count});"));
                    }
                    Comparison::NotEqual => "not.toBe",
                    Comparison::Less => "toBeLessThan",
                    Comparison::Greater => "toBeGreaterThan",
                    Comparison::AtMost => "toBeLessThanOrEqual",
                    Comparison::AtLeast => "toBeGreaterThanOrEqual",
                };
                format!("{SETTLE}\n{scope}await expect.poll(() => {all}.count()).{matcher}({count});")
            }
            Step::Compare { actual, comparison, expected } => format!(
                "expect({}, {}).toBe(true);",
                comparing(actual, *comparison, expected),
                string(&step.to_string())
            ),
            Step::ExpectDialog(text) => {
                format!("await expect.poll(() => session.dialogs.join('\\n')).toMatch(phrase({}));", value(text))
            }
            Step::ExpectDownload { name, containing: None } => format!("await session.download({});", value(name)),
            Step::ExpectDownload { name, containing: Some(text) } => {
                format!("expect(await session.download({})).toMatch(phrase({}));", value(name), value(text))
            }
            Step::ExpectStatus(Status::Exactly(status)) => {
                format!("{SETTLE}\nexpect(session.takeStatus()).toBe({status});")
            }
            Step::ExpectStatus(Status::Class(class)) => {
                format!("{SETTLE}\nexpect(Math.floor(session.takeStatus() / 100)).toBe({class});")
            }
            Step::ExpectNoErrors => format!("{SETTLE}\nexpect(session.uncaught).toEqual([]);"),
            _ => bail!("Playwright has no equivalent"),
        })
    }

    fn statement(&mut self, step: &Step) -> Result<String> {
        let is_a_list = matches!(step, Step::Type { into, .. } if self.objects_of(into, Use::Fill).iter().any(|object| object.signals.tag == "select"));
        let mut on = |target, purpose, call: &str| {
            Ok::<_, anyhow::Error>(format!("await {}.{call};", self.locator(target, purpose)?))
        };
        let remember = |name: &str, code: String| format!("{SETTLE}\nvalues.set({}, {code});", string(name));
        Ok(match step {
            _ if step.is_check() => self.check(step)?,
            Step::Open(address) => format!("await session.open({});", value(address)),
            Step::GoBack => "await page.goBack();".into(),
            Step::GoForward => "await page.goForward();".into(),
            Step::Reload => format!("{SETTLE}\nawait page.reload();"),
            Step::Scroll(how) => format!("{SETTLE}\nawait session.scroll({});", how.screens()),
            Step::CloseTab => "await page.close();".into(),
            Step::SwitchTab(title) => format!("await session.switchTo({});", value(title)),
            Step::SetViewport { width, height } => {
                format!("await page.setViewportSize({{ width: {width}, height: {height} }});")
            }
            Step::CloseBrowser => "await session.restart();".into(),
            Step::AsRole(role) => format!("await session.actAs({});", value(role)),
            Step::Click(target) => on(target, Use::Click, "click()")?,
            Step::DoubleClick(target) => on(target, Use::Other, "dblclick()")?,
            Step::RightClick(target) => on(target, Use::Other, "click({ button: 'right' })")?,
            Step::Hover(target) => on(target, Use::Other, "hover()")?,
            Step::ScrollTo(target) => on(target, Use::Other, "scrollIntoViewIfNeeded()")?,
            Step::Type { value: text, into } if is_a_list => {
                format!("await choose({}, {});", self.locator(into, Use::Fill)?, value(text))
            }
            Step::Type { value: text, into } => on(into, Use::Fill, &format!("fill({})", value(text)))?,
            Step::Append { value: text, to } => {
                let field = self.locator(to, Use::Fill)?;
                format!("await {field}.fill((await textOf({field})) + {});", value(text))
            }
            Step::Clear(target) => on(target, Use::Fill, "clear()")?,
            Step::Check(target) => on(target, Use::Tick, "check()")?,
            Step::Uncheck(target) => on(target, Use::Tick, "uncheck()")?,
            Step::Press { key, within } => {
                let name = key.to_string().replace("Plus", "+");
                within.as_ref().map_or(Ok(format!("await page.keyboard.press({});", string(&name))), |target| {
                    on(target, Use::Fill, &format!("press({})", string(&name)))
                })?
            }
            Step::Drag { from, to } => {
                format!("await {}.dragTo({});", self.locator(from, Use::Other)?, self.locator(to, Use::Other)?)
            }
            Step::Select { option, from } => {
                format!("await choose({}, {});", self.locator(from, Use::Fill)?, value(option))
            }
            Step::Upload { file, to } => {
                self.export.notes.extend(self.selection.note_on_missing(file, "the folder files"));
                format!(
                    "await session.upload({}, {});",
                    self.locator(to, if to.is_a_selector() { Use::Dom } else { Use::Fill })?,
                    value(file)
                )
            }
            Step::AcceptDialog(_) | Step::DismissDialog => {
                "await expect.poll(() => session.dialogs.splice(0).length).toBeGreaterThan(0);".into()
            }
            Step::Remember { target, name } => remember(name, self.text_of(&Subject::Element(target.clone()))?),
            Step::RememberUrl(name) => remember(name, "page.url()".into()),
            Step::RememberFact { fact: Fact::Title, name } => remember(name, "await page.title()".into()),
            Step::RememberFact { fact: Fact::Count(target), name } => {
                let all = Target { ordinal: None, ..self.selection.meaning_of(target) };
                remember(name, format!("String(await {}.count())", self.locator(&all, Use::Dom)?))
            }
            Step::RememberFact { fact: Fact::Attribute(attribute, target), name } => {
                let purpose = if target.is_a_selector() { Use::Dom } else { Use::Other };
                remember(name, format!("await textOf({}, {})", self.locator(target, purpose)?, value(attribute)))
            }
            // Any other request of Signoff's carries the page's CSRF token, without which it would be refused for the wrong reason.
            Step::Send { method, url, body: None } if method == "GET" => format!("await session.get({});", value(url)),
            Step::RememberResponse { field, name } => {
                format!("values.set({}, await session.field({}));", string(name), value(field))
            }
            Step::RunTest { title, arguments } => {
                let other = self.selection.titled(title.as_literal().context("its title is known only to a run")?)?;
                self.call(&self.selection.keywords.resolved(Test::stored(other.clone())), arguments)?
            }
            Step::Keyword { phrase, arguments, .. } => {
                self.call(&self.selection.keywords.definition(phrase).context("there is no such keyword")?, arguments)?
            }
            Step::If { condition, then, otherwise } => {
                let condition = self.condition(condition)?;
                let [then, otherwise] = [then, otherwise]
                    .map(|steps| self.statements(&Vec::from_iter(steps)).map(|lines| indented(lines, "  ")));
                let otherwise =
                    Some(otherwise?).filter(|code| !code.is_empty()).map(|code| format!(" else {{\n{code}}}"));
                format!("{SETTLE}\nif ({condition}) {{\n{}}}{}", then?, otherwise.unwrap_or_default())
            }
            Step::Wait(time) => format!("await page.waitForTimeout({});", time.as_millis()),
            Step::RunScript(script) => format!("await session.run({}, values.arguments);", string(script)),
            _ => bail!("Playwright has no equivalent"),
        })
    }
}
