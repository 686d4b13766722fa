//! What pages have in common.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::cart::{COUPON, Cart};
use crate::catalogue::dollars;
use crate::context::{Context, Refusal};

pub(crate) fn page(context: &mut Context, title: &str, content: Markup) -> Response {
    let count: i64 = context.visit.cart.lines.values().map(|line| line.quantity).sum();
    let document = html! {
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
                        @if context.account_id().is_ok() {
                            a href="/wishlist" { "Wish list" }
                            a href="/orders" { "Orders" }
                            a href="/addresses" { "Addresses" }
                            a href="/profile" { "Profile" }
                            form method="post" action="/logout" { button.plain { "Log out" } }
                        } @else {
                            a href="/login" { "Log in" }
                            a href="/signup" { "Sign up" }
                        }
                        a href="/help" { "Help" }
                    }
                }
                main {
                    @match context.visit.message.take() {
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
    };
    document.into_response()
}

pub(crate) fn refused(context: &mut Context, refusal: Refusal) -> Response {
    let (status, title) = match refusal {
        Refusal::LoggedOut => return Redirect::to("/login").into_response(),
        Refusal::NotFound => (StatusCode::NOT_FOUND, "Page not found"),
        Refusal::Crashed => (StatusCode::INTERNAL_SERVER_ERROR, "Something went wrong"),
    };
    (status, page(context, title, html! { p { a href="/" { "Continue shopping" } } })).into_response()
}

pub(crate) fn totals(cart: &Cart, total: i64) -> Markup {
    html! {
        dl {
            dt { "Subtotal" } dd { (dollars(cart.subtotal())) }
            @if cart.percent_off > 0 { dt { "Discount" } dd { (dollars(-cart.discount())) } }
            dt { "Total" } dd { (dollars(total)) }
        }
    }
}
