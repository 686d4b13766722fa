//! Slash commands, which are the tools' declarations read from a line of text.
//!
//! `/create_test_case title="Log in" priority=high` takes its steps from the lines below it. A value with no name is
//! the first input's, and a JSON object can stand for all of them.

use serde_json::{Map, Value};
use signoff_protocol::{Parameter, ParameterKind, ToolInfo};

/// "/cart shows a 500" is a remark about a page, not a command.
pub(crate) fn is_command(text: &str) -> bool {
    let name = text.strip_prefix('/').and_then(|rest| rest.split_whitespace().next());
    name.is_some_and(|name| {
        name.chars()
            .all(|c| c.is_ascii_alphabetic() || c == '_' || name.contains("__") && (c.is_ascii_digit() || c == '-'))
            && (name.contains('_') || text.split_whitespace().count() == 1)
    })
}

/// Each command's tool and input. Several commands in one message make one card.
pub(crate) fn parse(text: &str, tools: &[&ToolInfo]) -> Result<Vec<(String, Value)>, String> {
    let lines: Vec<&str> = text.lines().collect();
    lines
        .chunk_by(|_, next| !is_command(next.trim_start()))
        .map(|command| parse_one(command.join("\n").trim(), tools))
        .collect()
}

fn parse_one(command: &str, tools: &[&ToolInfo]) -> Result<(String, Value), String> {
    let command = command.trim_start_matches('/');
    let (name, rest) = command.split_at(command.find(char::is_whitespace).unwrap_or(command.len()));
    let exact = tools.iter().find(|tool| tool.name == name);
    let tool = exact.or_else(|| tools.iter().find(|tool| tool.name.eq_ignore_ascii_case(name))).ok_or_else(|| {
        let names: Vec<String> = tools.iter().take(30).map(|tool| format!("/{}", tool.name)).collect();
        format!("There is no command /{name}. The commands are {}.", names.join(", "))
    })?;
    let input = match rest.trim_start() {
        json if json.starts_with('{') && !json.starts_with("{{") => {
            serde_json::from_str(json).map_err(|error| format!("its JSON cannot be read: {error}"))
        }
        _ => named_inputs(rest, &tool.parameters).map(Value::Object),
    };
    input.map(|input| (tool.name.clone(), input)).map_err(|error| format!("/{} was not run: {error}.", tool.name))
}

fn named_inputs(text: &str, parameters: &[Parameter]) -> Result<Map<String, Value>, String> {
    let (line, below) = text.split_once('\n').unwrap_or((text, ""));
    let mut starts: Vec<(usize, Option<&Parameter>)> = vec![(0, None)];
    let mut is_quoted = false;
    for (index, character) in line.char_indices() {
        is_quoted ^= matches!(character, '"' | '“' | '”');
        if character == ' '
            && !is_quoted
            && let Some((name, _)) = line[index + 1..].split_once('=')
        {
            starts.extend(
                parameters
                    .iter()
                    .find(|parameter| parameter.name.eq_ignore_ascii_case(name))
                    .map(|parameter| (index + 1, Some(parameter))),
            );
        }
    }
    let ends = starts.iter().skip(1).map(|(start, _)| *start).chain([line.len()]);
    let mut given: Vec<(&Parameter, String)> = Vec::new();
    for ((start, named), end) in starts.iter().zip(ends) {
        let value = line[start + named.map_or(0, |parameter| parameter.name.len() + 1)..end].trim();
        if named.is_some() || !value.is_empty() {
            let parameter = named.or(parameters.first()).ok_or("it takes no input")?;
            let inner = value
                .strip_prefix(['"', '“'])
                .and_then(|rest| rest.strip_suffix(['"', '”']))
                .filter(|inner| !inner.contains('"'));
            let separator = if parameter.name == "steps" { ";" } else { "," };
            let value = inner.unwrap_or(value);
            given.push((
                parameter,
                if matches!(parameter.kind, ParameterKind::Lines | ParameterKind::Choices(_)) {
                    value.split(separator).map(str::trim).collect::<Vec<_>>().join("\n")
                } else {
                    value.into()
                },
            ));
        }
    }
    if !below.trim().is_empty() {
        let steps = parameters
            .iter()
            .find(|parameter| parameter.name == "steps")
            .ok_or("it takes nothing on the lines below it")?;
        match given.iter_mut().find(|(parameter, _)| parameter.name == steps.name) {
            Some((_, first)) => first.extend(["\n", below]),
            None => given.push((steps, below.into())),
        }
    }
    if let Some(missing) = parameters
        .iter()
        .find(|parameter| parameter.required && given.iter().all(|(other, _)| other.name != parameter.name))
    {
        return Err(format!("it needs {0}, as in {0}=…", missing.name));
    }
    given.into_iter().map(|(parameter, value)| Ok((parameter.name.clone(), parameter.read(&value)?))).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn parsed(text: &str) -> Result<Value, String> {
        let gate = signoff_tools::built_in();
        parse(text, &gate.tools().map(|(info, _)| info).collect::<Vec<_>>()).map(|calls| json!(calls))
    }

    #[test]
    fn inputs_are_read_by_their_declared_types() {
        assert_eq!(
            parsed(
                "/create_test_case \"Has suite=x in it\" priority=HIGH areas=Cart, Login\nOpen /\nExpect \"Hi\"\n/delete_test_case #7\n/run_tests 1, 2"
            ),
            Ok(json!([
                ["create_test_case", { "title": "Has suite=x in it", "priority": "high", "areas": ["Cart", "Login"], "steps": ["Open /", "Expect \"Hi\""] }],
                ["delete_test_case", { "id": 7 }],
                ["run_tests", { "ids": [1, 2] }],
            ]))
        );
        assert_eq!(parsed("/find_test_cases {\"query\": \"a\"}"), Ok(json!([["find_test_cases", { "query": "a" }]])));
    }

    #[test]
    fn a_mistake_is_named() {
        assert_eq!(
            parsed("/delete_test_case seven"),
            Err("/delete_test_case was not run: id takes a whole number, not \"seven\".".into())
        );
        assert_eq!(parsed("/delete_test_case"), Err("/delete_test_case was not run: it needs id, as in id=….".into()));
        assert!(
            parsed("/drop_tables")
                .unwrap_err()
                .starts_with("There is no command /drop_tables. The commands are /browser_steps")
        );
    }
}
