//! Makes of any input schema one that every provider takes. Inputs are still checked against the server's own.

use serde_json::{Map, Value, json};

/// Anthropic and Bedrock refuse other names.
fn is_plain(name: &str) -> bool {
    (1..=64).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c))
}

/// The schema, and the inputs that it could not name.
pub(crate) fn adapted(exact: &Value) -> (Value, Map<String, Value>) {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    gather(exact, exact, true, &mut properties, &mut required, &mut Vec::new());
    let (properties, odd): (Map<_, _>, Map<_, _>) = properties.into_iter().partition(|(name, _)| is_plain(name));
    required.retain(|name| properties.contains_key(name));
    let mut schema = json!({ "type": "object", "properties": properties });
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    for key in ["$defs", "definitions", "additionalProperties"] {
        if let Some(kept) = exact.get(key).filter(|_| odd.is_empty() || key != "additionalProperties") {
            schema[key] = kept.clone();
        }
    }
    give_lists_items(&mut schema);
    (schema, odd)
}

/// The root may not be a choice or a reference, so the inputs of all its branches are put side by side.
fn gather<'a>(
    part: &'a Value,
    root: &'a Value,
    is_certain: bool,
    properties: &mut Map<String, Value>,
    required: &mut Vec<String>,
    visited: &mut Vec<&'a Value>,
) {
    if visited.len() > 200 || visited.iter().any(|earlier| std::ptr::eq(*earlier, part)) {
        return;
    }
    visited.push(part);
    for (name, property) in part["properties"].as_object().into_iter().flatten() {
        let property = if property.is_object() { property.clone() } else { json!({}) };
        match properties.get_mut(name) {
            Some(known) if *known != property => *known = json!({ "anyOf": [known, property] }),
            _ => _ = properties.insert(name.clone(), property),
        }
    }
    for name in part["required"].as_array().filter(|_| is_certain).into_iter().flatten().filter_map(Value::as_str) {
        required.extend(required.iter().all(|known| known != name).then(|| name.to_string()));
    }
    let referred = part["$ref"].as_str().and_then(|pointer| root.pointer(pointer.strip_prefix('#')?));
    let branches = ["allOf", "anyOf", "oneOf"]
        .into_iter()
        .flat_map(|key| part[key].as_array().into_iter().flatten().map(move |branch| (branch, key == "allOf")));
    for (branch, always_holds) in referred.map(|branch| (branch, true)).into_iter().chain(branches) {
        gather(branch, root, is_certain && always_holds, properties, required, visited);
    }
}

/// OpenAI and Gemini refuse a list that does not say what it holds.
fn give_lists_items(schema: &mut Value) {
    match schema {
        Value::Array(branches) => branches.iter_mut().for_each(give_lists_items),
        Value::Object(fields) => {
            let is_a_list = fields.get("type").is_some_and(|kind| {
                kind == "array" || kind.as_array().is_some_and(|kinds| kinds.contains(&"array".into()))
            });
            if is_a_list && !fields.get("items").is_some_and(Value::is_object) {
                fields.insert("items".into(), json!({}));
            }
            fields.values_mut().for_each(give_lists_items);
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn any_root_becomes_one_object() {
        let exact = json!({
            "$ref": "#/$defs/base",
            "$defs": { "base": { "$ref": "#", "properties": { "id": { "type": "string" } }, "required": ["id", "$top"] } },
            "oneOf": [{ "properties": { "tags": { "type": "array" }, "$top": true }, "required": ["tags"] }],
        });
        let (schema, odd) = super::adapted(&exact);
        assert_eq!(
            schema["properties"],
            json!({ "id": { "type": "string" }, "tags": { "type": "array", "items": {} } })
        );
        assert_eq!(
            (&schema["type"], &schema["required"], schema.get("oneOf")),
            (&json!("object"), &json!(["id"]), None)
        );
        assert!(odd.contains_key("$top"));
        assert_eq!(super::adapted(&json!({})).0, json!({ "type": "object", "properties": {} }));
    }
}
