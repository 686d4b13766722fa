//! Logging in once: the sessions of Auth Tests, and those that a person has kept.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use signoff_browser::{Login, Patience, Purpose, Query};
use signoff_project::{Test, origin_of};
use signoff_steps::{Locator, Step, Target, Token, Value};
use tokio::sync::{OwnedRwLockReadGuard, OwnedRwLockWriteGuard, RwLock};

use crate::needs::Needs;
use crate::{Failure, Next, Player};

#[derive(Clone, Default)]
pub(crate) struct Logins {
    /// A test takes one out while it runs, so no two workers share a session, and each makes at most one.
    idle: Arc<Mutex<Vec<Saved>>>,
    accounts: Arc<Mutex<HashMap<String, Arc<RwLock<()>>>>>,
    /// The browser has one for all its sessions, so a test that pastes runs alone.
    clipboard: Arc<RwLock<()>>,
}

pub(crate) struct Saved {
    /// The Auth Test, its inputs and the site.
    key: String,
    login: Login,
    remembered: Vec<(String, String)>,
}

/// Held while a test runs.
#[derive(Default)]
pub(crate) struct Turn(Vec<OwnedRwLockReadGuard<()>>, Vec<OwnedRwLockWriteGuard<()>>);

impl Logins {
    /// Tests share an account, but one that changes it has it alone. Taking them in order rules out a deadlock.
    pub async fn turn_for(&self, needs: &Needs) -> Turn {
        // Tests that log in by steps of their own may all be using one account.
        let unknown = needs.accounts.is_empty().then(String::new).filter(|_| needs.changes_account);
        let accounts = needs
            .accounts
            .iter()
            .cloned()
            .chain(unknown)
            .map(|account| (self.accounts.lock().entry(account).or_default().clone(), needs.changes_account));
        let mut turn = Turn::default();
        for (lock, is_exclusive) in Vec::from_iter(accounts.chain([(self.clipboard.clone(), needs.pastes)])) {
            if is_exclusive { turn.1.push(lock.write_owned().await) } else { turn.0.push(lock.read_owned().await) }
        }
        turn
    }

    pub fn give_back(&self, saved: impl IntoIterator<Item = Saved>) {
        self.idle.lock().extend(saved);
    }

    fn take(&self, key: &str) -> Option<Saved> {
        let mut idle = self.idle.lock();
        idle.iter().position(|saved| saved.key == key).map(|index| idle.swap_remove(index))
    }
}

/// The checks with which a test ends, by which its session is known to hold.
fn closing_checks(test: &Test) -> Vec<&Step> {
    let steps: Vec<&Step> = test.document.steps().map(|(_, step)| step).collect();
    let last = steps
        .into_iter()
        .rev()
        .take_while(|step| step.is_check() || matches!(step, Step::Remember { .. } | Step::Wait(_)));
    last.filter(|step| step.is_check()).collect()
}

impl Player {
    /// Takes a saved session of the Auth Test if one still holds, and otherwise plays it and saves that.
    pub(crate) async fn log_in(&mut self, test: &Test, next: Next<'_>) -> Result<(), Failure> {
        let checks = closing_checks(test);
        // A made-up account is a new one each time, and another role's session is not this one's to save.
        let is_own = |(_, step): (usize, &Step)| {
            matches!(step, Step::AsRole(_) | Step::CloseBrowser)
                || step.tokens().iter().any(|token| matches!(token, Token::Fresh { .. }))
        };
        if self.open_session().is_some() || self.recording || checks.is_empty() || test.document.steps().any(is_own) {
            return self.play_steps_of(test, next).await;
        }
        // Whatever it could read may say who logs in.
        let variables = test
            .document
            .steps()
            .flat_map(|(_, step)| step.tokens())
            .filter(|token| matches!(token, Token::Variable(_)));
        let read: Vec<_> = variables.map(|token| self.values.lookup(&token).ok()).collect();
        let runs_another = test.document.steps().flat_map(|(_, step)| step.with_inner()).any(Step::runs_others);
        let inputs = (read, self.values.arguments.last(), runs_another.then(|| self.values.remembered()));
        let key = format!("{} {inputs:?} {:?}", test.content.title, self.base_url().map(url::Url::as_str));
        if let Some(saved) = self.options.commons.logins.take(&key) {
            saved.remembered.iter().for_each(|(name, value)| self.values.remember(name, value.clone()));
            // Whatever goes wrong with a saved session, logging in again is the remedy.
            if self.resume(&saved.login, &checks).await.unwrap_or(false) {
                self.played.note = Some("The session of an earlier login still holds, and was used.".into());
                self.logins.push(saved);
                return Ok(());
            }
            self.close_session();
        }
        let known = self.values.remembered().len();
        self.play_steps_of(test, next).await?;
        self.settle(Patience::Requests).await?;
        let login = self.session().await?.save_login().await?;
        self.logins.push(Saved { key, login, remembered: self.values.remembered().split_off(known) });
        Ok(())
    }

    /// Whether the site takes the login: it shows the same page, asks for no password, and the checks hold.
    async fn resume(&mut self, login: &Login, checks: &[&Step]) -> Result<bool, Failure> {
        let session = self.session().await?;
        self.begin_action(&session, false).await?;
        session.restore_login(login).await?;
        self.settle(Patience::Everything).await?;
        let page = |address: &str| address.split('?').next().map(String::from);
        let password = Target::from(Locator::Css(Value::literal("input[type=password]")));
        let password: Query = self.query(&password)?;
        if session.url().as_deref().and_then(page) != page(&login.url)
            || session.page_status().is_some_and(|status| status >= 400)
            || !session.search(&password, Purpose::State, true).await?.is_empty()
        {
            return Ok(false);
        }
        for check in checks {
            if !self.holds_now(check).await? {
                return Ok(false);
            }
        }
        login.url.parse().iter().for_each(|url| self.note_opened(url));
        Ok(true)
    }

    /// Starts a role's session from the login that a person kept for it, if there is one for this site.
    pub(crate) async fn resume_kept_login(&mut self, role: &str) -> Result<(), Failure> {
        let Some(source) = self.options.source.clone().filter(|_| self.open_session().is_none()) else { return Ok(()) };
        let Some(kept) = source.kept_login(role).await.map_err(|error| format!("{error:#}"))? else { return Ok(()) };
        let login: Login =
            serde_json::from_str(&kept).map_err(|error| format!("the kept login cannot be read: {error}"))?;
        if self.base_url().is_some_and(|site| origin_of(site.as_str()) != origin_of(&login.url)) {
            return Ok(());
        }
        origin_of(&login.url)
            .and_then(|site| site.parse().ok())
            .into_iter()
            .for_each(|site| self.assume_base_url(site));
        if !self.resume(&login, &[]).await? {
            return Err(format!(
                "the kept login for \"{role}\" has ended. Take the browser over, log in, and keep it again"
            )
            .into());
        }
        self.played.note = Some("The kept login was used.".into());
        Ok(())
    }
}
