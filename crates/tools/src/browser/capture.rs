//! `capture_objects`

use anyhow::{Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{Declared, ReadTool};
use signoff_protocol::{Caller, Outcome, Question, Seq};

use super::Studio;
use crate::project::SaveObjects;
use crate::{Workbench, counted, declare};

/// Point at elements in the live browser, to keep them in the object repository.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CaptureObjects {
    /// Where to start.
    url: String,
}

declare!(CaptureObjects, "capture_objects", "Capture objects", Drive);

#[async_trait]
impl ReadTool<Workbench> for CaptureObjects {
    async fn run(self, bench: &Workbench, call: Seq) -> Result<Outcome> {
        ensure!(!matches!(bench.caller_of(call), Some(Caller::Model(_))), "Only the user can capture objects.");
        let mut slot = bench.studio.lock().await;
        *slot = None;
        let studio = Studio::in_slot(&mut slot, bench, call).await?;
        super::record::open(studio, bench, &self.url).await?;
        studio.captured = Some(Vec::new());
        studio.player.picture_objects(true);
        studio.ask(bench, Question { is_in_hand: true, ..Question::default() }).await?;
        let count = studio.captured.iter().flatten().count();
        let proposals = Vec::from_iter((count > 0).then(|| (SaveObjects::NAME.into(), serde_json::json!({}))));
        Ok(Outcome { proposals, ..Outcome::done(format!("Captured {}.", counted(count, "object"))) })
    }
}
