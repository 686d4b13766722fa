//! How a tool is declared, and the untyped form in which the gate holds it.

use std::marker::PhantomData;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use async_trait::async_trait;
use base64::Engine;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sha2::{Digest, Sha256};
use signoff_protocol::{DRY_RUN, Effect, Field, Outcome, Preview, Seq, ToolInfo, input_as_text};

use crate::schema::{parameters_of, schema_of};
use crate::{Context, Draft, Permit};

/// A tool is its input type. The type's doc comments are what a model and a person read about it.
pub trait Declared: Serialize + DeserializeOwned + JsonSchema + Send + Sync + 'static {
    const NAME: &str;
    const TITLE: &str;
    const EFFECT: Effect;
}

/// Reads the project, or drives the test browser. It gets no [`Permit`], so it cannot write.
#[async_trait]
pub trait ReadTool<C: Context>: Declared {
    async fn run(self, context: &C, call: Seq) -> Result<Outcome>;
}

/// Changes the project, in one transaction with its result.
#[async_trait]
pub trait WriteTool<C: Context>: Declared {
    /// Fills in what the input leaves to the conversation. What this makes of the input is what is shown and run.
    async fn complete(&mut self, _context: &C) -> Result<()> {
        Ok(())
    }

    async fn preview(&self, project: &Draft<C>) -> Result<Preview>;

    async fn apply(self, project: &mut Draft<C>, permit: &Permit) -> Result<Outcome>;
}

/// Acts outside the project's records, where nothing can be rolled back.
#[async_trait]
pub trait ActionTool<C: Context>: Declared {
    async fn preview(&self, project: &Draft<C>) -> Result<Preview>;

    /// It must itself heed [`Context::stopped`].
    async fn act(self, context: &C, call: Seq, permit: Permit) -> Result<Outcome>;
}

/// All that is said of a tool.
pub struct Definition {
    pub info: ToolInfo,
    /// In a form that every provider takes.
    pub schema: Value,
}

impl Definition {
    pub(crate) fn of<T: Declared>(server: &str) -> Self {
        let (description, mut schema) = schema_of::<T>();
        if T::EFFECT.writes() {
            schema["properties"][DRY_RUN] =
                serde_json::json!({ "type": "boolean", "description": "Only show what would change." });
        }
        let info = ToolInfo {
            name: T::NAME.into(),
            title: T::TITLE.into(),
            effect: T::EFFECT,
            parameters: parameters_of(&schema),
            definition_hash: hash_of(&serde_json::json!([T::NAME, T::TITLE, T::EFFECT, description, schema])),
            server: server.into(),
            description,
        };
        Self { info, schema }
    }
}

pub fn hash_of(definition: &Value) -> String {
    base64::prelude::BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(definition.to_string()))
}

pub(crate) struct Registered<C: Context> {
    pub definition: Arc<Definition>,
    pub behaviour: Behaviour<C>,
}

pub(crate) enum Behaviour<C: Context> {
    Read(Box<dyn AnyRead<C>>),
    Write(Box<dyn AnyWrite<C>>),
    Action(Box<dyn AnyAction<C>>),
}

impl<C: Context> std::ops::Deref for Registered<C> {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        &self.definition
    }
}

impl<C: Context> Registered<C> {
    pub async fn complete(&self, context: &C, input: &Value) -> Result<Value> {
        match &self.behaviour {
            Behaviour::Write(tool) => tool.complete(context, input).await,
            _ => Ok(input.clone()),
        }
    }

    pub async fn preview(&self, draft: &Draft<C>, input: &Value) -> Result<Preview> {
        match &self.behaviour {
            Behaviour::Write(tool) => tool.preview(draft, input).await,
            Behaviour::Action(tool) => tool.preview(draft, input).await,
            Behaviour::Read(tool) => {
                tool.validate(input)?;
                Ok(Preview { summary: self.info.title.clone(), fields: fields_of(input), ..Preview::default() })
            }
        }
    }

    /// Makes the change in a draft that will be thrown away, so that later previews take it into account.
    pub async fn rehearse(&self, draft: &mut Draft<C>, effect: Effect, input: &Value) -> Result<()> {
        match &self.behaviour {
            Behaviour::Write(tool) if effect.writes() => tool.apply(draft, input, &Permit(())).await.map(drop),
            _ => Ok(()),
        }
    }
}

pub(crate) fn fields_of(input: &Value) -> Vec<Field> {
    let field =
        |(key, value): (&String, _)| Field::new(key, if key == "steps" { "Steps" } else { key }, input_as_text(value));
    input.as_object().into_iter().flatten().map(field).collect()
}

pub(crate) struct Typed<T>(pub PhantomData<T>);

fn typed<T: Declared>(input: &Value) -> Result<T> {
    let mut fields =
        input.as_object().cloned().ok_or_else(|| anyhow!("The input of {} must be one JSON object.", T::NAME))?;
    if fields.remove(DRY_RUN).is_some_and(|flag| !flag.is_boolean() && !flag.is_null()) {
        return Err(anyhow!("The input of {} is not valid: {DRY_RUN} must be true or false.", T::NAME));
    }
    serde_path_to_error::deserialize(Value::Object(fields))
        .map_err(|error| anyhow!("The input of {} is not valid: {error}.", T::NAME))
}

#[async_trait]
pub(crate) trait AnyRead<C>: Send + Sync {
    fn validate(&self, input: &Value) -> Result<()>;
    async fn run(&self, context: &C, call: Seq, input: &Value) -> Result<Outcome>;
}

#[async_trait]
impl<C: Context, T: ReadTool<C>> AnyRead<C> for Typed<T> {
    fn validate(&self, input: &Value) -> Result<()> {
        typed::<T>(input).map(drop)
    }

    async fn run(&self, context: &C, call: Seq, input: &Value) -> Result<Outcome> {
        typed::<T>(input)?.run(context, call).await
    }
}

#[async_trait]
pub(crate) trait AnyWrite<C: Context>: Send + Sync {
    async fn complete(&self, context: &C, input: &Value) -> Result<Value>;
    async fn preview(&self, draft: &Draft<C>, input: &Value) -> Result<Preview>;
    async fn apply(&self, draft: &mut Draft<C>, input: &Value, permit: &Permit) -> Result<Outcome>;
}

#[async_trait]
impl<C: Context, T: WriteTool<C>> AnyWrite<C> for Typed<T> {
    async fn complete(&self, context: &C, input: &Value) -> Result<Value> {
        let mut tool = typed::<T>(input)?;
        tool.complete(context).await?;
        let mut completed = serde_json::to_value(tool)?;
        completed.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
        Ok(completed)
    }

    async fn preview(&self, draft: &Draft<C>, input: &Value) -> Result<Preview> {
        typed::<T>(input)?.preview(draft).await
    }

    async fn apply(&self, draft: &mut Draft<C>, input: &Value, permit: &Permit) -> Result<Outcome> {
        typed::<T>(input)?.apply(draft, permit).await
    }
}

#[async_trait]
pub(crate) trait AnyAction<C: Context>: Send + Sync {
    async fn preview(&self, draft: &Draft<C>, input: &Value) -> Result<Preview>;
    async fn act(&self, context: &C, call: Seq, input: &Value, permit: Permit) -> Result<Outcome>;
}

#[async_trait]
impl<C: Context, T: ActionTool<C>> AnyAction<C> for Typed<T> {
    async fn preview(&self, draft: &Draft<C>, input: &Value) -> Result<Preview> {
        typed::<T>(input)?.preview(draft).await
    }

    async fn act(&self, context: &C, call: Seq, input: &Value, permit: Permit) -> Result<Outcome> {
        typed::<T>(input)?.act(context, call, permit).await
    }
}
