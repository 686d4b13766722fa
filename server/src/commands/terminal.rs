//! What `signoff run` prints.

use console::style;
use signoff_project::Test;
use signoff_protocol::Verdict;
use signoff_runner::Outcome;

const MOST_TROUBLES: usize = 5;

/// Such as "3 passed, 0 failed, 1 healed".
pub fn tally<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> String {
    let words: Vec<String> = outcomes.map(Outcome::word).collect();
    let counts = ["passed", "failed", "healed", "flaky", "known bug", "quarantined", "skipped", "stopped"]
        .map(|word| (word, words.iter().filter(|own| *own == word).count()));
    let worth_saying = counts.iter().enumerate().filter(|(place, (_, count))| *place < 2 || *count > 0);
    worth_saying.map(|(_, (word, count))| format!("{count} {word}")).collect::<Vec<_>>().join(", ")
}

pub fn print_outcome(test: &Test, outcome: &Outcome, verbose: bool) {
    let mark = |verdict| match verdict {
        Verdict::Passed => style("✓").green(),
        Verdict::Healed => style("~").yellow(),
        Verdict::Failed => style("✗").red(),
        Verdict::Excused => style("✗").yellow(),
        _ => style("-").dim(),
    };
    println!(
        "{} {} {}",
        mark(outcome.verdict),
        test.content.title,
        style(format!("{:.1} s", outcome.duration.as_secs_f64())).dim()
    );
    for step in outcome
        .evidence
        .steps
        .iter()
        .filter(|step| verbose || matches!(step.verdict, Verdict::Failed | Verdict::Healed))
    {
        println!("  {} {} {}", mark(step.verdict), step.text, style(format!("{} ms", step.milliseconds)).dim());
        step.message.iter().filter(|_| step.verdict.is_pass()).for_each(|note| println!("    {}", style(note).dim()));
    }
    for healing in &outcome.evidence.healings {
        let rows = [(String::new(), "Recorded".into(), "Found now".into())]
            .into_iter()
            .chain(healing.side_by_side().into_iter().filter(|(_, old, new)| old != new));
        rows.for_each(|(signal, old, new)| println!("    {signal:12} {old:32} {new}"));
    }
    if outcome.verdict == Verdict::Healed {
        println!("    {}", style("If that is right, --record keeps it.").yellow());
    }
    if let Some(mark) = outcome.excuse.filter(|_| outcome.verdict != Verdict::Stopped) {
        let advice = if outcome.verdict.is_pass() {
            "It passed, so the mark may be out of date"
        } else {
            "It fails the build only with --strict"
        };
        println!("    {}", style(format!("{}. {advice}.", mark.label())).yellow());
    }
    for failure in
        outcome.failed_attempts.iter().filter(|_| outcome.is_flaky()).filter_map(|attempt| attempt.failure_in(test))
    {
        println!("    {}", style(format!("Flaky. It first failed with {failure}")).yellow());
    }
    if let Some(failure) = outcome.failure_in(test) {
        println!("    {}", style(failure).red());
        outcome.troubles().take(MOST_TROUBLES).for_each(|trouble| println!("    {}", style(trouble).dim()));
        if outcome.evidence.values.iter().any(|(token, _)| token.starts_with("{{$")) {
            println!("    {}", style(format!("To repeat its made-up values: --seed {}", outcome.evidence.seed)).dim());
        }
    }
}
