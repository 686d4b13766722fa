//! Completes slash commands and their inputs, from the tools' declarations.

use signoff_protocol::{ParameterKind, ToolInfo};

#[derive(Clone, PartialEq)]
pub struct Suggestion {
    pub label: String,
    pub hint: String,
    /// The whole draft, once this is chosen.
    pub completed: String,
}

pub fn suggestions(draft: &str, tools: &[ToolInfo]) -> Vec<Suggestion> {
    let Some(command) =
        draft.rsplit('\n').next().and_then(|line| line.strip_prefix('/')).filter(|_| draft.starts_with('/'))
    else {
        return Vec::new();
    };
    let word = command.rsplit(' ').next().unwrap_or_default();
    let suggest = |label: String, hint: &str, typed: &str| Suggestion {
        label,
        hint: hint.into(),
        completed: format!("{}{typed}", &draft[..draft.len() - word.len()]),
    };
    let Some((name, _)) = command.split_once(' ') else {
        let matching = tools.iter().filter(|tool| tool.name.contains(&word.to_lowercase()));
        return matching
            .map(|tool| suggest(format!("/{}", tool.name), &tool.title, &format!("{} ", tool.name)))
            .collect();
    };
    let parameters = tools.iter().filter(|tool| tool.name == name).flat_map(|tool| &tool.parameters);
    let options = parameters.flat_map(|parameter| {
        let named = format!("{}=", parameter.name);
        match &parameter.kind {
            ParameterKind::Choice(choices) if word.starts_with(&named) => {
                choices.iter().map(|choice| (format!("{named}{choice}"), "")).collect()
            }
            _ if command.contains(&format!(" {named}")) => Vec::new(),
            _ => vec![(named, parameter.description.as_str())],
        }
    });
    let is_in_quotes = command.matches('"').count() % 2 == 1;
    options
        .filter(|(option, _)| option.starts_with(word) && option != word && !is_in_quotes)
        .map(|(option, hint)| suggest(option.clone(), hint, &option))
        .collect()
}
