//! Texts and values as JavaScript.

use signoff_steps::{Part, Sum, Token, Value};

/// Without its quotes.
fn escaped(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    quoted[1..quoted.len() - 1].replace("\\\"", "\"").replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029")
}

pub(super) fn string(text: &str) -> String {
    format!("'{}'", escaped(text).replace('\'', "\\'"))
}

fn token(token: &Token) -> String {
    match token {
        Token::Variable(name) => format!("values.get({})", string(name)),
        Token::Secret(name) => format!("secret({})", string(&name.to_uppercase())),
        Token::Totp(name) => format!("totp({})", string(&name.to_uppercase())),
        Token::Fresh { kind, nth: 1 } => format!("values.fresh({})", string(&kind.name())),
        Token::Fresh { kind, nth } => format!("values.fresh({}, {nth})", string(&kind.name())),
        Token::Today { offset_days } => format!("today({offset_days})"),
    }
}

pub(super) fn value(value: &Value) -> String {
    let part = |part: &Part| match part {
        Part::Text(text) => escaped(text).replace('`', "\\`").replace('$', "\\$"),
        Part::Token(own) => format!("${{{}}}", token(own)),
    };
    match (value.as_literal(), value.as_token()) {
        (Some(text), _) => string(text),
        (_, Some(only)) => token(only),
        _ => format!("`{}`", value.parts().iter().map(part).collect::<String>()),
    }
}

pub(super) fn sum(whole: &Sum) -> String {
    match whole {
        Sum::Value(own) => own
            .as_literal()
            .and_then(|text| signoff_steps::number::read(text).ok())
            .map_or_else(|| format!("numberIn({})", value(own)), |number| number.to_string()),
        Sum::Operation(left, operator, right) => {
            let side = |side: &Sum| if matches!(side, Sum::Value(_)) { sum(side) } else { format!("({})", sum(side)) };
            format!("{} {} {}", side(left), operator.symbol(), side(right))
        }
    }
}
