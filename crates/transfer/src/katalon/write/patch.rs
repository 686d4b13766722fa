//! Changes only the statements of a script whose steps have changed, so that its comments and waits stay.

use signoff_project::Test;
use signoff_protocol::TestContent;

use super::Writer;
use super::script::{IMPORTS, Script};
use crate::katalon::read::Case;
use crate::katalon::translate::Translator;
use crate::selection::steps_of;

fn in_common<'a>(old: impl Iterator<Item = &'a String>, new: impl Iterator<Item = &'a String>) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).count()
}

impl Writer<'_> {
    /// `None` where the statements that stay might depend on those that go, or the reverse.
    pub(super) fn patched(&mut self, own: &Case, old: &[String], case: &TestContent) -> Option<String> {
        let ((file, unit), new) = (own.script.as_ref()?, &case.steps);
        let translator = Translator::new(self.project, self.titles.clone());
        let translation = translator.case(own, &[], &[], false);
        if translation.lines != old || translation.ends.len() != unit.body.len() || unit.has_hooks() {
            return None;
        }
        let head = in_common(old.iter(), new.iter());
        let tail = in_common(old[head..].iter().rev(), new[head..].iter().rev());
        let starts = [0].into_iter().chain(translation.ends.iter().copied());
        let spans = Vec::from_iter(starts.zip(translation.ends.iter().copied()).zip(&unit.body));
        let (gone, kept): (Vec<_>, Vec<_>) = spans
            .iter()
            .copied()
            .partition(|((start, end), _)| start < end && *start < old.len() - tail && *end > head);
        let from = gone.first().map_or(head, |((start, _), _)| *start);
        let to = gone.last().map_or(head, |((_, end), _)| *end);
        let is_gone = |line: usize| gone.iter().any(|(_, statement)| statement.lines.contains(&line));
        if gone.iter().any(|(_, statement)| !statement.assigned.is_empty())
            || old[from..to].iter().any(|step| step.starts_with("Remember "))
            || kept.iter().any(|(_, statement)| statement.lines.clone().any(is_gone))
        {
            return None;
        }
        let steps = new[from..new.len() - (old.len() - to)].to_vec();
        let test = self.selection.keywords.resolved(Test::stored(TestContent { steps, ..case.clone() }));
        let source = self.text(file).ok()??;
        let mut script = Script::new(self, &case.base_url, &[], true);
        let code =
            script.statements(&steps_of(&test).ok()?).ok().filter(|_| script.declarations.is_empty())?.join("\n");
        let mut lines = Vec::from_iter(source.lines());
        let before =
            spans.iter().find(|((_, end), _)| *end >= head && head > 0).map(|(_, statement)| statement.lines.end);
        let place = gone
            .first()
            .map(|(_, statement)| statement.lines.start)
            .or(before)
            .or(Some(unit.body.first()?.lines.start))?;
        if kept.iter().any(|(_, statement)| statement.lines.start < place && place < statement.lines.end) {
            return None;
        }
        let rest =
            lines.split_off(place.min(lines.len())).into_iter().zip(place..).filter(|(_, number)| !is_gone(*number));
        let is_missing = |import: &&str| {
            let name = import.rsplit([' ', '.']).next().unwrap_or_default();
            code.contains(name) && !unit.imports.contains_key(name)
        };
        let all = IMPORTS.lines().filter(is_missing).chain(lines).chain(code.lines()).chain(rest.map(|(line, _)| line));
        Some(Vec::from_iter(all).join("\n") + if source.ends_with('\n') { "\n" } else { "" })
    }
}
