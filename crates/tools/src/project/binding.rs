//! `bind_test_data`

use anyhow::{Result, ensure};
use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use signoff_gate::{Permit, WriteTool};
use signoff_project::{Keywords, Table};
use signoff_protocol::{Id, Outcome, Preview, TestCase, TestContent};
use signoff_steps::{Step, Token, Value};
use signoff_store::{Draft, Records};

use super::content::checked;
use super::update::{change, changing};
use crate::{Workbench, counted, declare};

/// Make a test case run once for each row of a table, with each column as {{column}}.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct BindTestData {
    id: Id,
    /// The name of the table. Empty to unbind.
    data: String,
    /// All of the steps, with the variables in them. By default a column takes the place of what is typed into the
    /// field of its name, or else of a value that it holds.
    steps: Option<Vec<String>>,
}

declare!(BindTestData, "bind_test_data", "Bind test data", Write);

pub(crate) fn uses_column(content: &TestContent, column: &str) -> bool {
    content
        .steps
        .iter()
        .chain([&content.gherkin])
        .any(|text| text.to_lowercase().contains(&format!("{{{{{}}}}}", column.to_lowercase())))
}

fn letters_of(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase()
}

/// A value is replaced only where one column alone could be meant.
fn with_variables(mut step: Step, table: &Table) -> Step {
    let (value, field) = match &mut step {
        Step::Type { value, into: target }
        | Step::Select { option: value, from: target }
        | Step::ExpectValue { value, target } => (value, target.name().and_then(Value::as_literal).map(letters_of)),
        Step::ExpectText { text, present: true, .. } | Step::ExpectDialog(text) => (text, None),
        _ => return step,
    };
    let columns = || table.columns.iter().enumerate();
    let by_name: Vec<_> = columns().filter(|(_, column)| Some(letters_of(column)) == field).collect();
    let by_value: Vec<_> = columns()
        .filter(|(index, _)| table.rows.iter().any(|row| row[*index] == value.template() && !row[*index].is_empty()))
        .collect();
    if let ([(_, column)], _) | ([], [(_, column)]) = (&by_name[..], &by_value[..])
        && let Ok(variable) = Value::parse(&format!("{{{{{column}}}}}"))
        && matches!(variable.as_token(), Some(Token::Variable(_)))
    {
        *value = variable;
    }
    step
}

impl BindTestData {
    async fn bound(&self, records: &Records<'_>) -> Result<(TestCase, TestContent, Option<Table>)> {
        let (case, keywords): (_, Keywords) = (records.test_case(self.id).await?, records.keywords().await?);
        let table = match self.data.trim() {
            "" => None,
            name => Some(records.existing::<Table>(name).await?.content),
        };
        let guessed = |line: &String| match (&table, Vec::from_iter(keywords.read(line).steps()).as_slice()) {
            (Some(table), [(_, step)]) => with_variables((*step).clone(), table).to_string(),
            _ => line.clone(),
        };
        let steps = self.steps.clone().unwrap_or_else(|| case.content.steps.iter().map(guessed).collect());
        let content = checked(
            TestContent { steps, data: table.iter().map(|table| &*table.name).collect(), ..case.content.clone() },
            &keywords,
        )?;
        Ok((case, content, table))
    }
}

#[async_trait]
impl WriteTool<Workbench> for BindTestData {
    async fn preview(&self, project: &Draft) -> Result<Preview> {
        let (case, content, table) = self.bound(&project.records()).await?;
        let mut preview = changing(&case, &content, project).await?;
        let Some(table) = table else { return Ok(preview) };
        let unused: Vec<&str> =
            table.columns.iter().filter(|column| !uses_column(&content, column)).map(String::as_str).collect();
        ensure!(
            unused.len() < table.columns.len() || signoff_project::Test::stored(content).may_run_others(),
            "No step would use a column of {}, so every row would do the same. Give the steps, with {{{{{}}}}} and the like in them.",
            table.name,
            table.columns[0]
        );
        preview
            .warnings
            .extend((!unused.is_empty()).then(|| format!("No step of its own uses {}.", unused.join(", "))));
        Ok(Preview {
            summary: format!("\"{}\" to {}, {}", case.content.title, table.name, counted(table.rows.len(), "row")),
            ..preview
        })
    }

    async fn apply(self, project: &mut Draft, permit: &Permit) -> Result<Outcome> {
        let (_, content, _) = self.bound(&project.records()).await?;
        change(self.id, content, project, permit).await
    }
}
