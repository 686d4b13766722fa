//! Frames, tabs, dialogs, history, and what a session may reach or keep.

use signoff_browser::Reach;
use signoff_project::Secret;

use crate::site::{site, site_within};

#[tokio::test]
async fn frames_are_searched_cross_site_nested_and_late() {
    let site = site(r#"<div style="height:900px"></div><iframe hidden srcdoc="unseen"></iframe><script>
        const inner = `<label>Card <input id=c></label><button onclick="say('paid ' + c.value)">Pay</button>`;
        const outer = `<button onclick="say('outer')">Pay</button><iframe title=Inner src="${page(inner, location.origin).replaceAll("'", '%27')}"></iframe>`;
        setTimeout(() => document.body.append(Object.assign(document.createElement('iframe'), { title: 'Checkout', width: 500, height: 300, src: page(outer, OTHER) })), 300)</script>"#).await;
    site.passes(r#"Type 4242 into Card; Click Pay in the Inner frame; Expect "paid 4242"; Expect no "outer"; Expect no "unseen""#).await;
    site.fails("Type 1 into Card; Click Pay", "could be any of 2 things").await;
}

#[tokio::test]
async fn a_new_tab_becomes_current_until_it_closes() {
    let site = site(r#"<title>Home</title><a href="/answer?after=200&html=<title>Help</title>Manual" target=_blank>Help</a>
        <button onclick="window.open(page(`<button onclick='opener.postMessage(1, &quot;*&quot;); window.close()'>Agree</button>`, OTHER))">Sign</button>
        <script>onmessage = () => say('Signed')</script>"#).await;
    site.passes(r#"Click Help; Expect "Manual"; Expect the URL to contain "answer"; Switch to the Home tab; Expect no "Manual"; Switch to the Help tab; Close the tab; Click Sign; Click Agree; Expect "Signed""#).await;
    site.fails("Switch to the Shop tab", r#"no tab is called "Shop". The tabs are "Home""#).await;
}

#[tokio::test]
async fn a_dialog_must_be_answered_by_the_next_step() {
    let site = site(r#"<button onclick="say(confirm('Delete it?') ? 'deleted' : 'kept')">Delete</button>
        <button onclick="say('named ' + prompt('Name?'))">Rename</button><button onclick="alert('Hello'); say('after')">Greet</button>"#).await;
    site.passes(r#"Click Delete; Expect the dialog to say "Delete it?"; Dismiss the dialog; Expect "kept"; Click Rename; Accept the dialog with "Ada"; Expect "named Ada""#).await;
    site.passes(r#"Click Greet; Expect the dialog to say "Hello"; Expect "after""#).await;
    site.fails(r#"Click Delete; Expect "deleted""#, r#"Click "Delete": a dialog asks "Delete it?""#).await;
    site.fails("Accept the dialog", "no dialog is open").await;
}

#[tokio::test]
async fn history_routes_and_the_viewport() {
    let site = site(
        r#"<a href=/answer?html=Second>Next</a><button onclick="history.pushState(0, '', '/orders/13')">Orders</button>
        <style>@media (min-width: 500px) { p { display: none } }</style><p>Narrow</p>"#,
    )
    .await;
    site.passes(r#"Click Next; Expect "Second"; Go back; Click Orders; Expect the URL to contain "/orders/13"; Go back; Expect the URL not to contain "orders"; Reload; Set the viewport to 390x844; Expect "Narrow""#).await;
    site.fails(r#"Click Orders; Expect the URL to contain "/orders/1""#, "does not contain").await;
    site.fails("Go back", "there is no page to go back to").await;
}

#[tokio::test]
async fn closing_the_browser_forgets_what_was_stored() {
    let site = site(r#"<script>say(`cookie ${document.cookie || 'none'}, storage ${localStorage.a ?? 'none'}`); document.cookie = localStorage.a = 'kept'</script>"#).await;
    site.passes(
        r#"Reload; Expect "cookie kept, storage kept"; Close the browser; Open /; Expect "cookie none, storage none""#,
    )
    .await;
}

#[tokio::test]
async fn a_tab_that_crashes_or_hangs_fails_its_own_test_alone() {
    let site = site(r#"<button onclick="for (const heap = []; ; ) heap.push(new Array(3e7).fill(0.5))">Crash</button>
        <button onclick="for (;;);">Hang</button><button onclick="for (const end = Date.now() + 2000; Date.now() < end; ); say('Done')">Think</button>"#).await;
    site.fails(r#"Click Crash; Expect no "Error""#, "the tab has crashed").await;
    site.fails(r#"Click Hang; Expect no "Error""#, "has not responded").await;
    site.passes(r#"Click Think; Expect "Done""#).await;
}

#[tokio::test]
async fn a_failure_keeps_the_console_and_the_requests() {
    let site =
        site(r#"<button onclick="console.error('No stock', 7); fetch('/answer?status=404'); missing()">Buy</button>"#)
            .await;
    let outcome = site.run(r#"Click Buy; Expect "Bought""#, std::time::Duration::from_secs(1)).await;
    let origin = site.options.base_url.as_ref().unwrap();
    assert_eq!(
        outcome.troubles().collect::<Vec<_>>(),
        [
            "Console: No stock 7",
            "Console: Uncaught ReferenceError: missing is not defined",
            &format!("Request: GET {origin}answer?status=404 → 404")
        ]
    );
}

#[tokio::test]
async fn the_browser_cannot_reach_signoff_or_files() {
    let signoff = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = signoff.local_addr().unwrap().port();
    let html = format!(
        r#"<a href="http://localhost:{port}/">Visit</a><button onclick="new WebSocket('ws://127.0.0.1:{port}').onerror = () => say('refused')">Call</button>"#
    );
    let site = site_within(&html, Reach { own_port: Some(port) }).await;
    site.passes(r#"Click Call; Expect "refused""#).await;
    site.fails(r#"Click Visit; Expect no "Anything""#, "that is Signoff itself").await;
    site.fails(&format!("Open file://{}", site.folder.path().display()), "opens only http and https").await;
    signoff.set_nonblocking(true).unwrap();
    assert_eq!(signoff.accept().unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}

#[tokio::test]
async fn a_secret_stays_out_of_messages_and_off_other_origins() {
    let mut site = site(r#"<input aria-label=Key oninput="p.textContent = 'Key is ' + this.value"><p id=p></p><a onclick="location = page('<input aria-label=Key>', OTHER)" href=#>Away</a>"#).await;
    let origins = site.options.base_url.iter().map(|url| url.origin().ascii_serialization()).collect();
    site.options
        .secrets
        .extend([("KEY".to_string(), Secret { value: "open-sesame-1".into(), origins: Some(origins) })]);
    site.fails(
        r#"Type {{secret.KEY}} into Key; Expect Key to have the value "x""#,
        r#"has the value "{{secret.KEY}}""#,
    )
    .await;
    site.fails(
        "Type {{secret.KEY}} into Key; Remember Key as copy; Click Away; Type {{copy}} into Key",
        "the secret KEY was not given for http://localhost",
    )
    .await;
    site.fails("Type {{secret.OTHER}} into Key", "set SIGNOFF_SECRET_OTHER").await;
}
