//! Plays a step, and turns to the person where only they can get it any further.

use anyhow::Result;
use signoff_protocol::{Area, Candidate, Question, StepOrigin, StepResult, Verdict};
use signoff_runner::{Cause, Next};
use signoff_steps::{Part, Step, Target, Token};

use super::Studio;
use super::question::Answer;
use crate::Workbench;

pub(super) fn candidates(choices: &[(Target, Option<Area>)]) -> Vec<Candidate> {
    choices.iter().map(|(target, area)| Candidate { label: target.to_string(), area: *area }).collect()
}

impl Studio {
    /// `None` if the person did the step by hand. A model mends its own wording, and asks when it wants to.
    pub(super) async fn play_with_help(
        &mut self,
        bench: &Workbench,
        asked: &Step,
        next: Next<'_>,
        is_for_model: bool,
    ) -> Result<Option<StepResult>> {
        let mut step = self.with_given_values(asked.clone());
        while let Some(token) =
            self.player.lacks(&step).filter(|token| !is_for_model || !matches!(token, Token::Variable(_)))
        {
            let (Token::Secret(name) | Token::Totp(name) | Token::Variable(name)) = &token else { break };
            let question = Question {
                text: match token {
                    Token::Totp(_) => format!("{step} needs the authenticator key {name}, which is not set."),
                    _ => format!("{step} needs {token}, which has no value."),
                },
                value_name: Some(name.clone()),
                is_secret: !matches!(token, Token::Variable(_)),
                ..Question::default()
            };
            match self.ask(bench, question).await? {
                Answer::Value(value) if matches!(token, Token::Variable(_)) => self.given.push((token, value)),
                Answer::Value(_) => {}
                Answer::HandedBack(1..) => return Ok(None),
                _ => break,
            }
            step = self.with_given_values(step);
        }
        let mut has_seen_a_captcha = false;
        loop {
            let (result, cause) = self.play(bench, &step, next, StepOrigin::Asked).await?;
            let question = match &cause {
                _ if is_for_model || result.verdict != Verdict::Failed => return Ok(Some(result)),
                Cause::Ambiguous(target, choices) => Question {
                    text: format!("{step}: which {target} is meant?"),
                    choices: candidates(choices),
                    ..Question::default()
                },
                _ if !has_seen_a_captcha && self.shows_captcha().await => {
                    has_seen_a_captcha = true;
                    let text = format!(
                        "{step} did not work, and the page shows a CAPTCHA. Take over to solve it, and the step is tried again."
                    );
                    Question { text, ..Question::default() }
                }
                _ => return Ok(Some(result)),
            };
            self.show_last(
                bench,
                StepResult::new(result.line, result.text.clone(), Verdict::Queued),
                StepOrigin::Asked,
            )
            .await?;
            // Whatever is listed next takes this step's place.
            self.listed -= 1;
            match (self.ask(bench, question).await?, cause) {
                (Answer::Picked(index), Cause::Ambiguous(target, choices)) => {
                    let meant = step.targets_mut().into_iter().find(|own| **own == *target);
                    meant.into_iter().zip(choices.get(index)).for_each(|(own, (choice, _))| *own = choice.clone());
                }
                (Answer::HandedBack(1..), Cause::Ambiguous(..)) => return Ok(None),
                (Answer::HandedBack(_), _) => {}
                _ => {
                    self.listed += 1;
                    return self.show_last(bench, result.clone(), StepOrigin::Asked).await.map(|()| Some(result));
                }
            }
        }
    }

    /// A page that cannot be read shows none.
    pub(super) async fn shows_captcha(&self) -> bool {
        let Some(session) = self.player.open_session().filter(|session| session.can_be_pictured()) else {
            return false;
        };
        session.shows_captcha().await.unwrap_or(false)
    }

    /// What the person gave for a variable is written into the step, since a replay will have nobody to ask.
    fn with_given_values(&self, mut step: Step) -> Step {
        for value in step.values_mut() {
            let parts = value.parts().iter().flat_map(|part| {
                let given = self.given.iter().find(|(token, _)| matches!(part, Part::Token(own) if own == token));
                given.map_or_else(|| vec![part.clone()], |(_, value)| value.parts().to_vec())
            });
            *value = parts.collect();
        }
        step
    }
}
