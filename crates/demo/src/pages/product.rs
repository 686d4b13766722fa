//! A product's page and its reviews.

use maud::html;

use crate::Fault;
use crate::catalogue::dollars;
use crate::context::{Context, Refusal, Reply};
use crate::field::{Field, first_problem};
use crate::layout::page;
use crate::pages::listing::add_to_cart_form;
use crate::records::Review;

const TEXT: Field = Field::required("Review", "text", 500);
const REVIEWS_SHOWN: usize = 20;

pub(crate) fn show(context: &mut Context) -> Reply {
    let product = context.product()?;
    if !product.in_stock && context.has(Fault::SoldOutPageCrashes) {
        return Err(Refusal::Crashed);
    }
    let reviews: Vec<_> =
        context.records.reviews.rows.values().rev().filter(|review| review.product == product.id).collect();
    let average = reviews.iter().map(|review| f64::from(review.rating)).sum::<f64>() / reviews.len() as f64;
    let on_wish = context.has(Fault::WishButtonThrows).then_some("window.analytics.track('wish')");
    let content = html! {
        div class={ "picture " (product.category) } {}
        dl {
            dt { "Price" } dd { (dollars(product.cents)) }
            dt { "Category" } dd { a href={ "/?category=" (product.category) } { (product.category) } }
            @if !reviews.is_empty() || context.has(Fault::RatingShowsNan) {
                dt { "Average rating" } dd { (format!("{average:.1} out of 5")) }
            }
        }
        div.row {
            (add_to_cart_form(product, "/cart/add"))
            form method="post" action="/wishlist" {
                input type="hidden" name="product" value=(product.id);
                button.plain onclick=[on_wish] { "Save to wish list" }
            }
        }
        h2 { "Reviews" }
        @if reviews.is_empty() { p { "No reviews yet." } }
        @for review in reviews.iter().take(REVIEWS_SHOWN) {
            article { p { strong { (review.author) } " gave it " (review.rating) " out of 5" } p { (review.text) } }
        }
        @if context.account_id().is_ok() {
            form.column method="post" action={ "/products/" (product.id) "/reviews" } {
                label { "Rating" input type="number" name="rating" value=(context.input("rating")) required min="1" max="5"; }
                label { (TEXT.label) textarea name=(TEXT.name) required maxlength=(TEXT.longest) { (context.input(TEXT.name)) } }
                button { "Post review" }
            }
        } @else {
            p { a href="/login" { "Log in to write a review" } }
        }
    };
    Ok(page(context, product.name, content))
}

pub(crate) fn review(context: &mut Context) -> Reply {
    let (product, author) = (context.product()?.id, context.account()?.name.clone());
    let is_allowed = |rating: &i32| (1..=5).contains(rating) || context.has(Fault::RatingUnchecked);
    let Some(rating) = context.input("rating").parse().ok().filter(is_allowed) else {
        return context.fail("The rating must be from 1 to 5", show);
    };
    if let Some(problem) = first_problem(context, &[TEXT]) {
        return context.fail(&problem, show);
    }
    if !context.has(Fault::ReviewIgnored) {
        let text = context.input(TEXT.name).into();
        context.records.reviews.add(Review { product, author, rating, text });
    }
    context.succeed("Thank you for your review", &format!("/products/{product}"))
}
