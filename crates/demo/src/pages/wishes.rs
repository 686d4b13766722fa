//! The wish list.

use maud::html;

use crate::Fault;
use crate::catalogue::{self, dollars};
use crate::context::{Context, Reply};
use crate::layout::page;

pub(crate) fn list(context: &mut Context) -> Reply {
    let wishes = &context.account()?.wishes;
    let content = html! {
        @if wishes.is_empty() { p { "Your wish list is empty." } }
        @for product in wishes.iter().copied().filter_map(catalogue::find) {
            article {
                h2 { a href={ "/products/" (product.id) } { (product.name) } }
                p { (dollars(product.cents)) }
                form method="post" action="/wishlist/remove" {
                    input type="hidden" name="product" value=(product.id);
                    button.plain { "Remove" }
                }
            }
        }
    };
    Ok(page(context, "Your wish list", content))
}

pub(crate) fn add(context: &mut Context) -> Reply {
    let (product, is_ignored) = (context.product()?, context.has(Fault::WishIgnored));
    let account = context.account()?;
    if !is_ignored {
        account.wishes.insert(product.id);
    }
    context.succeed("Saved to your wish list", &format!("/products/{}", product.id))
}

pub(crate) fn remove(context: &mut Context) -> Reply {
    let product = context.product()?;
    context.account()?.wishes.remove(&product.id);
    context.succeed("Removed from your wish list", "/wishlist")
}
