//! The processes that share the database, and which of them is home to each user.
//!
//! All that a user has in memory (turns, browsers, uploads, connections) is on their home server, to which the others relay.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use sea_orm::ActiveValue::{NotSet, Set};
use sea_orm::sea_query::ExprTrait;
use sea_orm::{ActiveModelTrait, ColumnTrait, EntityTrait, QueryFilter};
use signoff_protocol::{Id, Topic};

use crate::entities::server;
use crate::{Account, Change, Store};

const HEARTBEAT: Duration = Duration::from_secs(2);
const LEASE_MS: i64 = 10_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Home {
    Here,
    /// Here from now on. What they had under way elsewhere is lost.
    Claimed,
    /// With that server's address.
    Elsewhere(String),
}

#[derive(Default)]
pub(crate) struct Pulse {
    last: Option<Instant>,
    /// When it came back after a beat had been missed.
    resumed: Option<Instant>,
}

impl Pulse {
    fn is_overdue(&self) -> bool {
        self.last.is_some_and(|last| last.elapsed() > 2 * HEARTBEAT)
    }

    fn beat(&mut self) {
        self.resumed = self.is_overdue().then(Instant::now).or(self.resumed);
        self.last = Some(Instant::now());
    }
}

impl Store {
    /// A test browser's connections wait for the database, so a page may have stalled meanwhile.
    pub fn was_away_since(&self, start: Instant) -> bool {
        let pulse = self.0.pulse.lock();
        pulse.is_overdue() || pulse.resumed > Some(start)
    }

    /// Whether another of this installation's servers listens there.
    pub async fn has_a_server_at(&self, host: &str, port: u16) -> Result<bool> {
        let all: Vec<String> =
            if self.is_shared() { self.rows("SELECT address FROM servers".into()).await? } else { Vec::new() };
        Ok(all
            .iter()
            .filter_map(|address| signoff_project::host_and_port(address))
            .any(|own| (&*own.0, own.1) == (host, port)))
    }

    /// SQL for the time by the one clock that all share. SQLite's only server needs none.
    fn clock(&self) -> &'static str {
        if self.is_shared() { "CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)" } else { "0" }
    }

    /// SQL for the servers and workers that are running.
    pub(crate) fn living(&self) -> String {
        format!("(SELECT * FROM servers WHERE seen_at > {} - {LEASE_MS})", self.clock())
    }

    pub fn server(&self) -> Id {
        self.0.server.get().copied().unwrap_or_default()
    }

    /// `address` is where other servers reach this one, and empty for a worker. `browsers` is how many tests it runs at once.
    pub async fn join(&self, address: &str, browsers: usize) -> Result<()> {
        let writing = self.write().await?;
        let ended = match self.is_shared() {
            true => server::Column::Address.eq(address).and(server::Column::Address.ne("")),
            false => server::Column::Id.gt(0),
        };
        server::Entity::delete_many().filter(ended).exec(&writing.transaction).await?;
        writing
            .execute(format!("DELETE FROM servers WHERE seen_at < {} - {}", self.clock(), crate::results::DAY_MS))
            .await?;
        let row = server::ActiveModel {
            id: NotSet,
            address: Set(address.into()),
            browsers: Set(browsers.try_into()?),
            seen_at: Set(0),
        };
        let id = row.insert(&writing.transaction).await?.id;
        let beat = format!("UPDATE servers SET seen_at = {} WHERE id = {id}", self.clock());
        writing.execute(beat.clone()).await?;
        writing.commit().await?;
        self.0.server.get_or_init(|| id);
        let Some(pool) = self.postgres() else { return Ok(()) };
        let store = self.clone();
        store.0.pulse.lock().beat();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(HEARTBEAT).await;
                match store.change(beat.clone()).await {
                    Ok(_) => store.0.pulse.lock().beat(),
                    Err(error) => tracing::warn!("this server cannot renew its lease: {error:#}"),
                }
            }
        });
        self.exchange_changes(pool.clone(), id).await
    }

    /// Others take its users over at once, and need not wait for its lease to end.
    pub async fn leave(&self) -> Result<()> {
        self.change(format!("DELETE FROM servers WHERE id = {}", self.server())).await?;
        // People copy the one file of a stopped server, and expect it to be whole.
        self.empty_the_write_ahead_log().await
    }

    pub async fn is_running(&self, server: Id) -> Result<bool> {
        Ok(!self.rows::<Id>(format!("SELECT id FROM {} s WHERE id = {server}", self.living())).await?.is_empty())
    }

    /// True for one server at a time, which does what must be done only once.
    pub async fn is_the_eldest(&self) -> Result<bool> {
        let eldest: Vec<Option<Id>> =
            self.rows(format!("SELECT MIN(id) FROM {} s WHERE address <> ''", self.living())).await?;
        Ok(eldest == [Some(self.server())])
    }

    /// A user whose server has ended, or who has none, gets this one.
    pub async fn home_of(&self, user: Id) -> Result<Home> {
        let (own, living) = (self.server(), self.living());
        loop {
            let found = format!(
                "SELECT u.server_id, s.address FROM users u LEFT JOIN {living} s ON s.id = u.server_id WHERE u.id = {user}"
            );
            match self.rows::<(Id, Option<String>)>(found).await?.pop().context("That user no longer exists.")? {
                (server, _) if server == own => return Ok(Home::Here),
                (_, Some(address)) => return Ok(Home::Elsewhere(address)),
                (ended, None) => {
                    if self
                        .change(format!("UPDATE users SET server_id = {own} WHERE id = {user} AND server_id = {ended}"))
                        .await?
                        == 1
                    {
                        // They may have been here before, and moved on since.
                        self.0
                            .logs
                            .lock()
                            .await
                            .retain(|_, log| log.upgrade().is_some_and(|log| log.account.user != user));
                        self.announce(Change::Access { user });
                        return Ok(Home::Claimed);
                    }
                }
            }
        }
    }

    pub async fn release(&self, user: Id) -> Result<()> {
        self.change(format!("UPDATE users SET server_id = 0 WHERE id = {user} AND server_id = {}", self.server()))
            .await
            .map(drop)
    }
}

impl Account {
    /// Says that a tunnel ends at this server, or no longer does.
    pub async fn set_tunnel_end(&self, tunnel: Id, is_here: bool) -> Result<()> {
        let (writing, own) = (self.store.write().await?, self.store.server());
        let earlier = if is_here { String::new() } else { format!("AND server_id = {own}") };
        writing.execute(format!("DELETE FROM tunnel_ends WHERE record_id = {tunnel} {earlier}")).await?;
        if is_here {
            writing.execute(format!("INSERT INTO tunnel_ends (record_id, server_id) VALUES ({tunnel}, {own})")).await?;
        }
        writing.commit().await.map(|()| self.announce(Topic::Runs))
    }

    /// The id and the address of the server to which it is connected.
    pub async fn tunnel_end(&self, tunnel: Id) -> Result<Option<(Id, String)>> {
        let ends = format!(
            "SELECT s.id, s.address FROM tunnel_ends t JOIN {} s ON s.id = t.server_id WHERE t.record_id = {tunnel}",
            self.store.living()
        );
        Ok(self.store.rows(ends).await?.pop())
    }
}
