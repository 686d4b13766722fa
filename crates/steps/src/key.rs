//! The keys that `Press` knows.

use std::fmt::{self, Display};

/// A key, with the modifiers that are held down for it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Key {
    pub modifiers: Modifiers,
    /// One character, or a name such as `Enter`.
    pub name: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Modifiers {
    pub control: bool,
    pub alt: bool,
    pub shift: bool,
    pub meta: bool,
}

/// Each key's printed name, then its other spellings in lower case and without spaces.
const NAMED: &[&[&str]] = &[
    &["Enter", "return"],
    &["Tab"],
    &["Escape", "esc"],
    &["Space", "spacebar"],
    &["Backspace"],
    &["Delete", "del"],
    &["Insert"],
    &["Home"],
    &["End"],
    &["PageUp", "pgup"],
    &["PageDown", "pgdn"],
    &["ArrowUp", "up", "uparrow"],
    &["ArrowDown", "down", "downarrow"],
    &["ArrowLeft", "left", "leftarrow"],
    &["ArrowRight", "right", "rightarrow"],
    &["Plus"],
    &["Comma"],
    &["Period"],
    &["Quote"],
];

impl Key {
    /// Reads `Enter`, `ctrl+a` or `Shift + Tab`. Anything else is not a key.
    pub fn parse(source: &str) -> Option<Self> {
        let source = source.replace(' ', "");
        let mut pieces = source.split('+');
        let name = key_name(pieces.next_back()?)?;
        let mut modifiers = Modifiers::default();
        for piece in pieces {
            *match piece.to_lowercase().as_str() {
                "control" | "ctrl" => &mut modifiers.control,
                "alt" | "option" => &mut modifiers.alt,
                "shift" => &mut modifiers.shift,
                "meta" | "cmd" | "command" => &mut modifiers.meta,
                _ => return None,
            } = true;
        }
        Some(Self { modifiers, name })
    }
}

fn key_name(word: &str) -> Option<String> {
    if let Some(names) = NAMED.iter().find(|names| names.iter().any(|name| name.eq_ignore_ascii_case(word))) {
        return Some(names[0].into());
    }
    if let Some(number @ 1..=12) = word.strip_prefix(['f', 'F']).and_then(|number| number.parse::<u8>().ok()) {
        return Some(format!("F{number}"));
    }
    let is_character = word.len() == 1 && word.chars().all(|c| c.is_ascii_alphanumeric() || "/?-=;[]*@#!".contains(c));
    is_character.then(|| word.into())
}

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Modifiers { control, alt, shift, meta } = self.modifiers;
        for (held, name) in [(control, "Control+"), (alt, "Alt+"), (shift, "Shift+"), (meta, "Meta+")] {
            if held {
                f.write_str(name)?;
            }
        }
        f.write_str(&self.name)
    }
}
