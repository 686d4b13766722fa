//! The shop's pages.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::catalogue::{self, dollars};
use crate::routes::{EMAIL, Order, PASSWORD, Search};
use crate::visit::{COUPON, MOST_OF_A_PRODUCT, Visit};

fn page(visit: &mut Visit, title: &str, content: Markup) -> Markup {
    let count: u32 = visit.quantities.values().sum();
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                link rel="icon" href="data:,";
                title { (title) " · Corner Shop" }
                style { (PreEscaped(include_str!("shop.css"))) }
            }
            body {
                header {
                    a.brand href="/" { "Corner Shop" }
                    nav {
                        a href="/cart" { "Cart" @if count > 0 { " (" (count) ")" } }
                        @if visit.customer.is_some() {
                            form method="post" action="/logout" { button.plain { "Log out" } }
                        } @else {
                            a href="/login" { "Log in" }
                        }
                    }
                }
                main {
                    @match visit.message.take() {
                        Some(Ok(text)) => p.success role="status" { (text) },
                        Some(Err(text)) => p.failure role="alert" { (text) },
                        None => {},
                    }
                    h1 { (title) }
                    (content)
                }
                footer { "A demo for Signoff. Nothing here is for sale. The coupon " (COUPON) " takes 10% off." }
            }
        }
    }
}

pub(crate) fn products(visit: &mut Visit, search: &Search) -> Markup {
    let found = catalogue::search(&search.q, &search.order);
    let add = format!(
        "/cart/add?{}",
        url::form_urlencoded::Serializer::new(String::new())
            .extend_pairs([("q", &search.q), ("order", &search.order)])
            .finish()
    );
    let content = html! {
        form.row role="search" action="/" {
            input type="search" name="q" value=(search.q) placeholder="Search" aria-label="Search";
            select name="order" aria-label="Sort by" {
                @for (value, label) in [("", "Featured"), ("cheapest", "Price: low to high"), ("dearest", "Price: high to low")] {
                    option value=(value) selected[search.order == value] { (label) }
                }
            }
            button { "Search" }
        }
        @if found.is_empty() { p { "No products match your search." } }
        div.products {
            @for product in found {
                article {
                    div class={ "picture " (product.category) } {}
                    h2 { (product.name) }
                    p { (dollars(product.cents)) }
                    form method="post" action=(add) {
                        input type="hidden" name="product" value=(product.id);
                        @if product.in_stock { button { "Add to cart" } } @else { button disabled { "Sold out" } }
                    }
                }
            }
        }
    };
    page(visit, "Products", content)
}

fn totals(visit: &Visit) -> Markup {
    html! {
        dl {
            dt { "Subtotal" } dd { (dollars(visit.subtotal())) }
            @if visit.has_coupon { dt { "Discount" } dd { "-" (dollars(visit.discount())) } }
            dt { "Total" } dd { (dollars(visit.total())) }
        }
    }
}

pub(crate) fn cart(visit: &mut Visit) -> Markup {
    let content = html! {
        @if visit.quantities.is_empty() {
            p { "Your cart is empty. " a href="/" { "Continue shopping" } }
        } @else {
            table {
                thead { tr { th { "Product" } th { "Price" } th { "Quantity" } th { "Amount" } th {} } }
                tbody {
                    @for (product, quantity) in visit.lines() {
                        tr {
                            td { (product.name) }
                            td { (dollars(product.cents)) }
                            td { form.row method="post" action="/cart/quantity" {
                                input type="hidden" name="product" value=(product.id);
                                input type="number" name="quantity" value=(quantity) min="1" max=(MOST_OF_A_PRODUCT) aria-label="Quantity";
                                button.plain { "Update" }
                            } }
                            td { (dollars(product.cents * quantity)) }
                            td { form method="post" action="/cart/quantity" {
                                input type="hidden" name="product" value=(product.id);
                                button.plain name="quantity" value="0" { "Remove" }
                            } }
                        }
                    }
                }
            }
            form.row method="post" action="/cart/coupon" { label for="coupon" { "Coupon" } input #coupon name="code"; button.plain { "Apply" } }
            (totals(visit))
            a.button href="/checkout" { "Checkout" }
        }
    };
    page(visit, "Your cart", content)
}

pub(crate) fn checkout(visit: &mut Visit, order: &Order) -> Markup {
    let content = html! {
        form.column method="post" novalidate {
            label { "Full name" input name="name" value=(order.name); }
            label { "Email" input type="email" name="email" value=(order.email); }
            label { "Address" input name="address" value=(order.address); }
            label { "Delivery" select name="delivery" { @for way in ["Standard", "Pick-up"] { option selected[order.delivery == way] { (way) } } } }
            label.row { input type="checkbox" name="terms" checked[order.terms.is_some()]; "I accept the terms" }
            (totals(visit))
            button { "Place order" }
        }
    };
    page(visit, "Checkout", content)
}

pub(crate) fn confirmation(visit: &mut Visit, order: &Order, paid: u32) -> Markup {
    let number = uuid::Uuid::new_v4().as_u128() % 900_000 + 100_000;
    let content = html! {
        p { "Order #" (number) " is on its way to " (order.name) "." }
        dl { dt { "Delivery" } dd { (order.delivery) } dt { "Paid" } dd { (dollars(paid)) } }
    };
    page(visit, "Thank you for your order", content)
}

pub(crate) fn login(visit: &mut Visit) -> Markup {
    let content = html! {
        form.column method="post" {
            label { "Email" input type="email" name="email"; }
            label { "Password" input type="password" name="password"; }
            button { "Log in" }
        }
        p { small { "Try " (EMAIL) " with " (PASSWORD) } }
    };
    page(visit, "Your account", content)
}
