//! A project's files, as they are. Katalon ignores letter case in its ids, so every key here is in lower case.

mod data;
mod objects;
mod suites;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use anyhow::{Context, Result, bail};
pub use data::Data;
pub use objects::{Element, quoted};
use roxmltree::{Document, Node};
use signoff_project::{Files, text_of};
pub use suites::{Binding, Member, Source, Suite};

use crate::groovy::{self, Class, Expression, Form, Unit};

pub const ENDINGS: [&str; 10] = ["prj", "tc", "groovy", "rs", "ts", "dat", "glbl", "feature", "csv", "xlsx"];

/// A class, and the file that it is in.
pub type Declaration = (Rc<Class>, Rc<Unit>);

#[derive(Default)]
pub struct Case {
    /// Such as `Login/Valid`, below `Test Cases`.
    pub id: String,
    pub description: String,
    pub tags: Vec<String>,
    pub variables: Vec<Variable>,
    pub binding: Binding,
    /// The path of its file, and the file.
    pub script: Option<(String, Rc<Unit>)>,
}

pub struct Variable {
    pub name: String,
    pub guid: String,
    pub value: Expression,
    pub is_masked: bool,
}

#[derive(Default)]
pub struct Project<'a> {
    /// What stands before every path of the project.
    pub root: String,
    /// Each with its path as it is spelt.
    files: BTreeMap<String, (&'a str, &'a [u8])>,
    pub cases: BTreeMap<String, Case>,
    pub objects: BTreeMap<String, Element>,
    pub suites: Vec<Suite>,
    /// The default one first.
    pub profiles: Vec<(String, Vec<Variable>)>,
    /// By their whole names, as they are spelt.
    pub classes: BTreeMap<String, Declaration>,
    /// Each file's path and text.
    pub features: Vec<(String, String)>,
    pub assigned_globals: std::collections::HashSet<String>,
    data: data::Cache,
    pub remarks: RefCell<Vec<String>>,
}

fn roots_of(files: &Files) -> Vec<&str> {
    let markers = files.keys().filter_map(|path| match path.to_lowercase().ends_with(".prj") {
        true => Some(&path[..path.rfind('/').map_or(0, |at| at + 1)]),
        false => Some(&path[..path.find("Test Cases/").filter(|_| path.ends_with(".tc"))?]),
    });
    let mut roots: Vec<&str> = markers.collect::<std::collections::BTreeSet<_>>().into_iter().collect();
    roots.dedup_by(|inner, outer| inner.starts_with(*outer));
    roots
}

pub fn is_a_project(files: &Files) -> bool {
    !roots_of(files).is_empty()
}

/// The key of an id, which may or may not start with its top folder.
pub fn key_of(id: &str, top: &str) -> String {
    let id = id.trim().replace('\\', "/").replace("//", "/").to_lowercase();
    id.trim_start_matches('/').strip_prefix(&format!("{}/", top.to_lowercase())).unwrap_or(&id).into()
}

fn all<'a, 'b>(node: Node<'a, 'b>, name: &'a str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn text<'a>(node: Node<'a, '_>, name: &'a str) -> &'a str {
    all(node, name).next().and_then(|child| child.text()).unwrap_or_default()
}

/// A value is stored as Groovy.
fn expression_in(source: &str) -> Result<Expression> {
    Ok(match groovy::parse(source)?.body.as_slice() {
        [] => Expression::Text(String::new()),
        [groovy::Statement { form: Form::Expression(value), .. }] => value.clone(),
        _ => Expression::Other("a value that could not be parsed".into()),
    })
}

fn variables(parent: Node, tag: &str, value: &str) -> Result<Vec<Variable>> {
    let one = |node| {
        Ok(Variable {
            name: text(node, "name").trim().into(),
            guid: text(node, "id").into(),
            value: expression_in(text(node, value))?,
            is_masked: text(node, "masked") == "true" || text(node, "protected") == "true",
        })
    };
    all(parent, tag).map(one).collect()
}

impl<'a> Project<'a> {
    /// A file that cannot be read is a remark, and whatever needs it is then not translated.
    pub fn read(files: &'a Files) -> Result<Self> {
        let root = match roots_of(files)[..] {
            [root] => root,
            [] => bail!("there is no Katalon project in it"),
            ref several => {
                bail!("it holds {} Katalon projects. Give one of them: {}", several.len(), several.join(", "))
            }
        };
        let own = files.iter().filter_map(|(path, bytes)| Some((path.strip_prefix(root)?, bytes.as_slice())));
        let files = own.map(|(path, bytes)| (path.to_lowercase(), (path, bytes))).collect();
        let (mut project, mut scripts) = (Self { root: root.into(), files, ..Self::default() }, HashMap::new());
        for (key, (path, bytes)) in project.files.clone() {
            if let Err(error) = project.take_in(&key, path, bytes, &mut scripts) {
                project.remark(format!("{path} cannot be read: {error:#}."));
                // Its script is still worth having.
                if let Some(own) = key.strip_prefix("test cases/").and_then(|own| own.strip_suffix(".tc")) {
                    let id = path["test cases/".len()..path.len() - 3].into();
                    project.cases.insert(own.into(), Case { id, ..Case::default() });
                }
            }
        }
        project.cases.iter_mut().for_each(|(key, case)| case.script = scripts.remove(key));
        Ok(project)
    }

    pub fn remark(&self, remark: String) {
        let mut remarks = self.remarks.borrow_mut();
        if !remarks.contains(&remark) {
            remarks.push(remark);
        }
    }

    /// The path of a file as it is spelt, and its bytes.
    pub fn file(&self, path: &str) -> Option<(&'a str, &'a [u8])> {
        self.files.get(&path.to_lowercase()).copied()
    }

    fn take_in(
        &mut self,
        key: &str,
        path: &str,
        bytes: &[u8],
        scripts: &mut HashMap<String, (String, Rc<Unit>)>,
    ) -> Result<()> {
        let (Some((top, _)), Some((_, ending))) = (key.split_once('/'), key.rsplit_once('.')) else { return Ok(()) };
        let id = path.split_once('/').and_then(|(_, below)| below.rsplit_once('.')).map_or("", |(id, _)| id);
        match (top, ending) {
            ("scripts", "groovy") => {
                let folder = id.rsplit_once('/').context("it is in no test case's folder")?.0;
                let unit = text_of(bytes).and_then(|text| groovy::parse(&text));
                let unit = unit.unwrap_or_else(|error| Unit::unreadable(format!("{path}: {error:#}")));
                if !unit.hooks(&["TearDownIfFailed", "TearDownIfError"]).is_empty() {
                    self.remark(format!("What {path} does after a failure is not imported."));
                }
                self.assigned_globals.extend(unit.assigned_globals());
                scripts.insert(folder.to_lowercase(), (path.into(), Rc::new(unit)));
            }
            ("keywords" | "include", "groovy") => {
                let mut unit = groovy::parse(&text_of(bytes)?)?;
                unit.path = path.into();
                self.assigned_globals.extend(unit.assigned_globals());
                let unit = Rc::new(unit);
                for class in &unit.classes {
                    let whole = format!("{}.{}", unit.package, class.name);
                    self.classes.insert(whole.trim_start_matches('.').into(), (class.clone(), unit.clone()));
                }
            }
            ("test listeners", "groovy") => self.remark(format!("{path} is a listener, which is not imported.")),
            ("include", "feature") => self.features.push((path.into(), text_of(bytes)?.replace("\r\n", "\n"))),
            ("test cases", "tc") | ("object repository", "rs") | ("test suites", "ts") | ("profiles", "glbl") => {
                self.take_in_entity(id, Document::parse(&text_of(bytes)?)?.root_element())?
            }
            _ => {}
        }
        Ok(())
    }

    fn take_in_entity(&mut self, id: &str, entity: Node) -> Result<()> {
        match entity.tag_name().name() {
            "TestCaseEntity" => {
                let tags = text(entity, "tag").split(',').map(str::trim).filter(|tag| !tag.is_empty());
                let case = Case {
                    id: id.into(),
                    description: text(entity, "description").trim().into(),
                    tags: tags.map(String::from).collect(),
                    variables: variables(entity, "variable", "defaultValue")?,
                    binding: Binding::read(entity, "testDataLinks", "variableLinks")?,
                    script: None,
                };
                self.cases.insert(id.to_lowercase(), case);
            }
            "WebElementEntity" => _ = self.objects.insert(id.to_lowercase(), Element::read(id, entity)),
            "GlobalVariableEntities" => {
                let place = if text(entity, "defaultProfile") == "true" { 0 } else { self.profiles.len() };
                self.profiles.insert(place, (id.into(), variables(entity, "GlobalVariableEntity", "initValue")?));
            }
            kind if kind.contains("TestSuite") => self.suites.push(Suite::read(id, entity)?),
            _ => {}
        }
        Ok(())
    }
}
