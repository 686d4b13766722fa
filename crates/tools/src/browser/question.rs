//! Pauses a call until the person has answered.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use signoff_browser::Session;
use signoff_gate::Journal;
use signoff_project::origin_of;
use signoff_protocol::{Event, Gesture, Question, Reply, Seq};
use signoff_steps::{Token, Value};
use tokio::sync::{mpsc, oneshot};

use super::Studio;
use crate::Workbench;

/// A question holds a browser open, so it does not wait for ever.
pub(crate) const LONGEST_SILENCE: Duration = Duration::from_secs(30 * 60);
const MOST_QUEUED: usize = 4096;
const LONGEST_VALUE: usize = 8000;

pub(crate) enum FromPerson {
    /// The sender learns whether it was taken. If it was not, the question stands.
    Reply(Reply, oneshot::Sender<Result<()>>),
    Gesture(Gesture),
}

pub(super) enum Answer {
    Picked(usize),
    /// Plain text, or a secret's token.
    Value(Value),
    /// How many steps were recorded.
    HandedBack(usize),
    /// Whether a manual step has passed, and a note.
    Judged(bool, String),
    Skipped,
}

impl Workbench {
    /// A reply to a question that is no longer open, as after a double click, does nothing.
    pub async fn reply(&self, question: Seq, reply: Reply) -> Result<()> {
        let is_open =
            self.log.read(|transcript| transcript.question.as_ref().is_some_and(|(open, _)| *open == question));
        let Some(hands) = self.hands.lock().clone().filter(|_| is_open) else { return Ok(()) };
        let (taken, was_taken) = oneshot::channel();
        // The call may end at this very moment, and then there is nothing to reply to.
        if hands.send(FromPerson::Reply(reply, taken)).await.is_err() {
            Ok(())
        } else {
            was_taken.await.unwrap_or(Ok(()))
        }
    }

    /// It counts only while the person has the browser.
    pub fn gesture(&self, gesture: Gesture) {
        if let Some(Err(error)) = self.hands.lock().as_ref().map(|hands| hands.try_send(FromPerson::Gesture(gesture))) {
            tracing::debug!(%error, "a gesture reached no browser");
        }
    }
}

/// Tells whoever replied how it went. They may have closed their tab.
pub(crate) fn acknowledge<T>(taken: oneshot::Sender<Result<()>>, outcome: Result<T>) -> Option<T> {
    taken.send(outcome.as_ref().map(drop).map_err(|error| anyhow!("{error:#}"))).ok();
    outcome.ok()
}

impl Studio {
    pub(super) async fn ask(&mut self, bench: &Workbench, question: Question) -> Result<Answer> {
        let (hands, mut inbox) = mpsc::channel(MOST_QUEUED);
        *bench.hands.lock() = Some(hands);
        if question.is_in_hand {
            return self.hand_over(bench, &mut inbox).await;
        }
        let has_page = self.player.open_session().and_then(Session::url).is_some_and(|url| url.starts_with("http"));
        let question = Question { has_page, ..question };
        bench.log.append(vec![Event::Asked(question.clone())]).await?;
        while let Ok(Some(input)) = tokio::time::timeout(LONGEST_SILENCE, inbox.recv()).await {
            let FromPerson::Reply(reply, taken) = input else { continue };
            if matches!(reply, Reply::TakeOver) && has_page {
                acknowledge(taken, Ok(()));
                return self.hand_over(bench, &mut inbox).await;
            }
            if let Some((answer, words)) = acknowledge(taken, self.take(bench, &question, reply).await) {
                return bench.log.append(vec![Event::Answered(words)]).await.map(|()| answer);
            }
        }
        bench.log.append(vec![Event::Answered("The question went unanswered for 30 minutes.".into())]).await?;
        Ok(Answer::Skipped)
    }

    /// The answer, and how the conversation tells of it.
    async fn take(&mut self, bench: &Workbench, question: &Question, reply: Reply) -> Result<(Answer, String)> {
        match (reply, &question.value_name) {
            (Reply::Skip, _) => Ok((Answer::Skipped, "You skipped the question.".into())),
            (Reply::Verdict { has_passed, note }, _) if question.wants_a_verdict => {
                ensure!(note.len() <= LONGEST_VALUE, "A note has at most {LONGEST_VALUE} bytes.");
                let words = format!(
                    "{}: {} {note}",
                    if has_passed { "Passed" } else { "Failed" },
                    question.text.lines().next().unwrap_or_default()
                );
                Ok((Answer::Judged(has_passed, note), words))
            }
            (Reply::Pick(index), _) => {
                let choice = question.choices.get(index).context("That is not one of the choices.")?;
                Ok((Answer::Picked(index), format!("You chose {}.", choice.label)))
            }
            (Reply::Value { text, is_secret }, Some(name)) => {
                ensure!(
                    !text.trim().is_empty() && text.len() <= LONGEST_VALUE,
                    "Give a value of at most {LONGEST_VALUE} bytes."
                );
                if !is_secret && !question.is_secret {
                    return Ok((
                        Answer::Value(Value::parse(&text).unwrap_or_else(|_| Value::literal(&text))),
                        format!("You answered: {text}"),
                    ));
                }
                let page = self.player.open_session().and_then(Session::url).as_deref().and_then(origin_of);
                let sites: Vec<String> = page.into_iter().chain(bench.named_origins()).collect();
                // A secret that has the name already is another one, which must not be lost.
                let name = if bench.account.secrets().get(name).is_some() {
                    bench.account.keep_secret(name, &text, &sites).await?
                } else {
                    bench.account.save_secret(name, Some(&text), &sites).await.map(|()| name.to_uppercase())?
                };
                self.refresh_secrets(bench);
                let value = Value::from(Token::Secret(name));
                Ok((Answer::Value(value.clone()), format!("Your answer is stored encrypted, as {value}.")))
            }
            _ => bail!("That does not answer this question."),
        }
    }
}
