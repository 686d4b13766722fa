use std::sync::Arc;

use anyhow::{Context, Result};
use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use signoff_gate::Journal;
use signoff_protocol::api::*;
use signoff_protocol::{Id, Row, Transcript, entries_of_a_copy};
use signoff_store::StoredShare;

use super::Routes;
use crate::web::Server;
use crate::web::endpoint::{Asked, Endpoints, Refusal};

const GONE: &str = "This link does not work. It has been revoked or has expired, or it never did.";

pub fn routes() -> Routes {
    Routes::new()
        .endpoint(draft)
        .endpoint(async |asked: Asked, SaveShare { conversation, up_to, expires_at, signed_in_only }| {
            Ok(with_url(&asked, asked.account.save_share(conversation, up_to, expires_at, signed_in_only).await?))
        })
        .endpoint(async |asked: Asked, RevokeShare { conversation }| asked.account.revoke_share(conversation).await)
        .endpoint(continue_in_a_copy)
}

fn with_url(asked: &Asked, StoredShare { token, up_to, expires_at, signed_in_only, .. }: StoredShare) -> Share {
    Share {
        url: format!("{}/s/{token}", asked.server.addresses.origin_for_others(&asked.host).0),
        up_to,
        expires_at,
        signed_in_only,
    }
}

fn view(title: String, mut rows: Vec<Row>, address_of: impl Fn(&str) -> String) -> SharedView {
    rows.iter_mut().flat_map(Row::screenshots_mut).for_each(|name| *name = address_of(name));
    SharedView { title, rows }
}

async fn draft(asked: Asked, GetShare { conversation }: GetShare) -> Result<ShareDraft> {
    let account = &asked.account;
    let (rows, up_to) =
        account.log(conversation).await?.read(|transcript| (transcript.shared_rows(), transcript.last_seq));
    Ok(ShareDraft {
        view: view(account.conversation_title(conversation).await?, rows, |name| {
            asked.server.store.signed_address(name)
        }),
        up_to,
        existing: account.share_of(conversation).await?.map(|share| with_url(&asked, share)),
        loopback_only: asked.server.addresses.origin_for_others(&asked.host).1,
    })
}

pub async fn read(
    State(server): State<Arc<Server>>,
    headers: HeaderMap,
    Json(ReadShare { token }): Json<ReadShare>,
) -> Result<Json<SharedView>, Refusal> {
    let (share, entries) =
        server.store.shared(&token).await?.ok_or_else(|| Refusal(StatusCode::NOT_FOUND, GONE.into()))?;
    if share.signed_in_only && server.signed_in(&headers).await?.is_none() {
        return Err(Refusal(
            StatusCode::FORBIDDEN,
            "This link is only for people who are signed in to this Signoff.".into(),
        ));
    }
    Ok(Json(view(share.title, Transcript::of(&entries).shared_rows(), |name| match share.signed_in_only {
        true => format!("/s/{token}{}", server.store.signed_address(name)),
        false => format!("/s/{token}/files/{name}"),
    })))
}

async fn continue_in_a_copy(asked: Asked, ContinueShare { token }: ContinueShare) -> Result<Id> {
    let (share, entries) = asked.server.store.shared(&token).await?.context(GONE)?;
    let copy = entries_of_a_copy(Transcript::of(&entries).shared_rows(), signoff_store::now());
    asked.account.create_conversation(&format!("{} (copy)", share.title), &copy).await
}
