//! The tests that wait for a browser.

use anyhow::{Context, Result};
use apalis_postgres::PgTask;
use sea_orm::sqlx;
use serde::{Deserialize, Serialize};
use signoff_gate::Permit;
use signoff_protocol::{Id, Queue, Topic, Verdict};

use crate::results::{Counts, stop_results};
use crate::{Account, Store};

/// Its name in apalis.
pub const QUEUE: &str = "signoff-runs";

/// Some of a run's tests, for one worker. It holds no steps, so erasing a secret need not look here.
#[derive(Clone, Serialize, Deserialize)]
pub struct Batch {
    pub user: Id,
    pub project: Id,
    pub run: Id,
    pub environment: Option<String>,
    /// Of a build. It comes before the environment's.
    pub base_url: Option<String>,
    pub tests: Vec<Queued>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Queued {
    pub result: Id,
    pub case: Id,
    pub version: i64,
    /// Which of its rows or scenarios, and how many it had.
    pub place: (usize, usize),
}

impl Store {
    pub async fn queue(&self) -> Result<Queue> {
        let mut queue = Queue::default();
        for counts in self.rows::<String>("SELECT counts FROM runs WHERE is_open = TRUE".into()).await? {
            let counts: Counts = serde_json::from_str(&counts)?;
            queue.waiting += counts.get(&Verdict::Queued).unwrap_or(&0);
            queue.running += counts.get(&Verdict::Running).unwrap_or(&0);
        }
        queue.browsers = self
            .rows::<i64>(format!("SELECT browsers FROM {} s", self.living()))
            .await?
            .iter()
            .sum::<i64>()
            .try_into()?;
        Ok(queue)
    }
}

impl Account {
    /// All of a run's batches, or none.
    pub async fn enqueue(&self, run: Id, batches: &[Batch], _: &Permit) -> Result<()> {
        let tasks = batches.iter().map(|batch| Ok(PgTask::new(serde_json::to_vec(batch)?))).collect::<Result<_>>()?;
        let mut transaction = self.store.postgres().context("only PostgreSQL has workers")?.begin().await?;
        apalis_postgres::queries::push_tasks(&mut *transaction, QUEUE, tasks).await?;
        sqlx::query("UPDATE runs SET is_queued = TRUE WHERE id = $1").bind(run).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// What waits ends at once. What is running is ended by its worker, which first lets it clean up.
    pub async fn stop_run(&self, run: Id) -> Result<()> {
        self.records().run(run).await?;
        let (has_workers, writing) = (self.store.queue().await?.browsers > 0, self.store.write().await?);
        stop_results(
            &writing,
            run,
            if has_workers { &[Verdict::Queued] } else { &[Verdict::Queued, Verdict::Running] },
        )
        .await?;
        writing.commit().await.map(|()| self.announce(Topic::Runs))
    }

    pub async fn is_stopped(&self, run: Id) -> Result<bool> {
        Ok(self.store.rows::<bool>(format!("SELECT is_stopped FROM runs WHERE id = {run}")).await? != [false])
    }
}
