//! The products: search, filters, order and pages.

use maud::{Markup, html};

use crate::Fault;
use crate::catalogue::{CATEGORIES, PRODUCTS, Product, dollars};
use crate::context::{Context, Reply};
use crate::layout::page;

const PAGE_SIZE: usize = 8;
const HIGHEST_PRICE_LIMIT: i64 = 1000;
const ORDERS: [(&str, &str); 3] =
    [("", "Featured"), ("cheapest", "Price: low to high"), ("dearest", "Price: high to low")];

fn price_limit(context: &Context) -> Option<i64> {
    context.input("max_price").parse().ok().filter(|limit| (0..=HIGHEST_PRICE_LIMIT).contains(limit))
}

fn matching(context: &Context) -> Vec<&'static Product> {
    let unless = |fault, name| if context.has(fault) { "" } else { context.input(name) };
    let words = unless(Fault::SearchIgnored, "q").to_lowercase();
    let category = unless(Fault::CategoryIgnored, "category");
    let slack = if context.has(Fault::PriceFilterLeaks) { 2 } else { 1 };
    let mut found: Vec<_> = PRODUCTS
        .iter()
        .filter(|product| format!("{} {}", product.name, product.category).to_lowercase().contains(&words))
        .filter(|product| category.is_empty() || product.category == category)
        .filter(|product| price_limit(context).is_none_or(|limit| product.cents <= limit * 100 * slack))
        .collect();
    match unless(Fault::SortIgnored, "order") {
        "cheapest" if context.has(Fault::PricesSortAsText) => found.sort_by_key(|product| dollars(product.cents)),
        "cheapest" => found.sort_by_key(|product| product.cents),
        "dearest" => found.sort_by_key(|product| -product.cents),
        _ => {}
    }
    found
}

fn with_search(context: &Context, path: &str, page_number: usize) -> String {
    let search = ["q", "order", "category", "max_price"].map(|name| (name, context.input(name)));
    let mut query = url::form_urlencoded::Serializer::new(String::new());
    query.extend_pairs(search.into_iter().filter(|(_, value)| !value.is_empty()));
    format!("{path}?{}", query.append_pair("page", &page_number.to_string()).finish())
}

pub(crate) fn add_to_cart_form(product: &Product, action: &str) -> Markup {
    html! {
        form method="post" action=(action) {
            input type="hidden" name="product" value=(product.id);
            input type="hidden" name="price" value=(dollars(product.cents).trim_start_matches('$'));
            @if product.in_stock { button { "Add to cart" } } @else { button disabled { "Sold out" } }
        }
    }
}

fn search_form(context: &Context) -> Markup {
    html! {
        form.row role="search" action="/" {
            input type="search" name="q" value=(context.input("q")) placeholder="Search" aria-label="Search";
            select name="order" aria-label="Sort by" {
                @for (value, label) in ORDERS { option value=(value) selected[context.input("order") == value] { (label) } }
            }
            select name="category" aria-label="Category" {
                option value="" { "All categories" }
                @for category in CATEGORIES { option selected[context.input("category") == category] { (category) } }
            }
            label { "Maximum price " input type="number" name="max_price" value=[price_limit(context)] min="0" max=(HIGHEST_PRICE_LIMIT); }
            button { "Search" }
        }
    }
}

pub(crate) fn show(context: &mut Context) -> Reply {
    if !context.input("max_price").is_empty() && price_limit(context).is_none() {
        context.visit.message = Some(Err(format!("The maximum price must be from 0 to {HIGHEST_PRICE_LIMIT}")));
    }
    let found = matching(context);
    let last = found.len().div_ceil(PAGE_SIZE).max(1);
    let number = context.input("page").parse::<usize>().unwrap_or(1).clamp(1, last);
    let skipped = if context.has(Fault::PagingIgnored) { 0 } else { (number - 1) * PAGE_SIZE };
    let content = html! {
        (search_form(context))
        @if found.is_empty() { p { "No products match your search." } }
        div.products {
            @for product in found.iter().skip(skipped).take(PAGE_SIZE) {
                article {
                    div class={ "picture " (product.category) } {}
                    h2 { a href={ "/products/" (product.id) } { (product.name) } }
                    p { (dollars(product.cents)) }
                    (add_to_cart_form(product, &with_search(context, "/cart/add", number)))
                }
            }
        }
        @if last > 1 {
            nav aria-label="Pages" {
                @if number > 1 { a rel="prev" href=(with_search(context, "/", number - 1)) { "Previous" } }
                span { "Page " (number) " of " (last) }
                @if number < last { a rel="next" href=(with_search(context, "/", number + 1)) { "Next" } }
            }
        }
    };
    Ok(page(context, "Products", content))
}
