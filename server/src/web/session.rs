//! Knowing who is asking, and starting a browser's session.

use anyhow::{Result, ensure};
use axum::Json;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;
use signoff_protocol::{Id, Role};
use signoff_store::{Account, Credentials};

use super::Server;
use super::endpoint::Refusal;
use super::guard::text_of;

const LONGEST_COOKIE_LIFE_SECONDS: u32 = 400 * 24 * 60 * 60;
const PRINTED_LINK: &str = "printed link";

pub fn bearer_of(headers: &HeaderMap) -> &str {
    let given = text_of(headers, header::AUTHORIZATION).and_then(|value| value.split_once(' '));
    given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map_or("", |(_, token)| token.trim())
}

/// A tab says after its token which project it has open.
fn token_and_project(bearer: &str) -> (&str, Option<Id>) {
    bearer
        .split_once('@')
        .map_or((bearer, None), |(token, project)| (token, project.parse().ok().filter(|id| *id != 0)))
}

fn as_a(role: Role, account: Account) -> Result<Account, Refusal> {
    role.refusal(account.role).map_or(Ok(account), |reason| Err(Refusal(StatusCode::FORBIDDEN, reason)))
}

impl Server {
    /// Cookies ignore ports, so two installations on one host need two names.
    fn cookie_name(&self) -> String {
        format!("signoff_{}", self.store.fingerprint())
    }

    pub(super) fn cookie_in(&self, headers: &HeaderMap) -> Option<String> {
        CookieJar::from_headers(headers).get(&self.cookie_name()).map(|cookie| cookie.value().to_string())
    }

    /// Whose server a request is for. It proves nothing.
    pub(super) async fn user_behind(&self, headers: &HeaderMap) -> Result<Option<Id>> {
        match self.cookie_in(headers) {
            Some(cookie) => self.store.user_with_cookie(&cookie).await,
            None => Ok(self.store.holder_of(bearer_of(headers)).await?.map(|(account, _)| account.user)),
        }
    }

    /// In another of their projects, if they are no member of the one that the tab names.
    pub(super) async fn account_for(&self, headers: &HeaderMap, bearer: &str) -> Result<Option<Account>> {
        let (Some(cookie), (token, project)) = (self.cookie_in(headers), token_and_project(bearer)) else {
            return Ok(None);
        };
        self.store.signed_in(&Credentials { cookie, token: token.into() }, project).await
    }

    pub(super) async fn signed_in(&self, headers: &HeaderMap) -> Result<Option<Account>> {
        self.account_for(headers, bearer_of(headers)).await
    }

    pub(super) async fn account(&self, headers: &HeaderMap, role: Role) -> Result<Account, Refusal> {
        let mut account =
            self.signed_in(headers).await?.ok_or(Refusal(StatusCode::UNAUTHORIZED, "You are not signed in.".into()))?;
        // An edit must not land in another project than the one on the screen.
        let is_elsewhere = token_and_project(bearer_of(headers)).1.is_some_and(|project| project != account.project);
        account.role.take_if(|_| is_elsewhere && role > Role::Viewer);
        as_a(role, account)
    }

    pub(super) async fn holder(&self, headers: &HeaderMap, role: Role) -> Result<Account, Refusal> {
        let unknown = Refusal(StatusCode::UNAUTHORIZED, "That needs a token from Settings, under MCP.".into());
        as_a(role, self.store.holder_of(bearer_of(headers)).await?.ok_or(unknown)?.0)
    }

    /// It is good while this server runs. Unless it was asked for, it ends when the owner has another way in.
    pub fn sign_in_link(&self, was_asked_for: bool) -> Result<String> {
        let key = self.store.seal(PRINTED_LINK, &(self.store.server(), was_asked_for))?;
        Ok(format!("{}/sign-in#{key}", self.addresses.own_origin()))
    }

    pub(super) async fn owner_by(&self, key: &str) -> Result<Account> {
        let (server, was_asked_for) = self.store.unseal(PRINTED_LINK, key).unwrap_or((0, false));
        ensure!(
            self.store.is_running(server).await?,
            "This link is not from the server that is running now. Open the one that signoff serve printed last."
        );
        let owner = self.store.owner().await?;
        let person = owner.person().await?;
        ensure!(
            was_asked_for || !person.has_a_password && !person.has_single_sign_on,
            "The owner has a password or single sign-on now, so use that."
        );
        Ok(owner)
    }

    pub(super) async fn start_session(
        &self,
        headers: &HeaderMap,
        account: Result<Account>,
    ) -> Result<Response, Refusal> {
        let account = account.map_err(|error| Refusal::with(StatusCode::UNAUTHORIZED, error))?;
        let Credentials { cookie, token } = account.start_session().await?;
        let secure = if text_of(headers, header::ORIGIN).is_some_and(|origin| origin.starts_with("https:")) {
            "; Secure"
        } else {
            ""
        };
        let cookie = format!(
            "{}={cookie}; Path=/api; Max-Age={LONGEST_COOKIE_LIFE_SECONDS}; HttpOnly; SameSite=Strict{secure}",
            self.cookie_name()
        );
        Ok(([(header::SET_COOKIE, cookie)], Json((token, account.project))).into_response())
    }
}
