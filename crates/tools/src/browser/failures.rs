//! Puts what went wrong in a conversation's browser into the Bug Ledger.

use anyhow::Result;
use signoff_gate::Journal;
use signoff_protocol::{Bug, Event, Evidence, NoticeKind, StepResult, Verdict};
use signoff_runner::Cause;
use signoff_steps::Step;

use super::Studio;
use crate::Workbench;

const FAILED_CHECK: &str = "failed-check";

impl Studio {
    /// A target that is not found says more of the step than of the site, and so does a check that is then reworded.
    pub(super) fn follow_failures(&mut self, step: &Step, result: &StepResult, cause: &Cause) {
        if step.is_check() {
            self.failures.retain(|failure| failure.rule != FAILED_CHECK);
        }
        let Some(session) = self.player.open_session().filter(|_| result.verdict == Verdict::Failed) else { return };
        let url = session.url().unwrap_or_default();
        let (rule, title, expected) = match cause {
            Cause::ServerError(address) => (
                "server-error",
                format!("{} answers with a server error", signoff_project::page_of(address.path())),
                "An answer that is not a 5xx".into(),
            ),
            Cause::Untrue => {
                let page = url.parse().map(|url: url::Url| signoff_project::page_of(url.path())).unwrap_or_default();
                (FAILED_CHECK, format!("{} fails on {page}", result.text), result.text.clone())
            }
            _ => return,
        };
        let passed =
            self.recording.kept().map(|(_, recorded)| StepResult::new(0, recorded.step.to_string(), Verdict::Passed));
        let steps = passed.chain([result.clone()]).zip(1..).map(|(step, line)| StepResult { line, ..step }).collect();
        let evidence = Evidence {
            steps,
            requests: session.exchanges(),
            page_errors: session.page_errors(),
            ..Evidence::default()
        };
        self.failures.push(Bug {
            title,
            rule: rule.into(),
            url,
            expected,
            found: result.message.clone().unwrap_or_default(),
            evidence,
        });
    }
}

impl Workbench {
    pub async fn file_failures(&self) -> Result<()> {
        let failures = self.studio.lock().await.as_mut().map(|studio| std::mem::take(&mut studio.failures));
        let Some(conversation) = self.log.conversation() else { return Ok(()) };
        for mut bug in failures.into_iter().flatten() {
            for step in &mut bug.evidence.steps {
                step.screenshot = self.account.store().copy_picture(step.screenshot.as_deref()).await?;
            }
            let id = self.account.observe(conversation, bug).await?;
            self.log.append(vec![Event::notice(NoticeKind::Bug(id), "This failure is in the Bug Ledger.")]).await?;
        }
        Ok(())
    }
}
