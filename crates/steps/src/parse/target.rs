//! Reads a target.

use super::Attempt;
use super::pattern::Slot;
use crate::lexer::{Lexeme, Shape, source};
use crate::{Kind, Locator, Ordinal, Target, Value};

/// A longer run of bare words is a sentence about the page, not the name of something on it.
const MOST_BARE_WORDS: usize = 8;

pub(super) fn target(slot: Slot) -> Attempt<Target> {
    let beside = match slot {
        [head @ .., next, to, name] if next.is("next") && to.is("to") => Some((head, name)),
        [head @ .., word, name]
            if word.is("beside") || word.is("for") && kind_of(head.get(1..).unwrap_or(head)).is_none() =>
        {
            Some((head, name))
        }
        _ => None,
    };
    if let Some((head, name)) = beside.filter(|(_, name)| name.shape == Shape::Quoted)
        && let Ok(found @ Target { within: None, .. }) = target(head)
    {
        let row = Target::described(Some(Value::parse(name.text).map_err(Some)?), Some(Kind::Row));
        return Ok(Target { within: Some(row.into()), ..found });
    }
    if let Some(at) = slot.iter().position(|word| word.is("under"))
        && slot[..at].iter().any(|lexeme| lexeme.shape == Shape::Quoted)
        && let Ok(found @ Target { within: None, .. }) = target(&slot[..at])
        && let Ok(heading) = noun(&slot[at + 1..])
        && matches!(heading.kind(), None | Some(Kind::Heading | Kind::Section))
        && let Some(name) = heading.name()
    {
        return Ok(Target { within: Some(Target::described(Some(name.clone()), Some(Kind::Section)).into()), ..found });
    }
    // The scope starts at the last "in" that leaves a whole scope after it, so "Sign in in the header" works.
    let mut rest = slot;
    let mut scope: Option<Box<Target>> = None;
    for at in (1..slot.len()).rev() {
        let Some(after) = rest.get(at + 1..).filter(|_| slot[at].is("in|inside|within|on|of|for")) else { continue };
        let Ok(found) = noun(after) else { continue };
        // "in Groups row" is a scope, but "the log in link" and "the sign in form" have none.
        let is_a_named_place = found.name().is_some() && found.kind().is_some_and(holds_others) && slot[at].is("in");
        let is_marked = is_a_named_place
            || found.kind().is_some() && after[0].is("the")
            || after.iter().any(|lexeme| lexeme.shape != Shape::Word)
            || matches!(found.locator, Locator::Ref(_));
        let is_a_place = slot[at].is("in|inside|within") || found.kind().is_some_and(holds_others);
        if is_marked && is_a_place {
            scope = Some(Box::new(Target { within: scope, ..found }));
            rest = &slot[..at];
        }
    }
    Ok(Target { within: scope, ..noun(rest)? })
}

fn holds_others(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        Item | Row
            | Column
            | Card
            | Dialog
            | Section
            | Form
            | Menu
            | List
            | Table
            | Frame
            | Navigation
            | Header
            | Footer
            | Sidebar
    )
}

fn noun(slot: Slot) -> Attempt<Target> {
    let (has_article, words) = match slot {
        [article, rest @ ..] if article.is("the|a|an") && !rest.is_empty() => (true, rest),
        _ => (false, slot),
    };
    if let [first, rest @ ..] = words
        && let Some(ordinal) = Ordinal::named(first.text).filter(|_| first.shape == Shape::Word && !rest.is_empty())
        && let Ok(locator) = locator(rest, true)
        && counts(first, has_article, rest, &locator)
    {
        return Ok(Target { ordinal: Some(ordinal), locator, within: None });
    }
    locator(words, has_article).map(Target::from)
}

/// "the first Save button" counts, but "First name" and "the last name field" are names.
fn counts(ordinal: &Lexeme, has_article: bool, rest: Slot, locator: &Locator) -> bool {
    match locator {
        Locator::Described { name: Some(_), .. } if rest.iter().all(|lexeme| lexeme.shape == Shape::Word) => {
            has_article && !ordinal.text.starts_with(char::is_uppercase) && !rest[0].is("name")
        }
        _ => true,
    }
}

fn locator(words: Slot, has_article: bool) -> Attempt<Locator> {
    let read = |text: &str| Value::parse(text).map_err(Some);
    let described = |name: &Lexeme, kind| Ok(Locator::Described { name: Some(read(name.text)?), kind });
    let is_quoted = |lexeme: &Lexeme| lexeme.shape == Shape::Quoted;
    match words {
        [] => Err(None),
        [one] if one.text.trim().is_empty() => Err(Some("the target has no name".into())),
        [one] if one.shape == Shape::Css => Ok(Locator::Css(read(one.text)?)),
        [one] if one.shape == Shape::XPath => Ok(Locator::XPath(read(one.text)?)),
        [one] if one.shape == Shape::Object => Ok(Locator::Object(read(one.text)?)),
        [name] if is_quoted(name) => described(name, None),
        [name, kind @ ..] if is_quoted(name) => described(name, Some(kind_of(kind).ok_or(None)?)),
        [kind @ .., link, name]
            if is_quoted(name) && link.is("called|named|labelled|labeled|titled|containing|with|for") =>
        {
            described(name, Some(kind_of(kind).ok_or(None)?))
        }
        [kind @ .., name] if is_quoted(name) => described(name, Some(kind_of(kind).ok_or(None)?)),
        _ if words.iter().any(|word| word.shape != Shape::Word) || words.len() > MOST_BARE_WORDS => Err(None),
        [one] if let Some(number) = one.text.strip_prefix('e').and_then(|digits| digits.parse().ok()) => {
            Ok(Locator::Ref(number))
        }
        _ => bare(words, has_article),
    }
}

fn bare(words: Slot, has_article: bool) -> Attempt<Locator> {
    // "the Save button and sign out" goes on after its target; it must not pass for one long name.
    let is_a_bound =
        matches!(words, [first, second, ..] if first.is("at|more|fewer|less") && second.is("least|most|than"));
    let goes_on = is_a_bound
        || words
            .windows(2)
            .any(|pair| pair[1].is("then") || kind_of(&pair[..1]).is_some() && pair[1].is("and|or|to|until|if"));
    if goes_on
        || words.iter().any(|word| word.is("is|are|should|contains|has|shows"))
            && !words[0].text.starts_with(char::is_uppercase)
    {
        return Err(None);
    }
    let split = (words.len().saturating_sub(2)..words.len()).find_map(|at| Some((at, kind_of(&words[at..])?)));
    match split {
        // A capital with no article, as in "Type … into Message", is a label rather than a kind.
        Some((0, kind)) if has_article || !words[0].text.starts_with(char::is_uppercase) => {
            Ok(Locator::Described { name: None, kind: Some(kind) })
        }
        Some((at @ 1.., kind)) => {
            Ok(Locator::Described { name: Some(Value::parse(source(&words[..at])).map_err(Some)?), kind: Some(kind) })
        }
        _ => Ok(Locator::Described { name: Some(Value::parse(source(words)).map_err(Some)?), kind: None }),
    }
}

fn kind_of(words: Slot) -> Option<Kind> {
    let is_phrase = words.len() <= 2 && words.iter().all(|word| word.shape == Shape::Word);
    is_phrase.then(|| Kind::named(&words.iter().map(|word| word.text).collect::<Vec<_>>().join(" "))).flatten()
}
