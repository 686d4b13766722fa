//! Turns a step that was asked for into one that will also work on the next run.

use signoff_steps::{Locator, Step, Target};

use crate::actions::purpose_of;
use crate::targets::about;
use crate::{Failure, Player};

impl Player {
    /// From now on, [`crate::Played`] lists the elements that steps use, and checks can be suggested.
    pub fn start_recording(&mut self) {
        (self.recording, self.options.records) = (true, true);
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
                (part, purpose) = (target.within.as_deref_mut(), signoff_browser::Purpose::Read);
            }
        }
        for value in kept.values_mut() {
            *value = self.values.with_tokens(value);
        }
        Ok(kept)
    }
}
