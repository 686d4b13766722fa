//! A keyword as a class of its own.

use std::rc::Rc;

use anyhow::{Context, Error, Result, anyhow};
use heck::ToUpperCamelCase;
use signoff_protocol::Kind;
use signoff_steps::Phrase;

use super::Writer;
use super::script::{IMPORTS, Script, name_of};
use crate::groovy::Function;
use crate::selection::steps_of;
use crate::{identifier, indented};

/// Its class, its name, and the cast that each argument needs.
pub(super) type Method = (String, String, Vec<String>);

impl Writer<'_> {
    /// The class and the method of the existing project that it was imported from.
    pub(super) fn origin_of(&self, phrase: &str) -> Option<(String, Rc<Function>)> {
        let description = self.known_record(Kind::Keyword, phrase)?.content["description"].as_str()?;
        let (class, name) = description.strip_prefix("From ")?.rsplit_once('.')?;
        let count = Phrase::parse(phrase).ok()?.parameters.len();
        let fits = |method: &&Rc<Function>| {
            method.name == name && method.parameters.len() >= count && !method.annotations.is_empty()
        };
        Some((
            class.into(),
            self.project
                .classes
                .get(class)?
                .0
                .methods
                .iter()
                .filter(fits)
                .min_by_key(|method| method.parameters.len())?
                .clone(),
        ))
    }

    /// Writes it once, if it is new or has changed.
    pub(super) fn keyword(&mut self, phrase: &str) -> Result<Method> {
        if !self.keywords.contains_key(phrase) {
            self.keywords.insert(phrase.into(), Err("it uses itself".into()));
            let written = self.write_keyword(phrase).map_err(|error| format!("{error:#}"));
            self.keywords.insert(phrase.into(), written);
        }
        self.keywords[phrase].clone().map_err(|error| anyhow!(error))
    }

    fn write_keyword(&mut self, phrase: &str) -> Result<Method> {
        let (test, origin) =
            (self.selection.keywords.definition(phrase).context("there is no such keyword")?, self.origin_of(phrase));
        let own =
            self.selection.records(Kind::Keyword).find(|record| record.name == phrase).map(|record| &record.content);
        let is_same = self
            .known_record(Kind::Keyword, phrase)
            .zip(own)
            .is_some_and(|(known, own)| ["steps", "script"].iter().all(|key| known.content[key] == own[key]));
        if let Some((class, method)) = origin.as_ref().filter(|_| is_same) {
            let cast = |declared: &str| {
                if ["", "def", "String", "Object"].contains(&declared) {
                    String::new()
                } else {
                    format!(" as {declared}")
                }
            };
            return Ok((
                class.clone(),
                method.name.clone(),
                method.parameters.iter().map(|one| cast(&one.declared)).collect(),
            ));
        }
        let parameters = Phrase::parse(phrase).map_err(Error::msg)?.parameters;
        let body = indented(Script::new(self, "", &parameters, true).whole(&steps_of(&test)?)?, "        ");
        let list = Vec::from_iter(parameters.iter().map(|name| format!("String {}", name_of(name)))).join(", ");
        let method = format!("    @Keyword\n    def run({list}) {{\n{body}    }}\n");
        let class = self.class("Keywords", &phrase.to_upper_camel_case(), "Do", "", &method)?;
        if let Some((old, function)) = origin {
            let given = Vec::from_iter(
                function.parameters.iter().take(parameters.len()).map(|one| format!("{}.toString()", one.name)),
            )
            .join(", ");
            self.replace_body(&old, &function, &format!("new {class}().run({given})"))?;
        }
        Ok((class, "run".into(), vec![String::new(); parameters.len()]))
    }

    /// Gives its whole name. One that an earlier export wrote just so is used again.
    pub(super) fn class(&mut self, top: &str, words: &str, lead: &str, imports: &str, members: &str) -> Result<String> {
        let text_for = |name: &str| format!("package signoff\n\n{IMPORTS}{imports}\nclass {name} {{\n{members}}}\n");
        let path_of = |name: &str| format!("{top}/signoff/{name}.groovy");
        for name in self.project.classes.keys().filter_map(|whole| whole.strip_prefix("signoff.")) {
            if self.text(&path_of(name))?.is_some_and(|text| text.replace("\r\n", "\n") == text_for(name)) {
                return Ok(format!("signoff.{name}"));
            }
        }
        let name = identifier(words.into(), lead, &mut self.taken);
        self.put(&path_of(&name), &text_for(&name));
        Ok(format!("signoff.{name}"))
    }

    /// The old method hands over to the new class, so that its callers need not change.
    fn replace_body(&mut self, class: &str, function: &Function, call: &str) -> Result<()> {
        let path = self.project.classes[class].1.path.clone();
        let text = self.text(&path)?.context("its file is gone")?.replace("\r\n", "\n");
        // Another method of the file may have been replaced already, so its lines are found anew.
        let unit = crate::groovy::parse(&text)?;
        let is_it =
            |other: &&Rc<Function>| other.name == function.name && other.parameters.len() == function.parameters.len();
        let braces = unit
            .classes
            .iter()
            .flat_map(|class| &class.methods)
            .find(is_it)
            .context("its method is gone")?
            .braces
            .clone();
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let is_plain =
            braces.len() > 1 && lines[braces.start].trim_end().ends_with('{') && lines[braces.end - 1].trim() == "}";
        anyhow::ensure!(is_plain, "the braces of {class}.{} share their lines with other code", function.name);
        self.put(
            &path,
            &format!("{}\t\t{call}\n{}", lines[..=braces.start].concat(), lines[braces.end - 1..].concat()),
        );
        Ok(())
    }
}
