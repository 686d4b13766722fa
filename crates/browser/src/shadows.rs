//! Finds the closed shadow roots that a page's HTML declares. No script makes those, so no hook sees them.

use futures::future::try_join_all;
use serde_json::{Value, json};

use crate::error::unless_gone;
use crate::state::World;
use crate::{Result, Session};

const MOST_ROOTS: usize = 500;

impl Session {
    /// It takes a snapshot of the whole page, so it is done once for a document, and only when it may matter.
    pub async fn reveal_declared_shadows(&self) -> Result<()> {
        for world in self.worlds() {
            if unless_gone(self.ask(&world, "mayHideShadows", json!([])).await)? == Some(true) {
                unless_gone(self.reveal_in(&world).await)?;
            }
        }
        Ok(())
    }

    async fn reveal_in(&self, world: &World) -> Result<()> {
        let frame = self
            .shared
            .lock()
            .frames
            .iter()
            .find(|frame| frame.world.as_ref() == Some(world))
            .map(|frame| frame.id.clone());
        let snapshot =
            self.command(&world.session, "DOMSnapshot.captureSnapshot", json!({ "computedStyles": [] })).await?;
        let string = |index: &Value| snapshot["strings"][index.as_u64().unwrap_or(u64::MAX) as usize].as_str();
        let mut documents = snapshot["documents"].as_array().into_iter().flatten();
        let Some(document) = documents.find(|document| string(&document["frameId"]) == frame.as_deref()) else {
            return Ok(());
        };
        let nodes = &document["nodes"];
        let list = |key: &str| nodes["shadowRootType"][key].as_array().into_iter().flatten();
        let closed = list("index").zip(list("value")).filter(|(_, kind)| string(kind) == Some("closed"));
        let mut closed: Vec<usize> = closed.filter_map(|(index, _)| Some(index.as_u64()? as usize)).collect();
        // One child of each parent is enough to reach every root.
        let mut parents = std::collections::HashSet::new();
        closed.retain(|index| parents.insert(nodes["parentIndex"][index].as_u64()));
        let reveal = async |index: usize| {
            let node = json!({ "backendNodeId": nodes["backendNodeId"][index], "executionContextId": world.id });
            let node = self.command(&world.session, "DOM.resolveNode", node).await?;
            let call = json!({ "functionDeclaration": "function () { signoff('noteRootOf', [this]) }", "objectId": node["object"]["objectId"] });
            self.command(&world.session, "Runtime.callFunctionOn", call).await
        };
        try_join_all(closed.into_iter().take(MOST_ROOTS).map(reveal)).await.map(drop)
    }
}
