//! Derives a tool's schema and parameters from its input type.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::Value;
use signoff_protocol::{Parameter, ParameterKind};

/// The type's doc comment, and its schema in the plain form that every provider takes.
pub(crate) fn schema_of<T: JsonSchema>() -> (String, Value) {
    let settings =
        SchemaSettings::draft07().with(|settings| (settings.inline_subschemas, settings.meta_schema) = (true, None));
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.remove("title");
    let description =
        schema.remove("description").as_ref().and_then(Value::as_str).unwrap_or_default().replace('\n', " ");
    schema.ensure_object().entry("properties").or_insert(Value::Object(Default::default()));
    let mut schema = schema.to_value();
    for property in schema["properties"].as_object_mut().into_iter().flat_map(|properties| properties.values_mut()) {
        simplify(property);
    }
    (description, schema)
}

/// An optional input is left out rather than null, and formats and defaults only cost tokens.
fn simplify(schema: &mut Value) {
    let Some(fields) = schema.as_object_mut() else { return };
    fields.retain(|key, _| !matches!(key.as_str(), "format" | "default" | "minimum"));
    if let Some(kind) = fields.get("type").and_then(Value::as_array).and_then(|kinds| kinds.first()).cloned() {
        fields.insert("type".into(), kind);
    }
    if let Some(choices) = fields.get_mut("enum").and_then(Value::as_array_mut) {
        choices.retain(|choice| !choice.is_null());
    }
    fields.get_mut("items").into_iter().for_each(simplify);
    fields
        .get_mut("properties")
        .and_then(Value::as_object_mut)
        .into_iter()
        .flat_map(|inner| inner.values_mut())
        .for_each(simplify);
}

pub fn parameters_of(schema: &Value) -> Vec<Parameter> {
    let is_required =
        |name: &str| schema["required"].as_array().is_some_and(|names| names.iter().any(|required| required == name));
    let parameter = |(name, property): (&String, &Value)| Parameter {
        name: name.clone(),
        description: property["description"].as_str().unwrap_or_default().replace('\n', " "),
        required: is_required(name),
        kind: kind_of(property),
    };
    schema["properties"].as_object().into_iter().flatten().map(parameter).collect()
}

fn choices_of(property: &Value) -> Option<Vec<String>> {
    let titled = || {
        property["oneOf"]
            .as_array()
            .or(property["anyOf"].as_array())
            .map(|all| all.iter().map(|one| &one["const"]).collect())
    };
    let values: Vec<&Value> = property["enum"].as_array().map(|all| all.iter().collect()).or_else(titled)?;
    values.into_iter().map(|value| value.as_str().map(String::from)).collect()
}

fn kind_of(property: &Value) -> ParameterKind {
    // An input that may be null is typed as the other thing that it may be.
    let kinds = [&property["type"], &property["type"][0], &property["anyOf"][0]["type"]];
    match (kinds.into_iter().find_map(Value::as_str), choices_of(property), &property["items"]) {
        (_, Some(choices), _) => ParameterKind::Choice(choices),
        (Some("integer"), ..) => ParameterKind::Integer,
        (Some("number"), ..) => ParameterKind::Number,
        (Some("boolean"), ..) => ParameterKind::Boolean,
        (Some("array"), _, items) if let Some(choices) = choices_of(items) => ParameterKind::Choices(choices),
        (Some("array"), _, items) if items["type"] == "integer" => ParameterKind::Integers,
        (Some("array"), _, items) if items["type"] == "string" => ParameterKind::Lines,
        (Some("string"), ..) => ParameterKind::Text,
        _ => ParameterKind::Json,
    }
}
