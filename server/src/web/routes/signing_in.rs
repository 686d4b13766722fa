use std::sync::Arc;

use anyhow::{Context, Result};
use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::routing::post;
use signoff_protocol::Role;
use signoff_protocol::api::*;

use super::Routes;
use crate::web::endpoint::Refusal;
use crate::web::guard::text_of;
use crate::web::{Server, SingleSignOn};

type Own = State<Arc<Server>>;

impl Server {
    fn provider(&self) -> Result<&SingleSignOn> {
        self.single_sign_on.as_ref().context("This Signoff has no single sign-on.")
    }
}

pub fn routes() -> Routes {
    let by_link = async |State(server): Own, headers: HeaderMap, Json(SignIn { key })| {
        server.start_session(&headers, server.owner_by(&key).await).await
    };
    let by_password = async |State(server): Own, headers: HeaderMap, Json(SignInWithPassword { email, password })| {
        server.start_session(&headers, server.store.account_with_password(&email, &password).await).await
    };
    let by_provider = async |State(server): Own, headers: HeaderMap, Json(FinishSingleSignOn { address, kept })| {
        let account =
            server.provider()?.finish(&server.store, &address, &kept, server.signed_in(&headers).await?).await;
        server.start_session(&headers, account).await
    };
    let by_invitation = async |State(server): Own, headers: HeaderMap, Json(Join { token, name, email, password })| {
        server.start_session(&headers, server.store.join_with_password(&token, &name, &email, &password).await).await
    };
    let offered = async |State(server): Own, Json(ReadInvitation { token })| {
        Ok::<_, Refusal>(Json(server.store.offered_by(&token).await?))
    };
    Routes::new()
        .route(SignIn::PATH, post(by_link))
        .route(SignInWithPassword::PATH, post(by_password))
        .route(GetWaysIn::PATH, post(async |State(server): Own| Json(server.single_sign_on.is_some())))
        .route(BeginSingleSignOn::PATH, post(begin))
        .route(FinishSingleSignOn::PATH, post(by_provider))
        .route(ReadInvitation::PATH, post(offered))
        .route(Join::PATH, post(by_invitation))
}

async fn begin(
    State(server): Own,
    headers: HeaderMap,
    Json(BeginSingleSignOn { invitation, connects }): Json<BeginSingleSignOn>,
) -> Result<Json<(String, String)>, Refusal> {
    let user = if connects { Some(server.account(&headers, Role::Viewer).await?.user) } else { None };
    let origin = server.addresses.origin_in_use(text_of(&headers, header::HOST).unwrap_or_default());
    Ok(Json(server.provider()?.begin(&server.store, origin, invitation, user).await?))
}
