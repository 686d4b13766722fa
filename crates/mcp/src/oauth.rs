//! Signs in to a server with OAuth, and keeps its tokens encrypted.

use anyhow::{Context, Result, ensure};
use async_trait::async_trait;
use rmcp::transport::auth::{
    AuthError, AuthorizationCallback, AuthorizationManager, CredentialStore, OAuthClientConfig, StoredCredentials,
    WWWAuthenticateParams,
};
use signoff_protocol::ServerAddress;
use signoff_store::Account;
use url::Url;

use crate::link::Link;

pub(crate) const TOKENS: &str = "mcp-tokens:";
/// The client's id and secret, and the address that it is sent back to.
pub(crate) const CLIENT: &str = "mcp-client:";

struct Vault(Account, String);

fn unstored(error: anyhow::Error) -> AuthError {
    AuthError::CredentialStoreError(format!("{error:#}"))
}

#[async_trait]
impl CredentialStore for Vault {
    async fn load(&self) -> Result<Option<StoredCredentials>, AuthError> {
        self.0.sealed(&self.1).await.map_err(unstored)
    }

    async fn save(&self, credentials: StoredCredentials) -> Result<(), AuthError> {
        self.0.set_sealed(&self.1, &credentials).await.map_err(unstored)
    }

    async fn clear(&self) -> Result<(), AuthError> {
        self.0.delete_sealed(&self.1).await.map_err(unstored)
    }
}

/// A company's own server and its sign-in service are often on a private network.
async fn manager_for(link: &Link, address: &ServerAddress) -> Result<AuthorizationManager> {
    let mut manager = AuthorizationManager::new_allowing_private_addresses(&address.url).await?;
    manager.set_credential_store(Vault(link.account.clone(), link.key(TOKENS)));
    Ok(manager)
}

fn client_of((id, secret, way_back): (String, Option<String>, String)) -> OAuthClientConfig {
    secret.into_iter().fold(OAuthClientConfig::new(id, way_back), OAuthClientConfig::with_client_secret)
}

/// What adds the token to each request and renews it, if the person has signed in.
pub(crate) async fn signed_in(link: &Link, address: &ServerAddress) -> Result<Option<AuthorizationManager>> {
    let Some(client) = link.account.sealed(&link.key(CLIENT)).await? else { return Ok(None) };
    let mut manager = manager_for(link, address).await?;
    if !manager.initialize_from_store().await? {
        return Ok(None);
    }
    manager.configure_client(client_of(client))?;
    Ok(Some(manager))
}

pub(crate) struct SigningIn {
    /// Where to send the browser.
    pub url: Url,
    manager: AuthorizationManager,
    client: OAuthClientConfig,
}

impl SigningIn {
    pub async fn begin(link: &Link, address: &ServerAddress, challenge: Option<&str>, way_back: &str) -> Result<Self> {
        let mut manager = manager_for(link, address).await?;
        manager.set_metadata(manager.resolve_metadata_from_challenge(challenge).await?.metadata);
        let server: Url = address.url.parse()?;
        let wanted = challenge.and_then(|challenge| WWWAuthenticateParams::parse(challenge, &server).scope);
        let earlier: Option<StoredCredentials> = link.account.sealed(&link.key(TOKENS)).await?;
        // Asking for more must not cost what has been granted.
        let mut scopes = earlier.map(|earlier| earlier.granted_scopes).filter(|_| wanted.is_some()).unwrap_or_default();
        scopes.extend(wanted.iter().flat_map(|wanted| wanted.split_whitespace()).map(String::from));
        let scopes = match scopes.is_empty() {
            true => manager.select_initial_scopes(&[]).await,
            false => manager.select_scopes(Some(&scopes.join(" ")), &[]),
        };
        let scopes: Vec<&str> = scopes.iter().map(String::as_str).collect();
        let client = if address.client_id.is_empty() {
            let is_local = ["://localhost", "://127.", "://[::1]"].iter().any(|host| way_back.contains(host));
            manager.configure_client(
                OAuthClientConfig::new("unregistered", way_back).with_application_type(if is_local {
                    "native"
                } else {
                    "web"
                }),
            )?;
            manager
                .register_client("Signoff", way_back, &scopes)
                .await
                .context("it did not register Signoff, so add it again with a client ID")?
        } else {
            client_of((
                address.client_id.clone(),
                Some(address.client_secret.clone()).filter(|secret| !secret.is_empty()),
                way_back.into(),
            ))
        };
        manager.configure_client(client.clone())?;
        let url: Url = manager.get_authorization_url(&scopes).await?.parse()?;
        ensure!(matches!(url.scheme(), "http" | "https"), "its sign-in page is not a web page");
        Ok(Self { url, manager, client })
    }

    pub async fn finish(self, link: &Link, returned_to: &Url) -> Result<()> {
        if let Some(error) = parameter(returned_to, "error") {
            anyhow::bail!("it answered {:.300}", parameter(returned_to, "error_description").unwrap_or(error));
        }
        let AuthorizationCallback { code, csrf_token, issuer, .. } =
            AuthorizationCallback::from_redirect_url(returned_to.as_str())?;
        self.manager.exchange_code_for_token_with_issuer(&code, &csrf_token, issuer.as_deref()).await?;
        let OAuthClientConfig { client_id, client_secret, redirect_uri, .. } = self.client;
        link.account.set_sealed(&link.key(CLIENT), &(client_id, client_secret, redirect_uri)).await
    }
}

pub(crate) fn parameter(url: &Url, name: &str) -> Option<String> {
    url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}
