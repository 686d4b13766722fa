//! A text field's limits, stated once for both the page and the server.

use maud::{Markup, html};

use crate::context::Context;

pub(crate) struct Field {
    pub label: &'static str,
    pub name: &'static str,
    pub kind: &'static str,
    pub shortest: usize,
    pub longest: usize,
}

pub(crate) const NAME: Field = Field::required("Full name", "name", 80);
pub(crate) const EMAIL: Field = Field { kind: "email", ..Field::required("Email", "email", 120) };

impl Field {
    pub const fn required(label: &'static str, name: &'static str, longest: usize) -> Self {
        Self { label, name, kind: "text", shortest: 1, longest }
    }

    pub fn render(&self, value: &str) -> Markup {
        html! {
            label {
                (self.label)
                input type=(self.kind) name=(self.name) value=(value) required[self.shortest > 0]
                    minlength=[(self.shortest > 1).then_some(self.shortest)] maxlength=(self.longest);
            }
        }
    }

    fn problem(&self, context: &Context) -> Option<String> {
        let value = if self.kind == "password" { context.untrimmed(self.name) } else { context.input(self.name) };
        let (label, length) = (self.label.to_lowercase(), value.chars().count());
        if self.kind == "email" && !is_email(value) {
            Some("Enter a valid email address".into())
        } else if length == 0 && self.shortest > 0 {
            Some(format!("Enter your {label}"))
        } else if length < self.shortest {
            Some(format!("Your {label} must have at least {} characters", self.shortest))
        } else {
            (length > self.longest).then(|| format!("Your {label} must have at most {} characters", self.longest))
        }
    }
}

fn is_email(text: &str) -> bool {
    let is_part = |part: &str| !part.is_empty() && !part.contains('@') && !part.contains(char::is_whitespace);
    text.split_once('@').is_some_and(|(user, domain)| is_part(user) && domain.split('.').all(is_part))
}

pub(crate) fn first_problem(context: &Context, fields: &[Field]) -> Option<String> {
    fields.iter().find_map(|field| field.problem(context))
}
