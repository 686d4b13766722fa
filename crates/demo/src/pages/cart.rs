//! The cart and its coupon.

use axum::response::{IntoResponse, Redirect};
use maud::html;

use crate::Fault;
use crate::cart::{COUPON, MOST_OF_A_PRODUCT};
use crate::catalogue::dollars;
use crate::context::{Context, Refusal, Reply};
use crate::layout::{page, totals};
use crate::pages::listing;

pub(crate) fn show(context: &mut Context) -> Reply {
    let cart = &context.visit.cart;
    let least = (!context.has(Fault::NegativeQuantity)).then_some(1);
    let content = html! {
        @if cart.lines.is_empty() {
            p { "Your cart is empty. " a href="/" { "Continue shopping" } }
        } @else {
            table {
                thead { tr { th { "Product" } th { "Price" } th { "Quantity" } th { "Amount" } th {} } }
                tbody {
                    @for line in cart.lines.values() {
                        tr {
                            td { (line.product.name) }
                            td { (dollars(line.cents)) }
                            td { form.row method="post" action="/cart/quantity" {
                                input type="hidden" name="product" value=(line.product.id);
                                input type="number" name="quantity" value=(line.quantity) min=[least] max=(MOST_OF_A_PRODUCT) aria-label="Quantity";
                                button.plain { "Update" }
                            } }
                            td { (dollars(if context.has(Fault::AmountIgnoresQuantity) { line.cents } else { line.amount() })) }
                            td { form method="post" action="/cart/quantity" {
                                input type="hidden" name="product" value=(line.product.id);
                                button.plain name="remove" value="yes" { "Remove" }
                            } }
                        }
                    }
                }
            }
            form.row method="post" action="/cart/coupon" { label for="coupon" { "Coupon" } input #coupon name="code"; button.plain { "Apply" } }
            (totals(cart, cart.total()))
            a.button href="/checkout" { "Checkout" }
        }
    };
    Ok(page(context, "Your cart", content))
}

fn back_to_cart(_: &mut Context) -> Reply {
    Ok(Redirect::to("/cart").into_response())
}

pub(crate) fn add(context: &mut Context) -> Reply {
    let Some(product) = context.product().ok().filter(|product| product.in_stock) else {
        return context.fail("That product is not in stock", listing::show);
    };
    let cents = match context.input("price").parse::<f64>() {
        // The narrow cast keeps an absurd price from overflowing the totals.
        Ok(price) if context.has(Fault::HiddenPriceTrusted) => i64::from((price * 100.0).round() as i32),
        _ => product.cents,
    };
    if !context.has(Fault::AddToCartIgnored) {
        context.visit.cart.add(product, cents);
    }
    context.visit.message = Some(Ok(format!("{} was added to your cart", product.name)));
    listing::show(context)
}

pub(crate) fn set_quantity(context: &mut Context) -> Reply {
    let Some(id) = context.id("product").ok().filter(|id| context.visit.cart.lines.contains_key(id)) else {
        return context.fail("That is not in your cart", back_to_cart);
    };
    if !context.input("remove").is_empty() {
        if !context.has(Fault::RemoveIgnored) {
            context.visit.cart.lines.remove(&id);
        }
        return context.succeed("Removed from your cart", "/cart");
    }
    let is_allowed = |wanted: &i64| {
        (1..=MOST_OF_A_PRODUCT).contains(wanted) || (*wanted < 0 && context.has(Fault::NegativeQuantity))
    };
    let Some(wanted) = context.input("quantity").parse::<i16>().ok().map(i64::from).filter(is_allowed) else {
        return context.fail(&format!("The quantity must be from 1 to {MOST_OF_A_PRODUCT}"), back_to_cart);
    };
    if !context.has(Fault::QuantityIgnored) {
        context.visit.cart.lines.entry(id).and_modify(|line| line.quantity = wanted);
    }
    context.succeed("Quantity updated", "/cart")
}

pub(crate) fn apply_coupon(context: &mut Context) -> Reply {
    if !context.input("code").eq_ignore_ascii_case(COUPON) {
        if context.has(Fault::UnknownCouponCrashes) {
            return Err(Refusal::Crashed);
        }
        return context.fail("That coupon is not valid", back_to_cart);
    }
    if !context.has(Fault::CouponIgnored) {
        let earlier = if context.has(Fault::CouponStacks) { context.visit.cart.percent_off } else { 0 };
        context.visit.cart.percent_off = (earlier + 10).min(100);
    }
    context.succeed("Coupon applied", "/cart")
}
