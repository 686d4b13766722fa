//! `browser_steps`

use anyhow::{Result, bail};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_browser::Session;
use signoff_gate::{Journal, ReadTool};
use signoff_project::origin_of;
use signoff_protocol::{CallStatus, Caller, Outcome, Seq, Verdict};
use signoff_runner::Next;
use signoff_steps::{Document, Step};

use super::{Studio, report};
use crate::{Workbench, counted, declare};

const MOST_STEPS: usize = 500;
/// Starts the line that gives the numbers of the steps that worked.
pub const RECORDED: &str = "Recorded:";

/// Carry out steps in the test browser, stopping at the first that fails. Steps that work are recorded for the test.
/// Answers with their numbers and, unless the last is a check, with what changed on the page.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BrowserSteps {
    /// Steps in the step language, one to a line.
    #[serde(deserialize_with = "crate::project::text_or_lines")]
    pub steps: String,
    /// Discard the recording first, and start in a clean browser.
    pub restart: Option<bool>,
}

declare!(BrowserSteps, "browser_steps", "Use the browser", Drive);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Author {
    Person,
    Model,
    /// An MCP client. It is a model too, but one that its own user has told where to go.
    Client,
    /// Whoever wrote them, a person has approved each.
    Plan,
}

#[async_trait]
impl ReadTool<Workbench> for BrowserSteps {
    async fn run(self, bench: &Workbench, call: Seq) -> Result<Outcome> {
        let author = match bench.caller_of(call) {
            Some(Caller::Model(_)) => Author::Model,
            Some(Caller::Outside) => Author::Client,
            _ => Author::Person,
        };
        self.play(bench, call, author).await
    }
}

impl BrowserSteps {
    pub(super) async fn play(self, bench: &Workbench, call: Seq, author: Author) -> Result<Outcome> {
        let (is_for_model, is_confined) = (matches!(author, Author::Model | Author::Client), author == Author::Model);
        let document = bench.account.records().keywords().await?.read(&self.steps);
        let steps = runnable(&document, is_for_model)?;
        let prompt = bench.log.read(|transcript| transcript.turn.as_ref().map(|turn| turn.prompt));

        let mut slot = bench.studio.lock().await;
        // A request that begins with a full address is a new flow; any other carries on from where the browser is.
        let is_new_flow = |studio: &Studio| {
            studio.in_use_for != prompt
                && matches!(steps[0], Step::Open(address) if !super::origins_in(&address.template()).is_empty())
        };
        let has_died = |studio: &Studio| !studio.player.has_a_browser();
        let earlier = slot.take_if(|studio| self.restart == Some(true) || is_new_flow(studio) || has_died(studio));
        let studio = Studio::in_slot(&mut slot, bench, call).await?;
        let opened = if let Step::Open(address) = steps[0] {
            super::origins_in(&address.template()).into_iter().next()
        } else {
            None
        };
        let last_site = earlier.as_ref().and_then(|earlier| earlier.player.base_url()).map(|url| url.to_string());
        let site = match steps[0] {
            Step::Open(_) if opened.is_some() => opened,
            _ => last_site.or_else(|| bench.named_origins().pop()),
        };
        // A model's own choice of site gets no environment and no secret until it is known to be allowed.
        if !is_confined || forbidden_site(bench, studio, steps[0]).await?.is_none() {
            studio.go_to_site(bench, site.as_deref()).await?;
        }

        let mut lines: Vec<String> =
            earlier.map(|_| "The recording starts afresh, in a clean browser.".into()).into_iter().collect();
        let (mut failure, first) = (None, studio.recording.0.len() + 1);
        let mut extra_lines = None;
        for (index, step) in steps.iter().enumerate() {
            // What a person does by hand, and a proposed check, push the rest of a plan down the list.
            if author == Author::Plan
                && extra_lines.replace(studio.listed.saturating_sub(index)) != Some(studio.listed.saturating_sub(index))
            {
                studio.list_ahead(bench, &steps[index..], Verdict::Queued).await?;
            }
            if is_confined && let Some(refusal) = forbidden_site(bench, studio, step).await? {
                failure = Some((index, refusal));
                break;
            }
            if **step == Step::CloseBrowser {
                studio.add_checks(bench).await?;
            }
            let next = steps
                .get(index + 1)
                .filter(|next| ***next != Step::CloseBrowser)
                .map_or(Next::Undecided, |next| Next::Step(next));
            let Some(result) = studio.play_with_help(bench, step, next, is_for_model).await? else { continue };
            if result.verdict == Verdict::Failed {
                failure = Some((index, result.message.unwrap_or_default()));
                break;
            }
            // A step that was recorded as it was written, with nothing to note, needs no line.
            if result.text != step.to_string() || result.message.is_some() {
                let note = result.message.map(|note| format!(" ({note})")).unwrap_or_default();
                lines.push(format!("{}. {}{note}", studio.recording.0.len(), result.text));
            }
        }
        match studio.recording.0.len() {
            last if last > first => lines.insert(0, format!("{RECORDED} {first} to {last}.")),
            last if last == first => lines.insert(0, format!("{RECORDED} {first}.")),
            _ => {}
        }
        let outcome = match &failure {
            None => Outcome::done(format!("Ran {}.", counted(steps.len(), "step"))),
            Some((index, reason)) => {
                if author == Author::Plan {
                    studio.list_ahead(bench, &steps[index + 1..], Verdict::Skipped).await?;
                }
                let rest = steps.len() - index - 1;
                let rest = if rest > 0 {
                    format!(" The {} after it did not run.", counted(rest, "step"))
                } else {
                    String::new()
                };
                lines.push(format!("FAILED, not recorded: {}\n{reason}.{rest}", steps[*index]));
                Outcome::new(
                    CallStatus::Failed,
                    format!("Step {} of {} failed: {reason}.{rest}", index + 1, steps.len()),
                )
            }
        };
        if failure.is_some() && author != Author::Client && studio.shows_captcha().await {
            lines.push("The page shows a CAPTCHA. Only the user can solve it: use ask_person.".into());
        }
        // Whoever ends on a check that holds knows what they wanted to of the page.
        let has_its_answer = failure.is_none() && steps.last().is_some_and(|step| step.is_check());
        lines.push(if has_its_answer { report::heading(studio).await } else { report::changes(studio).await });
        Ok(outcome.with_detail(lines.join("\n")))
    }
}

/// Nothing runs unless every line is a step.
pub(super) fn runnable(document: &Document, is_for_model: bool) -> Result<Vec<&Step>> {
    let unread: Vec<String> = document
        .unread()
        .take(10)
        .map(|(line, error)| format!("Line {}, \"{}\": {error}", line.number, line.text))
        .collect();
    let steps: Vec<&Step> = document.steps().map(|(_, step)| step).collect();
    // These would be writes, which need a card of their own.
    let hides_a_write = |step: &&Step| step.with_inner().any(Step::goes_behind_the_page);
    match steps.len() {
        _ if !unread.is_empty() => bail!("Nothing was run. {}", unread.join("\n")),
        0 => bail!("There are no steps to run."),
        count if count > MOST_STEPS => bail!("Nothing was run: at most {MOST_STEPS} steps can be given at once."),
        _ if is_for_model && steps.iter().any(hides_a_write) => {
            bail!("Nothing was run: a model may not run a script or send a request here.")
        }
        _ => Ok(steps),
    }
}

/// A page's text may tell a model to go anywhere, so it opens only what the person named or the site led to.
pub(super) async fn forbidden_site(bench: &Workbench, studio: &mut Studio, step: &Step) -> Result<Option<String>> {
    for step in step.with_inner() {
        let (Step::Open(address) | Step::Send { url: address, .. }) = step else { continue };
        let Some(origin) = studio.player.address(address).ok().and_then(|url| origin_of(url.as_str())) else {
            continue;
        };
        let is_known = bench.named_origins().contains(&origin)
            || studio.player.visited_origins().contains(&origin)
            || studio.player.open_session().and_then(Session::url).as_deref().and_then(origin_of).as_ref()
                == Some(&origin)
            || bench
                .environments()
                .await?
                .iter()
                .any(|environment| origin_of(&environment.base_url).as_ref() == Some(&origin));
        if !is_known && !bench.account.records().has_tests_for(&origin).await? {
            return Ok(Some(format!(
                "{origin} is not a site that the user named, so it was not opened. Ask them for the address"
            )));
        }
    }
    Ok(None)
}
