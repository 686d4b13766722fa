//! What a step points at.

use std::fmt::{self, Display};

use crate::Value;

/// An element as a person would name it, such as `the second "Save" button in the "Invoice 7" row`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Target {
    pub ordinal: Option<Ordinal>,
    pub locator: Locator,
    pub within: Option<Box<Target>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Locator {
    /// At least one of the two is given.
    Described {
        name: Option<Value>,
        kind: Option<Kind>,
    },
    Css(Value),
    XPath(Value),
    /// The name of an object of the repository, which says what it stands for.
    Object(Value),
    /// An element of the page outline that a model was shown. It is never saved.
    Ref(u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ordinal {
    /// Counted from 1.
    Nth(u32),
    Last,
}

macro_rules! kinds {
    ($($kind:ident: $($word:literal),+;)+) => {
        /// The kind word of a target.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Kind { $($kind),+ }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind),+];

            /// Every way to say it, the printed one first.
            pub fn words(self) -> &'static [&'static str] {
                match self { $(Self::$kind => &[$($word),+]),+ }
            }
        }
    };
}

kinds! {
    Button: "button";
    Link: "link", "hyperlink";
    Icon: "icon";
    Field: "field", "input", "box", "input field", "input box";
    TextField: "text field", "textbox", "text box", "text input";
    TextArea: "text area", "textarea", "editor";
    Checkbox: "checkbox", "check box", "tick box";
    Radio: "radio button", "radio";
    Switch: "switch", "toggle";
    Dropdown: "dropdown", "drop-down", "select", "combobox", "combo box", "select box", "dropdown list", "dropdown menu";
    Option: "option";
    Slider: "slider";
    Tab: "tab";
    MenuItem: "menu item";
    Heading: "heading";
    Image: "image", "picture";
    Text: "text", "label";
    Message: "message", "alert", "toast", "notification", "banner";
    Value: "value";
    Cell: "cell";
    Item: "item", "list item";
    Row: "row";
    Column: "column";
    Card: "card", "tile";
    Dialog: "dialog", "modal", "popup", "pop-up", "dialog box";
    Section: "section", "panel", "region", "fieldset";
    Form: "form";
    Menu: "menu";
    List: "list", "listbox", "list box";
    Table: "table", "grid";
    Frame: "frame", "iframe";
    Navigation: "navigation", "navigation bar", "navbar", "nav";
    Header: "header";
    Footer: "footer";
    Sidebar: "sidebar";
}

impl Kind {
    pub fn word(self) -> &'static str {
        self.words()[0]
    }

    /// The kind that `phrase` names, in the singular or the plural.
    pub fn named(phrase: &str) -> Option<Self> {
        let phrase = phrase.to_lowercase();
        let says = |word: &&str| phrase == *word || phrase == plural(word);
        Self::ALL.iter().copied().find(|kind| kind.words().iter().any(says))
    }
}

fn plural(word: &str) -> String {
    format!("{word}{}", if word.ends_with('x') || word.ends_with("ch") { "es" } else { "s" })
}

const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

impl Ordinal {
    pub(crate) fn named(word: &str) -> Option<Self> {
        let word = word.to_lowercase();
        if word == "last" {
            return Some(Self::Last);
        }
        let spelt = ORDINALS.iter().zip(1..).find(|(name, _)| **name == word).map(|(_, nth)| nth);
        let numbered = || ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)?.parse().ok());
        spelt.or_else(numbered).filter(|nth| *nth > 0).map(Self::Nth)
    }
}

impl Display for Ordinal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::Nth(nth) = *self else { return f.write_str("last") };
        if let Some(word) = (nth as usize).checked_sub(1).and_then(|index| ORDINALS.get(index)) {
            return f.write_str(word);
        }
        let ending = match (nth % 100, nth % 10) {
            (11..=13, _) => "th",
            (_, 1) => "st",
            (_, 2) => "nd",
            (_, 3) => "rd",
            _ => "th",
        };
        write!(f, "{nth}{ending}")
    }
}

impl Target {
    pub fn described(name: Option<Value>, kind: Option<Kind>) -> Self {
        Locator::Described { name, kind }.into()
    }

    /// `the "Login" field` for `"Login"`. None if it says what it is already.
    pub fn as_a_field(&self) -> Option<Self> {
        let name = self.name().filter(|_| self.kind().is_none())?;
        Some(Self { locator: Locator::Described { name: Some(name.clone()), kind: Some(Kind::Field) }, ..self.clone() })
    }

    /// The target that these words are, if they are one.
    pub fn parse(words: &str) -> Option<Self> {
        match &crate::parse_line(&format!("Hover over {words}")).ok().filter(|_| !words.trim().is_empty())?[..] {
            [crate::Step::Hover(target)] => Some(target.clone()),
            _ => None,
        }
    }

    pub fn name(&self) -> Option<&Value> {
        match &self.locator {
            Locator::Described { name, .. } => name.as_ref(),
            _ => None,
        }
    }

    pub fn kind(&self) -> Option<Kind> {
        match self.locator {
            Locator::Described { kind, .. } => kind,
            _ => None,
        }
    }

    /// Whether it says which element it means even while that cannot be seen.
    pub fn is_a_selector(&self) -> bool {
        matches!(self.locator, Locator::Css(_) | Locator::XPath(_) | Locator::Object(_))
    }

    /// This target and then its scopes, from the inside out.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |target| target.within.as_deref())
    }

    pub fn values_mut(&mut self) -> Vec<&mut Value> {
        let own = match &mut self.locator {
            Locator::Described { name, .. } => name.as_mut(),
            Locator::Css(selector) | Locator::XPath(selector) | Locator::Object(selector) => Some(selector),
            Locator::Ref(_) => None,
        };
        own.into_iter().chain(self.within.iter_mut().flat_map(|scope| scope.values_mut())).collect()
    }

    /// Prints it after a count, as in `3 "Add to cart" buttons`.
    pub fn counted(&self, count: u32) -> impl Display {
        fmt::from_fn(move |f| {
            write!(f, "{count} ")?;
            self.write_noun(f, count != 1)
        })
    }

    fn write_noun(&self, f: &mut fmt::Formatter, many: bool) -> fmt::Result {
        match &self.locator {
            Locator::Described { name, kind } => {
                let name = name.as_ref().map(|name| format!("\"{}\"", name.template()));
                let kind = kind.map(|kind| if many { plural(kind.word()) } else { kind.word().into() });
                f.write_str(&name.into_iter().chain(kind).collect::<Vec<_>>().join(" "))
            }
            Locator::Css(selector) => write!(f, "css={}", crate::print::bare_or_quoted(selector)),
            Locator::XPath(selector) => write!(f, "xpath={}", crate::print::bare_or_quoted(selector)),
            Locator::Object(name) => write!(f, "object=\"{}\"", name.template()),
            Locator::Ref(number) => write!(f, "e{number}"),
        }?;
        self.within.iter().try_for_each(|scope| write!(f, " in {scope}"))
    }
}

impl From<Locator> for Target {
    fn from(locator: Locator) -> Self {
        Self { ordinal: None, locator, within: None }
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.ordinal {
            Some(ordinal) => write!(f, "the {ordinal} ")?,
            None if self.kind().is_some() => f.write_str("the ")?,
            None => {}
        }
        self.write_noun(f, false)
    }
}
