//! What someone is buying, and what it comes to.

use std::collections::BTreeMap;

use crate::catalogue::Product;

pub(crate) const COUPON: &str = "SAVE10";
pub(crate) const MOST_OF_A_PRODUCT: i64 = 10;

pub(crate) struct Line {
    pub product: &'static Product,
    pub cents: i64,
    pub quantity: i64,
}

impl Line {
    pub fn amount(&self) -> i64 {
        self.cents * self.quantity
    }
}

#[derive(Default)]
pub(crate) struct Cart {
    pub lines: BTreeMap<usize, Line>,
    pub percent_off: i64,
}

impl Cart {
    pub fn add(&mut self, product: &'static Product, cents: i64) {
        let held = self.lines.get(&product.id).map_or(0, |line| line.quantity.max(0));
        self.lines.insert(product.id, Line { product, cents, quantity: (held + 1).min(MOST_OF_A_PRODUCT) });
    }

    pub fn subtotal(&self) -> i64 {
        self.lines.values().map(Line::amount).sum()
    }

    pub fn discount(&self) -> i64 {
        self.subtotal() * self.percent_off / 100
    }

    pub fn total(&self) -> i64 {
        self.subtotal() - self.discount()
    }
}
