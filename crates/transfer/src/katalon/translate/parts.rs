//! An `If` holds only plain steps, so a branch with more in it becomes a test of its own, which the `If` runs.

use std::collections::BTreeSet;

use sha2::{Digest, Sha256};
use signoff_steps::{Step, Token, Value, parse_line};

use super::Run;

const LONGEST_BRANCH: usize = 8;

impl Run<'_> {
    /// `None` if one of them would not be read back as it is.
    pub(super) fn printed(&mut self, steps: Vec<Step>) -> Option<Vec<String>> {
        steps.into_iter().map(|step| self.line_of(step)).collect()
    }

    fn line_of(&mut self, step: Step) -> Option<String> {
        let step = match step {
            Step::Keyword { .. } | Step::RunScript(_) => return Some(step.to_string()),
            Step::If { condition, then, otherwise } => {
                Step::If { condition, then: self.branch(then)?, otherwise: self.branch(otherwise)? }
            }
            other => other,
        };
        Some(step.to_string()).filter(|line| parse_line(line).is_ok_and(|read| read == [step]))
    }

    fn branch(&mut self, steps: Vec<Step>) -> Option<Vec<Step>> {
        if steps.len() <= LONGEST_BRANCH
            && !steps.iter().any(|step| matches!(step, Step::If { .. } | Step::RunScript(_)))
        {
            return Some(steps);
        }
        // What was remembered stays known in another test, and arguments do not.
        let is_an_argument = |name: &String| self.state.frames[0].parameters.contains(name);
        let variables = steps
            .iter()
            .flat_map(Step::tokens)
            .filter_map(|token| if let Token::Variable(name) = token { Some(name) } else { None });
        let names: BTreeSet<String> = variables.filter(is_an_argument).collect();
        let lines = self.printed(steps)?;
        let digest: String = Sha256::digest(lines.join("\n"))[..4].iter().map(|byte| format!("{byte:02x}")).collect();
        let title = format!("Branch {digest}");
        self.translation.parts.insert(title.clone(), lines);
        let arguments = names.into_iter().map(|name| (name.clone(), Token::Variable(name).into())).collect();
        Some(vec![Step::RunTest { title: Value::literal(title), arguments }])
    }
}
