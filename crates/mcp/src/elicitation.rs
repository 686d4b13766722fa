//! A server's question as a form, and what was typed into that as its answer.

use anyhow::{Result, anyhow, ensure};
use rmcp::model::ElicitRequestParams;
use serde_json::{Map, Value, json};
use signoff_protocol::{Form, FormField, Parameter, Question, input_as_text};

const LONGEST_MESSAGE: usize = 2000;

pub struct Elicitation {
    pub question: Question,
    schema: Value,
}

impl Elicitation {
    /// `None` for a link that is not to a web page.
    pub(crate) fn of(server: &str, request: ElicitRequestParams) -> Option<Self> {
        let (message, schema, link) = match request {
            ElicitRequestParams::FormElicitationParams { message, requested_schema, .. } => {
                (message, json!(requested_schema), None)
            }
            ElicitRequestParams::UrlElicitationParams { message, url, .. } => {
                let url = url::Url::parse(&url).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
                (message, Value::Null, Some(url.into()))
            }
            _ => return None,
        };
        let field = |parameter: Parameter| {
            let property = &schema["properties"][&parameter.name];
            let titled = [&property["oneOf"], &property["items"]["anyOf"], &property["enumNames"]]
                .into_iter()
                .find_map(Value::as_array);
            FormField {
                label: property["title"].as_str().unwrap_or(&parameter.name).into(),
                default: input_as_text(&property["default"]),
                titles: titled
                    .into_iter()
                    .flatten()
                    .map(|one| input_as_text(one.get("title").unwrap_or(one)))
                    .collect(),
                parameter,
            }
        };
        let form = Form {
            server: server.into(),
            fields: signoff_gate::parameters_of(&schema).into_iter().map(field).collect(),
            link,
        };
        let question =
            Question { text: message.chars().take(LONGEST_MESSAGE).collect(), form: Some(form), ..Question::default() };
        Some(Self { question, schema })
    }

    /// Null where there is only a link.
    pub fn read(&self, typed: &[String]) -> Result<Value> {
        let Some(form) = self.question.form.as_ref().filter(|form| form.link.is_none()) else { return Ok(Value::Null) };
        let mut answer = Map::new();
        for (FormField { parameter, label, .. }, text) in form.fields.iter().zip(typed) {
            ensure!(!parameter.required || !text.trim().is_empty(), "{label} is needed.");
            if !text.trim().is_empty() {
                let labelled = Parameter { name: label.clone(), ..parameter.clone() };
                answer.insert(parameter.name.clone(), labelled.read(text).map_err(|error| anyhow!("{error}."))?);
            }
        }
        let answer = Value::Object(answer);
        signoff_gate::check_against(&self.schema, &answer).map(|()| answer)
    }
}
