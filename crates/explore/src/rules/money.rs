//! Lines and totals add up, a discount is what was advertised, and an order costs what was shown.

use std::sync::LazyLock;

use regex::Regex;
use signoff_browser::{Record, Survey};
use signoff_steps::number::{self, Decimal};
use signoff_steps::{Kind, Operator, Step, Sum, Target, Value};

use crate::ledger::Suspicion;
use crate::script::{Script, expect, expect_equal, expect_in, value_of, variable};
use crate::walk::{Walk, Walked};
use crate::words::Words;

const AMOUNT: &str = r"[-−–]?\s?(?:\p{Sc}|USD|EUR|GBP|CHF)\s?[-−]?\d+(?:[.,]\d+)*|[-−–]?\d+(?:[.,]\d+)*\s?(?:\p{Sc}|USD|EUR|GBP|CHF|kr|zł)";
static FIGURE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(&format!(r"^(.*?)[\s:]*({AMOUNT}|(?i:free))$")).ok());
static ANY_AMOUNT: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(AMOUNT).ok());
static PERCENTAGE: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"(\d{1,2})\s?% off").ok());
static SUBTOTAL: Words = Words::new("sub ?total|(?:items?|basket|cart|bag|goods|merchandise) total|^items|^goods");
static TOTAL: Words = Words::new("total|to pay|amount due|paid|charged");
static DISCOUNT: Words = Words::new("discount|coupon|voucher|promo|code|saving|offer");
static CHARGE: Words = Words::new("shipping|delivery|postage|fees?|handling|service|packing");
/// What may stand among the amounts and be no part of their sum.
static ASIDE: Words = Words::new(
    "tax\\w*|vat|gst|save\\w*|points|deposit|balance|credit|spend|add|more|remaining|later|refund\\w*|was|rrp|per|each|net|gross|total|paid",
);
static HEDGE: Words = Words::new("incl\\w*|excl\\w*|after|before|of which|estimated");
static CONDITION: Words = Words::new("only|over|above|first|selected|up to|except|members?|when|on (?:all )?[a-z]+s");

#[derive(Debug, Clone)]
pub(crate) struct Figure {
    pub label: String,
    pub text: String,
    pub amount: Decimal,
}

/// The block of labelled amounts that ends in a total.
pub(crate) struct Summary {
    pub total: Figure,
    above: Vec<Figure>,
    /// A line of the block has an amount that could not be read as one figure.
    has_a_remark: bool,
}

impl Summary {
    pub fn of(page: &Survey) -> Option<Self> {
        let is_a_line = |line: &String| {
            page.records
                .iter()
                .any(|record| record.quantity.is_some() && record.text.contains(line.as_str()) && line.len() > 14)
        };
        let figure = |(index, line): (usize, &String)| {
            let found = FIGURE.as_ref()?.captures(line).filter(|_| !is_a_line(line))?;
            let label = if found[1].is_empty() {
                page.lines.get(index.checked_sub(1)?)?.trim_end_matches(':')
            } else {
                &found[1]
            };
            let is_a_label =
                label.len() < 50 && label.contains(char::is_alphabetic) && !ANY_AMOUNT.as_ref()?.is_match(label);
            let amount =
                if found[2].eq_ignore_ascii_case("free") { Decimal::ZERO } else { number::read(&found[2]).ok()? };
            is_a_label.then(|| (index, Figure { label: label.into(), text: found[2].trim().into(), amount }))
        };
        let figures: Vec<(usize, Figure)> = page.lines.iter().enumerate().filter_map(figure).collect();
        let last = figures.iter().rposition(|(_, figure)| {
            TOTAL.are_in(&figure.label) && !SUBTOTAL.are_in(&figure.label) && !DISCOUNT.are_in(&figure.label)
        })?;
        let near = figures[..=last].windows(2).rev().take_while(|pair| pair[1].0 - pair[0].0 <= 4).take(8);
        let mut above: Vec<Figure> = near.map(|pair| pair[0].1.clone()).collect();
        above.reverse();
        // What stands above the first subtotal is the last of the lines.
        above.drain(..above.iter().position(|figure| SUBTOTAL.are_in(&figure.label)).unwrap_or(0));
        let block = figures[last - above.len()].0..figures[last].0;
        let has_a_remark = page.oddity.is_some()
            || block.into_iter().any(|index| {
                amounts_in(&page.lines[index]).next().is_some() && figures.iter().all(|(own, _)| *own != index)
            });
        Some(Self { total: figures[last].1.clone(), above, has_a_remark })
    }

    fn subtotal(&self) -> Option<&Figure> {
        self.above.first().filter(|figure| SUBTOTAL.are_in(&figure.label))
    }

    fn discount(&self) -> Option<&Figure> {
        self.above.iter().find(|figure| DISCOUNT.are_in(&figure.label) && !SUBTOTAL.are_in(&figure.label))
    }

    /// Whether some reading of the block gives its total. Tax may be included, and a site may show several subtotals.
    fn adds_up(&self) -> bool {
        let is_hedged = self
            .above
            .iter()
            .chain([&self.total])
            .any(|figure| HEDGE.are_in(&figure.label) && SUBTOTAL.are_in(&figure.label))
            || self.above.iter().filter(|figure| SUBTOTAL.are_in(&figure.label)).count() > 1;
        let mut sums = vec![Decimal::ZERO];
        for figure in &self.above {
            let (amount, label) = (figure.amount, &figure.label);
            let terms = match () {
                () if DISCOUNT.are_in(label) && !SUBTOTAL.are_in(label) && !is_hedged => vec![-amount.abs()],
                () if (CHARGE.are_in(label) && !HEDGE.are_in(label) || SUBTOTAL.are_in(label)) && !is_hedged => {
                    vec![amount]
                }
                () if is_hedged || HEDGE.are_in(label) || ASIDE.are_in(label) || self.subtotal().is_none() => {
                    vec![Decimal::ZERO, amount, -amount]
                }
                () => vec![amount, -amount],
            };
            sums = sums.iter().flat_map(|sum| terms.iter().map(move |term| sum + term)).collect();
        }
        self.has_a_remark || sums.into_iter().any(|sum| is_near(sum, self.total.amount))
    }
}

/// A site may round each part, or only the whole.
fn is_near(a: Decimal, b: Decimal) -> bool {
    (a - b).abs() <= Decimal::new(2, 2)
}

/// `amount` in the style of `example`, without its currency. It is below a thousand, so it has no separator to get wrong.
pub(crate) fn written_like(amount: Decimal, example: &str) -> Option<String> {
    let digits: String = example.chars().filter(|c| c.is_ascii_digit() || ".,".contains(*c)).collect();
    let point = digits.chars().rev().nth(2).filter(|c| !c.is_ascii_digit());
    let written = point.map_or(amount.abs().normalize().to_string(), |point| {
        format!("{:.2}", amount.abs()).replace('.', &point.to_string())
    });
    (amount.abs() < Decimal::from(1000)).then_some(written)
}

pub(crate) fn first_amount_after(page: &Survey, title: &str) -> Option<String> {
    let after = page.lines.iter().skip_while(|line| *line != title).take(8);
    after.filter_map(|line| ANY_AMOUNT.as_ref()?.find(line)).map(|found| found.as_str().trim().into()).next()
}

pub(crate) fn amounts_in(line: &str) -> impl Iterator<Item = &str> {
    ANY_AMOUNT.iter().flat_map(move |amount| amount.find_iter(line)).map(|found| found.as_str().trim())
}

fn amounts_of(record: &Record) -> Vec<Decimal> {
    record.amounts.iter().filter_map(|text| number::read(text).ok()).collect()
}

pub(crate) async fn judge_sums(walk: &mut Walk<'_>) -> Walked {
    let page = &walk.page;
    let Some(summary) = Summary::of(page) else { return Ok(()) };
    let lines: Vec<&Record> =
        page.records.iter().filter(|record| record.quantity.is_some() && !record.amounts.is_empty()).collect();
    let mut are_lines_right = true;
    for line in &lines {
        if let ([price, amount], Some(quantity)) = (&amounts_of(line)[..], line.quantity.map(Decimal::from))
            && !is_near(price * quantity, *amount)
            && !is_near(amount * quantity, *price)
            && line.factors.iter().all(|factor| factor == "1")
        {
            are_lines_right = false;
            let row = Target::described(Some(Value::literal(&line.title)), Some(Kind::Row));
            let checks = written_like(price * quantity, &line.amounts[1]).map(|right| {
                if quantity == Decimal::ONE {
                    expect(Value::literal(&line.amounts[1]), false)
                } else {
                    expect_in(row, Value::literal(right), true)
                }
            });
            let title = "A line's amount is not its price times its quantity".into();
            walk.suspect(
                Suspicion::seen(
                    "sum",
                    "line",
                    title,
                    &format!("{quantity} × {} is {}", line.amounts[0], price * quantity),
                    checks.into_iter().collect(),
                )
                .with_its_lead(),
            );
        }
    }
    let remember = |figure: &Figure, name: &str| Step::Remember { target: value_of(&figure.label), name: name.into() };
    if let Some(subtotal) = summary
        .subtotal()
        .or(summary.above.is_empty().then_some(&summary.total))
        .filter(|_| !lines.is_empty() && are_lines_right)
    {
        let last: Decimal = lines.iter().filter_map(|line| amounts_of(line).pop()).sum();
        let is_plain = lines.iter().all(|line| line.amounts.len() > 1 || line.factors.is_empty());
        let times: Decimal =
            lines.iter().filter_map(|line| Some(amounts_of(line).first()? * Decimal::from(line.quantity?))).sum();
        let is_shown = |sum| summary.above.iter().chain([&summary.total]).any(|figure| is_near(figure.amount, sum));
        if is_plain && !is_shown(last) && !is_shown(times) && !HEDGE.are_in(&subtotal.label) {
            let checks =
                vec![remember(subtotal, "sum"), expect_equal("sum", Sum::Value(Value::literal(format!("{last:.2}"))))];
            walk.suspect(
                Suspicion::seen(
                    "sum",
                    "subtotal",
                    format!("The \"{}\" is not the sum of the lines", subtotal.label),
                    &format!("The lines come to {last}"),
                    checks,
                )
                .with_its_lead(),
            );
        }
    }
    if let Some(subtotal) = summary.subtotal().filter(|_| !summary.adds_up()) {
        let mut checks = vec![remember(&summary.total, "total"), remember(subtotal, "subtotal")];
        let mut sum = Sum::Value(variable("subtotal"));
        for (figure, index) in summary
            .above
            .iter()
            .skip(1)
            .filter(|figure| !figure.amount.is_zero() && !HEDGE.are_in(&figure.label))
            .zip(1..)
        {
            let name = format!("part{index}");
            let operator = if DISCOUNT.are_in(&figure.label) && figure.amount.is_sign_positive() {
                Operator::Subtract
            } else {
                Operator::Add
            };
            checks.push(remember(figure, &name));
            sum = Sum::Operation(Box::new(sum), operator, Box::new(Sum::Value(variable(&name))));
        }
        checks.push(expect_equal("total", sum));
        let title = format!("The \"{}\" does not add up from the amounts above it", summary.total.label);
        walk.suspect(Suspicion::seen(
            "sum",
            "total",
            title,
            "The subtotal, less any discount, plus any charges",
            checks,
        ));
    }
    Ok(())
}

pub(crate) fn judge_discount(walk: &Walk<'_>, before: &Summary, after: &Summary, advert: &str) {
    let share = PERCENTAGE
        .iter()
        .find_map(|pattern| pattern.captures(advert)?[1].parse::<i64>().ok())
        .filter(|_| !CONDITION.are_in(advert));
    let (Some(share), Some(discount), Some(subtotal)) = (share, after.discount(), after.subtotal()) else { return };
    let of = |amount: Decimal| number::to_the_cent(amount * Decimal::new(share, 2));
    if let Some(right) = written_like(of(subtotal.amount), &discount.text).filter(|_| {
        [subtotal.amount, before.total.amount].into_iter().all(|base| !is_near(of(base), discount.amount.abs()))
    }) {
        let checks = vec![expect_in(value_of(&discount.label), Value::literal(&right), true)];
        walk.suspect(
            Suspicion::seen(
                "sum",
                "discount",
                format!("The discount is not the advertised {share}%"),
                &format!("A discount of {right}"),
                checks,
            )
            .with_its_lead(),
        );
    }
}

/// `start` is where the last form's steps begin.
pub(crate) fn judge_charge(walk: &Walk<'_>, preview: &Survey, start: usize, confirmation: &Survey) {
    let (Some(shown), Some(charged)) = (Summary::of(preview), Summary::of(confirmation)) else { return };
    // A choice on that form, such as of delivery, may rightly change the total.
    let may_differ = walk.steps.0[start..].iter().any(|step| matches!(step, Step::Select { .. }))
        || charged.above.len() > shown.above.len();
    if !is_near(shown.total.amount, charged.total.amount) && !may_differ {
        let remember =
            |figure: &Figure, name: &str| Step::Remember { target: value_of(&figure.label), name: name.into() };
        let steps = [remember(&shown.total, "shown")]
            .into_iter()
            .chain(walk.steps.0[start..].to_vec())
            .chain([remember(&charged.total, "charged"), expect_equal("charged", Sum::Value(variable("shown")))]);
        let suspicion = Suspicion::seen(
            "sum",
            "charge",
            "An order costs something else than the checkout showed".into(),
            "The same total before and after",
            steps.collect(),
        );
        walk.suspect_after(Script(walk.steps.0[..start].to_vec()), suspicion.with_its_lead());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_total_must_follow_from_some_reading_of_its_block() {
        for (lines, adds_up) in [
            ("Subtotal|$40.00|Discount|-$4.00|Total|$36.00", true),
            ("Subtotal|$40.00|Discount|-$4.00|Total|$40.00", false),
            ("Subtotal: 40,00 €|Delivery: 5,00 €|VAT: 7,18 €|Total: 45,00 €", true),
            ("Subtotal $40.00|Shipping Free|Tax $3.20|Order total $43.20", true),
            ("Subtotal $10.00|Shipping: $4.00 (free over $200.00)|VAT $2.00|Total $16.00", true),
            ("Subtotal $40.00|Materials $6.00|Total $40.00", false),
            ("Subtotal $40.00|You save $6.00|Total $40.00", true),
            ("Subtotal $40.00|Booking fee $2.00|Total $40.00", false),
            (
                "Basket total (excl. discounts) £40.00|Offer £4.00|Basket total (inc. discounts) £36.00|Shipping|Free shipping £0.00|Order total £36.00",
                true,
            ),
        ] {
            let page = Survey { lines: lines.split('|').map(String::from).collect(), ..Survey::default() };
            assert_eq!(Summary::of(&page).unwrap().adds_up(), adds_up, "{lines}");
        }
    }
}
