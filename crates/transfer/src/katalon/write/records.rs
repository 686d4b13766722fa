//! Objects, data files, suites and profiles.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use signoff_project::{Linked, Table};
use signoff_protocol::{Kind, TestContent};
use signoff_steps::{Locator, Step, Target, Value};

use super::Writer;
use super::paths::selector_of;
use super::script::{Script, name_of, string};
use super::xml::{branch, children_of, entity, guid, leaf, with_children};
use crate::katalon::read::{Data, key_of};

const SITE: &str = "base_url";

impl Writer<'_> {
    /// Gives its id, and adds the values of its parameters to `given`.
    pub(super) fn object(&mut self, target: &Target, step: &Step, given: &mut Vec<Value>) -> Result<String> {
        let named = if let Locator::Object(name) = &target.locator { name.as_literal() } else { None };
        let meaning =
            |objects: &signoff_project::Repository| objects.meaning_of("", &target.to_string()).map(String::from);
        let existing = named.filter(|id| self.project.objects.contains_key(&id.to_lowercase()));
        if let Some(id) = existing.filter(|_| {
            meaning(&self.selection.snapshot.objects).is_none_or(|own| Some(own) == meaning(&self.known.objects))
        }) {
            return Ok(id.into());
        }
        let (method, selector) = selector_of(target, step, self.selection, given)?;
        let key = format!("{named:?}{selector}");
        if let Some(id) = self.objects.get(&key) {
            return Ok(id.clone());
        }
        let words = target.to_string().replace(['{', '}', '$'], "");
        let (folder, name) = named.map_or(("Signoff", &*words), |id| id.rsplit_once('/').unwrap_or(("", id)));
        let is_the_same = |element: &&crate::katalon::read::Element| {
            named.is_none()
                && matches!(&element.selector, Some(Locator::Css(own) | Locator::XPath(own)) if own.as_literal() == Some(&selector))
        };
        if let Some(id) = self.project.objects.values().find(is_the_same).and_then(|element| element.id.clone()) {
            return Ok(id);
        }
        let id = existing.map_or_else(|| self.free_id("Object Repository", folder, name, "rs"), String::from);
        let path = format!("Object Repository/{id}.rs");
        let text = self
            .text(&path)?
            .unwrap_or_else(|| entity("WebElementEntity", &id, "", [leaf("elementGuidId", &guid(&path))]));
        let text = with_children(
            &text,
            "selectorCollection",
            &[branch("selectorCollection", [branch("entry", [leaf("key", method), leaf("value", &selector)])])],
        )?;
        self.put(&path, &with_children(&text, "selectorMethod", &[leaf("selectorMethod", method)])?);
        Ok(self.objects.entry(key).or_insert(id).clone())
    }

    /// Writes it as internal data if it has changed, and gives its id. One that an import derived is written only if it `is_needed`.
    pub(super) fn table(&mut self, table: &Table, is_needed: bool) -> Result<String> {
        let existing =
            self.project.data_ids().find(|id| Data::name_for(id).to_lowercase() == table.name.to_lowercase());
        let is_same = self
            .known_record(Kind::TestData, &table.name)
            .is_some_and(|known| known.content == serde_json::json!(table));
        let id = existing.map_or_else(|| super::portable(&table.name), |path| path["Data Files/".len()..].into());
        if is_same && (existing.is_some() || !is_needed) {
            return Ok(id);
        }
        let token = table.rows.iter().flatten().find(|cell| signoff_project::cell_value(cell).as_literal().is_none());
        ensure!(token.is_none(), "a data file of Katalon's cannot hold {}", token.map_or("", String::as_str));
        let encoded = |cell: &String| url::form_urlencoded::byte_serialize(cell.as_bytes()).collect::<String>();
        let rows = table.rows.iter().map(|row| leaf("data", &Vec::from_iter(row.iter().map(encoded)).join(" ")));
        let column = |(index, name): (usize, &String)| {
            branch(
                "internalDataColumns",
                [leaf("columnIndex", &index.to_string()), leaf("name", name), leaf("size", "20")],
            )
        };
        let settings =
            [leaf("containsHeaders", "true"), leaf("dataFileGUID", &guid(&id)), leaf("driver", "InternalData")];
        let children = settings.into_iter().chain(rows).chain(table.columns.iter().enumerate().map(column));
        self.put(&format!("Data Files/{id}.dat"), &entity("DataFileEntity", &id, "", children));
        Ok(id)
    }

    /// The code for an environment's variable.
    pub(super) fn global(&mut self, name: &str) -> Option<String> {
        let variables =
            self.selection.snapshot.environments.iter().flat_map(|environment| environment.variables.keys());
        let own = variables.into_iter().find(|own| own.eq_ignore_ascii_case(name))?;
        self.globals.insert(own.clone(), String::new());
        Some(format!("GlobalVariable.{}", name_of(own)))
    }

    /// The code for the address that a test's relative ones lie below.
    pub(super) fn site(&mut self, own: &str) -> String {
        let usual = self.selection.environment().map_or("", |environment| &environment.base_url);
        let site = self
            .globals
            .entry(SITE.into())
            .or_insert(if own.is_empty() { usual } else { own }.trim_end_matches('/').into());
        if site.is_empty() {
            self.export.notes.insert(format!("Set the global {SITE} in the default profile."));
        }
        if own.is_empty() || site == own.trim_end_matches('/') {
            format!("GlobalVariable.{SITE}")
        } else {
            string(own.trim_end_matches('/'))
        }
    }

    /// Adds the globals that the scripts use and a profile lacks. It changes none.
    fn profiles(&mut self) -> Result<()> {
        let default = self.project.profiles.first().map_or("default", |(name, _)| name);
        let (usual, blank) = (self.selection.environment(), Default::default());
        let others = self
            .selection
            .snapshot
            .environments
            .iter()
            .filter(|other| Some(*other) != usual)
            .map(|other| (super::portable(&other.name), other));
        for (name, environment) in [(default.to_string(), usual.unwrap_or(&blank))].into_iter().chain(others) {
            let (path, is_default) = (format!("Profiles/{name}.glbl"), name == default);
            let text = self.text(&path)?.unwrap_or_else(|| {
                entity("GlobalVariableEntities", &name, "", [leaf("defaultProfile", &is_default.to_string())])
            });
            let mut globals = children_of(&text, "GlobalVariableEntity", "name")?;
            let count = globals.len();
            for (global, site) in self
                .globals
                .clone()
                .into_iter()
                .filter(|(global, _)| globals.iter().all(|(own, _)| *own != name_of(global)))
                .collect::<Vec<_>>()
            {
                let own_site = Some(environment.base_url.trim_end_matches('/').to_string())
                    .filter(|own| global == SITE && !own.is_empty() && !is_default);
                let Some(template) =
                    environment.variables.get(&global).cloned().or(own_site).or(is_default.then_some(site))
                else {
                    continue;
                };
                let mut script = Script::new(self, "", &[], false);
                let code = script.value(&Value::parse(&template).unwrap_or(Value::literal(template)))?;
                ensure!(script.declarations.is_empty(), "a profile cannot make up a value for {global}");
                globals.push((
                    String::new(),
                    branch(
                        "GlobalVariableEntity",
                        [leaf("description", ""), leaf("initValue", &code), leaf("name", &name_of(&global))],
                    ),
                ));
            }
            if globals.len() > count || self.project.cases.is_empty() {
                self.put(
                    &path,
                    &with_children(
                        &text,
                        "GlobalVariableEntity",
                        &Vec::from_iter(globals.into_iter().map(|(_, xml)| xml)),
                    )?,
                );
            }
        }
        Ok(())
    }

    fn suite(&mut self, suite: &Linked) -> Result<()> {
        let members = |snapshot: &'_ signoff_project::Snapshot, files: &[String]| {
            let cases: HashMap<&String, &TestContent> =
                snapshot.cases.iter().map(|(file, case)| (file, case)).collect();
            Vec::from_iter(files.iter().filter_map(|file| cases.get(file).copied().cloned()))
        };
        let cases = members(self.selection.snapshot, &suite.cases);
        let known = self.known_record(Kind::Suite, &suite.name).map(|known| members(self.known, &known.cases));
        let keys = |cases: &[TestContent]| Vec::from_iter(cases.iter().map(super::cases::key_of));
        if known.as_ref().is_some_and(|known| keys(known) == keys(&cases))
            || !keys(&cases).iter().all(|key| self.ids.contains_key(key))
        {
            return Ok(());
        }
        let names = crate::katalon::import::distinct_names(self.project.suites.iter().map(|own| own.id.as_str()));
        let existing = self
            .project
            .suites
            .iter()
            .zip(names)
            .find(|(_, name)| name.to_lowercase() == suite.name.to_lowercase())
            .map(|(own, _)| own);
        ensure!(
            existing.is_none_or(|own| own.suites.is_empty() && own.filter.is_empty()),
            "in Katalon it is a collection or a filter, which lists no test cases"
        );
        let text_of = |key: &str| suite.content[key].as_str().unwrap_or_default();
        let id = existing
            .map_or_else(|| self.free_id("Test Suites", text_of("path"), &suite.name, "ts"), |own| own.id.clone());
        let path = format!("Test Suites/{id}.ts");
        let settings = [
            leaf("isRerun", "false"),
            leaf("numberOfRerun", "0"),
            leaf("pageLoadTimeout", "30"),
            leaf("pageLoadTimeoutDefault", "true"),
            leaf("testSuiteGuid", &guid(&path)),
        ];
        let text =
            self.text(&path)?.unwrap_or_else(|| entity("TestSuiteEntity", &id, text_of("description"), settings));
        let (mut old, mut links) = (children_of(&text, "testCaseLink", "testCaseId")?, Vec::<(String, String)>::new());
        let is_off = |link: &str| link.contains("<isRun>false");
        for case in &cases {
            let Some(own) = self.case(case).ok().filter(|own| !own.is_empty()) else { continue };
            let kept =
                Vec::from_iter(old.extract_if(.., |(other, link)| {
                    key_of(other, "Test Cases") == own.to_lowercase() && !is_off(link)
                }));
            if kept.is_empty() && links.iter().all(|(other, _)| key_of(other, "Test Cases") != own.to_lowercase()) {
                let file = self.text(&format!("Test Cases/{own}.tc"))?.context("a test case's file is gone")?;
                let (data, variables) = self.binding(&file, &case.data, ["testDataLink", "variableLink"])?;
                let head = [
                    leaf("guid", &guid(&format!("{id}/{own}"))),
                    leaf("isReuseDriver", "false"),
                    leaf("isRun", "true"),
                    leaf("testCaseId", &format!("Test Cases/{own}")),
                ];
                links.push((own, branch("testCaseLink", head.into_iter().chain(data).chain(variables))));
            }
            links.extend(kept);
        }
        links.extend(old.into_iter().filter(|(_, link)| is_off(link)));
        self.put(&path, &with_children(&text, "testCaseLink", &Vec::from_iter(links.into_iter().map(|(_, xml)| xml)))?);
        Ok(())
    }

    /// What no exported test has brought along is written only if the whole project is.
    pub(super) fn records(&mut self) -> Result<()> {
        let snapshot = self.selection.snapshot;
        let is_whole = self.selection.cases.len() == snapshot.cases.len();
        for record in snapshot.records.iter().filter(|record| is_whole || record.kind == Kind::Suite) {
            let written = match record.kind {
                Kind::Suite => self.suite(record),
                Kind::Keyword => self.keyword(&record.name).map(drop),
                Kind::TestData => self.table(&serde_json::from_value(record.content.clone())?, false).map(drop),
                _ => Ok(()),
            };
            written.err().iter().for_each(|error| _ = self.problem(&record.name, error));
        }
        let named = snapshot.objects.objects().filter(|_| is_whole).filter_map(|object| Target::parse(&object.target));
        for target in named.filter(|target| matches!(target.locator, Locator::Object(_))) {
            let written = self.object(&target, &Step::Reload, &mut Vec::new());
            written.err().iter().for_each(|error| _ = self.problem(&target.to_string(), error));
        }
        self.profiles()
    }
}
