//! Calls a tool, through any rounds of questions, and never sends a write twice.

use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use async_trait::async_trait;
use rmcp::model::*;
use rmcp::service::ClientInitializeError;
use rmcp::transport::streamable_http_client::StreamableHttpError;
use rmcp::{Peer, RoleClient, ServiceError};
use serde_json::Value;
use signoff_protocol::Outcome;
use tokio::sync::mpsc;

use crate::Elicitation;
use crate::link::{Link, State};
use crate::session::{Interjection, Trouble};

const LONGEST_WAIT_FOR_A_CONNECTION: Duration = Duration::from_secs(15);
/// With no sign of progress, and not counting the time that a person takes.
const LONGEST_SILENCE: Duration = Duration::from_secs(120);
const MOST_ROUNDS: usize = 20;

#[async_trait]
pub trait Person: Send + Sync {
    /// `None` if they decline.
    async fn answer(&self, asked: &Elicitation) -> Result<Option<Value>>;
}

enum Failure {
    Service(ServiceError),
    /// The server may be acting still.
    GivenUp(String),
    Other(anyhow::Error),
}

pub(crate) fn web_error<'a>(
    error: &'a (dyn std::error::Error + 'static),
) -> Option<&'a StreamableHttpError<reqwest::Error>> {
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(ServiceError::TransportSend(error)), _)
        | (_, Some(ClientInitializeError::TransportError { error, .. })) => error.error.downcast_ref(),
        _ => None,
    }
}

fn never_arrived(error: &ServiceError) -> bool {
    match web_error(error) {
        Some(StreamableHttpError::Client(error)) => error.is_connect(),
        other => matches!(other, Some(StreamableHttpError::SessionExpired)),
    }
}

impl Link {
    async fn peer(&self) -> Result<Peer<RoleClient>> {
        if matches!(&*self.state.borrow(), State::Down(Trouble::Other(_))) {
            self.reconnect();
        }
        let (mut states, name) = (self.state.subscribe(), &self.name);
        let settled =
            async { states.wait_for(|state| !matches!(state, State::Connecting)).await.map(|state| state.clone()) };
        match tokio::time::timeout(LONGEST_WAIT_FOR_A_CONNECTION, settled).await {
            Ok(Ok(State::Connected(peer))) => Ok(peer),
            Ok(Ok(State::Down(Trouble::NeedsSignIn(_)))) => {
                bail!("Nothing was sent: {name} needs you to sign in, in Settings.")
            }
            // What a program printed is for Settings alone, and not for a model or a shared link.
            Ok(Ok(State::Down(Trouble::Other(error)))) => {
                let why =
                    if matches!(self.place, crate::config::Place::Web(_)) { &error } else { "Settings shows why." };
                bail!("Nothing was sent, because {name} cannot be reached: {why}")
            }
            _ => bail!("Nothing was sent, because {name} is not connected. Settings shows its state."),
        }
    }

    pub(crate) async fn call(
        &self,
        alias: &str,
        hash: &str,
        input: &Value,
        writes: bool,
        person: &dyn Person,
    ) -> Result<Outcome> {
        let mut may_try_again = true;
        loop {
            let peer = self.peer().await?;
            // Connecting may have brought a new definition, which nobody has seen.
            let known = self.known();
            let is_it = |info: &signoff_protocol::ToolInfo| info.name == alias && info.definition_hash == hash;
            let Some((name, _)) = known.tools.iter().find(|(_, tool)| is_it(&tool.definition.info)) else {
                bail!("Nothing was sent, because the tool has changed or gone. Call it again.")
            };
            let request =
                CallToolRequestParams::new(name.clone()).with_arguments(input.as_object().cloned().unwrap_or_default());
            let mut call =
                Call { link: self, peer, person, interjections: self.listener.join(), has_been_heard: false };
            let reason = match call.through_its_rounds(request).await {
                Ok(result) => return crate::answer::outcome_of(self, result).await,
                Err(Failure::Other(error)) => return Err(error),
                Err(Failure::GivenUp(reason)) => reason,
                Err(Failure::Service(ServiceError::McpError(error))) => {
                    bail!("{} refused: {:.1000}", self.name, self.place.without_keys(&error.message))
                }
                Err(Failure::Service(error)) => match Trouble::of(&error) {
                    trouble @ Trouble::NeedsSignIn(_) => {
                        self.set_state(State::Down(trouble));
                        bail!("{} refused: it needs you to sign in, in Settings.", self.name)
                    }
                    Trouble::Other(cause) => {
                        // A program that has ended is noticed by the link itself, which then has its last words.
                        if web_error(&error).is_some() {
                            self.reconnect();
                        }
                        if never_arrived(&error) && !call.has_been_heard && std::mem::take(&mut may_try_again) {
                            continue;
                        }
                        format!("The connection to {} failed: {}.", self.name, self.place.without_keys(&cause))
                    }
                },
            };
            return if writes { Ok(signoff_gate::unknown(&reason)) } else { Err(anyhow!(reason)) };
        }
    }
}

struct Call<'a> {
    link: &'a Link,
    peer: Peer<RoleClient>,
    person: &'a dyn Person,
    interjections: mpsc::Receiver<Interjection>,
    has_been_heard: bool,
}

impl Call<'_> {
    async fn through_its_rounds(&mut self, mut request: CallToolRequestParams) -> Result<CallToolResult, Failure> {
        let peer = self.peer.clone();
        for _ in 0..MOST_ROUNDS {
            match self.patiently(peer.call_tool_once(request.clone())).await? {
                CallToolResponse::Complete(result) => return Ok(result),
                CallToolResponse::Task(created) => return self.follow(created.task.task_id).await,
                CallToolResponse::InputRequired(round) => {
                    request.input_responses = match round.input_requests.filter(|questions| !questions.is_empty()) {
                        Some(questions) => Some(self.answers_to(questions).await?),
                        None => {
                            tokio::time::sleep(Duration::from_millis(250)).await;
                            None
                        }
                    };
                    request.request_state = round.request_state;
                }
                _ => return Err(Failure::Service(ServiceError::UnexpectedResponse)),
            }
        }
        Err(Failure::GivenUp(format!("{} was still asking for more after {MOST_ROUNDS} rounds.", self.link.name)))
    }

    async fn follow(&mut self, task: String) -> Result<CallToolResult, Failure> {
        let peer = self.peer.clone();
        loop {
            let DetailedTask { task: progress, payload, .. } =
                self.patiently(peer.get_task(GetTaskParams::new(task.clone()))).await?.task;
            match payload {
                TaskPayload::Completed { result } => {
                    return serde_json::from_value(result.into()).map_err(|error| Failure::Other(error.into()));
                }
                TaskPayload::Failed { error } => {
                    return Err(Failure::Other(anyhow!("The task failed: {}", Value::from(error)["message"])));
                }
                TaskPayload::Cancelled => return Err(Failure::GivenUp("The server cancelled the task.".into())),
                TaskPayload::InputRequired { input_requests } => {
                    let answers = self.answers_to(input_requests).await?;
                    self.patiently(peer.update_task(UpdateTaskParams::new(task.clone(), answers))).await?;
                }
                _ => {}
            }
            tokio::time::sleep(Duration::from_millis(progress.poll_interval_ms.unwrap_or(1000).clamp(100, 10_000)))
                .await;
        }
    }

    async fn patiently<T>(&mut self, request: impl Future<Output = Result<T, ServiceError>>) -> Result<T, Failure> {
        let mut request = std::pin::pin!(request);
        loop {
            let interjection = tokio::select! {
                answer = &mut request => {
                    self.has_been_heard |= answer.is_ok();
                    return answer.map_err(Failure::Service);
                }
                Some(interjection) = self.interjections.recv() => interjection,
                () = tokio::time::sleep(LONGEST_SILENCE) => {
                    return Err(Failure::GivenUp(format!("{} said nothing for {} s.", self.link.name, LONGEST_SILENCE.as_secs())));
                }
            };
            if let Interjection::Question(question, answer) = interjection {
                tokio::select! {
                    // The server may have stopped waiting.
                    given = self.answer_to(*question) => drop(answer.send(given?)),
                    answer = &mut request => return answer.map_err(Failure::Service),
                }
            }
        }
    }

    async fn answer_to(&self, question: ElicitRequestParams) -> Result<ElicitResult, Failure> {
        let Some(asked) = Elicitation::of(&self.link.name, question) else {
            return Ok(ElicitResult::new(ElicitationAction::Decline));
        };
        Ok(match self.person.answer(&asked).await.map_err(Failure::Other)? {
            Some(Value::Null) => ElicitResult::new(ElicitationAction::Accept),
            Some(content) => ElicitResult::new(ElicitationAction::Accept).with_content(content),
            None => ElicitResult::new(ElicitationAction::Decline),
        })
    }

    async fn answers_to(&self, questions: InputRequests) -> Result<InputResponses, Failure> {
        let mut answers = InputResponses::new();
        for (key, question) in questions {
            let InputRequest::Elicitation(question) = question else {
                return Err(Failure::Other(anyhow!(
                    "{} asked for Signoff's model or its files, which no server is given.",
                    self.link.name
                )));
            };
            answers.insert(key, serde_json::json!(self.answer_to(question.params).await?));
        }
        Ok(answers)
    }
}
