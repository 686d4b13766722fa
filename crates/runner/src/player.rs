//! Plays steps one after another in one browser session.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use signoff_browser::{Browser, Error, Patience, Response, ServerError, Session};
use signoff_project::{Repository, Secrets, origin_of};
use signoff_protocol::{Healing, TestObject};
use signoff_steps::{Step, Token};
use tokio::time::Instant;
use url::Url;

use crate::failure::excerpt;
use crate::logins::Saved;
use crate::mail::Mailbox;
use crate::values::Values;
use crate::{Failure, Options};

/// What follows a step, which decides how long the step waits and whether a dialog or an error status is expected.
#[derive(Clone, Copy)]
pub enum Next<'a> {
    Step(&'a Step),
    End,
    /// Somebody will decide after looking at the page.
    Undecided,
}

/// What is worth knowing about a step that passed.
#[derive(Debug, Default)]
pub struct Played {
    pub note: Option<String>,
    /// The elements that its targets stood for, while recording.
    pub objects: Vec<TestObject>,
    pub healings: Vec<Healing>,
    /// For a check of the page's text, while recording: whether it held before the last action too.
    pub was_so_before: Option<bool>,
    /// It typed into a password field.
    pub typed_a_password: bool,
}

pub struct Player {
    pub(crate) browser: Browser,
    session: Option<Arc<Session>>,
    /// The current role, and the sessions of the others.
    role: String,
    other_roles: HashMap<String, Arc<Session>>,
    /// The titles of the tests that are running, the outermost first.
    pub(crate) running: Vec<String>,
    /// The answer to the last action, if that was a `Send`.
    pub(crate) response: Option<Response>,
    pub(crate) options: Options,
    pub(crate) values: Values,
    /// The secrets that can be taken out of a page's own names and addresses without breaking them.
    pub(crate) redactor: Secrets,
    /// The base URL, and the steps that have been played.
    written: String,
    pub(crate) repository: Arc<Repository>,
    /// The saved sessions of Auth Tests that it has in use.
    pub(crate) logins: Vec<Saved>,
    pub(crate) mailbox: Option<Mailbox>,
    pub(crate) uploaded: Vec<tempfile::TempDir>,
    /// How many steps have been played, which is the number of the one that is being played.
    pub(crate) step_number: usize,
    pub(crate) last_action: usize,
    pub(crate) played: Played,
    pub(crate) recording: bool,
    /// A request is to be altered, and no check has made sure of that yet.
    pub(crate) is_altering: bool,
    /// While recording, the page's text before the last action.
    pub(crate) text_before_action: String,
    /// The origins that the steps opened or were led to.
    visited: BTreeSet<String>,
    opened_sites: BTreeSet<String>,
    alerts_reported: usize,
}

impl Player {
    pub fn new(browser: Browser, mut options: Options) -> Self {
        // The seed is shown to people and sent as JSON, so it stays within what a double holds.
        let seed = options.seed.unwrap_or_else(|| rand::random::<u64>() >> 11);
        let mut values = Values::new(seed, std::mem::take(&mut options.secrets));
        options.variables.iter().for_each(|(name, value)| values.remember(name, value.clone()));
        let environment = std::mem::take(&mut options.environment);
        let mut player = Self {
            redactor: values.secrets.distinctive(),
            repository: Arc::default(),
            logins: Vec::new(),
            written: options.base_url.iter().map(ToString::to_string).collect(),
            mailbox: None,
            uploaded: Vec::new(),
            values,
            browser,
            session: None,
            role: String::new(),
            other_roles: HashMap::new(),
            running: Vec::new(),
            response: None,
            options,
            step_number: 0,
            last_action: 0,
            played: Played::default(),
            recording: false,
            is_altering: false,
            text_before_action: String::new(),
            visited: BTreeSet::new(),
            opened_sites: BTreeSet::new(),
            alerts_reported: 0,
        };
        player.set_environment(environment);
        player
    }

    /// The secrets to take out of what a page has said.
    pub(crate) fn hidden(&self) -> std::borrow::Cow<'_, Secrets> {
        self.values.secrets.unless_written_in(&self.written)
    }

    /// The session, if a step has opened one and none has closed it.
    pub fn open_session(&self) -> Option<&Session> {
        self.session.as_deref()
    }

    pub fn base_url(&self) -> Option<&Url> {
        self.options.base_url.as_ref()
    }

    /// Sets the base URL, unless there is one.
    pub fn assume_base_url(&mut self, url: Url) {
        self.options.base_url.get_or_insert(url);
    }

    pub fn has_a_browser(&self) -> bool {
        self.browser.is_running()
    }

    pub fn visited_origins(&self) -> &BTreeSet<String> {
        &self.visited
    }

    /// The number that the next step will have in a [`Failure`].
    pub fn next_step_number(&self) -> usize {
        self.step_number + 1
    }

    pub fn set_secrets(&mut self, secrets: Secrets) {
        self.redactor = secrets.distinctive();
        self.values.secrets = secrets;
        self.session.iter().chain(self.other_roles.values()).for_each(|session| self.conceal_in(session));
    }

    fn conceal_in(&self, session: &Session) {
        session.conceal(self.redactor.iter().map(|(_, secret)| secret.value.clone()).collect());
    }

    pub fn set_repository(&mut self, repository: Arc<Repository>) {
        self.repository = repository;
    }

    /// While in a saved test, steps are held to the elements that were recorded for them.
    pub fn enter_test(&mut self, title: Option<&str>) {
        self.running = title.into_iter().map(String::from).collect();
    }

    /// The first of the step's variables and secrets that has no value.
    pub fn lacks(&mut self, step: &Step) -> Option<Token> {
        step.tokens().into_iter().find(|token| match token {
            Token::Secret(name) | Token::Totp(name) => self.values.secrets.get(name).is_none(),
            Token::Variable(_) => self.values.lookup(token).is_err(),
            _ => false,
        })
    }

    pub async fn session(&mut self) -> Result<Arc<Session>, Failure> {
        if let Some(session) = &self.session {
            return Ok(session.clone());
        }
        let profile = self.profile()?;
        let session = self.options.commons.spares.take(&self.browser, profile).await?;
        self.conceal_in(&session);
        self.options.screen.iter().for_each(|screen| session.show_on(screen.clone()));
        Ok(self.session.insert(Arc::new(session)).clone())
    }

    /// A role's session is made when it is first used, and is as it was left each time after.
    fn switch_role(&mut self, role: String) {
        let earlier = std::mem::replace(&mut self.role, role);
        self.other_roles.extend(self.session.take().map(|session| (earlier, session)));
        self.session = self.other_roles.remove(&self.role);
        if let Some((session, screen)) = self.session.as_ref().zip(self.options.screen.clone()) {
            session.show_on(screen);
        }
    }

    pub(crate) fn close_session(&mut self) {
        // A conversation may outlast a deployment, so its sessions keep no cache.
        let session = self.session.take().and_then(Arc::into_inner).filter(|_| !self.recording);
        session.into_iter().for_each(|session| self.options.commons.spares.give_back(session));
    }

    /// Hands its session and its logins on to the run's other tests.
    pub fn finish(mut self) {
        self.close_session();
        self.options.commons.logins.give_back(self.logins);
    }

    /// The session that is open becomes that role's.
    pub fn name_role(&mut self, role: &str) {
        self.role = role.to_lowercase();
    }

    pub(crate) fn note_origin(&mut self) {
        self.visited.extend(self.open_session().and_then(Session::url).as_deref().and_then(origin_of));
    }

    pub(crate) fn note_opened(&mut self, url: &Url) {
        self.opened_sites.extend(origin_of(url.as_str()));
    }

    pub(crate) fn deadline(&self) -> Instant {
        Instant::now() + self.options.timeout
    }

    pub async fn play(&mut self, step: &Step, next: Next<'_>) -> Result<Played, Failure> {
        self.step_number += 1;
        self.played = Played::default();
        self.written += &format!("\n{step}");
        let outcome = self.play_and_follow_up(step, next).await;
        self.note_origin();
        // Whatever else went wrong, a server error or a dialog that nobody answers is the cause of it.
        let cause = if outcome.is_err() { self.unexpected(next).err() } else { None };
        let mut played = std::mem::take(&mut self.played);
        played.note.iter_mut().for_each(|note| self.hidden().redact_in_place(note));
        outcome.map(|()| played).map_err(|failure| {
            let mut failure = cause.unwrap_or(failure);
            self.hidden().redact_in_place(&mut failure.message);
            failure
        })
    }

    pub(crate) async fn play_and_follow_up(&mut self, step: &Step, next: Next<'_>) -> Result<(), Failure> {
        self.perform(step, next).await?;
        let patience = match next {
            // A session that is about to be left has no later step to catch what it still does.
            Next::End | Next::Undecided | Next::Step(Step::AsRole(_) | Step::CloseBrowser) => Patience::Everything,
            // A check may be about what the page shows while it works.
            Next::Step(next) if next.is_check() => Patience::Navigation,
            Next::Step(_) => Patience::Requests,
        };
        if patience > Patience::Navigation || step.is_action() {
            self.settle(patience).await?;
        }
        self.report_alerts();
        self.unexpected(next)
    }

    pub(crate) async fn perform(&mut self, step: &Step, next: Next<'_>) -> Result<(), Failure> {
        match step {
            Step::If { condition, then, otherwise } => {
                let steps = if self.holds_now(condition).await? { then } else { otherwise };
                if steps.is_empty() {
                    self.played.note = Some("The condition did not hold, so nothing was done.".into());
                }
                for step in steps {
                    Box::pin(self.perform(step, Next::Undecided)).await?;
                    self.settle(Patience::Requests).await?;
                }
                Ok(())
            }
            Step::Wait(duration) => {
                tokio::time::sleep(*duration).await;
                Ok(())
            }
            Step::Afterwards => Ok(()),
            Step::RememberUrl(name) => {
                self.settle(Patience::Everything).await?;
                let session = self.session().await?;
                session.require_a_page()?;
                self.values.remember(name, session.url().unwrap_or_default());
                Ok(())
            }
            Step::AlterRequest { field, value } => self.alter_request(field, value.as_ref()).await,
            Step::AsRole(role) => {
                let role = self.values.resolve(role)?.to_lowercase();
                self.switch_role(role.clone());
                self.resume_kept_login(&role).await
            }
            Step::RunTest { title, arguments } => self.run_other_test(title, arguments, next).await,
            Step::Keyword { phrase, arguments, .. } => self.run_keyword(phrase, arguments, next).await,
            Step::RememberResponse { field, name } => self.remember_response(field, name),
            Step::Remember { target, name } => self.remember_text_of(target, name).await,
            Step::RememberFact { fact, name } => self.remember_fact(fact, name).await,
            Step::RememberEmailCode { to, name } => self.remember_email_code(to, name).await,
            _ if step.is_check() => {
                self.require_alterations().await?;
                self.check(step).await
            }
            _ => {
                let is_watched = !matches!(next, Next::Step(next) if next.is_action() && !answers_a_dialog(next));
                self.act(step, is_watched).await
            }
        }
    }

    /// An open dialog is no error here: [`Self::unexpected`] judges it.
    pub(crate) async fn settle(&self, patience: Patience) -> Result<(), Failure> {
        let Some(session) = self.open_session() else { return Ok(()) };
        match session.settle(patience, self.deadline()).await {
            Ok(_) | Err(Error::DialogOpen(_)) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    pub(crate) async fn begin_action(&mut self, session: &Session, is_watched: bool) -> Result<(), Failure> {
        if self.recording && session.open_dialog().is_none() {
            self.text_before_action = session.page_text().await.unwrap_or_default();
        }
        self.report_alerts();
        (self.last_action, self.alerts_reported, self.response) = (self.step_number, 0, None);
        Ok(session.begin_action(self.step_number, is_watched).await?)
    }

    fn report_alerts(&mut self) {
        let dialogs = self.open_session().map(Session::dialogs).unwrap_or_default();
        for alert in dialogs.iter().skip(self.alerts_reported).filter(|dialog| dialog.is_alert) {
            self.played.note = Some(format!("An alert said {}, and was closed.", excerpt(&alert.text)));
        }
        self.alerts_reported = dialogs.len();
    }

    /// A server error or an open dialog that the next step does not deal with.
    fn unexpected(&mut self, next: Next) -> Result<(), Failure> {
        let Some(session) = self.session.clone() else { return Ok(()) };
        let blame = |step: usize, message: String| Failure {
            earlier_step: (step != self.step_number).then_some(step),
            ..message.into()
        };
        let is_expected =
            |error: &ServerError| matches!(next, Next::Step(Step::ExpectStatus(status)) if status.covers(error.status));
        let errors = session.take_server_errors();
        if let Some(error) = errors.iter().find(|error| self.is_under_test(&error.url) && !is_expected(error)) {
            let failure = blame(
                error.cause,
                format!("the site answered {} to {} {}", error.status, error.method, error.url.path()),
            );
            return Err(Failure { cause: crate::Cause::ServerError(Box::new(error.url.clone())), ..failure });
        }
        match (session.open_dialog(), next) {
            (None, _) => Ok(()),
            (Some(_), Next::Step(next)) if answers_a_dialog(next) => Ok(()),
            (Some(dialog), Next::Undecided) => {
                self.played.note = Some(format!("A dialog asks {}. Accept or dismiss it next.", excerpt(&dialog.text)));
                Ok(())
            }
            (Some(dialog), _) => {
                let advice = "Follow this step with \"Accept the dialog\" or \"Dismiss the dialog\"";
                Err(blame(
                    self.last_action,
                    format!("a dialog asks {}, and no step answers it. {advice}", excerpt(&dialog.text)),
                ))
            }
        }
    }

    pub(crate) fn is_under_test(&self, url: &Url) -> bool {
        let shown = self.open_session().and_then(Session::url);
        self.opened_sites.iter().chain(&shown).any(|own| signoff_browser::is_same_site(own, url.as_str()))
    }
}

pub(crate) fn answers_a_dialog(step: &Step) -> bool {
    matches!(step, Step::AcceptDialog(_) | Step::DismissDialog | Step::ExpectDialog(_))
}
