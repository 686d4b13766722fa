//! Gets a recording ready to be saved.

use anyhow::Result;
use serde_json::json;
use signoff_browser::Session;
use signoff_gate::Declared;
use signoff_protocol::{StepOrigin, Verdict};
use signoff_runner::Next;
use signoff_steps::Step;

use super::Studio;
use super::studio::Insertion;
use crate::project::UpdateTestCase;
use crate::{CreateTestCase, Workbench};

impl Studio {
    /// Adds checks of what the last action changed, if nothing checks that yet. Returns those that were added.
    pub async fn add_checks(&mut self, bench: &Workbench) -> Result<Vec<Step>> {
        let is_readable = self.player.open_session().is_some_and(Session::can_be_pictured);
        if !self.recording.ends_unchecked() || !is_readable {
            return Ok(Vec::new());
        }
        let suggested = self.player.suggest_checks(&self.recording.typed_values()).await;
        let mut added = Vec::new();
        for check in suggested.map_err(|failure| anyhow::anyhow!("The page could not be read: {}.", failure.message))? {
            if self.play(bench, &check, Next::Undecided, StepOrigin::Proposed).await?.0.verdict == Verdict::Passed {
                added.push(check);
            }
        }
        Ok(added)
    }
}

impl Workbench {
    /// The tool and the input that would save the recording, if it holds anything that has not been offered yet.
    pub async fn unsaved_recording(&self, title: Option<String>) -> Result<Option<(&'static str, serde_json::Value)>> {
        let mut studio = self.studio.lock().await;
        let Some(studio) = studio.as_mut().filter(|studio| studio.in_use_for.is_some()) else { return Ok(None) };
        if let Some(Insertion { test, version, mut steps, after, played }) = studio.insertion.take() {
            let new: Vec<String> = studio
                .recording
                .kept()
                .filter(|(number, _)| *number > played)
                .map(|(_, recorded)| recorded.step.to_string())
                .collect();
            let is_changed = !new.is_empty();
            // A kept login has taken the place of the steps that led to it.
            let from =
                if studio.recording.0.iter().take(played).all(|recorded| recorded.is_wrong_turn) { 0 } else { after };
            steps.splice(from..after, new);
            studio.in_use_for = None;
            return Ok(
                is_changed.then(|| (UpdateTestCase::NAME, json!({ "id": test, "version": version, "steps": steps })))
            );
        }
        // Merely opening a page is not yet a test.
        if studio.recording.kept().all(|(_, recorded)| matches!(recorded.step, Step::Open(_) | Step::AsRole(_))) {
            return Ok(None);
        }
        studio.add_checks(self).await?;
        Ok(Some((CreateTestCase::NAME, json!({ "title": title.unwrap_or_else(|| studio.recording.title()) }))))
    }

    pub async fn has_a_page_open(&self) -> bool {
        self.studio.lock().await.as_ref().and_then(|studio| studio.player.open_session()).is_some_and(Session::is_alive)
    }
}
