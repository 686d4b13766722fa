//! Puts a Katalon project's translations together as a project of Signoff's.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use serde_json::json;
use signoff_project::{
    Content, DEFAULT_ENVIRONMENT, Files, Keyword, Keywords, Linked, Names, Snapshot, Table, Test, checked_environment,
    feature_content, origin_of, runs_in, tidy_path,
};
use signoff_protocol::{Environment, Mark, TestContent, TestObject};
use signoff_steps::{Locator, Step, Target, Token, Value, untranslated};

use super::definitions::phrase_of;
use super::read::{Binding, Case, Data, Member, Project, Source, Suite};
use super::report::Tally;
use super::translate::{Translation, Translator, first_of, secret_name};

pub fn import(files: &Files) -> Result<Snapshot> {
    super::with_a_deep_stack(|| Ok(snapshot_of(&Project::read(files)?)?.0))
}

/// With the key of the Katalon test case, or the path of the feature, behind each file.
pub(super) fn snapshot_of(project: &Project) -> Result<(Snapshot, HashMap<String, String>)> {
    let translator = Translator::new(project, titles_of(project));
    let mut import = Import {
        translator: &translator,
        project,
        snapshot: Snapshot::default(),
        names: Names::default(),
        origins: HashMap::new(),
        members: HashMap::new(),
        parts: BTreeMap::new(),
        tally: Tally::default(),
    };
    let variants: Vec<Vec<Variant>> = project.cases.iter().map(|(key, case)| import.variants_of(key, case)).collect();
    import.add_data();
    let definitions = import.add_definitions();
    import.add_keywords();
    let features = import.add_features(&definitions);
    for ((key, case), variants) in project.cases.iter().zip(variants) {
        import.add_case(key, case, variants, &features)?;
    }
    for (title, steps) in std::mem::take(&mut import.parts) {
        import.add_file(
            TestContent {
                title,
                steps,
                path: "Branches".into(),
                marks: vec![Mark::CalledOnly],
                ..TestContent::default()
            },
            "",
        );
    }
    import.add_suites();
    import.add_objects();
    import.add_environments();
    let Import { mut snapshot, origins, tally, .. } = import;
    super::ciphers::replace(&mut snapshot, &mut translator.shared.borrow_mut());
    snapshot.report = tally.in_words(&snapshot);
    snapshot.remarks = project.remarks.take();
    Ok((snapshot, origins))
}

fn folder_and_name(id: &str) -> (&str, &str) {
    id.rsplit_once('/').unwrap_or(("", id))
}

/// A name that several have is told apart by its folder.
pub(super) fn distinct_names<'a>(ids: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let tidy =
        |name: &str| format!("{:.190}", name.split_whitespace().collect::<Vec<_>>().join(" ")).trim().to_string();
    let (mut counts, mut taken) = (HashMap::<String, usize>::new(), BTreeSet::new());
    ids.clone().for_each(|id| *counts.entry(tidy(folder_and_name(id).1).to_lowercase()).or_default() += 1);
    let name = |(folder, name): (&str, &str)| {
        let is_shared = counts[&tidy(name).to_lowercase()] > 1 && !folder.is_empty();
        let stem = if is_shared { tidy(&format!("{name} ({folder})")) } else { tidy(name) };
        let numbered = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
        numbered.into_iter().find(|name| taken.insert(name.to_lowercase())).unwrap_or(stem)
    };
    ids.map(folder_and_name).map(name).collect()
}

pub(super) fn titles_of(project: &Project) -> BTreeMap<String, String> {
    project.cases.keys().cloned().zip(distinct_names(project.cases.values().map(|case| case.id.as_str()))).collect()
}

/// A test case with the data that some suites give it.
struct Variant<'a> {
    /// The ids of those suites.
    suites: Vec<&'a str>,
    table: Option<Table>,
    values: String,
    translation: Translation,
}

struct Import<'a> {
    translator: &'a Translator<'a>,
    project: &'a Project<'a>,
    snapshot: Snapshot,
    names: Names,
    origins: HashMap<String, String>,
    /// The files that stand for a test case's key in a suite, or with no suite's id in all others.
    members: HashMap<(String, &'a str), Vec<String>>,
    parts: BTreeMap<String, Vec<String>>,
    tally: Tally,
}

impl<'a> Import<'a> {
    /// Returns its name, unless it had to be left out.
    fn add_record<T: Content>(&mut self, record: T, cases: Vec<String>) -> Option<String> {
        let name = record.name();
        let record =
            record.checked().map_err(|error| self.project.remark(format!("\"{name}\" is left out: {error}"))).ok()?;
        let (name, content) = (record.name(), json!(record));
        match self
            .snapshot
            .records
            .iter()
            .find(|other| other.kind == T::KIND && other.name.to_lowercase() == name.to_lowercase())
        {
            Some(other) if other.content == content => {}
            Some(_) => {
                self.project.remark(format!("\"{name}\" is there twice, and the second is left out."));
                return None;
            }
            None => self.snapshot.records.push(Linked { kind: T::KIND, name: name.clone(), content, cases }),
        }
        Some(name)
    }

    fn variant(&self, case: &Case, binding: &Binding) -> Variant<'a> {
        let named = binding.sources.iter().filter_map(|(guid, source)| {
            Some((case.variables.iter().find(|one| one.guid == *guid)?.name.clone(), source))
        });
        let (mut open, mut columns, mut given) = (Vec::new(), Vec::new(), Vec::new());
        for (name, source) in named {
            match source {
                Source::Column(link, column) => {
                    open.push(name);
                    columns.push((link.as_str(), column.as_str()));
                }
                Source::Value(value) => given.push((name, value)),
            }
        }
        let mut translation = self.translator.case(case, &open, &given, open.is_empty());
        let table = (!open.is_empty()).then(|| {
            Table {
                name: Data::name_for(&case.id),
                columns: open,
                rows: binding.rows(&columns, self.project)?,
                ..Table::default()
            }
            .checked()
        });
        let table = table.transpose().unwrap_or_else(|error: anyhow::Error| {
            translation.causes.push("data that cannot be read".into());
            translation.lines.insert(0, untranslated("data that cannot be read", &format!("{error:#}")));
            None
        });
        Variant { suites: Vec::new(), table, values: format!("{given:?}{:?}", translation.lines.first()), translation }
    }

    /// The first is the test case itself.
    fn variants_of(&self, key: &str, case: &Case) -> Vec<Variant<'a>> {
        let links = self.project.suites.iter().flat_map(|suite| {
            suite.members.iter().filter(|member| member.case == key).map(move |member| (suite, member))
        });
        let (bound, plain): (Vec<(&Suite, &Member)>, Vec<_>) =
            links.partition(|(_, member)| !member.binding.sources.is_empty());
        let mut variants = Vec::new();
        if bound.is_empty() || !plain.is_empty() || !case.binding.sources.is_empty() {
            variants.push(self.variant(case, &case.binding));
        }
        for (suite, member) in bound {
            let new = self.variant(case, &member.binding);
            let known = variants.iter().position(|other| (&other.table, &other.values) == (&new.table, &new.values));
            let variant = match known {
                Some(index) => &mut variants[index],
                None => variants.push_mut(new),
            };
            variant.suites.push(suite.id.as_str());
        }
        variants
    }

    /// A test that is run with arguments has its parameters open, so by itself it needs a row of their defaults.
    fn make_callable(&self, key: &str, case: &Case, variants: &mut Vec<Variant<'a>>) {
        let (parameters, Some(callable)) =
            (self.translator.parameters_of(case), self.translator.callable_case(key, case))
        else {
            return;
        };
        if variants[0].translation.lines == callable.lines {
            return;
        }
        let (columns, defaults) = parameters
            .into_iter()
            .map(|(name, value)| (name, value.as_literal().map_or(value.template(), String::from)))
            .unzip();
        let mut table = Table {
            name: Data::name_for(&format!("{}/defaults", case.id)),
            columns,
            rows: vec![defaults],
            ..Table::default()
        };
        if table.rows[0].iter().all(|cell| cell.trim().is_empty()) {
            table.columns.push("Row name".into());
            table.rows[0].push("Defaults".into());
        }
        let plain = Variant {
            suites: Vec::new(),
            table: Some(table).filter(|table| table.columns != ["Row name"]),
            values: String::new(),
            translation: Translation::clone(&callable),
        };
        let first = &variants[0];
        if first.table.is_none() && first.suites.is_empty() { variants[0] = plain } else { variants.insert(0, plain) }
    }

    fn add_case(
        &mut self,
        key: &str,
        case: &Case,
        mut variants: Vec<Variant<'a>>,
        features: &HashMap<String, (String, Option<String>)>,
    ) -> Result<()> {
        let called = self.translator.shared.borrow().called.get(key).copied();
        if called == Some(true) {
            self.make_callable(key, case, &mut variants);
        }
        let is_in_a_suite =
            self.project.suites.iter().any(|suite| suite.members.iter().any(|member| member.case == key));
        for (index, Variant { suites, table, mut translation, .. }) in variants.into_iter().enumerate() {
            let run: Option<Vec<_>> = translation.features.iter().map(|file| features.get(file)).collect();
            if let Some(run) = run.filter(|run| !run.is_empty() && translation.lines.is_empty()) {
                self.tally.count(case, run.iter().find_map(|(_, cause)| cause.as_ref()).into_iter(), true);
                self.members.insert((key.into(), ""), run.iter().map(|(file, _)| file.clone()).collect());
                continue;
            }
            for file in &translation.features {
                translation.lines.push(untranslated(
                    "a feature run among other steps, or one that cannot be read",
                    &format!("runFeatureFile('{file}')"),
                ));
                translation.causes.push("a feature run among other steps, or one that cannot be read".into());
            }
            if index == 0 {
                self.tally.count(case, translation.causes.iter(), !translation.lines.is_empty());
            }
            self.parts.append(&mut translation.parts);
            let title = &self.translator.titles[key];
            let title = if index == 0 {
                title.clone()
            } else {
                format!("{title:.120} ({:.70})", suites.first().copied().unwrap_or("with data"))
            };
            let table = table
                .map(|table| Table { name: if index == 0 { table.name } else { Data::name_for(&title) }, ..table });
            let data = table
                .or(translation.data.as_ref().and_then(|data| data.table().ok()))
                .and_then(|table| self.add_table(table, &translation));
            let marks = [
                translation.lines.is_empty().then_some(Mark::Manual),
                (called.is_some() && !is_in_a_suite && !translation.opens_a_page).then_some(Mark::CalledOnly),
                (!translation.causes.is_empty()).then_some(Mark::NeedsAttention),
            ];
            self.tally.pageless += usize::from(marks.iter().all(Option::is_none) && !translation.opens_a_page);
            let content = TestContent {
                title,
                description: case.description.clone(),
                areas: case.tags.clone(),
                marks: marks.into_iter().flatten().collect(),
                steps: if translation.lines.is_empty() { vec![crate::NO_STEPS.into()] } else { translation.lines },
                path: tidy_path(folder_and_name(&case.id).0)?,
                data: data.unwrap_or_default(),
                ..TestContent::default()
            };
            let file = self.add_file(content, key);
            for suite in suites.into_iter().chain((index == 0).then_some("")) {
                self.members.entry((key.into(), suite)).or_default().push(file.clone());
            }
        }
        Ok(())
    }

    /// A data file that has just these rows, under these names, serves as it is.
    fn add_table(&mut self, table: Table, translation: &Translation) -> Option<String> {
        for (place, column) in
            table.columns.iter().enumerate().filter(|(_, column)| translation.encrypted.contains(*column))
        {
            table.rows.iter().for_each(|row| _ = self.translator.shared.borrow_mut().secret_for(&row[place], column));
        }
        let serves = |data: &Data| {
            let places: Option<Vec<usize>> =
                table.columns.iter().map(|column| data.columns.iter().position(|own| own == column)).collect();
            let is_same = |places: Vec<usize>| {
                data.rows.iter().zip(&table.rows).all(|(own, row)| places.iter().map(|place| &own[*place]).eq(row))
            };
            data.rows.len() == table.rows.len() && places.is_some_and(is_same)
        };
        let source = self
            .project
            .data_ids()
            .filter_map(|id| self.project.data(id).ok())
            .filter(|data| serves(data))
            .find_map(|data| data.table().ok());
        self.add_record(source.unwrap_or(table), Vec::new())
    }

    fn add_file(&mut self, content: TestContent, origin: &str) -> String {
        let file = self.names.of_case(&content);
        self.origins.insert(file.clone(), origin.into());
        self.snapshot.cases.push((file.clone(), content));
        file
    }

    fn add_data(&mut self) {
        for id in self.project.data_ids() {
            match self.project.data(id).and_then(|data| data.table()) {
                Ok(table) => drop(self.add_record(table, Vec::new())),
                Err(error) => {
                    self.project.remark(format!("{id} is left out: {}.", format!("{error:#}").trim_end_matches('.')))
                }
            }
        }
    }

    fn add_keyword(&mut self, phrase: &str, translation: &Translation, description: String) -> Option<String> {
        self.parts.extend(translation.parts.clone());
        let steps = if translation.lines.is_empty() {
            vec![Step::Wait(Default::default()).to_string()]
        } else {
            translation.lines.clone()
        };
        self.add_record(Keyword { phrase: phrase.into(), steps, description, ..Keyword::default() }, Vec::new())
    }

    /// One that was translated in place wherever it is called is kept only if it is whole without its callers.
    fn add_keywords(&mut self) {
        for (whole, (class, _)) in &self.project.classes {
            for function in
                class.methods.iter().filter(|method| method.annotations.iter().any(|(name, _)| name == "Keyword"))
            {
                let Some((phrase, translation)) = self.translator.keyword(whole, function) else { continue };
                let is_in_place = self.translator.shared.borrow().used.get(&phrase.text) == Some(&false);
                if !translation.lines.is_empty() && (translation.causes.is_empty() || !is_in_place) {
                    self.add_keyword(&phrase.text, &translation, format!("From {whole}.{}", function.name));
                }
            }
        }
    }

    /// Returns each phrase, with why it needs attention if it does.
    fn add_definitions(&mut self) -> HashMap<String, Option<String>> {
        let mut definitions = HashMap::new();
        for (whole, (class, _)) in &self.project.classes {
            for (function, (_, pattern)) in class
                .methods
                .iter()
                .flat_map(|method| method.annotations.iter().map(move |one| (method, one)))
                .filter(|(_, (name, _))| ["Given", "When", "Then", "And", "But"].contains(&name.as_str()))
            {
                let Some(phrase) = phrase_of(pattern, function) else {
                    self.project
                        .remark(format!("The step definition \"{pattern}\" is left out: no phrase can say that."));
                    continue;
                };
                let mut translation = self.translator.function(whole, function);
                if let Some(cause) = translation.hindrance() {
                    translation.lines.push(untranslated(cause, &format!("{whole}.{}", function.name)));
                    translation.causes.push(cause.into());
                }
                let name = self.add_keyword(&phrase, &translation, format!("From {whole}.{}", function.name));
                definitions.extend(name.map(|name| (name, translation.causes.first().cloned())));
            }
        }
        definitions
    }

    /// Returns each feature's file by its key, with why it needs attention if it does.
    fn add_features(
        &mut self,
        definitions: &HashMap<String, Option<String>>,
    ) -> HashMap<String, (String, Option<String>)> {
        let keywords: Keywords =
            definitions.keys().map(|phrase| Keyword { phrase: phrase.clone(), ..Keyword::default() }).collect();
        let mut features = HashMap::new();
        for (path, source) in &self.project.features {
            let (folder, name) = folder_and_name(path.splitn(3, '/').last().unwrap_or(path));
            let blank =
                |path| TestContent { title: name.trim_end_matches(".feature").into(), path, ..TestContent::default() };
            let mut content = match tidy_path(folder).and_then(|path| feature_content(source, blank(path))) {
                Ok(content) => content,
                Err(error) => {
                    self.project.remark(format!("{path} is left out: {error}."));
                    continue;
                }
            };
            let cause = runs_in(Test::stored(content.clone())).into_iter().flatten().find_map(|scenario| {
                let document = keywords.resolved(scenario).document;
                let of_a_step = |(_, step): (usize, &Step)| {
                    if let Step::Keyword { phrase, .. } = step { definitions.get(phrase)?.clone() } else { None }
                };
                document
                    .steps()
                    .find_map(of_a_step)
                    .or(document.unread().next().map(|_| "a step with no definition".into()))
            });
            content.marks.extend(cause.as_ref().map(|_| Mark::NeedsAttention));
            features.insert(path.to_lowercase(), (self.add_file(content, path), cause));
        }
        features
    }

    fn files_of(&self, suite: &'a Suite) -> Vec<String> {
        let filtered = self.project.cases.iter().filter(|(_, case)| suite.takes(case)).map(|(key, _)| key);
        let files =
            |key: &String| [suite.id.as_str(), ""].into_iter().find_map(|id| self.members.get(&(key.clone(), id)));
        suite.members.iter().map(|member| &member.case).chain(filtered).filter_map(files).flatten().cloned().collect()
    }

    fn add_suites(&mut self) {
        let all = &self.project.suites;
        for (suite, name) in all.iter().zip(distinct_names(all.iter().map(|suite| suite.id.as_str()))) {
            let collected =
                suite.suites.iter().filter_map(|key| all.iter().find(|other| other.id.to_lowercase() == *key));
            let (mut cases, mut seen) = (
                Vec::from_iter([suite].into_iter().chain(collected).flat_map(|one| self.files_of(one))),
                BTreeSet::new(),
            );
            cases.retain(|file| seen.insert(file.clone()));
            let path = folder_and_name(&suite.id).0.into();
            self.add_record(signoff_project::Suite { name, path, description: suite.description.clone() }, cases);
        }
    }

    fn add_objects(&mut self) {
        let object = |id: &String| {
            let stands_for = first_of(&self.translator.object(id)?).ok()?.to_string();
            Some(TestObject {
                target: Target::from(Locator::Object(Value::literal(id))).to_string(),
                stands_for,
                ..TestObject::default()
            })
        };
        self.snapshot.objects =
            self.project.objects.values().filter_map(|element| object(element.id.as_ref()?)).collect();
    }

    /// A profile falls back on the default one, as in Katalon.
    fn add_environments(&mut self) {
        let profiles = &self.project.profiles;
        for (index, (name, own)) in profiles.iter().enumerate().filter(|(_, (_, own))| !own.is_empty()) {
            let usable =
                profiles[0].1.iter().chain(own).filter(|global| super::translate::variable(&global.name).is_some());
            let variables: BTreeMap<String, String> = usable
                .filter_map(|global| {
                    let value = if global.is_masked {
                        Token::Secret(secret_name(&global.name)).into()
                    } else {
                        self.translator.text_of(&global.value)?
                    };
                    Some((global.name.clone(), value.template()))
                })
                .collect();
            let sites: BTreeSet<String> = variables
                .values()
                .filter(|value| value.starts_with("http"))
                .filter_map(|value| origin_of(value))
                .collect();
            let base_url = sites.first().filter(|_| sites.len() == 1).cloned().unwrap_or_default();
            let name = if index == 0 { DEFAULT_ENVIRONMENT } else { name };
            match checked_environment(Environment {
                name: format!("{name:.60}"),
                base_url,
                variables,
                ..Environment::default()
            }) {
                Ok(environment) => self.snapshot.environments.push(environment),
                Err(error) => self.project.remark(format!("The profile {name} is left out: {error}.")),
            }
        }
    }
}
