//! `Run the test`, and keywords.

use signoff_project::Test;
use signoff_protocol::Mark;
use signoff_steps::{Step, Token, Value};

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
        self.play_within(&test, arguments, next).await
    }

    pub(crate) async fn run_keyword(
        &mut self,
        phrase: &str,
        arguments: &[(String, Value)],
        next: Next<'_>,
    ) -> Result<(), Failure> {
        self.refuse_a_circle(phrase)?;
        let keyword = self
            .options
            .keywords()
            .await?
            .definition(phrase)
            .ok_or_else(|| format!("there is no keyword \"{phrase}\""))?;
        self.play_within(&runnable(keyword)?, arguments, next).await
    }

    /// A script gets the arguments of its keyword or test as `args`. They reach the page, so a secret must be for it.
    pub(crate) fn with_arguments(&mut self, script: &str, address: Option<&str>) -> Result<String, Failure> {
        let names: Vec<String> =
            self.values.arguments.last().into_iter().flatten().map(|(name, _)| name.clone()).collect();
        if names.is_empty() || !script.contains("args") {
            return Ok(script.into());
        }
        let given = names
            .into_iter()
            .map(|name| Ok((name.clone(), self.outgoing(&Token::Variable(name).into(), address)?.into())));
        Ok(format!(
            "const args = {};\n{{\n{script}\n}}",
            serde_json::Value::Object(given.collect::<Result<_, Failure>>()?)
        ))
    }

    async fn play_within(&mut self, test: &Test, arguments: &[(String, Value)], next: Next<'_>) -> Result<(), Failure> {
        let given = arguments
            .iter()
            .map(|(name, value)| Ok((name.clone(), self.values.resolve(value)?)))
            .collect::<Result<_, String>>()?;
        self.values.arguments.push(given);
        self.running.push(test.content.title.clone());
        if let Ok(url) = test.content.base_url.parse() {
            self.assume_base_url(url);
        }
        let outcome =
            if test.is(Mark::AuthTest) { self.log_in(test, next).await } else { self.play_steps_of(test, next).await };
        self.running.pop();
        self.values.arguments.pop();
        outcome
    }

    fn refuse_a_circle(&self, title: &str) -> Result<(), Failure> {
        if self.running.iter().any(|running| running.to_lowercase() == title.to_lowercase()) {
            return Err(format!(
                "these tests run each other for ever: \"{}\" → \"{title}\"",
                self.running.join("\" → \"")
            )
            .into());
        }
        Ok(())
    }

    async fn other_test(&self, title: &str) -> Result<Test, Failure> {
        self.refuse_a_circle(title)?;
        let mut found = match &self.options.source {
            Some(source) => source.tests_titled(title).await.map_err(|error| format!("{error:#}"))?,
            None => Vec::new(),
        };
        let test = found.pop().ok_or_else(|| format!("there is no test called \"{title}\""))?;
        let twin = (!found.is_empty()).then(|| "more than one test has that title".into());
        let is_a_feature =
            (!test.content.gherkin.is_empty()).then(|| "it is a feature. Make a keyword of the steps to reuse".into());
        runnable(
            self.options
                .keywords()
                .await?
                .resolved(Test { fault: twin.or(is_a_feature).or(test.fault.clone()), ..test }),
        )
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

fn runnable(test: Test) -> Result<Test, Failure> {
    let unread = test.document.unread().next().map(|(line, error)| format!("line {}: {error}", line.number));
    let cleans_up = test.document.steps().any(|(_, step)| *step == Step::Afterwards);
    let undone =
        cleans_up.then(|| "its Afterwards steps would undo it before this test could use it. Move them here".into());
    match test.fault.clone().or(unread).or(undone) {
        Some(fault) => Err(format!("\"{}\" cannot be run: {fault}", test.content.title).into()),
        None => Ok(test),
    }
}
