//! From a cart to an order.

use maud::html;

use crate::Fault;
use crate::catalogue::dollars;
use crate::context::{Context, Reply};
use crate::field::{EMAIL, Field, NAME, first_problem};
use crate::layout::{page, totals};
use crate::records::{Order, Status};

const FIELDS: [Field; 3] = [NAME, EMAIL, Field::required("Address", "address", 200)];
const DELIVERIES: [&str; 2] = ["Standard", "Pick-up"];

pub(crate) fn show(context: &mut Context) -> Reply {
    let content = html! {
        form.column method="post" novalidate {
            @for field in &FIELDS { (field.render(context.input(field.name))) }
            label { "Delivery" select name="delivery" { @for way in DELIVERIES { option selected[context.input("delivery") == way] { (way) } } } }
            label.row { input type="checkbox" name="terms" required checked[!context.input("terms").is_empty()]; "I accept the terms" }
            (totals(&context.visit.cart, context.visit.cart.total()))
            button { "Place order" }
        }
    };
    Ok(page(context, "Checkout", content))
}

pub(crate) fn place_order(context: &mut Context) -> Reply {
    let (name, address, delivery) = (context.input("name"), context.input("address"), context.input("delivery"));
    let problems = [
        context.visit.cart.lines.is_empty().then(|| "Your cart is empty".into()),
        first_problem(context, &FIELDS),
        (!DELIVERIES.contains(&delivery)).then(|| "Choose a way of delivery".into()),
        context.input("terms").is_empty().then(|| "Accept the terms to order".into()),
    ];
    if let Some(problem) = problems.into_iter().flatten().next() {
        return context.fail(&problem, show);
    }
    let (owner, cart) = (context.account_id().ok(), std::mem::take(&mut context.visit.cart));
    let paid = cart.total();
    let order = Order {
        owner,
        name: name.into(),
        address: address.into(),
        delivery: delivery.into(),
        cart,
        status: Status::Placed,
    };
    let number = if context.has(Fault::OrderIgnored) {
        context.records.orders.reserve_id()
    } else {
        context.records.orders.add(order)
    };
    let content = html! {
        p { "Order #" (number) " is on its way to " (name) "." }
        dl { dt { "Delivery" } dd { (delivery) } dt { "Paid" } dd { (dollars(paid)) } }
        @if owner.is_some() { a href="/orders" { "See your order history" } }
    };
    Ok(page(context, "Thank you for your order", content))
}
