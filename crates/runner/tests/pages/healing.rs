//! Recorded targets on pages that have changed.

use std::time::Duration;

use futures::StreamExt;
use signoff_project::{Repository, Secret};
use signoff_protocol::Verdict;
use signoff_runner::Outcome;

use crate::site::{Site, site};

const TIMEOUT: Duration = Duration::from_millis(1000);
const REPORTING: &str = "<script>for (const type of ['click', 'input', 'change', 'submit']) addEventListener(type, (event) => {
    const control = event.target.closest('[data-say]');
    if (type === 'submit' || event.target.closest('a[href]')) event.preventDefault();
    if (control && type !== 'submit' && (type !== 'click' || !control.matches('select, textarea, input:not([type=submit], [type=button], [type=image])'))) say(control.dataset.say);
})</script>";

#[derive(serde::Deserialize)]
struct Case {
    name: String,
    steps: String,
    before: String,
    after: String,
}

async fn record(site: &mut Site, steps: &str) -> Outcome {
    site.options.records = true;
    let outcome = site.run(steps, Duration::from_secs(5)).await;
    assert!(outcome.verdict.is_pass(), "{steps}\n{:?}", outcome.evidence.failure());
    let mut repository = Repository::default();
    outcome.objects.iter().for_each(|object| repository.note(object.clone()));
    repository.write(&Repository::file_in(site.folder.path())).expect("a written repository");
    site.read_folder();
    outcome
}

/// Each case's name, and its outcome on the changed page.
async fn replay(cases: &str) -> Vec<(String, Outcome)> {
    let first = site("").await;
    let replay = async |case: Case| {
        let mut site = first.sibling(&format!("{REPORTING}{}", case.before)).await;
        record(&mut site, &case.steps).await;
        assert_eq!(site.run(&case.steps, Duration::from_secs(5)).await.verdict, Verdict::Passed, "{}", case.name);
        site.show(&format!("{REPORTING}{}", case.after));
        (case.name, site.run(&case.steps, TIMEOUT).await)
    };
    let cases: Vec<Case> = serde_saphyr::from_str(cases).expect("cases");
    assert!(cases.len() >= 40);
    futures::stream::iter(cases).map(replay).buffered(3).collect().await
}

#[tokio::test]
async fn nine_in_ten_harmless_redesigns_heal() {
    let outcomes = replay(include_str!("redesigns.yaml")).await;
    let unhealed = outcomes.iter().filter(|(_, outcome)| !outcome.verdict.is_pass());
    let unhealed: Vec<_> =
        unhealed.map(|(name, outcome)| (name, outcome.evidence.failure().map(|step| &step.message))).collect();
    println!("{} of {} did not heal: {unhealed:#?}", unhealed.len(), outcomes.len());
    assert!(unhealed.len() * 10 <= outcomes.len());
}

#[tokio::test]
async fn no_real_breakage_heals() {
    let outcomes = replay(include_str!("breakages.yaml")).await;
    let missed = outcomes
        .iter()
        .filter(|(_, outcome)| outcome.verdict != Verdict::Failed || !outcome.evidence.healings.is_empty());
    let missed: Vec<_> = missed
        .map(|(name, outcome)| (name, outcome.evidence.healings.first().map(|healing| &healing.evidence)))
        .collect();
    assert!(missed.is_empty(), "{missed:#?}");
}

#[tokio::test]
async fn a_healing_is_reported_until_it_is_recorded_and_never_changes_a_check() {
    let page = |name: &str| format!(r#"<button id=save onclick="say('done')">{name}</button><button>Cancel</button>"#);
    let mut site = site(&page("Save")).await;
    let (acting, checking) = (r#"Click Save; Expect "done""#, "Expect Save to be visible");
    record(&mut site, acting).await;
    site.show(&page("Store"));
    for _ in 0..2 {
        let outcome = site.run(acting, TIMEOUT).await;
        assert_eq!((outcome.verdict, outcome.evidence.steps[1].verdict), (Verdict::Healed, Verdict::Healed));
        assert_eq!(outcome.evidence.healings[0].side_by_side()[0], ("Name".into(), "Save".into(), "Store".into()));
    }
    site.fails(checking, "is not on the page").await;
    assert_eq!(record(&mut site, acting).await.verdict, Verdict::Healed);
    site.passes(acting).await;
}

#[tokio::test]
async fn a_recorded_check_is_not_satisfied_by_a_look_alike() {
    let mut site = site("<button>Save</button><button>Save draft</button>").await;
    record(&mut site, "Expect Save to be visible").await;
    site.show("<button>Save draft</button>");
    site.fails("Expect Save to be visible", r#"It now matches only the "Save draft" button"#).await;
}

#[tokio::test]
async fn what_was_recorded_replays_though_a_target_stood_for_several_elements() {
    let mut site = site(r#"<a href=# onclick="this.textContent = 'Cart ' + Math.ceil(Math.random() * 99)">Cart</a>
        <button onclick="this.textContent = this.textContent === 'Next: address' ? 'Next: payment' : 'Done'">Next: address</button>
        <ul><li>Lamp <button onclick="parentNode.remove()">Remove</button><li>Mug <button onclick="parentNode.remove()">Remove</button></ul>"#).await;
    let steps = "Click Cart; Click Cart; Click Next; Click Next; Click the first Remove button; Click the first Remove button; Expect 0 rows";
    record(&mut site, steps).await;
    site.passes(steps).await;
}

#[tokio::test]
async fn the_first_of_a_kind_is_whichever_is_first() {
    let order = |name: &str, said: &str| format!(r#"<li><a href=#{name} onclick="say('{said}')">Order for {name}</a>"#);
    let (mut site, steps) = (site(&order("Ada", "opened")).await, r#"Click the first Order link; Expect "opened""#);
    record(&mut site, steps).await;
    site.show(&(order("Bob", "broken") + &order("Ada", "opened")));
    site.fails(steps, r#"Expect "opened""#).await;
    site.show(&(order("Bob", "opened") + &order("Ada", "broken")));
    site.passes(steps).await;
}

#[tokio::test]
async fn one_wording_may_stand_for_another_element_in_another_state() {
    let mut site = site(r#"<div id=d><button id=one onclick="d.innerHTML = `<button id=one>Back</button><button id=two onclick=&quot;say('done')&quot;>Continue</button>`">Continue</button></div>"#).await;
    let steps = r#"Click Continue; Click Continue; Expect "done""#;
    record(&mut site, steps).await;
    site.passes(steps).await;
}

#[tokio::test]
async fn data_in_a_name_may_change() {
    let page = |inbox: &str, day: &str| {
        format!(
            r#"<button>Inbox {inbox}</button><button>Delivery {day}</button><input aria-label=Title id=t>
        <button onclick="document.body.insertAdjacentHTML('beforeend', `<button>${{t.value}}</button>`)">Add</button>"#
        )
    };
    let mut site = site(&page("1 reply", "Mon 3rd Jan")).await;
    let steps =
        r#"Click Inbox; Click Delivery; Type "Report {{$uuid}}" into Title; Click Add; Click the Report button"#;
    record(&mut site, steps).await;
    site.show(&page("2 replies", "Tue 4th Feb"));
    site.passes(steps).await;
}

#[tokio::test]
async fn a_neighbours_secret_is_not_recorded_in_any_spelling() {
    let mut site = site("<button>Copy</button><button>Revoke sk_live_51Habc-XYZ987</button>").await;
    site.options.secrets.extend([("key".to_string(), Secret { value: "sk_live_51Habc-XYZ987".into(), origins: None })]);
    let recorded = format!("{:?}", record(&mut site, "Click Copy").await.objects).to_lowercase();
    assert!(recorded.contains("revoke") && !recorded.contains("51habc"), "{recorded}");
}

#[tokio::test]
async fn a_field_and_a_button_of_one_name_are_two_objects() {
    let page = |button: &str| {
        format!(
            "<form onsubmit=\"say('In: ' + user.value); return false\"><b>Login</b><br><input id=user><input type=submit value='{button}'></form>"
        )
    };
    let (mut site, steps) = (
        site(&page("Login")).await,
        r#"Click Login; Type ada into Login; Click Login; Type bob into Login; Expect "In: ada""#,
    );
    let targets = Vec::from_iter(record(&mut site, steps).await.objects.into_iter().map(|object| object.target));
    assert!(targets.contains(&r#"the "Login" field"#.into()), "{targets:?}");
    site.show(&page("Sign in"));
    assert_eq!(site.run(steps, TIMEOUT).await.verdict, Verdict::Healed);
}
