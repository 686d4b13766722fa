//! Which steps a person should look at twice. It goes by English words, so it is a help and no guarantee.

use crate::Step;

const RISKS: &[(&str, &str)] = &[
    ("deletes something", "delete remove destroy erase purge wipe discard drop uninstall"),
    (
        "ends or withdraws something",
        "cancel deactivate disable revoke suspend ban block archive unsubscribe reset refund",
    ),
    ("may spend money", "pay purchase buy checkout order donate withdraw transfer card cvc cvv iban"),
    ("reaches other people", "send invite publish post share submit"),
];

/// What the step may do that is hard to take back.
pub fn risk_of(step: &Step) -> Option<&'static str> {
    step.with_inner().find_map(|step| match step {
        Step::RunScript(_) => Some("runs a script"),
        _ if step.goes_behind_the_page() => Some("sends a request that changes something"),
        Step::Keyword { .. } => Some("runs a keyword"),
        Step::AcceptDialog(_) => Some("confirms something"),
        _ if !step.is_action() => None,
        _ => {
            let names: String = step
                .targets()
                .iter()
                .filter_map(|target| target.name())
                .map(|name| name.template().to_lowercase() + " ")
                .collect();
            let says = |word: &str| names.split(|c: char| !c.is_alphanumeric()).any(|own| own == word);
            RISKS.iter().find(|(_, words)| words.split(' ').any(says)).map(|(risk, _)| *risk)
        }
    })
}
