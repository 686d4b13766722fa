//! `ask_person`

use anyhow::{Result, anyhow, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::ReadTool;
use signoff_protocol::{Candidate, Outcome, Question, Seq};
use signoff_steps::Step;

use super::question::Answer;
use super::{Studio, help, report};
use crate::{Workbench, declare};

const MOST_CHOICES: usize = 12;
const LONGEST_QUESTION: usize = 1000;

/// Ask the user when only they can go on: a CAPTCHA, a code, a missing login, or which element they mean. They may
/// answer, or take the browser over; what they do there is recorded.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AskPerson {
    question: String,
    /// Answers to pick from. Refs and targets are highlighted on the page.
    choices: Option<Vec<String>>,
    /// To ask for a password or a key: the name to store it under. You get its token.
    secret: Option<String>,
}

declare!(AskPerson, "ask_person", "Ask you", Drive);

#[async_trait]
impl ReadTool<Workbench> for AskPerson {
    async fn run(self, bench: &Workbench, call: Seq) -> Result<Outcome> {
        let given = self.choices.unwrap_or_default();
        ensure!(
            (1..=LONGEST_QUESTION).contains(&self.question.trim().len()),
            "A question has from 1 to {LONGEST_QUESTION} bytes."
        );
        ensure!(
            given.len() <= MOST_CHOICES && given.iter().all(|choice| choice.len() <= 200),
            "Give at most {MOST_CHOICES} short choices."
        );
        ensure!(
            self.secret.as_deref().is_none_or(signoff_project::is_secret_name),
            "A secret's name is such as PASSWORD."
        );
        let mut slot = bench.studio.lock().await;
        let studio = Studio::in_slot(&mut slot, bench, call).await?;
        let mut choices = Vec::new();
        for choice in given {
            let places = match signoff_steps::parse_line(&format!("Click {choice}")).as_deref() {
                Ok([Step::Click(target)]) => {
                    studio.player.places_of(target).await.map_err(|failure| anyhow!(failure.message))?
                }
                _ => Vec::new(),
            };
            choices.extend(if places.is_empty() {
                vec![Candidate { label: choice, area: None }]
            } else {
                help::candidates(&places)
            });
        }
        let question = Question {
            text: self.question,
            is_secret: self.secret.is_some(),
            value_name: Some(self.secret.unwrap_or_else(|| "ANSWER".into())),
            choices: choices.clone(),
            ..Question::default()
        };
        let first = studio.recording.0.len();
        let detail = match studio.ask(bench, question).await? {
            Answer::Picked(index) => format!("The user chose: {}", choices[index].label),
            Answer::Value(value) => format!("The user answered: {value}"),
            Answer::Skipped | Answer::Judged(..) => {
                "The user did not answer. Do not ask again; say what is in the way.".into()
            }
            Answer::HandedBack(_) => {
                let done = studio.recording.kept().filter(|(number, _)| *number > first);
                let done: String = done.map(|(number, recorded)| format!("{number}. {}\n", recorded.step)).collect();
                format!("The user took over, and handed back.\n{done}{}", report::changes(studio).await)
            }
        };
        Ok(Outcome::done(String::new()).with_detail(detail))
    }
}
