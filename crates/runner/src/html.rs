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
    worst_first.sort_by_key(|(_, outcome)| (outcome.verdict == Verdict::Passed, !outcome.is_flaky()));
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
                @for (test, outcome) in worst_first {
                    details.test open[outcome.verdict == Verdict::Failed] {
                        summary { b class=(outcome.word()) { (outcome.word()) } (test.content.title) small { (outcome.duration.as_millis()) " ms" } }
                        @for attempt in &outcome.failed_attempts { details { summary { "An earlier attempt, which failed" } (evidence(test, attempt)) } }
                        (evidence(test, outcome))
                    }
                }
            }
        }
    };
    page.into_string()
}

fn evidence(test: &Test, outcome: &Outcome) -> Markup {
    let evidence = &outcome.evidence;
    html! {
        @if let Some(failure) = outcome.failure_in(test) { p.failed { (failure) } }
        @for step in &evidence.steps {
            details open[step.verdict == Verdict::Failed] {
                summary { b class=(step.verdict.label().to_lowercase()) { (step.verdict.label()) } (step.text) small { (step.milliseconds) " ms" } }
                @if let Some(message) = &step.message { p { (message) } }
                @if let Some(picture) = &step.screenshot { img src=(picture) alt="The page after this step"; }
            }
        }
        @for error in &evidence.page_errors { p { "Uncaught on the page: " code { (error) } } }
        @if !evidence.values.is_empty() {
            p { @for (token, value) in &evidence.values { code { (token) } " = " (value) br; } small { "Seed " (evidence.seed) } }
        }
    }
}
