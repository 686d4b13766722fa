//! The person has the browser, and what they do is recorded.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use signoff_browser::Session;
use signoff_gate::Journal;
use signoff_protocol::{Candidate, Event, Gesture, NoticeKind, Question, Reply, StepOrigin};
use signoff_runner::{Next, Noted, Played, Recorder};
use signoff_steps::{Step, Value};
use tokio::sync::mpsc;
use tokio::time::Instant;

use super::Studio;
use super::question::{Answer, FromPerson, LONGEST_SILENCE, acknowledge};
use crate::{Workbench, counted};

/// A page may go elsewhere or open a dialog with no gesture to tell of it.
const GLANCE_INTERVAL: Duration = Duration::from_millis(200);

struct Takeover<'a> {
    studio: &'a mut Studio,
    bench: &'a Workbench,
    /// The steps of the choices that are on offer.
    offered: Vec<Step>,
}

impl Studio {
    pub(super) async fn hand_over(
        &mut self,
        bench: &Workbench,
        inbox: &mut mpsc::Receiver<FromPerson>,
    ) -> Result<Answer> {
        let before = self.recording.0.len();
        self.recorder = Recorder::default();
        let mut takeover = Takeover { studio: self, bench, offered: Vec::new() };
        takeover.offer(String::new(), Vec::new()).await?;
        let mut last_heard = Instant::now();
        while last_heard.elapsed() < LONGEST_SILENCE {
            let input = tokio::time::timeout(GLANCE_INTERVAL, inbox.recv()).await.ok().flatten();
            last_heard = if input.is_some() { Instant::now() } else { last_heard };
            match input {
                // A page that is slow to take them need not see every point on the mouse's way.
                Some(FromPerson::Gesture(Gesture::Move(_))) if inbox.len() > 4 => {}
                Some(FromPerson::Gesture(gesture)) => takeover.follow(&gesture).await?,
                Some(FromPerson::Reply(reply, taken)) => {
                    let is_handed_back = acknowledge(taken, takeover.heed(reply).await);
                    if is_handed_back == Some(true) {
                        break;
                    }
                }
                None => {}
            }
            takeover.glance().await?;
        }
        self.end_typing(bench).await?;
        let count = self.recording.0.len() - before;
        bench
            .log
            .append(vec![Event::Answered(format!("You handed the browser back, after {}.", counted(count, "step")))])
            .await?;
        self.player
            .await_reaction_to_hands()
            .await
            .map_err(|failure| anyhow::anyhow!("After that, {}.", failure.message))?;
        Ok(Answer::HandedBack(count))
    }

    async fn end_typing(&mut self, bench: &Workbench) -> Result<()> {
        match self.recorder.flush() {
            Some(Noted::Done(step, played, amends)) => self.note_done(bench, step, played, amends).await,
            _ => Ok(()),
        }
    }
}

impl Workbench {
    /// Records what the person was typing when their takeover was cut off.
    pub async fn end_typing(&self) -> Result<()> {
        match self.studio.lock().await.as_mut() {
            Some(studio) => studio.end_typing(self).await,
            None => Ok(()),
        }
    }
}

impl Takeover<'_> {
    async fn offer(&mut self, text: String, choices: Vec<(String, Step)>) -> Result<()> {
        let (choices, steps) = choices.into_iter().map(|(label, step)| (Candidate { label, area: None }, step)).unzip();
        self.offered = steps;
        let question = Question {
            text,
            choices,
            has_page: true,
            is_in_hand: true,
            can_capture: self.studio.captured.is_some(),
            ..Question::default()
        };
        self.bench.log.append(vec![Event::Asked(question)]).await
    }

    async fn glance(&mut self) -> Result<()> {
        self.studio.show_address(self.bench);
        let dialog = self.studio.player.open_session().and_then(Session::open_dialog);
        if let Some(dialog) = dialog.filter(|_| !self.offered.contains(&Step::DismissDialog)) {
            let choices = vec![("Accept".into(), Step::AcceptDialog(None)), ("Dismiss".into(), Step::DismissDialog)];
            self.offer(format!("A dialog asks \"{}\".", dialog.text), choices).await?;
        }
        Ok(())
    }

    async fn follow(&mut self, gesture: &Gesture) -> Result<()> {
        if self.studio.player.open_session().is_none_or(|session| session.open_dialog().is_some()) {
            return Ok(());
        }
        if matches!(gesture, Gesture::Down { .. }) && !self.offered.is_empty() {
            self.offer(String::new(), Vec::new()).await?;
        }
        if let (Gesture::Check(spot), Some(captured)) = (gesture, &mut self.studio.captured) {
            let remark = match self.studio.player.object_at(*spot).await {
                Ok(object) => format!("Captured {}.", captured.push_mut(object).target),
                Err(failure) => format!("Nothing was captured: {}.", failure.message),
            };
            return self.note(Noted::Remark(remark)).await;
        }
        let noted = self.studio.recorder.apply(&mut self.studio.player, gesture).await;
        for noted in noted
            .unwrap_or_else(|failure| vec![Noted::Remark(format!("That did not reach the page: {}.", failure.message))])
        {
            self.note(noted).await?;
        }
        Ok(())
    }

    async fn note(&mut self, noted: Noted) -> Result<()> {
        match noted {
            Noted::Done(step, played, amends) => self.studio.note_done(self.bench, step, played, amends).await,
            Noted::Check(check) => self.play(&check).await,
            Noted::Offer(text, choices) => self.offer(text, choices).await,
            Noted::Remark(text) => self.bench.log.append(vec![Event::notice(NoticeKind::Info, text)]).await,
        }
    }

    async fn play(&mut self, step: &Step) -> Result<()> {
        self.studio.end_typing(self.bench).await?;
        self.studio.recorder = Recorder::default();
        self.studio.play(self.bench, step, Next::Undecided, StepOrigin::Asked).await?;
        if self.offered.is_empty() { Ok(()) } else { self.offer(String::new(), Vec::new()).await }
    }

    /// Returns whether the browser has been handed back.
    async fn heed(&mut self, reply: Reply) -> Result<bool> {
        match reply {
            Reply::Pick(index) => {
                self.play(&self.offered.get(index).cloned().context("That is not one of the choices.")?).await?
            }
            Reply::Step(text) => {
                self.studio.refresh_secrets(self.bench);
                let document = self.bench.account.records().keywords().await?.read(&text);
                document.unread().next().map_or(Ok(()), |(_, error)| Err(anyhow::anyhow!("{error}")))?;
                for (_, step) in document.steps() {
                    self.play(step).await?;
                }
            }
            Reply::HandBack { keep_login_as: Some(role) } => return self.keep_login(role.trim()).await.map(|()| true),
            Reply::HandBack { keep_login_as: None } | Reply::Skip => return Ok(true),
            Reply::TakeOver | Reply::Form(_) | Reply::Verdict { .. } => {}
            Reply::Value { .. } => bail!("No value has been asked for."),
        }
        Ok(false)
    }

    /// The steps so far, which may hold a CAPTCHA or a one-time code, give way to the one that uses the login.
    async fn keep_login(&mut self, role: &str) -> Result<()> {
        self.studio.end_typing(self.bench).await?;
        let player = &mut self.studio.player;
        player.await_reaction_to_hands().await.map_err(|failure| anyhow::anyhow!("{}.", failure.message))?;
        let login = player.open_session().context("No page is open.")?.save_login().await?;
        let site = signoff_project::origin_of(&login.url).context("No page is open.")?;
        self.bench.account.keep_login(role, &site, &serde_json::to_string(&login)?).await?;
        player.name_role(role);
        self.studio.recording.0.iter_mut().for_each(|recorded| recorded.is_wrong_turn = true);
        let note = Some("The login is kept, and this takes the place of the steps before it.".into());
        self.studio
            .note_done(self.bench, Step::AsRole(Value::literal(role)), Played { note, ..Played::default() }, false)
            .await
    }
}
