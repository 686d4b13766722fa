//! A client's call: who decides on its write, and how long the client is kept waiting.

use std::time::Duration;

use anyhow::{Result, bail};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rmcp::RoleServer;
use rmcp::model::*;
use rmcp::service::RequestContext;
use serde_json::json;
use signoff_agent::ClientCall;
use signoff_protocol::{Call, CallStatus, Decision, Field, Outcome, ToolInfo};
use signoff_store::Account;
use tokio::time::{Instant, timeout_at};

use super::{Client, Toolbox};

/// Many clients give a call up after a minute.
const LONGEST_WAIT: Duration = Duration::from_secs(45);
const APPROVAL: &str = "approval";
const NOBODY_TO_ASK: &str = "Nothing was done: this needs a person's approval, and there is no way to ask for it. Either start \
    `signoff serve` with the same data folder before this MCP server, and approve the card in its web interface, or use a client \
    that supports elicitation. With dry_run set to true, you can see what would change.";

pub(super) fn refusal(text: String) -> CallToolResponse {
    CallToolResult::error(vec![ContentBlock::text(text)]).into()
}

impl Toolbox {
    pub(super) async fn call(
        &self,
        Client(account, name): &Client,
        tool: &ToolInfo,
        request: CallToolRequestParams,
        context: &RequestContext<RoleServer>,
    ) -> Result<CallToolResponse> {
        let input = request.arguments.clone().unwrap_or_default().into();
        if let Some(outcome) = self.agent.read_for_client(account, tool, &input).await? {
            return self.result_of(account, outcome, "").await;
        }
        let takes_forms = |able: &ElicitationCapability| able.form.is_some() || able.url.is_none();
        let can_ask = context.client_capabilities().and_then(|able| able.elicitation).as_ref().is_some_and(takes_forms);
        let deadline = Instant::now() + LONGEST_WAIT;
        let beginning = context.ct.run_until_cancelled(self.agent.call_for_client(account, name, tool, input, can_ask));
        let Ok(Some(call)) = timeout_at(deadline, beginning).await else {
            bail!(
                "Not begun: an earlier call is still running, or waits for its approval. Make this call again after that."
            )
        };
        let call = call?;
        match context
            .ct
            .run_until_cancelled(self.see_through(account, &call, can_ask, &request, context, deadline))
            .await
        {
            Some(response) => response,
            None => call.withdraw().await.map(|()| refusal("The call was cancelled.".into())),
        }
    }

    async fn see_through(
        &self,
        account: &Account,
        call: &ClientCall,
        can_ask: bool,
        request: &CallToolRequestParams,
        context: &RequestContext<RoleServer>,
        mut deadline: Instant,
    ) -> Result<CallToolResponse> {
        let mut has_a_card = false;
        let place = self.web.as_ref().map(|origin| format!("{origin}{}", call.path()));
        while let Ok(now) = timeout_at(deadline, call.until(|now| now.is_waiting() != has_a_card)).await {
            let now = now?;
            if let Some(outcome) = now.outcome {
                let lead = if call.is_from_earlier {
                    "This is the result of the same call, made earlier. Make it again to run it anew.\n"
                } else {
                    ""
                };
                return self.result_of(account, outcome, lead).await;
            }
            let Some(card) = now.card.filter(|_| now.is_waiting()) else {
                has_a_card = false;
                continue;
            };
            // An answer counts only for the card that it was asked about.
            let state = format!("{}:{card}", call.path());
            let answer = request
                .input_responses
                .as_ref()
                .filter(|_| request.request_state.as_ref() == Some(&state))
                .and_then(|answers| answers.get(APPROVAL));
            let answer: ElicitResult = match answer {
                _ if !can_ask && place.is_none() => {
                    return call.withdraw().await.map(|()| refusal(NOBODY_TO_ASK.into()));
                }
                _ if !can_ask => {
                    has_a_card = true;
                    continue;
                }
                Some(answer) => serde_json::from_value(answer.clone())?,
                None if context.protocol_version().is_some_and(|version| version >= ProtocolVersion::NO_INITIALIZE) => {
                    let question = InputRequest::Elicitation(ElicitRequest::new(question_about(&now)?));
                    return Ok(CallToolResponse::InputRequired(InputRequiredResult::new(
                        Some([(APPROVAL.into(), question)].into()),
                        Some(state),
                    )));
                }
                None => tokio::select! {
                    answer = context.peer.create_elicitation(question_about(&now)?) => answer.unwrap_or_else(|_| ElicitResult::new(ElicitationAction::Cancel)),
                    // It has been decided in the web interface.
                    _ = call.until(|now| now.card != Some(card) || !now.is_waiting()) => continue,
                },
            };
            let is_allowed = answer.action == ElicitationAction::Accept
                && answer.content.is_some_and(|content| content["approve"] == true);
            call.decide(card, if is_allowed { Decision::Allowed } else { Decision::Denied }).await?;
            deadline = deadline.max(Instant::now() + Duration::from_secs(5));
        }
        Ok(refusal(match place.filter(|_| has_a_card) {
            Some(place) => format!(
                "Not finished: this waits for approval at {place}. Tell the user, and make the same call again to go on waiting."
            ),
            None => "Not finished: it is still running. Make the same call again to go on waiting.".into(),
        }))
    }

    async fn result_of(&self, account: &Account, outcome: Outcome, lead: &str) -> Result<CallToolResponse> {
        let link = self.web.as_ref().zip(outcome.links.first().filter(|_| outcome.links.len() == 1));
        let link = link.map(|(origin, link)| format!("\n{origin}{}", link.record.path())).unwrap_or_default();
        let mut content = vec![ContentBlock::text(format!("{lead}{}{link}", outcome.text()))];
        for name in &outcome.images {
            content.push(ContentBlock::image(
                BASE64_STANDARD.encode(account.store().read_file(name).await?),
                signoff_store::media_type_of(name),
            ));
        }
        Ok(if outcome.status == CallStatus::Done {
            CallToolResult::success(content)
        } else {
            CallToolResult::error(content)
        }
        .into())
    }
}

/// All that the card would show. The box must be ticked, since some clients accept a form with no fields unasked.
fn question_about(call: &Call) -> Result<ElicitRequestParams> {
    let preview = call.preview.clone().unwrap_or_default();
    let lines = [format!("Signoff: {}. {}", call.request.title, preview.summary)]
        .into_iter()
        .chain(preview.fields.iter().map(Field::in_words))
        .chain(preview.warnings);
    let schema = json!({ "type": "object", "properties": { "approve": { "type": "boolean", "title": "Allow this" } }, "required": ["approve"] });
    Ok(ElicitRequestParams::FormElicitationParams {
        meta: None,
        message: lines.collect::<Vec<_>>().join("\n"),
        requested_schema: serde_json::from_value(schema)?,
    })
}
