//! The steps that have worked so far, from which a test is saved.

use signoff_protocol::TestObject;
use signoff_steps::{Step, Value};

pub(crate) struct Recorded {
    /// As it was asked for, refs and all.
    pub asked: String,
    pub step: Step,
    pub objects: Vec<TestObject>,
    pub was_so_before: Option<bool>,
    pub address_before: Option<String>,
    pub is_wrong_turn: bool,
}

/// A step's number is its place here, from 1. A wrong turn keeps its number.
#[derive(Default)]
pub(crate) struct Recording(pub Vec<Recorded>);

impl Recording {
    pub fn kept(&self) -> impl DoubleEndedIterator<Item = (usize, &Recorded)> {
        self.0
            .iter()
            .enumerate()
            .map(|(index, recorded)| (index + 1, recorded))
            .filter(|(_, recorded)| !recorded.is_wrong_turn)
    }

    /// The elements that were recorded for those of `steps` that were played.
    pub fn objects_of(&self, steps: &[String]) -> Vec<TestObject> {
        let mut repository = signoff_project::Repository::default();
        let played = self.0.iter().filter(|recorded| steps.contains(&recorded.step.to_string()));
        played.flat_map(|recorded| &recorded.objects).for_each(|object| repository.note(object.clone()));
        repository.objects().cloned().collect()
    }

    /// Whether the last thing that was done has had no check after it.
    pub fn ends_unchecked(&self) -> bool {
        let matters = |step: &&Step| step.is_check() || step.is_action() && **step != Step::CloseBrowser;
        self.kept().rev().map(|(_, recorded)| &recorded.step).find(matters).is_some_and(|step| !step.is_check())
    }

    pub fn typed_values(&self) -> Vec<Value> {
        let typed = |(_, recorded): (usize, &Recorded)| match &recorded.step {
            Step::Type { value, .. } => Some(value.clone()),
            _ => None,
        };
        self.kept().filter_map(typed).collect()
    }

    /// Marks what the latest step has taken back: a link followed and left at once, or text that was typed over.
    pub fn drop_what_was_undone(&mut self, address_now: Option<&str>) {
        let mut kept = self.0.iter_mut().rev().filter(|recorded| !recorded.is_wrong_turn);
        let (Some(last), Some(before)) = (kept.next(), kept.next()) else { return };
        let followed_a_link = before.objects.first().is_some_and(|object| object.signals.tag == "a");
        match (&before.step, &last.step) {
            (Step::Click(_) | Step::Open(_), Step::GoBack)
                if before.address_before.as_deref() == address_now
                    && (followed_a_link || before.objects.is_empty()) =>
            {
                (before.is_wrong_turn, last.is_wrong_turn) = (true, true);
            }
            (Step::Type { into: first, .. }, Step::Type { into: second, .. }) if first == second => {
                before.is_wrong_turn = true
            }
            _ => {}
        }
    }

    /// A title for a test that nobody has named: what was done last, and what it led to.
    pub fn title(&self) -> String {
        let steps: Vec<&Step> = self.kept().map(|(_, recorded)| &recorded.step).collect();
        let named = |step: &&Step| match step {
            Step::Click(target) | Step::DoubleClick(target) | Step::Check(target) | Step::Type { into: target, .. } => {
                target.name()?.as_literal().map(String::from)
            }
            _ => None,
        };
        let shown = |step: &&Step| match step {
            Step::ExpectText { text, present: true, .. } => text.as_literal().map(String::from),
            _ => None,
        };
        let after_last_action =
            steps.iter().rposition(|step| step.is_action() && **step != Step::CloseBrowser).unwrap_or(0);
        let action = steps.iter().rev().find_map(named).unwrap_or_else(|| "The page".into());
        let mut characters = action.chars();
        let action: String = characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect();
        let title = steps[after_last_action..]
            .iter()
            .find_map(shown)
            .map_or(format!("{action} works"), |text| format!("{action} shows \"{text}\""));
        title.chars().take(120).collect()
    }
}
