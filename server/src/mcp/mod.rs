//! Signoff as an MCP server: the built-in tools, the docs as resources, and the saved prompts.

mod calling;
mod transports;

use std::sync::Arc;

use rmcp::model::*;
use rmcp::service::RequestContext;
use rmcp::{RoleServer, ServerHandler};
use signoff_agent::Agent;
use signoff_protocol::{Effect, SavedPrompt, ToolInfo};
use signoff_store::Account;
use signoff_tools::Services;
pub use transports::{bridge_to_a_running_server, listen_in, over_http};

const PAGES: &str = "signoff://docs/";

#[derive(Clone)]
pub struct Toolbox {
    pub agent: Arc<Agent>,
    pub services: Arc<Services>,
    /// Who a client acts as, where there is no token to say so.
    pub owner: Option<Account>,
    /// The origin of the web interface, if one is running.
    pub web: Option<String>,
}

/// Whose request it is, and what their client is called.
#[derive(Clone)]
struct Client(Account, String);

fn failed(error: anyhow::Error) -> ErrorData {
    ErrorData::internal_error(format!("{error:#}"), None)
}

impl Toolbox {
    fn client(&self, context: &RequestContext<RoleServer>) -> Result<Client, ErrorData> {
        let by_token = context
            .extensions
            .get::<axum::http::request::Parts>()
            .and_then(|request| request.extensions.get::<Client>());
        let name = || context.client_info().map_or("a client".into(), |info| info.name.chars().take(60).collect());
        by_token
            .cloned()
            .or_else(|| Some(Client(self.owner.clone()?, name())))
            .ok_or_else(|| ErrorData::invalid_request("A token is needed.", None))
    }

    async fn tools(&self, account: &Account) -> Result<Vec<(ToolInfo, Tool)>, ErrorData> {
        let gate = self.services.built_in.for_person(Vec::new(), &account.tool_settings().await.map_err(failed)?);
        let tools = gate.tools().filter(|(info, _)| signoff_tools::is_for_a_client(info));
        Ok(tools.map(|(info, schema)| (info.clone(), described(info, schema))).collect())
    }

    async fn saved_prompts(&self, context: &RequestContext<RoleServer>) -> Result<Vec<SavedPrompt>, ErrorData> {
        Ok(signoff_agent::prompt_library(&self.client(context)?.0).await.map_err(failed)?.saved)
    }
}

fn described(info: &ToolInfo, schema: &serde_json::Value) -> Tool {
    let only_reads = info.effect == Effect::Read || info.name == "browser_look";
    let only_adds =
        ["create_", "save_", "add_", "link_", "duplicate_", "comment_"].iter().any(|verb| info.name.starts_with(verb));
    let reaches_a_site = ["browser", "tracker"].contains(&&*info.server)
        || ["run_tests", "rerun_tests", "preview_workflow"].contains(&&*info.name);
    let notes = ToolAnnotations::new()
        .read_only(only_reads)
        .destructive(!only_reads && !only_adds)
        .idempotent(only_reads)
        .open_world(reaches_a_site);
    Tool::new(info.name.clone(), info.description.clone(), schema.as_object().cloned().unwrap_or_default())
        .with_title(&info.title)
        .with_annotations(notes)
}

/// As a client's own commands are named.
fn as_a_name(words: &str) -> String {
    words
        .to_lowercase()
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("_")
}

impl ServerHandler for Toolbox {
    fn get_info(&self) -> ServerConfig {
        let capabilities = ServerCapabilities::builder().enable_tools().enable_resources().enable_prompts().build();
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("signoff", env!("CARGO_PKG_VERSION")))
            .with_instructions(include_str!("instructions.md"))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(
            self.tools(&self.client(&context)?.0).await?.into_iter().map(|(_, tool)| tool).collect(),
        ))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let client = self.client(&context)?;
        let found = self.tools(&client.0).await?.into_iter().find(|(info, _)| info.name == request.name);
        let unknown = || {
            ErrorData::invalid_params(
                format!("There is no tool called \"{}\", or it is switched off.", request.name),
                None,
            )
        };
        let (tool, _) = found.ok_or_else(unknown)?;
        Ok(self
            .call(&client, &tool, request, &context)
            .await
            .unwrap_or_else(|error| calling::refusal(format!("{error:#}"))))
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        let documents = self.services.library.documents(&self.client(&context)?.0).await.map_err(failed)?;
        let resource = |page: signoff_protocol::Page| {
            Resource::new(format!("{PAGES}{}", page.name), page.name)
                .with_title(page.title)
                .with_mime_type("text/markdown")
        };
        Ok(ListResourcesResult::with_all_items(
            documents.into_iter().flat_map(|document| document.pages).map(resource).collect(),
        ))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let page = self.services.library.page(&self.client(&context)?.0, request.uri.trim_start_matches(PAGES)).await;
        let page = page.map_err(|error| {
            ErrorData::resource_not_found(error.to_string(), Some(serde_json::json!({ "uri": request.uri })))
        })?;
        Ok(ReadResourceResult::new(vec![
            ResourceContents::text(page.text, request.uri).with_mime_type("text/markdown"),
        ])
        .into())
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        let prompt = |saved: &SavedPrompt| {
            let arguments = saved
                .placeholders()
                .into_iter()
                .map(|placeholder| PromptArgument::new(as_a_name(placeholder)).with_required(true));
            Prompt::new(as_a_name(&saved.title), Some(&saved.title), Some(arguments.collect()))
        };
        Ok(ListPromptsResult::with_all_items(self.saved_prompts(&context).await?.iter().map(prompt).collect()))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        let saved =
            self.saved_prompts(&context).await?.into_iter().find(|saved| as_a_name(&saved.title) == request.name);
        let saved = saved.ok_or_else(|| {
            ErrorData::invalid_params(format!("There is no prompt called \"{}\".", request.name), None)
        })?;
        let given = |placeholder: &str| {
            request.arguments.as_ref()?.get(&as_a_name(placeholder)).map(signoff_protocol::input_as_text)
        };
        Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, saved.filled(given))]).into())
    }
}
