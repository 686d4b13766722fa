//! Changes a field in a request that the page is about to send.

use serde_json::{Value, json};
use url::form_urlencoded;

use crate::{Result, Session};

#[derive(Debug, Clone)]
pub(crate) struct Alteration {
    field: String,
    /// `None` leaves the field out.
    value: Option<String>,
}

impl Session {
    /// It applies to the next request that has the field, in JSON or in a form's encoding.
    pub async fn alter_next_request(&self, field: String, value: Option<String>) -> Result<()> {
        let is_intercepting = {
            let mut state = self.shared.lock();
            state.alterations.push(Alteration { field, value });
            // A tab that is left intercepting is no longer as its profile says.
            state.has_branched_out |= state.profile.only_origins.is_empty();
            !state.profile.only_origins.is_empty()
        };
        if !is_intercepting {
            self.tab_command("Fetch.enable", json!({ "handleAuthRequests": true })).await?;
        }
        Ok(())
    }

    /// A field that no request has had yet. It is then forgotten.
    pub fn take_unmet_alteration(&self) -> Option<String> {
        std::mem::take(&mut self.shared.lock().alterations).pop().map(|alteration| alteration.field)
    }
}

/// The body with those of `pending` that fit it, which are taken off the list. `None` if none does.
pub(crate) fn altered(body: &str, pending: &mut Vec<Alteration>) -> Option<String> {
    let mut changed: Option<String> = None;
    pending.retain(|alteration| {
        let applied = alteration.applied_to(changed.as_deref().unwrap_or(body));
        applied.map(|body| changed = Some(body)).is_none()
    });
    changed
}

impl Alteration {
    fn applied_to(&self, body: &str) -> Option<String> {
        if let Ok(mut json @ (Value::Object(_) | Value::Array(_))) = serde_json::from_str(body) {
            return self.change_json(&mut json).then(|| json.to_string());
        }
        if let Some(boundary) = body.lines().next().filter(|line| line.starts_with("--")) {
            let heading = format!("; name=\"{}\"\r\n\r\n", self.field);
            let mut parts: Vec<String> = body.split(boundary).map(String::from).collect();
            let (place, start) = parts
                .iter()
                .enumerate()
                .find_map(|(place, part)| Some((place, part.find(&heading)? + heading.len())))?;
            match &self.value {
                Some(value) => parts[place].replace_range(start.., &format!("{value}\r\n")),
                None => drop(parts.remove(place)),
            }
            return Some(parts.join(boundary));
        }
        let mut pairs: Vec<(String, String)> = form_urlencoded::parse(body.as_bytes()).into_owned().collect();
        let place = pairs.iter().rposition(|(name, _)| *name == self.field)?;
        pairs.splice(place..=place, self.value.clone().map(|value| (self.field.clone(), value)));
        Some(form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish())
    }

    /// A number stays a number, if the new value is one.
    fn change_json(&self, json: &mut Value) -> bool {
        match json {
            Value::Object(fields) if fields.contains_key(&self.field) => {
                let was_text = fields.remove(&self.field).is_some_and(|old| old.is_string());
                let typed =
                    |text: &String| text.parse().ok().filter(|_| !was_text).map_or_else(|| json!(text), Value::Number);
                fields.extend(self.value.as_ref().map(|text| (self.field.clone(), typed(text))));
                true
            }
            Value::Object(fields) => fields.values_mut().any(|inner| self.change_json(inner)),
            Value::Array(items) => items.iter_mut().any(|inner| self.change_json(inner)),
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_field_changes_in_each_encoding() {
        let part = |name: &str, value: &str| {
            format!("--b\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n{value}\r\n")
        };
        let form = |parts: &[String]| format!("{}--b--\r\n", parts.concat());
        let (key, two, less) = (part("key", "k"), part("qty", "2"), part("qty", "-3"));
        for (body, value, expected) in [
            ("key=k%26&qty=2".into(), Some("-3"), Some("key=k%26&qty=-3".to_string())),
            ("key=k&qty=2".into(), None, Some("key=k".into())),
            (r#"{"line":{"qty":2}}"#.into(), Some("-3"), Some(r#"{"line":{"qty":-3}}"#.into())),
            (r#"{"qty":"2"}"#.into(), Some("-3"), Some(r#"{"qty":"-3"}"#.into())),
            (form(&[two.clone(), key.clone()]), Some("-3"), Some(form(&[less, key.clone()]))),
            (form(&[two, key.clone()]), None, Some(form(&[key]))),
            ("event=view".into(), Some("-3"), None),
        ] {
            let mut pending = vec![Alteration { field: "qty".into(), value: value.map(String::from) }];
            assert_eq!(altered(&body, &mut pending), expected, "{body}");
            assert_eq!(pending.is_empty(), expected.is_some());
        }
    }
}
