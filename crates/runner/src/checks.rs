//! The steps that judge.

use signoff_browser::{Match, Patience, Purpose, Session};
use signoff_steps::{Comparison, ElementState, Kind, Part, Step, Subject, Sum, Target, Value, literal, number};

use crate::failure::excerpt;
use crate::retry::Retry;
use crate::{Cause, Failure, Player};

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), Failure> {
    if holds { Ok(()) } else { Err(Failure::untrue_for_now(otherwise())) }
}

/// How far the page must have settled before the check may pass, so that it cannot pass by being early.
fn patience_for(step: &Step) -> Patience {
    match step {
        Step::ExpectText { present: false, .. }
        | Step::ExpectMatch { present: false, .. }
        | Step::ExpectCount { .. }
        | Step::ExpectNoErrors => Patience::Everything,
        Step::ExpectState { state: ElementState::Hidden | ElementState::Detached, .. } => Patience::Everything,
        // A button may be disabled, or a spinner shown, only while a request is under way.
        Step::ExpectState { state: ElementState::Visible | ElementState::Disabled, .. } => Patience::Navigation,
        Step::ExpectDialog(_) => Patience::Navigation,
        _ => Patience::Requests,
    }
}

impl Player {
    pub(crate) async fn check(&mut self, step: &Step) -> Result<(), Failure> {
        match step {
            Step::Compare { actual, comparison, expected } => return self.compare(actual, *comparison, expected),
            Step::ExpectRefused => return self.require_refusal(),

            _ => {}
        }
        let session = self.session().await?;
        let patience = patience_for(step);
        if patience == Patience::Everything {
            self.await_reaction(&session).await?;
        }
        let mut retry = Retry::until(self.deadline());
        loop {
            let attempt = self.attempt_check(&session, step, patience, retry.is_last).await;
            if let Some(outcome) = retry.judge(&session, attempt).await {
                return outcome;
            }
            if session.open_dialog().is_none() {
                session.settle(Patience::Navigation, retry.deadline).await?;
            }
        }
    }

    pub(crate) async fn await_reaction(&self, session: &Session) -> Result<(), Failure> {
        match session.settle(Patience::Everything, self.deadline()).await? {
            Some(request) => {
                Err(format!("this cannot be judged, because the page is still waiting for {request}").into())
            }
            None => Ok(session.reveal_declared_shadows().await?),
        }
    }

    async fn attempt_check(
        &mut self,
        session: &Session,
        step: &Step,
        patience: Patience,
        is_last: bool,
    ) -> Result<(), Failure> {
        if let Step::ExpectText { subject: Subject::Page, text, present } = step {
            let text = self.wanted(text)?;
            if self.recording {
                self.played.was_so_before = Some(literal::contains(&self.text_before_action, &text) == *present);
            }
            match (if *present { has_flashed(session, &text) } else { has_increased(session, &text) }, present) {
                (true, true) => return session.require_a_page().map_err(Failure::from),
                (true, false) => return Err(Failure::untrue(format!("{} appeared on the page", excerpt(&text)))),
                _ => {}
            }
        }
        // What was true before the action is still on the page until the action's requests are answered.
        let is_new = |player: &mut Self| match step {
            Step::ExpectText { text, .. } => player.wanted(text).is_ok_and(|text| has_flashed(session, &text)),
            _ => false,
        };
        if patience == Patience::Requests && !is_last && !is_new(self) && !session.is_settled(patience).await? {
            return Err(Failure::for_now("the page has not settled"));
        }
        self.claim_holds(session, step, is_last).await?;
        if let Some(target) = step.target_that_may_be_absent()
            && let Some(scope) = self.missing_scope(session, target).await?
        {
            return Err(Failure::for_now(format!(
                "{scope} is not on the page. If that is what to check, write: Expect {scope} to be hidden"
            )));
        }
        Ok(())
    }

    /// Judges a check once, when the page has finished reacting.
    pub async fn holds_now(&mut self, condition: &Step) -> Result<bool, Failure> {
        if let Step::Compare { actual, comparison, expected } = condition {
            return match self.compare(actual, *comparison, expected) {
                Err(failure) if failure.cause == Cause::Untrue => Ok(false),
                outcome => outcome.map(|()| true),
            };
        }
        let session = self.session().await?;
        self.await_reaction(&session).await?;
        match self.claim_holds(&session, condition, false).await {
            Err(failure) if failure.temporary => Ok(false),
            outcome => outcome.map(|()| true),
        }
    }

    fn wanted(&mut self, text: &Value) -> Result<String, Failure> {
        let text = self.values.resolve(text)?;
        if text.trim().is_empty() {
            Err("the text to look for is empty, so this would check nothing".into())
        } else {
            Ok(text)
        }
    }

    fn expression(&mut self, pattern: &Value) -> Result<regex::Regex, Failure> {
        let piece = |part: &Part| match part {
            Part::Text(text) => Ok(text.clone()),
            Part::Token(token) => Ok(regex::escape(&self.values.lookup(token)?)),
        };
        let source: String = pattern.parts().iter().map(piece).collect::<Result<_, Failure>>()?;
        if source.is_empty() {
            return Err("the pattern is empty, so this would check nothing".into());
        }
        regex::Regex::new(&source).map_err(|error| {
            format!("{pattern} is no regular expression: {}", error.to_string().lines().last().unwrap_or_default())
                .into()
        })
    }

    async fn claim_holds(&mut self, session: &Session, step: &Step, explain: bool) -> Result<(), Failure> {
        if !matches!(
            step,
            Step::ExpectDownload { .. }
                | Step::ExpectStatus(_)
                | Step::ExpectText { subject: Subject::Variable(_), .. }
                | Step::ExpectMatch { subject: Subject::Variable(_), .. }
        ) {
            session.require_a_page()?;
        }
        match step {
            Step::ExpectText { subject, text, present } => {
                let wanted = self.wanted(text)?;
                let found = self.text_of(session, subject, explain).await?;
                let decoded = matches!(subject, Subject::Url)
                    .then(|| percent_encoding::percent_decode_str(&found).decode_utf8_lossy());
                let is_there = literal::contains(&found, &wanted)
                    || decoded.is_some_and(|decoded| literal::contains(&decoded, &wanted));
                require(is_there == *present, || match (subject, present) {
                    (Subject::Page, true) => {
                        format!("{} is not on the page{}", excerpt(&wanted), nearest_line(&found, &wanted, explain))
                    }
                    (Subject::Page, false) => format!("{} is on the page", excerpt(&wanted)),
                    (_, true) => format!("{subject} does not contain {}. It is {}", excerpt(&wanted), excerpt(&found)),
                    (_, false) => format!("{subject} contains {}", excerpt(&wanted)),
                })
            }
            Step::ExpectMatch { subject, pattern, present } => {
                let (expression, found) = (self.expression(pattern)?, self.text_of(session, subject, explain).await?);
                require(expression.is_match(found.trim()) == *present, || {
                    let verb = if *present { "does not match" } else { "matches" };
                    format!("{subject} {verb} {}. It is {}", excerpt(expression.as_str()), excerpt(&found))
                })
            }
            Step::ExpectState { target, state } => self.has_state(session, target, *state, explain).await,
            Step::ExpectValue { target, value } => {
                let wanted = self.values.resolve(value)?;
                let facts = self.find(session, target, Purpose::Value, explain).await?.facts;
                let found = facts.value.or(facts.text).unwrap_or_default();
                let shown = if facts.password { "another".into() } else { excerpt(&found) };
                require(literal::equals(&found, &wanted), || {
                    format!("{target} has the value {shown}, not {}", excerpt(&wanted))
                })
            }
            Step::ExpectCount { comparison, count, target } => {
                let found = self.in_view(session, target, true).await?.len();
                require(comparison.holds(found.cmp(&(*count as usize))), || {
                    format!("the page has {}, not {}", target.counted(found as u32), comparison.bounding(count))
                })
            }
            Step::ExpectDialog(text) => {
                let (wanted, dialogs) = (self.wanted(text)?, session.dialogs());
                let last = dialogs.last().ok_or_else(|| Failure::untrue_for_now("no dialog appeared"))?;
                let has_said_it = dialogs.iter().any(|dialog| literal::contains(&dialog.text, &wanted));
                let mismatch = || format!("the dialog says {}, not {}", excerpt(&last.text), excerpt(&wanted));
                if has_said_it || session.open_dialog().is_none() {
                    require(has_said_it, mismatch)
                } else {
                    Err(Failure::untrue(mismatch()))
                }
            }
            Step::ExpectDownload { name, containing } => {
                let (name, containing) =
                    (self.wanted(name)?, containing.as_ref().map(|text| self.wanted(text)).transpose()?);
                has_download(session, &name, containing.as_deref()).await
            }
            Step::ExpectNoErrors => session
                .uncaught_errors()
                .first()
                .map_or(Ok(()), |error| Err(Failure::untrue(format!("a script threw {}", excerpt(error))))),
            Step::ExpectStatus(expected) => {
                let status = self
                    .response
                    .as_ref()
                    .map(|response| response.status)
                    .or(session.page_status())
                    .ok_or("no page has been loaded, so there is no status")?;
                if expected.covers(status) {
                    Ok(())
                } else {
                    Err(Failure::untrue(format!("the status is {status}, not {expected}")))
                }
            }
            other => Err(format!("\"{other}\" is not a check").into()),
        }
    }

    async fn text_of(&mut self, session: &Session, subject: &Subject, explain: bool) -> Result<String, Failure> {
        Ok(match subject {
            Subject::Page => session.page_text().await?,
            Subject::Element(target) => {
                self.find(session, target, Purpose::Read, explain).await?.facts.text.unwrap_or_default()
            }
            Subject::Url => session.url().unwrap_or_default(),
            Subject::Title => session.title().await?,
            Subject::Variable(name) => self.values.lookup(&signoff_steps::Token::Variable(name.clone()))?,
            Subject::Response => self.response()?.text.clone(),
        })
    }

    /// The matches that a person could see.
    async fn in_view(&mut self, session: &Session, target: &Target, counting: bool) -> Result<Vec<Match>, Failure> {
        let mut matches = session.search(&self.query(target)?, Purpose::State, counting).await?;
        matches.retain(|found| !found.facts.covered);
        Ok(matches)
    }

    async fn is_visible(&mut self, session: &Session, target: &Target, explain: bool) -> Result<(), Failure> {
        match self.in_view(session, target, false).await?.as_slice() {
            [only] => self.accept(session, target, Purpose::State, only.clone()).await.map(drop),
            [_, ..] => Ok(()),
            [] if !explain => Err(Failure::for_now("")),
            [] => {
                self.find_by_words(session, target, Purpose::State, true).await?;
                Err(format!("{target} is behind a dialog or an overlay").into())
            }
        }
    }

    async fn has_state(
        &mut self,
        session: &Session,
        target: &Target,
        state: ElementState,
        explain: bool,
    ) -> Result<(), Failure> {
        let facts = match state {
            ElementState::Attached | ElementState::Detached => {
                let is_there = !session.search(&self.query(target)?, Purpose::Exist, true).await?.is_empty();
                return require(is_there == (state == ElementState::Attached), || {
                    format!("{target} is {}", state.opposite().word())
                });
            }
            ElementState::Hidden => {
                return require(self.in_view(session, target, false).await?.is_empty(), || {
                    format!("{target} is visible")
                });
            }
            ElementState::Visible => {
                return self
                    .is_visible(session, target, explain)
                    .await
                    .map_err(|failure| Failure { cause: Cause::Untrue, ..failure });
            }
            ElementState::Checked | ElementState::Unchecked
                if !matches!(target.kind(), Some(Kind::Tab | Kind::Option)) =>
            {
                self.find(session, target, Purpose::Check, explain).await?.facts
            }
            _ => self.find(session, target, Purpose::State, explain).await?.facts,
        };
        let holds = match state {
            ElementState::Enabled => !facts.disabled,
            ElementState::Disabled => facts.disabled,
            _ => {
                facts.ticked.ok_or_else(|| format!("{target} is not something that can be checked"))?
                    == (state == ElementState::Checked)
            }
        };
        require(holds, || format!("{target} is {}", state.opposite().word()))
    }

    fn compare(&mut self, actual: &Value, comparison: Comparison, expected: &Sum) -> Result<(), Failure> {
        let text = self.values.resolve(actual)?;
        let expectation = |expected: String| {
            format!("{actual} is {}, and was expected {} {expected}", excerpt(&text), comparison.words())
        };
        if let (Sum::Value(other), Comparison::Equal | Comparison::NotEqual) = (expected, comparison) {
            let other_text = self.values.resolve(other)?;
            let is_wording = other.as_literal().is_some_and(|text| !number::is_amount(text));
            if is_wording || number::read(&text).is_err() || number::read(&other_text).is_err() {
                let holds = literal::equals(&text, &other_text) == (comparison == Comparison::Equal);
                return if holds { Ok(()) } else { Err(Failure::untrue(expectation(excerpt(&other_text)))) };
            }
        }
        let wanted = number::to_the_cent(expected.evaluate(&mut |value| number::read(&self.values.resolve(value)?))?);
        let holds = comparison.holds(number::to_the_cent(number::read(&text)?).cmp(&wanted));
        if holds { Ok(()) } else { Err(Failure::untrue(expectation(wanted.to_string()))) }
    }
}

/// Whether `text` came onto the page since the last action. A line that merely changed around it does not count.
fn has_flashed(session: &Session, text: &str) -> bool {
    session.flashes().iter().any(|flash| literal::count(&flash.added, text) > literal::count(&flash.removed, text))
}

/// Whether `text` has been on the page more often than before the last action. A panel that blinks as it closes has not.
fn has_increased(session: &Session, text: &str) -> bool {
    let mut surplus = 0;
    session.flashes().iter().any(|flash| {
        let change = literal::count(&flash.added, text) as i64 - literal::count(&flash.removed, text) as i64;
        surplus = change + if flash.is_new_page { 0 } else { surplus };
        surplus > 0
    })
}

fn nearest_line(page: &str, wanted: &str, explain: bool) -> String {
    let wanted = wanted.to_lowercase();
    let scored =
        page.lines().filter(|_| explain).map(|line| (strsim::sorensen_dice(&line.to_lowercase(), &wanted), line));
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(likeness, _)| *likeness > 0.35);
    best.map(|(_, line)| format!(". The nearest text is {}", excerpt(line))).unwrap_or_default()
}

async fn has_download(session: &Session, name: &str, containing: Option<&str>) -> Result<(), Failure> {
    let downloads = session.downloads();
    let Some(download) =
        downloads.iter().rfind(|download| download.complete && literal::contains(&download.name, name))
    else {
        let names: Vec<String> = downloads.iter().map(|download| excerpt(&download.name)).collect();
        let others = if names.is_empty() {
            "nothing was downloaded".into()
        } else {
            format!("there is only {}", names.join(", "))
        };
        return Err(Failure::untrue_for_now(format!("no download is named \"{name}\": {others}")));
    };
    let Some(wanted) = containing else { return Ok(()) };
    let bytes = session.content_of(download).await?;
    let content = String::from_utf8_lossy(&bytes);
    require(literal::contains(&content, wanted), || {
        format!("{} does not contain \"{wanted}\". It begins {}", download.name, excerpt(&content))
    })
}
