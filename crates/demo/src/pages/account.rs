//! Signing up, logging in and out, and the profile.

use maud::html;

use crate::Fault;
use crate::context::{Context, Reply};
use crate::field::{EMAIL, Field, NAME, first_problem};
use crate::layout::page;
use crate::records::{self, Account};

const PASSWORD: Field = Field { kind: "password", shortest: 8, ..Field::required("Password", "password", 100) };
const PHONE: Field = Field { kind: "tel", shortest: 0, ..Field::required("Phone", "phone", 30) };

fn with_given_email<'a>(context: &'a Context) -> Option<(&'a usize, &'a Account)> {
    context.records.accounts.rows.iter().find(|(_, account)| account.email.eq_ignore_ascii_case(context.input("email")))
}

pub(crate) fn login_form(context: &mut Context) -> Reply {
    let content = html! {
        form.column method="post" {
            label { "Email" input type="email" name="email"; }
            label { "Password" input type="password" name="password"; }
            button { "Log in" }
        }
        p { small { "Try " (records::EMAIL) " with " (records::PASSWORD) } }
    };
    Ok(page(context, "Your account", content))
}

pub(crate) fn log_in(context: &mut Context) -> Reply {
    let found = with_given_email(context).filter(|(_, account)| account.password == context.untrimmed("password"));
    let Some((&id, account)) = found else {
        return context.fail("Invalid email or password", login_form);
    };
    let greeting = format!("Welcome back, {}", account.name);
    context.visit.account = Some(id);
    context.succeed(&greeting, "/")
}

pub(crate) fn log_out(context: &mut Context) -> Reply {
    if !context.has(Fault::LogOutIgnored) {
        context.visit.account = None;
    }
    context.succeed("You have logged out", "/")
}

pub(crate) fn signup_form(context: &mut Context) -> Reply {
    let content = html! {
        form.column method="post" {
            (NAME.render(context.input("name")))
            (EMAIL.render(context.input("email")))
            (PASSWORD.render(""))
            button { "Create account" }
        }
    };
    Ok(page(context, "Create an account", content))
}

pub(crate) fn sign_up(context: &mut Context) -> Reply {
    if let Some(problem) = first_problem(context, &[NAME, EMAIL, PASSWORD]) {
        return context.fail(&problem, signup_form);
    }
    if with_given_email(context).is_some() {
        return context.fail("That email address already has an account", signup_form);
    }
    let name = context.input("name");
    if !context.has(Fault::SignUpIgnored) {
        let account = Account::new(name, context.input("email"), context.untrimmed("password"));
        context.visit.account = Some(context.records.accounts.add(account));
    }
    context.succeed(&format!("Welcome, {name}"), "/")
}

pub(crate) fn profile(context: &mut Context) -> Reply {
    let account = context.account()?;
    let content = html! {
        p { "Logged in as " (account.email) }
        form.column method="post" { (NAME.render(&account.name)) (PHONE.render(&account.phone)) button { "Save profile" } }
    };
    Ok(page(context, "Your profile", content))
}

pub(crate) fn save_profile(context: &mut Context) -> Reply {
    context.account_id()?;
    if let Some(problem) = first_problem(context, &[NAME, PHONE]) {
        return context.fail(&problem, profile);
    }
    if !context.has(Fault::ProfileIgnored) {
        context.account()?.name = context.input("name").into();
        if !context.has(Fault::PhoneNotSaved) {
            context.account()?.phone = context.input("phone").into();
        }
    }
    context.succeed("Profile saved", "/profile")
}
