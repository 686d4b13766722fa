//! Real keyboard input, on a US layout.

use futures::future::try_join_all;
use serde_json::{Value, json};
use signoff_steps::{Key, Modifiers};

use crate::error::unless_gone;
use crate::{Element, Error, Result, Session};

/// Each named key's `key`, its virtual key code, and the text that it types.
const NAMED: &[(&str, u8, &str)] = &[
    ("Enter", 13, "\r"),
    ("Tab", 9, ""),
    ("Escape", 27, ""),
    ("Backspace", 8, ""),
    ("Delete", 46, ""),
    ("Insert", 45, ""),
    ("Home", 36, ""),
    ("End", 35, ""),
    ("PageUp", 33, ""),
    ("PageDown", 34, ""),
    ("ArrowLeft", 37, ""),
    ("ArrowUp", 38, ""),
    ("ArrowRight", 39, ""),
    ("ArrowDown", 40, ""),
];

/// The characters on each key that is not a letter, its `code`, and its virtual key code.
const SYMBOLS: &[(&str, &str, u8)] = &[
    (" ", "Space", 32),
    (";:", "Semicolon", 186),
    ("=+", "Equal", 187),
    (",<", "Comma", 188),
    ("-_", "Minus", 189),
    (".>", "Period", 190),
    ("/?", "Slash", 191),
    ("`~", "Backquote", 192),
    ("[{", "BracketLeft", 219),
    ("\\|", "Backslash", 220),
    ("]}", "BracketRight", 221),
    ("'\"", "Quote", 222),
    ("0)", "Digit0", 48),
    ("1!", "Digit1", 49),
    ("2@", "Digit2", 50),
    ("3#", "Digit3", 51),
    ("4$", "Digit4", 52),
    ("5%", "Digit5", 53),
    ("6^", "Digit6", 54),
    ("7&", "Digit7", 55),
    ("8*", "Digit8", 56),
    ("9(", "Digit9", 57),
];

/// The events of one stroke. `name` is a character or one of [`NAMED`].
fn stroke(name: &str, held: Modifiers) -> [Value; 2] {
    let function_key = name.strip_prefix('F').and_then(|number| number.parse::<u8>().ok());
    let (code, key_code, text) =
        match (NAMED.iter().find(|(known, ..)| *known == name), function_key, name.chars().next()) {
            (Some((_, key_code, text)), ..) => (name.to_string(), *key_code, *text),
            (_, Some(number), _) => (name.to_string(), 111 + number, ""),
            (.., Some(letter)) if letter.is_ascii_alphabetic() => {
                (format!("Key{}", letter.to_ascii_uppercase()), letter.to_ascii_uppercase() as u8, name)
            }
            _ => SYMBOLS
                .iter()
                .find(|(characters, ..)| characters.contains(name))
                .map_or((String::new(), 0, name), |(_, code, key_code)| (code.to_string(), *key_code, name)),
        };
    let modifiers =
        u8::from(held.alt) | u8::from(held.control) << 1 | u8::from(held.meta) << 2 | u8::from(held.shift) << 3;
    let text = if held.control || held.meta || held.alt { "" } else { text };
    let event = |kind: &str, text: &str| json!({ "type": kind, "key": name, "code": code, "windowsVirtualKeyCode": key_code, "modifiers": modifiers, "text": text });
    [event(if text.is_empty() { "rawKeyDown" } else { "keyDown" }, text), event("keyUp", "")]
}

impl Session {
    pub async fn press(&self, key: &Key, within: Option<&Element>) -> Result<()> {
        if let Some(element) = within {
            self.ask_about::<()>(element, "focusOn", &[]).await?;
        }
        let name = match key.name.as_str() {
            "Space" => " ",
            "Plus" => "+",
            "Comma" => ",",
            "Period" => ".",
            "Quote" => "'",
            name => name,
        };
        let name = if key.modifiers.shift && name.len() == 1 { name.to_uppercase() } else { name.into() };
        self.input("Input.dispatchKeyEvent", stroke(&name, key.modifiers)).await
    }

    pub(crate) async fn press_named(&self, name: &str) -> Result<()> {
        self.press(&Key::parse(name).ok_or_else(|| Error::Failed(format!("{name} is not a key")))?, None).await
    }

    /// Replaces the selection with `text`.
    ///
    /// Unless `key_by_key`, only the first and last characters are strokes, which is what scripts that listen for
    /// keys need; the rest goes in at once, as from an input method.
    pub(crate) async fn write(&self, text: &str, key_by_key: bool) -> Result<()> {
        let mut sent = Vec::new();
        let press = |name: &str| {
            stroke(name, Modifiers::default()).map(|event| self.tab_command("Input.dispatchKeyEvent", event))
        };
        if text.is_empty() {
            sent.extend(press("Backspace"));
        }
        let last = text.char_indices().next_back().map_or(0, |(index, _)| index);
        let mut rest = text;
        while let Some(character) = rest.chars().next() {
            let at = text.len() - rest.len();
            let length = if key_by_key || at == 0 || at == last { character.len_utf8() } else { last - at };
            let (piece, after) = rest.split_at(length);
            // Enter and Tab as strokes would submit the form or leave the field.
            if piece.len() == character.len_utf8() && !character.is_control() {
                sent.extend(press(piece));
            } else {
                // Text and keys reach the page by different routes, so neither may overtake the other.
                unless_gone(try_join_all(std::mem::take(&mut sent)).await)?;
                self.input("Input.insertText", [json!({ "text": piece })]).await?;
            }
            rest = after;
        }
        unless_gone(try_join_all(sent).await).map(drop)
    }
}
