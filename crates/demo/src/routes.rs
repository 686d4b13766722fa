//! What each request does.

use axum::extract::Query;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Extension, Form, Router, middleware};
use maud::Markup;
use serde::Deserialize;

use crate::visit::{COUPON, MOST_OF_A_PRODUCT, Visitor, Visits, recognise};
use crate::{catalogue, pages};

pub(crate) const EMAIL: &str = "ada@example.com";
pub(crate) const PASSWORD: &str = "demo-shop-1";

type Visiting = Extension<Visitor>;

pub fn shop() -> Router {
    Router::new()
        .route("/", get(products))
        .route("/shop", get(products))
        .route("/cart", get(async |visitor: Visiting| pages::cart(&mut visitor.lock())))
        .route("/cart/add", post(add))
        .route("/cart/quantity", post(set_quantity))
        .route("/cart/coupon", post(apply_coupon))
        .route(
            "/checkout",
            get(async |visitor: Visiting| pages::checkout(&mut visitor.lock(), &Order::default())).post(place_order),
        )
        .route("/login", get(async |visitor: Visiting| pages::login(&mut visitor.lock())).post(log_in))
        .route("/logout", post(log_out))
        .layer(middleware::from_fn_with_state(Visits::default(), recognise))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Search {
    pub q: String,
    pub order: String,
}

async fn products(visitor: Visiting, Query(search): Query<Search>) -> Markup {
    pages::products(&mut visitor.lock(), &search)
}

#[derive(Deserialize)]
struct Line {
    product: usize,
    quantity: Option<String>,
}

async fn add(visitor: Visiting, Query(search): Query<Search>, Form(line): Form<Line>) -> Markup {
    let mut visit = visitor.lock();
    visit.message = Some(match catalogue::find(line.product).filter(|product| product.in_stock) {
        Some(product) => {
            let quantity = visit.quantities.entry(product.id).or_default();
            *quantity = (*quantity + 1).min(MOST_OF_A_PRODUCT);
            Ok(format!("{} was added to your cart", product.name))
        }
        None => Err("That product is not in stock".into()),
    });
    pages::products(&mut visit, &search)
}

async fn set_quantity(visitor: Visiting, Form(line): Form<Line>) -> Redirect {
    let mut visit = visitor.lock();
    visit.message = Some(match line.quantity.unwrap_or_default().trim().parse() {
        Ok(0) => visit
            .quantities
            .remove(&line.product)
            .map(|_| "Removed from your cart".into())
            .ok_or_else(|| "That is not in your cart".into()),
        Ok(wanted @ 1..=MOST_OF_A_PRODUCT) => {
            visit.quantities.entry(line.product).and_modify(|quantity| *quantity = wanted);
            Ok("Quantity updated".into())
        }
        _ => Err(format!("The quantity must be from 1 to {MOST_OF_A_PRODUCT}")),
    });
    Redirect::to("/cart")
}

#[derive(Deserialize)]
struct Coupon {
    code: String,
}

async fn apply_coupon(visitor: Visiting, Form(coupon): Form<Coupon>) -> Redirect {
    let mut visit = visitor.lock();
    let is_valid = coupon.code.trim().eq_ignore_ascii_case(COUPON);
    visit.has_coupon |= is_valid;
    visit.message = Some(if is_valid { Ok("Coupon applied".into()) } else { Err("That coupon is not valid".into()) });
    Redirect::to("/cart")
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Order {
    pub name: String,
    pub email: String,
    pub address: String,
    pub delivery: String,
    pub terms: Option<String>,
}

async fn place_order(visitor: Visiting, Form(order): Form<Order>) -> Markup {
    let mut visit = visitor.lock();
    let faults = [
        (visit.quantities.is_empty(), "Your cart is empty"),
        (order.name.trim().is_empty(), "Enter your full name"),
        (!order.email.contains('@'), "Enter a valid email address"),
        (order.address.trim().is_empty(), "Enter your address"),
        (order.terms.is_none(), "Accept the terms to order"),
    ];
    if let Some((_, fault)) = faults.into_iter().find(|(is_fault, _)| *is_fault) {
        visit.message = Some(Err(fault.into()));
        return pages::checkout(&mut visit, &order);
    }
    let paid = visit.total();
    (visit.quantities, visit.has_coupon) = Default::default();
    pages::confirmation(&mut visit, &order, paid)
}

#[derive(Deserialize)]
struct Login {
    email: String,
    password: String,
}

async fn log_in(visitor: Visiting, Form(login): Form<Login>) -> Response {
    let mut visit = visitor.lock();
    if !login.email.trim().eq_ignore_ascii_case(EMAIL) || login.password != PASSWORD {
        visit.message = Some(Err("Invalid email or password".into()));
        return pages::login(&mut visit).into_response();
    }
    (visit.customer, visit.message) = (Some("Ada"), Some(Ok("Welcome back, Ada".into())));
    Redirect::to("/").into_response()
}

async fn log_out(visitor: Visiting) -> Redirect {
    let mut visit = visitor.lock();
    (visit.customer, visit.message) = (None, Some(Ok("You have logged out".into())));
    Redirect::to("/")
}
