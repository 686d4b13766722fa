//! `record_steps`

use anyhow::{Result, bail, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::ReadTool;
use signoff_protocol::{Caller, Id, Outcome, Question, Seq, TestCase, Verdict};
use signoff_runner::Next;
use signoff_steps::{Step, Value};

use super::Studio;
use super::studio::Insertion;
use crate::{Workbench, counted, declare};

/// Record what you do in the live browser. With no input, it goes on from the page that is open.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecordSteps {
    /// Where to start a new recording.
    url: Option<String>,
    /// The id of a test case to play first. What you record goes into it.
    test: Option<Id>,
    /// The number of the last of its steps to play.
    up_to: Option<usize>,
}

declare!(RecordSteps, "record_steps", "Record", Drive);

#[async_trait]
impl ReadTool<Workbench> for RecordSteps {
    async fn run(self, bench: &Workbench, call: Seq) -> Result<Outcome> {
        // It plays a saved test with no card, which only a person may ask for.
        ensure!(
            !matches!(bench.caller_of(call), Some(Caller::Model(_))),
            "Only the user can start a recording. Use ask_person."
        );
        let mut slot = bench.studio.lock().await;
        slot.take_if(|_| self.url.is_some() || self.test.is_some());
        let studio = Studio::in_slot(&mut slot, bench, call).await?;
        match (self.url, self.test) {
            (Some(_), Some(_)) => bail!("Give an address or a test case, not both."),
            (Some(url), None) => open(studio, bench, &url).await?,
            (None, Some(id)) => {
                play_up_to(studio, bench, bench.account.records().test_case(id).await?, self.up_to).await?
            }
            (None, None) => {
                ensure!(studio.player.open_session().is_some(), "No page is open. Give an address, as in url=…")
            }
        }
        studio.captured = None;
        let before = studio.recording.0.len();
        studio.ask(bench, Question { is_in_hand: true, ..Question::default() }).await?;
        Ok(Outcome::done(format!("Recorded {}.", counted(studio.recording.0.len() - before, "step"))))
    }
}

pub(super) async fn open(studio: &mut Studio, bench: &Workbench, url: &str) -> Result<()> {
    studio.go_to_site(bench, super::origins_in(url).first().map(String::as_str)).await?;
    play(studio, bench, &[Step::Open(Value::literal(url.trim()))]).await
}

async fn play(studio: &mut Studio, bench: &Workbench, steps: &[Step]) -> Result<()> {
    for (index, step) in steps.iter().enumerate() {
        let next = steps.get(index + 1).map_or(Next::Undecided, Next::Step);
        if let Some(result) =
            studio.play_with_help(bench, step, next, false).await?.filter(|result| result.verdict == Verdict::Failed)
        {
            bail!("Step {} failed: {}.", index + 1, result.message.unwrap_or_default());
        }
    }
    Ok(())
}

async fn play_up_to(studio: &mut Studio, bench: &Workbench, case: TestCase, up_to: Option<usize>) -> Result<()> {
    let all = case.content.steps;
    let up_to = up_to.unwrap_or_else(|| all.iter().take_while(|step| **step != Step::Afterwards.to_string()).count());
    ensure!((1..=all.len()).contains(&up_to), "up_to is the number of a step, from 1 to {}.", all.len());
    let document = bench.account.records().keywords().await?.read(&all[..up_to].join("\n"));
    let steps: Vec<Step> = super::steps::runnable(&document, false)?.into_iter().cloned().collect();
    studio.go_to_site(bench, Some(&case.content.base_url)).await?;
    studio.player.enter_test(Some(&case.content.title));
    let played = play(studio, bench, &steps).await;
    studio.player.enter_test(None);
    studio.insertion = Some(Insertion {
        test: case.id,
        version: case.version,
        steps: all,
        after: up_to,
        played: studio.recording.0.len(),
    });
    played
}
