//! Uploads and downloads. A browser on another machine has none of this one's files, so there they travel over CDP.

use std::path::Path;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use tokio::time::Instant;

use crate::error::unless_gone;
use crate::events::text;
use crate::{Click, Download, Element, Error, Result, Session};

/// For a browser on another machine, in bytes.
const LARGEST_UPLOAD: usize = 50 << 20;
const GIVE_A_FILE: &str = include_str!("../page/remote/give.js");
const READ_A_FILE: &str = include_str!("../page/remote/read.js");

impl Session {
    pub async fn upload(&self, control: &Element, file: &Path) -> Result<()> {
        if let Some(handle) = self.ask_about::<Option<u32>>(control, "fileFieldOf", &[]).await? {
            let lookup = json!({ "expression": format!("signoffElement({handle})"), "uniqueContextId": control.world.unique_id });
            let field = self.command(&control.world.session, "Runtime.evaluate", lookup).await?;
            return self.give(&control.world.session, &field["result"]["objectId"], file).await;
        }
        self.click(control, Click::Single).await?;
        let chooser = self
            .shared
            .until(Instant::now() + Duration::from_secs(2), |state| state.since_action.file_chooser.take())
            .await;
        let (session, node) =
            chooser.ok_or_else(|| Error::Failed("it was clicked, but opened no file chooser".into()))?;
        let field = self.command(&session, "DOM.resolveNode", json!({ "backendNodeId": node })).await?;
        self.give(&session, &field["object"]["objectId"], file).await
    }

    async fn give(&self, session: &str, field: &Value, file: &Path) -> Result<()> {
        if !self.browser.is_elsewhere() {
            return unless_gone(
                self.command(session, "DOM.setFileInputFiles", json!({ "files": [file], "objectId": field })).await,
            )
            .map(drop);
        }
        let bytes = tokio::fs::read(file)
            .await
            .map_err(|error| Error::Failed(format!("{} cannot be read: {error}", file.display())))?;
        if bytes.len() > LARGEST_UPLOAD {
            return Err(Error::Failed("a browser on another machine takes a file of at most 50 MB".into()));
        }
        let (name, media_type) =
            (file.file_name().unwrap_or_default().to_string_lossy(), mime_guess::from_path(file).first_raw());
        let arguments = [&*name, media_type.unwrap_or_default(), &BASE64_STANDARD.encode(bytes)]
            .map(|value| json!({ "value": value }));
        let call = json!({ "objectId": field, "functionDeclaration": GIVE_A_FILE, "arguments": arguments });
        unless_gone(self.command(session, "Runtime.callFunctionOn", call).await).map(drop)
    }

    pub async fn content_of(&self, download: &Download) -> Result<Vec<u8>> {
        let unreadable = |cause: String| Error::Failed(format!("the download cannot be read: {cause}"));
        if !self.browser.is_elsewhere() {
            return tokio::fs::read(&download.path).await.map_err(|error| unreadable(error.to_string()));
        }
        // A blank page of another profile picks the file, as a person would, and reads it out.
        let reader = self.browser.new_session(Default::default()).await?;
        let field = json!({ "expression": "Object.assign(document.createElement('input'), { type: 'file' })" });
        let field = &reader.tab_command("Runtime.evaluate", field).await?["result"]["objectId"];
        reader.tab_command("DOM.setFileInputFiles", json!({ "files": [download.path], "objectId": field })).await?;
        let call = json!({ "objectId": field, "functionDeclaration": READ_A_FILE, "awaitPromise": true });
        let read = reader.tab_command("Runtime.callFunctionOn", call).await?;
        let content =
            read["result"]["value"].as_str().ok_or_else(|| unreadable(text(&read["result"]["description"]).into()))?;
        BASE64_STANDARD
            .decode(content.rsplit_once(',').map_or("", |(_, bytes)| bytes))
            .map_err(|error| unreadable(error.to_string()))
    }
}
