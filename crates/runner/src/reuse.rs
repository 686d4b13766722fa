//! `Run the test`.

use signoff_project::Test;
use signoff_protocol::Mark;
use signoff_steps::{Step, Value};

use crate::{Cause, Failure, Next, Player};

impl Player {
    /// Plays another test's steps in this session. What it remembers stays known; its arguments do not.
    pub(crate) async fn run_other_test(
        &mut self,
        title: &Value,
        arguments: &[(String, Value)],
        next: Next<'_>,
    ) -> Result<(), Failure> {
        let title = self.values.resolve(title)?;
        let test = self.other_test(&title).await?;
        let given = arguments
            .iter()
            .map(|(name, value)| Ok((name.clone(), self.values.resolve(value)?)))
            .collect::<Result<_, String>>()?;
        self.values.arguments.push(given);
        self.running.push(test.content.title.clone());
        if let Ok(url) = test.content.base_url.parse() {
            self.assume_base_url(url);
        }
        let outcome = if test.is(Mark::AuthTest) {
            self.log_in(&test, next).await
        } else {
            self.play_steps_of(&test, next).await
        };
        self.running.pop();
        self.values.arguments.pop();
        outcome
    }

    async fn other_test(&self, title: &str) -> Result<Test, Failure> {
        if self.running.iter().any(|running| running.to_lowercase() == title.to_lowercase()) {
            return Err(format!(
                "these tests run each other for ever: \"{}\" → \"{title}\"",
                self.running.join("\" → \"")
            )
            .into());
        }
        let mut found = match &self.options.source {
            Some(source) => source.tests_titled(title).await.map_err(|error| format!("{error:#}"))?,
            None => Vec::new(),
        };
        let test = found.pop().ok_or_else(|| format!("there is no test called \"{title}\""))?;
        let unread = test.document.unread().next().map(|(line, error)| format!("line {}: {error}", line.number));
        let cleans_up = test.document.steps().any(|(_, step)| *step == Step::Afterwards);
        let fault =
            (!found.is_empty()).then(|| "more than one test has that title".into()).or(test.fault.clone()).or(unread);
        match fault.or_else(|| {
            cleans_up.then(|| "its Afterwards steps would undo it before this test could use it. Move them here".into())
        }) {
            Some(fault) => Err(format!("\"{title}\" cannot be run: {fault}").into()),
            None => Ok(test),
        }
    }

    pub(crate) async fn play_steps_of(&mut self, test: &Test, after: Next<'_>) -> Result<(), Failure> {
        let steps: Vec<(usize, &Step)> = test.document.steps().collect();
        for (index, (line, step)) in steps.iter().enumerate() {
            let next = steps.get(index + 1).map_or(after, |(_, next)| Next::Step(next));
            if let Err(failure) = Box::pin(self.play_and_follow_up(step, next)).await {
                return Err(Failure {
                    // A choice made for it would not be kept in the other test.
                    cause: if failure.cause == Cause::Untrue { Cause::Untrue } else { Cause::Other },
                    message: format!("in \"{}\", line {line}, {step}: {}", test.content.title, failure.message),
                    ..failure
                });
            }
        }
        Ok(())
    }
}
