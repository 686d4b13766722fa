//! What the shop sells.

pub(crate) struct Product {
    pub id: usize,
    pub name: &'static str,
    pub category: &'static str,
    pub cents: i64,
    pub in_stock: bool,
}

const fn product(id: usize, name: &'static str, category: &'static str, cents: i64, in_stock: bool) -> Product {
    Product { id, name, category, cents, in_stock }
}

pub(crate) const PRODUCTS: [Product; 14] = [
    product(1, "Desk lamp", "Home", 3400, true),
    product(2, "Kettle", "Kitchen", 2950, true),
    product(3, "Wireless headphones", "Audio", 7900, true),
    product(4, "Studio headphones", "Audio", 14900, true),
    product(5, "Pocket speaker", "Audio", 4500, false),
    product(6, "Coffee mug", "Kitchen", 850, true),
    product(7, "Notebook", "Office", 600, true),
    product(8, "Fountain pen", "Office", 2200, true),
    product(9, "Wool blanket", "Home", 5800, true),
    product(10, "Wall clock", "Home", 2675, true),
    product(11, "Chopping board", "Kitchen", 1800, true),
    product(12, "Turntable", "Audio", 18900, true),
    product(13, "Stapler", "Office", 925, true),
    product(14, "Plant pot", "Home", 1250, true),
];

pub(crate) fn find(id: usize) -> Option<&'static Product> {
    PRODUCTS.iter().find(|product| product.id == id)
}

pub(crate) const CATEGORIES: [&str; 4] = ["Audio", "Home", "Kitchen", "Office"];

pub(crate) fn dollars(cents: i64) -> String {
    let sign = if cents < 0 { "-" } else { "" };
    format!("{sign}${}.{:02}", cents.abs() / 100, cents.abs() % 100)
}
