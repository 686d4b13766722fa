//! Drafts the tests that were not walked: boundaries, what needs a person's consent, and what time ran out for.

use anyhow::Result;
use signoff_browser::{Action, Purpose};
use signoff_protocol::{Discovery, DraftTest};
use signoff_steps::{Step, Value};

use crate::engine::Explorer;
use crate::forms::Sent;
use crate::page::{Reading, fields_key, key_of, takes_text};
use crate::script::{Script, template};
use crate::segment::{Task, Who};
use crate::walk::{Walk, Walked};

const MOST_FOR_A_FORM: usize = 2;
const MOST_DRAFTS: usize = 30;
const MOST_CONSENTS: usize = 20;

impl Explorer<'_> {
    fn draft(&self, who: Who, title: String, reason: String, needs_consent: bool, steps: &Script) -> DraftTest {
        let base_url = self.scope.start.origin().ascii_serialization();
        DraftTest { title, reason, needs_consent, base_url, steps: self.whole(who, steps, &Script::default()).lines() }
    }

    /// Lists the walk's next steps as something that only a person can allow.
    pub async fn ask_consent(&self, walk: &Walk<'_>, reason: &str, more: Vec<Step>) -> Result<()> {
        self.tell(Discovery::Drafted(self.draft(
            walk.segment.who,
            walk.segment.title.clone(),
            reason.into(),
            true,
            &walk.steps.then(more),
        )))
        .await
    }
}

pub(crate) async fn ask_about(walk: &mut Walk<'_>, action: &Action, reason: &str) -> Walked {
    let explorer = walk.explorer;
    let asked = explorer.progress.lock().known.iter().filter(|key| key.starts_with("consent ")).count();
    let title = format!("\"{}\" on \"{}\"", action.name, walk.page.name());
    if asked >= MOST_CONSENTS
        || !crate::focus::mentions(&title, &explorer.scope.focus)
        || !explorer
            .is_new(format!("consent {}", if action.fields.len() > 1 { fields_key(action) } else { key_of(action) }))
    {
        return Ok(());
    }
    let mut steps = walk.steps.clone();
    for (field, number) in
        action.fields.iter().filter(|field| takes_text(field) && field.required && field.value.is_empty()).zip(2..)
    {
        steps.0.extend(
            walk.target(field.handle, Purpose::Type)
                .await
                .ok()
                .map(|into| Step::Type { value: walk.made_up_for(field, (1, number)), into }),
        );
    }
    if let Some(button) = action.button
        && let Ok(target) = walk.target(button, Purpose::Click).await
    {
        explorer
            .tell(Discovery::Drafted(explorer.draft(
                walk.segment.who,
                title,
                reason.into(),
                true,
                &steps.then([Step::Click(target)]),
            )))
            .await?;
    }
    Ok(())
}

/// Values at the very edge of what the form takes, which should work as the ordinary ones did. `outcome` shows that they have.
pub(crate) fn draft_boundaries(walk: &Walk<'_>, sent: &Sent, outcome: &[Step]) {
    let edges = sent.entries.iter().flat_map(|entry| {
        let field = &entry.field;
        let longest = field.maxlength.parse().ok().filter(|longest| {
            *longest <= 300 && takes_text(field) && field.r#type != "email" && field.pattern.is_empty()
        });
        let is_free = field.r#type == "textarea"
            || takes_text(field)
                && crate::words::spaced(&field.label).ends_with("name")
                && !crate::words::CREDENTIAL.are_in(&field.label);
        [
            (!field.max.is_empty()).then(|| ("its largest value", Value::literal(&field.max))),
            (!field.min.is_empty()).then(|| ("its smallest value", Value::literal(&field.min))),
            is_free.then(|| ("accents, another script and markup", template("Zoë O'Neil 李 <b> {{$randomInt:38}}"))),
            longest.map(|longest: usize| ("its longest text", Value::literal("z".repeat(longest)))),
        ]
        .into_iter()
        .flatten()
        .map(move |(what, value)| (entry, what, value))
    });
    for (entry, what, value) in edges.take(MOST_FOR_A_FORM) {
        let mut steps = Script(walk.steps.0[..sent.key.end].to_vec()).then(outcome.to_vec());
        if !outcome.iter().any(Step::is_check) && !outcome.is_empty() {
            steps.0.push(Step::ExpectValue { target: entry.target.clone(), value: entry.value.clone() });
        }
        steps.0.push(Step::ExpectNoErrors);
        for own in steps.0.iter_mut().skip(sent.start).flat_map(Step::values_mut).filter(|own| **own == entry.value) {
            *own = value.clone();
        }
        let title = format!(
            "\"{}\" on \"{}\" takes {what}",
            entry.field.label.trim_end_matches([':', '*', ' ']),
            sent.action.name
        );
        let draft =
            walk.explorer.draft(walk.segment.who, title, "A boundary that was not walked".into(), false, &steps);
        let drafts = &mut walk.explorer.progress.lock().drafts;
        if drafts.len() < MOST_DRAFTS && drafts.iter().all(|other| other.title != draft.title) {
            drafts.push(draft);
        }
    }
}

pub(crate) async fn conclude(explorer: &Explorer<'_>) -> Result<()> {
    let (drafts, left) = {
        let mut progress = explorer.progress.lock();
        (std::mem::take(&mut progress.drafts), progress.queue.clone())
    };
    for draft in drafts.into_iter().filter(|draft| !explorer.suite.has_title(&draft.title)) {
        explorer.tell(Discovery::Drafted(draft)).await?;
    }
    let focus =
        Vec::from_iter(explorer.scope.focus_words().into_iter().filter(|word| !word.starts_with('-'))).join(", ");
    if !focus.is_empty() && !explorer.progress.lock().has_met_the_focus {
        explorer
            .skip("The rest of the site", format!("No journey or page has a word of the focus in its name: {focus}"))
            .await?;
    }
    let is_out_of_time = explorer.stop.is_cancelled();
    for segment in left.iter().filter(|segment| !matches!(segment.task, Task::Try(_) | Task::Sweep(_))) {
        explorer.skip(&segment.title, if is_out_of_time { "The time ran out" } else { "It needs an account" }).await?;
    }
    if !is_out_of_time {
        explorer.progress.lock().queue.clear();
    }
    Ok(())
}
