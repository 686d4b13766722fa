//! The ways to write a check: an opening such as "Verify that", then a claim.

use super::Attempt;
use super::operands::{count, duration, loose_value, status, value};
use super::pattern::{Rule, Slot, first_match};
use super::target::target;
use crate::lexer::{Shape, source};
use crate::{Comparison, ElementState, Kind, Locator, Step, Subject, Sum, Target, Token, Value};

/// `None` when the sentence does not open like a check.
pub(super) fn check(sentence: Slot) -> Option<Attempt<Step>> {
    let [verb, rest @ ..] = sentence else { return None };
    if verb.is("check") && !rest.first()?.is("that|if|whether") {
        // "Check Total contains 5" asserts; "Check Terms" ticks.
        let has_a_predicate = rest.iter().skip(1).any(|word| word.is("is|are|contains|has|shows|equals|appears"));
        return has_a_predicate.then(|| statement(rest).ok()).flatten().map(Ok);
    }
    let is_a_pause =
        verb.is("wait") && (duration(rest).is_ok() || rest.get(1..).is_some_and(|rest| duration(rest).is_ok()));
    let opens_a_check = verb
        .is("expect|verify|assert|ensure|validate|make|check|see|should|must|do|cannot|can|don't|shouldn't|wait")
        || verb.is("confirm") && rest.first()?.is("that");
    (opens_a_check && !is_a_pause).then(|| first_match(OPENINGS, sentence))
}

const OPENINGS: &[Rule<Step>] = &[
    ("should|must|do|can|expect not [to] see _", |s| negated(thing(s[0])?)),
    ("cannot|don't|shouldn't see _", |s| negated(thing(s[0])?)),
    ("should no longer see _", |s| negated(thing(s[0])?)),
    ("[should|must|can|expect] [to] [still|now] see _", |s| claim(s[0])),
    ("should be on|at|redirected [to] [the] [url|page] _", |s| Ok(text(Subject::Url, value(s[0])?))),
    ("wait for|until _ to disappear|vanish", |s| hidden(s[0])),
    ("wait until _ disappears|vanishes", |s| hidden(s[0])),
    ("wait until _ is gone|hidden", |s| hidden(s[0])),
    ("wait for|until _", |s| claim(s[0])),
    ("make sure [that] _", |s| claim(s[0])),
    ("expect|verify|assert|ensure|validate|check|confirm [that|if|whether] _", |s| claim(s[0])),
];

fn claim(words: Slot) -> Attempt<Step> {
    statement(words).or_else(|reason| thing(words).map_err(|other| reason.or(other)))
}

/// A claim with a verb of its own, which needs no opening: `"Saved" is displayed`.
pub(super) fn statement(words: Slot) -> Attempt<Step> {
    first_match(STATEMENTS, words)
}

pub(super) fn condition(words: Slot) -> Attempt<Step> {
    let seen = |_| check(words).unwrap_or(Err(None));
    match statement(words).or_else(seen)? {
        step @ (Step::ExpectText { .. }
        | Step::ExpectMatch { .. }
        | Step::ExpectState { .. }
        | Step::Compare { .. }) => Ok(step),
        _ => Err(Some("a condition says that something is visible, contains a text or equals a value".into())),
    }
}

const STATEMENTS: &[Rule<Step>] = &[
    ("[i] [should|can] see _", |s| thing(s[0])),
    ("there is|are _", |s| thing(s[0])),
    ("there should be _", |s| thing(s[0])),
    ("[the] dialog|alert|prompt|confirmation [to|should] say|says _", |s| loose_value(s[0]).map(Step::ExpectDialog)),
    ("[there] [are|is] no uncaught|javascript|script errors|error|exceptions", |_| Ok(Step::ExpectNoErrors)),
    ("the request [to|should] be|is|was refused|rejected", |_| Ok(Step::ExpectRefused)),
    ("the [response] status [code] [to|should] be|is|equal|equals _", |s| status(s[0]).map(Step::ExpectStatus)),
    ("a download named|called _ containing _", |s| {
        Ok(Step::ExpectDownload { name: loose_value(s[0])?, containing: Some(loose_value(s[1])?) })
    }),
    ("a download named|called _", |s| Ok(Step::ExpectDownload { name: loose_value(s[0])?, containing: None })),
    ("_ [to|should|must] be|is less|lower|smaller than _", |s| compare(s, Comparison::Less)),
    ("_ [to|should|must] be|is greater|more|higher|larger than _", |s| compare(s, Comparison::Greater)),
    ("_ [to|should|must] be|is at most _", |s| compare(s, Comparison::AtMost)),
    ("_ [to|should|must] be|is at least _", |s| compare(s, Comparison::AtLeast)),
    ("_ [to|should|must|does|is] not [to] [be] equal [to] _", |s| compare(s, Comparison::NotEqual)),
    ("_ [to|should|must] [be|is] equal|equals|be|is|= [to] _", |s| compare(s, Comparison::Equal)),
    ("_ [to|should|must|does|do] not [to] contain|include|show|display [the] [text] _", |s| negated(contains(s)?)),
    ("_ [to|should|must|does] not [to] match [the] [pattern] _", |s| matching(s, false)),
    ("_ [to|should|must] match|matches [the] [pattern] _", |s| matching(s, true)),
    ("_ doesn't contain|include|show|display [the] [text] _", |s| negated(contains(s)?)),
    (
        "_ [to|should|must] contain|contains|include|includes|show|shows|display|displays|say|says [the] [text] _",
        contains,
    ),
    ("_ [to|should|must] have|has [the] text _", contains),
    ("_ [to|should|must] have|has [the|a] value [of] _", has_value),
    ("_ [to|should|must] be|is selected|chosen in|for _", |s| has_value(&[s[1], s[0]])),
    ("_ [to|should|must] be|is|are empty|blank", |s| {
        Ok(Step::ExpectValue { target: target(s[0])?, value: Value::default() })
    }),
    ("_ [to|should|must] not [to] be _", |s| negated(state(s, false)?)),
    ("_ is|are not|no [longer] _", |s| negated(state(s, true)?)),
    ("_ isn't|aren't _", |s| negated(state(s, true)?)),
    ("_ to be _", |s| state(s, false)),
    ("_ [should|must] is|are|be [still|now] _", |s| state(s, true)),
    ("_ [to|should|must|does] not [to] appear|exist", |s| negated(shown(s[0])?)),
    ("_ [to|should|must] appear|appears|exist|exists [on] [the] [page]", |s| shown(s[0])),
    ("_ [to|should|must] disappear|disappears", |s| hidden(s[0])),
    ("_ [to|should|must] [be|is] equal|equals|be|is|read|reads [to] _", has_value),
];

fn text(subject: Subject, text: Value) -> Step {
    Step::ExpectText { subject, text, present: true }
}

fn hidden(words: Slot) -> Attempt<Step> {
    Ok(Step::ExpectState { target: target(words)?, state: ElementState::Hidden })
}

fn negated(step: Step) -> Attempt<Step> {
    match step {
        Step::ExpectText { subject, text, present } => Ok(Step::ExpectText { subject, text, present: !present }),
        Step::ExpectState { target, state } => Ok(Step::ExpectState { target, state: state.opposite() }),
        Step::ExpectCount { comparison, count, target } if comparison != Comparison::Equal => {
            bounded(comparison.opposite(), count, target)
        }
        _ => Err(None),
    }
}

fn counted(slots: &[Slot], comparison: Comparison) -> Attempt<Step> {
    let (count, target) = (count(slots[0])?, target(slots[1])?);
    let is_marked = target.kind().is_some() || slots[1][0].shape != Shape::Word;
    if is_marked && target.ordinal.is_none() { bounded(comparison, count, target) } else { Err(None) }
}

fn bounded(comparison: Comparison, count: u32, target: Target) -> Attempt<Step> {
    if count == 0 && matches!(comparison, Comparison::AtLeast | Comparison::Less) {
        return Err(Some("that is the same on every page, so it checks nothing".into()));
    }
    Ok(Step::ExpectCount { comparison, count, target })
}

/// What follows "I should see": a text, a counted target, or a target that is marked as one by its kind.
fn thing(words: Slot) -> Attempt<Step> {
    const THINGS: &[Rule<Step>] = &[
        ("no _", |s| negated(thing(s[0])?)),
        ("[the|a] [text|message] _ [text|message] [on] [the] [page|screen]", |s| Ok(text(Subject::Page, value(s[0])?))),
        ("the|a|an error|warning|success|confirmation [message] _", |s| Ok(text(Subject::Page, value(s[0])?))),
        ("[the] [text] _ in|inside|within _", |s| Ok(text(Subject::Element(target(s[1])?), value(s[0])?))),
        ("[exactly] _ _", |s| counted(s, Comparison::Equal)),
        ("at least _ _", |s| counted(s, Comparison::AtLeast)),
        ("at most _ _", |s| counted(s, Comparison::AtMost)),
        ("more than _ _", |s| counted(s, Comparison::Greater)),
        ("fewer|less than _ _", |s| counted(s, Comparison::Less)),
        ("_", |s| {
            let target = target(s[0])?;
            // "the success message" describes a text; only the text itself can be checked.
            let is_described = target.kind() == Some(Kind::Message) && target.name().is_some();
            let is_marked =
                target.kind().is_some() && !is_described || !matches!(target.locator, Locator::Described { .. });
            if !is_marked && s[0].iter().all(|word| word.shape == Shape::Word) {
                return Err(Some("put the text to look for in quotes".into()));
            }
            Ok(Step::ExpectState { target, state: ElementState::Visible })
        }),
    ];
    first_match(THINGS, words)
}

/// The subject of "is displayed": a text if it is one, and otherwise a target.
fn shown(words: Slot) -> Attempt<Step> {
    thing(words).or_else(|_| Ok(Step::ExpectState { target: target(words)?, state: ElementState::Visible }))
}

/// With `text_first`, `"Saved" is visible` is a check of the page's text rather than of a target.
fn state(slots: &[Slot], text_first: bool) -> Attempt<Step> {
    if let [side @ .., the, dom] = slots[1]
        && the.is("the")
        && dom.is("dom")
    {
        let state = match side {
            [within] if within.is("in") => ElementState::Attached,
            [out, of] if out.is("out") && of.is("of") => ElementState::Detached,
            _ => return Err(None),
        };
        let target = Some(target(slots[0])?).filter(Target::is_a_selector);
        return Ok(Step::ExpectState {
            target: target.ok_or(Some("only a selector can say that of the DOM".into()))?,
            state,
        });
    }
    let (word, rest) = slots[1].split_first().ok_or(None)?;
    let says = |words: &str| word.is(words);
    let state = match () {
        () if says("visible|displayed|shown|present|showing") => ElementState::Visible,
        () if says("hidden|invisible|gone|absent") => ElementState::Hidden,
        () if says("enabled|clickable") => ElementState::Enabled,
        () if says("disabled") => ElementState::Disabled,
        () if says("checked|ticked|selected|on") && rest.is_empty() => ElementState::Checked,
        () if says("unchecked|unticked|off") => ElementState::Unchecked,
        () => return Err(None),
    };
    match rest {
        [] => {}
        [on, the, page] if on.is("on|in") && the.is("the") && page.is("page|screen") => {}
        [within, scope @ ..] if within.is("in|inside|within") && state == ElementState::Visible => {
            return Ok(text(Subject::Element(target(scope)?), value(slots[0])?));
        }
        _ => return Err(None),
    }
    if state == ElementState::Visible && (text_first || !says("visible")) {
        return shown(slots[0]);
    }
    Ok(Step::ExpectState { target: target(slots[0])?, state })
}

fn subject(words: Slot) -> Attempt<Subject> {
    const SUBJECTS: &[Rule<Subject>] = &[
        ("the [current] [page] url|address", |_| Ok(Subject::Url)),
        ("[current] [page] url", |_| Ok(Subject::Url)),
        ("the [page|page's|tab] title", |_| Ok(Subject::Title)),
        ("page title", |_| Ok(Subject::Title)),
        ("[the] response [body]", |_| Ok(Subject::Response)),
        ("[the] page|screen", |_| Ok(Subject::Page)),
        ("_", |s| match (s[0], value(s[0]).as_ref().map(Value::as_token)) {
            ([word], Ok(Some(Token::Variable(name)))) if word.shape == Shape::Word => {
                Ok(Subject::Variable(name.clone()))
            }
            ([word], _) if word.shape == Shape::Word && word.text == "title" => Ok(Subject::Title),
            _ => target(s[0]).map(Subject::Element),
        }),
    ];
    first_match(SUBJECTS, words)
}

fn contains(slots: &[Slot]) -> Attempt<Step> {
    let subject = subject(slots[0])?;
    // "the cart contains two items" is a claim to be judged, not a text to be found.
    let wanted = if slots[1].len() == 1 {
        loose_value(slots[1])?
    } else {
        return Err(Some("put the text to look for in quotes".into()));
    };
    Ok(text(subject, wanted))
}

fn matching(slots: &[Slot], present: bool) -> Attempt<Step> {
    // "the passwords match the rules" is a claim to be judged.
    let [pattern] = slots[1] else { return Err(None) };
    if pattern.shape != Shape::Quoted {
        return Err(None);
    }
    Ok(Step::ExpectMatch { subject: subject(slots[0])?, pattern: value(slots[1])?, present })
}

fn has_value(slots: &[Slot]) -> Attempt<Step> {
    match subject(slots[0])? {
        Subject::Element(target) => Ok(Step::ExpectValue { target, value: value(slots[1])? }),
        _ => Err(Some("this can only be checked with \"to contain\"".into())),
    }
}

fn compare(slots: &[Slot], comparison: Comparison) -> Attempt<Step> {
    let actual = value(slots[0])?;
    // `"Total" to equal 5` is about an element, unless the quotes hold a token.
    if slots[0][0].shape == Shape::Quoted && actual.as_literal().is_some() {
        return Err(None);
    }
    let is_a_state =
        slots[1].len() == 1 && slots[1][0].text.chars().all(char::is_alphabetic) && slots[1][0].shape == Shape::Word;
    let expected = Sum::parse(source(slots[1])).map_err(|reason| (!is_a_state).then_some(reason))?;
    Ok(Step::Compare { actual, comparison, expected })
}
