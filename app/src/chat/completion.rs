//! Completes slash commands and their inputs, from the tools' declarations, and mentions of records.

use signoff_protocol::{Link, ParameterKind, ToolInfo};

const MOST_SUGGESTED: usize = 50;

#[derive(Clone, PartialEq)]
pub struct Suggestion {
    pub label: String,
    pub hint: String,
    /// The whole draft, once this is chosen.
    pub completed: String,
    pub attaches: Option<Link>,
}

/// What has been typed after an `@` that begins the draft's last word.
pub fn mention_in(draft: &str) -> Option<&str> {
    draft.rsplit(char::is_whitespace).next()?.strip_prefix('@')
}

pub fn mentions(draft: &str, found: Vec<Link>) -> Vec<Suggestion> {
    let Some(typed) = mention_in(draft) else { return Vec::new() };
    let suggest = |link: Link| Suggestion {
        label: link.label.clone(),
        hint: super::attachments::kind_of(&link.record).into(),
        completed: format!("{}\"{}\" ", &draft[..draft.len() - typed.len() - 1], link.label),
        attaches: Some(link),
    };
    found.into_iter().take(MOST_SUGGESTED).map(suggest).collect()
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
        attaches: None,
    };
    let Some((name, _)) = command.split_once(' ') else {
        let matching =
            tools.iter().filter(|tool| tool.name.to_lowercase().contains(&word.to_lowercase())).take(MOST_SUGGESTED);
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
