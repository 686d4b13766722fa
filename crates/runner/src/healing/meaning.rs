//! Tells a new wording from a new meaning. It knows English, and in any language that a number must not change.

/// Words that undo, refuse or destroy, each beside the words for the opposite.
const SENSES: &[(&str, &str)] = &[
    ("not no never dont without", ""),
    ("delete destroy remove discard trash erase clear empty reset revoke", "add create new restore save keep"),
    ("cancel decline reject deny dismiss close skip later abort", "accept approve allow agree confirm submit open ok"),
    ("back previous prev", "next continue forward"),
    ("disable off stop pause mute deactivate hide block", "enable on start resume activate show"),
    ("logout signout leave quit exit", "login signin join"),
    ("undo revert refund", "redo apply pay"),
    ("draft", "publish"),
    ("decrease less fewer down descending", "increase more up ascending"),
    ("import upload", "export download"),
    ("all", ""),
    ("upgrade request review notify waitlist retry unavailable", ""),
    ("min minimum", "max maximum"),
    ("first", "last"),
    ("billing", "shipping delivery"),
];

/// Words that a designer swaps without meaning anything by it.
const SYNONYMS: &[&str] = &[
    "delete remove destroy",
    "choose select pick",
    "show view load see display",
    "close dismiss",
    "settings preferences options",
    "edit modify change",
    "save store",
    "send submit",
    "search find",
    "add create new",
    "next continue proceed",
    "back previous",
    "login signin",
    "logout signout",
    "cart basket bag",
    "buy purchase",
    "ok confirm yes",
    "refresh reload",
    "help support",
    "book reserve",
    "export download",
    "coupon voucher",
];
const FILLERS: &str = "a an the this that my your it now here please changes";
const CALENDAR: &str = "monday tuesday wednesday thursday friday saturday sunday january february march april may june july \
    august september october november december today tomorrow yesterday seconds minutes hours days st nd rd th am pm";

fn words(name: &str) -> Vec<String> {
    let name = name.to_lowercase().replace(['\'', '’'], "");
    let name = [" out", " in"].iter().fold(name, |name, end| {
        ["log", "sign"]
            .iter()
            .fold(name, |name, verb| name.replace(&format!("{verb}{end}"), &format!("{verb}{}", end.trim())))
    });
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Without letter case, spacing and punctuation.
pub(super) fn plain(name: &str) -> String {
    words(name).join(" ")
}

/// The same, but for a count or a date: "Inbox 1 message" and "Inbox 2 messages", or "Mon 4 Jan" and "Tue 5 Jan".
pub(super) fn is_same_but_for_data(old: &str, new: &str) -> bool {
    let letters = |name: &str| {
        let has_a_number = name.contains(char::is_numeric);
        let is_of_a_date =
            |word: &str| CALENDAR.split(' ').any(|known| known == word || word.len() > 2 && known.starts_with(word));
        let words = words(name).into_iter().map(|word| word.replace(char::is_numeric, ""));
        let words = words.filter(|word| !has_a_number || !is_of_a_date(word));
        words.map(|word| word.trim_end_matches(['s', 'e', 'i', 'y']).to_string()).collect::<String>()
    };
    letters(old) == letters(new)
}

/// The words that matter, with one word for each group of synonyms.
fn gist(name: &str) -> Vec<String> {
    let kept = words(name).into_iter().filter(|word| FILLERS.split(' ').all(|filler| filler != word));
    kept.map(|word| {
        SYNONYMS
            .iter()
            .find(|group| group.split(' ').any(|other| other == word))
            .map_or(word, |group| group.to_string())
    })
    .collect()
}

/// The same but for synonyms, small words and spelling.
pub(super) fn says_the_same(old: &str, new: &str) -> bool {
    let (old, new) = (gist(old), gist(new));
    let is_respelt = |(old, new): (&String, &String)| {
        old == new || old.len() > 5 && old.get(..3) == new.get(..3) && strsim::levenshtein(old, new) == 1
    };
    !old.is_empty() && old.len() == new.len() && old.iter().zip(&new).all(is_respelt)
}

pub(super) fn overlaps(old: &str, new: &str) -> bool {
    let new = gist(new);
    gist(old).iter().any(|word| word.chars().count() > 2 && new.contains(word))
}

/// Both are of one sort, and each has a word of its own: "Phone number" and "Fax number".
pub(super) fn contrasts(old: &str, new: &str) -> bool {
    let has_its_own = |these: &str, those: &str| gist(these).iter().any(|word| !gist(those).contains(word));
    overlaps(old, new) && has_its_own(old, new) && has_its_own(new, old)
}

/// "OK" and "Yes" do whatever their dialog asks.
pub(super) fn merely_agrees(name: &str) -> bool {
    says_the_same(name, "ok")
}

/// Whether a control that was called `old` would be doing something else if it were called `new`.
pub(super) fn differs(old: &str, new: &str) -> bool {
    // "OK" may come to spell out what its dialog does, even if that is to delete.
    if merely_agrees(old) && !differs("delete", new) {
        return false;
    }
    let counts = |name: &str| {
        name.trim_end()
            .strip_suffix(')')
            .and_then(|name| name.rsplit_once('('))
            .is_some_and(|(_, count)| count.parse::<u32>().is_ok())
    };
    let numbers =
        |name: &str| Vec::from_iter(words(name).into_iter().filter(|word| word.starts_with(|c: char| c.is_numeric())));
    let (before, after) = (numbers(old), numbers(new));
    turns(old, new) || !counts(old) && !counts(new) && !before.is_empty() && !after.is_empty() && before != after
}

/// Whether the new name undoes, refuses or reverses what the old one did.
pub(super) fn turns(old: &str, new: &str) -> bool {
    let (old, new) = (words(old), words(new));
    let has = |name: &[String], sense: &str| sense.split(' ').any(|word| name.iter().any(|own| own == word));
    let gains = |sense: &str| has(&new, sense) && !has(&old, sense);
    let loses = |sense: &str| has(&old, sense) && !has(&new, sense);
    let reverses = SENSES.iter().enumerate().any(|(index, (against, opposite))| {
        gains(against) || loses(against) && (gains(opposite) || index == 0 && old.iter().any(|word| new.contains(word)))
    });
    let negates = |these: &[String], those: &[String]| {
        these.iter().any(|word| {
            ["un", "de", "dis"]
                .iter()
                .filter_map(|prefix| word.strip_prefix(prefix))
                .any(|stem| those.iter().any(|other| other == stem))
        })
    };
    reverses || negates(&old, &new) || negates(&new, &old)
}
