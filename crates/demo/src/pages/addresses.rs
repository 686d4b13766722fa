//! The address book.

use maud::html;

use crate::Fault;
use crate::context::{Context, Refusal, Reply};
use crate::field::{Field, first_problem};
use crate::layout::page;
use crate::records::Address;

const FIELDS: [Field; 3] = [
    Field::required("Street", "street", 100),
    Field::required("City", "city", 60),
    Field::required("Postcode", "postcode", 12),
];

fn submitted(context: &Context) -> Result<Address, Refusal> {
    let [street, city, postcode] = FIELDS.map(|field| context.input(field.name).into());
    Ok(Address { owner: context.account_id()?, street, city, postcode })
}

fn own_address_id(context: &Context) -> Result<usize, Refusal> {
    let (owner, id) = (context.account_id()?, context.id("address")?);
    let is_own = context.records.addresses.rows.get(&id).is_some_and(|address| address.owner == owner);
    is_own.then_some(id).ok_or(Refusal::NotFound)
}

fn form(context: &mut Context, title: &str, address: &Address) -> Reply {
    let content = html! {
        form.column method="post" {
            @for (field, value) in FIELDS.iter().zip([&address.street, &address.city, &address.postcode]) { (field.render(value)) }
            button { "Save address" }
        }
    };
    Ok(page(context, title, content))
}

pub(crate) fn list(context: &mut Context) -> Reply {
    let owner = context.account_id()?;
    let addresses: Vec<_> =
        context.records.addresses.rows.iter().rev().filter(|(_, address)| address.owner == owner).collect();
    let content = html! {
        @if addresses.is_empty() { p { "You have no addresses yet." } }
        @for (id, address) in addresses {
            article {
                h2 { (address.street) }
                p { (address.city) ", " (address.postcode) }
                div.row {
                    a href={ "/addresses/" (id) } { "Edit" }
                    form method="post" action={ "/addresses/" (id) "/delete" } { button.plain { "Delete" } }
                }
            }
        }
        a.button href="/addresses/new" { "Add an address" }
    };
    Ok(page(context, "Your addresses", content))
}

pub(crate) fn new_form(context: &mut Context) -> Reply {
    let address = submitted(context)?;
    form(context, "New address", &address)
}

pub(crate) fn add(context: &mut Context) -> Reply {
    let address = submitted(context)?;
    if let Some(problem) = first_problem(context, &FIELDS) {
        return context.fail(&problem, new_form);
    }
    if !context.has(Fault::NewAddressIgnored) {
        context.records.addresses.add(address);
    }
    context.succeed("Address added", "/addresses")
}

pub(crate) fn edit_form(context: &mut Context) -> Reply {
    let id = match own_address_id(context) {
        Err(Refusal::LoggedOut) if context.has(Fault::AddressesPublic) => context.id("address")?,
        own => own?,
    };
    let address = context.records.addresses.rows.get(&id).cloned().ok_or(Refusal::NotFound)?;
    form(context, "Edit address", &address)
}

pub(crate) fn edit(context: &mut Context) -> Reply {
    let (id, address) = (own_address_id(context)?, submitted(context)?);
    if let Some(problem) = first_problem(context, &FIELDS) {
        return context.fail(&problem, edit_form);
    }
    if !context.has(Fault::AddressEditIgnored) {
        context.records.addresses.rows.insert(id, address);
    }
    context.succeed("Address saved", "/addresses")
}

pub(crate) fn delete(context: &mut Context) -> Reply {
    let id = own_address_id(context)?;
    if !context.has(Fault::AddressDeleteIgnored) {
        context.records.addresses.rows.remove(&id);
    }
    context.succeed("Address deleted", "/addresses")
}
