//! What a handler works with, and how it answers.

use std::collections::HashMap;

use axum::response::{IntoResponse, Redirect, Response};

use crate::Fault;
use crate::catalogue::{self, Product};
use crate::records::{Account, Records};
use crate::visit::Visit;

pub(crate) enum Refusal {
    LoggedOut,
    NotFound,
    Crashed,
}

pub(crate) type Reply = Result<Response, Refusal>;

pub(crate) struct Context<'a> {
    pub visit: &'a mut Visit,
    pub records: &'a mut Records,
    pub faults: &'a [Fault],
    /// From the path, the query and the form.
    pub inputs: &'a HashMap<String, String>,
}

impl<'a> Context<'a> {
    pub fn has(&self, fault: Fault) -> bool {
        self.faults.contains(&fault)
    }

    pub fn untrimmed(&self, name: &str) -> &'a str {
        self.inputs.get(name).map_or("", String::as_str)
    }

    pub fn input(&self, name: &str) -> &'a str {
        self.untrimmed(name).trim()
    }

    pub fn id(&self, name: &str) -> Result<usize, Refusal> {
        self.input(name).parse().map_err(|_| Refusal::NotFound)
    }

    pub fn product(&self) -> Result<&'static Product, Refusal> {
        catalogue::find(self.id("product")?).ok_or(Refusal::NotFound)
    }

    pub fn account_id(&self) -> Result<usize, Refusal> {
        self.visit.account.filter(|id| self.records.accounts.rows.contains_key(id)).ok_or(Refusal::LoggedOut)
    }

    pub fn account(&mut self) -> Result<&mut Account, Refusal> {
        self.visit.account.and_then(|id| self.records.accounts.rows.get_mut(&id)).ok_or(Refusal::LoggedOut)
    }

    pub fn succeed(&mut self, message: &str, path: &str) -> Reply {
        self.visit.message = Some(Ok(message.into()));
        Ok(Redirect::to(path).into_response())
    }

    pub fn fail(&mut self, message: &str, show: fn(&mut Context) -> Reply) -> Reply {
        self.visit.message = Some(Err(message.into()));
        show(self)
    }
}
