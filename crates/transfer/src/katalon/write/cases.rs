//! A test case's `.tc` file and its script.

use std::collections::HashMap;

use anyhow::{Result, anyhow};
use signoff_project::Test;
use signoff_protocol::{Kind, Mark, TestContent};
use signoff_steps::Step;

use super::Writer;
use super::script::{IMPORTS, Script, name_of, string};
use super::xml::{branch, children_of, entity, guid, leaf, with_children};
use crate::Selection;
use crate::selection::steps_of;

pub(super) fn key_of(case: &TestContent) -> (String, String) {
    (case.path.to_lowercase(), case.title.to_lowercase())
}

pub(super) fn arguments_in(selection: &Selection) -> HashMap<String, Vec<String>> {
    let mut all = HashMap::<String, Vec<String>>::new();
    let cases = selection.snapshot.cases.iter().flat_map(|(_, case)| selection.runs_of(case).into_iter().flatten());
    for test in
        cases.chain(selection.records(Kind::Keyword).filter_map(|keyword| selection.keywords.definition(&keyword.name)))
    {
        for step in test.document.steps().flat_map(|(_, step)| step.with_inner()) {
            let Step::RunTest { title, arguments } = step else { continue };
            let names = all.entry(title.template().to_lowercase()).or_default();
            names.extend(Vec::from_iter(
                arguments.iter().map(|(name, _)| name.clone()).filter(|name| !names.contains(name)),
            ));
        }
    }
    all
}

/// It says why, and fails.
pub(super) fn failing(steps: &[String], problem: &str) -> Vec<String> {
    // Groovy reads a backslash and a u even in a comment.
    let comments = steps.iter().flat_map(|step| step.lines()).map(|line| format!("// {}", line.replace("\\u", "\\ u")));
    comments.chain([format!("KeywordUtil.markFailedAndStop({})", string(problem))]).collect()
}

impl Writer<'_> {
    pub(super) fn id_of_a_callee(&mut self, title: &str) -> Result<String> {
        self.case(self.selection.titled(title)?).map_err(|error| anyhow!(error))
    }

    /// Writes it once, if it is new or has changed, and gives its id.
    pub(super) fn case(&mut self, case: &TestContent) -> Result<String, String> {
        let key = key_of(case);
        if !self.ids.contains_key(&key) {
            let id = self.write_case(case).map_err(|error| self.problem(&case.title, &error));
            self.ids.insert(key.clone(), id);
        }
        self.ids[&key].clone()
    }

    fn write_case(&mut self, case: &TestContent) -> Result<String> {
        let (project, origin) = (self.project, self.origins.get(&key_of(case)).cloned());
        if !case.gherkin.is_empty() {
            return self.feature(case, origin.filter(|(known, _)| !known.gherkin.is_empty()));
        }
        // A copy that was made for a suite's data, or a branch, has no files of its own.
        let own = origin.as_ref().filter(|(_, key)| {
            self.titles.get(key).is_some_and(|title| title.to_lowercase() == case.title.to_lowercase())
        });
        let own = own.and_then(|(known, key)| Some((*known, project.cases.get(key)?)));
        let is_same = |known: &TestContent| {
            (&known.steps, &known.data, &known.base_url) == (&case.steps, &case.data, &case.base_url)
        };
        let id = match (own, &origin) {
            (Some((_, own)), _) => own.id.clone(),
            (None, Some((known, key)))
                if is_same(known)
                    && let Some(original) = project.cases.get(key) =>
            {
                return Ok(original.id.clone());
            }
            _ => self.free_id("Test Cases", &case.path, &case.title, "tc"),
        };
        // Tests may run each other in a circle, which is for a run to refuse.
        self.ids.insert(key_of(case), Ok(id.clone()));
        let path = format!("Test Cases/{id}.tc");
        let mut text = self.text(&path)?.unwrap_or_else(|| {
            entity("TestCaseEntity", &id, "", [leaf("comment", ""), leaf("testCaseGuid", &guid(&path))])
        });
        let known = own.map(|(known, _)| known.clone()).unwrap_or_default();
        for (tag, old, new) in [
            ("description", known.description.clone(), case.description.clone()),
            ("tag", known.areas.join(","), case.areas.join(",")),
        ] {
            text = if old == new { text } else { with_children(&text, tag, &[leaf(tag, &new)])? };
        }
        let only_steps_differ =
            !is_same(&known) && case.data.is_empty() && known.data.is_empty() && known.base_url == case.base_url;
        if let Some((_, own)) =
            own.filter(|_| only_steps_differ && !self.arguments.contains_key(&case.title.to_lowercase()))
            && let (Some((file, _)), Some(script)) = (&own.script, self.patched(own, &known.steps, case))
        {
            self.put(file, &script);
        } else if own.is_none() || !is_same(&known) {
            self.export.notes.extend(
                own.map(|_| format!("The script of \"{}\" is written anew, without its comments.", case.title)),
            );
            let columns = if case.data.is_empty() { Vec::new() } else { self.selection.table(&case.data)?.columns };
            let parameters =
                [columns.clone(), self.arguments.get(&case.title.to_lowercase()).cloned().unwrap_or_default()].concat();
            let code = match self.script_of(case, &parameters) {
                Err(error) if own.is_some() => return Err(error.context("its script is left as it is")),
                Err(error) => failing(&case.steps, &self.problem(&case.title, &error)),
                Ok(code) => code,
            };
            let file = own
                .and_then(|(_, own)| own.script.clone())
                .map_or(format!("Scripts/{id}/Script1.groovy"), |(file, _)| file);
            self.put(&file, &format!("{IMPORTS}\n{}\n", code.join("\n\n")));
            text = self.with_variables(text, &id, &parameters, case.data.as_str(), known.data != case.data)?;
        }
        self.put(&path, &text);
        Ok(id)
    }

    fn script_of(&mut self, case: &TestContent, parameters: &[String]) -> Result<Vec<String>> {
        if case.marks.contains(&Mark::Manual) {
            let comments = case.steps.iter().map(|step| format!("WebUI.comment({})", string(step)));
            return Ok(comments.chain(failing(&[], "This is a manual test, which a person carries out.")).collect());
        }
        let (test, is_called) = (
            self.selection.keywords.resolved(Test::stored(case.clone())),
            self.arguments.contains_key(&case.title.to_lowercase()),
        );
        let mut script = Script::new(self, &case.base_url, parameters, is_called);
        let mut code = script.whole(&steps_of(&test)?)?;
        code.extend((!is_called && script.browser != Some(false)).then(|| "WebUI.closeBrowser()".into()));
        Ok(code)
    }

    /// Adds the variables that it lacks, and binds them if its table is another.
    fn with_variables(
        &mut self,
        text: String,
        id: &str,
        parameters: &[String],
        data: &str,
        is_bound_anew: bool,
    ) -> Result<String> {
        let mut variables = children_of(&text, "variable", "name")?;
        let count = variables.len();
        for name in parameters.iter().map(|name| name_of(name)) {
            if variables.iter().all(|(own, _)| *own != name) {
                let fields = [
                    leaf("defaultValue", "''"),
                    leaf("description", ""),
                    leaf("id", &guid(&format!("{id}/{name}"))),
                    leaf("masked", "false"),
                    leaf("name", &name),
                ];
                variables.push((name, branch("variable", fields)));
            }
        }
        let is_new = variables.len() > count;
        let text = if is_new {
            with_children(&text, "variable", &Vec::from_iter(variables.into_iter().map(|(_, xml)| xml)))?
        } else {
            text
        };
        if !is_new && !is_bound_anew {
            return Ok(text);
        }
        let (link, variables) = self.binding(&text, data, ["testDataLinks", "variableLinks"])?;
        with_children(&with_children(&text, "testDataLinks", &link)?, "variableLinks", &variables)
    }

    /// The elements that bind the variables of a `.tc` file to a table's columns.
    pub(super) fn binding(
        &mut self,
        case: &str,
        data: &str,
        [link_tag, variable_tag]: [&str; 2],
    ) -> Result<(Vec<String>, Vec<String>)> {
        if data.is_empty() {
            return Ok(Default::default());
        }
        let (table, link) = (self.selection.table(data)?, guid(&format!("{case}{data}{link_tag}")));
        let rows = branch("iterationEntity", [leaf("iterationType", "ALL"), leaf("value", "")]);
        let source = branch(
            link_tag,
            [
                leaf("combinationType", "ONE"),
                leaf("id", &link),
                rows,
                leaf("testDataId", &format!("Data Files/{}", self.table(&table, true)?)),
            ],
        );
        let names = children_of(case, "variable", "name")?.into_iter().map(|(name, _)| name);
        let guids: HashMap<String, String> =
            names.zip(children_of(case, "variable", "id")?.into_iter().map(|(guid, _)| guid)).collect();
        let variable = |column: &String| {
            let own = guids.get(&name_of(column))?;
            Some(branch(
                variable_tag,
                [
                    leaf("testDataLinkId", &link),
                    leaf("type", "DATA_COLUMN"),
                    leaf("value", column),
                    leaf("variableId", own),
                ],
            ))
        };
        Ok((vec![source], table.columns.iter().filter_map(variable).collect()))
    }
}
