//! Whether a test can fail.

use signoff_protocol::{Finding, TestContent};
use signoff_runner::prove;
use tokio_util::sync::CancellationToken;

use crate::site::site;

#[tokio::test]
async fn only_a_failed_check_is_proof() {
    let site = site(r#"<h1>Notes</h1><p>Milk</p><input aria-label=Note id=n><button onclick="fetch('/answer', { method: 'POST' }).then(() => say('Saved ' + n.value))">Save</button>
        <button onclick="say('Panel')">More</button><button onclick="say('Total: 5')">Sum</button><button onclick="confirm('Sure?') && say('Gone')">Delete</button>"#).await;
    let options = signoff_runner::Options { timeout: std::time::Duration::from_millis(1500), ..site.options.clone() };
    for (steps, finding, headline) in [
        (
            r#"Type a into Note; Click Save; Click More; Expect "Saved a""#,
            Finding::Proven,
            "Passes on replay. Fails without step 3.",
        ),
        (r#"Click Delete; Accept the dialog; Expect "Gone""#, Finding::Proven, "Fails without step 2."),
        (r#"Click Save; Expect "Notes""#, Finding::ChecksNothing, "also without step 2: it checks nothing"),
        ("Click Save", Finding::ChecksNothing, "checks nothing"),
        ("Click Sum; Expect the Total value to contain 5", Finding::Inconclusive, "inconclusive"),
        (r#"Type Milk into Note; Click Save; Expect "Milk""#, Finding::Inconclusive, "inconclusive"),
        (r#"Click Save; Expect "Lost""#, Finding::FailsOnReplay, "Fails on replay, at step 3."),
    ] {
        let content = TestContent {
            steps: ["Open /"].into_iter().chain(steps.split("; ")).map(String::from).collect(),
            ..TestContent::default()
        };
        let proof = prove(&site.browser, content, &options, |_| None, &CancellationToken::new()).await;
        assert!(proof.finding == finding && proof.headline.contains(headline), "{steps}: {proof:?}");
    }
}
