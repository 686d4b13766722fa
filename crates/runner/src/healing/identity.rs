//! Whether an element is the one that was recorded. No I/O.

use signoff_protocol::Signals;

use super::meaning;

const TEST_IDS: [&str; 5] = ["data-testid", "data-test-id", "data-test", "data-qa", "data-cy"];
/// What an attribute is worth when it is the same, and what it costs when both have it and it differs.
const ATTRIBUTES: &[(&str, f32, f32)] = &[
    ("id", 3.0, 1.0),
    ("name", 3.0, 1.0),
    ("href", 3.0, f32::INFINITY),
    ("formaction", 3.0, f32::INFINITY),
    ("hx-post", 3.0, f32::INFINITY),
    ("hx-get", 3.0, f32::INFINITY),
    ("data-id", 1.0, f32::INFINITY),
    ("rel", 2.0, 0.0),
    ("value", 2.5, f32::INFINITY),
    ("submits", 2.0, 2.5),
    ("form", 0.0, 10.0),
    ("onclick", 3.0, 2.0),
    ("data-action", 3.0, 3.0),
    ("data-target", 3.0, 3.0),
    ("data-bs-target", 3.0, 3.0),
    ("aria-controls", 3.0, 1.0),
    ("autocomplete", 3.0, 3.0),
    ("options", 3.0, 2.0),
    ("type", 3.0, 3.0),
    ("placeholder", 3.0, 0.0),
    ("title", 2.0, 0.0),
    ("icon", 2.0, 0.0),
];
/// Values that say nothing of which control it is.
const BLAND: &[&str] = &[
    "#",
    "#!",
    "javascript:void(0)",
    "javascript:;",
    "on",
    "off",
    "text",
    "button",
    "submit",
    "checkbox",
    "radio",
    "noopener",
    "noreferrer",
    "noopener noreferrer",
    "nofollow",
];
/// An id made only of these names a slot in a layout, which any control may fill.
const SLOT_WORDS: &[&str] =
    &["primary", "secondary", "main", "action", "cta", "button", "btn", "link", "input", "field", "card"];
/// One signal must be worth this much: looks and place alone are what a look-alike has too.
const DECISIVE: f32 = 2.0;
const ENOUGH: f32 = 3.0;
/// How far ahead of any other candidate the healed one must be.
const LEAD: f32 = 1.5;

fn attribute<'a>(signals: &'a Signals, name: &str) -> Option<&'a str> {
    let value = match name {
        "test id" => TEST_IDS.iter().find_map(|name| signals.attributes.get(*name)),
        name => signals.attributes.get(name),
    };
    // A framework counts its ids up, so the same one is on another element after any change.
    let is_generated = |value: &str| {
        matches!(name, "id" | "aria-controls" | "name")
            && value.contains(|c: char| c.is_ascii_digit() || ":«".contains(c))
            && !value.contains('[')
    };
    let is_a_slot = |value: &str| {
        matches!(name, "id" | "test id") && meaning::plain(value).split(' ').all(|word| SLOT_WORDS.contains(&word))
    };
    value.map(String::as_str).filter(|value| !BLAND.contains(value) && !is_generated(value) && !is_a_slot(value))
}

/// Those that say what its name does, such as `js-export` on "Export". The rest say how it looks, or where it stands.
fn naming_classes(signals: &Signals) -> impl Iterator<Item = &str> {
    attribute(signals, "class").unwrap_or_default().split(' ').filter(|class| meaning::overlaps(class, &signals.name))
}

/// The row, card or dialog around it, which is a different record or question from the next one.
fn record_of(signals: &Signals) -> Option<String> {
    signals
        .within
        .as_ref()
        .filter(|(kind, _)| matches!(kind.as_str(), "row" | "card" | "dialog"))
        .map(|(_, name)| meaning::plain(name))
}

/// Each `key=value` by which a control can be told from others.
fn marks(signals: &Signals) -> Vec<String> {
    let name = meaning::plain(&signals.name);
    let attributes = ["test id", "id", "name", "href", "onclick", "value", "type", "placeholder", "icon"];
    let attributes = attributes.into_iter().filter_map(|key| Some(format!("{key}={}", attribute(signals, key)?)));
    let twin = format!(
        "twin={} {name} in {}",
        signals.kind,
        signals.within.as_ref().map_or(String::new(), |(_, name)| meaning::plain(name))
    );
    let named = [format!("called={name}"), twin].into_iter().filter(|_| !name.is_empty());
    named
        .chain(record_of(signals).map(|record| format!("in={record}")))
        .chain(attributes)
        .chain(naming_classes(signals).map(|class| format!("class={class}")))
        .collect()
}

/// The first of `found` with the marks of the rest, its neighbours. A mark that it shares with one is `shared …`.
pub(super) fn with_neighbours(found: Vec<Signals>) -> Signals {
    let mut found = found.into_iter();
    let mut own = found.next().unwrap_or_default();
    let own_marks = marks(&own);
    for neighbour in found {
        let is_a_twin = meaning::plain(&neighbour.name) == meaning::plain(&own.name);
        own.neighbours.extend(marks(&neighbour).into_iter().filter_map(|mark| match mark.split_once('=')?.0 {
            "class" if !is_a_twin => Some(mark),
            "class" => None,
            key if own_marks.contains(&mark) => Some(format!("shared {key}")),
            "type" | "placeholder" | "icon" => None,
            "twin" | "in" if !is_a_twin => None,
            _ => Some(mark),
        }));
    }
    own.neighbours.sort();
    own.neighbours.dedup();
    own
}

/// Whether `now` has one of a recorded neighbour's marks, among those with these keys.
pub(super) fn bears_a_neighbours(keys: &[&str], recorded: &Signals, now: &Signals) -> bool {
    marks(now).iter().any(|mark| {
        mark.split_once('=').is_some_and(|(key, _)| keys.contains(&key)) && recorded.neighbours.contains(mark)
    })
}

pub(super) fn was_a_neighbour(recorded: &Signals, now: &Signals) -> bool {
    bears_a_neighbours(&["called", "twin", "in", "test id", "id", "name", "href", "onclick", "value"], recorded, now)
}

/// The one candidate that the recorded signals point to, and what it has in common with them.
pub(super) fn the_same<'a, T>(recorded: &Signals, candidates: &'a [(T, Signals)]) -> Option<(&'a T, Vec<String>)> {
    let mut weighed: Vec<(f32, bool, &T, Vec<String>)> = candidates
        .iter()
        .filter(|(_, now)| !was_a_neighbour(recorded, now) && may_be_the_same(recorded, now))
        .map(|(candidate, now)| {
            let signs = signs(recorded, now);
            let evidence = signs.iter().filter(|(_, weight)| *weight > 0.0).map(|(sign, _)| sign.to_string()).collect();
            (
                signs.iter().map(|(_, weight)| weight).sum(),
                signs.iter().any(|(_, weight)| *weight >= DECISIVE),
                candidate,
                evidence,
            )
        })
        .collect();
    weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
    let runner_up = weighed.get(1).map_or(f32::NEG_INFINITY, |second| second.0);
    let (weight, is_decisive, candidate, evidence) = weighed.into_iter().next()?;
    (is_decisive && weight >= ENOUGH && weight - runner_up >= LEAD).then_some((candidate, evidence))
}

fn may_be_the_same(recorded: &Signals, now: &Signals) -> bool {
    let family = |signals: &Signals| match signals.kind.as_str() {
        "field" | "dropdown" | "list" | "slider" => "field",
        "checkbox" | "switch" | "radio button" => "tick",
        _ => "button",
    };
    let is_in_a_dialog = |signals: &Signals| signals.within.as_ref().is_some_and(|(kind, _)| kind == "dialog");
    let is_a_password = |signals: &Signals| attribute(signals, "type") == Some("password");
    let both = |name| attribute(recorded, name).zip(attribute(now, name));
    let has_its_id = ["id", "test id"].into_iter().any(|name| both(name).is_some_and(|(old, new)| old == new));
    // The name of a field is what the server stores it as.
    (has_its_id || both("name").is_none_or(|(old, new)| old == new))
        && family(recorded) == family(now)
        && (!is_in_a_dialog(recorded) || now.within.is_some())
        && is_a_password(recorded) == is_a_password(now)
        && !meaning::differs(&recorded.name, &now.name)
// A new name beside a new "sold out" or "not on your plan" is another state of the page, and no new design.
&& (now.hindrances <= recorded.hindrances || meaning::says_the_same(&recorded.name, &now.name))
}

/// What speaks for the two being one element, and against it.
fn signs(recorded: &Signals, now: &Signals) -> Vec<(&'static str, f32)> {
    let is_shared = |key: &str| recorded.neighbours.iter().any(|mark| mark.strip_prefix("shared ") == Some(key));
    let is_same_record = recorded.within.is_some() && recorded.within == now.within;
    // What several controls have points to one of them only together with the row that it is in.
    let worth = |key: &str, weight: f32| {
        if is_shared(key) && !(is_same_record && is_shared("called")) { weight / 3.0 } else { weight }
    };
    let compare = |&(name, weight, cost): &(&'static str, f32, f32)| {
        let (old, new) = attribute(recorded, name).zip(attribute(now, name))?;
        // A fax number is as much a `tel` as a phone number is.
        let weight =
            if name == "type" && meaning::contrasts(&recorded.name, &now.name) { weight / 3.0 } else { weight };
        Some((name, if old == new { worth(name, weight) } else { -cost }))
    };
    let mut signs: Vec<_> = [("test id", 4.0, 3.0)].iter().chain(ATTRIBUTES).filter_map(compare).collect();
    let is_same = |old: &str, new: &str| meaning::plain(old) == meaning::plain(new);
    let is_its_own = |class: &&str| !recorded.neighbours.contains(&format!("class={class}"));
    let has_its_class = naming_classes(recorded)
        .filter(is_its_own)
        .any(|class| attribute(now, "class").is_some_and(|classes| classes.split(' ').any(|other| other == class)));
    let id = recorded
        .attributes
        .get("id")
        .filter(|id| attribute(recorded, "id").is_none() && meaning::overlaps(id, &recorded.name));
    let has_its_looks = attribute(recorded, "class").is_some_and(|class| attribute(now, "class") == Some(class));
    let is_in_its_dialog = is_same_record && recorded.within.iter().any(|(kind, _)| kind == "dialog");
    let is_renamed = !is_same(&recorded.name, &now.name);
    signs.extend(
        [
            (
                "name as it is shown",
                worth("called", 3.0),
                !recorded.name.is_empty() && is_same(&recorded.name, &now.name),
            ),
            ("meaning", worth("called", 2.0), is_renamed && meaning::says_the_same(&recorded.name, &now.name)),
            ("part of the name", 1.0, is_renamed && meaning::overlaps(&recorded.name, &now.name)),
            ("class", worth("called", 2.5), has_its_class),
            ("id", 3.0, id.is_some() && id == now.attributes.get("id")),
            ("part in the dialog", 2.0, is_in_its_dialog && has_its_looks && meaning::merely_agrees(&recorded.name)),
            ("looks", 0.5, has_its_looks),
            ("control before it", 0.75, is_same(&recorded.between.0, &now.between.0)),
            ("control after it", 0.75, is_same(&recorded.between.1, &now.between.1)),
            ("row or section", if is_shared("called") { LEAD } else { 0.5 }, is_same_record),
            ("place in the page", 0.25, recorded.selector == now.selector),
        ]
        .into_iter()
        .filter_map(|(sign, weight, holds)| holds.then_some((sign, weight))),
    );
    signs
}
