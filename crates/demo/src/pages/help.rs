//! Pages that only inform.

use maud::html;

use crate::Fault;
use crate::context::{Context, Reply};
use crate::layout::page;

pub(crate) fn show(context: &mut Context) -> Reply {
    let returns = if context.has(Fault::ReturnsLinkDead) { "/help/returns-policy" } else { "/help/returns" };
    let content = html! {
        h2 { "Delivery" }
        p { "Delivery is free, and prices include tax." }
        h2 { "Changing your mind" }
        p { "Order with an account and you can cancel until delivery. After that, see our " a href=(returns) { "returns policy" } "." }
        @if context.has(Fault::HelpThrows) { script { "window.supportChat.start()" } }
    };
    Ok(page(context, "Help", content))
}

pub(crate) fn returns(context: &mut Context) -> Reply {
    Ok(page(context, "Returns policy", html! { p { "Send anything back within 30 days for a full refund." } }))
}
