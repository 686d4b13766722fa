//! Operators, literals, and the names that they work on.

use std::rc::Rc;

use signoff_steps::{Comparison, ElementState, Operator, Part, Sum, Token, Value, number};

use super::value::{ALERT_TEXT, COMPOUND, Closure};
use super::{Outcome, Run, Val, cannot};
use crate::groovy::Expression;

const DEEPEST: usize = 300;
const LONGEST: usize = 100_000;

impl Run<'_> {
    /// A value that is read off the page on the way is remembered under `name`.
    pub(super) fn evaluate_for(&mut self, name: &str, expression: &Expression) -> Outcome {
        self.naming = Some(name.into());
        let value = self.evaluate(expression);
        self.naming = None;
        value
    }

    pub(super) fn within_bounds(&mut self, work: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        if self.fuel == 0 || self.depth > DEEPEST {
            return cannot("a loop or a recursion that is too long");
        }
        (self.fuel, self.depth) = (self.fuel - 1, self.depth + 1);
        let value = work(self);
        self.depth -= 1;
        match &value {
            Ok(Val::Text(text))
                if text
                    .parts()
                    .iter()
                    .map(|part| if let Part::Text(text) = part { text.len() } else { 100 })
                    .sum::<usize>()
                    > LONGEST =>
            {
                cannot("a text that is too long")
            }
            Ok(Val::List(items)) if items.len() > LONGEST => cannot("a list that is too long"),
            _ => value,
        }
    }

    pub(super) fn evaluate_all(&mut self, expressions: &[Expression]) -> Outcome<Vec<Val>> {
        expressions.iter().map(|expression| self.evaluate(expression)).collect()
    }

    pub(super) fn evaluate(&mut self, expression: &Expression) -> Outcome {
        self.within_bounds(|run| {
            Ok(match expression {
                Expression::Null => Val::Null,
                Expression::Bool(is_so) => Val::Bool(*is_so),
                Expression::Number(number) => Val::Number(*number),
                Expression::Decimal(digits) => Val::Sum(Sum::Value(Value::literal(digits))),
                Expression::Text(text) => Val::of_text(text),
                Expression::Joined(pieces) => joined(&run.evaluate_all(pieces)?),
                Expression::Name(name) => run.look_up(name)?,
                Expression::Field(owner, name) => {
                    let owner = run.evaluate(owner)?;
                    run.field(owner, name)?
                }
                Expression::Call { on, name, arguments } => run.call(on.as_deref(), name, arguments, false)?,
                Expression::New(class, arguments) => {
                    let arguments = run.evaluate_all(arguments)?;
                    run.construct(class, arguments)?
                }
                Expression::List(items) => Val::list(run.evaluate_all(items)?),
                Expression::Map(entries) => {
                    let entries = entries.iter().map(|(key, value)| Ok((run.evaluate(key)?, run.evaluate(value)?)));
                    Val::Map(Rc::new(entries.collect::<Outcome<_>>()?))
                }
                Expression::Binary(left, operator, right) => run.binary(left, operator, right)?,
                Expression::Not(claim) => run.condition(claim)?.negated(),
                Expression::Assign(place, value) => {
                    let (Expression::Name(name) | Expression::Field(_, name)) = &**place else {
                        return cannot("a change to an item of a list or a map");
                    };
                    let value = run.evaluate_for(name, value)?;
                    run.assign(place, value.clone()).map(|()| value)?
                }
                Expression::Choice(parts) => {
                    let condition = run.condition(&parts[0])?;
                    run.choose(condition, &|run| run.evaluate(&parts[1]), &|run| run.evaluate(&parts[2]))?
                }
                Expression::Cast(kind, value) => match (kind.as_str(), run.evaluate(value)?) {
                    ("String", value @ (Val::Number(_) | Val::Bool(_) | Val::Sum(Sum::Value(_)))) => {
                        Val::Text(value.text()?)
                    }
                    ("int" | "Integer" | "long" | "Long", Val::Number(number)) => Val::Number(number.trunc()),
                    ("int" | "Integer" | "long" | "Long" | "double" | "Double" | "BigDecimal", value) => {
                        run.as_number(&value)
                    }
                    (_, value) => value,
                },
                Expression::Closure(function) => Val::Closure(Closure(function.clone())),
                Expression::Other(what) => return cannot(what),
            })
        })
    }

    pub(super) fn condition(&mut self, expression: &Expression) -> Outcome {
        self.evaluate(expression).map(|value| self.truth_of(value))
    }

    /// As Groovy has it: nothing that is empty is true.
    pub(super) fn truth_of(&self, value: Val) -> Val {
        match value {
            Val::Bool(_) | Val::Truth(..) | Val::Opaque(_) => value,
            Val::Null => Val::Bool(false),
            Val::Number(_) | Val::Sum(_) => self.equal(&value, &Val::Number(0.0)).negated(),
            Val::Text(_) => self.equal(&value, &Val::of_text("")).negated(),
            Val::List(items) => Val::Bool(!items.is_empty()),
            Val::Map(entries) => Val::Bool(!entries.is_empty()),
            Val::Instance(..) | Val::Data(_) => Val::Bool(true),
            // It may be what a search has not found.
            Val::Element(ref element) if !element.may_be_null => Val::Bool(true),
            Val::Element(_) | Val::Elements(_) => {
                self.is(&value, ElementState::Attached).unwrap_or(Val::Opaque(value.in_words()))
            }
            other => Val::Opaque(other.in_words()),
        }
    }

    /// With its text in place of each global that is the same in every profile.
    pub(super) fn settled(&self, value: &Val) -> Val {
        let Val::Text(text) = value else { return value.clone() };
        let part = |part: &Part| match part {
            Part::Token(Token::Variable(name))
                if !self.state.frames[0].parameters.contains(name)
                    && let Some(Expression::Text(text)) = self.constant_global(name) =>
            {
                Part::Text(text.clone())
            }
            other => other.clone(),
        };
        Val::Text(text.parts().iter().map(part).collect())
    }

    pub(super) fn literal(&self, value: &Val) -> Outcome<String> {
        self.settled(value).text()?.as_literal().map_or_else(|| cannot(value.in_words()), |text| Ok(text.into()))
    }

    pub(super) fn as_number(&self, value: &Val) -> Val {
        match self.settled(value) {
            Val::Text(text) | Val::Sum(Sum::Value(text)) => match text.as_literal() {
                Some(text) => text.trim().parse().map_or(Val::Opaque("a text that is no number".into()), Val::Number),
                None => Val::Sum(Sum::Value(text)),
            },
            other => other,
        }
    }

    pub(super) fn equal(&self, left: &Val, right: &Val) -> Val {
        self.compare(left, Comparison::Equal, right)
    }

    pub(super) fn compare(&self, left: &Val, comparison: Comparison, right: &Val) -> Val {
        let [left, right] =
            &[left, right].map(|side| if let Val::Sum(_) = side { self.as_number(side) } else { side.compared() });
        let (one, other) = (self.settled(left), self.settled(right));
        let is_equality = comparison == Comparison::Equal;
        match (&one, &other) {
            (Val::Number(one), Val::Number(other)) => Val::Bool(comparison.holds(one.total_cmp(other))),
            _ if is_equality && one.is_known() && other.is_known() => Val::Bool(one == other),
            (Val::Symbol(symbol), Val::Text(text)) | (Val::Text(text), Val::Symbol(symbol))
                if symbol == ALERT_TEXT && is_equality =>
            {
                Val::Truth(vec![signoff_steps::Step::ExpectDialog(text.clone())], Some(self.epoch))
            }
            (Val::Opaque(what), _) | (_, Val::Opaque(what)) => Val::Opaque(what.clone()),
            (truth @ Val::Truth(..), Val::Bool(is_so)) | (Val::Bool(is_so), truth @ Val::Truth(..)) if is_equality => {
                if *is_so {
                    truth.clone()
                } else {
                    truth.clone().negated()
                }
            }
            // A step cannot tell a missing attribute from an empty one.
            (Val::Text(text), Val::Null) | (Val::Null, Val::Text(text)) if is_equality => match text.as_token() {
                Some(Token::Variable(name)) if self.attributes.contains(name) => {
                    Val::comparing(text.clone(), comparison, Sum::Value(Value::default()))
                }
                _ => Val::Bool(false),
            },
            (Val::Element(_), Val::Null) if is_equality => self.truth_of(one).negated(),
            (Val::Instance(..) | Val::Data(_) | Val::List(_) | Val::Map(_), Val::Null) if is_equality => {
                Val::Bool(false)
            }
            (Val::Text(actual), Val::Text(expected))
                if is_equality && !one.is_known() && expected.as_literal().is_none_or(number::is_amount) =>
            {
                super::patterns::same_texts(actual, &right.text().unwrap_or(expected.clone()))
            }
            (Val::Text(actual) | Val::Sum(Sum::Value(actual)), _)
                if !one.is_known()
                    && let Some(expected) = right.sum().or(right.text().ok().map(Sum::Value)) =>
            {
                Val::comparing(actual.clone(), comparison, expected)
            }
            (_, Val::Text(_) | Val::Sum(Sum::Value(_)))
                if !other.is_known() && (one.is_known() || matches!(one, Val::Sum(_))) =>
            {
                let mirrored = match comparison {
                    Comparison::Less => Comparison::Greater,
                    Comparison::Greater => Comparison::Less,
                    Comparison::AtMost => Comparison::AtLeast,
                    Comparison::AtLeast => Comparison::AtMost,
                    same => same,
                };
                self.compare(right, mirrored, left)
            }
            (unknown @ Val::Symbol(_), _) | (_, unknown @ Val::Symbol(_)) => Val::Opaque(unknown.in_words()),
            _ => Val::Opaque("such a comparison".into()),
        }
    }

    fn logical(&mut self, left: &Expression, is_and: bool, right: &Expression) -> Outcome {
        let left = self.condition(left)?;
        if let Val::Bool(is_so) = left {
            return if is_so == is_and { self.condition(right) } else { Ok(left) };
        }
        let earlier = self.steps.len();
        let right = self.condition(right)?;
        // The right side might not have been run at all.
        if self.steps[earlier..].iter().any(|step| step.is_action() || step.is_check()) {
            return cannot(COMPOUND);
        }
        Ok(match (left, right) {
            (left, Val::Bool(is_so)) => {
                if is_so == is_and {
                    left
                } else {
                    Val::Bool(is_so)
                }
            }
            (Val::Truth(first, one), Val::Truth(second, other)) if is_and => {
                Val::Truth([first, second].concat(), one.into_iter().chain(other).min())
            }
            (Val::Opaque(what), _) | (_, Val::Opaque(what)) => Val::Opaque(what),
            _ => Val::Opaque(COMPOUND.into()),
        })
    }

    fn binary(&mut self, left: &Expression, operator: &str, right: &Expression) -> Outcome {
        if let "&&" | "||" = operator {
            return self.logical(left, operator == "&&", right);
        }
        let one = self.evaluate(left)?;
        if operator == "?:" {
            let condition = self.truth_of(one.clone());
            return self.choose(condition, &|_| Ok(one.clone()), &|run| run.evaluate(right));
        }
        let other = self.evaluate(right)?;
        Ok(match (operator, &one, &other) {
            ("==", Val::Probe(probe), _) => return self.probe(probe, "equals", &[other]),
            ("==", ..) => self.equal(&one, &other),
            ("!=", ..) => self.equal(&one, &other).negated(),
            ("<", ..) => self.compare(&one, Comparison::Less, &other),
            (">", ..) => self.compare(&one, Comparison::Greater, &other),
            ("<=", ..) => self.compare(&one, Comparison::AtMost, &other),
            (">=", ..) => self.compare(&one, Comparison::AtLeast, &other),
            ("[]", ..) => return self.method(one, "get", vec![other]),
            ("<<", Val::List(items), _) => {
                return self.change(Some(left), Val::list(items.iter().cloned().chain([other])));
            }
            ("<<", ..) => return cannot("the operator <<"),
            (".." | "..<", Val::Number(first), Val::Number(last)) if first <= last => {
                let last = *last as i64 - i64::from(operator == "..<");
                Val::list((*first as i64..=last).take(LONGEST + 1).map(|number| Val::Number(number as f64)))
            }
            ("+", Val::List(first), Val::List(second)) => Val::list(first.iter().chain(second.iter()).cloned()),
            ("+", ..)
                if [&one, &other]
                    .iter()
                    .any(|side| matches!(side, Val::Keys(_)) || side.constant_of("Keys").is_some()) =>
            {
                Val::Keys(vec![one, other])
            }
            ("+", Val::Text(_), _) | ("+", _, Val::Text(_)) => joined(&[one, other]),
            (_, Val::Number(one), Val::Number(other)) => match operator {
                "+" => Val::Number(one + other),
                "-" => Val::Number(one - other),
                "*" => Val::Number(one * other),
                "/" => Val::Number(one / other),
                "%" => Val::Number(one % other),
                _ => Val::Opaque(format!("the operator {operator}")),
            },
            (_, Val::Opaque(what), _) | (_, _, Val::Opaque(what)) => Val::Opaque(what.clone()),
            _ => {
                let signs = [
                    ("+", Operator::Add),
                    ("-", Operator::Subtract),
                    ("*", Operator::Multiply),
                    ("/", Operator::Divide),
                ];
                let is_small = |sum: &Sum| sum.to_string().len() < 500;
                match (
                    one.sum().filter(is_small),
                    signs.iter().find(|(sign, _)| *sign == operator),
                    other.sum().filter(is_small),
                ) {
                    (Some(one), Some((_, sign)), Some(other)) => {
                        Val::Sum(Sum::Operation(one.into(), *sign, other.into()))
                    }
                    _ => Val::Opaque(format!("the operator {operator}")),
                }
            }
        })
    }
}

pub(super) fn joined(pieces: &[Val]) -> Val {
    let mut parts = Vec::new();
    for piece in pieces {
        match piece.text() {
            Ok(text) => parts.extend_from_slice(text.parts()),
            Err(_) if *piece == Val::Null => parts.push(Part::Text("null".into())),
            Err(_) => return Val::Opaque(piece.in_words()),
        }
    }
    Val::Text(parts.into_iter().collect())
}
