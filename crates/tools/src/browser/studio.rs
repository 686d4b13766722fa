//! A conversation's browser, and what it has recorded.

use anyhow::Result;
use signoff_browser::{Outline, Session};
use signoff_gate::Journal;
use signoff_protocol::{Caller, Event, NoticeKind, Seq, StepOrigin, StepResult, Verdict};
use signoff_runner::{Failure, Next, Options, Player};
use signoff_steps::{Step, Token};
use tokio::time::Instant;

use super::recording::{Recorded, Recording};
use crate::Workbench;

pub(crate) struct Studio {
    pub player: Player,
    pub recording: Recording,
    /// The outline as the model knows it.
    pub shown: Outline,
    /// The call whose step list is being added to, and how long that list is.
    pub call: Seq,
    listed: usize,
    /// The prompt under which it last played, unless a test has been offered from it since.
    pub in_use_for: Option<Seq>,
}

impl Studio {
    pub async fn open(bench: &Workbench) -> Result<Self> {
        let options = Options {
            screen: Some(bench.screen.clone()),
            source: Some(std::sync::Arc::new(bench.account.clone())),
            ..Options::default()
        };
        let mut player = Player::new(bench.services.browser().await?, options);
        player.start_recording();
        Ok(Self {
            player,
            recording: Recording::default(),
            shown: Outline::default(),
            call: 0,
            listed: 0,
            in_use_for: None,
        })
    }

    pub fn begin_call(&mut self, call: Seq) {
        (self.call, self.listed) = (call, 0);
    }

    /// Plays a step, shows it in the call's list, and records it if it works.
    pub async fn play(
        &mut self,
        bench: &Workbench,
        asked: &Step,
        next: Next<'_>,
        origin: StepOrigin,
    ) -> Result<StepResult> {
        let started = Instant::now();
        let (call, number) = (self.call, self.listed);
        self.listed += 1;
        let show = |step: &StepResult| bench.log.append(vec![Event::Step { call, number, step: step.clone(), origin }]);
        let address_before = self.player.open_session().and_then(Session::url);
        let kept = self.player.for_keeping(asked).await;
        let mut result = StepResult::new(number + 1, kept.as_ref().unwrap_or(asked).to_string(), Verdict::Running);
        let (shown, played) = tokio::join!(show(&result), async {
            let step = kept?;
            self.player.play(&step, next).await.map(|played| (step, played))
        });
        shown?;
        result.milliseconds = started.elapsed().as_millis() as u64;
        let address = self.player.open_session().and_then(Session::url);
        match played {
            Ok((mut step, played)) => {
                if played.typed_a_password {
                    self.hide_password(bench, &mut step, address.as_deref()).await?;
                }
                (result.text, result.verdict, result.message) = (step.to_string(), Verdict::Passed, played.note);
                self.recording.0.push(Recorded {
                    asked: asked.to_string(),
                    step,
                    objects: played.objects,
                    address_before,
                    is_wrong_turn: false,
                });
                if matches!(bench.caller_of(call), Some(Caller::Model(_))) {
                    self.recording.drop_what_was_undone(address.as_deref());
                }
            }
            Err(Failure { message, earlier_step, .. }) => {
                let lead = if earlier_step.is_some() { "after the action before this, " } else { "" };
                (result.verdict, result.message) = (Verdict::Failed, Some(format!("{lead}{message}")));
            }
        }
        if result.verdict == Verdict::Failed || matches!(next, Next::Undecided) && origin == StepOrigin::Asked {
            result.screenshot = crate::runs::picture_of(self.player.open_session(), &bench.account).await;
        }
        if let Some(address) = address {
            *bench.address.lock() = address;
            bench.screen.send_modify(|_| {});
        }
        show(&result).await.map(|()| result)
    }

    /// Only the page can tell that a field with an innocent name takes a password.
    async fn hide_password(&mut self, bench: &Workbench, step: &mut Step, address: Option<&str>) -> Result<()> {
        let Step::Type { value, .. } = step else { return Ok(()) };
        let Some(password) = value.as_literal().filter(|text| !text.trim().is_empty()) else { return Ok(()) };
        let origins: Vec<String> = address.and_then(signoff_project::origin_of).into_iter().collect();
        let name = bench.account.keep_secret("PASSWORD", password, &origins).await?;
        bench.account.erase(&name, Some(bench.log.conversation().unwrap_or_default())).await?;
        *value = Token::Secret(name).into();
        self.player.set_secrets(bench.account.secrets_for(&bench.named_origins()));
        let notice = format!(
            "That was a password field, so its value is now the secret {value}, and is erased from the history."
        );
        bench.log.append(vec![Event::notice(NoticeKind::Secret, notice)]).await
    }

    /// Adds checks of what the last action changed, if nothing checks that yet. Returns those that were added.
    pub async fn add_checks(&mut self, bench: &Workbench) -> Result<Vec<Step>> {
        let is_readable = self.player.open_session().is_some_and(Session::can_be_pictured);
        if !self.recording.ends_unchecked() || !is_readable {
            return Ok(Vec::new());
        }
        let suggested = self.player.suggest_checks(&self.recording.typed_values()).await;
        let mut added = Vec::new();
        for check in suggested.map_err(|failure| anyhow::anyhow!("The page could not be read: {}.", failure.message))? {
            if self.play(bench, &check, Next::Undecided, StepOrigin::Proposed).await?.verdict == Verdict::Passed {
                added.push(check);
            }
        }
        Ok(added)
    }
}

impl Workbench {
    /// A title for the recording, if it holds anything that has not been offered for saving.
    pub async fn unsaved_recording(&self) -> Result<Option<String>> {
        let mut studio = self.studio.lock().await;
        let Some(studio) = studio.as_mut().filter(|studio| studio.in_use_for.is_some()) else { return Ok(None) };
        // Merely opening a page is not yet a test.
        if studio.recording.kept().all(|(_, recorded)| matches!(recorded.step, Step::Open(_))) {
            return Ok(None);
        }
        studio.add_checks(self).await?;
        Ok(Some(studio.recording.title()))
    }

    pub async fn has_a_page_open(&self) -> bool {
        self.studio.lock().await.as_ref().and_then(|studio| studio.player.open_session()).is_some_and(Session::is_alive)
    }
}
