//! What the shop remembers across visitors.

use std::collections::{BTreeMap, BTreeSet};

use crate::cart::Cart;
use crate::catalogue::PRODUCTS;

pub(crate) const EMAIL: &str = "ada@example.com";
pub(crate) const PASSWORD: &str = "demo-shop-1";
const MOST_ROWS: usize = 500;

/// Forgets its oldest rows, but never the seeded ones. Ids are not reused, so nobody inherits a forgotten row.
pub(crate) struct Table<Row> {
    pub rows: BTreeMap<usize, Row>,
    seeded: usize,
    next_id: usize,
}

impl<Row> Table<Row> {
    fn seeded(first_id: usize, rows: impl IntoIterator<Item = Row>) -> Self {
        let rows: BTreeMap<_, _> = (first_id..).zip(rows).collect();
        Self { seeded: rows.len(), next_id: first_id + rows.len(), rows }
    }

    pub fn reserve_id(&mut self) -> usize {
        self.next_id += 1;
        self.next_id - 1
    }

    pub fn add(&mut self, row: Row) -> usize {
        if self.rows.len() >= MOST_ROWS
            && let Some(&oldest) = self.rows.keys().nth(self.seeded)
        {
            self.rows.remove(&oldest);
        }
        let id = self.reserve_id();
        self.rows.insert(id, row);
        id
    }
}

#[derive(Default)]
pub(crate) struct Account {
    pub name: String,
    pub email: String,
    pub password: String,
    pub phone: String,
    pub wishes: BTreeSet<usize>,
}

impl Account {
    pub fn new(name: &str, email: &str, password: &str) -> Self {
        Self { name: name.into(), email: email.into(), password: password.into(), ..Self::default() }
    }
}

#[derive(Clone)]
pub(crate) struct Address {
    pub owner: usize,
    pub street: String,
    pub city: String,
    pub postcode: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Status {
    Placed,
    Delivered,
    Cancelled,
}

pub(crate) struct Order {
    pub owner: Option<usize>,
    pub name: String,
    pub address: String,
    pub delivery: String,
    pub cart: Cart,
    pub status: Status,
}

pub(crate) struct Review {
    pub product: usize,
    pub author: String,
    pub rating: i32,
    pub text: String,
}

pub(crate) struct Records {
    pub accounts: Table<Account>,
    pub addresses: Table<Address>,
    pub orders: Table<Order>,
    pub reviews: Table<Review>,
}

impl Records {
    pub fn seeded() -> Self {
        let ada = 1;
        let accounts =
            [Account::new("Ada", EMAIL, PASSWORD), Account::new("Grace", "grace@example.com", "demo-shop-2")];
        let home =
            Address { owner: ada, street: "12 Mill Lane".into(), city: "Leeds".into(), postcode: "LS1 4AB".into() };
        let mut cart = Cart::default();
        for product in [&PRODUCTS[1], &PRODUCTS[5], &PRODUCTS[5]] {
            cart.add(product, product.cents);
        }
        let order = Order {
            owner: Some(ada),
            name: "Ada".into(),
            address: format!("{}, {}", home.street, home.city),
            delivery: "Standard".into(),
            cart,
            status: Status::Delivered,
        };
        let review = Review { product: 1, author: "Grace".into(), rating: 4, text: "Bright and steady.".into() };
        Self {
            accounts: Table::seeded(ada, accounts),
            addresses: Table::seeded(1, [home]),
            orders: Table::seeded(100_001, [order]),
            reviews: Table::seeded(1, [review]),
        }
    }
}
