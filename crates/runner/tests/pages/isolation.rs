//! A test finds nothing of the one before it, though it may be given the same tab.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::Router;
use axum::http::header;
use axum::routing::{any, get};

use crate::site::{site, site_with};

/// `leave` stores something, and `find` gives a true value while it is there.
async fn leaves_nothing(leave: &str, find: &str) {
    let script = async || {
        ([(header::CONTENT_TYPE, "text/javascript")], "let n = 0; onconnect = ({ ports }) => ports[0].postMessage(n++)")
    };
    let late_cookie = async || {
        tokio::time::sleep(std::time::Duration::from_millis(400)).await;
        [(header::SET_COOKIE, "late=1")]
    };
    let site = site_with(Router::new().route("/worker.js", get(script)).route("/late", any(late_cookie))).await;
    site.show(&format!(
        "<button id=b>Leave</button><script>const answer = (request) => new Promise((done) => (request.onsuccess = request.onmessage = done));
        b.onclick = async () => {{ {leave}; say('left') }};
        (async () => say((await ({find})) ? 'found' : 'clean'))()</script>"
    ));
    for _ in 0..3 {
        site.passes(r#"Expect "clean"; Wait 500 ms; Reload; Expect "clean"; Click Leave; Expect "left""#).await;
    }
}

#[tokio::test]
async fn cookies_and_storage() {
    leaves_nothing(
        "document.cookie = 'a=1'; localStorage.a = sessionStorage.a = name = 'a'; history.pushState(0, '', '/a');
         await answer(indexedDB.open('a')); await caches.open('a')",
        "document.cookie || localStorage.a || sessionStorage.a || name || history.length > 2
         || (await indexedDB.databases()).length || (await caches.keys()).length",
    )
    .await;
}

#[tokio::test]
async fn what_a_page_stores_or_sends_as_it_goes() {
    let leave = "onpagehide = onunload = document.onvisibilitychange = () => { localStorage.a = sessionStorage.a = document.cookie = 'a=1'; navigator.sendBeacon('/late') };
        setInterval(() => (localStorage.a = sessionStorage.a = 1))";
    leaves_nothing(leave, "document.cookie || localStorage.a || sessionStorage.a").await;
    leaves_nothing("navigator.sendBeacon('/late')", "document.cookie").await;
}

#[tokio::test]
async fn service_workers_and_shared_workers() {
    leaves_nothing("await navigator.serviceWorker.register('/worker.js')", "navigator.serviceWorker.getRegistration()")
        .await;
    leaves_nothing("", "(await answer((window.kept = new SharedWorker('/worker.js')).port)).data > 1").await;
}

#[tokio::test]
async fn another_sites_frame() {
    let site = site(r#"<iframe id=f></iframe><script>f.src = page(`<script>say(localStorage.a ?? 'clean'); localStorage.a = 'found'<\/script>`, OTHER)</script>"#).await;
    for _ in 0..3 {
        site.passes(r#"Expect "clean"; Reload; Expect "found""#).await;
    }
}

#[tokio::test]
async fn only_unchanged_files_stay_in_the_cache() {
    let counted = |modified: &'static str| {
        let count = Arc::new(AtomicUsize::new(1));
        get(async move || {
            let headers = [(header::CACHE_CONTROL, "max-age=600"), (header::LAST_MODIFIED, modified)];
            (headers, format!("say('served {} times')", count.fetch_add(1, Ordering::Relaxed)))
        })
    };
    let site = site_with(
        Router::new().route("/file.js", counted("Mon, 01 Jan 2024 00:00:00 GMT")).route("/mine.js", counted("")),
    )
    .await;
    site.show("<script src=/mine.js></script>");
    for times in 1..=3 {
        site.passes(&format!(r#"Expect "served {times} times""#)).await;
    }
    // A wipe may be given up on a busy machine, so only some of these are sure to be served from the cache.
    site.show("<script src=/file.js></script>");
    for _ in 0..8 {
        site.passes(r#"Expect "served""#).await;
    }
    site.passes(r#"Expect "served"; Expect no "served 9 times""#).await;
}

#[tokio::test]
async fn the_clipboard() {
    let site = site("<input aria-label=From value=copied><input aria-label=To>").await;
    let (copy, paste) =
        ("Press Control+A in From; Press Control+C", "Press Control+V in To; Expect To to have the value");
    site.passes(&format!(r#"{copy}; {paste} "copied""#)).await;
    site.passes(&format!(r#"{paste} """#)).await;
}
