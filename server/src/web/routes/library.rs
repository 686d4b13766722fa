use std::sync::Arc;

use axum::Json;
use axum::extract::{Query, Request, State};
use axum::http::StatusCode;
use axum::routing::post;
use signoff_protocol::api::*;
use signoff_protocol::{LARGEST_UPLOAD, Pending, UPLOAD_PATH, too_large};

use super::Routes;
use crate::web::Server;
use crate::web::endpoint::{Asked, Endpoints, Refusal};

pub fn routes() -> Routes {
    Routes::new()
        .route(UPLOAD_PATH, post(upload))
        .endpoint(async |Asked { server, account, .. }, FindRecords { query }| {
            server.services.find_records(&account, &query).await
        })
        .endpoint(async |Asked { server, account, .. }, ListDocuments {}| {
            server.services.library.documents(&account).await
        })
        .endpoint(async |Asked { server, account, .. }, SearchDocuments { query }| {
            server.services.library.search(&account, &query, 20, false).await
        })
        .endpoint(async |Asked { server, account, .. }, GetPage { name }| {
            server.services.library.page(&account, &name).await
        })
        .endpoint(async |Asked { server, account, .. }, AddDocument { upload }| {
            server.agent.add_document(&account, &upload).await
        })
        .endpoint(async |Asked { server, account, .. }, AddSite { url }| {
            server.services.library.add_site(&account, &url).await
        })
        .endpoint(async |asked: Asked, DeleteDocument { id }| asked.account.delete_document(&id).await)
        .endpoint(async |asked: Asked, GetPromptLibrary {}| signoff_agent::prompt_library(&asked.account).await)
        .endpoint(async |asked: Asked, OverrideInstruction { name, text }| {
            signoff_agent::override_instruction(&asked.account, &name, text.as_deref()).await
        })
        .endpoint(async |asked: Asked, SavePrompt { prompt, replacing }| {
            signoff_agent::save_prompt(&asked.account, prompt, replacing.as_deref()).await
        })
        .endpoint(async |asked: Asked, DeletePrompt { title }| {
            signoff_agent::delete_prompt(&asked.account, &title).await
        })
}

#[derive(serde::Deserialize)]
struct Named {
    name: String,
}

async fn upload(
    State(server): State<Arc<Server>>,
    Query(Named { name }): Query<Named>,
    request: Request,
) -> Result<Json<Pending>, Refusal> {
    let account = server.account(request.headers(), signoff_protocol::Role::Viewer).await?;
    let bytes = axum::body::to_bytes(request.into_body(), LARGEST_UPLOAD).await;
    let bytes = bytes.map_err(|_| Refusal(StatusCode::PAYLOAD_TOO_LARGE, too_large(&name)))?;
    Ok(Json(server.agent.uploads.add(&account, &name, bytes.into()).await?))
}
