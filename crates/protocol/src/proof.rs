//! The evidence that a test passes, and that it can fail.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    /// The steps that it holds for.
    pub steps: Vec<String>,
    pub finding: Finding,
    /// Such as "Passes on replay. Fails without step 6."
    pub headline: String,
    pub detail: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    UnderWay,
    /// It passes, and a check fails without its key action.
    Proven,
    FailsOnReplay,
    ChecksNothing,
    Inconclusive,
}
