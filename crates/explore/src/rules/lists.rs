//! A sort gives the order that it names, and a filter lets nothing else through. No I/O.

use std::cmp::Ordering;

use signoff_browser::{Field, Record};
use signoff_steps::{literal, number};

use crate::page::{about, price_of};
use crate::words::{self, Words};

static CHEAPEST: Words = Words::new(
    "cheapest|(?:price|rate|total|amount|cost) low\\w*|low\\w* (?:to high|price)|price asc\\w*|least expensive",
);
static DEAREST: Words = Words::new(
    "dearest|(?:price|rate|total|amount|cost) high\\w*|high\\w* (?:to low|price)|price desc\\w*|most expensive",
);
static OTHER_MEASURE: Words = Words::new("rating|rated|reviews?|stock|date|size|weight");
static FORWARDS: Words = Words::new("a (?:to )?z|alphabetical\\w*");
static BACKWARDS: Words = Words::new("z (?:to )?a");
static BY_TITLE: Words = Words::new("a|z|to|sort|by|order|name|title|product|item|alphabetical\\w*");
static PRICE: Words = Words::new("price|cost|budget|rate");
static UPPER: Words = Words::new("max|maximum|under|below|up to|to|most");
static LOWER: Words = Words::new("min|minimum|over|above|from|least");
static IN_STOCK: Words = Words::new("in stock|available|hide sold");

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Order {
    by_price: bool,
    is_reversed: bool,
}

impl Order {
    pub fn name(self) -> &'static str {
        if self.by_price { "price" } else { "name" }
    }
}

pub(crate) fn order_meant_by(label: &str) -> Option<Order> {
    let orders =
        [(&CHEAPEST, true, false), (&DEAREST, true, true), (&FORWARDS, false, false), (&BACKWARDS, false, true)];
    let (_, by_price, is_reversed) =
        orders.into_iter().find(|(words, ..)| words.are_in(label) && !OTHER_MEASURE.are_in(label))?;
    // "Author A to Z" is an order of something else than the titles.
    (by_price || words::spaced(label).split(' ').all(|word| BY_TITLE.are_in(word)))
        .then_some(Order { by_price, is_reversed })
}

/// The first place that holds the wrong record, and the one that belongs there.
pub(crate) fn first_out_of_order(list: &[Record], order: Order) -> Option<(usize, &Record)> {
    // Sites disagree about articles, case and punctuation, so only a different first letter counts.
    let initial = |record: &Record| {
        record
            .title
            .chars()
            .next()
            .filter(|c| {
                c.is_ascii_alphabetic()
                    && !["The ", "A ", "An "].iter().any(|article| record.title.starts_with(article))
            })
            .map(|c| c.to_ascii_lowercase())
    };
    let compare = |a: &Record, b: &Record| {
        let order_of_two = if order.by_price {
            price_of(a).zip(price_of(b)).map(|(a, b)| a.cmp(&b))
        } else {
            initial(a).zip(initial(b)).map(|(a, b)| a.cmp(&b))
        };
        order_of_two.map_or(Ordering::Equal, |two| if order.is_reversed { two.reverse() } else { two })
    };
    (0..list.len()).find_map(|place| {
        let earlier = list[place + 1..].iter().filter(|later| compare(later, &list[place]) == Ordering::Less);
        earlier.min_by(|a, b| compare(a, b)).map(|belongs| (place, belongs))
    })
}

/// For a field that bounds the price: how a price compares with its value when it is out of bounds.
pub(crate) fn price_bound(field: &Field) -> Option<Ordering> {
    let text = about(field);
    let bound = if UPPER.are_in(&text) { Ordering::Greater } else { LOWER.are_in(&text).then_some(Ordering::Less)? };
    (PRICE.are_in(&text) || field.label.contains(['$', '€', '£'])).then_some(bound)
}

/// A record that the filter should have left out.
pub(crate) fn stray_among<'a>(list: &'a [Record], field: &Field, choice: &str) -> Option<&'a Record> {
    if let (Some(outside), Ok(bound)) = (price_bound(field), number::read(choice)) {
        return list.iter().find(|record| {
            record.amounts.len() == 1 && price_of(record).is_some_and(|price| price.cmp(&bound) == outside)
        });
    }
    if field.r#type == "checkbox" {
        return list.iter().find(|record| IN_STOCK.are_in(&about(field)) && words::SOLD_OUT.are_in(&record.text));
    }
    // Where every record shows which of the choices it belongs to, one that shows only another is out of place.
    let shows = |record: &Record, option: &str| {
        option.len() > 2 && literal::contains(&record.text.replacen(&record.title, "", 1), option)
    };
    let is_labelled = list.iter().all(|record| field.options.iter().any(|option| shows(record, option)))
        && list.iter().any(|record| shows(record, choice));
    list.iter().find(|record| is_labelled && !shows(record, choice))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(prices: &[&str]) -> Vec<Record> {
        let record = |price: &&str| Record {
            handle: 0,
            list: String::new(),
            title: price.to_string(),
            link: None,
            text: String::new(),
            amounts: vec![price.to_string()],
            quantity: None,
            factors: Vec::new(),
        };
        prices.iter().map(record).collect()
    }

    #[test]
    fn prices_sorted_as_text_are_out_of_order() {
        let order = order_meant_by("Price: low to high").unwrap();
        let wrong = list(&["$6.00", "$149.00", "$22.00", "$8.50"]);
        assert_eq!(
            first_out_of_order(&wrong, order).map(|(place, record)| (place, record.title.as_str())),
            Some((1, "$8.50"))
        );
        assert!(first_out_of_order(&list(&["$6.00", "$6.00", "$1,299.00"]), order).is_none());
        assert_eq!(["Rating: low to high", "Author A-Z"].map(order_meant_by), [None; 2]);
    }
}
