//! Turns a suspicion into a filed bug: it is reproduced in a clean session, shrunk, and reproduced again.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use signoff_protocol::{Bug, Discovery, Priority, Verdict};
use signoff_runner::{Cause, Outcome};
use signoff_steps::Step;

use crate::engine::Explorer;
use crate::script::Script;
use crate::segment::{Segment, Who};

const MOST_SHRINKING_REPLAYS: usize = 8;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Suspicion {
    pub rule: String,
    /// The same for any two sightings of one bug.
    pub key: String,
    pub title: String,
    pub expected: String,
    pub url: String,
    /// They follow the segment's lead, and end in what should hold.
    pub steps: Script,
    /// A walk has seen it happen. Otherwise it is only worth a try.
    pub was_seen: bool,
    /// Its checks would also fail with steps left out, so leaving them out proves nothing.
    pub needs_its_lead: bool,
}

impl Suspicion {
    pub fn seen(rule: &str, subject: &str, title: String, expected: &str, steps: Vec<Step>) -> Self {
        let (key, steps) = (format!("{rule}: {subject}"), Script(steps));
        Self {
            rule: rule.into(),
            key,
            title,
            expected: expected.into(),
            url: String::new(),
            steps,
            was_seen: true,
            needs_its_lead: false,
        }
    }

    pub fn untried(self) -> Self {
        Self { was_seen: false, ..self }
    }

    pub fn with_its_lead(self) -> Self {
        Self { needs_its_lead: true, ..self }
    }
}

/// The step that failed, if that shows a bug: a check among the last `own` steps before any putting back, or a 5xx.
fn shown_by(outcome: &Outcome, before: usize, own: usize) -> Option<&str> {
    let index = outcome.evidence.steps.iter().position(|step| step.verdict == Verdict::Failed)?;
    let is_shown = match outcome.cause.as_ref()? {
        Cause::Untrue => (before..before + own).contains(&index),
        Cause::ServerError(_) => index + 2 >= before && index < before + own,
        _ => false,
    };
    is_shown.then(|| outcome.evidence.steps[index].text.as_str())
}

pub(crate) async fn examine(explorer: &Explorer<'_>, segment: &Segment, suspicion: &Suspicion) -> Result<()> {
    let title = format!("Bug: {}", suspicion.title);
    if explorer.suite.has_title(&title) {
        return if suspicion.was_seen {
            explorer.skip(&suspicion.title, "It has been filed already").await
        } else {
            Ok(())
        };
    }
    let tidy = segment.own.as_ref().map(|own| own.tidy.clone()).unwrap_or_default();
    let test = |who: Who, lead: &Script| explorer.whole(who, &lead.then(suspicion.steps.steps()), &tidy);
    let judge = |outcome: &Outcome, who: Who, lead: &Script| {
        shown_by(outcome, lead.0.len() + usize::from(explorer.login_for(who).is_some()), suspicion.steps.0.len())
            .map(String::from)
    };
    let (mut who, mut lead) =
        (segment.who, Script(segment.lead.0.iter().filter(|step| !step.is_check()).cloned().collect()));
    let first = explorer.replay(&test(who, &lead), false).await;
    let Some(failing) = judge(&first, who, &lead) else {
        tracing::debug!(suspicion.title, failure = ?first.evidence.failure(), "not shown");
        return if suspicion.was_seen && !explorer.stop.is_cancelled() {
            explorer.skip(&suspicion.title, "It did not happen again in a clean session").await
        } else {
            Ok(())
        };
    };
    let mut suspicion = suspicion.clone();
    // A try that meets an error which is known already shows nothing new.
    let is_known = |error: &String| !explorer.is_new(format!("uncaught-exception: {error}"));
    if !suspicion.was_seen
        && failing == Step::ExpectNoErrors.to_string()
        && first.evidence.page_errors.iter().filter(|error| error.starts_with("Uncaught ")).all(is_known)
    {
        return Ok(());
    }
    if let Some(Cause::ServerError(url)) = first.cause.as_ref().filter(|_| suspicion.rule != "server-error") {
        let page = explorer.pattern_of(url).split('?').next().unwrap_or_default().to_string();
        if !explorer.is_new(format!("server-error: {page}")) {
            return Ok(());
        }
        (suspicion.rule, suspicion.title, suspicion.expected) = (
            "server-error".into(),
            format!("{page} answers with a server error"),
            "An answer that is not a 5xx".into(),
        );
    }
    if !suspicion.needs_its_lead {
        let mut replays = 0;
        let mut still_shows = async |who: Who, lead: &Script| {
            replays += 1;
            replays <= MOST_SHRINKING_REPLAYS
                && judge(&explorer.replay(&test(who, lead), false).await, who, lead).as_ref() == Some(&failing)
        };
        // Whole stretches first: all before the last page that it opens, and the login.
        let last_page = lead.0.iter().rposition(|step| matches!(step, Step::Open(_))).filter(|index| *index > 0);
        if let Some(shorter) = last_page.map(|index| Script(lead.0[index..].to_vec()))
            && still_shows(who, &shorter).await
        {
            lead = shorter;
        }
        if who != Who::Guest
            && tidy.0.is_empty()
            && suspicion.rule != "private-data"
            && still_shows(Who::Guest, &lead).await
        {
            who = Who::Guest;
        }
        for index in (1..lead.0.len()).rev() {
            let mut shorter = lead.clone();
            shorter.0.remove(index);
            if still_shows(who, &shorter).await {
                lead = shorter;
            }
        }
    }
    let steps = test(who, &lead);
    let last = explorer.replay_for_evidence(&steps).await;
    let title = format!("Bug: {}", suspicion.title);
    if explorer.suite.has_title(&title) {
        return Ok(());
    }
    if judge(&last, who, &lead).is_none() {
        return if explorer.stop.is_cancelled() {
            Ok(())
        } else {
            explorer.skip(&suspicion.title, "It did not happen twice").await
        };
    }
    let found = last.evidence.failure().and_then(|step| step.message.clone()).unwrap_or_default();
    let mut content = explorer.content_for(&title, &steps);
    (content.priority, content.description) =
        (Priority::High, format!("Expected: {}.\nFound: {found}.", suspicion.expected));
    content.areas.push(crate::guard::BUG_AREA.into());
    explorer.suite.add(content.clone());
    let mut bug = Bug {
        title: suspicion.title.clone(),
        rule: suspicion.rule,
        url: suspicion.url,
        expected: suspicion.expected,
        found,
        evidence: last.evidence,
    };
    bug.edit_texts(&|text| explorer.options.secrets.distinctive().redact_in_place(text));
    let place = explorer.host.save(content, Vec::new(), Some(bug)).await?;
    explorer.tell(Discovery::Filed { title: suspicion.title, page: segment.page.clone(), place }).await
}
