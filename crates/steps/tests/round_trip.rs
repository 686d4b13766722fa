//! Printing a step and parsing the text gives the step back.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use signoff_steps::*;

fn name() -> impl Strategy<Value = String> {
    "[a-z][a-zA-Z0-9_]{0,6}( [a-z]{1,3})?"
}

fn token() -> impl Strategy<Value = Token> {
    prop_oneof![
        name().prop_map(Token::Variable),
        "[A-Z][A-Z_]{0,6}".prop_map(Token::Secret),
        "[A-Z]{1,6}".prop_map(Token::Totp),
        (select(Fresh::ALL.to_vec()), 1..4u32).prop_map(|(kind, nth)| Token::Fresh { kind, nth }),
        (-40..40).prop_map(|offset_days| Token::Today { offset_days }),
    ]
}

/// Text that is rich in what the grammar gives a meaning to.
fn value() -> impl Strategy<Value = Value> {
    let pieces = vec![
        "\"",
        "'",
        "\\",
        "{",
        "{{",
        "}}",
        "}",
        "“",
        "”",
        " and click ",
        " in ",
        " to ",
        ".",
        ",",
        ":",
        "\n",
        " ",
        "/",
        "a",
        "Save",
        "12",
        "é",
        "注",
        "button",
        "css=",
        "e1",
        "Enter",
        "[",
        "](",
        ")",
        "=",
        "-",
        "#",
    ];
    let part =
        prop_oneof![4 => select(pieces).prop_map(|text| Part::Text(text.into())), 1 => token().prop_map(Part::Token)];
    prop::collection::vec(part, 0..5).prop_map(Value::from_iter)
}

fn named() -> impl Strategy<Value = Value> {
    value().prop_filter("a name is not blank", |value| !value.template().trim().is_empty())
}

fn target() -> BoxedStrategy<Target> {
    let kind = || select(Kind::ALL.to_vec());
    let locator = prop_oneof![
        4 => (named(), prop::option::of(kind())).prop_map(|(name, kind)| Locator::Described { name: Some(name), kind }),
        1 => kind().prop_map(|kind| Locator::Described { name: None, kind: Some(kind) }),
        1 => named().prop_map(Locator::Css),
        1 => named().prop_map(Locator::XPath),
    ];
    let ordinal = prop::option::weighted(0.3, prop_oneof![(1..130u32).prop_map(Ordinal::Nth), Just(Ordinal::Last)]);
    prop::collection::vec((ordinal, locator), 1..4)
        .prop_map(|chain| {
            let nest = |within: Option<Target>, (ordinal, locator)| {
                Some(Target { ordinal, locator, within: within.map(Box::new) })
            };
            chain.into_iter().fold(None, nest).expect("the chain is not empty")
        })
        .boxed()
}

fn sum() -> impl Strategy<Value = Sum> {
    let operator = || select(vec![Operator::Add, Operator::Subtract, Operator::Multiply, Operator::Divide]);
    value().prop_map(Sum::Value).prop_recursive(3, 8, 2, move |inner| {
        (inner.clone(), operator(), inner)
            .prop_map(|(left, operator, right)| Sum::Operation(left.into(), operator, right.into()))
    })
}

fn state() -> impl Strategy<Value = ElementState> {
    use ElementState::*;
    select(vec![Visible, Hidden, Enabled, Disabled, Checked, Unchecked])
}

fn simple_step() -> BoxedStrategy<Step> {
    use Step::*;
    let key =
        "(Control\\+)?(Shift\\+)?(Enter|Tab|ArrowUp|F5|a|7|Plus)".prop_map(|key| Key::parse(&key).expect("a key"));
    let subject = prop_oneof![
        select(vec![Subject::Page, Subject::Url, Subject::Title, Subject::Response]),
        target().prop_map(Subject::Element),
        name().prop_map(Subject::Variable),
    ];
    let comparison = {
        use Comparison::*;
        select(vec![Equal, NotEqual, Less, Greater, AtMost, AtLeast])
    };
    let on_target =
        select(vec![Click as fn(Target) -> Step, DoubleClick, RightClick, Hover, ScrollTo, Clear, Check, Uncheck]);
    let on_value = select(vec![Open as fn(Value) -> Step, SwitchTab, ExpectDialog, |to| OpenEmailLink { to }]);
    let on_both = select(vec![
        (|value, into| Type { value, into }) as fn(Value, Target) -> Step,
        |option, from| Select { option, from },
        |file, to| Upload { file, to },
        |value, to| Append { value, to },
        |value, target| ExpectValue { target, value },
    ]);
    prop_oneof![
        1 => select(vec![GoBack, GoForward, Reload, CloseTab, CloseBrowser, DismissDialog, ExpectRefused]),
        4 => (on_target, target()).prop_map(|(step, target)| step(target)),
        3 => (on_value, value()).prop_map(|(step, value)| step(value)),
        4 => (on_both, value(), target()).prop_map(|(step, value, target)| step(value, target)),
        1 => (50..4000u32, 50..4000u32).prop_map(|(width, height)| SetViewport { width, height }),
        1 => (target(), target()).prop_map(|(from, to)| Drag { from, to }),
        1 => (key, prop::option::of(target())).prop_map(|(key, within)| Press { key, within }),
        1 => prop::option::of(value()).prop_map(AcceptDialog),
        3 => (subject, value(), any::<bool>()).prop_map(|(subject, text, present)| ExpectText { subject, text, present }),
        2 => (target(), state()).prop_map(|(target, state)| ExpectState { target, state }),
        1 => (0..20u32, target()).prop_filter("`Expect 1 text` looks for the text 1", |(_, target)| target.name().is_some() || !matches!(target.kind(), Some(Kind::Text | Kind::Message))).prop_map(|(count, target)| ExpectCount { comparison: Comparison::Equal, count, target: Target { ordinal: None, ..target } }),
        1 => (select(vec![Comparison::AtLeast, Comparison::AtMost, Comparison::Greater, Comparison::Less]), 1..20u32, target()).prop_map(|(comparison, count, target)| ExpectCount { comparison, count, target: Target { ordinal: None, ..target } }),
        1 => select(vec![signoff_steps::Scroll::Down, signoff_steps::Scroll::Up, signoff_steps::Scroll::ToTheBottom, signoff_steps::Scroll::ToTheTop]).prop_map(Step::Scroll),
        1 => (value(), prop::option::of(value())).prop_map(|(name, containing)| ExpectDownload { name, containing }),
        1 => (target(), name()).prop_map(|(target, name)| Remember { target, name }),
        2 => (token(), comparison, sum()).prop_map(|(token, comparison, expected)| Compare { actual: token.into(), comparison, expected }),
        2 => ("GET|POST|DELETE", value(), prop::option::of(value())).prop_map(|(method, url, body)| Send { method, url, body }),
        1 => prop_oneof![(100..600u16).prop_map(Status::Exactly), (1..6u16).prop_map(Status::Class)].prop_map(ExpectStatus),
        1 => (value(), name()).prop_map(|(field, name)| RememberResponse { field, name }),
        1 => (value(), name()).prop_map(|(to, name)| RememberEmailCode { to, name }),
        1 => (value(), prop::collection::vec((name(), value()), 0..3)).prop_map(|(title, arguments)| RunTest { title, arguments }),
        1 => (0..600_000u64).prop_map(|milliseconds| Wait(Duration::from_millis(milliseconds))),
    ]
    .boxed()
}

fn step() -> impl Strategy<Value = Step> {
    let with_kind = (named(), state()).prop_map(|(name, state)| Step::ExpectState {
        target: Target::described(Some(name), Some(Kind::Button)),
        state,
    });
    let text =
        (value(), any::<bool>()).prop_map(|(text, present)| Step::ExpectText { subject: Subject::Page, text, present });
    let selector =
        || prop_oneof![named().prop_map(Locator::Object), named().prop_map(Locator::XPath)].prop_map(Target::from);
    let about_a_value =
        simple_step().prop_filter("a condition", |step| matches!(step, Step::Compare { .. } | Step::ExpectText { .. }));
    prop_oneof![
        20 => simple_step(),
        2 => (prop_oneof![with_kind, text, about_a_value], prop::collection::vec(simple_step(), 1..3), prop::collection::vec(simple_step(), 0..3))
            .prop_map(|(condition, then, otherwise)| Step::If { condition: condition.into(), then, otherwise }),
        1 => (selector(), select(vec![ElementState::Attached, ElementState::Detached])).prop_map(|(target, state)| Step::ExpectState { target, state }),
        1 => (prop_oneof![Just(Fact::Title), selector().prop_map(Fact::Count), (value(), selector()).prop_map(|(name, of)| Fact::Attribute(name, of))], name())
            .prop_map(|(fact, name)| Step::RememberFact { fact, name }),
        1 => "[a-z`;\n ]{0,20}".prop_map(Step::RunScript),
        1 => prop_oneof![value().prop_map(Step::AsRole), Just(Step::Afterwards)],
    ]
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn printing_then_parsing_gives_the_same_step(step in step()) {
        let text = step.to_string();
        let document = Document::parse(&text);
        let parsed: Vec<&Step> = document.steps().map(|(_, step)| step).collect();
        prop_assert_eq!(parsed, [&step], "{}", text);
    }

    #[test]
    fn whatever_is_understood_prints_as_a_step(
        words in prop::collection::vec(select(vec![
            "click", "type", "expect", "the", "in", "into", "to", "be", "and", "\"a\"", "'", "Save", "button", "row", "first", "3",
            "{{x}}", "visible", "is", "no", "contain", ",", "css=a", "if", "é", "equal", "(", "+", "open", "/", "with", "=",
        ]), 0..8)
    ) {
        if let Ok(steps) = parse_line(&words.join(" ")) {
            for step in steps {
                prop_assert_eq!(parse_line(&step.to_string()), Ok(vec![step]));
            }
        }
    }
}
