//! A feature, the step definitions that it lacks, and a test case that runs it.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use heck::ToUpperCamelCase;
use signoff_project::Test;
use signoff_protocol::TestContent;
use signoff_steps::{LineKind, Phrase, Step};

use super::Writer;
use super::script::{IMPORTS, Script, string};
use super::xml::{entity, guid, leaf};
use crate::indented;
use crate::selection::steps_of;

/// Katalon still reads these, and its older versions read no others.
const CUCUMBER: &str = "import cucumber.api.java.en.Given\n";

fn exactly(text: &str) -> String {
    let escaped = text.chars().flat_map(|c| "\\.[]{}()*+?^$|".contains(c).then_some('\\').into_iter().chain([c]));
    format!("^{}$", escaped.collect::<String>())
}

impl Writer<'_> {
    /// Gives the id of the test case that runs it.
    pub(super) fn feature(&mut self, case: &TestContent, origin: Option<(&TestContent, String)>) -> Result<String> {
        let is_same = origin.as_ref().is_some_and(|(known, _)| known.gherkin == case.gherkin);
        let path = origin.map_or_else(
            || {
                format!(
                    "Include/features/{}.feature",
                    self.free_id("Include/features", &case.path, &case.title, "feature")
                )
            },
            |(_, path)| path,
        );
        if !is_same {
            ensure!(case.data.is_empty(), "Katalon cannot bind a feature to test data. Use an outline");
            self.definitions(case)?;
            self.put(&path, &format!("{}\n", case.gherkin));
        }
        let runs_it = |unit: &crate::groovy::Unit| {
            unit.body.iter().any(|statement| unit.code_of(statement).to_lowercase().contains(&path.to_lowercase()))
        };
        if let Some(runner) = self.project.cases.values().find(|own| own.script.iter().any(|(_, unit)| runs_it(unit))) {
            return Ok(runner.id.clone());
        }
        if is_same {
            return Ok(String::new());
        }
        let id = self.free_id("Test Cases", &case.path, &case.title, "tc");
        self.put(
            &format!("Test Cases/{id}.tc"),
            &entity(
                "TestCaseEntity",
                &id,
                &case.description,
                [leaf("comment", ""), leaf("testCaseGuid", &guid(&path))],
            ),
        );
        self.put(
            &format!("Scripts/{id}/Script1.groovy"),
            &format!("{IMPORTS}\nCucumberKW.runFeatureFile({})\n", string(&path)),
        );
        Ok(id)
    }

    /// Each line gets a definition of its own words, since a line's values may be tokens that only its code can fill in.
    fn definitions(&mut self, case: &TestContent) -> Result<()> {
        let annotations = self
            .project
            .classes
            .values()
            .flat_map(|(class, _)| &class.methods)
            .flat_map(|method| method.annotations.iter().map(move |one| (method, one)));
        let patterns: Vec<_> = annotations.filter(|(_, (name, _))| name != "Keyword").collect();
        let phrases: Vec<Phrase> = patterns
            .iter()
            .filter_map(|(method, (_, pattern))| {
                Phrase::parse(&crate::katalon::definitions::phrase_of(pattern, method)?).ok()
            })
            .collect();
        let (mut lacking, scenarios) = (BTreeMap::new(), signoff_project::runs_in(Test::stored(case.clone()))?);
        for scenario in scenarios {
            let has_more: Vec<bool> = scenario
                .document
                .lines
                .iter()
                .map(|line| !line.rows.is_empty() || line.text.to_lowercase().starts_with("run the script"))
                .collect();
            let scenario = self.selection.keywords.resolved(scenario);
            steps_of(&scenario)?;
            for (line, has_more) in scenario.document.lines.into_iter().zip(has_more) {
                let LineKind::Steps(steps) = line.kind else { continue };
                let pattern = exactly(&line.text);
                let earlier = self.defined.get(&pattern).map(|earlier| *earlier == steps);
                ensure!(
                    earlier != Some(false),
                    "\"{}\" stands for other steps elsewhere, and Cucumber allows one definition",
                    line.text
                );
                let is_defined = patterns.iter().any(|(_, (_, own))| *own == pattern)
                    || phrases.iter().any(|phrase| phrase.fits(&line.text));
                self.defined.insert(pattern.clone(), steps.clone());
                lacking
                    .extend((earlier.is_none() && !is_defined).then_some((lacking.len(), (pattern, steps, has_more))));
            }
        }
        let (mut script, mut methods) = (Script::new(self, &case.base_url, &[], true), Vec::new());
        for (index, (pattern, steps, has_more)) in &lacking {
            script.browser = None;
            let body = indented(script.statements(&Vec::<&Step>::from_iter(steps))?, "    ");
            methods.push(format!(
                "\n@Given({})\ndef step{}({}) {{\n{body}}}",
                string(pattern),
                index + 1,
                if *has_more { "Object below" } else { "" }
            ));
        }
        let members = indented(script.declarations.into_iter().chain(methods), "    ");
        if !lacking.is_empty() {
            self.class("Include/scripts/groovy", &case.title.to_upper_camel_case(), "StepsOf", CUCUMBER, &members)?;
        }
        Ok(())
    }
}
