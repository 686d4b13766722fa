//! Serves a page, and runs steps against it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::Query;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse};
use axum::routing::{any, get};
use parking_lot::Mutex;
use signoff_browser::{Browser, Reach};
use signoff_project::{Folders, Test};
use signoff_protocol::Verdict;
use signoff_runner::{Options, Outcome, run_test};
use tokio_util::sync::CancellationToken;

/// `say(text)` adds to the page, and `OTHER` is this server under another site's name.
const PRELUDE: &str = "<!doctype html><meta charset=utf-8><script>\
    const say = (text) => document.body.append(Object.assign(document.createElement('p'), { textContent: text }));\
    const OTHER = 'http://localhost:' + location.port;\
    const page = (html, origin = '') => origin + '/answer?html=' + encodeURIComponent(html);</script><body>";

pub struct Site {
    pub browser: Browser,
    html: Arc<Mutex<String>>,
    pub options: Options,
    pub folder: tempfile::TempDir,
}

/// `/answer?html=…&after=MS&status=N&download=NAME` answers as it is told to.
async fn answer(Query(query): Query<HashMap<String, String>>) -> impl IntoResponse {
    let number = |name: &str, default| query.get(name).and_then(|number| number.parse().ok()).unwrap_or(default);
    tokio::time::sleep(Duration::from_millis(number("after", 0u16).into())).await;
    let status = StatusCode::from_u16(number("status", 200)).expect("a status");
    let disposition = query.get("download").map_or("inline".into(), |name| format!("attachment; filename={name}"));
    (
        status,
        [(header::CONTENT_DISPOSITION, disposition)],
        Html(format!("{PRELUDE}{}", query.get("html").map_or("", String::as_str))),
    )
}

/// Says what it was sent, as JSON.
async fn echo(headers: HeaderMap, body: String) -> impl IntoResponse {
    let header = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
    let json = serde_json::from_str::<serde_json::Value>(&body).ok();
    axum::Json(
        serde_json::json!({ "body": body, "json": json, "token": header("x-csrftoken"), "cookie": header("cookie") }),
    )
}

pub async fn site(html: &str) -> Site {
    site_within(html, Reach::default()).await
}

pub async fn site_within(html: &str, reach: Reach) -> Site {
    serve(Browser::launch(reach).await.expect("a browser"), html, Router::new()).await
}

pub async fn site_with(routes: Router) -> Site {
    serve(Browser::launch(Reach::default()).await.expect("a browser"), "", routes).await
}

async fn serve(browser: Browser, html: &str, routes: Router) -> Site {
    let html = Arc::new(Mutex::new(html.to_string()));
    let shown = html.clone();
    let page = get(async move || Html(format!("{PRELUDE}{}", shown.lock())));
    let routes = routes.route("/answer", any(answer)).route("/echo", any(echo)).fallback(page);
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.expect("a free port");
    let base_url = format!("http://{}", listener.local_addr().expect("an address")).parse().ok();
    tokio::spawn(axum::serve(listener, routes).into_future());
    Site {
        browser,
        html,
        options: Options { base_url, ..Options::default() },
        folder: tempfile::tempdir().expect("a folder"),
    }
}

impl Site {
    /// Another site, for the same browser.
    pub async fn sibling(&self, html: &str) -> Self {
        serve(self.browser.clone(), html, Router::new()).await
    }

    pub fn show(&self, html: &str) {
        *self.html.lock() = html.into();
    }

    /// From now on, runs use the tests and the repository that the folder holds at present.
    pub fn read_folder(&mut self) {
        self.options.source = Some(Arc::new(Folders::around(&[self.folder.path().into()])));
    }

    /// The page is open when `steps` begin, which is on line 2.
    pub async fn run(&self, steps: &str, timeout: Duration) -> Outcome {
        let test = Test {
            path: Some(self.folder.path().join("test.steps")),
            ..Test::parse(&format!("Open /\n{}", steps.replace("; ", "\n")), "test")
        };
        run_test(&self.browser, &test, &Options { timeout, ..self.options.clone() }, &(), &CancellationToken::new())
            .await
    }

    pub async fn passes(&self, steps: &str) {
        let outcome = self.run(steps, self.options.timeout).await;
        assert_eq!(outcome.verdict, Verdict::Passed, "{steps}\n{:?}", outcome.evidence.failure());
    }

    /// The failed step and its message, as `STEP: MESSAGE`, must hold `saying`.
    pub async fn fails(&self, steps: &str, saying: &str) {
        let outcome = self.run(steps, Duration::from_millis(1800)).await;
        let failure = outcome
            .evidence
            .failure()
            .map(|step| format!("{}: {}", step.text, step.message.as_deref().unwrap_or_default()));
        assert!(
            failure.as_ref().is_some_and(|failure| failure.contains(saying)),
            "{steps}\nshould fail with: {saying}\nbut gave: {failure:?}"
        );
        assert_eq!(outcome.verdict, Verdict::Failed);
    }
}
