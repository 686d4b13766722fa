//! One person's servers.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use parking_lot::Mutex;
use serde_json::Value;
use signoff_gate::{Outside, Permit};
use signoff_protocol::{Outcome, OutsideServer, ServerAction, ServerAddress, ToolInfo};
use signoff_store::Account;

use crate::catalog::{Catalog, alias};
use crate::config::{Place, checked, checked_name};
use crate::link::{CATALOG, Link, State};
use crate::oauth::{CLIENT, SigningIn, TOKENS, parameter};
use crate::session::Trouble;
use crate::{Configured, Person};

const MOST_SERVERS: usize = 50;
const LONGEST_DISCOVERY: Duration = Duration::from_secs(45);

pub struct Hub {
    account: Account,
    links: Mutex<Vec<Arc<Link>>>,
    /// By the server's name.
    signing_in: Mutex<HashMap<String, SigningIn>>,
}

impl Hub {
    /// Begins to connect, and waits for none. A configured server hides an added one of the same name.
    pub async fn open(account: Account, configured: &[Configured]) -> Result<Self> {
        let mut stored: Vec<Catalog> = Vec::new();
        for key in account.sealed_names(CATALOG).await? {
            stored.extend(account.sealed(&key).await?);
        }
        let mut links = Vec::new();
        for Configured { name, place } in configured {
            let same_name = stored.iter().position(|catalog| catalog.name.to_lowercase() == name.to_lowercase());
            let known = same_name
                .map(|index| stored.remove(index))
                .filter(|catalog| catalog.fingerprint == place.fingerprint());
            if known.is_none() {
                forget_sign_in(&account, name).await?;
            }
            let mut catalog = known.unwrap_or_default();
            (catalog.name, catalog.address, catalog.fingerprint) = (name.clone(), None, place.fingerprint());
            links.push(Link::new(account.clone(), place.clone(), catalog));
        }
        links.extend(
            stored
                .into_iter()
                .filter_map(|catalog| Some(Link::new(account.clone(), Place::Web(catalog.address.clone()?), catalog))),
        );
        links.sort_by_key(|link| link.name.to_lowercase());
        Ok(Self { account, links: links.into(), signing_in: Mutex::default() })
    }

    fn link(&self, name: &str) -> Result<Arc<Link>> {
        let found = self.links.lock().iter().find(|link| link.name == name).cloned();
        found.with_context(|| format!("There is no server called \"{name}\"."))
    }

    fn link_with(&self, tool: &str) -> Result<Arc<Link>> {
        let has_it = |link: &&Arc<Link>| link.known().tools.iter().any(|(_, known)| known.definition.info.name == tool);
        self.links
            .lock()
            .iter()
            .find(has_it)
            .cloned()
            .with_context(|| format!("No server has the tool {tool} any more."))
    }

    pub fn servers(&self) -> Vec<OutsideServer> {
        self.links.lock().iter().map(|link| link.described()).collect()
    }

    /// A server that is down for now keeps its tools, so that a call of one says what is wrong.
    pub fn tools(&self) -> Vec<Arc<Outside>> {
        let links = self.links.lock();
        let wanted = links.iter().filter(|link| !matches!(*link.state.borrow(), State::Disconnected));
        wanted.flat_map(|link| link.known().tools.iter().map(|(_, tool)| tool.clone()).collect::<Vec<_>>()).collect()
    }

    pub async fn call(
        &self,
        tool: &ToolInfo,
        input: &Value,
        permit: Option<Permit>,
        person: &dyn Person,
    ) -> Result<Outcome> {
        ensure!(permit.is_some() || !tool.effect.writes(), "A write needs an approval.");
        let link = self.link_with(&tool.name)?;
        if let (Place::Web(address), false) = (&link.place, link.is_configured()) {
            self.account.require_address(&address.url).await?;
        }
        link.call(&tool.name, &tool.definition_hash, input, tool.effect.writes(), person).await
    }

    pub async fn add(&self, name: &str, address: ServerAddress) -> Result<()> {
        let given = checked_name(name).and_then(|name| Ok((name, checked(address)?)));
        let (name, address) = given.map_err(|error| anyhow!("The server was not added: {error}."))?;
        self.account.require_address(&address.url).await.context("The server was not added")?;
        let (place, mut catalog) = (Place::Web(address.clone()), Catalog::default());
        (catalog.name, catalog.address, catalog.fingerprint) = (name.into(), Some(address), place.fingerprint());
        let is_free = |links: &[Arc<Link>]| {
            ensure!(links.len() < MOST_SERVERS, "There can be at most {MOST_SERVERS} servers.");
            ensure!(
                links.iter().all(|link| link.name.to_lowercase() != name.to_lowercase()),
                "There is a server called \"{name}\" already."
            );
            Ok(())
        };
        is_free(&self.links.lock())?;
        forget_sign_in(&self.account, name).await?;
        let link = {
            let mut links = self.links.lock();
            is_free(&links)?;
            links.push_mut(Link::new(self.account.clone(), place, catalog)).clone()
        };
        link.revise(|_| true).await
    }

    pub async fn change(&self, name: &str, action: ServerAction) -> Result<()> {
        let link = self.link(name)?;
        ensure!(
            action != ServerAction::Remove || !link.described().is_configured,
            "That server is in the --mcp-config file, and can be removed only there."
        );
        if action == ServerAction::Refresh {
            link.connect()
        } else {
            link.disconnect()
        }
        let is_disconnected = action != ServerAction::Refresh;
        link.revise(|catalog| std::mem::replace(&mut catalog.is_disconnected, is_disconnected) != is_disconnected)
            .await?;
        if action == ServerAction::Remove {
            self.links.lock().retain(|other| other.name != name);
            self.signing_in.lock().remove(name);
            forget_sign_in(&self.account, name).await?;
            self.account.delete_sealed(&link.key(CATALOG)).await?;
        }
        Ok(())
    }

    /// `hash` is of the definition that the person was looking at.
    pub async fn trust_as_read(&self, tool: &str, hash: &str, is_read: bool) -> Result<()> {
        let revision = |catalog: &mut Catalog| {
            let own = catalog
                .tools()
                .iter()
                .find(|own| alias(&catalog.name, &own.name) == tool)
                .map(|own| own.name.to_string());
            own.map(|own| if is_read { catalog.reads.insert(own, hash.into()) } else { catalog.reads.remove(&own) })
                .is_some()
        };
        self.link_with(tool)?.revise(revision).await
    }

    /// Returns where to send the browser.
    pub async fn begin_sign_in(&self, name: &str, way_back: &str) -> Result<String> {
        let link = self.link(name)?;
        let state = link.state.borrow().clone();
        let (Place::Web(address), State::Down(Trouble::NeedsSignIn(challenge))) = (&link.place, state) else {
            bail!("{name} is not asking you to sign in.")
        };
        let begun =
            tokio::time::timeout(LONGEST_DISCOVERY, SigningIn::begin(&link, address, challenge.as_deref(), way_back))
                .await;
        let begun = begun.map_err(|_| anyhow!("it did not answer")).flatten();
        let begun = begun.map_err(|error| {
            anyhow!(
                "Signoff cannot sign in to {name}: {}. If it takes a key instead, add it again with that as a header.",
                link.place.without_keys(&format!("{error:#}"))
            )
        })?;
        let url = begun.url.to_string();
        self.signing_in.lock().insert(name.into(), begun);
        Ok(url)
    }

    /// Returns the server's name.
    pub async fn finish_sign_in(&self, returned_to: &str) -> Result<String> {
        let returned_to = returned_to.parse()?;
        let state = parameter(&returned_to, "state");
        let found = self
            .signing_in
            .lock()
            .extract_if(|_, begun| state.is_some() && parameter(&begun.url, "state") == state)
            .next();
        let (name, begun) = found.context("That sign-in was not begun here, or has been used. Press Sign in again.")?;
        let link = self.link(&name)?;
        begun.finish(&link, &returned_to).await.with_context(|| format!("Signing in to {name} failed"))?;
        link.connect();
        Ok(name)
    }
}

/// A token must never go to another server that has come to have the name.
async fn forget_sign_in(account: &Account, name: &str) -> Result<()> {
    for kind in [TOKENS, CLIENT] {
        account.delete_sealed(&format!("{kind}{}", name.to_lowercase())).await?;
    }
    Ok(())
}

impl Drop for Hub {
    fn drop(&mut self) {
        self.links.lock().iter().for_each(|link| link.disconnect());
    }
}
