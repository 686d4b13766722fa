//! One visitor's cart and sign-in.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::Cookie;
use parking_lot::Mutex;

use crate::catalogue::{self, Product};

pub(crate) const COUPON: &str = "SAVE10";
pub(crate) const MOST_OF_A_PRODUCT: u32 = 10;
const COOKIE: &str = "demo_shop";
/// Every test is a new visitor, so the oldest are forgotten.
const MOST_VISITS: usize = 500;

#[derive(Default)]
pub(crate) struct Visit {
    pub quantities: BTreeMap<usize, u32>,
    pub has_coupon: bool,
    pub customer: Option<&'static str>,
    /// Shown once, on the next page.
    pub message: Option<Result<String, String>>,
}

pub(crate) type Visitor = Arc<Mutex<Visit>>;
pub(crate) type Visits = Arc<Mutex<VecDeque<(String, Visitor)>>>;

impl Visit {
    pub fn lines(&self) -> impl Iterator<Item = (&'static Product, u32)> {
        self.quantities.iter().filter_map(|(id, quantity)| Some((catalogue::find(*id)?, *quantity)))
    }

    pub fn subtotal(&self) -> u32 {
        self.lines().map(|(product, quantity)| product.cents * quantity).sum()
    }

    pub fn discount(&self) -> u32 {
        if self.has_coupon { self.subtotal() / 10 } else { 0 }
    }

    pub fn total(&self) -> u32 {
        self.subtotal() - self.discount()
    }
}

pub(crate) async fn recognise(
    State(visits): State<Visits>,
    mut cookies: CookieJar,
    mut request: Request,
    next: Next,
) -> Response {
    let visitor = {
        let mut visits = visits.lock();
        let known = cookies.get(COOKIE).and_then(|cookie| visits.iter().find(|(id, _)| id == cookie.value()));
        known.map(|(_, visitor)| visitor.clone()).unwrap_or_else(|| {
            let (id, visitor) = (uuid::Uuid::new_v4().to_string(), Visitor::default());
            cookies = std::mem::take(&mut cookies).add(Cookie::build((COOKIE, id.clone())).path("/").http_only(true));
            visits.truncate(MOST_VISITS);
            visits.push_front((id, visitor.clone()));
            visitor
        })
    };
    request.extensions_mut().insert(visitor);
    (cookies, next.run(request).await).into_response()
}
