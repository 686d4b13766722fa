//! The canonical text of a step.

use std::fmt::{self, Display};

use crate::{Fact, Part, Scroll, Status, Step, Subject, Value};

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Open(url) if crate::parse::looks_like_url(&url.template()) => {
                write!(f, "Open {}", bare_or_quoted(url))
            }
            Self::Open(url) => write!(f, "Open {url}"),
            Self::GoBack => f.write_str("Go back"),
            Self::GoForward => f.write_str("Go forward"),
            Self::Reload => f.write_str("Reload"),
            Self::CloseTab => f.write_str("Close the tab"),
            Self::SwitchTab(title) => write!(f, "Switch to the {title} tab"),
            Self::SetViewport { width, height } => write!(f, "Set the viewport to {width}x{height}"),
            Self::CloseBrowser => f.write_str("Close the browser"),
            Self::Click(target) => write!(f, "Click {target}"),
            Self::DoubleClick(target) => write!(f, "Double-click {target}"),
            Self::RightClick(target) => write!(f, "Right-click {target}"),
            Self::Hover(target) => write!(f, "Hover over {target}"),
            Self::Drag { from, to } => write!(f, "Drag {from} to {to}"),
            Self::ScrollTo(target) => write!(f, "Scroll to {target}"),
            Self::Scroll(Scroll::Down) => f.write_str("Scroll down"),
            Self::Scroll(Scroll::Up) => f.write_str("Scroll up"),
            Self::Scroll(Scroll::ToTheBottom) => f.write_str("Scroll to the bottom"),
            Self::Scroll(Scroll::ToTheTop) => f.write_str("Scroll to the top"),
            Self::Type { value, into } => write!(f, "Type {value} into {into}"),
            Self::Append { value, to } => write!(f, "Append {value} to {to}"),
            Self::Clear(target) => write!(f, "Clear {target}"),
            Self::Select { option, from } => write!(f, "Select {option} from {from}"),
            Self::Check(target) => write!(f, "Check {target}"),
            Self::Uncheck(target) => write!(f, "Uncheck {target}"),
            Self::Press { key, within } => write!(f, "Press {key}{}", clause("in", within)),
            Self::Upload { file, to } => write!(f, "Upload {file} to {to}"),
            Self::AcceptDialog(answer) => write!(f, "Accept the dialog{}", clause("with", answer)),
            Self::DismissDialog => f.write_str("Dismiss the dialog"),
            Self::ExpectDialog(text) => write!(f, "Expect the dialog to say {text}"),
            Self::ExpectText { subject: Subject::Page, text, present } => {
                write!(f, "Expect {}{text}", if *present { "" } else { "no " })
            }
            Self::ExpectText { subject, text, present } => {
                write!(f, "Expect {subject} {}to contain {text}", if *present { "" } else { "not " })
            }
            Self::ExpectState { target, state } => write!(f, "Expect {target} to be {}", state.word()),
            Self::ExpectMatch { subject, pattern, present } => {
                write!(f, "Expect {subject} {}to match {pattern}", if *present { "" } else { "not " })
            }
            Self::ExpectValue { target, value } => write!(f, "Expect {target} to have the value {value}"),
            Self::ExpectCount { comparison, count, target } => {
                write!(f, "Expect {}", comparison.bounding(target.counted(*count)))
            }
            Self::ExpectDownload { name, containing } => {
                write!(f, "Expect a download named {name}{}", clause("containing", containing))
            }
            Self::Remember { target, name } => write!(f, "Remember {target} as {}", variable(name)),
            Self::RememberFact { fact, name } => {
                match fact {
                    Fact::Attribute(attribute, target) => write!(f, "Remember the {attribute} attribute of {target}"),
                    Fact::Count(target) => write!(f, "Remember the number of {target}"),
                    Fact::Title => f.write_str("Remember the tab's title"),
                }?;
                write!(f, " as {}", variable(name))
            }
            Self::Compare { actual, comparison, expected } => {
                write!(f, "Expect {actual} {} {expected}", comparison.words())
            }
            Self::Send { method, url, body } => {
                write!(f, "Send {method} {}{}", bare_or_quoted(url), clause("with", &body.as_ref().map(request_body)))
            }
            Self::ExpectStatus(status) => write!(f, "Expect the status to be {status}"),
            Self::RememberResponse { field, name } => {
                write!(f, "Remember the response's {field} as {}", variable(name))
            }
            Self::ExpectNoErrors => f.write_str("Expect no uncaught errors"),
            Self::RememberUrl(name) => write!(f, "Remember the URL as {}", variable(name)),
            Self::AlterRequest { field, value: Some(value) } => {
                write!(f, "Change {field} to {value} in the next request")
            }
            Self::AlterRequest { field, value: None } => write!(f, "Leave {field} out of the next request"),
            Self::RepeatRequest => f.write_str("Repeat the last request"),
            Self::ExpectRefused => f.write_str("Expect the request to be refused"),
            Self::OpenEmailLink { to } => write!(f, "Open the link in the email to {to}"),
            Self::RememberEmailCode { to, name } => {
                write!(f, "Remember the code in the email to {to} as {}", variable(name))
            }
            Self::RunTest { title, arguments } => {
                write!(f, "Run the test {title}")?;
                arguments.iter().enumerate().try_for_each(|(index, (name, value))| {
                    write!(f, "{} {} = {value}", if index == 0 { " with" } else { "," }, variable(name))
                })
            }
            Self::Keyword { text, .. } => f.write_str(text),
            Self::AsRole(role) => write!(f, "As {role}:"),
            Self::If { condition, then, otherwise } => {
                match &**condition {
                    Self::ExpectText { subject: Subject::Page, text, present } => {
                        write!(f, "If {text} is {}visible", if *present { "" } else { "not " })
                    }
                    Self::ExpectText { subject, text, present } => {
                        write!(f, "If {subject} {} {text}", if *present { "contains" } else { "does not contain" })
                    }
                    Self::ExpectMatch { subject, pattern, present } => {
                        write!(f, "If {subject} {} {pattern}", if *present { "matches" } else { "does not match" })
                    }
                    Self::ExpectState { target, state } => write!(f, "If {target} is {}", state.word()),
                    Self::Compare { actual, comparison, expected } => {
                        let words = comparison.words().replace("to be ", "").replace("to equal", "equal to");
                        write!(f, "If {actual} is {words} {expected}")
                    }
                    other => write!(f, "If {other}"),
                }?;
                for (lead, steps) in [(",", then), (", otherwise", otherwise)] {
                    let joints = [lead].into_iter().chain(std::iter::repeat(" and then"));
                    joints.zip(steps).try_for_each(|(joint, step)| write!(f, "{joint} {step}"))?;
                }
                Ok(())
            }
            Self::Wait(duration) if duration.as_millis() == 1000 => f.write_str("Wait 1 second"),
            Self::Wait(duration) => write!(f, "Wait {} seconds", duration.as_millis() as f64 / 1000.0),
            Self::RunScript(script) => write!(f, "Run the script\n{}", fenced("js", script)),
            Self::Afterwards => f.write_str("Afterwards:"),
        }
    }
}

impl Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Page => f.write_str("the page"),
            Self::Element(target) => target.fmt(f),
            Self::Url => f.write_str("the URL"),
            Self::Title => f.write_str("the title"),
            Self::Response => f.write_str("the response"),
            Self::Variable(name) => write!(f, "{{{{{name}}}}}"),
        }
    }
}

impl Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exactly(status) => write!(f, "{status}"),
            Self::Class(hundreds) => write!(f, "{hundreds}xx"),
        }
    }
}

pub(crate) fn fenced(language: &str, code: &str) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat((longest + 1).max(3));
    format!("{fence}{language}\n{code}\n{fence}")
}

fn clause(word: &str, object: &Option<impl Display>) -> String {
    object.as_ref().map(|object| format!(" {word} {object}")).unwrap_or_default()
}

fn variable(name: &str) -> String {
    if name.contains(' ') { format!("\"{name}\"") } else { name.into() }
}

fn literal_text(value: &Value) -> impl Iterator<Item = char> {
    value.parts().iter().flat_map(|part| if let Part::Text(text) = part { text.chars() } else { "".chars() })
}

/// A URL or selector needs no quotes while nothing in it could be taken for the rest of the sentence.
pub(crate) fn bare_or_quoted(value: &Value) -> String {
    let template = value.template();
    let plain = literal_text(value).all(|c| c.is_alphanumeric() || "/.:?&=%#+-_~@*>".contains(c));
    let has_a_body =
        template.contains(['/', '.', '#', '{', ':']) || template.chars().all(|c| c.is_ascii_alphanumeric());
    let reads_as_selector =
        ["css=", "xpath=", "object="].iter().any(|prefix| template.to_lowercase().starts_with(prefix));
    if plain && has_a_body && !reads_as_selector && template.len() > 4 && !template.ends_with(['.', ':'])
        || template == "/"
    {
        template
    } else {
        format!("\"{template}\"")
    }
}

/// JSON reads better without a second layer of quotes.
fn request_body(body: &Value) -> String {
    let raw: String = body
        .parts()
        .iter()
        .map(|part| match part {
            Part::Text(text) => text.clone(),
            Part::Token(token) => token.to_string(),
        })
        .collect();
    if crate::parse::reads_as_json_body(&raw, body) { raw } else { body.to_string() }
}
