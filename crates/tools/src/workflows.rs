//! `preview_workflow` and `run_workflow`. Neither writes: a run's changes are calls of their own, on one card.

use anyhow::{Result, bail};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use signoff_gate::{Declared, Journal, ReadTool};
use signoff_project::Workflow;
use signoff_protocol::{Call, DRY_RUN, Outcome, Seq, TRIAGE_WORKFLOW};

use crate::tracker::TriageBugs;
use crate::{Workbench, counted, declare};

/// Whether the calls that this one proposes are to go onto a card.
pub fn puts_forward(call: &Call) -> bool {
    call.request.tool != PreviewWorkflow::NAME && call.request.input[DRY_RUN] != true
}

/// Show the changes that a workflow would make, and write nothing anywhere. "Triage the tracker's bugs" is built in.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PreviewWorkflow {
    name: String,
}

declare!(PreviewWorkflow, "preview_workflow", "Preview workflow", Read);

/// Put a workflow's changes onto one card. After a preview, they are exactly the ones that it showed.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RunWorkflow {
    name: String,
}

declare!(RunWorkflow, "run_workflow", "Run workflow", Read);

fn key_of(name: &str) -> String {
    name.trim().to_lowercase().replace('’', "'")
}

async fn proposals_of(name: &str, bench: &Workbench) -> Result<Vec<(String, Value)>> {
    let steps = match bench.account.records().named::<Workflow>(name).await? {
        Some(workflow) => workflow.content.steps,
        None if ["triage".into(), key_of(TRIAGE_WORKFLOW)].contains(&key_of(name)) => {
            vec![format!("/{}", TriageBugs::NAME)]
        }
        None => bail!("There is no workflow called \"{name}\". \"{TRIAGE_WORKFLOW}\" is built in."),
    };
    bench.adviser.work_out(bench, &steps).await
}

/// What could not be done is told, and not proposed.
async fn listed(lead: &str, calls: Vec<(String, Value)>, bench: &Workbench) -> Result<Outcome> {
    let (gate, mut proposals, mut lines) = (bench.gate().await?, Vec::new(), Vec::new());
    for (preview, call) in gate.preview_all(bench, &calls).await?.into_iter().zip(calls.clone()) {
        let title =
            gate.tools().find(|(info, _)| info.name == call.0).map_or(call.0.clone(), |(info, _)| info.title.clone());
        proposals.extend(preview.is_ok().then_some(call));
        lines.push(preview.map_or_else(
            |error| format!("Left out: {title}. {error}"),
            |preview| format!("{title}: {}", preview.summary),
        ));
    }
    let (summary, lines) = (format!("{lead} {}.", counted(proposals.len(), "change")), lines.join("\n"));
    Ok(Outcome {
        proposals,
        shown: Some(lines.clone()).filter(|lines| !lines.is_empty()),
        ..Outcome::done(&summary).with_detail(format!("{summary}\n{lines}"))
    })
}

#[async_trait]
impl ReadTool<Workbench> for PreviewWorkflow {
    async fn run(self, bench: &Workbench, _: Seq) -> Result<Outcome> {
        listed("Nothing was written. A run would propose", proposals_of(&self.name, bench).await?, bench).await
    }
}

#[async_trait]
impl ReadTool<Workbench> for RunWorkflow {
    async fn run(self, bench: &Workbench, call: Seq) -> Result<Outcome> {
        let is_of_it = |other: &&Call| {
            other.id < call
                && [Self::NAME, PreviewWorkflow::NAME].contains(&&*other.request.tool)
                && other.request.input["name"].as_str().map(key_of) == Some(key_of(&self.name))
        };
        let previewed = bench
            .log
            .read(|transcript| transcript.calls().rfind(is_of_it).filter(|last| !puts_forward(last))?.outcome.clone());
        let calls = match previewed.filter(|outcome| outcome.status == signoff_protocol::CallStatus::Done) {
            Some(outcome) => outcome.proposals,
            None => proposals_of(&self.name, bench).await?,
        };
        listed("It proposes", calls, bench).await
    }
}
