//! Calls the page scripts, in one frame or in all that can be seen.

use futures::future::{BoxFuture, try_join_all};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::error::unless_gone;
use crate::events::text;
use crate::state::{Frame, World};
use crate::{Element, Error, Query, Result, Session};

/// A frame that can be seen, and how a search applies to it.
pub(crate) struct ShownFrame {
    pub id: String,
    pub world: World,
    pub context: FrameContext,
}

#[derive(Clone, Default, Deserialize)]
pub(crate) struct FrameContext {
    /// The query, less the scopes that hold the whole frame.
    pub query: Option<Query>,
    /// What the parent calls the frame, which also names an editor that fills it.
    pub names: Vec<String>,
    pub covered: bool,
}

impl Session {
    /// Calls one of the functions that `page/calls.js` lists.
    pub(crate) async fn ask<T: DeserializeOwned>(&self, world: &World, function: &str, arguments: Value) -> Result<T> {
        let params = json!({
            "functionDeclaration": "(name, given) => signoff(name, given)",
            "uniqueContextId": world.unique_id,
            "arguments": [{ "value": function }, { "value": arguments }],
        });
        self.evaluate(&world.session, params).await
    }

    /// As [`Self::ask`], with the element's handle as the first argument.
    pub(crate) async fn ask_about<T: DeserializeOwned>(
        &self,
        element: &Element,
        function: &str,
        more: &[Value],
    ) -> Result<T> {
        let arguments = [json!(element.handle)].into_iter().chain(more.iter().cloned()).collect();
        self.ask(&element.world, function, arguments).await
    }

    /// Calls a function in the parent of `frame`, with the frame's element as the first argument.
    pub(crate) async fn ask_owner<T: DeserializeOwned>(
        &self,
        frame: &Frame,
        function: &str,
        argument: Value,
    ) -> Result<T> {
        let parent = frame.parent.as_ref().and_then(|parent| self.shared.lock().frame(parent)?.world.clone());
        let parent = parent.ok_or(Error::PageChanged)?;
        let owner = self.command(&parent.session, "DOM.getFrameOwner", json!({ "frameId": frame.id })).await;
        let node = json!({ "backendNodeId": owner?["backendNodeId"], "executionContextId": parent.id });
        let element = self.command(&parent.session, "DOM.resolveNode", node).await?;
        let params = json!({
            "functionDeclaration": "function (name, given) { return signoff(name, [this, given]) }",
            "objectId": element["object"]["objectId"],
            "arguments": [{ "value": function }, { "value": argument }],
        });
        self.evaluate(&parent.session, params).await
    }

    async fn evaluate<T: DeserializeOwned>(&self, session: &str, mut params: Value) -> Result<T> {
        params["returnByValue"] = true.into();
        params["awaitPromise"] = true.into();
        let mut reply = self.command(session, "Runtime.callFunctionOn", params).await?;
        // The world exists a moment before the scripts have run in it.
        if reply.get("exceptionDetails").is_some() {
            tracing::debug!(details = %reply["exceptionDetails"], "the page scripts were not ready");
            return Err(Error::PageChanged);
        }
        let mut answer = reply["result"]["value"].take();
        match (answer.get("notReady"), answer.get("failed")) {
            (Some(reason), _) => Err(Error::NotReady(text(reason).into())),
            (_, Some(reason)) => Err(Error::Failed(text(reason).into())),
            _ => Ok(serde_json::from_value(answer["done"].take())?),
        }
    }

    pub(crate) fn main_world(&self) -> Result<World> {
        self.shared.lock().main_frame()?.world.clone().ok_or(Error::PageChanged)
    }

    /// The worlds of all the current tab's frames, seen or not.
    pub(crate) fn worlds(&self) -> Vec<World> {
        let state = self.shared.lock();
        let is_current = |frame: &&Frame| state.tabs.last().is_some_and(|tab| tab.id == frame.tab);
        state.frames.iter().filter(is_current).filter_map(|frame| frame.world.clone()).collect()
    }

    /// The main frame, then the frames that can be seen inside it.
    pub(crate) async fn shown_frames(&self, query: Option<&Query>) -> Result<Vec<ShownFrame>> {
        let id = self.shared.lock().tab()?.id.clone();
        let context = FrameContext { query: query.cloned(), ..FrameContext::default() };
        self.with_descendants(ShownFrame { id, world: self.main_world()?, context }).await
    }

    fn with_descendants(&self, parent: ShownFrame) -> BoxFuture<'_, Result<Vec<ShownFrame>>> {
        Box::pin(async move {
            let children: Vec<Frame> = self
                .shared
                .lock()
                .frames
                .iter()
                .filter(|frame| frame.parent.as_ref() == Some(&parent.id))
                .cloned()
                .collect();
            let outer = &parent.context;
            let branches = children.into_iter().map(|child| async move {
                let context = unless_gone(
                    self.ask_owner::<Option<FrameContext>>(&child, "frameContext", json!(outer.query)).await,
                )?;
                let (Some(world), Some(mut context)) = (child.world, context.flatten()) else { return Ok(Vec::new()) };
                context.covered |= outer.covered;
                self.with_descendants(ShownFrame { id: child.id, world, context }).await
            });
            let descendants = try_join_all(branches).await?;
            Ok([parent].into_iter().chain(descendants.into_iter().flatten()).collect())
        })
    }

    /// The page's visible text, that of its frames included.
    pub async fn page_text(&self) -> Result<String> {
        let frames = self.shown_frames(None).await?;
        let texts = frames.iter().map(|frame| self.ask::<String>(&frame.world, "pageText", json!([])));
        Ok(try_join_all(texts).await?.join("\n"))
    }

    /// The address of the document that holds `element`.
    pub fn address_of(&self, element: &Element) -> Option<String> {
        let state = self.shared.lock();
        let lineage = std::iter::successors(state.frame(&element.frame), |frame| state.frame(frame.parent.as_ref()?));
        // An editor's frame is written by its parent, and has no address of its own.
        lineage.map(|frame| &frame.url).find(|url| !url.is_empty() && !url.starts_with("about:")).cloned()
    }
}
