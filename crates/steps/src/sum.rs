//! The arithmetic in `Expect {{total}} to equal {{price}} * 3`.

use std::fmt::{self, Display};

use rust_decimal::Decimal;

use crate::Value;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Sum {
    Value(Value),
    Operation(Box<Sum>, Operator, Box<Sum>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// Parsing, printing and evaluating all recurse, so the size of a sum is bounded.
const MOST_TERMS: usize = 100;

impl Operator {
    pub fn symbol(self) -> char {
        match self {
            Self::Add => '+',
            Self::Subtract => '-',
            Self::Multiply => '*',
            Self::Divide => '/',
        }
    }

    fn binds_first(self) -> bool {
        matches!(self, Self::Multiply | Self::Divide)
    }

    fn written(symbol: char) -> Option<Self> {
        match symbol {
            '+' => Some(Self::Add),
            '-' | '−' => Some(Self::Subtract),
            '*' | '×' => Some(Self::Multiply),
            '/' | '÷' => Some(Self::Divide),
            _ => None,
        }
    }
}

impl Sum {
    pub(crate) fn parse(source: &str) -> Result<Self, String> {
        let mut reader = Reader { rest: source, terms: 0 };
        let sum = reader.level(false)?;
        match reader.rest.trim() {
            "" => Ok(sum),
            rest => Err(format!("\"{rest}\" is not part of a sum")),
        }
    }

    /// Works the sum out, with `number` reading each value.
    pub fn evaluate(&self, number: &mut impl FnMut(&Value) -> Result<Decimal, String>) -> Result<Decimal, String> {
        let (left, operator, right) = match self {
            Self::Value(value) => return number(value),
            Self::Operation(left, operator, right) => (left.evaluate(number)?, operator, right.evaluate(number)?),
        };
        match operator {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide if right.is_zero() => return Err(format!("{self} divides by zero")),
            Operator::Divide => left.checked_div(right),
        }
        .ok_or_else(|| format!("{self} is too large to work out"))
    }

    pub(crate) fn values_mut(&mut self) -> Vec<&mut Value> {
        match self {
            Self::Value(value) => vec![value],
            Self::Operation(left, _, right) => left.values_mut().into_iter().chain(right.values_mut()).collect(),
        }
    }
}

struct Reader<'a> {
    rest: &'a str,
    terms: usize,
}

impl Reader<'_> {
    fn level(&mut self, products: bool) -> Result<Sum, String> {
        let operand = |reader: &mut Self| if products { reader.term() } else { reader.level(true) };
        let mut sum = operand(self)?;
        loop {
            let mut characters = self.rest.trim_start().chars();
            let operator = characters.next().and_then(Operator::written);
            let Some(operator) = operator.filter(|operator| operator.binds_first() == products) else { return Ok(sum) };
            self.rest = characters.as_str();
            sum = Sum::Operation(Box::new(sum), operator, Box::new(operand(self)?));
        }
    }

    fn term(&mut self) -> Result<Sum, String> {
        self.terms += 1;
        if self.terms > MOST_TERMS {
            return Err(format!("the sum has more than {MOST_TERMS} terms"));
        }
        let rest = self.rest.trim_start();
        if let Some(inner) = rest.strip_prefix('(') {
            self.rest = inner;
            let sum = self.level(false)?;
            self.rest = self.rest.trim_start().strip_prefix(')').ok_or("a bracket in the sum is not closed")?;
            return Ok(sum);
        }
        let (text, length) = match crate::lexer::quotation(rest)? {
            Some(quotation) => quotation,
            None if rest.starts_with("{{") => {
                rest.find("}}").map_or((rest, rest.len()), |end| (&rest[..end + 2], end + 2))
            }
            None => {
                let ends_number = |&(index, c): &(usize, char)| c == ')' || index > 0 && Operator::written(c).is_some();
                let length = rest.char_indices().find(ends_number).map_or(rest.len(), |(index, _)| index);
                let text = rest[..length].trim_end();
                if !crate::number::is_amount(text) {
                    return Err(format!("\"{text}\" is not a number, a {{{{token}}}} or text in quotes"));
                }
                (text, length)
            }
        };
        self.rest = &rest[length..];
        Value::parse(text).map(Sum::Value)
    }
}

impl Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (left, operator, right) = match self {
            Self::Value(value) => {
                let is_plain =
                    |text: &&str| text.split('.').all(|run| !run.is_empty() && run.bytes().all(|b| b.is_ascii_digit()));
                return match value.as_literal().filter(is_plain).filter(|text| crate::number::is_amount(text)) {
                    Some(number) => f.write_str(number),
                    None => value.fmt(f),
                };
            }
            Self::Operation(left, operator, right) => (left, operator, right),
        };
        let side = |side: &Self, is_right: bool| match side {
            Self::Operation(_, inner, _)
                if operator.binds_first() && !inner.binds_first()
                    || is_right && inner.binds_first() == operator.binds_first() =>
            {
                format!("({side})")
            }
            _ => side.to_string(),
        };
        write!(f, "{} {} {}", side(left, false), operator.symbol(), side(right, true))
    }
}
