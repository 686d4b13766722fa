//! The ways to write each step that is not a check.

use super::Attempt;
use super::operands::{arguments, body, duration, key, loose_value, name, size, url, value};
use super::pattern::{Rule, Slot, first_match};
use super::target::target;
use crate::lexer::Shape;
use crate::{Fact, Kind, Scroll, Step, Target, Value};

pub(super) fn action(sentence: Slot) -> Attempt<Step> {
    first_match(RULES, sentence)
}

const RULES: &[Rule<Step>] = &[
    ("open|click|follow [on] the link in the email|mail [sent] to _", |s| {
        Ok(Step::OpenEmailLink { to: loose_value(s[0])? })
    }),
    ("change|set _ to _ in the next request", |s| {
        Ok(Step::AlterRequest { field: loose_value(s[0])?, value: Some(loose_value(s[1])?) })
    }),
    ("leave _ out of the next request", |s| Ok(Step::AlterRequest { field: loose_value(s[0])?, value: None })),
    ("repeat|resend the last request", |_| Ok(Step::RepeatRequest)),
    ("go|navigate back", |_| Ok(Step::GoBack)),
    ("go|navigate back to the previous page", |_| Ok(Step::GoBack)),
    ("go|navigate forward", |_| Ok(Step::GoForward)),
    ("open|launch [a|the] [new] [web] browser [to|at|on|with] [the] [url|address|page] _", open),
    ("open|launch [a|the] [new] [web] browser and go|navigate to [the] [url|address|page] _", open),
    ("open|visit|load [the] [url|address|page|site|website|link] [at] _", open),
    ("go|navigate|browse [back] to [the] [url|address|page|site|website] [at] _", open),
    ("open|visit|go|navigate [to] the home page", |_| Ok(Step::Open(Value::literal("/")))),
    ("open|visit|go|navigate [to] the homepage", |_| Ok(Step::Open(Value::literal("/")))),
    ("open|visit|go|navigate [to] the _ page", open),
    ("reload|refresh [the] [page|browser]", |_| Ok(Step::Reload)),
    ("close [the|this] [current|new] tab|window", |_| Ok(Step::CloseTab)),
    ("close [the] browser", |_| Ok(Step::CloseBrowser)),
    ("switch [back] to [the] _ tab|window", |s| Ok(Step::SwitchTab(loose_value(s[0])?))),
    ("switch [back] to [the] tab|window [titled|called|named] _", |s| Ok(Step::SwitchTab(loose_value(s[0])?))),
    ("set|resize the viewport|window [size] to _", |s| {
        size(s[0]).map(|(width, height)| Step::SetViewport { width, height })
    }),
    ("accept|confirm the [confirmation] dialog|alert|confirmation|prompt", |_| Ok(Step::AcceptDialog(None))),
    ("accept|confirm the dialog|prompt with _", |s| Ok(Step::AcceptDialog(Some(loose_value(s[0])?)))),
    ("dismiss|cancel the [confirmation] dialog|alert|confirmation|prompt", |_| Ok(Step::DismissDialog)),
    ("double-click|doubleclick [on] _", |s| target(s[0]).map(Step::DoubleClick)),
    ("double click|clicks [on] _", |s| target(s[0]).map(Step::DoubleClick)),
    ("right-click|rightclick [on] _", |s| target(s[0]).map(Step::RightClick)),
    ("right click|clicks [on] _", |s| target(s[0]).map(Step::RightClick)),
    ("press|hit|push [the] _ [key]", |s| Ok(Step::Press { key: key(s[0])?, within: None })),
    ("press|hit|push [the] _ [key] in|on _", |s| Ok(Step::Press { key: key(s[0])?, within: Some(target(s[1])?) })),
    ("click|tap|press|hit|push|follow [on] _", |s| target(s[0]).map(Step::Click)),
    ("hover|mouse [over|on] _", |s| target(s[0]).map(Step::Hover)),
    ("move the mouse|pointer|cursor over|to _", |s| target(s[0]).map(Step::Hover)),
    ("drag and drop _ to|onto|into|on _", drag),
    ("drag _ and drop it to|onto|into|on|in _", drag),
    ("drag _ to|onto|into _", drag),
    ("scroll [the] [page] down [the] [page]", |_| Ok(Step::Scroll(Scroll::Down))),
    ("scroll [the] [page] [back] up [the] [page]", |_| Ok(Step::Scroll(Scroll::Up))),
    ("scroll [down] to [the] bottom|end [of] [the] [page]", |_| Ok(Step::Scroll(Scroll::ToTheBottom))),
    ("scroll [back] [up] to [the] top [of] [the] [page]", |_| Ok(Step::Scroll(Scroll::ToTheTop))),
    ("scroll [down|up] to _", |s| target(s[0]).map(Step::ScrollTo)),
    ("scroll _ into view", |s| target(s[0]).map(Step::ScrollTo)),
    ("type|enter|input|write|fill [in] _ into|in|as|for _", |s| typing(loose_value(s[0])?, s[1])),
    ("fill|type|enter [in|out] _ with|as _", |s| typing(loose_value(s[1])?, s[0])),
    ("change _ to _", |s| typing(value(s[1])?, s[0])),
    ("set _ to _", |s| typing(loose_value(s[1])?, s[0])),
    ("fill|type|enter|input [in|out] _ _", |s| typing(value(s[1])?, s[0])),
    ("append _ to _", |s| Ok(Step::Append { value: loose_value(s[0])?, to: target(s[1])? })),
    ("clear|empty _", |s| target(s[0]).map(Step::Clear)),
    ("select|choose|pick [the] _ [option] from|in|for|as _", select),
    ("select|choose|pick _", |s| choose(target(s[0])?)),
    ("check|tick _", |s| target(s[0]).map(Step::Check)),
    ("turn|switch on _", |s| target(s[0]).map(Step::Check)),
    ("uncheck|untick|deselect _", |s| target(s[0]).map(Step::Uncheck)),
    ("turn|switch off _", |s| target(s[0]).map(Step::Uncheck)),
    ("upload|attach _ to|into|in|as|with|using _", |s| {
        Ok(Step::Upload { file: loose_value(s[0])?, to: target(s[1])? })
    }),
    ("remember|store|save the code in|from the email|mail [sent] to _ as _", |s| {
        Ok(Step::RememberEmailCode { to: loose_value(s[0])?, name: name(s[1])? })
    }),
    ("remember|store|save the response's|response’s _ as _", |s| {
        Ok(Step::RememberResponse { field: loose_value(s[0])?, name: name(s[1])? })
    }),
    ("remember|store|save the [current] url as _", |s| name(s[0]).map(Step::RememberUrl)),
    ("remember|store|save the tab's|tab’s title as _", |s| {
        Ok(Step::RememberFact { fact: Fact::Title, name: name(s[0])? })
    }),
    ("remember|store|save the _ attribute of _ as _", |s| {
        Ok(Step::RememberFact { fact: Fact::Attribute(loose_value(s[0])?, target(s[1])?), name: name(s[2])? })
    }),
    ("remember|store|save the number of _ as _", |s| {
        let counted = Some(target(s[0])?).filter(Target::is_a_selector).ok_or(None)?;
        Ok(Step::RememberFact { fact: Fact::Count(counted), name: name(s[1])? })
    }),
    ("remember|store|save the text|value of _ as _", remember),
    ("remember|store _ as _", remember),
    ("send [a] _ [request] [to] _ with _", |s| send(s, Some(body(s[2])?))),
    ("send [a] _ [request] [to] _", |s| send(s, None)),
    ("run|execute the script|script:", |_| Ok(Step::RunScript(String::new()))),
    ("run|call [the] test [case] _ with _", |s| Ok(Step::RunTest { title: value(s[0])?, arguments: arguments(s[1])? })),
    ("run|call [the] test [case] _", |s| Ok(Step::RunTest { title: value(s[0])?, arguments: Vec::new() })),
    ("as _ :", |s| value(s[0]).map(Step::AsRole)),
    ("as _", |s| match s[0] {
        [role] if role.shape == Shape::Word => {
            Value::parse(role.text.strip_suffix(':').ok_or(None)?).map(Step::AsRole).map_err(Some)
        }
        quoted => value(quoted).map(Step::AsRole),
    }),
    ("wait|pause|sleep [for] _", |s| duration(s[0]).map(Step::Wait)),
    ("afterwards|afterwards: [:]", |_| Ok(Step::Afterwards)),
];

fn open(slots: &[Slot]) -> Attempt<Step> {
    url(slots[0]).map(Step::Open)
}

fn drag(slots: &[Slot]) -> Attempt<Step> {
    Ok(Step::Drag { from: target(slots[0])?, to: target(slots[1])? })
}

fn typing(value: Value, into: Slot) -> Attempt<Step> {
    Ok(Step::Type { value, into: target(into)? })
}

fn select(slots: &[Slot]) -> Attempt<Step> {
    Ok(Step::Select { option: loose_value(slots[0])?, from: target(slots[1])? })
}

/// With no list named, choosing is ticking or clicking. "Pick any product" is a goal, not a target.
fn choose(target: Target) -> Attempt<Step> {
    let is_vague = target.name().and_then(Value::as_literal).is_some_and(|name| name.starts_with(char::is_lowercase));
    match target.kind() {
        Some(Kind::Checkbox | Kind::Radio | Kind::Switch) => Ok(Step::Check(target)),
        None if is_vague => Err(None),
        _ => Ok(Step::Click(target)),
    }
}

fn remember(slots: &[Slot]) -> Attempt<Step> {
    Ok(Step::Remember { target: target(slots[0])?, name: name(slots[1])? })
}

fn send(slots: &[Slot], body: Option<Value>) -> Attempt<Step> {
    let [method] = slots[0] else { return Err(None) };
    if !method.is("GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS") {
        return Err(None);
    }
    let address =
        url(slots[1]).or_else(|reason| if slots[1].len() == 1 { loose_value(slots[1]) } else { Err(reason) })?;
    Ok(Step::Send { method: method.text.to_uppercase(), url: address, body })
}
