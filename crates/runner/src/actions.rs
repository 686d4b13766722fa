//! The steps that do something.

use std::path::PathBuf;

use anyhow::Context;
use signoff_browser::{Click, Error, Match, Patience, Purpose, Session};
use signoff_project::{UPLOADS, nearest, origin_of};
use signoff_protocol::Environment;
use signoff_steps::{Scroll, Step, Target, Token, Value, literal};
use url::Url;

use crate::retry::Retry;
use crate::targets::about;
use crate::{Failure, Player};

/// What the step's target is wanted for.
pub(crate) fn purpose_of(step: &Step) -> Purpose {
    match step {
        Step::Click(_) => Purpose::Click,
        Step::Type { .. } | Step::Append { .. } | Step::Clear(_) => Purpose::Type,
        Step::Select { .. } => Purpose::Select,
        Step::Check(_) | Step::Uncheck(_) => Purpose::Check,
        Step::Upload { .. } => Purpose::Upload,
        Step::ExpectValue { .. } | Step::Press { .. } => Purpose::Value,
        Step::ExpectText { .. } | Step::Remember { .. } => Purpose::Read,
        Step::ExpectState { .. } | Step::ExpectCount { .. } => Purpose::State,
        _ => Purpose::Point,
    }
}

impl Player {
    pub(crate) async fn act(&mut self, step: &Step, is_watched: bool) -> Result<(), Failure> {
        if *step == Step::CloseBrowser {
            self.close_session();
            return Ok(());
        }
        let session = self.session().await?;
        let mut retry = Retry::until(self.deadline());
        loop {
            let attempt = self.attempt(&session, step, is_watched, &retry).await;
            if let Some(outcome) = retry.judge(&session, attempt).await {
                return outcome;
            }
            self.settle(Patience::Navigation).await?;
        }
    }

    async fn attempt(
        &mut self,
        session: &Session,
        step: &Step,
        is_watched: bool,
        retry: &Retry,
    ) -> Result<(), Failure> {
        let mut found = Vec::new();
        for target in &step.targets() {
            match self.find_to_act_on(session, target, purpose_of(step), retry.is_last).await {
                Err(failure) if failure.temporary && matches!(step, Step::ScrollTo(_)) && !retry.is_last => {
                    return self.scroll_in_search(session, target, retry).await;
                }
                result => found.push((result?, target.clone())),
            }
        }
        match step {
            Step::AcceptDialog(_) | Step::DismissDialog if session.open_dialog().is_none() => {
                // An alert has been closed already, which is all that answering it does.
                let had_an_alert = session.dialogs().iter().any(|dialog| dialog.is_alert);
                return if had_an_alert { Ok(()) } else { Err(Failure::for_now("no dialog is open")) };
            }
            Step::Press { .. }
            | Step::Reload
            | Step::Scroll(_)
            | Step::Send { .. }
            | Step::RepeatRequest
            | Step::RunScript(_) => session.require_a_page()?,
            _ => {}
        }
        self.begin_action(session, is_watched).await?;
        match found.as_slice() {
            [] => self.act_on_tab(session, step).await,
            [(element, target)] => self.act_on_element(session, step, element, target, retry).await,
            [(from, target), (to, _), ..] => session.drag(&from.element, &to.element).await.map_err(about(target)),
        }
    }

    async fn act_on_tab(&mut self, session: &Session, step: &Step) -> Result<(), Failure> {
        match step {
            Step::Open(address) => {
                let url = self.address(address)?;
                self.outgoing(address, Some(url.as_str()))?;
                self.open(session, url).await?;
            }
            Step::OpenEmailLink { to } => {
                let link = self.link_in_email(to).await?;
                // The wait for the mail may have outlasted what counts as the step's reaction.
                self.begin_action(session, true).await?;
                self.open(session, link).await?;
            }
            Step::Send { method, url, body } => self.send(session, method, url, body.as_ref()).await?,
            Step::RepeatRequest => self.repeat_request(session).await?,
            Step::RunScript(script) => {
                session.run_script(&self.with_arguments(script, session.url().as_deref())?).await?
            }
            Step::GoBack => session.travel(-1).await?,
            Step::GoForward => session.travel(1).await?,
            Step::Scroll(how) => session.scroll_by(how.screens()).await.map(drop)?,
            Step::Reload => session.reload().await?,
            Step::CloseTab => session.close_tab().await?,
            Step::SwitchTab(title) => switch_tab(session, &self.values.resolve(title)?).await?,
            Step::SetViewport { width, height } => session.set_viewport(*width, *height).await?,
            Step::Press { key, .. } => session.press(key, None).await?,
            Step::AcceptDialog(answer) => {
                let answer =
                    answer.as_ref().map(|answer| self.outgoing(answer, session.url().as_deref())).transpose()?;
                session.answer_dialog(true, answer.as_deref()).await?;
            }
            Step::DismissDialog => session.answer_dialog(false, None).await?,
            other => return Err(format!("\"{other}\" is not an action").into()),
        }
        Ok(())
    }

    async fn open(&mut self, session: &Session, url: Url) -> Result<(), Failure> {
        self.note_opened(&url);
        session.navigate(&url).await?;
        self.assume_base_url(url.join("/").unwrap_or(url));
        if let Some(status @ 400..) = session.page_status() {
            let advice = if status == 401 {
                " If it asks for a user name and a password, give them as the environment's basic login."
            } else {
                ""
            };
            self.played.note = Some(format!("The page answered {status}.{advice}"));
        }
        Ok(())
    }

    async fn act_on_element(
        &mut self,
        session: &Session,
        step: &Step,
        found: &Match,
        target: &Target,
        retry: &Retry,
    ) -> Result<(), Failure> {
        let (element, page) = (&found.element, session.address_of(&found.element));
        match step {
            Step::Click(_) => session.click(element, Click::Single).await,
            Step::DoubleClick(_) => session.click(element, Click::Double).await,
            Step::RightClick(_) => session.click(element, Click::Right).await,
            Step::Hover(_) => session.hover(element).await,
            Step::ScrollTo(_) => session.scroll_to(element).await,
            Step::Type { value, .. } | Step::Append { value, .. } => {
                let held = found.facts.value.as_ref().filter(|_| matches!(step, Step::Append { .. }));
                let text = held.cloned().unwrap_or_default() + &self.outgoing(value, page.as_deref())?;
                self.played.typed_a_password = found.facts.password;
                let is_secret = value.tokens().any(|token| matches!(token, Token::Secret(_)))
                    || self.redactor.found_in(&text).next().is_some();
                session.fill(element, &text, is_secret, self.deadline()).await
            }
            Step::Clear(_) => session.fill(element, "", false, retry.deadline).await,
            Step::Select { option, .. } => {
                session.choose(element, &self.outgoing(option, page.as_deref())?, self.deadline()).await
            }
            Step::Check(_) => session.set_ticked(element, true, self.deadline()).await,
            Step::Uncheck(_) => session.set_ticked(element, false, self.deadline()).await,
            Step::Press { key, .. } => session.press(key, Some(element)).await,
            Step::Upload { file, .. } => session.upload(element, &self.file_to_upload(file).await?).await,
            other => return Err(format!("\"{other}\" is not an action").into()),
        }
        // A dialog that the action opened is for the next step to answer.
        .or_else(|error| if matches!(error, Error::DialogOpen(_)) { Ok(()) } else { Err(error) })
        .map_err(about(target))
    }

    /// A long list may hold only the rows near its window. The time-out starts again while scrolling gets further.
    async fn scroll_in_search(&mut self, session: &Session, target: &Target, retry: &Retry) -> Result<(), Failure> {
        let query = self.query(target)?;
        let endless = retry.deadline + 5 * self.options.timeout;
        while session.search(&query, Purpose::Point, false).await?.is_empty() && tokio::time::Instant::now() < endless {
            session.begin_action(self.step_number, false).await?;
            if !session.scroll_by(Scroll::Down.screens()).await? {
                break;
            }
            self.settle(Patience::Requests).await?;
        }
        Err(Failure::for_now(format!("{target} did not appear while scrolling")))
    }

    /// The full address for an `Open` step.
    pub fn address(&mut self, address: &Value) -> Result<Url, Failure> {
        Ok(crate::address::in_full(self.values.resolve(address)?.trim(), self.options.base_url.as_ref())?)
    }

    /// Resolves a value that is about to reach the page at `address`, unless it holds a secret that may not go there.
    pub(crate) fn outgoing(&mut self, value: &Value, address: Option<&str>) -> Result<String, Failure> {
        let origin = address.and_then(origin_of).unwrap_or_default();
        for token in value.tokens() {
            // Going by the text also catches a secret that was read back from a field with Remember.
            let text = self.values.lookup(token)?;
            let Environment { base_url, sign_in_origins, .. } = &self.options.environment;
            let holders: Vec<_> = self.values.secrets.found_in(&text).collect();
            let may_go = |(_, secret): &(&str, &signoff_project::Secret)| {
                // What may be typed on a site may be typed where its environment says that its people log in.
                let signs_in_for =
                    |site: &String| sign_in_origins.contains(&origin) && origin_of(base_url).as_ref() == Some(site);
                secret
                    .origins
                    .as_ref()
                    .is_none_or(|origins| origins.contains(&origin) || origins.iter().any(signs_in_for))
            };
            if let Some((name, _)) = holders.first().filter(|_| !holders.iter().any(may_go)) {
                return Err(format!(
                    "the secret {name} was not given for {origin}. To use it there, add that origin to it in Settings"
                )
                .into());
            }
        }
        Ok(self.values.resolve(value)?)
    }

    async fn file_to_upload(&mut self, name: &Value) -> Result<PathBuf, Failure> {
        let name = self.values.resolve(name)?;
        let Some(beside) = &self.options.uploads else {
            return Ok(self.copy_of_stored_file(&name).await.map_err(|error| format!("{error:#}"))?);
        };
        let folders = [Some(beside.clone()), nearest(UPLOADS, beside)].into_iter().flatten();
        let path = folders.flat_map(|folder| folder.join(&name).canonicalize()).find(|path| path.is_file());
        path.ok_or_else(|| {
            format!("there is no file \"{name}\" beside the test, or in a {UPLOADS} folder above it").into()
        })
    }

    /// The page reads it only when its form is sent, so the copy lasts as long as the player.
    async fn copy_of_stored_file(&mut self, name: &str) -> anyhow::Result<PathBuf> {
        let stored = match &self.options.source {
            Some(source) => source.stored_file(name).await?,
            None => None,
        };
        let file = stored.with_context(|| format!("the project has no file \"{name}\". Add it under Tests → Files"))?;
        let path = self.uploaded.push_mut(tempfile::tempdir()?).path().join(&file.name);
        tokio::fs::write(&path, file.bytes()?).await?;
        Ok(path)
    }
}

async fn switch_tab(session: &Session, title: &str) -> Result<(), Failure> {
    let tabs = session.tabs().await?;
    let exact: Vec<_> = tabs.iter().filter(|(_, own)| literal::equals(own, title)).collect();
    let partial: Vec<_> = tabs.iter().filter(|(_, own)| literal::contains(own, title)).collect();
    match if exact.is_empty() { partial } else { exact }.as_slice() {
        [(id, _)] => Ok(session.switch_to(id).await?),
        others => {
            let titles: Vec<String> = tabs.iter().map(|(_, title)| format!("\"{title}\"")).collect();
            let how_many = if others.is_empty() { "no tab is" } else { "more than one tab is" };
            Err(Failure::for_now(format!("{how_many} called \"{title}\". The tabs are {}", titles.join(", "))))
        }
    }
}
