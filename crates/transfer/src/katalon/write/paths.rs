//! A target as the selector of a test object.

use anyhow::{Result, bail};
use signoff_protocol::Signals;
use signoff_steps::{Kind, Locator, Ordinal, Step, Target, Value};

use crate::Selection;
use crate::katalon::read::quoted;

const FIELDS: &str =
    "self::input[not(@type='hidden' or @type='submit' or @type='button')] or self::textarea or self::select";
const CONTROLS: &str = "self::a or self::button or self::summary or self::label or self::input[@type='submit' or @type='button'] or @role or @onclick";

fn test_for(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::Button => {
            "self::button or self::input[@type='submit' or @type='button'] or @role='button' or self::a[contains(@class, 'btn') or contains(@class, 'button')]"
        }
        Kind::Link => "self::a or @role='link'",
        Kind::Field | Kind::TextField | Kind::TextArea | Kind::Dropdown | Kind::Slider => FIELDS,
        Kind::Checkbox | Kind::Switch => "@type='checkbox' or @role='checkbox' or @role='switch'",
        Kind::Radio => "@type='radio' or @role='radio'",
        Kind::Option => "self::option or @role='option'",
        Kind::Tab => "@role='tab'",
        Kind::MenuItem => "@role='menuitem'",
        Kind::Heading => "self::h1 or self::h2 or self::h3 or self::h4 or self::h5 or self::h6",
        Kind::Image => "self::img",
        Kind::Row | Kind::Item => "self::tr[td] or self::li or @role='row'",
        Kind::Cell => "self::td or self::th",
        Kind::Card => "self::article or contains(concat(@class, ' '), 'card ')",
        Kind::Dialog => "self::dialog or @role='dialog' or @role='alertdialog'",
        Kind::Section => "self::section or self::fieldset or self::details",
        Kind::Form => "self::form",
        Kind::Menu | Kind::List => "self::ul or self::ol or self::select or @role='menu' or @role='listbox'",
        Kind::Table => "self::table",
        Kind::Message => "@role='alert' or @role='status'",
        Kind::Navigation => "self::nav",
        Kind::Header => "self::header",
        Kind::Footer => "self::footer",
        Kind::Sidebar => "self::aside",
        Kind::Icon | Kind::Text | Kind::Value | Kind::Column | Kind::Frame => return None,
    })
}

fn holds_its_name(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        Row | Item
            | Cell
            | Card
            | Dialog
            | Section
            | Form
            | Menu
            | List
            | Table
            | Message
            | Navigation
            | Header
            | Footer
            | Sidebar
    )
}

/// Tokens become the parameters `${v1}`, `${v2}` and so on, whose values are added to `given`.
fn with_parameters(value: &Value, given: &mut Vec<Value>) -> String {
    let parameter = |token: &signoff_steps::Token| {
        given.push(token.clone().into());
        Ok::<_, ()>(format!("${{v{}}}", given.len()))
    };
    value.resolve(parameter).unwrap_or_default()
}

fn xpath_of(target: &Target, step: &Step, given: &mut Vec<Value>) -> Result<String> {
    let scope =
        target.within.as_deref().map(|scope| xpath_of(scope, &Step::Reload, given)).transpose()?.unwrap_or_default();
    let (name, kind) = match &target.locator {
        Locator::XPath(path) => (Err(with_parameters(path, given)), None),
        Locator::Described { name, kind } => {
            (Ok(name.as_ref().map(|name| with_parameters(&quoted("", name, ""), given))), *kind)
        }
        _ => bail!("a test object cannot mix a CSS selector with a place or a scope"),
    };
    // Letter case, and a colon or a star after a label, make no difference to a step.
    let plain = |text: &str| {
        format!("normalize-space(translate({text}, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ:*', 'abcdefghijklmnopqrstuvwxyz'))")
    };
    let usual = match step {
        Step::Type { .. }
        | Step::Append { .. }
        | Step::Clear(_)
        | Step::Select { .. }
        | Step::Check(_)
        | Step::Uncheck(_)
        | Step::Upload { .. }
        | Step::ExpectValue { .. }
        | Step::Press { .. } => Some(FIELDS),
        Step::Click(_) => Some(CONTROLS),
        _ => None,
    };
    let path = match (name, kind.and_then(test_for).or(usual.filter(|_| kind.is_none()))) {
        (Err(own), _) if scope.is_empty() => own,
        (Err(ref own), _)
            if let Some(below) = own.strip_prefix('.').or(Some(own)).filter(|below| below.starts_with('/')) =>
        {
            format!("{scope}{below}")
        }
        (Ok(None), Some(test)) => format!("{scope}//*[{test}]"),
        (Ok(Some(name)), Some(test)) if kind.is_some_and(holds_its_name) => {
            let has = format!("({test}) and contains({}, {})", plain("."), plain(&name));
            format!("{scope}//*[{has}][not(.//*[{has}])]")
        }
        (Ok(Some(name)), test) => {
            let is = |text: &str| format!("{}={}", plain(text), plain(&name));
            let own = ["@aria-label", "@placeholder", "@title", "@alt"].map(is).join(" or ");
            let labelled = format!("@id=//label[{0}]/@for or ancestor::label[{0}]", is("."));
            match (test, kind) {
                (Some(test), _) => format!(
                    "{scope}//*[{test}][{} or {own} or {labelled} or self::input[@type='submit' or @type='button'][{}]]",
                    is("."),
                    is("@value")
                ),
                (_, Some(Kind::Value)) => format!(
                    "{scope}//*[{0}][not(*[{0}])]/ancestor-or-self::*[following-sibling::*][1]/following-sibling::*[1]",
                    is(".")
                ),
                (_, None | Some(Kind::Text)) => format!("{scope}//*[{0} or {own} or {labelled}][not(*[{0}])]", is(".")),
                _ => bail!("no test object can say {target}"),
            }
        }
        _ => bail!("no test object can say {target}"),
    };
    Ok(match target.ordinal {
        None => path,
        Some(Ordinal::Nth(nth)) => format!("({path})[{nth}]"),
        Some(Ordinal::Last) => format!("({path})[last()]"),
    })
}

/// `XPATH` or `CSS`, and the selector. A recorded element's own is used if that goes by an id or a name.
pub(super) fn selector_of(
    target: &Target,
    step: &Step,
    selection: &Selection,
    given: &mut Vec<Value>,
) -> Result<(&'static str, String)> {
    let mut target = selection.meaning_of(target);
    // Katalon takes the first anyway.
    target.ordinal.take_if(|ordinal| *ordinal == Ordinal::Nth(1));
    let recorded: Vec<&Signals> = selection.objects_for(&target).iter().map(|object| &object.signals).collect();
    let is_steady = |signals: &&Signals| {
        signals.selector.contains('[') && !signals.selector.contains(" > ") && signals.selector == recorded[0].selector
    };
    let is_about_one = step.is_action() && target.clone().values_mut().iter().all(|value| value.as_literal().is_some());
    match &target {
        Target { locator: Locator::Css(selector), ordinal: None, within: None } => {
            Ok(("CSS", with_parameters(selector, given)))
        }
        _ if is_about_one && !recorded.is_empty() && recorded.iter().all(is_steady) => {
            Ok(("CSS", recorded[0].selector.clone()))
        }
        _ => Ok(("XPATH", xpath_of(&target, step, given)?)),
    }
}
