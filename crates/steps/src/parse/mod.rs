//! Reads one line into steps.

mod actions;
mod checks;
mod operands;
mod pattern;
mod target;

use std::fmt::{self, Display};

pub(crate) use operands::{looks_like_url, reads_as_json_body};

use crate::lexer::{Lexeme, Shape, lex};
use crate::{Step, Subject};

/// The printed form of each step, for help texts and for naming the nearest one in an error.
pub const FORMS: &[&str] = &[
    "Open URL",
    "Go back",
    "Go forward",
    "Reload",
    "Close the tab",
    "Switch to the \"TITLE\" tab",
    "Set the viewport to 390x844",
    "Close the browser",
    "Click TARGET",
    "Double-click TARGET",
    "Right-click TARGET",
    "Hover over TARGET",
    "Drag TARGET to TARGET",
    "Scroll to TARGET",
    "Scroll down",
    "Scroll to the bottom",
    "Type \"TEXT\" into TARGET",
    "Append \"TEXT\" to TARGET",
    "Clear TARGET",
    "Select \"OPTION\" from TARGET",
    "Check TARGET",
    "Uncheck TARGET",
    "Press KEY",
    "Press KEY in TARGET",
    "Upload \"FILE\" to TARGET",
    "Accept the dialog",
    "Accept the dialog with \"TEXT\"",
    "Dismiss the dialog",
    "Expect the dialog to say \"TEXT\"",
    "Expect \"TEXT\"",
    "Expect no \"TEXT\"",
    "Expect TARGET to be visible",
    "Expect TARGET to contain \"TEXT\"",
    "Expect TARGET to have the value \"TEXT\"",
    "Expect TARGET to match \"PATTERN\"",
    "Expect 3 TARGET",
    "Expect at least 3 TARGET",
    "Expect the URL to contain \"TEXT\"",
    "Expect the title to contain \"TEXT\"",
    "Expect a download named \"FILE\"",
    "Remember TARGET as NAME",
    "Expect {{NAME}} to equal SUM",
    "Remember the URL as NAME",
    "Remember the \"href\" attribute of TARGET as NAME",
    "Expect no uncaught errors",
    "Change \"FIELD\" to \"TEXT\" in the next request",
    "Leave \"FIELD\" out of the next request",
    "Repeat the last request",
    "Send POST URL with BODY",
    "Expect the status to be 200",
    "Expect the response to contain \"TEXT\"",
    "Remember the response's \"FIELD\" as NAME",
    "Expect the request to be refused",
    "Open the link in the email to ADDRESS",
    "Remember the code in the email to ADDRESS as NAME",
    "Run the test \"TITLE\"",
    "As \"ROLE\":",
    "If \"TEXT\" is visible, STEP",
    "Wait 2 seconds",
    "Run the script",
    "Afterwards:",
];

/// Why a line is not a step.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct NotAStep {
    pub reason: Option<String>,
    pub nearest: Option<&'static str>,
}

impl NotAStep {
    pub fn because(reason: impl Into<String>) -> Self {
        Self { reason: Some(reason.into()), nearest: None }
    }
}

impl Display for NotAStep {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("this is not a step")?;
        self.reason.iter().try_for_each(|reason| write!(f, ": {reason}"))?;
        f.write_str(".")?;
        self.nearest.iter().try_for_each(|form| write!(f, " The nearest form is: {form}"))
    }
}

/// A reading that did not work out. It has a reason when the sentence had the right shape but a bad part.
type Attempt<T> = Result<T, Option<String>>;

/// Reads a sentence, which may join several steps with "and" or "then".
pub fn parse_line(line: &str) -> Result<Vec<Step>, NotAStep> {
    let line = line.trim();
    let sentence = line.strip_suffix('.').filter(|rest| !rest.ends_with(['.', '/'])).unwrap_or(line);
    let lexemes = lex(sentence).map_err(NotAStep::because)?;
    conditional(&lexemes)
        .or_else(|| scoped(&lexemes).map(Ok))
        .unwrap_or_else(|| joined(&lexemes))
        .map_err(|reason| NotAStep { reason, nearest: nearest_form(&lexemes) })
}

fn conditional(lexemes: &[Lexeme]) -> Option<Attempt<Vec<Step>>> {
    let (first, rest) = without_lead_in(lexemes).split_first()?;
    first.is("if").then(|| {
        let split = rest.iter().position(|lexeme| lexeme.is(",|then")).ok_or(None)?;
        let condition = checks::condition(without_lead_in(&rest[..split]))?;
        let body = &rest[split + 1..];
        let (then, otherwise) = match body.windows(2).position(|pair| pair[0].is(",") && pair[1].is("otherwise|else")) {
            Some(at) => (joined(&body[..at])?, joined(&body[at + 2..])?),
            None => (joined(body)?, Vec::new()),
        };
        if then
            .iter()
            .chain(&otherwise)
            .any(|step| matches!(step, Step::RunScript(_) | Step::Afterwards | Step::AsRole(_)))
        {
            return Err(Some("that step cannot follow a condition".into()));
        }
        Ok(vec![Step::If { condition: Box::new(condition), then, otherwise }])
    })
}

/// "In the Kettle row, click Remove".
fn scoped(lexemes: &[Lexeme]) -> Option<Vec<Step>> {
    let (_, rest) = without_lead_in(lexemes).split_first().filter(|(first, _)| first.is("in|inside|within"))?;
    let comma = rest.iter().position(|lexeme| lexeme.is(","))?;
    let scope = target::target(&rest[..comma]).ok().filter(|scope| scope.kind().is_some())?;
    let mut steps = joined(&rest[comma + 1..]).ok()?;
    for step in &mut steps {
        if let Step::ExpectText { subject: subject @ Subject::Page, .. } = step {
            *subject = Subject::Element(scope.clone());
        } else {
            for target in step.targets_mut() {
                target.within.get_or_insert_with(|| scope.clone().into());
            }
        }
    }
    Some(steps)
}

/// Splits at each "and", "then" or comma after which a step really follows: "Click Save and close" is one click.
fn joined(lexemes: &[Lexeme]) -> Attempt<Vec<Step>> {
    let is_joint = |lexeme: &Lexeme| lexeme.is("and|then|,");
    let mut steps = Vec::new();
    let mut end = lexemes.len();
    for at in (1..lexemes.len()).rev() {
        if at >= end || !is_joint(&lexemes[at]) {
            continue;
        }
        let clause = without_lead_in(&lexemes[at + 1..end]);
        let starts_well = clause.first().is_some_and(|first| first.shape == Shape::Quoted || verb(first).is_some());
        if starts_well && let Ok(step) = single(clause) {
            steps.push(step);
            end = lexemes[..at].iter().rposition(|lexeme| !is_joint(lexeme)).map_or(0, |last| last + 1);
        }
    }
    let first = without_lead_in(&lexemes[..end]);
    if !first.is_empty() || steps.is_empty() {
        steps.push(single(first)?);
    }
    steps.reverse();
    Ok(steps)
}

fn single(lexemes: &[Lexeme]) -> Attempt<Step> {
    let mut lexemes = lexemes.to_vec();
    let as_written = lexemes.clone();
    let Some(first) = lexemes.first_mut() else { return Err(None) };
    let Some(base) = verb(first) else { return checks::statement(&as_written) };
    first.text = base;
    // "Check that …" asserts, and "Select is visible" only starts like a verb.
    checks::check(&lexemes).unwrap_or_else(|| {
        let states_a_fact = as_written.iter().skip(1).any(|lexeme| lexeme.is("is|are|should"));
        actions::action(&lexemes).or_else(|reason| match states_a_fact {
            true => checks::statement(&as_written).map_err(|_| reason),
            false => Err(reason),
        })
    })
}

const VERBS: &str = "change leave repeat resend \
    open go navigate visit browse load launch reload refresh close switch set resize click tap press \
    hit push double-click doubleclick double right-click rightclick right hover mouse move drag scroll type enter \
    input write fill append clear empty select choose pick check tick uncheck untick deselect turn upload attach accept \
    confirm dismiss cancel expect verify assert ensure validate make see should must do wait pause sleep remember \
    store save send run execute call as afterwards afterwards: cannot can don't shouldn't follow";

/// The plain form of a verb, also when it is written in the third person.
fn verb(lexeme: &Lexeme) -> Option<&'static str> {
    if lexeme.shape != Shape::Word {
        return None;
    }
    let word = lexeme.text.to_lowercase().replace('’', "'");
    let stems = [
        Some(word.as_str()),
        word.strip_suffix('s'),
        word.strip_suffix("es"),
        (word == "verifies").then_some("verify"),
    ];
    stems.into_iter().flatten().find_map(|stem| VERBS.split(' ').find(|verb| *verb == stem))
}

fn without_lead_in<'a, 'b>(mut lexemes: &'a [Lexeme<'b>]) -> &'a [Lexeme<'b>] {
    while let [first, rest @ ..] = lexemes
        && first.is("given|when|then|and|but|,")
    {
        lexemes = rest;
    }
    // These can also begin a name, as in "The user menu is visible", so they go only before a verb.
    let is_filler = |lexeme: &&Lexeme| lexeme.is("i|we|you|the|user|tester|please|now|next|first|finally|also|then|,");
    let rest = &lexemes[lexemes.iter().take_while(is_filler).count()..];
    let names_a_thing = lexemes.len() - rest.len() == 1 && lexemes[0].is("the");
    if rest.first().and_then(verb).is_some() && !names_a_thing { rest } else { lexemes }
}

fn nearest_form(lexemes: &[Lexeme]) -> Option<&'static str> {
    let lexemes = without_lead_in(lexemes);
    let opening = lexemes.first().map(|first| verb(first).map_or_else(|| first.text.to_lowercase(), Into::into));
    let opening = match opening.as_deref().unwrap_or_default() {
        "verify" | "assert" | "ensure" | "validate" | "make" | "should" | "see" => "expect",
        "check" if lexemes.get(1).is_some_and(|next| next.is("that")) => "expect",
        "fill" | "enter" | "write" | "input" => "type",
        "choose" | "pick" => "select",
        "navigate" | "visit" => "open",
        "tap" | "submit" => "click",
        _ if lexemes.iter().any(|word| word.is("should")) => "expect",
        other => other,
    };
    let score = |form: &&str| {
        let form = form.to_lowercase();
        let (first, rest) = form.split_once(' ').unwrap_or((&form, ""));
        let shared = rest.split(' ').filter(|word| lexemes.iter().any(|lexeme| lexeme.is(word))).count() as f64;
        let short_opening: String = opening.chars().take(30).collect();
        strsim::normalized_damerau_levenshtein(first, &short_opening) * 10.0 + shared
            - rest.split(' ').count() as f64 * 0.3
    };
    FORMS.iter().rev().copied().max_by(|a, b| score(a).total_cmp(&score(b))).filter(|form| score(form) > 5.0)
}
