//! What the shop sells.

pub(crate) struct Product {
    pub id: usize,
    pub name: &'static str,
    pub category: &'static str,
    pub cents: u32,
    pub in_stock: bool,
}

const fn product(id: usize, name: &'static str, category: &'static str, cents: u32, in_stock: bool) -> Product {
    Product { id, name, category, cents, in_stock }
}

pub(crate) const PRODUCTS: [Product; 8] = [
    product(1, "Desk lamp", "Home", 3400, true),
    product(2, "Kettle", "Kitchen", 2950, true),
    product(3, "Wireless headphones", "Audio", 7900, true),
    product(4, "Studio headphones", "Audio", 14900, true),
    product(5, "Pocket speaker", "Audio", 4500, false),
    product(6, "Coffee mug", "Kitchen", 850, true),
    product(7, "Notebook", "Office", 600, true),
    product(8, "Fountain pen", "Office", 2200, true),
];

pub(crate) fn find(id: usize) -> Option<&'static Product> {
    PRODUCTS.iter().find(|product| product.id == id)
}

pub(crate) fn search(query: &str, order: &str) -> Vec<&'static Product> {
    let query = query.trim().to_lowercase();
    let mut found: Vec<_> = PRODUCTS
        .iter()
        .filter(|product| format!("{} {}", product.name, product.category).to_lowercase().contains(&query))
        .collect();
    match order {
        "cheapest" => found.sort_by_key(|product| product.cents),
        "dearest" => found.sort_by_key(|product| std::cmp::Reverse(product.cents)),
        _ => {}
    }
    found
}

pub(crate) fn dollars(cents: u32) -> String {
    format!("${}.{:02}", cents / 100, cents % 100)
}
