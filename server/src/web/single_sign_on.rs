//! Signing in through an OpenID Connect provider, with the code flow and PKCE.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use openidconnect::core::{CoreAuthenticationFlow, CoreClient, CoreProviderMetadata};
use openidconnect::{
    AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointMaybeSet, EndpointNotSet, EndpointSet, HttpRequest,
    HttpResponse, IssuerUrl, Nonce, PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, Scope, TokenResponse,
};
use serde::{Deserialize, Serialize};
use signoff_protocol::{Id, SINGLE_SIGN_ON_PATH};
use signoff_store::{Account, Store, is_same_token, now};
use url::Url;

const LONGEST_SIGN_IN_MS: i64 = 15 * 60_000;

type Client =
    CoreClient<EndpointSet, EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointMaybeSet, EndpointMaybeSet>;

pub struct SingleSignOn {
    issuer: IssuerUrl,
    id: ClientId,
    secret: Option<ClientSecret>,
    http: reqwest::Client,
}

/// The tab keeps it, sealed, so only the browser that began a sign-in can finish it, and on any server.
#[derive(Serialize, Deserialize)]
struct Begun {
    state: String,
    nonce: String,
    verifier: String,
    origin: String,
    expires: i64,
    invitation: Option<String>,
    connects: Option<Id>,
}

async fn send(client: reqwest::Client, request: HttpRequest) -> Result<HttpResponse, reqwest::Error> {
    let answer = client.execute(request.try_into()?).await?;
    let mut response = HttpResponse::default();
    (*response.status_mut(), *response.headers_mut()) = (answer.status(), answer.headers().clone());
    *response.body_mut() = answer.bytes().await?.into();
    Ok(response)
}

impl SingleSignOn {
    pub fn from_environment() -> Result<Option<Self>> {
        let [issuer, id, secret] = ["ISSUER", "CLIENT_ID", "CLIENT_SECRET"]
            .map(|name| std::env::var(format!("SIGNOFF_OIDC_{name}")).ok().filter(|value| !value.is_empty()));
        let Some(issuer) = issuer else { return Ok(None) };
        Ok(Some(Self {
            issuer: IssuerUrl::new(issuer).context("SIGNOFF_OIDC_ISSUER is no address")?,
            id: ClientId::new(id.context("SIGNOFF_OIDC_ISSUER needs SIGNOFF_OIDC_CLIENT_ID")?),
            secret: secret.map(ClientSecret::new),
            http: reqwest::Client::builder()
                .redirect(reqwest::redirect::Policy::none())
                .timeout(Duration::from_secs(15))
                .build()?,
        }))
    }

    /// The provider is asked each time, since it changes its keys.
    async fn client(&self, origin: &str) -> Result<Client> {
        let provider =
            CoreProviderMetadata::discover_async(self.issuer.clone(), &|request| send(self.http.clone(), request))
                .await;
        let provider = provider.context("The provider of single sign-on cannot be used")?;
        let way_back = RedirectUrl::new(format!("{origin}{SINGLE_SIGN_ON_PATH}"))?;
        Ok(CoreClient::from_provider_metadata(provider, self.id.clone(), self.secret.clone())
            .set_redirect_uri(way_back))
    }

    /// `connects` is a user who is signed in, and will be able to sign in this way too.
    pub async fn begin(
        &self,
        store: &Store,
        origin: String,
        invitation: Option<String>,
        connects: Option<Id>,
    ) -> Result<(String, String)> {
        let (client, (challenge, verifier)) = (self.client(&origin).await?, PkceCodeChallenge::new_random_sha256());
        let (address, state, nonce) = client
            .authorize_url(CoreAuthenticationFlow::AuthorizationCode, CsrfToken::new_random, Nonce::new_random)
            .add_scopes(["email", "profile"].map(|scope| Scope::new(scope.into())))
            .set_pkce_challenge(challenge)
            .url();
        let (state, nonce, verifier) = (state.into_secret(), nonce.secret().clone(), verifier.into_secret());
        let begun = Begun { state, nonce, verifier, origin, expires: now() + LONGEST_SIGN_IN_MS, invitation, connects };
        Ok((address.into(), store.seal(SINGLE_SIGN_ON_PATH, &begun)?))
    }

    pub async fn finish(
        &self,
        store: &Store,
        address: &str,
        kept: &str,
        signed_in: Option<Account>,
    ) -> Result<Account> {
        let address = Url::parse(address)?;
        let given =
            |name: &str| address.query_pairs().find(|(own, _)| own == name).map(|(_, value)| value.into_owned());
        let is_this_one =
            |begun: &Begun| begun.expires > now() && is_same_token(&given("state").unwrap_or_default(), &begun.state);
        let begun = store
            .unseal(SINGLE_SIGN_ON_PATH, kept)
            .filter(is_this_one)
            .context("That sign-in was not begun in this tab, or took too long.")?;
        let Some(code) = given("code") else {
            bail!("The provider refused: {:.200}", given("error_description").or(given("error")).unwrap_or_default())
        };
        let client = self.client(&begun.origin).await?;
        let exchange = client
            .exchange_code(AuthorizationCode::new(code))?
            .set_pkce_verifier(PkceCodeVerifier::new(begun.verifier));
        let tokens = exchange
            .request_async(&|request| send(self.http.clone(), request))
            .await
            .context("The provider did not confirm the sign-in")?;
        let claims = tokens
            .id_token()
            .context("The provider gave no ID token.")?
            .claims(&client.id_token_verifier(), &Nonce::new(begun.nonce))?;
        let subject = format!("{} {}", self.issuer.as_str(), claims.subject().as_str());
        if let Some(user) = begun.connects {
            let account = signed_in.context("You are no longer signed in.")?;
            ensure!(account.user == user, "Somebody else has signed in meanwhile.");
            return account.connect_to(&subject).await.map(|()| account);
        }
        let email = claims.email().map(|email| email.as_str());
        let name = claims
            .name()
            .and_then(|name| name.get(None))
            .map(|name| name.as_str())
            .or(email)
            .unwrap_or(claims.subject());
        store.account_known_as(&subject, name, email.unwrap_or_default(), begun.invitation.as_deref()).await
    }
}
