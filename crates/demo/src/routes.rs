//! Which handler answers each request.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::routing::{MethodFilter, MethodRouter, on};
use axum::{Extension, Form, Router, middleware};
use parking_lot::Mutex;

use crate::context::{Context, Reply};
use crate::pages::{account, addresses, cart, checkout, help, listing, orders, product, wishes};
use crate::records::Records;
use crate::visit::{Visitor, Visits, recognise};
use crate::{Fault, layout};

struct Shop {
    faults: Vec<Fault>,
    records: Mutex<Records>,
}

type Handler = fn(&mut Context) -> Reply;
type Inputs = HashMap<String, String>;

/// The shop with nothing wrong.
pub fn shop() -> Router {
    shop_with(&[])
}

/// The shop with these faults switched on.
pub fn shop_with(faults: &[Fault]) -> Router {
    Router::new()
        .route("/", get(listing::show))
        .route("/shop", get(listing::show))
        .route("/products/{product}", get(product::show))
        .route("/products/{product}/reviews", get(product::show).merge(post(product::review)))
        .route("/cart", get(cart::show))
        .route("/cart/add", get(listing::show).merge(post(cart::add)))
        .route("/cart/quantity", post(cart::set_quantity))
        .route("/cart/coupon", post(cart::apply_coupon))
        .route("/checkout", get(checkout::show).merge(post(checkout::place_order)))
        .route("/login", get(account::login_form).merge(post(account::log_in)))
        .route("/logout", post(account::log_out))
        .route("/signup", get(account::signup_form).merge(post(account::sign_up)))
        .route("/profile", get(account::profile).merge(post(account::save_profile)))
        .route("/addresses", get(addresses::list))
        .route("/addresses/new", get(addresses::new_form).merge(post(addresses::add)))
        .route("/addresses/{address}", get(addresses::edit_form).merge(post(addresses::edit)))
        .route("/addresses/{address}/delete", post(addresses::delete))
        .route("/wishlist", get(wishes::list).merge(post(wishes::add)))
        .route("/wishlist/remove", post(wishes::remove))
        .route("/orders", get(orders::list))
        .route("/orders/{order}", get(orders::show))
        .route("/orders/{order}/cancel", post(orders::cancel))
        .route("/help", get(help::show))
        .route("/help/returns", get(help::returns))
        .layer(middleware::from_fn_with_state(Visits::default(), recognise))
        .with_state(Arc::new(Shop { faults: faults.to_vec(), records: Mutex::new(Records::seeded()) }))
}

fn get(handler: Handler) -> MethodRouter<Arc<Shop>> {
    serve(MethodFilter::GET, handler)
}

fn post(handler: Handler) -> MethodRouter<Arc<Shop>> {
    serve(MethodFilter::POST, handler)
}

fn serve(method: MethodFilter, handler: Handler) -> MethodRouter<Arc<Shop>> {
    let answer = move |State(shop): State<Arc<Shop>>,
                       Extension(visitor): Extension<Visitor>,
                       Path(path): Path<Inputs>,
                       Query(query): Query<Inputs>,
                       Form(form): Form<Inputs>| async move {
        let inputs = query.into_iter().chain(form).chain(path).collect();
        let (mut visit, mut records) = (visitor.lock(), shop.records.lock());
        let mut context = Context { visit: &mut visit, records: &mut records, faults: &shop.faults, inputs: &inputs };
        handler(&mut context).unwrap_or_else(|refusal| layout::refused(&mut context, refusal))
    };
    on(method, answer)
}
