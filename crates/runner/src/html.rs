//! A run's results as one HTML file that needs nothing else.

use base64::Engine;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use signoff_browser::Session;
use signoff_project::Test;
use signoff_protocol::{StepResult, Verdict};

use crate::{Observer, Outcome};

/// Puts a screenshot of each step into its result, as a data address.
pub struct InlinePictures {
    pub wanted: bool,
}

impl Observer for InlinePictures {
    async fn step(&self, steps: &mut [StepResult], index: usize, session: Option<&Session>) {
        let Some(session) = session.filter(|session| self.wanted && session.can_be_pictured()) else { return };
        // A step's verdict does not depend on whether a picture could be taken.
        let jpeg = session.screenshot().await.ok();
        steps[index].screenshot =
            jpeg.map(|jpeg| format!("data:image/jpeg;base64,{}", base64::prelude::BASE64_STANDARD.encode(jpeg)));
    }
}

pub fn html_report(results: &[(&Test, Outcome)], summary: &str) -> String {
    let mut worst_first: Vec<_> = results.iter().collect();
    worst_first.sort_by_key(|(_, outcome)| {
        (outcome.verdict != Verdict::Failed, outcome.verdict == Verdict::Passed, !outcome.is_flaky())
    });
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                title { "Signoff: " (summary) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                h1 { (summary) }
                @for (index, (test, outcome)) in worst_first.into_iter().enumerate() {
                    details.test open[matches!(outcome.verdict, Verdict::Failed | Verdict::Healed)] {
                        summary { b class=(outcome.word()) { (outcome.word()) } (test.content.title) small { (outcome.duration.as_millis()) " ms" } }
                        @for (number, attempt) in outcome.failed_attempts.iter().enumerate() { details { summary { "An earlier attempt, which failed" } (evidence(test, attempt, &format!("{index}-{number}"))) } }
                        (evidence(test, outcome, &index.to_string()))
                    }
                }
            }
        }
    };
    page.into_string()
}

/// `id` tells this filmstrip's radio buttons from the others'.
fn evidence(test: &Test, outcome: &Outcome, id: &str) -> Markup {
    let evidence = &outcome.evidence;
    let steps = &evidence.steps;
    let shown = steps.iter().position(|step| matches!(step.verdict, Verdict::Failed | Verdict::Healed));
    let shown = shown.or_else(|| steps.iter().rposition(|step| step.screenshot.is_some()));
    html! {
        @if let Some(failure) = outcome.failure_in(test) { p.failed { (failure) } }
        .filmstrip {
            @for (index, step) in steps.iter().enumerate() {
                label {
                    input type="radio" name=(id) checked[shown == Some(index)];
                    b class=(step.verdict.label().to_lowercase()) { (step.verdict.label()) }
                    span { (step.text) @if let Some(message) = &step.message { br; small { (message) } } }
                    small { (step.milliseconds) " ms" }
                }
                @if let Some(picture) = &step.screenshot { img src=(picture) alt={ "The page after step " (index + 1) }; }
            }
        }
        @for healing in &evidence.healings {
            table {
                caption { "Healed: " (healing.old.target) }
                tr { th {} th { "Recorded" } th { "Found now" } }
                @for (signal, old, new) in healing.side_by_side() {
                    tr.healed[old != new] { th { (signal) } td { (old) } td { (new) } }
                }
            }
        }
        @if !evidence.page_errors.is_empty() {
            table { caption { "Console errors" } @for error in &evidence.page_errors { tr { td { code { (error) } } } } }
        }
        @if !evidence.requests.is_empty() {
            table {
                caption { "Requests" }
                @for request in &evidence.requests {
                    tr.failed[request.went_wrong()] {
                        th { (request.answer()) } td { code { (request.method) " " (request.url) } } th { (request.milliseconds) " ms" }
                    }
                }
            }
        }
        @if !evidence.values.is_empty() {
            table {
                caption { "Values, from the seed " (evidence.seed) }
                @for (token, value) in &evidence.values { tr { th { code { (token) } } td { (value) } } }
            }
        }
    }
}
