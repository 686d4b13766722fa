//! Verdicts that depend on when things happen.

use std::time::Duration;

use signoff_protocol::Verdict;

use crate::site::site;

#[tokio::test]
async fn an_action_waits_for_the_requests_of_the_last() {
    let site = site(r#"<button onclick="fetch('/answer?after=500').then(() => (f.value = ''))">Load</button><input id=f aria-label=Name>"#).await;
    site.passes(r#"Click Load; Type Ada into Name; Wait 600 ms; Expect Name to have the value "Ada""#).await;
}

#[tokio::test]
async fn a_check_cannot_pass_by_being_early() {
    let site = site(r#"<p id=p>In stock</p><button onclick="fetch('/answer?after=300').then(() => setTimeout(() => say('Error'), 400))">Save</button>
        <button onclick="fetch('/answer?after=300').then(() => p.remove())">Buy</button><button onclick="fetch('/answer?after=60000')">Hang</button>
        <input aria-label=Filter oninput="clearTimeout(window.t); t = setTimeout(() => l.lastChild.remove(), 300)"><ul id=l><li>a</li><li>b</li></ul>"#).await;
    site.fails(r#"Click Save; Expect no "Error""#, "appeared on the page").await;
    site.fails(r#"Click Buy; Expect "In stock""#, "is not on the page").await;
    site.fails("Type a into Filter; Expect 2 rows", "has 1 row, not 2").await;
    site.fails(r#"Click Hang; Expect no "Error""#, "still waiting for GET /answer").await;
    site.passes(r#"Click Save; If "Error" is visible, click Buy; Expect no "In stock""#).await;
}

#[tokio::test]
async fn a_message_that_flashed_up_counts_as_seen() {
    let site = site(
        r#"<button onclick="say('Copied'); setTimeout(() => document.body.lastChild.remove(), 300)">Copy</button>
        <p id=p>Milk <button onclick="p.append(' leaving'); setTimeout(() => p.remove(), 200)">Remove</button></p>"#,
    )
    .await;
    site.passes(r#"Click Copy; Wait 600 ms; Expect "Copied"; Click Remove; Expect no "Milk"; Expect no "Copied""#)
        .await;
    site.fails(r#"Click Copy; Wait 600 ms; Expect no "Copied""#, "appeared on the page").await;
}

#[tokio::test]
async fn a_server_error_fails_the_step_that_caused_it() {
    let site = site(
        r#"<button onclick="say('Saved'); fetch('/answer?status=500&after=300', { method: 'POST' })">Save</button>
        <button onclick="fetch(OTHER + '/answer?status=503').catch(() => {}); say('Tracked')">Track</button>"#,
    )
    .await;
    site.fails(r#"Click Save; Expect "Saved""#, r#"Click "Save": the site answered 500 to POST /answer"#).await;
    site.passes(r#"Click Track; Expect "Tracked"; Open /answer?status=500; Expect the status to be 5xx"#).await;
}

#[tokio::test]
async fn polling_does_not_hold_a_check_up_for_ever() {
    let site = site(r#"<p id=c></p><button onclick="say('Done')">Go</button><script>setInterval(() => (c.textContent = Date.now()), 30);
        (async function poll() { await fetch('/answer?after=100&t=' + Date.now()); setTimeout(poll, 100) })()</script>"#).await;
    let outcome = site.run(r#"Click Go; Expect no "Error"; Expect "Done""#, Duration::from_secs(600));
    assert_eq!(tokio::time::timeout(Duration::from_secs(120), outcome).await.unwrap().verdict, Verdict::Passed);
}

#[tokio::test]
async fn a_target_that_moves_or_is_drawn_anew_is_still_hit() {
    let site = site(r#"<style>@keyframes slide { from { translate: 600px } }</style>
        <button style="animation: slide .6s" onclick="say(this.getAnimations().length ? 'moving' : 'still')">Slide</button><div id=d></div>
        <script>setInterval(() => (d.innerHTML = '<button onmousedown="say(`hit`)">Again</button>'), 120)</script>"#).await;
    site.passes(r#"Click Slide; Expect "still"; Click Again; Expect "hit""#).await;
}

#[tokio::test]
async fn clean_up_runs_after_a_failure_and_the_rest_does_not() {
    let site = site("<button>Tidy</button>").await;
    let outcome = site.run(r#"Expect "Nothing"; Click Tidy; Afterwards:; Click Tidy"#, Duration::from_secs(1)).await;
    let verdicts: Vec<Verdict> = outcome.evidence.steps.iter().map(|step| step.verdict).collect();
    assert_eq!(verdicts, [Verdict::Passed, Verdict::Failed, Verdict::Skipped, Verdict::Skipped, Verdict::Passed]);
    assert_eq!(outcome.verdict, Verdict::Failed);
}

#[tokio::test]
async fn a_panel_that_blinks_as_it_closes_has_not_flashed_up() {
    let site = site(r#"<p id=p>Details</p><button onclick="[0, 120, 240].forEach((delay) => setTimeout(() => (p.hidden = !p.hidden), delay))">Fold</button>"#).await;
    site.passes(r#"Click Fold; Expect no "Details""#).await;
    site.fails(r#"Click Fold; Wait 500 ms; Click Fold; Expect no "Details""#, "appeared on the page").await;
}
