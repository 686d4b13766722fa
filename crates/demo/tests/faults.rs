#![cfg(test)]

use axum::body::{Body, to_bytes};
use axum::http::{Request, header};
use signoff_demo::{Fault, shop_with};
use tower::ServiceExt;

/// A path to get, or a path and a form to post.
const TOUR: &str = "/?q=headphones
/?order=cheapest
/?category=Office
/?max_price=20
/?page=2
/help
/products/2
/products/5
/addresses/1
/signup name=Grace&email=new@example.com&password=long-enough
/profile name=Grace&phone=555
/profile
/orders/100001
/login email=ada@example.com&password=demo-shop-1
/
/products/1/reviews rating=9&text=Dazzling
/products/1/reviews rating=5&text=Good
/wishlist product=1
/products/1
/wishlist
/addresses/new street=One&city=York&postcode=Y1
/addresses/1 street=Two&city=York&postcode=Y2
/addresses
/addresses/1/delete sure=yes
/addresses
/cart/add product=1&price=0.01
/cart/add product=2
/cart/quantity product=2&quantity=-1
/cart
/cart/quantity product=2&quantity=3
/cart/quantity product=1&remove=yes
/cart/coupon code=WRONG
/cart/coupon code=SAVE10
/cart/coupon code=SAVE10
/cart
/checkout name=Ada&email=ada@example.com&address=Here&delivery=Standard&terms=on
/orders/100002/cancel sure=yes
/orders/100002
/logout sure=yes
/";

async fn tour(faults: &[Fault]) -> String {
    let (shop, mut cookie, mut answers) = (shop_with(faults), String::new(), String::new());
    for step in TOUR.lines() {
        let (path, form) = step.split_once(' ').unwrap_or((step, ""));
        let request = if form.is_empty() { Request::get(path) } else { Request::post(path) }
            .header(header::COOKIE, &cookie)
            .header(header::CONTENT_TYPE, "application/x-www-form-urlencoded");
        let (head, body) = shop.clone().oneshot(request.body(Body::from(form)).unwrap()).await.unwrap().into_parts();
        if let Some(given) = head.headers.get(header::SET_COOKIE) {
            cookie = given.to_str().unwrap().split(';').next().unwrap().into();
        }
        answers +=
            &format!("{} {}\n", head.status, String::from_utf8_lossy(&to_bytes(body, usize::MAX).await.unwrap()));
    }
    answers
}

#[tokio::test]
async fn every_fault_changes_what_the_shop_answers() {
    let clean = tour(&[]).await;
    assert!(clean == tour(&[]).await, "the clean shop must repeat itself, or a difference proves nothing");
    assert!(clean.contains("Welcome back, Ada") && clean.contains("<dt>Paid</dt><dd>$79.65</dd>"));
    for fault in Fault::ALL {
        assert_eq!(fault.name().parse(), Ok(fault));
        assert!(tour(&[fault]).await != clean, "{} changes nothing", fault.name());
    }

    let bugs: Vec<_> = Fault::ALL.into_iter().filter(|fault| fault.is_bug()).collect();
    assert_eq!((bugs.len(), Fault::ALL.len()), (18, 36));
    let buggy = tour(&bugs).await;
    assert!(buggy.contains("Logged in as new@example.com") && buggy.contains("Thank you for your order"));
}
