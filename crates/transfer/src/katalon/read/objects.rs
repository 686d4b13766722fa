//! A test object, and the selector that it comes to.

use roxmltree::Node;
use signoff_steps::{Locator, Part, Value};

use super::{all, text};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Element {
    /// Its id in the repository, for as long as it is the same as there.
    pub id: Option<String>,
    /// Goes before the properties.
    pub selector: Option<Locator>,
    /// Each with its name, its condition in lower case, and its value.
    pub properties: Vec<(String, String, Value)>,
    /// The id of the frame or the shadow host around it.
    pub parent_id: Option<String>,
    pub parent: Option<Box<Element>>,
    /// It is what a search through elements gives.
    pub may_be_null: bool,
}

fn joined(pieces: impl IntoIterator<Item = Value>) -> Value {
    pieces.into_iter().flat_map(|piece| piece.parts().to_vec()).collect()
}

/// `before`, then the value as a string of XPath, which has no escapes, then `after`.
pub fn quoted(before: &str, value: &Value, after: &str) -> Value {
    let has = |quote| value.parts().iter().any(|part| matches!(part, Part::Text(text) if text.contains(quote)));
    let escaped = |part: &Part| match part {
        Part::Text(text) if has('"') => Part::Text(text.replace('\'', "', \"'\", '")),
        other => other.clone(),
    };
    let (open, close) = match (has('\''), has('"')) {
        (true, true) => ("concat('", "')"),
        (true, false) => ("\"", "\""),
        _ => ("'", "'"),
    };
    let inner = value.parts().iter().map(escaped).collect();
    joined([Value::literal(format!("{before}{open}")), inner, Value::literal(format!("{close}{after}"))])
}

impl Element {
    pub(super) fn read(id: &str, entity: Node) -> Self {
        let stored = |method: &str| {
            let mut entries = all(entity, "selectorCollection").flat_map(|all_of_them| all(all_of_them, "entry"));
            let value = entries.find(|entry| text(*entry, "key") == method).map(|entry| text(entry, "value").trim());
            value.filter(|value| !value.is_empty()).map(Value::literal)
        };
        let mut element = Self { id: Some(id.into()), ..Self::default() };
        for property in all(entity, "webElementProperties").filter(|property| text(*property, "isSelected") == "true") {
            match (text(property, "name").trim(), text(property, "value")) {
                ("ref_element", parent) => element.parent_id = Some(parent.to_string()).filter(|id| !id.is_empty()),
                ("ref_element_is_shadow_root", _) => {}
                (name, value) => element.properties.push((
                    name.into(),
                    text(property, "matchCondition").into(),
                    Value::literal(value),
                )),
            }
        }
        element.selector = match text(entity, "selectorMethod") {
            "BASIC" | "" => stored("BASIC").filter(|_| element.properties.is_empty()).map(Locator::XPath),
            "CSS" => stored("CSS").map(Locator::Css),
            _ => stored("XPATH").map(Locator::XPath),
        };
        element
    }

    pub fn found_by(selector: Locator) -> Self {
        Self { selector: Some(selector), ..Self::default() }
    }

    /// With values in place of its `${name}` parameters.
    pub fn given(mut self, values: &[(String, Value)]) -> Self {
        let before = self.clone();
        let selector = self.selector.iter_mut().filter_map(|selector| match selector {
            Locator::Css(value) | Locator::XPath(value) => Some(value),
            _ => None,
        });
        for template in selector.chain(self.properties.iter_mut().map(|(.., value)| value)) {
            let Some(source) = template.as_literal() else { continue };
            let filled = |piece: &str| {
                let found =
                    values.iter().find_map(|(name, value)| Some((piece.strip_suffix(&format!("${{{name}}}"))?, value)));
                found.map_or([Value::literal(piece), Value::default()], |(lead, value)| {
                    [Value::literal(lead), value.clone()]
                })
            };
            *template = joined(source.split_inclusive('}').flat_map(filled));
        }
        if self.locator() != before.locator() {
            self.id = None;
        }
        self
    }

    /// An error says what cannot be translated.
    pub fn locator(&self) -> Result<Locator, &'static str> {
        let property = |wanted: &str| {
            self.properties.iter().find(|(name, ..)| name.eq_ignore_ascii_case(wanted)).map(|(.., value)| value.clone())
        };
        if let Some(selector) = self.selector.clone().or(property("css").map(Locator::Css)) {
            return Ok(selector);
        }
        let mut conditions = Vec::new();
        for (name, condition, value) in &self.properties {
            let (subject, value) = match name.to_lowercase().as_str() {
                "tag" | "xpath" => continue,
                "text" => {
                    let tidy =
                        value.as_literal().map(|text| text.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
                    ("normalize-space(.)".into(), tidy.map_or(value.clone(), Value::literal))
                }
                _ => (format!("@{name}"), value.clone()),
            };
            conditions.push(match condition.replace('_', " ").as_str() {
                "equals" | "" => quoted(&format!("[{subject}="), &value, "]"),
                "not equal" => quoted(&format!("[not({subject}="), &value, ")]"),
                "contains" => quoted(&format!("[contains({subject}, "), &value, ")]"),
                "not contain" => quoted(&format!("[not(contains({subject}, "), &value, "))]"),
                "starts with" => quoted(&format!("[starts-with({subject}, "), &value, ")]"),
                "ends with" => {
                    let tail = quoted(
                        &format!("[substring({subject}, string-length({subject}) - string-length("),
                        &value,
                        ") + 1)=",
                    );
                    joined([tail, quoted("", &value, "]")])
                }
                _ => return Err("an object that is matched by a pattern"),
            });
        }
        let start = match (property("xpath"), property("tag")) {
            (Some(path), _) if conditions.is_empty() => path,
            (Some(path), _) => joined([Value::literal("("), path, Value::literal(")")]),
            (None, Some(tag)) => Value::literal(match tag.as_literal().unwrap_or("*").to_lowercase() {
                // A name in XPath does not find the elements of a drawing.
                tag if ["svg", "path", "g", "use", "rect", "circle"].contains(&&*tag) => {
                    format!("//*[local-name()='{tag}']")
                }
                tag => format!("//{tag}"),
            }),
            (None, None) if conditions.is_empty() => return Err("an object with no selector"),
            (None, None) => Value::literal("//*"),
        };
        Ok(Locator::XPath(joined([start].into_iter().chain(conditions))))
    }
}
