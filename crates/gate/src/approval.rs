//! Puts calls on a card, and takes the decision.

use std::collections::HashSet;

use anyhow::{Result, bail};
use serde_json::Value;
use signoff_protocol::api::Choice;
use signoff_protocol::{Call, Caller, DRY_RUN, Decision, Effect, Event, Preview, Seq, input_as_text};

use crate::gate::ruling_on;
use crate::{Authority, Context, Gate, Journal, Ruling, Situation};

impl<C: Context> Gate<C> {
    /// Gets the first of `calls` approved by a grant, or onto a card together with the later ones that need it.
    ///
    /// An error is the first call's own.
    pub(crate) async fn ask(
        &self,
        context: &C,
        calls: &[Call],
        situation: Situation,
        authority: &Authority,
    ) -> Result<()> {
        let mut batch = Vec::new();
        for (index, call) in calls.iter().enumerate() {
            let Ok(tool) = self.tool(&call.request.tool) else { continue };
            let needs_asking = matches!(ruling_on(call, context, situation, authority), Ruling::Ask | Ruling::Pause(_));
            if needs_asking
                && authority.allows(&call.request.tool, call.request.effect).is_ok()
                && call.decision.is_none()
                && call.outcome.is_none()
            {
                match tool.complete(context, &call.request.input).await {
                    // A later call's grant only keeps it off the card; it is asked for again when that call is next.
                    Ok(input) => batch.push((call, tool, input, context.grant_for(&tool.info).await)),
                    Err(error) if index == 0 => return Err(error),
                    Err(_) => {}
                }
            }
            // What comes after a browser step depends on how that step went.
            if tool.info.effect == Effect::Drive || batch.first().is_some_and(|(.., grant)| grant.is_some()) {
                break;
            }
        }

        let said =
            context.journal().read(|transcript| transcript.prompts().flat_map(|(_, text)| words(text)).collect());
        let (mut events, mut held) = (Vec::new(), Vec::new());
        let mut draft = context.journal().begin().await?;
        for (index, (call, tool, input, grant)) in batch.into_iter().enumerate() {
            let rehearsed = async {
                let preview = tool.preview(&draft, &input).await?;
                tool.rehearse(&mut draft, call.request.effect, &input).await.map(|()| preview)
            };
            let mut preview = match rehearsed.await {
                Ok(preview) => preview,
                Err(error) if index == 0 => return Err(error),
                // It gets its own result when its turn comes.
                Err(_) => continue,
            };
            if let Ruling::Pause(reason) = ruling_on(call, context, situation, authority) {
                preview.warnings.push(reason.into());
                preview.is_always_asked = true;
            }
            // Such a call has a card to itself, since what comes after it depends on how it goes.
            let stands_alone = preview.is_always_asked;
            if stands_alone && index > 0 {
                break;
            }
            let grant = grant.filter(|_| !stands_alone);
            let previewed =
                Event::Previewed { call: call.id, guessed: guessed(call, &input, &preview, &said), input, preview };
            match grant {
                Some(grant) if index == 0 => {
                    let by = context.person().into();
                    events.extend([
                        previewed,
                        Event::Decided {
                            call: call.id,
                            decision: Decision::Granted(grant),
                            by,
                            note: None,
                            edits: Vec::new(),
                        },
                    ]);
                }
                Some(_) => {}
                None => {
                    events.push(previewed);
                    held.push(call.id);
                }
            }
            if stands_alone {
                break;
            }
        }
        drop(draft);
        events.extend((!held.is_empty()).then_some(Event::Held { calls: held, afresh: false }));
        context.journal().append(events).await
    }

    /// What each of these calls would do after those before it, or why it could not. Nothing is written.
    pub async fn preview_all(&self, context: &C, calls: &[(String, Value)]) -> Result<Vec<Result<Preview>>> {
        let mut completed = Vec::new();
        for (name, input) in calls {
            completed.push(async { self.tool(name)?.complete(context, input).await }.await);
        }
        let (mut draft, mut previews) = (context.journal().begin().await?, Vec::new());
        for ((name, _), input) in calls.iter().zip(completed) {
            let rehearsed = async {
                let (tool, input) = (self.tool(name)?, input?);
                let preview = tool.preview(&draft, &input).await?;
                tool.rehearse(&mut draft, tool.info.effect, &input).await.map(|()| preview)
            };
            previews.push(rehearsed.await);
        }
        Ok(previews)
    }

    /// Records the decisions on a card, all together. It runs nothing: [`Self::advance`] does.
    ///
    /// Returns false if the card is no longer waiting, as after a double click.
    pub async fn decide(&self, context: &C, card: Seq, choices: &[Choice]) -> Result<bool> {
        let journal = context.journal();
        let waiting: Vec<Call> = journal.read(|transcript| {
            transcript.last_round().filter(|call| call.is_waiting() && call.card == Some(card)).cloned().collect()
        });
        if waiting.is_empty() {
            return Ok(false);
        }
        let mut events = Vec::new();
        let mut draft = journal.begin().await?;
        for call in &waiting {
            let Some(choice) = choices.iter().find(|choice| choice.call == call.id) else {
                bail!("Every action on the card needs a decision.")
            };
            if matches!(choice.decision, Decision::Granted(_)) {
                bail!("A card is decided by a person, not by a grant.");
            }
            let is_standing = matches!(choice.decision, Decision::AllowedAlways | Decision::AllowedForConversation);
            if is_standing && call.preview.as_ref().is_some_and(|preview| preview.is_always_asked) {
                bail!("This can be allowed only once at a time.");
            }
            let (mut input, mut edits) = (call.request.input.clone(), Vec::new());
            if let (Ok(tool), false) = (self.tool(&call.request.tool), choice.decision == Decision::Denied) {
                // A call that writes nothing has no record that could have changed.
                let is_as_shown = !call.request.effect.writes()
                    || tool.preview(&draft, &input).await.ok().map(|preview| journal.as_stored(preview))
                        == call.preview;
                let mut guessed = call.guessed.clone();
                for (key, value) in
                    choice.edits.iter().filter(|(key, value)| call.request.input[key.as_str()] != **value)
                {
                    let Some(fields) = input
                        .as_object_mut()
                        .filter(|_| tool.info.parameters.iter().any(|known| known.name == *key && key != DRY_RUN))
                    else {
                        bail!("{} has no input called {key}.", tool.info.title);
                    };
                    if value.is_null() {
                        fields.remove(key)
                    } else {
                        fields.insert(key.clone(), value.clone())
                    };
                    edits.push(format!("{key}: {}", Value::from(input_as_text(value))));
                    guessed.retain(|other| other != key);
                }
                if !edits.is_empty() {
                    let edited = tool.preview(&draft, &input).await?;
                    let shown = call.preview.clone().unwrap_or_default();
                    let holds_no_surprise = edited.versions == shown.versions
                        && edited.warnings.iter().all(|warning| shown.warnings.contains(warning));
                    // If the edit leads to another record or a new warning, the old preview stays, so that the card is shown afresh.
                    let preview = if is_as_shown && holds_no_surprise { edited } else { shown };
                    events.push(Event::Previewed { call: call.id, input: input.clone(), preview, guessed });
                }
                // A failure here is met again when the call runs, and is then its result.
                if waiting.last() != Some(call) {
                    tool.rehearse(&mut draft, call.request.effect, &input).await.ok();
                }
            }
            let note = choice.note.as_deref().map(str::trim).filter(|note| !note.is_empty()).map(String::from);
            events.push(Event::Decided {
                call: call.id,
                decision: choice.decision,
                by: context.person().into(),
                note,
                edits,
            });
        }
        drop(draft);
        journal.append(events).await.map(|()| true)
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// The inputs whose values the person did not mention. A long value counts as theirs if most of its words are.
fn guessed(call: &Call, input: &Value, preview: &Preview, said: &HashSet<String>) -> Vec<String> {
    if matches!(call.request.caller, Caller::Command | Caller::Outside) || !call.request.effect.writes() {
        return Vec::new();
    }
    let is_guessed = |key: &&String| {
        let (mentioned, others): (Vec<_>, Vec<_>) =
            words(&input_as_text(&input[key.as_str()])).partition(|word| said.contains(word));
        others.len() * 2 > mentioned.len()
    };
    // Steps that needed no model are the person's own, whatever their printed form.
    let is_theirs = |key: &&String| call.request.caller == Caller::Signoff && *key != "title";
    preview.fields.iter().map(|field| &field.key).filter(|key| !is_theirs(key)).filter(is_guessed).cloned().collect()
}
