//! Settings in YAML, as people write them.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use serde::Deserialize;
use serde::de::{DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::Value as Yaml;

pub(crate) struct Field {
    pub key: String,
    /// In lower case, with nothing between its words.
    pub plain_key: String,
    value: Node,
}

/// Every scalar is text, so that a postcode keeps its leading zero and a price its last.
#[derive(Clone)]
enum Node {
    Text(String),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

/// A large suite has more entries than the parser allows by default. A file's size is the limit here.
pub(crate) fn options() -> serde_saphyr::Options {
    serde_saphyr::options! { budget: None }
}

pub(crate) fn fields(source: &str) -> Result<Vec<Field>, String> {
    let first_line = |error: serde_saphyr::Error| {
        let advice = if source.contains(": {{") { ". Put a value that starts with {{ in quotes" } else { "" };
        format!("{}{advice}", error.to_string().lines().next().unwrap_or_default())
    };
    // The first reading gives the shape, by which the second can ask for each scalar as it is written.
    let Some(shape) =
        serde_saphyr::from_str_with_options::<Option<BTreeMap<String, Yaml>>>(source, options()).map_err(first_line)?
    else {
        return Ok(Vec::new());
    };
    let shape = Yaml::Object(shape.into_iter().collect());
    let value = serde_saphyr::with_deserializer_from_str_with_options(source, options(), |reader| {
        Shaped(&shape).deserialize(reader)
    });
    Field::new("the file", value.map_err(first_line)?).entries().map_err(|error| error.to_string())
}

/// Every scalar is text, but for those of `paused`.
pub(crate) fn as_json(source: &str) -> Result<Yaml> {
    let entry = |field: Field| {
        let value = match (&field.value, field.plain_key.as_str()) {
            (_, "paused") => field.flag()?.into(),
            (Node::List(_), _) => field.list()?.into(),
            _ => field.text()?.into(),
        };
        Ok((field.key.to_lowercase().replace([' ', '-'], "_"), value))
    };
    fields(source).map_err(anyhow::Error::msg)?.into_iter().map(entry).collect::<Result<_>>().map(Yaml::Object)
}

impl Field {
    fn new(key: &str, value: Node) -> Self {
        Self { key: key.into(), plain_key: key.to_lowercase().replace([' ', '-', '_'], ""), value }
    }

    pub fn text(&self) -> Result<String> {
        match &self.value {
            Node::Text(text) => Ok(text.clone()),
            _ => bail!("{} takes one value. Put it in quotes if it starts with a bracket", self.key),
        }
    }

    /// A list, or a text with commas.
    pub fn list(&self) -> Result<Vec<String>> {
        let Node::List(items) = &self.value else {
            return Ok(self
                .text()?
                .split([',', ';'])
                .map(str::trim)
                .filter(|item| !item.is_empty())
                .map(String::from)
                .collect());
        };
        items.iter().map(|item| Self::new(&self.key, item.clone()).text()).collect()
    }

    pub fn flag(&self) -> Result<bool> {
        match self.text()?.to_lowercase().as_str() {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" | "" => Ok(false),
            other => bail!("{} takes true or false, not \"{other}\"", self.key),
        }
    }

    pub fn entries(&self) -> Result<Vec<Self>> {
        match &self.value {
            Node::Map(entries) => Ok(entries.iter().map(|(key, value)| Self::new(key, value.clone())).collect()),
            Node::Text(text) if text.is_empty() => Ok(Vec::new()),
            _ => bail!("{} takes NAME: VALUE on each line below it", self.key),
        }
    }
}

struct Shaped<'a>(&'a Yaml);

impl<'de> DeserializeSeed<'de> for Shaped<'_> {
    type Value = Node;

    fn deserialize<D: serde::Deserializer<'de>>(self, reader: D) -> Result<Node, D::Error> {
        match self.0 {
            Yaml::Array(_) => reader.deserialize_seq(self),
            Yaml::Object(_) => reader.deserialize_map(self),
            _ => Option::<String>::deserialize(reader).map(|text| Node::Text(text.unwrap_or_default())),
        }
    }
}

impl<'de> Visitor<'de> for Shaped<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a list or a map")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Node, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = source.next_element_seed(Shaped(&self.0[items.len()]))? {
            items.push(item);
        }
        Ok(Node::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Node, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = source.next_key::<String>()? {
            let value = source.next_value_seed(Shaped(&self.0[&key]))?;
            entries.push((key, value));
        }
        Ok(Node::Map(entries))
    }
}
