//! Turns a step that was asked for into one that will also work on the next run.

use signoff_browser::{Patience, Purpose};
use signoff_protocol::Area;
use signoff_steps::{Locator, Step, Target, Value};

use crate::actions::purpose_of;
use crate::targets::about;
use crate::{Failure, Player};

impl Player {
    /// From now on, [`crate::Played`] lists the elements that steps use, and checks can be suggested.
    pub fn start_recording(&mut self) {
        (self.recording, self.options.records) = (true, true);
    }

    /// Waits for the page to finish with what a person did. A server error that they met is theirs to judge.
    pub async fn await_reaction_to_hands(&mut self) -> Result<(), Failure> {
        self.settle(Patience::Everything).await?;
        self.open_session().into_iter().for_each(|session| drop(session.take_server_errors()));
        self.note_origin();
        Ok(())
    }

    pub fn resolve(&mut self, value: &Value) -> Result<String, Failure> {
        Ok(self.values.resolve(value)?)
    }

    /// `text` with tokens in place of this run's made-up values.
    pub fn with_tokens(&self, text: &str) -> Value {
        self.values.with_tokens(&Value::literal(text))
    }

    /// A wording and a place for each thing that the target could be. None if it is not on the page.
    pub async fn places_of(&mut self, target: &Target) -> Result<Vec<(Target, Option<Area>)>, Failure> {
        if self.open_session().is_none_or(|session| !session.can_be_pictured()) {
            return Ok(Vec::new());
        }
        let session = self.session().await?;
        let mut matches = session.search(&self.query(target)?, Purpose::Click, false).await?;
        matches.retain(|found| found.facts.exact);
        crate::targets::choices(&session, target, Purpose::Click, &matches, true).await
    }

    /// The step with words in place of refs, and tokens in place of this run's made-up values.
    pub async fn for_keeping(&mut self, step: &Step) -> Result<Step, Failure> {
        let (mut kept, purpose) = (step.clone(), purpose_of(step));
        for target in kept.targets_mut() {
            let mut part = Some(target);
            let mut purpose = purpose;
            while let Some(target) = part {
                if matches!(target.locator, Locator::Ref(_)) {
                    let (session, alone) = (self.session().await?, Target::from(target.locator.clone()));
                    let found = session.search(&self.query(&alone)?, purpose, false).await.map_err(about(&alone))?;
                    let found = found.first().ok_or_else(|| format!("{alone} is no longer on the page"))?;
                    *target = session.target_for(&found.element, purpose).await.map_err(about(&alone))?;
                    break;
                }
                (part, purpose) = (target.within.as_deref_mut(), Purpose::Read);
            }
        }
        for value in kept.values_mut() {
            *value = self.values.with_tokens(value);
        }
        Ok(kept)
    }
}
