//! What must hold on any site. A rule only raises a suspicion: the ledger decides whether it is a bug.

pub(crate) mod lists;
pub(crate) mod money;
pub(crate) mod privacy;
pub(crate) mod tampering;

use std::sync::LazyLock;

use regex::Regex;
use signoff_steps::{Step, Value};

use crate::ledger::Suspicion;
use crate::script::expect;
use crate::walk::{Walk, Walked};
use crate::words;

static CODE: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"\b[A-Z][A-Z0-9-]{3,19}\b").ok());
const MOST_CODES: usize = 10;

/// The rules that only look, applied to every page that a walk reads.
pub(crate) async fn inspect(walk: &mut Walk<'_>, uncaught: Option<(String, String)>) -> Walked {
    let pattern = walk.pattern();
    let page = pattern.split('?').next().unwrap_or_default();
    if let Some((error, page)) = uncaught {
        let title = format!(
            "A script fails on {}: {}",
            page.split('?').next().unwrap_or_default(),
            error.trim_start_matches("Uncaught ").chars().take(80).collect::<String>()
        );
        walk.suspect(Suspicion::seen(
            "uncaught-exception",
            &error,
            title,
            "No script throws an error",
            vec![Step::ExpectNoErrors],
        ));
    }
    if let Some(word) = &walk.page.oddity {
        // The same line on several pages is one bug.
        let line = walk.page.lines.iter().find(|line| line.contains(word.as_str())).map_or("", String::as_str);
        let subject: String = line.chars().filter(|c| !c.is_numeric()).collect();
        let subject =
            if subject.len() > 40 || subject.len() < word.len() + 3 { format!("{word} {page}") } else { subject };
        walk.suspect(Suspicion::seen(
            "bad-value",
            &subject,
            format!("{page} shows \"{word}\""),
            "A value that means something to a person",
            vec![expect(Value::literal(word), false)],
        ));
    }
    money::judge_sums(walk).await?;
    let adverts = walk
        .page
        .lines
        .iter()
        .filter(|line| line.len() < 200 && words::COUPON.are_in(line) && line.contains(|c: char| c.is_lowercase()));
    let codes = adverts.flat_map(|line| {
        CODE.iter().flat_map(|code| code.find_iter(line)).map(move |code| (code.as_str().to_string(), line.clone()))
    });
    let known = &mut walk.explorer.progress.lock().codes;
    for (code, line) in codes.take(MOST_CODES.saturating_sub(known.len())) {
        known.entry(code).or_insert(line);
    }
    Ok(())
}
