//! Targets as locators: by what was recorded of their elements, or else by their words.

use anyhow::{Result, bail};
use signoff_protocol::{Access, Signals, TestObject};
use signoff_steps::{Kind, Locator, Ordinal, Target, Value};

use super::Writer;
use super::text::{string, value};

const SEEN: &str = ".filter({ visible: true })";
const ANY_FIELD: &str = "locator('input:not([type=hidden], [type=checkbox], [type=radio], [type=submit], [type=button], [type=file]), textarea, [contenteditable=true]').filter({ visible: true })";
const ROLES_BY_NAME: [&str; 11] =
    ["button", "link", "checkbox", "radio", "switch", "tab", "menuitem", "option", "heading", "img", "treeitem"];

/// What the step does with its target, which says what an unrecorded name can be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Click,
    Fill,
    Tick,
    Other,
    /// Every element that the words fit, whichever was recorded.
    All,
    /// Likewise, seen or not.
    Dom,
}

fn role_of(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::Button => "button",
        Kind::Link => "link",
        Kind::Checkbox => "checkbox",
        Kind::Radio => "radio",
        Kind::Switch => "switch",
        Kind::Dropdown => "combobox",
        Kind::Option => "option",
        Kind::Slider => "slider",
        Kind::Tab => "tab",
        Kind::MenuItem => "menuitem",
        Kind::Heading => "heading",
        Kind::Image => "img",
        _ => return None,
    })
}

fn is_a_container(kind: Kind) -> bool {
    !matches!(
        kind,
        Kind::Icon
            | Kind::Field
            | Kind::TextField
            | Kind::TextArea
            | Kind::Text
            | Kind::Value
            | Kind::Column
            | Kind::Frame
    ) && role_of(kind).is_none()
}

fn folded(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// What follows `page.`. `None` if the step's own words are the better way.
fn recorded(target: &Target, signals: &Signals, Access { role, named_by, place }: &Access) -> Option<String> {
    let (own, name) = (target.name()?, Value::parse(&signals.name).ok()?);
    // A count or a date in a name is another on the next run, and a long one was cut.
    let is_steady = !signals.name.contains(char::is_numeric) && signals.name.split(' ').count() < 20;
    let matcher = match () {
        () if folded(&own.template()) == folded(&name.template()) => format!("words({})", value(own)),
        () if is_steady && !signals.name.is_empty() => format!("words({})", value(&name)),
        () => format!("phrase({})", value(own)),
    };
    let way = match (named_by.as_str(), role.as_str()) {
        ("label" | "content" | "title", role) if ROLES_BY_NAME.contains(&role) || signals.tag == "select" => {
            format!("getByRole({}, {{ name: {matcher} }})", string(role))
        }
        ("label", _) => format!("getByLabel({matcher}){SEEN}"),
        ("placeholder", _) => format!("getByPlaceholder({matcher}){SEEN}"),
        ("title", _) => format!("getByTitle({matcher}){SEEN}"),
        ("content", _) if !matches!(role.as_str(), "combobox" | "listbox") => format!("getByText({matcher}){SEEN}"),
        _ => return Some(format!("locator({})", string(&signals.selector))),
    };
    let place = place.filter(|_| target.ordinal.is_none() && target.within.is_none());
    Some(place.map_or(way.clone(), |place| format!("{way}.nth({place})")))
}

fn by_words(name: Option<&Value>, kind: Option<Kind>, purpose: Use) -> Result<Vec<String>> {
    let matcher = name.map(|name| {
        format!(
            "{}({})",
            if purpose == Use::Other || purpose == Use::All && kind.is_none() { "phrase" } else { "words" },
            value(name)
        )
    });
    let by_role = |role: &str| {
        format!(
            "getByRole({}{})",
            string(role),
            matcher.iter().map(|matcher| format!(", {{ name: {matcher} }}")).collect::<String>()
        )
    };
    let by = |what: &str| format!("getBy{what}({}){SEEN}", matcher.as_deref().unwrap_or_default());
    let is_a_field = matches!(kind, Some(Kind::Field | Kind::TextField | Kind::TextArea));
    Ok(match (kind, name) {
        (Some(kind), _) if let Some(role) = role_of(kind) => vec![by_role(role)],
        (_, None) if is_a_field => vec![ANY_FIELD.into()],
        (Some(Kind::Icon | Kind::Column | Kind::Frame | Kind::Value), _) | (_, None) => {
            bail!("Playwright has no locator for such a {}", kind.map_or("target", Kind::word))
        }
        _ if is_a_field || purpose == Use::Fill => vec![by("Label"), by("Placeholder"), by_role("combobox")],
        _ if purpose == Use::Tick => vec![by("Label")],
        (None, _) if purpose == Use::Click => {
            ["button", "link", "tab", "menuitem", "option", "checkbox", "radio"].map(by_role).into()
        }
        (None, _) if purpose == Use::All => vec![by("Text"), by("Label"), by("Placeholder")],
        _ => vec![by("Text")],
    })
}

impl Writer<'_> {
    /// A field that shares its name with a button is recorded as "the … field".
    pub(super) fn objects_of(&self, target: &Target, purpose: Use) -> &[&TestObject] {
        let field = target.as_a_field().filter(|_| purpose == Use::Fill);
        let of_the_field = field.map(|field| self.selection.objects_for(&field)).filter(|objects| !objects.is_empty());
        of_the_field.unwrap_or(self.selection.objects_for(target))
    }

    pub(super) fn locator(&mut self, target: &Target, purpose: Use) -> Result<String> {
        let target = &self.selection.meaning_of(target);
        let scope = match target.within.as_deref() {
            Some(Target { locator: Locator::Described { name, kind: Some(Kind::Frame) }, .. }) => {
                let frames = name.iter().map(|name| format!("page.getByTitle(words({}))", value(name))).next();
                Some(format!("{}.contentFrame()", frames.unwrap_or("page.locator('iframe')".into())))
            }
            Some(scope) if scope.is_a_selector() => {
                Some(format!("(await inside({}))", self.locator(scope, Use::Other)?))
            }
            Some(scope @ Target { locator: Locator::Described { name, kind: None }, .. }) => Some(self.locator(
                &Target {
                    locator: Locator::Described { name: name.clone(), kind: Some(Kind::Section) },
                    ..scope.clone()
                },
                Use::Other,
            )?),
            scope => scope.map(|scope| self.locator(scope, Use::Other)).transpose()?,
        };
        let root = scope.unwrap_or("page".into());
        let selector = |prefix: &str, own: &Value| {
            let whole = [Value::literal(prefix), own.clone()].iter().flat_map(|piece| piece.parts().to_vec()).collect();
            format!("{root}.locator({}){}", value(&whole), if purpose == Use::Dom { "" } else { SEEN })
        };
        let code = match &target.locator {
            Locator::Css(own) => selector("", own),
            Locator::XPath(path) => selector("xpath=", path),
            Locator::Object(_) | Locator::Ref(_) => {
                bail!("the object repository does not say what {target} stands for")
            }
            Locator::Described { name: Some(label), kind: Some(Kind::Value) } => {
                format!("valueBeside({root}, {})", value(label))
            }
            Locator::Described { name, kind: Some(kind) }
                if is_a_container(*kind) && !matches!(purpose, Use::Fill | Use::Tick) =>
            {
                format!(
                    "container({root}, {}{})",
                    string(kind.word()),
                    name.iter().map(|name| format!(", {}", value(name))).collect::<String>()
                )
            }
            Locator::Described { name, kind } => {
                let objects = self.objects_of(target, purpose).iter().filter(|_| purpose != Use::All);
                let mut ways = Vec::from_iter(
                    objects.filter_map(|object| recorded(target, &object.signals, object.signals.access.as_ref()?)),
                );
                ways.sort();
                ways.dedup();
                if ways.is_empty() {
                    if name.is_some() && purpose != Use::All {
                        self.export.notes.insert("Some targets were not recorded, so their locators are guessed from their words. For exact ones, run signoff run --record first.".into());
                    }
                    ways = by_words(name.as_ref(), *kind, purpose)?;
                }
                ways.iter().skip(1).fold(format!("{root}.{}", ways[0]), |code, way| format!("{code}.or({root}.{way})"))
            }
        };
        Ok(match target.ordinal {
            None => code,
            Some(Ordinal::Nth(1)) => format!("{code}.first()"),
            Some(Ordinal::Nth(nth)) => format!("{code}.nth({})", nth - 1),
            Some(Ordinal::Last) => format!("{code}.last()"),
        })
    }
}
