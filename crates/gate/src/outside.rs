//! The tools of outside servers, of which only a schema is known.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, bail};
use async_trait::async_trait;
use futures::future::{Either, select};
use jsonschema::Validator;
use serde_json::Value;
use signoff_protocol::{DRY_RUN, Field, Outcome, Preview, Seq};

use crate::tool::{AnyAction, AnyRead, Behaviour, Definition, Registered, fields_of};
use crate::{Context, Draft, Permit};

pub struct Outside {
    pub definition: Arc<Definition>,
    /// The server's own schema, which may say more than a provider takes.
    exact_schema: Value,
    /// `None` for a schema that cannot be used. The server is then the only judge.
    validator: OnceLock<Option<Validator>>,
}

impl Outside {
    pub fn new(definition: Definition, exact_schema: Value) -> Self {
        Self { definition: Arc::new(definition), exact_schema, validator: OnceLock::new() }
    }

    pub(crate) fn registered<C: Context>(self: Arc<Self>) -> Registered<C> {
        let definition = self.definition.clone();
        let behaviour = if definition.info.effect.writes() {
            Behaviour::Action(Box::new(self))
        } else {
            Behaviour::Read(Box::new(self))
        };
        Registered { definition, behaviour }
    }

    /// The input as the server is to get it.
    fn checked(&self, input: &Value) -> Result<Value> {
        let name = &self.definition.info.name;
        let mut fields =
            input.as_object().cloned().ok_or_else(|| anyhow!("The input of {name} must be one JSON object."))?;
        if self.exact_schema["properties"].get(DRY_RUN).is_none() && fields.get(DRY_RUN).is_some_and(Value::is_boolean)
        {
            fields.remove(DRY_RUN);
        }
        let mut input = Value::Object(fields.clone());
        let validator = self.validator.get_or_init(|| jsonschema::validator_for(&self.exact_schema).ok());
        // Models write null for an input that they mean to leave out.
        if validator.as_ref().is_some_and(|validator| !validator.is_valid(&input)) {
            input = fields.into_iter().filter(|(_, value)| !value.is_null()).collect();
        }
        match validator.as_ref().and_then(|validator| faults(validator, &input)) {
            Some(faults) => bail!("The input of {name} is not valid: {faults}."),
            None => Ok(input),
        }
    }
}

fn faults(validator: &Validator, value: &Value) -> Option<String> {
    let in_words = |fault: jsonschema::ValidationError| {
        let text: String = fault.to_string().chars().take(300).collect();
        match fault.instance_path().as_str().trim_start_matches('/') {
            "" => text,
            place => format!("{place}: {text}"),
        }
    };
    Some(validator.iter_errors(value).take(5).map(in_words).collect::<Vec<_>>().join("; "))
        .filter(|all| !all.is_empty())
}

pub fn check_against(schema: &Value, value: &Value) -> Result<()> {
    let validator = jsonschema::options().should_validate_formats(true).build(schema).ok();
    validator.and_then(|validator| faults(&validator, value)).map_or(Ok(()), |faults| bail!("{faults}."))
}

#[async_trait]
impl<C: Context> AnyRead<C> for Arc<Outside> {
    fn validate(&self, input: &Value) -> Result<()> {
        self.checked(input).map(drop)
    }

    async fn run(&self, context: &C, _: Seq, input: &Value) -> Result<Outcome> {
        context.call_outside(&self.definition.info, &self.checked(input)?, None).await
    }
}

#[async_trait]
impl<C: Context> AnyAction<C> for Arc<Outside> {
    async fn preview(&self, _: &Draft<C>, input: &Value) -> Result<Preview> {
        let info = &self.definition.info;
        let about = [
            Field::new("", "Server", &info.server),
            Field::new("", "The server says", info.description.chars().take(400).collect::<String>()),
        ];
        let fields = fields_of(&self.checked(input)?);
        let brief = |field: &Field| {
            format!(
                "{}: {}",
                field.key,
                field.value.lines().next().unwrap_or_default().chars().take(80).collect::<String>()
            )
        };
        // An approval is of the tool as it was defined, so a change since then brings the card back.
        let version = info.definition_hash.bytes().take(6).fold(0, |version, byte| version << 8 | i64::from(byte));
        Ok(Preview {
            summary: fields.iter().take(4).map(brief).collect::<Vec<_>>().join(", "),
            fields: fields.into_iter().chain(about).collect(),
            warnings: vec!["This runs on an outside server, and Signoff cannot undo it.".into()],
            versions: vec![(0, version)],
            ..Preview::default()
        })
    }

    async fn act(&self, context: &C, _: Seq, input: &Value, permit: Permit) -> Result<Outcome> {
        let input = self.checked(input)?;
        match select(context.call_outside(&self.definition.info, &input, Some(permit)), context.stopped()).await {
            Either::Left((outcome, _)) => outcome,
            Either::Right(_) => Ok(crate::unknown("The turn was stopped.")),
        }
    }
}
