//! One visitor's cart and sign-in.

use std::collections::VecDeque;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::Cookie;
use parking_lot::Mutex;

use crate::cart::Cart;

const COOKIE: &str = "demo_shop";
/// Every test is a new visitor, so the oldest are forgotten.
const MOST_VISITS: usize = 500;

#[derive(Default)]
pub(crate) struct Visit {
    pub cart: Cart,
    pub account: Option<usize>,
    /// Shown once, on the next page.
    pub message: Option<Result<String, String>>,
}

pub(crate) type Visitor = Arc<Mutex<Visit>>;
pub(crate) type Visits = Arc<Mutex<VecDeque<(String, Visitor)>>>;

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
