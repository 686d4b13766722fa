//! A conversation's browser, and what it has recorded.

use std::sync::Arc;

use anyhow::Result;
use signoff_browser::{Outline, Session};
use signoff_gate::Journal;
use signoff_project::origin_of;
use signoff_protocol::{Bug, Caller, Event, Id, NoticeKind, Seq, StepOrigin, StepResult, TestObject, Verdict};
use signoff_runner::{Cause, Failure, Next, Options, Played, Player, Recorder};
use signoff_steps::{Step, Token, Value};
use tokio::time::Instant;

use super::recording::{Recorded, Recording};
use crate::Workbench;

pub(crate) struct Studio {
    pub player: Player,
    pub recording: Recording,
    pub(super) recorder: Recorder,
    /// The outline as the model knows it.
    pub shown: Outline,
    /// The call whose step list is being added to, and how long that list is.
    call: Seq,
    pub(super) listed: usize,
    /// The prompt under which it last played, unless a test has been offered from it since.
    pub in_use_for: Option<Seq>,
    /// What the person has given for variables that had no value.
    pub(super) given: Vec<(Token, Value)>,
    pub(super) insertion: Option<Insertion>,
    /// What the person has pointed at, if they are capturing objects.
    pub captured: Option<Vec<TestObject>>,
    /// For the Bug Ledger, when the turn ends.
    pub(super) failures: Vec<Bug>,
    /// The step after which the page is as it is now, with its call and its place there.
    unpictured: Option<(Seq, usize, StepResult)>,
}

/// The saved test that the recording goes into.
pub(super) struct Insertion {
    pub test: Id,
    pub version: i64,
    pub steps: Vec<String>,
    /// How many of those come before the new ones.
    pub after: usize,
    /// How many of the recording's steps are the test's own.
    pub played: usize,
}

impl Studio {
    /// The one in the slot or else a new one, ready to list steps under `call`.
    pub async fn in_slot<'a>(slot: &'a mut Option<Self>, bench: &Workbench, call: Seq) -> Result<&'a mut Self> {
        let studio = match slot.take().filter(|studio| studio.player.has_a_browser()) {
            Some(studio) => slot.insert(studio),
            None => slot.insert(Self::open(bench).await?),
        };
        (studio.call, studio.listed) = (call, 0);
        let prompt = bench.log.read(|transcript| transcript.turn.as_ref().map(|turn| turn.prompt));
        if std::mem::replace(&mut studio.in_use_for, prompt) != prompt {
            studio.player.set_repository(Arc::new(bench.account.records().repository(None).await?));
        }
        // A picture takes time, and a model with nobody watching should not wait for it.
        studio.player.picture_objects(bench.screen.receiver_count() > 0);
        studio.refresh_secrets(bench);
        Ok(studio)
    }

    async fn open(bench: &Workbench) -> Result<Self> {
        let options = Options {
            screen: Some(bench.screen.clone()),
            source: Some(Arc::new(bench.account.clone())),
            ..Options::default()
        };
        let mut player = Player::new(bench.services.browser(&bench.account).await?, options);
        player.start_recording();
        let (recording, recorder, shown, given) = Default::default();
        Ok(Self {
            player,
            recording,
            recorder,
            shown,
            call: 0,
            listed: 0,
            in_use_for: None,
            given,
            insertion: None,
            captured: None,
            failures: Vec::new(),
            unpictured: None,
        })
    }

    pub(super) fn refresh_secrets(&mut self, bench: &Workbench) {
        let mut sites = bench.named_origins();
        // A client may open any site, and that must not be enough to have the environment's secrets typed there.
        let is_a_persons_choice = bench.caller_of(self.call) != Some(Caller::Outside);
        sites.extend(self.player.base_url().filter(|_| is_a_persons_choice).and_then(|url| origin_of(url.as_str())));
        self.player.set_secrets(bench.account.secrets_for(&sites));
    }

    /// Takes on a site's base URL and environment, unless a page is open already.
    pub(super) async fn go_to_site(&mut self, bench: &Workbench, site: Option<&str>) -> Result<()> {
        let is_unsettled = self.player.open_session().is_none() && self.player.base_url().is_none();
        let Some((site, url)) = site.filter(|_| is_unsettled).and_then(|site| Some((site, site.parse().ok()?))) else {
            return Ok(());
        };
        self.player.assume_base_url(url);
        self.player.set_environment(crate::runs::environment_of(site, &bench.environments().await?));
        self.refresh_secrets(bench);
        // A flow that reads no mail goes on without the inbox, and one that does gets the error at that step.
        if !self.player.environment().inbox.is_empty()
            && let Err(failure) = self.player.watch_inbox().await
        {
            tracing::debug!(failure.message);
        }
        Ok(())
    }

    /// Shows `step` as the last in the call's list.
    pub(super) async fn show_last(&self, bench: &Workbench, step: StepResult, origin: StepOrigin) -> Result<()> {
        bench.log.append(vec![Event::Step { call: self.call, number: self.listed - 1, step, origin }]).await
    }

    /// Shows steps that have not been played after the call's list, where each is replaced when it is.
    pub(super) async fn list_ahead(&self, bench: &Workbench, steps: &[&Step], verdict: Verdict) -> Result<()> {
        let listed = |(step, number): (&&Step, usize)| Event::Step {
            call: self.call,
            number,
            step: StepResult::new(number + 1, step.to_string(), verdict),
            origin: StepOrigin::Asked,
        };
        bench.log.append(steps.iter().zip(self.listed..).map(listed).collect()).await
    }

    pub(super) fn show_address(&self, bench: &Workbench) {
        if let Some(address) = self.player.open_session().and_then(Session::url)
            && std::mem::replace(&mut *bench.address.lock(), address.clone()) != address
        {
            bench.screen.send_modify(|_| {});
        }
    }

    /// Plays a step, shows it in the call's list, and records it if it works.
    pub async fn play(
        &mut self,
        bench: &Workbench,
        asked: &Step,
        next: Next<'_>,
        origin: StepOrigin,
    ) -> Result<(StepResult, Cause)> {
        let started = Instant::now();
        self.unpictured.take_if(|_| origin == StepOrigin::Asked);
        self.listed += 1;
        let address_before = self.player.open_session().and_then(Session::url);
        let kept = self.player.for_keeping(asked).await;
        let mut result = StepResult::new(self.listed, kept.as_ref().unwrap_or(asked).to_string(), Verdict::Running);
        let running = Event::Step { call: self.call, number: self.listed - 1, step: result.clone(), origin };
        let (shown, played) = tokio::join!(bench.log.append(vec![running]), async {
            let step = kept?;
            self.player.play(&step, next).await.map(|played| (step, played))
        });
        shown?;
        result.milliseconds = started.elapsed().as_millis() as u64;
        let mut failed_by = Cause::Other;
        match played {
            Ok((step, played)) => {
                (result.verdict, result.message) = (Verdict::Passed, played.note.clone());
                result.text = self.keep(bench, Some(asked), step, played, address_before).await?;
                if matches!(bench.caller_of(self.call), Some(Caller::Model(_) | Caller::Outside)) {
                    self.recording.drop_what_was_undone(self.player.open_session().and_then(Session::url).as_deref());
                }
            }
            Err(Failure { message, earlier_step, cause, .. }) => {
                let lead = if earlier_step.is_some() { "after the action before this, " } else { "" };
                (result.verdict, result.message, failed_by) =
                    (Verdict::Failed, Some(format!("{lead}{message}")), cause);
            }
        }
        if result.verdict == Verdict::Failed {
            result.screenshot = crate::runs::picture_of(self.player.open_session(), &bench.account).await;
        } else if origin == StepOrigin::Asked {
            self.unpictured = Some((self.call, self.listed - 1, result.clone()));
        }
        if origin == StepOrigin::Asked {
            self.follow_failures(asked, &result, &failed_by);
        }
        self.show_address(bench);
        self.show_last(bench, result.clone(), origin).await.map(|()| (result, failed_by))
    }

    /// Records and lists a step that the person has done. With `amends`, it takes the place of the last.
    pub(super) async fn note_done(
        &mut self,
        bench: &Workbench,
        step: Step,
        played: Played,
        amends: bool,
    ) -> Result<()> {
        if amends {
            self.recording.0.pop();
        } else {
            self.listed += 1;
        }
        self.unpictured = None;
        let message = played.note.clone();
        let text = self.keep(bench, None, step, played, None).await?;
        self.show_last(
            bench,
            StepResult { message, ..StepResult::new(self.listed, text, Verdict::Passed) },
            StepOrigin::ByHand,
        )
        .await
    }

    /// Returns the step as it was recorded.
    async fn keep(
        &mut self,
        bench: &Workbench,
        asked: Option<&Step>,
        mut step: Step,
        played: Played,
        address_before: Option<String>,
    ) -> Result<String> {
        if played.typed_a_password {
            self.hide_password(bench, &mut step).await?;
        }
        let Played { mut objects, was_so_before, .. } = played;
        // A plan's steps are followed by their words.
        if bench.log.read(|transcript| transcript.since_approved_plan().is_none()) {
            for (object, known) in
                objects.iter_mut().filter_map(|object| self.player.known_wording(object).map(|known| (object, known)))
            {
                step.targets_mut()
                    .into_iter()
                    .filter(|target| target.to_string() == object.target)
                    .for_each(|target| *target = known.clone());
                (object.target, object.picture) = (known.to_string(), String::new());
            }
        }
        let text = step.to_string();
        let asked = asked.map_or_else(|| text.clone(), Step::to_string);
        self.recording.0.push(Recorded { asked, step, objects, was_so_before, address_before, is_wrong_turn: false });
        Ok(text)
    }

    /// Only the page can tell that a field with an innocent name takes a password.
    async fn hide_password(&mut self, bench: &Workbench, step: &mut Step) -> Result<()> {
        let Step::Type { value, .. } = step else { return Ok(()) };
        let Some(password) = value.as_literal().filter(|text| !text.trim().is_empty()) else { return Ok(()) };
        let origins: Vec<String> =
            self.player.open_session().and_then(Session::url).as_deref().and_then(origin_of).into_iter().collect();
        let name = bench.account.keep_secret("PASSWORD", password, &origins).await?;
        bench.account.erase(&name, Some(bench.log.conversation().unwrap_or_default())).await?;
        *value = Token::Secret(name).into();
        self.refresh_secrets(bench);
        let notice = format!(
            "That was a password field, so its value is now the secret {value}, and is erased from the history."
        );
        bench.log.append(vec![Event::notice(NoticeKind::Secret, notice)]).await
    }
}

impl Workbench {
    /// Adds a screenshot to the last step. It is for people, so a model does not wait for it.
    pub async fn picture_last_step(&self) -> Result<()> {
        let mut studio = self.studio.lock().await;
        let Some((studio, (call, number, mut step))) =
            studio.as_mut().and_then(|studio| studio.unpictured.take().map(|last| (studio, last)))
        else {
            return Ok(());
        };
        step.screenshot = crate::runs::picture_of(studio.player.open_session(), &self.account).await;
        self.log.append(vec![Event::Step { call, number, step, origin: StepOrigin::Asked }]).await
    }
}
