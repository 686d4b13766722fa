//! Narrows an exploration to what a prompt is about. No I/O.

use std::sync::LazyLock;

use regex::Regex;

use crate::segment::{Segment, Task};
use crate::words::{Words, spaced};

/// Words that do not say what to explore.
static FILLER: Words = Words::new(
    "explor\\w*|test\\w*|site|website|app|application|please|find|bugs?|issues?|problems?|check|only|just|focus|with|that|this|these|the|and|for|\
     look|around|flows?|journeys?|pages?|features?|areas?|parts?|password|user|username|using|use|shop|store|can|could|you|your|our|its|are|\
     all|any|every\\w*|whole|entire|thorough\\w*|make|write|generate|build|regression|suite|save|into|about|what|continue|resume|again|more|\
     keep|going|then|there|here|not|credentials?|see|report|cover\\w*|mainly|especially|demo|staging|want|need|would|like|from|them|touch|anything|alone|try",
);
/// How a prompt hands an account over, which is not a wish to have the login tested.
static HANDING_OVER: Words =
    Words::new("(?:(?:log|sign) ?in|login|account)(?: as| with| is|$)|(?:use|using) (?:the |this |my )?account");
static BUYING: Words = Words::new("check ?out|orders?|ordering|coupons?|discounts?|totals?|payments?|buy\\w*");

static NEGATION: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?i)\b(?:do not|don.t|never|avoid\w*|skip\w*|except|without|but not|not|stay (?:away|out)|leave out|ignore|exclud\w+)\b((?:[^.;!\n]|\.\S)*)|(?:^|\s)-(\w+)").ok()
});

/// The words that say what to explore, and with a `-` in front those that say what to leave alone.
pub fn words_of_a_focus(focus: &str) -> Vec<String> {
    let Some(negation) = NEGATION.as_ref() else { return Vec::new() };
    let ruled_out = negation
        .captures_iter(focus)
        .filter_map(|found| found.get(1).or(found.get(2)))
        .flat_map(|words| subjects_of(words.as_str()));
    subjects_of(&negation.replace_all(focus, " ")).into_iter().chain(ruled_out.map(|word| format!("-{word}"))).collect()
}

fn subjects_of(focus: &str) -> Vec<String> {
    let plain: Vec<&str> = focus.split_whitespace().filter(|word| !word.contains(['/', '@', '{'])).collect();
    let mut text = spaced(&plain.join(" "));
    // "Log in" with nothing else is what to explore. After other words, it led up to an account.
    let hands_over =
        |phrase: &str, text: &str| phrase.len() > "account".len() && (phrase != text || phrase.starts_with("us"));
    while let Some(phrase) = HANDING_OVER.first_in(&text).filter(|phrase| hands_over(phrase, &text)) {
        text = text.replacen(&phrase, "", 1);
    }
    let joined = [" in", " up", " out"].iter().fold(text, |text, end| {
        ["log", "sign", "check"]
            .iter()
            .fold(text, |text, verb| text.replace(&format!("{verb}{end}"), &format!("{verb}{}", end.trim())))
    });
    joined.split(' ').filter(|word| word.len() > 2 && !FILLER.are_in(word)).map(String::from).collect()
}

fn holds(text: &str, word: &str) -> bool {
    spaced(text)
        .replace(' ', "")
        .replace("checkingout", "checkout")
        .contains(word.trim_end_matches("ing").trim_end_matches('s'))
}

pub(crate) fn mentions(text: &str, focus: &str) -> bool {
    let wanted = Vec::from_iter(words_of_a_focus(focus).into_iter().filter(|word| !word.starts_with('-')));
    !rules_out(text, focus) && (wanted.is_empty() || wanted.iter().any(|word| holds(text, word)))
}

pub(crate) fn rules_out(text: &str, focus: &str) -> bool {
    words_of_a_focus(focus).iter().filter_map(|word| word.strip_prefix('-')).any(|word| holds(text, word))
}

/// The way in is always taken, and so is a basket where buying is the focus. What follows from a journey goes with it.
pub(crate) fn is_in_focus(segment: &Segment, focus: &str) -> bool {
    segment.task.opens_doors()
        || matches!(segment.task, Task::Collect(_)) && BUYING.are_in(focus)
        || segment.own.is_some()
        || matches!(segment.task, Task::Proposed(_))
        || mentions(&format!("{} {} {}", segment.title, segment.page, segment.key), focus)
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_a_prompt_rules_out_is_no_focus() {
        let words = super::words_of_a_focus("Look at search and sign up. Do not touch checkout or reviews.");
        assert_eq!(words, ["search", "signup", "-checkout", "-reviews"]);
        assert_eq!(super::words_of_a_focus(&words.join(" ")), words);
        assert!(
            super::rules_out("Checking out places an order", "-checkout") && super::mentions("Sign up", "-checkout")
        );
    }
}
