//! Replays the test on a waiting card, to show that it passes and that it can fail.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use signoff_gate::{Declared, Journal};
use signoff_protocol::{Call, Event, Finding, Proof, Seq, TestContent};
use signoff_steps::Step;

use super::setting::Setting;
use crate::{CreateTestCase, Workbench};

const MOST_STEPS: usize = 1000;

fn saves_a_test(call: &&Call) -> bool {
    call.is_waiting() && call.request.tool == CreateTestCase::NAME
}

fn content_of(call: &Call) -> TestContent {
    let input = &call.request.input;
    let text = |key: &str| signoff_protocol::input_as_text(&input[key]);
    let steps = text("steps").lines().map(String::from).collect();
    TestContent { title: text("title"), base_url: text("base_url"), steps, ..TestContent::default() }
}

impl Workbench {
    /// `steps` are as they stand on the card, where they may have been edited.
    pub async fn verify(&self, call: Seq, steps: Vec<String>) -> Result<()> {
        ensure!(steps.len() <= MOST_STEPS, "A test case has at most {MOST_STEPS} steps.");
        let content = self.log.read(|transcript| transcript.call(call).filter(saves_a_test).map(content_of));
        let content = TestContent { steps, ..content.context("That card is no longer waiting.")? };
        let keywords = self.account.records().keywords().await?.into();
        let options =
            Setting::new(&self.account, None, self.environments().await?, keywords).await?.options_for(&content);
        let was_so_before: HashMap<String, bool> = {
            let studio = self.studio.lock().await;
            let recorded = studio.iter().flat_map(|studio| studio.recording.kept());
            recorded.filter_map(|(_, recorded)| Some((recorded.step.to_string(), recorded.was_so_before?))).collect()
        };
        let (browser, stop) = (self.services.browser(&self.account).await?, self.stop_signal().child_token());
        *self.verifying.lock() = Some(stop.clone().drop_guard());
        let (headline, detail) = ("Replaying in a clean session…".into(), String::new());
        let proof = Proof { steps: content.steps.clone(), finding: Finding::UnderWay, headline, detail };
        self.log.append(vec![Event::Proved { call, proof }]).await?;
        let (log, services) = (self.log.clone(), self.services.clone());
        tokio::spawn(async move {
            let _worker = services.workers.acquire().await;
            let was_so_before = |step: &Step| was_so_before.get(&step.to_string()).copied();
            let proof = signoff_runner::prove(&browser, content, &options, was_so_before, &stop).await;
            if !stop.is_cancelled()
                && let Err(error) = log.append(vec![Event::Proved { call, proof }]).await
            {
                tracing::error!("a proof could not be stored: {error:#}");
            }
        });
        Ok(())
    }

    /// A replay repeats the flow's effects. So it is done unasked only on a disposable site, with no other among its
    /// steps, and only for steps that have been carried out there already.
    pub async fn verify_unasked(&self) -> Result<()> {
        let waiting = self.log.read(|transcript| {
            let call =
                transcript.last_round().find(saves_a_test).filter(|call| !transcript.proofs.contains_key(&call.id))?;
            Some((call.id, content_of(call)))
        });
        let Some((call, content)) = waiting else { return Ok(()) };
        let environment = super::environment_of(&content.base_url, &self.environments().await?);
        let is_its_own = |origin: &String| {
            signoff_project::origin_of(&content.base_url).as_ref() == Some(origin)
                || environment.sign_in_origins.contains(origin)
        };
        let was_played = self.studio.lock().await.as_ref().is_some_and(|studio| {
            let is_recorded = |step: &String| {
                step.starts_with("Open /")
                    || studio.recording.kept().any(|(_, recorded)| recorded.step.to_string() == *step)
            };
            content.steps.iter().all(is_recorded) && studio.player.visited_origins().iter().all(is_its_own)
        });
        if environment.disposable && was_played { self.verify(call, content.steps).await } else { Ok(()) }
    }

    pub fn stop_verifying(&self) {
        self.verifying.lock().take();
    }
}
