//! A customer's past orders.

use maud::html;

use crate::Fault;
use crate::catalogue::dollars;
use crate::context::{Context, Refusal, Reply};
use crate::layout::{page, totals};
use crate::records::Status;

pub(crate) fn list(context: &mut Context) -> Reply {
    let owner = Some(context.account_id()?);
    let orders: Vec<_> = context.records.orders.rows.iter().rev().filter(|(_, order)| order.owner == owner).collect();
    let content = html! {
        @if orders.is_empty() { p { "You have no orders yet." } } @else {
            table {
                thead { tr { th { "Order" } th { "Status" } th { "Total" } } }
                tbody {
                    @for (number, order) in orders {
                        tr {
                            td { a href={ "/orders/" (number) } { "Order #" (number) } }
                            td { (format!("{:?}", order.status)) }
                            td { (dollars(order.cart.total())) }
                        }
                    }
                }
            }
        }
    };
    Ok(page(context, "Your orders", content))
}

pub(crate) fn show(context: &mut Context) -> Reply {
    let (owner, number) = (Some(context.account_id()?), context.id("order")?);
    let order = context.records.orders.rows.get(&number);
    let order =
        order.filter(|order| order.owner == owner || context.has(Fault::OrdersShared)).ok_or(Refusal::NotFound)?;
    let excess = if context.has(Fault::OrderTotalWrong) { 500 } else { 0 };
    let content = html! {
        dl {
            dt { "Status" } dd { (format!("{:?}", order.status)) }
            dt { "Sent to" } dd { (order.name) ", " (order.address) }
            dt { "Delivery" } dd { @if context.has(Fault::OrderShowsUndefined) { "undefined" } @else { (order.delivery) } }
        }
        table {
            thead { tr { th { "Product" } th { "Price" } th { "Quantity" } th { "Amount" } } }
            tbody {
                @for line in order.cart.lines.values() {
                    tr { td { (line.product.name) } td { (dollars(line.cents)) } td { (line.quantity) } td { (dollars(line.amount())) } }
                }
            }
        }
        (totals(&order.cart, order.cart.total() + excess))
        @if order.status == Status::Placed {
            form method="post" action={ "/orders/" (number) "/cancel" } { button { "Cancel order" } }
        }
    };
    Ok(page(context, &format!("Order #{number}"), content))
}

pub(crate) fn cancel(context: &mut Context) -> Reply {
    let (owner, number) = (Some(context.account_id()?), context.id("order")?);
    let is_ignored = context.has(Fault::CancelIgnored);
    let order =
        context.records.orders.rows.get_mut(&number).filter(|order| order.owner == owner).ok_or(Refusal::NotFound)?;
    if order.status != Status::Placed {
        return context.fail("This order can no longer be cancelled", show);
    }
    if !is_ignored {
        order.status = Status::Cancelled;
    }
    context.succeed("Your order was cancelled", &format!("/orders/{number}"))
}
