//! Signing in, and knowing who is asking.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;
use signoff_protocol::api::SignIn;
use signoff_store::{Account, Credentials};

use super::Server;
use super::endpoint::Refusal;
use super::guard::text_of;

const LONGEST_COOKIE_LIFE_SECONDS: u32 = 400 * 24 * 60 * 60;

fn bearer_of(headers: &HeaderMap) -> &str {
    text_of(headers, header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer ")).unwrap_or_default()
}

impl Server {
    /// Cookies ignore ports, so two servers on one host need two names.
    fn cookie_name(&self) -> String {
        format!("signoff_{}", self.addresses.listening.port())
    }

    pub(super) async fn account_for(&self, headers: &HeaderMap, token: &str) -> anyhow::Result<Option<Account>> {
        let Some(cookie) =
            CookieJar::from_headers(headers).get(&self.cookie_name()).map(|cookie| cookie.value().to_string())
        else {
            return Ok(None);
        };
        // A tab says after its token which project it has open.
        let (token, project) =
            token.split_once('@').map_or((token, None), |(token, project)| (token, project.parse().ok()));
        self.store.signed_in(&Credentials { cookie, token: token.into() }, project).await
    }

    pub(super) async fn account_or_holder(&self, headers: &HeaderMap) -> Result<Account, Refusal> {
        match self.store.holder_of(bearer_of(headers)).await? {
            Some((account, _)) => Ok(account),
            None => self.account(headers).await,
        }
    }

    pub(super) async fn account(&self, headers: &HeaderMap) -> Result<Account, Refusal> {
        let account = self.account_for(headers, bearer_of(headers)).await?;
        account.ok_or_else(|| {
            Refusal(StatusCode::UNAUTHORIZED, "You are not signed in. Open the link that signoff serve printed.".into())
        })
    }
}

pub async fn sign_in(
    State(server): State<Arc<Server>>,
    headers: HeaderMap,
    Json(request): Json<SignIn>,
) -> Result<Response, Refusal> {
    if !signoff_store::is_same_token(&request.key, &server.sign_in_key) {
        let reason =
            "This link is not from the server that is running now. Open the one that signoff serve printed last.";
        return Err(Refusal(StatusCode::UNAUTHORIZED, reason.into()));
    }
    let Credentials { cookie, token } = server.owner.start_session().await?;
    let secure = if text_of(&headers, header::ORIGIN).is_some_and(|origin| origin.starts_with("https:")) {
        "; Secure"
    } else {
        ""
    };
    let cookie = format!(
        "{}={cookie}; Path=/api; Max-Age={LONGEST_COOKIE_LIFE_SECONDS}; HttpOnly; SameSite=Strict{secure}",
        server.cookie_name()
    );
    Ok(([(header::SET_COOKIE, cookie)], Json(token)).into_response())
}
