//! The object repository's entries, and changes to them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The element that a target stood for on a page.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestObject {
    /// The path of the page. Empty for any page.
    pub page: String,
    /// As the step prints it.
    pub target: String,
    /// The words that find it since a healing was approved. Empty while the target's own words do.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub now_called: String,
    /// The target that a person has said it means. Every step then looks for that instead, and nothing is held to the signals.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stands_for: String,
    #[serde(default)]
    pub signals: Signals,
    /// A small JPEG in base64. A folder does not keep it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub picture: String,
}

/// What is recorded of an element.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Signals {
    pub tag: String,
    pub kind: String,
    pub name: String,
    /// The names of other elements that the target has rightly stood for on this page, as in the next step of a wizard.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_names: Vec<String>,
    /// It is made to be clicked or filled in.
    pub is_control: bool,
    pub attributes: BTreeMap<String, String>,
    pub selector: String,
    /// The kind and the name of the row, card, dialog or section around it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<(String, String)>,
    /// How many words around it say that something cannot be done.
    pub hindrances: u32,
    /// The names of the controls before and after it.
    pub between: (String, String),
    /// What tells the controls around it from itself, as `name=…` or `id=…`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub neighbours: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub access: Option<Access>,
}

/// How a tool that goes by roles and labels would find an element.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Access {
    /// Empty if its markup gives it none.
    pub role: String,
    /// Where its name comes from: `label`, `placeholder`, `title`, `content`, or nothing.
    pub named_by: String,
    /// Its place among those with the same role and name, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<u32>,
}

/// A target whose words no longer found its element, and the element that its other signals found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Healing {
    pub old: TestObject,
    pub new: TestObject,
    /// What the two have in common.
    pub evidence: Vec<String>,
}

impl Healing {
    /// For each signal that either has: its label, the old value and the new.
    pub fn side_by_side(&self) -> Vec<(String, String, String)> {
        let (old, new) = (&self.old.signals, &self.new.signals);
        let row = |label: &str, read: &dyn Fn(&Signals) -> String| (label.to_string(), read(old), read(new));
        let mut rows = vec![
            row("Name", &|signals| signals.name.clone()),
            row("Element", &|signals| format!("<{}> {}", signals.tag, signals.kind).trim_end().into()),
            row("In", &|signals| signals.within.iter().map(|(kind, name)| format!("the \"{name}\" {kind}")).collect()),
            row("After", &|signals| signals.between.0.clone()),
            row("Before", &|signals| signals.between.1.clone()),
        ];
        let names: std::collections::BTreeSet<&String> = old.attributes.keys().chain(new.attributes.keys()).collect();
        rows.extend(
            names
                .into_iter()
                .map(|name| row(name, &|signals| signals.attributes.get(name).cloned().unwrap_or_default())),
        );
        rows.retain(|(_, old, new)| !old.is_empty() || !new.is_empty());
        rows
    }
}

impl Signals {
    pub fn edit_texts(&mut self, change: &impl Fn(&mut String)) {
        let Self { name, attributes, selector, within, between, neighbours, other_names, .. } = self;
        let lists =
            attributes.values_mut().chain(within.iter_mut().map(|(_, name)| name)).chain(neighbours).chain(other_names);
        [name, selector, &mut between.0, &mut between.1].into_iter().chain(lists).for_each(change);
    }
}

impl TestObject {
    pub fn edit_texts(&mut self, change: &impl Fn(&mut String)) {
        [&mut self.page, &mut self.target, &mut self.now_called, &mut self.stands_for].into_iter().for_each(change);
        self.signals.edit_texts(change);
    }
}
