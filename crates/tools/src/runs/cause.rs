//! What a failure's own evidence points to. It is where a person or a model starts, and never a verdict.

use signoff_protocol::{Culprit, Evidence, Exchange};
use signoff_steps::Document;

const OF_THE_ENVIRONMENT: [&str; 7] =
    ["ERR_", "is not set", "certificate", "the browser has", "inbox", "base URL", "cannot be reached"];

pub fn likely_cause(evidence: &Evidence) -> Option<(Culprit, String)> {
    let failure = evidence.failure()?;
    let (message, document) = (failure.message.as_deref().unwrap_or_default(), Document::parse(&failure.text));
    let answered = |is_it: fn(u16) -> bool| evidence.requests.iter().rfind(|request| request.status.is_some_and(is_it));
    let in_words = |request: &Exchange| format!("{} {} answered {}.", request.method, request.url, request.answer());
    let step = document.steps().next().map(|(_, step)| step);
    // A check's message quotes the page, which may say anything.
    let is_a_check = step.is_some_and(|step| step.is_check()) || message.contains(", Expect ");
    Some(if let Some(request) = answered(|status| matches!(status, 502..=504)) {
        (Culprit::Environment, format!("The site was not available: {}", in_words(request)))
    } else if let Some(request) = answered(|status| status >= 500) {
        (Culprit::Application, in_words(request))
    } else if !is_a_check && OF_THE_ENVIRONMENT.iter().any(|sign| message.contains(sign)) {
        (Culprit::Environment, "The test could not get at the site, or lacked something that it needs.".into())
    } else if evidence.steps.iter().all(|step| !step.verdict.is_pass()) && evidence.requests.is_empty() {
        (Culprit::Test, "It could not be started as it is written.".into())
    } else if let Some(error) = evidence.page_errors.iter().rfind(|error| error.contains("Error")) {
        (Culprit::Application, format!("The page reported {error}"))
    } else if message.contains(signoff_runner::ERROR_PAGE) {
        (Culprit::Application, "The site showed what looks like an error page.".into())
    } else if is_a_check {
        (
            Culprit::Application,
            "Every action worked, and a check did not hold. If the change was meant, the check is out of date.".into(),
        )
    } else {
        (
            Culprit::Test,
            "The page loaded with no error, and the step does not fit it. The page may have been redesigned.".into(),
        )
    })
}

#[cfg(test)]
mod tests {
    use signoff_protocol::{StepResult, Verdict};

    use super::*;

    #[test]
    fn the_evidence_points_to_one_of_three() {
        for (step, message, status, culprit) in [
            ("Open /", "the page cannot be opened: ERR_CONNECTION_REFUSED", 0, Culprit::Environment),
            ("Click \"Pay\"", "a server error", 503, Culprit::Environment),
            ("Click \"Pay\"", "a server error", 500, Culprit::Application),
            ("Expect \"Your inbox\"", "\"Your inbox\" is not on the page", 200, Culprit::Application),
            ("Click \"Pay\"", "\"Pay\" is not on the page", 200, Culprit::Test),
        ] {
            let steps =
                vec![StepResult { message: Some(message.into()), ..StepResult::new(1, step.into(), Verdict::Failed) }];
            let evidence = Evidence {
                steps,
                requests: vec![Exchange { status: Some(status), ..Exchange::default() }],
                ..Evidence::default()
            };
            assert_eq!(likely_cause(&evidence).unwrap().0, culprit, "{step} {status}");
        }
    }
}
