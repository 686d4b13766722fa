use std::sync::Arc;

use anyhow::Result;
use signoff_mcp::Hub;
use signoff_protocol::SIGNED_IN_PATH;
use signoff_protocol::api::*;

use super::Routes;
use crate::web::endpoint::{Asked, Endpoints};

impl Asked {
    pub(super) async fn hub(&self) -> Result<Arc<Hub>> {
        self.server.services.hub(&self.account).await
    }
}

pub fn routes() -> Routes {
    Routes::new()
        .endpoint(async |asked: Asked, ListServers {}| Ok(asked.hub().await?.servers()))
        .endpoint(async |asked: Asked, AddServer { name, address }| asked.hub().await?.add(&name, address).await)
        .endpoint(async |asked: Asked, ChangeServer { name, action }| asked.hub().await?.change(&name, action).await)
        .endpoint(async |asked: Asked, TrustAsRead { tool, definition_hash, is_read }| {
            asked.hub().await?.trust_as_read(&tool, &definition_hash, is_read).await
        })
        .endpoint(async |asked: Asked, SignInToServer { name }| {
            let way_back = format!("{}{SIGNED_IN_PATH}", asked.server.addresses.origin_in_use(&asked.host));
            asked.hub().await?.begin_sign_in(&name, &way_back).await
        })
        .endpoint(async |asked: Asked, SignedInToServer { address }| asked.hub().await?.finish_sign_in(&address).await)
        .endpoint(async |asked: Asked, ListTokens {}| asked.account.tokens().await)
        .endpoint(async |asked: Asked, CreateToken { name }| asked.account.create_token(&name).await)
        .endpoint(async |asked: Asked, RevokeToken { name }| asked.account.revoke_token(&name).await)
}
