//! What a test will need, read from its steps and those of the tests that it runs.

use std::collections::{BTreeMap, BTreeSet};

use signoff_project::Test;
use signoff_protocol::Mark;
use signoff_steps::{Key, Step, Token, Value};

use crate::Options;

#[derive(Default)]
pub struct Needs {
    /// Each secret that is not set, with the first line that leads to it.
    pub missing_secrets: BTreeMap<String, usize>,
    /// Each Auth Test that it runs, with its arguments.
    pub(crate) accounts: BTreeSet<String>,
    pub changes_account: bool,
    pub(crate) reads_mail: bool,
    pub(crate) pastes: bool,
}

impl Needs {
    /// Whether it takes turns with the tests that change an account.
    pub fn uses_an_account(&self) -> bool {
        self.changes_account || !self.accounts.is_empty()
    }

    pub async fn of(test: &Test, options: &Options) -> Self {
        let (mut needs, options) = (Self::default(), &options.for_row_of(test));
        // Keywords that cannot be read are the error of the step that uses one.
        let keywords = options.keywords().await.unwrap_or_default();
        let environment = &options.environment;
        let templates = environment.headers.values().chain([&environment.basic_login]);
        templates.for_each(|template| needs.add_template(template, 1, options));
        let mut seen = BTreeSet::new();
        // Each test that is still to be read, with its arguments and the line of the outermost test that runs it.
        let mut unread = vec![(test.clone(), String::new(), None)];
        while let Some((test, arguments, outer_line)) = unread.pop() {
            needs.changes_account |= test.is(Mark::ChangesAccount);
            needs
                .accounts
                .extend(test.is(Mark::AuthTest).then(|| format!("{}{arguments}", test.content.title.to_lowercase())));
            for (line, step) in test.document.steps() {
                let line = outer_line.unwrap_or(line);
                needs.add_step(step, line, options);
                for step in step.with_inner() {
                    if let Step::Keyword { phrase, .. } = step
                        && seen.insert(phrase.clone())
                    {
                        unread
                            .extend(keywords.definition(phrase).map(|keyword| (keyword, step.to_string(), Some(line))));
                    }
                    let (Step::RunTest { title, arguments }, Some(source)) = (step, &options.source) else { continue };
                    let given: BTreeSet<String> =
                        arguments.iter().map(|(name, value)| format!(" {name}={value}")).collect();
                    let given: String = given.into_iter().collect();
                    if let Some(title) =
                        title.as_literal().filter(|title| seen.insert(format!("{}{given}", title.to_lowercase())))
                    {
                        // A test that cannot be found is the error of the step that runs it.
                        let others = source.tests_titled(title).await.unwrap_or_default();
                        unread.extend(
                            others.into_iter().map(|other| (keywords.resolved(other), given.clone(), Some(line))),
                        );
                    }
                }
            }
        }
        needs
    }

    fn add_step(&mut self, step: &Step, line: usize, options: &Options) {
        if step.with_inner().any(|step| matches!(step, Step::OpenEmailLink { .. } | Step::RememberEmailCode { .. })) {
            self.reads_mail = true;
            self.add_template(&options.environment.inbox_login, line, options);
        }
        let pastes = |key: &Key| {
            key.name.eq_ignore_ascii_case("v") && (key.modifiers.control || key.modifiers.meta) || key.name == "Insert"
        };
        self.pastes |= step.with_inner().any(|step| matches!(step, Step::Press { key, .. } if pastes(key)));
        for token in step.tokens() {
            let is_given = |name: &str| options.variables.iter().any(|(given, _)| given.eq_ignore_ascii_case(name));
            match &token {
                Token::Variable(name) if !is_given(name) => {
                    let defaults =
                        options.environment.variables.iter().filter(|(known, _)| known.eq_ignore_ascii_case(name));
                    defaults.for_each(|(_, template)| self.add_template(template, line, options));
                }
                token => self.add_token(token, line, options),
            }
        }
    }

    fn add_template(&mut self, template: &str, line: usize, options: &Options) {
        Value::parse(template).iter().flat_map(Value::tokens).for_each(|token| self.add_token(token, line, options));
    }

    fn add_token(&mut self, token: &Token, line: usize, options: &Options) {
        if let Token::Secret(name) | Token::Totp(name) = token
            && options.secrets.get(name).is_none_or(|secret| secret.value.is_empty())
        {
            self.missing_secrets.entry(name.to_uppercase()).or_insert(line);
        }
    }
}

/// Says that secrets are not set, and how to set them.
pub fn missing_secrets_in_words<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let names: Vec<&str> = names.into_iter().map(String::as_str).collect();
    let variables =
        names.iter().map(|name| format!("SIGNOFF_SECRET_{}", name.to_uppercase())).collect::<Vec<_>>().join(", ");
    match names[..] {
        [name] => format!("the secret {name} is not set. Add it in Settings, or set {variables}"),
        _ => format!("the secrets {} are not set. Add them in Settings, or set {variables}", names.join(", ")),
    }
}
