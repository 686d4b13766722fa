//! Light colouring for steps and code. A grammar library would weigh more than the rest of the front end.

use leptos::prelude::*;

use super::{IconButton, copy, icons};

const KEYWORDS: &str = "and as async await break case catch class const continue def else export false fn for from func function if \
    import in let match new null pub return select self static switch this throw true try use var void where while None True False \
    Feature Scenario Background Examples Given When Then And But";

/// Past this, colouring would hold up the page.
const LONGEST_COLOURED: usize = 20_000;

/// The class of the piece that `text` starts with, and its length.
fn next_piece(text: &str, is_steps: bool, starts_line: bool, after_a_space: bool) -> (&'static str, usize) {
    let line = text.split('\n').next().unwrap_or_default();
    let first = text.chars().next().unwrap_or_default();
    let until = |closer: &str, from: usize| line[from..].find(closer).map(|end| from + end + closer.len());
    let word = text.find(|c: char| !c.is_alphanumeric() && c != '_' && !(is_steps && c == '-')).unwrap_or(text.len());
    match first {
        _ if after_a_space && (line.starts_with("//") || line.starts_with("# ")) => ("comment", line.len()),
        '{' if line.starts_with("{{") => until("}}", 2).map_or(("", 2), |end| ("token", end)),
        '"' | '`' => until(&line[..1], 1).map_or(("", 1), |end| ("string", end)),
        '\'' if !is_steps => until("'", 1).map_or(("", 1), |end| ("string", end)),
        _ if word == 0 => ("", first.len_utf8()),
        _ if is_steps => (if starts_line { "verb" } else { "" }, word),
        '0'..='9' => ("token", word),
        _ => (if KEYWORDS.split(' ').any(|keyword| keyword == &text[..word]) { "verb" } else { "" }, word),
    }
}

pub fn highlighted(source: &str, is_steps: bool) -> AnyView {
    let mut pieces: Vec<(&str, String)> = Vec::new();
    let mut at = 0;
    while at < source.len() {
        let before = &source[..at];
        let starts_line = before.rsplit('\n').next().is_some_and(|line| line.trim().is_empty());
        let (class, length) = match source.len() > LONGEST_COLOURED {
            true => ("", source.len()),
            false => next_piece(&source[at..], is_steps, starts_line, starts_line || before.ends_with(' ')),
        };
        match pieces.last_mut() {
            Some(("", plain)) if class.is_empty() => plain.push_str(&source[at..at + length]),
            _ => pieces.push((class, source[at..at + length].into())),
        }
        at += length;
    }
    let piece = |(class, text): (&'static str, String)| {
        if class.is_empty() { text.into_any() } else { view! { <span class=class>{text}</span> }.into_any() }
    };
    pieces.into_iter().map(piece).collect_view().into_any()
}

#[component]
pub fn CodeBlock(code: String, language: String, #[prop(optional)] read_only: bool) -> impl IntoView {
    let first_line = code.lines().find(|line| !line.starts_with('#')).unwrap_or_default();
    let is_steps = language == "steps"
        || language.is_empty()
            && signoff_steps::FORMS.iter().any(|form| form.split(' ').next() == first_line.split(' ').next());
    let content = if language == "text" {
        code.trim_end().to_string().into_any()
    } else {
        highlighted(code.trim_end(), is_steps)
    };
    view! {
        <div class="code-block">
            <pre tabindex="0"><code>{content}</code></pre>
            {(!read_only).then(|| view! { <IconButton icon=icons::LuCopy label="Copy code" on_press=move || copy(&code) /> })}
        </div>
    }
}
