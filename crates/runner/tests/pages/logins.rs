//! Auth Tests, whose sessions are made once and shared.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::Html;
use axum::routing::{get, post};
use futures::StreamExt;
use parking_lot::Mutex;
use signoff_project::Test;
use signoff_protocol::Verdict;
use signoff_runner::run_all;
use tokio_util::sync::CancellationToken;

use crate::site::{Site, site_with};

#[derive(Default)]
struct Accounts {
    logins: usize,
    sessions: HashMap<String, String>,
    busy: usize,
    most_busy: usize,
}

type Shared = State<Arc<Mutex<Accounts>>>;

fn session_in(headers: &HeaderMap) -> String {
    headers.get(header::COOKIE).and_then(|cookie| cookie.to_str().ok()).unwrap_or_default().into()
}

/// Its home page has the same address whether or not anybody is logged in.
async fn home(State(accounts): Shared, headers: HeaderMap) -> Html<String> {
    let post = "const post = (path, body) => fetch(path, { method: 'POST', body }).then(() => location.reload())";
    Html(match accounts.lock().sessions.get(&session_in(&headers)) {
        Some(user) => format!(
            r#"<p>Hello {user}</p><p id=p></p><button onclick="post('/logout')">Log out</button><button onclick="post('/work')">Work</button>
            <script>{post}; p.textContent = `token ${{localStorage.token}}, ${{localStorage.note ?? 'no note'}}`; if (location.hash) localStorage.note = 'noted'</script>"#
        ),
        None => format!(
            r#"<input id=u aria-label=User><button onclick="localStorage.token = 7; post('/login', u.value)">Log in</button><script>{post}</script>"#
        ),
    })
}

async fn site_with_accounts() -> (Site, Arc<Mutex<Accounts>>) {
    let accounts = Arc::<Mutex<Accounts>>::default();
    let log_in = async |State(accounts): Shared, user: String| {
        let mut accounts = accounts.lock();
        accounts.logins += 1;
        let cookie = format!("id={}", accounts.logins);
        accounts.sessions.insert(cookie.clone(), user);
        [(header::SET_COOKIE, format!("{cookie}; HttpOnly"))]
    };
    let work = async |State(accounts): Shared| {
        accounts.lock().busy += 1;
        tokio::time::sleep(std::time::Duration::from_millis(600)).await;
        let mut accounts = accounts.lock();
        (accounts.most_busy, accounts.busy) = (accounts.most_busy.max(accounts.busy), accounts.busy - 1);
    };
    let routes = Router::new()
        .route("/home", get(home))
        .route("/login", post(log_in))
        .route(
            "/logout",
            post(async |State(accounts): Shared, headers: HeaderMap| {
                drop(accounts.lock().sessions.remove(&session_in(&headers)))
            }),
        )
        .route("/work", post(work));
    let mut site = site_with(routes.with_state(accounts.clone())).await;
    let auth_test = "---\nauth_test: true\n---\n# Log in\nOpen /home\nType {{user}} into User\nClick \"Log in\"\nExpect \"Hello {{user}}\"";
    std::fs::write(site.folder.path().join("log-in.steps"), auth_test).expect("a written test");
    site.read_folder();
    (site, accounts)
}

async fn all_pass(site: &Site, sources: &[String], workers: usize) {
    let tests: Vec<Test> = sources.iter().map(|source| Test::parse(&source.replace("; ", "\n"), "test")).collect();
    let stop = CancellationToken::new();
    for (index, outcome) in run_all(&site.browser, &tests, &site.options, &(), workers, &stop).collect::<Vec<_>>().await
    {
        assert_eq!(outcome.verdict, Verdict::Passed, "{}: {:?}", sources[index], outcome.evidence.failure());
    }
}

fn as_user(user: &str, steps: &str) -> String {
    format!(r#"Run the test "Log in" with user = {user}; Expect "Hello {user}"; {steps}"#)
}

#[tokio::test]
async fn each_worker_logs_in_once_and_gets_the_session_as_the_login_left_it() {
    let (site, accounts) = site_with_accounts().await;
    let test = as_user("ada", r#"Expect "token 7, no note"; Open /home?#note; Reload; Expect "noted""#);
    all_pass(&site, &vec![test; 6], 2).await;
    assert_eq!(accounts.lock().logins, 2);
    all_pass(&site, &[as_user("bob", r#"Expect no "ada""#)], 1).await;
    assert_eq!(accounts.lock().logins, 3);
}

#[tokio::test]
async fn a_session_that_has_ended_is_made_again() {
    let (site, accounts) = site_with_accounts().await;
    let tests =
        [as_user("ada", r#"Click "Log out"; Expect no "Hello""#), as_user("ada", "Reload"), as_user("ada", "Reload")];
    all_pass(&site, &tests, 1).await;
    assert_eq!(accounts.lock().logins, 2);
}

#[tokio::test]
async fn tests_that_change_an_account_have_it_alone() {
    let (site, accounts) = site_with_accounts().await;
    let changing = format!("---\nchanges_account: true\n---\n{}", as_user("ada", "Click Work"));
    all_pass(&site, &[changing.clone(), changing, as_user("ada", "Click Work")], 3).await;
    assert_eq!(accounts.lock().most_busy, 1);
}

#[tokio::test]
async fn a_remembered_user_is_not_given_anothers_session() {
    let (mut site, _) = site_with_accounts().await;
    for user in ["ada", "bob"] {
        site.options.variables = vec![("user".into(), user.into())];
        let steps = r#"Run the test "Log in"; Expect "Hello {{user}}""#;
        std::fs::write(site.folder.path().join("log-in.steps"), "---\nauth_test: true\n---\n# Log in\nOpen /home\nType {{user}} into User\nClick \"Log in\"\nExpect \"Hello\"").expect("a written test");
        all_pass(&site, &[steps.into()], 1).await;
    }
}
